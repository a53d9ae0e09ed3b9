//! The one test of whether a pattern is why a move wins.
//!
//! Its threats must be new, so in every count the side may not take what it could have taken anyway. They must still
//! stand after the best reply, or force that reply: with the pattern disarmed, so that they may never be carried out, a
//! fair share of the gain is gone. And against some defence one of them must be carried out.

use super::lesson::{self, Lesson};
use super::line::{tally, with_recaptures};
use super::works::{Win, candidate, objection, refutation};
use super::{Finding, Shot, defence_told, line_text, loot, moves_of, new_prey, positions_along, prey, threat};
use crate::cards::Context;
use crate::cards::proof::{Effort, MATE, MATING, PAWN, Proof, Prover, Strike, Terms, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square};

/// A pattern must bring more than one part in so many of the whole gain.
const FAIR_SHARE: Value = 3;
/// The longest mate that anybody can be expected to see instead.
const SOON: Value = 2;
const NOT_WHY: &str = "that is not why it wins";

/// What a pattern threatens.
#[derive(Clone, Debug)]
pub struct Tactic {
    /// What the enemy must fear only because of the pattern, like the capture of the man behind in a skewer.
    pub strikes: Vec<Strike>,
    /// The men that may fall by it.
    pub targets: Bitboard,
    /// For a combination: each defence with the move that punishes it.
    pub points: Vec<(Move, Move)>,
    /// The strikes are separate threats, and no single one may be enough.
    pub is_double: bool,
    /// It must win without the help of any other threat.
    pub stands_alone: bool,
    /// It is about what was there for the taking before, so nothing is barred.
    pub is_overdue: bool,
    /// How hard the first searches try, by how likely the geometry alone makes a win.
    pub filter: Effort,
}

impl Tactic {
    pub fn new(strikes: Vec<Strike>, targets: Bitboard) -> Self {
        Self {
            strikes,
            targets,
            points: Vec::new(),
            is_double: false,
            stands_alone: false,
            is_overdue: false,
            filter: Effort::Look,
        }
    }

    /// The men on `from` threaten to take each of `targets`. A king is not taken: a check forces the play by itself.
    pub fn taking(shot: &Shot, from: Bitboard, targets: Bitboard) -> Self {
        let targets = targets - shot.after.king(!shot.side);
        let squares = super::in_order(&shot.after, targets);
        // One man may first move on with check, so it is known by its kind, and only the other attackers are left out.
        let striker = from.single().and_then(|square| shot.after.role_at(square));
        let strike = |to| Strike {
            striker,
            ..Strike::at(&shot.after, shot.side, from | !shot.after.attackers(to, shot.side), to)
        };
        Self::new(squares.into_iter().map(strike).collect(), targets)
    }

    /// The moves that carry out a threat after `reply`, the greatest capture first.
    pub(super) fn points_after(&self, reply: Move, middle: &Position) -> Vec<Move> {
        let mut moves = moves_of(middle, Moves::All).to_vec();
        moves.retain(|&mv| {
            if self.points.is_empty() {
                self.strikes.iter().any(|strike| strike.is(middle, mv))
                    || (self.targets.contains(mv.to()) && mv.to() != reply.to())
            } else {
                self.points.contains(&(reply, mv))
            }
        });
        moves.sort_by_cached_key(|&mv| (!middle.after(mv).is_checkmate(), -middle.see(mv)));
        moves
    }

    /// Whether a threat still wins a piece after the best reply, or the exchange if the move itself takes little.
    fn survives(&self, prover: &mut dyn Prover, shot: &Shot, proof: &Proof, terms: &Terms) -> bool {
        let Some(reply) = shot.reply_in(&proof.line).filter(|_| self.points.is_empty()) else { return false };
        let (middle, least) =
            (shot.after.after(reply), (shot.takings() / (FAIR_SHARE - 1) + 1).clamp(2 * PAWN, 3 * PAWN));
        // A target that only steps in the way of its attacker is still its target.
        let is_in_the_way = |mv: Move| {
            self.targets.contains(reply.from())
                && mv.to() == reply.to()
                && !shot.after.is_capture(reply)
                && shot.after.is_check()
        };
        let is_strike = |&mv: &Move| {
            (self.strikes.iter().any(|strike| strike.is(&middle, mv))
                || is_in_the_way(mv)
                || (self.is_double && self.targets.contains(mv.to()) && mv.to() != reply.to()))
                && !terms.bars(&middle, mv)
        };
        let is_answered = |strike: &Strike| middle.exchange_on(strike.to, shot.side) == 0 && strike.victim.is_some();
        let is_on_pieces = self.strikes.iter().all(|strike| strike.victim > Some(Role::Pawn));
        let is_one_of_two =
            !self.is_double || shot.after.is_check() || is_on_pieces || self.strikes.iter().any(is_answered);
        let mut strikes = moves_of(&middle, Moves::Noisy).into_iter().filter(is_strike);
        let bar = shot.lead() + free_takings(shot) + PAWN;
        is_one_of_two
            && strikes
                .any(|mv| middle.see(mv) >= least && Shot::new(&middle, mv).reaches(prover, bar, Effort::Look, terms))
    }

