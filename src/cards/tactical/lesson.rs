//! The lines that teach a tactic: the defences that a learner would try, and what each loses.

use super::line::{first_to_fall, tally, until_quiet, with_recaptures, without_spite};
use super::{
    ADVANTAGE, Finding, Shot, Tactic, balance, defence_told, end_of, first_gain, line_text, moves_of, refutation_told,
};
use crate::cards::proof::{Effort, MATE, MATING, PAWN, Proof, Prover, Strike, Terms, Thought, Value};
use crate::cards::{Context, Variation};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Role, Square};

/// What a side has when its line shows neither mate nor material.
pub(super) const EDGE: &str = "a clearly better game";
const MOST_VARIATIONS: usize = 3;
/// How many of the defences that ignore a threat, and of the ways to carry it out, are tried.
const MOST_CARELESS: usize = 8;
const MOST_TRIED: usize = 3;
/// A target must fall within so many plies after the defence.
const PLIES_TO_FALL: usize = 7;
/// The plies after the defence that are shown of a line that wins no material.
const PLIES_OF_AN_EDGE: usize = 3;
const LONGEST_LINE: usize = 13;

/// One defence and its punishment.
#[derive(Clone, Debug)]
pub(super) struct Lesson {
    /// From the shot's start, and no longer than it takes to make the point.
    pub line: Vec<Move>,
    /// What the side ends with against this defence, however long that takes.
    pub value: Value,
    pub shows_tactic: bool,
    /// A move that would mate, where the line is content with the tactic.
    mate: Option<String>,
}

impl Lesson {
    /// From a line of the playing search, of which at least `plies` are shown.
    pub fn foreseen(shot: &Shot, forecast: &Proof, plies: usize) -> Self {
        let (start, line, at) = (&shot.start, &forecast.line, shot.reply_index());
        let line = if end_of(start, line).is_checkmate() {
            line.clone()
        } else {
            let near = &line[..line.len().min(LONGEST_LINE)];
            first_gain(start, near, shot.side, plies.max(at + 1), PAWN)
                .unwrap_or_else(|| until_quiet(start, near, plies.max(at + 1 + PLIES_OF_AN_EDGE).min(near.len())))
        };
        let line = without_spite(start, line, shot.side, at + 2);
        let value = if forecast.mates() { forecast.value } else { shot.lead() + tally(start, &line, shot.side).max(0) };
        Self { line, value, shows_tactic: true, mate: None }
    }

    fn told(&self, shot: &Shot) -> String {
        let edge = if self.value >= MATING { "a forced mate" } else { EDGE };
        let sentence = defence_told(shot, &self.line, edge);
        if let Some(mate) = &self.mate {
            return format!("{sentence} Better still, {mate} forces mate.");
        }
        if self.value + 2 * PAWN > shot.lead() + tally(&shot.start, &self.line, shot.side) {
            return sentence;
        }
        format!("{sentence} {} gets part of that back later.", !shot.side)
    }

    /// The proof with this as its main line. A better defence among the `others` is told as well.
    pub fn finding(&self, shot: &Shot, others: &[Self]) -> Finding {
        let better = others.iter().filter(|other| other.value + PAWN <= self.value).min_by_key(|other| other.value);
        let sentences: Vec<_> = [self].into_iter().chain(better).map(|lesson| lesson.told(shot)).collect();
        let gain = better.unwrap_or(self).value - shot.lead();
        let mut finding = Finding::proved(self.line.clone(), gain, sentences.join(" "));
        let variation = |other: &Self| Variation { line: other.line.clone(), about: other.told(shot) };
        finding.variations = others.iter().map(variation).collect();
        finding
    }
}

/// A count's line, up to where the side has what it wins.
pub(super) fn plain_lesson(shot: &Shot, proof: &Proof) -> Lesson {
    cut(shot, proof, shot.reply_index() + 1, false)
}

