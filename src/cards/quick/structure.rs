//! The cards that depend on the pawns alone.

use crate::cards::CardSet;
use crate::chess::Bitboard;
use crate::facts::Pawns;
use crate::facts::regions::{HALVES, rank};
use crate::facts::structures::{CARLSBAD, CLASSICAL_CENTRE, HEDGEHOG, MAROCZY_BIND, STONEWALL};

forms! {
    pub(super) const OF_A_SIDE;
    fn of_a_side(pawns: Pawns) if CardSet::ALL;
    "doubled-pawns" => pawns.doubled().any(),
    "tripled-pawns" => pawns.tripled().any(),
    "isolated-pawn" => pawns.isolated().any(),
    "isolated-queen-pawn" => pawns.isolani().any(),
    "backward-pawn" => pawns.held_back().any(),
    "hanging-pawns" => pawns.hanging().any(),
    "pawn-chain" => pawns.chain_heads().any(),
    "pawn-phalanx" => pawns.phalanx().any(),
    "pawn-islands" => pawns.has_more_islands(),
    "pawn-majority" => pawns.outnumber(HALVES[0]) | pawns.outnumber(HALVES[1]),
    "crippled-majority" => is_crippled(pawns, HALVES[0]) || is_crippled(pawns, HALVES[1]),
    "passed-pawn" => pawns.passed().any(),
    "protected-passed-pawn" => pawns.passed().intersects(pawns.attacks()),
    "connected-passed-pawns" => pawns.connected_passed().any(),
    "outside-passed-pawn" => pawns.outside_passed().any(),
    "candidate-passed-pawn" => pawns.candidates().any(),
    "pawn-on-seventh" => pawns.ours.intersects(rank(pawns.side, 7)),
    "carlsbad-structure" => pawns.form(&CARLSBAD),
    "maroczy-bind" => pawns.form(&MAROCZY_BIND),
    "hedgehog" => pawns.form(&HEDGEHOG),
    "stonewall" => pawns.form(&STONEWALL),
    "half-open-file" => pawns.half_open_files().any(),
    "classical-centre" => pawns.form(&CLASSICAL_CENTRE),
    "space-advantage" => pawns.has_more_room(),
}

forms! {
    pub(super) const OF_BOTH;
    fn of_both(pawns: Pawns) if CardSet::ALL;
    "blocked-pawns" => pawns.rammed().any(),
    "pawn-tension" => pawns.levers().any(),
    "open-file" => pawns.open_files().any(),
    "open-centre" => pawns.is_centre_open(),
    "closed-centre" => pawns.is_centre_closed(),
}

#[inline(always)]
fn is_crippled(pawns: Pawns, half: Bitboard) -> bool {
    pawns.doubled().intersects(half) && pawns.outnumber(half) && pawns.is_crippled(half)
}
