//! King and pawn against king, solved exactly.

use once_cell::sync::OnceCell;

use crate::chess::{Bitboard, Color, Square, attacks};

/// For each square of White's king, the squares of Black's king with which White wins.
type Wins = [Bitboard; 64];

#[derive(Clone, Copy)]
struct Solved {
    white_to_move: Wins,
    black_to_move: Wins,
}

/// Whether White's pawn wins.
pub fn is_won(pawn: Square, king: Square, enemy_king: Square, white_to_move: bool) -> bool {
    static BY_PAWN: OnceCell<Vec<Solved>> = OnceCell::new();
    let solved = &BY_PAWN.get_or_init(solve)[pawn.index()];
    let wins = if white_to_move { &solved.white_to_move } else { &solved.black_to_move };
    wins[king.index()].contains(enemy_king)
}

fn solve() -> Vec<Solved> {
    let nothing = Solved { white_to_move: [Bitboard::EMPTY; 64], black_to_move: [Bitboard::EMPTY; 64] };
    let mut by_pawn = vec![nothing; 64];
    for pawn in Square::all().rev().filter(|&square| !Bitboard::BACK_RANKS.contains(square)) {
        let mut solved = nothing;
        while learn(&mut solved, pawn, &by_pawn) {}
        by_pawn[pawn.index()] = solved;
    }
    by_pawn
}

/// Adds the wins that are one move longer than those known, and says whether there were any.
fn learn(solved: &mut Solved, pawn: Square, by_pawn: &[Solved]) -> bool {
    let known = solved.white_to_move;
    for king in !Bitboard::of(pawn) {
        let possible = !(attacks::king(king) | king | pawn);
        let mut wins = wins_by_push(pawn, king, by_pawn);
        for step in attacks::king(king) - pawn {
            wins |= solved.black_to_move[step.index()];
        }
        wins &= possible - attacks::pawn(Color::White, pawn);
        let steps = !(attacks::king(king) | king | attacks::pawn(Color::White, pawn));
        solved.white_to_move[king.index()] = wins;
        solved.black_to_move[king.index()] = (possible & neighbours(steps)) - neighbours(steps - wins);
    }
    known != solved.white_to_move
}

fn wins_by_push(pawn: Square, king: Square, by_pawn: &[Solved]) -> Bitboard {
    let (single, double) = (pawn.shifted(8), (pawn.rank() == 1).then(|| pawn.shifted(16)));
    let after = |pawn: Square| by_pawn[pawn.index()].black_to_move[king.index()];
    if single == king {
        Bitboard::EMPTY
    } else if pawn.rank() < 6 {
        (after(single) | double.map_or(Bitboard::EMPTY, after)) - single
    } else if king.distance(single) == 1 {
        !Bitboard::of(single)
    } else {
        !(attacks::king(single) | single)
    }
}

fn neighbours(squares: Bitboard) -> Bitboard {
    let row = squares | squares.beside();
    squares.beside() | row.forward(Color::White) | row.forward(Color::Black)
}
