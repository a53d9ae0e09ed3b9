//! Whether a move wins. A count of material throws out the hopeless, and the playing search decides the rest.

use super::lesson::{Lesson, plain_lesson};
use super::{Finding, Shot, gain_along, line_text, loot, refutation_told, spoils};
use crate::cards::Context;
use crate::cards::proof::{Effort, MATE, MATING, PAWN, Proof, Prover, Strike, Terms, Thought, Value};
use crate::chess::Bitboard;

/// The score of a side that stands clearly better.
pub const ADVANTAGE: Value = 3 * PAWN / 2;
/// After each search, the score from which a gain needs no longer one.
const CONVINCING: [(Thought, Value); 3] =
    [(Thought::Brief, 3 * PAWN), (Thought::Normal, ADVANTAGE), (Thought::Long, PAWN)];
/// A gain that leaves the side this much worse than before is not worth having.
const TOO_DEAR: Value = 3 * PAWN / 4;

/// How a shot was found to win.
pub(super) enum Win {
    /// The count shows the mate or the material.
    Counted(Proof),
    /// It lies beyond a count, but the playing search sees it.
    Foreseen(Proof),
}

/// Whether the shot mates or gains a pawn's worth, leaving aside whatever else was there for the taking.
pub fn wins(cx: &mut Context, shot: &Shot) -> Finding {
    let others = shot.mv.map_or(Vec::new(), |_| loot(cx.prover, &shot.start));
    let others = others.into_iter().filter(|loot| shot.mv.is_none_or(|mv| mv.to() != loot.0));
    let terms =
        Terms::CHESS.barring(others.map(|(square, _)| Strike::at(&shot.start, shot.side, Bitboard::ALL, square)));
    match candidate(cx.prover, shot, &terms, Effort::Look) {
        None => refutation(cx, shot, &terms),
        Some(Win::Foreseen(proof)) => Lesson::foreseen(shot, &proof, 0).finding(shot, &[]),
        Some(Win::Counted(proof)) => {
            let lesson = plain_lesson(shot, &proof);
            objection(cx, shot, &lesson).unwrap_or_else(|| lesson.finding(shot, &[]))
        }
    }
}

/// The win, unless the shot is hopeless. `filter` is how hard the first searches try.
pub(super) fn candidate(prover: &mut dyn Prover, shot: &Shot, terms: &Terms, filter: Effort) -> Option<Win> {
    let bar = shot.lead() + PAWN;
    let first = shot.probe(prover, bar, filter.min(Effort::Study), terms);
    let is_likely = first.value >= bar || !first.settled || is_promising(prover, shot);
    if is_likely && shot.reaches(prover, bar, Effort::Study, terms) {
        let proof = shot.best(prover, Effort::Study, terms);
        // For a side that is behind, stalemate is worth more than the bar although it takes nothing.
        if proof.value >= bar && !super::end_of(&shot.start, &proof.line).is_stalemate() {
            return Some(Win::Counted(proof));
        }
    }
    shot.mate_by_checks(prover).or_else(|| foreseen(prover, shot, filter)).map(Win::Foreseen)
}

/// Whether a short search chooses the move, and expects more from it than the position seems to hold.
fn is_promising(prover: &mut dyn Prover, shot: &Shot) -> bool {
    shot.is_favourite(prover) && shot.forecast(prover, Thought::Brief).value >= shot.impression(prover) + PAWN / 2
}

fn foreseen(prover: &mut dyn Prover, shot: &Shot, filter: Effort) -> Option<Proof> {
    let before = shot.impression(prover);
    let bar = ADVANTAGE.max(before + PAWN);
    let is_worth_it = filter == Effort::Deep
        || is_promising(prover, shot)
        || (filter == Effort::Study && shot.forecast(prover, Thought::Brief).value >= before);
    if !is_worth_it || shot.forecast(prover, Thought::Normal).value < bar {
        return None;
    }
    Some(shot.forecast(prover, Thought::Long)).filter(|forecast| forecast.value >= bar)
}

