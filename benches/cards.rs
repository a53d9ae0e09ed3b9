//! The speed of verdicts, on one core.
//!
//! Positions come from the PGN file that `CARDSHARP_BENCH_PGN` names, or else from seeded games. Criterion times the
//! `is` cards and their quick forms; the verdicts that need proofs are timed one by one, for their percentiles.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use cardsharp::adviser::referee::Referee;
use cardsharp::cards::proof::NoProver;
use cardsharp::cards::{self, CardId, CardSet, Kind, Pattern, Spoken, quick};
use cardsharp::chess::{History, Position};
use cardsharp::cpu::AnyTier;
use cardsharp::facts::Facts;
use cardsharp::formats::pgn::Reader;
use cardsharp::game::Game;
use criterion::{Criterion, Throughput};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PGN_VARIABLE: &str = "CARDSHARP_BENCH_PGN";
/// Names how many positions the cards with proofs are timed on. With 0 they are left out.
const PROOFS_VARIABLE: &str = "CARDSHARP_BENCH_PROOFS";
const DEFAULT_PROOF_POSITIONS: usize = 200;
const MOST_GAMES: usize = 100;
const SEEDED_PLIES: usize = 100;

fn games() -> Vec<History> {
    let Some(path) = std::env::var_os(PGN_VARIABLE) else { return (0..MOST_GAMES as u64).map(seeded_game).collect() };
    let file = File::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let games = Reader::new(file).map(|game| Game::from_pgn(&game.expect("a readable game")).expect("a legal game"));
    games.take(MOST_GAMES).map(|game| game.history().clone()).collect()
}

/// A game in which each side takes what it can win, and otherwise makes a random move that loses nothing at once.
fn seeded_game(seed: u64) -> History {
    let (mut random, mut game) = (ChaCha8Rng::seed_from_u64(seed), History::new(Position::start()));
    for _ in 0..SEEDED_PLIES {
        let position = *game.position();
        let best = position.legal_moves().into_iter().max_by_key(|&mv| position.see(mv) + random.random_range(0..50));
        let Some(mv) = best else { break };
        game.push_move(mv);
    }
    game
}

/// The game up to each of its positions, in order.
fn prefixes(game: &History) -> impl Iterator<Item = History> {
    (1..=game.steps().len()).map(|steps| {
        let mut prefix = game.clone();
        prefix.truncate(steps);
        prefix
    })
}

fn of_kind(kind: Kind) -> Vec<CardId> {
    CardId::all().filter(|card| card.kind() == kind).collect()
}

/// `is` cards read no moves, so one history serves for every position.
fn is_cards(criterion: &mut Criterion, positions: &[Position]) {
    let (cards, history) = (of_kind(Kind::Is), History::new(Position::start()));
    let mut group = criterion.benchmark_group("all-is-cards");
    group.throughput(Throughput::Elements(positions.len() as u64)).sample_size(20);
    let mut time = |name: &str, ask: &dyn Fn(CardId, &Facts) -> bool| {
        let count = |facts: Facts| cards.iter().filter(|&&card| ask(card, &facts)).count();
        group.bench_function(name, |bencher| {
            bencher.iter(|| positions.iter().map(Facts::new).map(count).sum::<usize>());
        });
    };
    time("valid-or-not", &|card, facts| cards::is_valid(card, &history, facts, &mut NoProver));
    time("with-claims", &|card, facts| black_box(cards::valid_claims(card, &history, facts, &mut NoProver)).is_valid());
}

/// Each built-in pattern is interpreted as a deck's own would be, for both sides.
fn interpreted_cards(positions: &[Position]) -> io::Result<()> {
    let patterns = of_kind(Kind::Is).into_iter().filter_map(CardId::pattern);
    let count = |pattern: &Pattern| positions.iter().filter(|position| pattern.holds(&Facts::new(position))).count();
    let times = patterns.map(|pattern| (0..5).map(|_| timed(|| count(&pattern))).min().unwrap_or_default());
    report("one interpreted card in one position", times.map(|time| time / positions.len() as u32).collect())
}

fn quick_forms(criterion: &mut Criterion, positions: &[Position]) {
    let mut group = criterion.benchmark_group("quick-forms");
    group.throughput(Throughput::Elements(positions.len() as u64)).sample_size(20);
    for (name, wanted) in [("all", quick::COVERED), ("pawns", quick::PAWNS)] {
        let count = |position| quick::valid(AnyTier::best(), position, black_box(wanted)).len();
        group.bench_function(name, |bencher| bencher.iter(|| positions.iter().map(count).sum::<usize>()));
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// Each verdict gets a new referee, so that none profits from the proofs of another.
fn cards_with_proofs(histories: &[&History]) -> io::Result<()> {
    let (cards, spoken) = (of_kind(Kind::Could), Spoken::default());
    let mut verdicts = Vec::new();
    for history in histories {
        verdicts.extend(cards.iter().map(|&card| timed(|| Referee::new().judge(history, card, &spoken))));
    }
    report("one could verdict", verdicts)?;
    let whole_deck = histories.iter().map(|history| timed(|| Referee::new().patterns(history, CardSet::ALL)));
    report("patterns, whole deck", whole_deck.collect())
}

fn report(name: &str, mut times: Vec<Duration>) -> io::Result<()> {
    times.sort_unstable();
    let Some(longest) = times.last() else { return Ok(()) };
    let [median, high] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let count = times.len();
    writeln!(io::stdout(), "{name}: median {median:.2?}, 99th percentile {high:.2?}, longest {longest:.2?} of {count}")
}

fn main() -> io::Result<()> {
    let histories: Vec<_> = games().iter().flat_map(prefixes).collect();
    let positions: Vec<_> = histories.iter().map(|history| *history.position()).collect();
    let mut criterion = Criterion::default().configure_from_args();
    is_cards(&mut criterion, &positions);
    quick_forms(&mut criterion, &positions);
    criterion.final_summary();
    interpreted_cards(&positions)?;

    let asked = std::env::var(PROOFS_VARIABLE).ok().map(|number| number.parse().expect("a number of positions"));
    // `cargo test --benches` passes no such flag, and only wants to see that this runs.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let wanted = asked.unwrap_or(if is_timed { DEFAULT_PROOF_POSITIONS } else { 1 });
    let sample: Vec<_> = histories.iter().step_by((histories.len() / wanted.max(1)).max(1)).take(wanted).collect();
    cards_with_proofs(&sample)
}