    /// The ways to disarm it. Each must spoil the gain.
    fn disarmings(&self, shot: &Shot) -> Vec<Vec<Strike>> {
        if !self.is_double || shot.after.is_check() {
            return vec![self.strikes.clone()];
        }
        let all_but = |kept: &Strike| self.strikes.iter().copied().filter(|strike| strike != kept).collect();
        self.strikes.iter().map(all_but).collect()
    }

    /// Bars the captures that owe nothing to the pattern.
    fn terms(&self, prover: &mut dyn Prover, shot: &Shot) -> Terms {
        if self.is_overdue {
            return Terms::default();
        }
        let (side, after) = (shot.side, &shot.after);
        let own: Bitboard = self.strikes.iter().map(|strike| strike.to).chain(self.targets).collect();
        let is_old = |&(square, gain): &(Square, Value)| {
            let promised = || shot.takings() + self.promise(shot, square);
            shot.mv.is_some_and(|mv| mv.to() != square) && (!own.contains(square) || gain >= promised())
        };
        let old = shot.mv.map_or(Vec::new(), |_| loot(prover, &shot.start));
        let mut barred: Vec<Strike> =
            old.into_iter().filter(is_old).map(|(square, _)| Strike::at(after, side, Bitboard::ALL, square)).collect();
        if self.stands_alone || shot.mv.is_none() {
            for square in super::in_order(after, prey(after, side)) {
                let strikers: Bitboard = self.strikes.iter().filter(|s| s.to == square).map(|s| s.from).collect();
                if strikers.any() || !self.targets.contains(square) {
                    let others = after.attackers(square, side) - strikers;
                    barred.extend(others.any().then(|| Strike::at(after, side, others, square)));
                }
            }
        }
        Terms::CHESS.barring(barred)
    }

    /// The most that the pattern may win on a square.
    fn promise(&self, shot: &Shot, square: Square) -> Value {
        let on_square = self.points.iter().filter(|(_, point)| point.to() == square);
        let gains = on_square.map(|&(reply, point)| {
            let middle = shot.after.after(reply);
            if middle.gives_check(point) { MATING } else { middle.see(point) }
        });
        gains.max().unwrap_or_else(|| shot.after.exchange_on(square, shot.side))
    }
}

/// Whether the shot wins, and wins by the tactic.
pub fn wins_by(cx: &mut Context, shot: &Shot, tactic: &Tactic) -> Finding {
    let terms = tactic.terms(cx.prover, shot);
    let proof = match candidate(cx.prover, shot, &terms, tactic.filter) {
        None => return lesson::failure_of_point(cx, shot, tactic).unwrap_or_else(|| refutation(cx, shot, &terms)),
        Some(Win::Counted(proof)) => proof,
        Some(Win::Foreseen(proof)) => {
            let lesson = lesson::foreseen(cx.prover, shot, tactic, &proof);
            return lesson.unwrap_or_else(|| by_unknown_means(shot, &proof));
        }
    };
    if let Some(sooner) = sooner_mate(cx.prover, shot, &proof) {
        let words = format!("the mate was there anyway: {}", line_text(&shot.start, &sooner));
        return Finding::refuted(shot.mv.into_iter().collect(), 0, words);
    }
    let is_idle = |prover: &mut dyn Prover| {
        tactic.disarmings(shot).into_iter().any(|strikes| is_as_good(prover, shot, &proof, &terms.barring(strikes)))
    };
    if !tactic.survives(cx.prover, shot, &proof, &terms) && is_idle(cx.prover) {
        let told = cx.aside(|prover| lesson::plain_lesson(shot, &shot.best(prover, Effort::Study, Terms::CHESS)));
        return told.map_or_else(|| Finding::dismissed(shot, NOT_WHY), |lesson| by_other_means(shot, &lesson));
    }
    let lessons = lesson::counted(cx.prover, shot, tactic, &terms, &proof);
    let Some((main, others)) = lessons.split_first().filter(|(main, _)| main.shows_tactic) else {
        return by_other_means(shot, &lesson::plain_lesson(shot, &proof));
    };
    if let Some(parry) = parry(shot, tactic, &lessons) {
        let mut finding =
            Finding::doubted(parry.line.clone(), 0, "the best defence meets that, and loses only to something else");
        finding.tail = format!("{} {}", finding.tail, defence_told(shot, &parry.line, lesson::EDGE));
        return finding;
    }
    objection(cx, shot, main).or_else(|| mere_crumb(cx.prover, shot, main, &proof)).unwrap_or_else(|| {
        let mut finding = main.finding(shot, others);
        if let Some(threat) = threat_told(shot, tactic) {
            finding.tail.insert_str(0, &threat);
        }
        finding
    })
}