/// What the playing search has against a gain that a count has found.
pub(super) fn objection(cx: &mut Context, shot: &Shot, lesson: &Lesson) -> Option<Finding> {
    if lesson.value >= MATING {
        return None;
    }
    let before = shot.impression(cx.prover);
    let (mut forecast, mut keeps) = (Proof::default(), false);
    for (thought, convincing) in CONVINCING {
        forecast = shot.forecast(cx.prover, thought);
        keeps = gain_along(&shot.start, &forecast.line, shot.side) >= PAWN;
        // In a won position the search may prefer something else to the material, and need not stand better for it.
        let rise = if thought == Thought::Long { -PAWN / 2 } else { PAWN };
        if forecast.value >= convincing && (keeps || forecast.value >= before + rise) {
            return None;
        }
    }
    let Proof { value, .. } = forecast;
    // Without an advantage to show for it, a single pawn is often only lent.
    let lasting = gain_along(&shot.start, &shot.forecast(cx.prover, Thought::Normal).line, shot.side).min(gain_along(
        &shot.start,
        &forecast.line,
        shot.side,
    ));
    let is_solid = lasting > PAWN || (lasting == PAWN && value >= before + PAWN / 2);
    if is_solid && value > -MATING && !is_too_dear(cx.prover, shot, value, before) {
        return None;
    }
    let (line, words) = refutation_told(shot, &forecast, 0);
    if value <= -MATING || (!keeps && value < before + PAWN / 2 && line.len() > shot.reply_index()) {
        return Some(Finding::refuted(line, 0, words));
    }
    let line: Vec<_> = forecast.line.into_iter().take(shot.reply_index() + 3).collect();
    let (gain, enemy) = (spoils(&shot.start, &lesson.line, shot.side), !shot.side);
    let answer = line_text(&shot.after, line.get(shot.reply_index()..).unwrap_or_default());
    let doubt = if keeps { "gets strong play" } else { "may hold on" };
    Some(Finding::doubted(
        line,
        0,
        format!("{enemy} {doubt} with {answer}, so it is not clear that winning {gain} works"),
    ))
}

/// Whether the side, which stands at `value` after a long search, was clearly better off without the shot. A lost
/// position looks worse the deeper one searches, so it takes as long a search that prefers another move.
fn is_too_dear(prover: &mut dyn Prover, shot: &Shot, value: Value, before: Value) -> bool {
    let Some(mv) = shot.mv else { return false };
    let is_far_better = |other: Value| value <= other - TOO_DEAR;
    is_far_better(before) && is_far_better(prover.forecast(&shot.start, Thought::Brief, &[]).value) && {
        let best = prover.forecast(&shot.start, Thought::Long, &[]);
        best.line.first() != Some(&mv) && is_far_better(best.value)
    }
}

/// The defence that a count finds against a shot, if anybody is to read it.
pub(super) fn refutation(cx: &mut Context, shot: &Shot, terms: &Terms) -> Finding {
    let told = cx.aside(|prover| {
        let mut proof = shot.best(prover, Effort::Look, Terms::CHESS);
        if proof.value > shot.lead() {
            // What is left must then be the loot, unless only a longer count finds the defence.
            proof = shot.best(prover, Effort::Study, Terms::CHESS);
        }
        if proof.value > shot.lead() && !terms.barred.is_empty() {
            let mut line = shot.best(prover, Effort::Look, terms).line;
            line.truncate(shot.reply_index() + 1);
            let defence = line_text(&shot.after, &line[shot.reply_index()..]);
            return Finding::refuted(
                line,
                0,
                format_args!("after {defence} it has won nothing that was not there for the taking"),
            );
        }
        let (line, words) = refutation_told(shot, &proof, 0);
        Finding::refuted(line, (proof.value - shot.lead()).clamp(1 - MATE / 4, 0), words)
    });
    told.unwrap_or_else(|| Finding::dismissed(shot, ""))
}