fn cut(shot: &Shot, proof: &Proof, plies: usize, shows_tactic: bool) -> Lesson {
    let gain = (proof.value - shot.lead()).min(shot.takings() + PAWN).max(PAWN);
    let shown = first_gain(&shot.start, &proof.line, shot.side, plies, gain).filter(|_| !proof.mates());
    let line = without_spite(
        &shot.start,
        shown.unwrap_or_else(|| proof.line.clone()),
        shot.side,
        plies.min(shot.reply_index() + 2),
    );
    Lesson { line, value: proof.value, shows_tactic, mate: None }
}

/// The lessons of a shot that a count has proved. The first is the best natural defence that runs into the tactic, if any does.
pub(super) fn counted(
    prover: &mut dyn Prover,
    shot: &Shot,
    tactic: &Tactic,
    terms: &Terms,
    proof: &Proof,
) -> Vec<Lesson> {
    let best = shot.reply_in(&proof.line);
    let natural = natural_defences(prover, shot, tactic, terms, best);
    let mut lessons: Vec<Lesson> = Vec::new();
    for &reply in natural.iter().chain(best.iter().filter(|best| !natural.contains(best))) {
        let lesson = against(prover, shot, tactic, terms, reply);
        // A defence that nobody would think of is worth knowing only if it loses less.
        let is_spite = |new: &Lesson| !natural.contains(&reply) && lessons.iter().any(|old| old.value <= new.value);
        let is_needed = |new: &Lesson| new.shows_tactic && lessons.iter().all(|old| !old.shows_tactic);
        lessons.extend(lesson.filter(|new| !is_spite(new) || is_needed(new)));
    }
    if lessons.iter().all(|lesson| !lesson.shows_tactic) {
        let mut careless = moves_of(&shot.after, Moves::All).to_vec();
        careless.retain(|&reply| {
            !natural.contains(&reply) && !tactic.points_after(reply, &shot.after.after(reply)).is_empty()
        });
        careless.sort_by_cached_key(|&reply| rank_of_defence(prover, shot, terms, reply));
        let tried =
            careless.into_iter().take(MOST_CARELESS).filter_map(|reply| against(prover, shot, tactic, terms, reply));
        lessons.extend(tried.into_iter().find(|lesson| lesson.shows_tactic));
    }
    // A combination is shown with its bait taken, and any tactic against a defence that a person would find.
    let oddness = |lesson: &Lesson| match shot.reply_in(&lesson.line) {
        Some(reply) if !tactic.points.is_empty() && shot.mv.is_some_and(|mv| mv.to() == reply.to()) => 0,
        Some(reply) if natural.contains(&reply) => 1,
        _ => 2,
    };
    lessons.sort_by_key(|lesson| (!lesson.shows_tactic, oddness(lesson), lesson.value.min(MATING), lesson.line.len()));
    // Beside the bait taken, a move that just ignores the threat teaches nothing.
    if lessons.first().is_some_and(|main| oddness(main) == 0) && !shot.after.is_check() {
        let (least, is_bait) = (lessons[0].value, |lesson: &Lesson| oddness(lesson) == 0);
        lessons.retain(|lesson| is_bait(lesson) || lesson.value <= least || lesson.line.len() > shot.reply_index() + 1);
    }
    let stoutest = lessons.iter().map(|lesson| lesson.value).min();
    let mut place = 0;
    lessons.retain(|lesson| {
        place += 1;
        place <= MOST_VARIATIONS || Some(lesson.value) == stoutest
    });
    lessons.truncate(1 + MOST_VARIATIONS);
    lessons
}

/// Lower for a better defence. Among equals, one that does not give check or material is the more natural.
fn rank_of_defence(prover: &mut dyn Prover, shot: &Shot, terms: &Terms, reply: Move) -> (Value, bool, Value) {
    let middle = shot.after.after(reply);
    (prover.best(&middle, Effort::Glance, terms).value, middle.is_check(), -shot.after.see(reply))
}

