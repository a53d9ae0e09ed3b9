//! Compares a learner's move with the proof's, where no card speaks of it.

use super::moves::moves_to_mate;
use super::{Examiner, Feedback, Grade};
use crate::cards::proof::{Effort, LONGEST_MATE, MATING, PAWN, Prover, Terms, Thought, Value};
use crate::cards::tactical::{Shot, line_text};
use crate::cards::words;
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
    /// The move and the best reply.
    line: Vec<Move>,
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
            line: forecast.line.into_iter().take(2).collect(),
        }
    }

    /// Whether a first move mates, or wins as much as the exercise's own. Another promotion of that pawn counts too.
    pub(super) fn is_as_strong(&mut self, mv: Move) -> bool {
        let (start, Some(&wanted)) = (*self.exercise.position(), self.exercise.line.first()) else { return false };
        let [own, theirs] = [mv, wanted].map(|mv| self.worth(&start, mv, Thought::Normal));
        let wins = theirs.material >= Shot::new(&start, wanted).lead() + PAWN;
        let is_same_step = (mv.from(), mv.to()) == (wanted.from(), wanted.to());
        let keeps_up = own.score >= theirs.score - AS_GOOD && (own.material >= theirs.material || is_same_step);
        own.mates || (wins && keeps_up && !theirs.mates)
    }

    /// A first move of which the referee has nothing to say. Where it tries to force matters, the reply shows why not.
    pub(super) fn no_instance(&mut self, mv: Move) -> Feedback {
        let start = *self.exercise.position();
        let (name, after) = (san::write(&start, mv), start.after(mv));
        let is_a_try = after.is_check() || moves_to_mate(&start, &self.exercise.line).is_some();
        let line = if is_a_try { self.worth(&start, mv, Thought::Normal).line } else { vec![mv] };
        let outcome = match line.get(1) {
            Some(&reply) => format!(" {} can answer {}.", after.turn(), san::write(&after, reply)),
            None if after.is_stalemate() => " It is stalemate.".to_owned(),
            None => String::new(),
        };
        Feedback { line, ..Feedback::saying(Grade::Wrong, format!("{name} does not fit the card.{outcome}")) }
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
            let text = format!("After {} {} gets less than it could.", line_text(position, &own.line), position.turn());
            told(Grade::Wrong, text, own.line)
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
