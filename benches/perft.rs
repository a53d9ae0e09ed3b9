//! Perft on one thread, with bulk counting and no hash table, against cozy-chess.
//!
//! For cozy-chess at its best: `RUSTFLAGS="-C target-cpu=native" cargo bench --bench perft --features cozy-chess/pext`.

use std::hint::black_box;

use cardsharp::chess::{Position, fen, perft};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                nodes += cozy_perft(&next, depth - 1);
            }
            false
        });
    }
    nodes
}

fn compare(criterion: &mut Criterion) {
    for (name, fen, depth) in [("start", fen::START, 5), ("kiwipete", KIWIPETE, 4)] {
        let (ours, theirs): (Position, cozy_chess::Board) = (fen.parse().unwrap(), fen.parse().unwrap());
        let nodes = perft::count(&ours, depth);
        assert_eq!(nodes, cozy_perft(&theirs, depth));
        let mut group = criterion.benchmark_group(format!("perft {name}"));
        group.throughput(Throughput::Elements(nodes));
        group.bench_function("cardsharp", |bencher| bencher.iter(|| perft::count(black_box(&ours), depth)));
        group.bench_function("cozy-chess", |bencher| bencher.iter(|| cozy_perft(black_box(&theirs), depth)));
        group.finish();
    }
}

criterion_group!(benches, compare);
criterion_main!(benches);
