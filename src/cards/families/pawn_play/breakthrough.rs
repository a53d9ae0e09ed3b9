//! Giving up a pawn to let another through.

use crate::cards::Context;
use crate::cards::Verdict;
use crate::cards::proof::{Effort, PAWN, Scale, Value};
use crate::cards::tactical::{Finding, Shot, Turn, moves_of, positions_along};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, san};
use crate::facts::regions::ranks;
use crate::facts::{Pawns, Shift, race};

/// Three pawns against three give up two.
const MOST_OFFERS: u8 = 2;
/// What the side must stand above both a draw and its present material.
const GAIN: Value = 2 * PAWN;

pub(super) fn pawn_breakthrough(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, start) = (cx.side, turn.position);
    if race::unstoppable(&start, side).any() {
        return cx.absent(why!("{side} has a pawn that cannot be caught, and needs no breakthrough."));
    }
    cx.absent(why!("{side} cannot offer a pawn so that taking it frees another to run."));
    for offer in offers(&start) {
        let Some((capture, runner)) = freed_by(&start, offer, MOST_OFFERS) else { continue };
        let finding = prove(cx, &Shot::new(&start, offer), offer, capture);
        let deed = why!(|p| "{} offers a pawn to clear the way for another", san::write(p, offer));
        turn.report(cx, [offer.from(), offer.to(), runner], &finding, deed);
        if cx.done() {
            return;
        }
    }
}

/// The pawn moves that land where an enemy pawn takes, while two pawns are far enough up the board to matter.
fn offers(position: &Position) -> Vec<Move> {
    let side = position.turn();
    let pawns = Pawns::of(position, side);
    let guarded = pawns.enemy().attacks();
    if !(pawns.ours & ranks(side, 3, 6)).more_than_one()
        || !(pawns.ours.forward(side) | pawns.attacks()).intersects(guarded)
    {
        return Vec::new();
    }
    let fits = |mv: &Move| pawns.ours.contains(mv.from()) && guarded.contains(mv.to()) && mv.promotion().is_none();
    moves_of(position, Moves::All).into_iter().filter(fits).collect()
}

/// A pawn's capture of the offered pawn after which another runs, at once or after a further offer, and that runner.
fn freed_by(position: &Position, offer: Move, most_offers: u8) -> Option<(Move, Square)> {
    let (side, after) = (position.turn(), position.after(offer));
    let passed_before = Pawns::of(position, side).passed();
    let takes = |mv: &Move| mv.to() == offer.to() && after.mover(*mv).role() == Role::Pawn;
    moves_of(&after, Moves::Noisy).into_iter().filter(takes).find_map(|capture| {
        let accepted = after.after(capture);
        let further = || {
            let mut again = offers(&accepted).into_iter().filter(|_| most_offers > 1);
            again.find_map(|next| freed_by(&accepted, next, most_offers - 1)).map(|(_, runner)| runner)
        };
        let runner = new_runner(&accepted, passed_before).or_else(further)?;
        Some((capture, runner))
    })
}

/// A pawn of the side to move, not passed before, that runs after its next step.
fn new_runner(position: &Position, passed_before: Bitboard) -> Option<Square> {
    let side = position.turn();
    let held_up = position.pawns(side) - passed_before;
    let mut steps = moves_of(position, Moves::All).into_iter().filter(|mv| held_up.contains(mv.from()));
    steps.find(|&mv| runners(&position.after(mv), side).contains(mv.to())).map(Move::from)
}

/// The passed pawns that a lone king cannot catch or, against pieces, that are two steps from promotion at most.
fn runners(position: &Position, side: Color) -> Bitboard {
    if position.pieces(!side).is_empty() {
        return race::unstoppable(position, side);
    }
    Pawns::of(position, side).passed() & ranks(side, 6, 7) & !position.occupied().behind(side)
}

/// The offer must win however it is answered, and by a promotion once it is taken.
fn prove(cx: &mut Context, shot: &Shot, offer: Move, capture: Move) -> Finding {
    let (side, bar) = (shot.side, shot.lead().max(0) + GAIN);
    let has_pieces = shot.start.pieces(!side).any();
    let efforts = if has_pieces { [Effort::Look, Effort::Study] } else { [Effort::Study, Effort::Deep] };
    for effort in efforts {
        if let Some(refutation) = shot.refutation(cx.prover, bar, Scale::Outlook, effort) {
            return refutation.remarking("no pawn gets through to win against the best defence");
        }
    }
    let taken = shot.after.after(capture);
    let mut proof = cx.prover.best(&taken, Scale::Outlook, efforts[1]);
    let is_through = |(position, mv): (Position, Move)| {
        position.turn() == side && (mv.promotion().is_some() || race::unstoppable(&position.after(mv), side).any())
    };
    let gets_through = positions_along(&taken, &proof.line).any(is_through);
    let promotes = |(position, mv): (Position, Move)| position.turn() == side && mv.promotion().is_some();
    if let Some(plies) = positions_along(&taken, &proof.line.clone()).position(promotes) {
        proof.line.truncate(plies + 1);
    }
    proof.line.splice(0..0, [offer, capture]);
    let finding = shot.finding(Verdict::Valid, proof);
    if gets_through {
        finding.remarking("wins by promoting")
    } else {
        finding.denied("the gain does not come from a promotion")
    }
}