/// The best defence of each kind: taking an attacker, moving each target, moving the king, and blocking the check.
fn natural_defences(
    prover: &mut dyn Prover,
    shot: &Shot,
    tactic: &Tactic,
    terms: &Terms,
    best: Option<Move>,
) -> Vec<Move> {
    #[derive(Clone, Copy, PartialEq)]
    enum Kind {
        Takes(Square),
        Moves(Square),
        Blocks,
        Invited,
    }
    let after = &shot.after;
    let attackers =
        tactic.targets.iter().map(|target| after.attackers(target, shot.side)).collect::<crate::chess::Bitboard>()
            | after.checkers();
    let kind_of = |reply: Move| {
        if attackers.contains(reply.to()) || shot.mv.is_some_and(|mv| mv.to() == reply.capture_square()) {
            Some(Kind::Takes(reply.from()))
        } else if after.is_check() {
            Some(if after.mover(reply).role() == Role::King { Kind::Moves(reply.from()) } else { Kind::Blocks })
        } else if tactic.targets.contains(reply.from()) {
            Some(Kind::Moves(reply.from()))
        } else {
            tactic.points.iter().any(|point| point.0 == reply).then_some(Kind::Invited)
        }
    };
    let mut found: Vec<(Kind, (Value, bool, Value), Move)> = Vec::new();
    for reply in moves_of(after, Moves::All) {
        let Some(kind) = kind_of(reply) else { continue };
        let is_best = Some(reply) == best && !after.gives_check(reply) && after.see(reply) >= 0;
        let rank = if is_best { (-MATE, false, 0) } else { rank_of_defence(prover, shot, terms, reply) };
        match found.iter_mut().find(|known| known.0 == kind) {
            Some(known) if rank < known.1 => *known = (kind, rank, reply),
            Some(_) => {}
            None => found.push((kind, rank, reply)),
        }
    }
    found.into_iter().map(|(_, _, reply)| reply).collect()
}

/// How one defence loses, by the tactic if it can. None if the count is too short to show that.
fn against(prover: &mut dyn Prover, shot: &Shot, tactic: &Tactic, terms: &Terms, reply: Move) -> Option<Lesson> {
    let (middle, at) = (shot.after.after(reply), shot.reply_index());
    let whole = |proof: Proof| shot.seen_by_side(proof.after(reply));
    let (effort, best) = [Effort::Look, Effort::Study]
        .into_iter()
        .map(|effort| (effort, prover.best(&middle, effort, terms)))
        .find(|(effort, best)| best.value > shot.lead() + if *effort == Effort::Look { shot.takings() } else { 0 })?;
    let mut points = tactic.points_after(reply, &middle);
    points.retain(|&point| !terms.bars(&middle, point));
    points.sort_by_key(|point| best.line.first() != Some(point));
    let disarmed = terms.barring(points.iter().map(|&point| Strike::of(&middle, point)));
    for point in points.into_iter().take(MOST_TRIED) {
        let is_best = best.line.first() == Some(&point);
        let played = if is_best { best.clone() } else { Shot::new(&middle, point).best(prover, effort, terms) };
        let gains = played.value > shot.lead().max(balance(&middle, shot.side));
        let is_as_good = played.value >= best.value - if best.mates() { 0 } else { PAWN };
        let pays_at_once = middle.see(point) > 0 && (!best.mates() || tactic.points.is_empty());
        let mut is_needed =
            || !prover.reaches(&middle, played.value - if played.mates() { 0 } else { PAWN - 1 }, effort, &disarmed);
        // A target that is merely traded has not fallen.
        let is_trade =
            tactic.points.is_empty() && middle.is_capture(point) && middle.see(point) <= 0 && !played.mates();
        if gains && !is_trade && (pays_at_once || (is_as_good && is_needed())) {
            let mate =
                best.line.first().filter(|_| best.mates() && !played.mates()).map(|&mv| line_text(&middle, &[mv]));
            let proof = whole(played);
            let exchanged = with_recaptures(&shot.start, &proof.line[..at + 2]);
            let is_enough = !proof.mates() && pays_at_once && tally(&shot.start, &exchanged, shot.side) >= PAWN;
            let lesson = Lesson { mate, ..cut(shot, &proof, at + 2, true) };
            return Some(if is_enough { Lesson { line: exchanged, ..lesson } } else { lesson });
        }
    }
    let proof = whole(best);
    Some(match fall_of_target(shot, tactic, &proof.line) {
        Some(plies) => cut(shot, &proof, plies, true),
        None if terms.barred.is_empty() => plain_lesson(shot, &proof),
        // A line that shuns a plain capture would only puzzle.
        None => Lesson { value: proof.value, ..plain_lesson(shot, &whole(prover.best(&middle, effort, Terms::CHESS))) },
    })
}