/// A mate that needs no pattern, as it is shorter than the shot's.
fn sooner_mate(prover: &mut dyn Prover, shot: &Shot, proof: &Proof) -> Option<Vec<Move>> {
    let moves = shot.mv.filter(|_| proof.mates()).map(|_| (MATE - proof.value + 1) / 2)?;
    (moves > 1).then(|| prover.mate_within(&shot.start, (moves - 1).min(SOON) as u8))?
}

/// The best defence, if it meets the pattern without giving anything up, and loses only to something else.
fn parry<'a>(shot: &Shot, tactic: &Tactic, lessons: &'a [Lesson]) -> Option<&'a Lesson> {
    let best = lessons.iter().min_by_key(|lesson| (lesson.value.min(MATING), !lesson.shows_tactic))?;
    let answered = with_recaptures(&shot.start, best.line.get(..=shot.reply_index())?);
    let costs = |(position, mv): (Position, Move)| position.turn() != shot.side && position.see(mv) <= -2 * PAWN;
    let hit = shot.mv.map_or(Bitboard::EMPTY, |mv| shot.after.attacks_from(mv.to()) - prey(&shot.start, shot.side));
    let is_hit_too = |next: &Move| ((hit | new_prey(shot)) & shot.after.pieces(!shot.side)).contains(next.to());
    let gives_way = tally(&shot.start, &answered, shot.side) >= PAWN + free_takings(shot)
        || positions_along(&shot.start, &best.line).any(costs)
        || best.line.get(shot.reply_index() + 1).is_some_and(is_hit_too);
    // Whoever declines an offer, or staves off mate, pays for it in any way that they can.
    let is_taken = |reply: Move| shot.mv.is_some_and(|mv| mv.to() == reply.to());
    let is_offer = !tactic.points.is_empty() && shot.reply_in(&lessons[0].line).is_some_and(is_taken);
    let is_declined = is_offer && !shot.reply_in(&best.line).is_some_and(is_taken);
    let is_for_mate = best.value >= MATING || threat(&shot.after).is_some_and(|threat| threat.mate);
    (!best.shows_tactic && !gives_way && !is_declined && !is_for_mate).then_some(best)
}

/// What the move takes, less what the enemy seems able to take elsewhere in return.
fn free_takings(shot: &Shot) -> Value {
    let elsewhere = prey(&shot.after, !shot.side).iter().filter(|&square| shot.mv.is_some_and(|mv| mv.to() != square));
    (shot.takings() - elsewhere.map(|square| shot.after.exchange_on(square, !shot.side)).max().unwrap_or(0)).max(0)
}

/// Nobody passes up a piece to win a pawn, and a coach would not call that winning.
fn mere_crumb(prover: &mut dyn Prover, shot: &Shot, lesson: &Lesson, proof: &Proof) -> Option<Finding> {
    let mv = shot.mv.filter(|_| proof.value - shot.lead() <= PAWN)?;
    let (square, _) = loot(prover, &shot.start).into_iter().find(|loot| loot.1 >= 3 * PAWN && loot.0 != mv.to())?;
    let words = format!("it wins only a pawn, when {} could simply take on {square}", shot.side);
    (!shot.after.is_check()).then(|| Finding::doubted(lesson.line.clone(), 0, words))
}

/// Whether the shot keeps so much of its gain under `terms` that what they bar is not why it wins.
fn is_as_good(prover: &mut dyn Prover, shot: &Shot, proof: &Proof, terms: &Terms) -> bool {
    let share = PAWN.max((proof.value - shot.lead()) / FAIR_SHARE + 1);
    let bar = if proof.mates() { proof.value } else { proof.value - share + 1 };
    shot.reaches(prover, bar, Effort::Study, terms)
}

fn by_other_means(shot: &Shot, lesson: &Lesson) -> Finding {
    let mut finding = Finding::refuted(lesson.line.clone(), 0, NOT_WHY);
    finding.tail = format!("{} {}", finding.tail, defence_told(shot, &lesson.line, lesson::EDGE));
    finding
}

/// A win that lies beyond a count is put down to something else only if its line shows what.
fn by_unknown_means(shot: &Shot, forecast: &Proof) -> Finding {
    let lesson = Lesson::foreseen(shot, forecast, 0);
    if lesson.value > shot.lead() {
        return by_other_means(shot, &lesson);
    }
    let line = lesson.line.into_iter().take(shot.reply_index() + 1).collect();
    Finding::doubted(line, 0, "the search sees only that the move is strong, and not that this is why")
}

/// ", and White threatens Bxd5", where the deed alone does not show it.
fn threat_told(shot: &Shot, tactic: &Tactic) -> Option<String> {
    let again =
        shot.after.passed().filter(|_| tactic.targets.any() && tactic.points.is_empty() && !tactic.is_double)?;
    let threat = *tactic.points_after(Move::NULL, &again).first().filter(|&&mv| again.see(mv) > 0)?;
    Some(format!(", and {} threatens {}", shot.side, line_text(&again, &[threat])))
}
