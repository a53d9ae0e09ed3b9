//! Solves a small pawn endgame backwards, up to the first promotion.
//!
//! Pawn moves and captures cannot be undone, so each placement of the pawns is solved once, for all placements of the
//! kings together, from the placements that it leads to. Inside, the side that tries to win is White.

use std::array;
use std::collections::HashMap;
use std::rc::Rc;

use crate::chess::{Bitboard, ByColor, Color, Move, Position, Square, attacks};
use crate::facts::regions::{self, Shift, rank, rank_of};

/// The placements of the pawns after which a solver gives up.
const MOST_PLACEMENTS: usize = 12_000;
/// A pawn on these files loses against a queen even from its seventh rank, as it has no stalemate to hide in.
const LOSING_FILES: Bitboard = regions::files("bdeg");

/// How a promotion counts when the enemy is about to promote as well.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// The side wins only where that is certain.
    Against,
    /// The side wins wherever that is possible.
    InFavour,
}

type Pawns = ByColor<Bitboard>;
/// For each square of the white king, a set of squares of the black king.
type Kings = [Bitboard; 64];
/// Where White wins, by the side to move.
type Wins = ByColor<Kings>;

/// The outcome of one irreversible move.
struct Exit {
    legal: Kings,
    won: Kings,
}

/// Tells where one side wins.
pub struct PawnSolver {
    side: Color,
    doubt: Doubt,
    tables: HashMap<[u64; 2], Rc<Wins>>,
}

/// How far each placement of the kings is from a winning pawn move or capture, with the pawns as they stand.
pub struct Distances {
    side: Color,
    rounds: Vec<Wins>,
}

impl Distances {
    pub fn is_for(&self, side: Color) -> bool {
        self.side == side
    }

    /// The king moves that the side needs first, if it wins.
    pub fn of(&self, position: &Position) -> Option<usize> {
        self.rounds.iter().position(|table| is_won(table, position, self.side))
    }
}

/// A rough count of the placements that can follow from a position, leaving out captures by pawns.
pub fn size(position: &Position) -> u64 {
    let fates = |pawn: Square, side| u64::from(9 - rank_of(side, pawn));
    let on_file = |file| {
        let pawns = ByColor::from_fn(|side| position.pawns(side) & Bitboard::file(file));
        let all = Color::ALL.iter().flat_map(|&side| pawns[side].iter().map(move |pawn| fates(pawn, side)));
        match (pawns[Color::White].single(), pawns[Color::Black].single()) {
            (Some(white), Some(black)) if white.rank() < black.rank() => {
                let gap = u64::from(black.rank() - white.rank());
                gap * (gap + 1) / 2 + all.sum::<u64>() - 1
            }
            _ => all.product(),
        }
    };
    (0..8).map(on_file).fold(1, u64::saturating_mul)
}

fn is_won(table: &Wins, position: &Position, side: Color) -> bool {
    let turn = if position.turn() == side { Color::White } else { Color::Black };
    table[turn][position.king(side).relative(side).index()].contains(position.king(!side).relative(side))
}

fn by_king(squares: impl Fn(Square) -> Bitboard) -> Kings {
    array::from_fn(|index| squares(Square::new(index as u8)))
}

fn all_if(condition: bool) -> Bitboard {
    if condition { Bitboard::ALL } else { Bitboard::EMPTY }
}

/// Every square next to one of these.
fn around(squares: Bitboard) -> Bitboard {
    let row = squares | squares.beside();
    squares.beside() | row.forward(Color::White) | row.forward(Color::Black)
}

/// Where the kings may stand with `turn` to move.
fn legal(pawns: Pawns, turn: Color) -> Kings {
    let (occupied, checks) = (pawns[turn] | pawns[!turn], pawns[turn].pawn_attacks(turn));
    let (white_barred, black_barred) = turn.pick((occupied, occupied | checks), (occupied | checks, occupied));
    by_king(|king| all_if(!white_barred.contains(king)) - black_barred - attacks::king(king) - king)
}

fn moved(mut pawns: Pawns, side: Color, from: Square, to: Square) -> Pawns {
    pawns[side] = (pawns[side] - from) | to;
    pawns[!side] -= to;
    pawns
}

fn without(pawns: Pawns, square: Square) -> Pawns {
    pawns.map(|pawns| pawns - square)
}

