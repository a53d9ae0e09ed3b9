//! From stored values to a position's WDL and DTZ.
//!
//! Where a zeroing move is best, a table holds whatever packs well, and it knows nothing of en passant. So those moves
//! are tried first.

use super::Syzygy;
use super::header::{Flags, Metric, Part, TableFile};
use super::material::Material;
use crate::chess::{Color, Move, Position};
use crate::search::tablebase::WON;

const FIFTY_MOVES: i32 = Position::FIFTY_MOVES as i32;

/// The DTZ of a position whose best move zeroes the count.
fn dtz_of_zeroing(wdl: i32) -> i32 {
    wdl.signum() * if wdl.abs() == WON { 1 } else { FIFTY_MOVES + 1 }
}

impl Syzygy {
    pub fn wdl(&self, position: &Position) -> Option<i32> {
        Some(self.settle(position, |mv| position.is_capture(mv))?.0)
    }

    /// The DTZ that a position has if this move is played in it.
    pub fn dtz_of_move(&self, position: &Position, mv: Move) -> Option<i32> {
        self.dtz_through(position, mv, true)
    }

    /// The WDL, and whether one of the moves to be tried is known to be best.
    fn settle(&self, position: &Position, is_tried: impl Fn(Move) -> bool) -> Option<(i32, bool)> {
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Some((if position.is_check() { -WON } else { 0 }, true));
        }
        let mut best = -WON;
        for &mv in moves.iter().filter(|&&mv| is_tried(mv)) {
            best = best.max(-self.wdl(&position.after(mv))?);
            if best == WON {
                return Some((WON, true));
            }
        }
        if moves.iter().all(|&mv| is_tried(mv)) {
            return Some((best, true));
        }
        let stored = self.stored_wdl(position)?;
        Some((best.max(stored), best >= stored && best > 0))
    }

    fn stored_wdl(&self, position: &Position) -> Option<i32> {
        if position.occupied().count() == 2 {
            return Some(0);
        }
        let place = Place::of(self.file(Metric::Wdl, Material::of(position))?, position);
        Some(i32::from(place.value()?) - WON).filter(|&wdl| wdl <= WON)
    }

    fn dtz_through(&self, position: &Position, mv: Move, may_look_on: bool) -> Option<i32> {
        let after = position.after(mv);
        if after.halfmoves() == 0 || after.is_checkmate() {
            return Some(dtz_of_zeroing(-self.wdl(&after)?));
        }
        let dtz = -self.dtz(&after, may_look_on)?;
        Some(dtz + dtz.signum())
    }

    /// A table has the distances of one side to move. For the other, it is asked a ply later.
    fn dtz(&self, position: &Position, may_look_on: bool) -> Option<i32> {
        let (wdl, zeroing_is_best) = self.settle(position, |mv| position.after(mv).halfmoves() == 0)?;
        if wdl == 0 || zeroing_is_best {
            return Some(dtz_of_zeroing(wdl));
        }
        let place = Place::of(self.file(Metric::Dtz, Material::of(position))?, position);
        if place.has_side_to_move() {
            return Some(dtz_of_zeroing(wdl) + wdl.signum() * place.plies(wdl)?);
        }
        let through = |&mv: &Move| may_look_on.then(|| self.dtz_through(position, mv, false))?;
        let distances = position.legal_moves().iter().map(through).collect::<Option<Vec<_>>>()?;
        distances.into_iter().filter(|dtz| dtz.signum() == wdl.signum()).min()
    }
}

/// Where a table keeps a position.
struct Place<'a> {
    table: &'a TableFile,
    part: &'a Part,
    position: &'a Position,
    /// The table is for the colours the other way round.
    swaps_colours: bool,
    is_blacks_move: bool,
}

impl<'a> Place<'a> {
    fn of(table: &'a TableFile, position: &'a Position) -> Self {
        let (first, is_black) = (&table.parts[0].encoding, position.turn() == Color::Black);
        let swaps_colours =
            if first.material.is_symmetric() { is_black } else { first.material != Material::of(position) };
        let is_blacks_move = is_black != swaps_colours;
        let side = usize::from(is_blacks_move) % table.sides;
        let part = &table.parts[first.pawn_file(position, swaps_colours) * table.sides + side];
        Self { table, part, position, swaps_colours, is_blacks_move }
    }

    fn value(&self) -> Option<u16> {
        self.part.values.get(&self.table.file, self.part.encoding.number(self.position, self.swaps_colours)?)
    }

    fn has_side_to_move(&self) -> bool {
        let material = self.part.encoding.material;
        self.part.flags.contains(Flags::BLACK_TO_MOVE) == self.is_blacks_move
            || (material.is_symmetric() && material.sides_with_pawns() == 0)
    }

    /// The plies before the zeroing one.
    fn plies(&self, wdl: i32) -> Option<i32> {
        let (map, is_in_plies) = match (wdl > 0, wdl.abs() == WON) {
            (true, true) => (0, self.part.flags.contains(Flags::WINS_IN_PLIES)),
            (false, true) => (1, self.part.flags.contains(Flags::LOSSES_IN_PLIES)),
            (true, false) => (2, false),
            (false, false) => (3, false),
        };
        let value = self.value()?;
        let distance = self.part.maps.get(map).map_or(Some(&value), |map| map.get(usize::from(value)))?;
        Some(i32::from(*distance) * if is_in_plies { 1 } else { 2 })
    }
}
