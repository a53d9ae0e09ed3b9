//! Giving up a pawn to let another through.

use crate::cards::Context;
use crate::cards::proof::{PAWN, Thought, Value};
use crate::cards::tactical::{Finding, Shot, Turn, defence_told, line_text, moves_of, positions_along};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, san};
use crate::facts::regions::ranks;
use crate::facts::{Pawns, Shift, race};

/// Three pawns against three give up two.
const MOST_OFFERS: u8 = 2;
/// The least score of a side that wins by it.
const GAIN: Value = 2 * PAWN;
/// The plies within which the pawn must get through.
const LONGEST_RUN: usize = 13;

pub(super) fn pawn_breakthrough(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, start) = (cx.side, turn.position);
    if race::unstoppable(&start, side).any() {
        return cx.lacks("{side} has a pawn that cannot be caught, and needs no breakthrough.");
    }
    cx.lacks("{side} cannot offer a pawn so that taking it frees another to run.");
    for offer in offers(&start) {
        let Some((capture, runner)) = freed_by(&start, offer, MOST_OFFERS) else { continue };
        let finding = prove(cx, &Shot::new(&start, offer), offer, capture);
        let deed = why!(|p| "{} offers a pawn to clear the way for another", san::write(p, offer));
        turn.report(cx, [offer.from(), offer.to(), runner], finding, deed);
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
    let (side, bar) = (shot.side, GAIN.max(shot.impression(cx.prover).min(2 * GAIN) - PAWN));
    // With pieces on the board, a pawn that gets through is soon seen to.
    let has_pieces = shot.start.pieces(!side).any();
    let thoughts: &[_] = if has_pieces { &[Thought::Hunch, Thought::Normal] } else { &[Thought::Normal] };
    for &thought in thoughts {
        let forecast = shot.forecast(cx.prover, thought);
        if forecast.value < if thought == Thought::Hunch { 0 } else { bar } {
            let line: Vec<_> = forecast.line.into_iter().take(2).collect();
            let words = format!("after {} no pawn gets through to win", line_text(&shot.after, &line[1..]));
            return Finding::refuted(line, forecast.value.min(0), words);
        }
    }
    let mut proof = cx.prover.forecast(&shot.after.after(capture), Thought::Normal, &[]).after(capture).after(offer);
    let promotes = |(position, mv): (Position, Move)| position.turn() == side && mv.promotion().is_some();
    let runs = |(position, mv): (Position, Move)| {
        position.turn() == side && race::unstoppable(&position.after(mv), side).any()
    };
    let steps = || positions_along(&shot.start, &proof.line).take(LONGEST_RUN);
    let Some(plies) = steps().position(promotes).or_else(|| steps().position(runs)) else {
        return Finding::refuted(vec![offer], 0, "it does not win by a promotion");
    };
    proof.line.truncate(plies + 1);
    let sentence = defence_told(shot, &proof.line, "a pawn that cannot be caught");
    Finding::proved(proof.line, proof.value, sentence)
}