impl PawnSolver {
    pub fn new(side: Color, doubt: Doubt) -> Self {
        Self { side, doubt, tables: HashMap::new() }
    }

    /// Whether the side wins after a move of either side; `None` if the ending is too large.
    pub fn wins_after(&mut self, position: &Position, mv: Move) -> Option<bool> {
        let side = self.side;
        if mv.promotion().is_some() {
            let mover = if position.turn() == side { Color::White } else { Color::Black };
            let exit = self.promotion(self.pawns(position), mover, mv.from().relative(side))?;
            return Some(
                exit.won[position.king(side).relative(side).index()].contains(position.king(!side).relative(side)),
            );
        }
        let after = position.after(mv);
        if after.en_passant().is_none() {
            return Some(is_won(&*self.table(self.pawns(&after))?, &after, side));
        }
        let results: Vec<_> =
            after.legal_moves().iter().map(|&reply| self.wins_after(&after, reply)).collect::<Option<_>>()?;
        Some(if after.turn() == side { results.contains(&true) } else { !results.contains(&false) })
    }

    pub fn distances(&mut self, position: &Position) -> Option<Distances> {
        let mut rounds = Vec::new();
        self.solve(self.pawns(position), |table| rounds.push(*table))?;
        Some(Distances { side: self.side, rounds })
    }

    fn pawns(&self, position: &Position) -> Pawns {
        ByColor::new(position.pawns(self.side), position.pawns(!self.side)).map(|pawns| pawns.relative(self.side))
    }

    fn table(&mut self, pawns: Pawns) -> Option<Rc<Wins>> {
        let key = pawns.0.map(|pawns| pawns.0);
        if let Some(table) = self.tables.get(&key) {
            return Some(Rc::clone(table));
        }
        if self.tables.len() >= MOST_PLACEMENTS {
            return None;
        }
        let has_pawn = pawns[Color::White].any();
        let table = Rc::new(if has_pawn { self.solve(pawns, |_| ())? } else { ByColor([[Bitboard::EMPTY; 64]; 2]) });
        self.tables.insert(key, Rc::clone(&table));
        Some(table)
    }

    /// Spreads the wins by one king move of each side a round, until nothing changes.
    fn solve(&mut self, pawns: Pawns, mut after_round: impl FnMut(&Wins)) -> Option<Wins> {
        let (white_legal, black_legal) = (legal(pawns, Color::White), legal(pawns, Color::Black));
        let wins = self.white_exits(pawns)?;
        let trapped = self.black_traps(pawns, &white_legal)?;
        let mut table = ByColor([[Bitboard::EMPTY; 64]; 2]);
        loop {
            let steps = |king: Square| {
                attacks::king(king).iter().map(|to| table[Color::Black][to.index()]).collect::<Bitboard>()
            };
            let white = by_king(|king| (wins[king.index()] | steps(king)) & white_legal[king.index()]);
            let black =
                array::from_fn(|king| (black_legal[king] & trapped[king]) - around(white_legal[king] - white[king]));
            let is_final = black == table[Color::Black];
            table = ByColor::new(white, black);
            after_round(&table);
            if is_final {
                return Some(table);
            }
        }
    }

    /// Where White wins by a pawn move or a capture.
    fn white_exits(&mut self, pawns: Pawns) -> Option<Kings> {
        let mut wins = [Bitboard::EMPTY; 64];
        for prey in pawns[Color::Black] {
            let won = self.table(without(pawns, prey))?[Color::Black][prey.index()];
            attacks::king(prey).iter().for_each(|king| wins[king.index()] |= won);
        }
        self.pawn_exits(pawns, Color::White, |exit| {
            (0..64).for_each(|king| wins[king] |= exit.legal[king] & exit.won[king]);
        })?;
        Some(wins)
    }

    /// Where Black is not stalemated, and no pawn move or capture saves it.
    fn black_traps(&mut self, pawns: Pawns, white_legal: &Kings) -> Option<Kings> {
        let checks = pawns[Color::White].pawn_attacks(Color::White);
        let mut not_stalemate = white_legal.map(|steps| around(steps) | checks);
        let mut saved = [Bitboard::EMPTY; 64];
        for prey in pawns[Color::White] - checks {
            let table = self.table(without(pawns, prey))?;
            for king in (!attacks::king(prey)).iter().map(Square::index) {
                not_stalemate[king] |= attacks::king(prey);
                saved[king] |= attacks::king(prey) & all_if(!table[Color::White][king].contains(prey));
            }
        }
        self.pawn_exits(pawns, Color::Black, |exit| {
            for king in 0..64 {
                not_stalemate[king] |= exit.legal[king];
                saved[king] |= exit.legal[king] - exit.won[king];
            }
        })?;
        Some(array::from_fn(|king| not_stalemate[king] - saved[king]))
    }

