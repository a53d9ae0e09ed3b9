//! Grades the moves that a learner plays: the pattern's own, and then the answers to each defence.

use super::{Examiner, Feedback, Grade};
use crate::cards::tactical::{Shot, end_of, positions_along};
use crate::cards::{Claim, Judgement, Verdict};
use crate::chess::{Move, Position, san};

/// The learner plays no more moves than these against one defence, unless they mate.
const MOST_MOVES: usize = 4;
/// The main line and two more.
const MOST_DEFENCES: usize = 3;

/// A position in which the learner is to move again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Which of the claim's defences is being played, from 0.
    pub defence: usize,
    /// From the exercise's position up to the enemy's reply.
    pub played: Vec<Move>,
    pub question: String,
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error("no move is given")]
    NoMove,
    #[error("these moves do not follow defence {0} of the exercise")]
    OffTheLine(usize),
}

/// As much of a proof as the learner plays. It ends with a move of theirs, and short of one that forces nothing: nobody can be asked to
/// guess which of several a search happened to prefer.
fn to_be_played<'a>(start: &Position, line: &'a [Move]) -> &'a [Move] {
    if end_of(start, line).is_checkmate() {
        return line;
    }
    let is_offer = |ply: usize| line.get(ply + 1).is_some_and(|reply| reply.to() == line[ply].to());
    let later = positions_along(start, line).enumerate().step_by(2).skip(1).take(MOST_MOVES - 1);
    let asked = later.take_while(|&(ply, (position, mv))| Shot::new(&position, mv).is_forcing() || is_offer(ply));
    &line[..=2 * asked.count()]
}

/// The lines that leave the learner something to find, each with a reply of its own.
fn defences<'a>(start: &Position, claim: &'a Claim) -> Vec<&'a [Move]> {
    let mut lines: Vec<&[Move]> = Vec::new();
    for line in [&claim.line].into_iter().chain(claim.variations.iter().map(|variation| &variation.line)) {
        if line.len() > 2 && line[0] == claim.line[0] && lines.iter().all(|known| known[1] != line[1]) {
            lines.extend(Some(to_be_played(start, line)).filter(|line| line.len() > 1));
        }
    }
    lines.truncate(MOST_DEFENCES);
    lines
}

/// In how many moves of the side to move a line mates, if it does.
pub(super) fn moves_to_mate(start: &Position, line: &[Move]) -> Option<usize> {
    (line.len() % 2 == 1 && end_of(start, line).is_checkmate()).then(|| line.len().div_ceil(2))
}

fn turn(start: &Position, lines: &[&[Move]], defence: usize, plies: usize) -> Option<Turn> {
    let (played, rest) = lines.get(defence)?.split_at_checked(plies).filter(|(_, rest)| !rest.is_empty())?;
    let reply = san::write(&end_of(start, &played[..plies - 1]), played[plies - 1]);
    let task = match moves_to_mate(&end_of(start, played), rest) {
        Some(1) => "Now give mate.".to_owned(),
        Some(moves) => format!("Now mate in {moves} moves."),
        None => "How do you go on?".to_owned(),
    };
    let enemy = !start.turn();
    let question = if defence > 0 && plies == 2 {
        format!("This time {enemy} tries {reply}. {task}")
    } else {
        format!("{enemy} answers {reply}. {task}")
    };
    Some(Turn { defence, played: played.to_vec(), question })
}

fn claim_of(judgement: &Judgement, mv: Move) -> Option<&Claim> {
    judgement.claims.iter().find(|claim| !claim.standing && claim.line.first() == Some(&mv))
}

impl Examiner<'_> {
    /// Grades the last of these legal moves. Those before it are a [`Turn`]'s.
    pub fn play(&mut self, moves: &[Move], defence: usize) -> Result<Feedback, PlayError> {
        let (&last, played) = moves.split_last().ok_or(PlayError::NoMove)?;
        let (start, solution) = (*self.exercise.position(), self.solution());
        let Some(claim) = claim_of(&solution, moves[0]).filter(|claim| claim.verdict.is_valid()) else {
            return if played.is_empty() {
                Ok(self.other_move(last, &solution))
            } else {
                Err(PlayError::OffTheLine(defence))
            };
        };
        let lines = defences(&start, claim);
        let right = Feedback { line: moves.to_vec(), ..Feedback::on_claim(Grade::Right, &solution, claim) };
        if played.is_empty() {
            return Ok(Feedback { next: turn(&start, &lines, 0, 2), ..right });
        }
        let rest = lines.get(defence).and_then(|line| line.strip_prefix(played));
        let rest = rest.filter(|rest| rest.len() % 2 == 1).ok_or(PlayError::OffTheLine(defence))?;
        let next_defence = turn(&start, &lines, defence + 1, 2);
        if rest[0] == last {
            return Ok(Feedback { next: turn(&start, &lines, defence, moves.len() + 1).or(next_defence), ..right });
        }
        let compared = self.in_place_of(&end_of(&start, played), last, rest);
        Ok(match compared.grade {
            Grade::Right => Feedback { text: compared.text, next: next_defence, ..right },
            _ => Feedback { line: [played, &compared.line].concat(), ..compared },
        })
    }

    /// A first move that is no instance of the card.
    fn other_move(&mut self, mv: Move, solution: &Judgement) -> Feedback {
        let judgement = self.judge(Some(mv.to()));
        let is_open = |claim: &&Claim| claim.verdict == Verdict::Unclear && claim.line.is_empty();
        let claim = claim_of(&judgement, mv).or_else(|| judgement.claims.iter().find(is_open));
        let feedback = match claim {
            Some(claim) if claim.verdict != Verdict::Invalid => Feedback::on_claim(Grade::Unclear, &judgement, claim),
            None if judgement.verdict == Verdict::Unclear && judgement.best().is_none() => {
                Feedback::saying(Grade::Unclear, judgement.reason())
            }
            _ => match (self.merit(mv, solution), claim) {
                (Some(merit), _) => Feedback::saying(Grade::Close, merit),
                (None, Some(claim)) => Feedback::on_claim(Grade::Wrong, &judgement, claim),
                (None, None) => return self.no_instance(mv),
            },
        };
        Feedback { line: vec![mv], ..feedback }
    }
}
