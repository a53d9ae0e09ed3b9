//! Compares a learner's move with the proof's, where no card speaks of it.

use super::moves::moves_to_mate;
use super::{Examiner, Feedback, Grade};
use crate::cards::proof::{Effort, LONGEST_MATE, MATING, PAWN, Prover, Terms, Thought, Value};
use crate::cards::tactical::{ADVANTAGE, Shot, balance, end_of, line_text, spoils, with_recaptures};
use crate::cards::{Judgement, words};
use crate::chess::{Move, Position, san};

/// Beyond this a game is decided, and a larger score is no better.
const DECIDED: Value = 10 * PAWN;
/// A move that scores so little less is as good.
const AS_GOOD: Value = 3 * PAWN / 4;
/// One that scores so much less may be called wrong.
const CLEARLY_WORSE: Value = 2 * PAWN;

/// What a move is worth to the playing search, and to a count of material.
struct Worth {
    score: Value,
    material: Value,
    mates: bool,
    /// The move, and best play after it.
    line: Vec<Move>,
}

impl Worth {
    /// What the move plainly throws away, with the line that shows it.
    fn loss(&self, start: &Position) -> Option<(Vec<Move>, String)> {
        let side = start.turn();
        let line = with_recaptures(start, &self.line[..self.line.len().min(2)]);
        let (end, moves) = (end_of(start, &line), line_text(start, &line));
        let lead = balance(start, side);
        let is_lost = balance(&end, side) <= lead - 2 * PAWN && self.material <= lead - PAWN;
        let outcome = match () {
            () if end.is_stalemate() => "it is stalemate".to_owned(),
            () if end.is_checkmate() && end.turn() == side => format!("{side} is mated"),
            () if is_lost => format!("{side} has lost {}", spoils(start, &line, !side)),
            () => return None,
        };
        Some((line, format!("After {moves} {outcome}.")))
    }
}

impl Examiner<'_> {
    fn worth(&mut self, position: &Position, mv: Move, thought: Thought) -> Worth {
        let shot = Shot::new(position, mv);
        if !shot.after.has_legal_move() {
            let mates = shot.after.is_check();
            let score = if mates { DECIDED } else { 0 };
            return Worth { score, material: if mates { MATING } else { 0 }, mates, line: vec![mv] };
        }
        let forecast = shot.forecast(&mut self.prover, thought);
        Worth {
            score: forecast.value.clamp(-DECIDED, DECIDED),
            material: shot.best(&mut self.prover, Effort::Study, Terms::CHESS).value.min(MATING),
            mates: forecast.mates(),
            line: forecast.line,
        }
    }

    /// What is said for a first move that is no instance, but is too good to be called wrong.
    pub(super) fn merit(&mut self, mv: Move, solution: &Judgement) -> Option<String> {
        let (start, wanted) = (*self.exercise.position(), *self.exercise.line.first()?);
        let [own, theirs] = [mv, wanted].map(|mv| self.worth(&start, mv, Thought::Normal));
        let wins = theirs.material >= Shot::new(&start, wanted).lead() + PAWN;
        let keeps_up = own.score >= theirs.score - AS_GOOD;
        // The referee names one piece for each promotion, though another may win too.
        let mut keys = solution.claims.iter().filter(|claim| claim.verdict.is_valid()).filter_map(|c| c.line.first());
        let is_other_piece = keys.any(|key| (key.from(), key.to()) == (mv.from(), mv.to()));
        let praise = match () {
            () if is_other_piece && (keeps_up || own.score >= ADVANTAGE) => "is good too, but try another piece",
            () if start.after(mv).is_checkmate() => "is mate, but not in the way that this card asks",
            () if own.mates => "leads to mate, but not in the way that this card asks",
            () if wins && keeps_up && own.material >= theirs.material => "is strong too, but it is not this pattern",
            () => return None,
        };
        Some(format!("{} {praise}.", san::write(&start, mv)))
    }

    /// A first move of which the referee has nothing to say. Where it tries to force matters, the reply shows why not.
    pub(super) fn no_instance(&mut self, mv: Move) -> Feedback {
        let (start, proof) = (*self.exercise.position(), &self.exercise.line);
        let (after, own) = (start.after(mv), self.worth(&start, mv, Thought::Normal));
        let is_for_mate = moves_to_mate(&start, proof).is_some();
        let (line, outcome) = match (own.loss(&start), own.line.get(1)) {
            (Some((line, loss)), _) => (line, format!(" {loss}")),
            (_, Some(&reply)) if after.is_check() || is_for_mate => {
                (vec![mv, reply], format!(" {} can answer {}.", after.turn(), san::write(&after, reply)))
            }
            _ => (vec![mv], String::new()),
        };
        let text = format!("{} does not fit the card.{outcome}", san::write(&start, mv));
        Feedback { line, ..Feedback::saying(Grade::Wrong, text) }
    }

    /// Grades `mv` where the proof goes on with `rest`.
    pub(super) fn in_place_of(&mut self, position: &Position, mv: Move, rest: &[Move]) -> Feedback {
        let (name, after) = (san::write(position, mv), position.after(mv));
        let told = |grade, text: String, line| Feedback { line, ..Feedback::saying(grade, text) };
        let to_mate = moves_to_mate(position, rest);
        if after.is_checkmate() {
            return told(Grade::Right, format!("{name} is mate too."), vec![mv]);
        }
        if after.is_stalemate() && to_mate.is_some() {
            return told(Grade::Wrong, format!("{name} is stalemate."), vec![mv]);
        }
        let own = self.worth(position, mv, Thought::Long);
        if let Some(moves) = to_mate.filter(|&moves| moves <= usize::from(LONGEST_MATE) + 1) {
            let Some(escape) = self.escape(&after, moves as u8 - 1, own.line.get(1).copied()) else {
                return told(Grade::Right, format!("{name} mates just as fast."), vec![mv]);
            };
            if own.mates {
                return told(Grade::Close, format!("{name} leads to mate too, but there is a faster way."), vec![mv]);
            }
            let (reply, left) = (san::write(&after, escape), words::count(moves as u8 - 1, "more move"));
            let text = if moves == 1 {
                format!("{name} is not mate: {} can answer {reply}.", after.turn())
            } else {
                format!("After {name} {reply} there is no mate in {left}.")
            };
            return told(Grade::Wrong, text, vec![mv, escape]);
        }
        let wanted = self.worth(position, rest[0], Thought::Long);
        let (fall, has_less) = (wanted.score - own.score, own.material <= wanted.material - PAWN);
        let is_sure = !self.prover.is_spent();
        if is_sure && (own.mates || (fall <= AS_GOOD && !has_less && to_mate.is_none())) {
            told(Grade::Right, format!("{name} works too."), vec![mv])
        } else if is_sure && fall >= CLEARLY_WORSE && (has_less || own.score < PAWN) {
            let (line, text) = own.loss(position).unwrap_or_else(|| {
                let line = &own.line[..own.line.len().min(2)];
                (
                    line.to_vec(),
                    format!("After {} {} gets less than it could.", line_text(position, line), position.turn()),
                )
            });
            told(Grade::Wrong, text, line)
        } else {
            let text =
                format!("{name} may be good, but the referee cannot tell that it does as well as the best move.");
            told(Grade::Unclear, text, vec![mv])
        }
    }

    /// A reply after which there is no mate in so many moves; `likely` if that is one.
    fn escape(&mut self, position: &Position, moves: u8, likely: Option<Move>) -> Option<Move> {
        let mut replies = likely.into_iter().chain(position.legal_moves());
        replies.find(|&reply| self.prover.mate_within(&position.after(reply), moves).is_none())
    }
}