    fn pawn_exits(&mut self, pawns: Pawns, side: Color, mut visit: impl FnMut(&Exit)) -> Option<()> {
        let is_free = |square: &Square| !(pawns[side] | pawns[!side]).contains(*square);
        for from in pawns[side] {
            for to in attacks::pawn(side, from) & pawns[!side] {
                visit(&self.exit(moved(pawns, side, from, to), !side)?);
            }
            let Some(step) = from.forward(side).filter(is_free) else { continue };
            if rank(side, 8).contains(step) {
                visit(&self.promotion(pawns, side, from)?);
                continue;
            }
            visit(&self.exit(moved(pawns, side, from, step), !side)?);
            if let Some(to) = step.forward(side).filter(|to| is_free(to) && rank(side, 2).contains(from)) {
                visit(&self.double_step(moved(pawns, side, from, to), side, step, to)?);
            }
        }
        Some(())
    }

    fn exit(&mut self, pawns: Pawns, turn: Color) -> Option<Exit> {
        Some(Exit { legal: legal(pawns, turn), won: self.table(pawns)?[turn] })
    }

    /// A double step needs the square between free of kings, and gives the enemy the choice of en passant.
    fn double_step(&mut self, pawns: Pawns, side: Color, passed: Square, to: Square) -> Option<Exit> {
        let mut exit = self.exit(pawns, !side)?;
        exit.legal = by_king(|king| (exit.legal[king.index()] - passed) & all_if(king != passed));
        for taker in Bitboard::of(to).beside() & pawns[!side] {
            let taken = self.exit(moved(without(pawns, to), !side, taker, passed), side)?;
            for king in 0..64 {
                let (won, legal) = (taken.won[king], taken.legal[king]);
                exit.won[king] = side.pick(exit.won[king] & (won | !legal), exit.won[king] | won);
            }
        }
        Some(exit)
    }

    /// The enemy king takes the new queen if it may; otherwise the race is judged as it stands.
    fn promotion(&mut self, pawns: Pawns, side: Color, from: Square) -> Option<Exit> {
        let (left, queen) = (without(pawns, from), regions::promotion_square(side, from));
        let next_to_queen = attacks::king(queen);
        let is_loose = !left[side].pawn_attacks(side).contains(queen);
        let table = self.table(left)?;
        let legal = legal(left, !side);
        let won = by_king(|king| {
            let (can_take, then_won) = match side {
                Color::White => {
                    let is_lost = is_loose && !next_to_queen.contains(king);
                    (next_to_queen & all_if(is_lost), all_if(table[side][king.index()].contains(queen)))
                }
                Color::Black => {
                    (all_if(is_loose && next_to_queen.contains(king)) - next_to_queen, table[side][queen.index()])
                }
            };
            (can_take & then_won) | (all_if(self.wins_race(left, side, king)) - can_take)
        });
        Some(Exit { legal: by_king(|king| (legal[king.index()] - queen) & all_if(king != queen)), won })
    }

    /// Whether White counts as winning once `side` has a queen that cannot be taken.
    fn wins_race(&self, pawns: Pawns, side: Color, white_king: Square) -> bool {
        let close = (pawns[!side] & regions::ranks(!side, 6, 7)) - pawns[side].forward(side);
        let answers_at_once = close.intersects(rank(!side, 7)) || close.more_than_one();
        match (side, self.doubt) {
            (Color::White, Doubt::Against) => {
                // A pawn that steps up with check gains the move that it lacks.
                let checks = close.forward(Color::Black).pawn_attacks(Color::Black);
                !answers_at_once && LOSING_FILES.contains_all(close) && !checks.contains(white_king)
            }
            (Color::White, Doubt::InFavour) => true,
            (Color::Black, Doubt::Against) => false,
            (Color::Black, Doubt::InFavour) => answers_at_once,
        }
    }
}