/// The plies after which a line has won one of the targets.
fn fall_of_target(shot: &Shot, tactic: &Tactic, line: &[Move]) -> Option<usize> {
    let at = shot.reply_index();
    let (plies, _) = first_to_fall(&shot.after, line.get(at..)?, shot.side, tactic.targets)?;
    let is_won = tally(&shot.start, &with_recaptures(&shot.start, &line[..at + plies]), shot.side) >= PAWN;
    (plies <= 1 + PLIES_TO_FALL && is_won).then_some(at + plies)
}

/// The proof of a win that only the playing search sees: after the best defence, or after taking what is offered, the
/// side plays the tactic's point, and nothing else does as well.
pub(super) fn foreseen(prover: &mut dyn Prover, shot: &Shot, tactic: &Tactic, forecast: &Proof) -> Option<Finding> {
    let (at, best) = (shot.reply_index(), shot.reply_in(&forecast.line)?);
    let is_acceptance = |reply: &Move| *reply != best && shot.mv.is_some_and(|mv| mv.to() == reply.to());
    for reply in [best].into_iter().chain(moves_of(&shot.after, Moves::Noisy).into_iter().filter(is_acceptance)) {
        let middle = shot.after.after(reply);
        let points = tactic.points_after(reply, &middle);
        if points.is_empty() && reply != best {
            continue;
        }
        let proof = if reply == best {
            forecast.clone()
        } else {
            shot.seen_by_side(prover.forecast(&middle, Thought::Normal, &[]).after(reply))
        };
        let is_point = proof.line.get(at + 1).is_some_and(|point| points.contains(point)) && {
            let other = prover.forecast(&middle, Thought::Normal, &points);
            if proof.mates() { !other.mates() } else { other.value + PAWN <= proof.value }
        };
        let plies = if is_point { Some(at + 2) } else { fall_of_target(shot, tactic, &proof.line) };
        if let Some(plies) = plies.filter(|_| proof.value >= ADVANTAGE) {
            let declined = (reply != best).then(|| Lesson::foreseen(shot, forecast, 0));
            return Some(Lesson::foreseen(shot, &proof, plies).finding(shot, declined.as_slice()));
        }
    }
    None
}

/// For a combination that fails although the enemy plays along: the line up to its point, and the answer to that.
pub(super) fn failure_of_point(cx: &mut Context, shot: &Shot, tactic: &Tactic) -> Option<Finding> {
    let &(reply, point) = tactic.points.first()?;
    cx.aside(|prover| {
        let played = Shot::new(&shot.after.after(reply), point).best(prover, Effort::Look, Terms::CHESS);
        let proof = shot.seen_by_side(played.after(reply));
        (proof.value <= shot.lead() && shot.after.is_capture(reply)).then(|| {
            let (line, words) = refutation_told(shot, &proof, shot.reply_index() + 3);
            Finding::refuted(line, (proof.value - shot.lead()).max(-MATE / 4), words)
        })
    })?
}
