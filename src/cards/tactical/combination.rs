//! Tactics of three plies: a move, the reply that it invites, and the point.

use super::{Finding, NOT_FROM_THAT, Shot, balance, line_text, loot, moves_of};
use crate::cards::proof::{Effort, PAWN, Prover, Scale, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Square};

/// One way in which a combination might go.
#[derive(Clone, Copy, Debug)]
pub struct Idea {
    pub start: Position,
    pub mv: Move,
    pub after: Position,
    /// [`Move::NULL`] if the enemy lets things be.
    pub reply: Move,
    pub middle: Position,
    pub point: Move,
}

impl Idea {
    /// Whether the reply takes the man that has just moved.
    pub fn is_accepted(&self) -> bool {
        self.reply != Move::NULL && self.reply.to() == self.mv.to()
    }

    /// Whether the point mates or wins its exchange, and the same could not be had at once.
    pub fn point_pays(&self) -> bool {
        let Self { start, middle, point, .. } = self;
        let takes = middle.is_capture(*point) || point.promotion().is_some();
        if takes && middle.see(*point) > 0 {
            let at_once = if start.is_legal(*point) { start.see(*point) } else { 0 };
            return middle.see(*point) > at_once.max(start.exchange_on(point.to(), start.turn()));
        }
        middle.after(*point).is_checkmate() && !(start.is_legal(*point) && start.after(*point).is_checkmate())
    }

    /// Where the side's man that ends on the point's first square stood at the start.
    pub fn point_origin(&self) -> Square {
        if self.point.from() == self.mv.to() { self.mv.from() } else { self.point.from() }
    }

    /// "Qxd8 is met by Rxe6", or "Rxe6 is threatened".
    pub fn words(&self) -> String {
        let point = line_text(&self.middle, &[self.point]);
        if self.reply == Move::NULL {
            format!("{point} is threatened")
        } else {
            format!("{} is met by {point}", line_text(&self.after, &[self.reply]))
        }
    }
}

/// Looks for an idea that fits `theme`, and proves that the shot wins by it. `None` if the geometry has no such idea.
pub fn combine(prover: &mut dyn Prover, shot: &Shot, theme: impl Fn(&Idea) -> bool) -> Option<(Idea, Finding)> {
    let mv = shot.mv?;
    let natural = natural_replies(shot, mv);
    let ideas: Vec<_> = natural.iter().filter_map(|&reply| ideas_after(shot, mv, reply, &theme).next()).collect();
    let first = *ideas.first()?;
    // The exchange on the move's own square may be the combination itself.
    let is_one_exchange = first.point.to() == mv.to();
    let least = PAWN + loot(prover, &shot.start, Some(mv)).max(if is_one_exchange { 0 } else { shot.takings() });
    let bar = shot.lead() + least;
    let promises = |idea: &Idea| idea.is_accepted() && prover.reaches(&idea.middle, bar, Scale::Material, Effort::Look);
    let filter = if ideas.iter().any(promises) { Effort::Study } else { Effort::Look };
    let finding = shot.gains(prover, least, filter);
    if !finding.holds() {
        return Some((first, finding));
    }
    let best_defence = finding.line.get(1).copied();
    let others = natural.into_iter().filter(|&reply| Some(reply) != best_defence);
    let mut ideas = best_defence.into_iter().chain(others).flat_map(|reply| ideas_after(shot, mv, reply, &theme));
    match ideas.find(|idea| is_the_point(prover, idea, &finding, bar)) {
        // An idea that the best defence avoids proves something only if no other move gets as much.
        Some(idea) if Some(idea.reply) != best_defence && shot.is_needless(prover, &finding) => {
            Some((idea, finding.denied("another move gets as much without it")))
        }
        Some(idea) => Some((idea, finding)),
        None => Some((first, finding.denied(NOT_FROM_THAT))),
    }
}

/// Every answer to a check; otherwise taking the man that moved, moving one that it attacks, and doing neither.
fn natural_replies(shot: &Shot, mv: Move) -> Vec<Move> {
    let mut replies = moves_of(&shot.after, Moves::All).to_vec();
    if !shot.after.is_check() {
        let attacked: Bitboard = shot.after.attacks_from(mv.to()) & shot.after.pieces(!shot.side);
        replies.retain(|reply| reply.to() == mv.to() || attacked.contains(reply.from()));
        replies.push(Move::NULL);
    }
    replies.sort_by_key(|&reply| reply == Move::NULL || reply.to() != mv.to());
    replies
}

fn ideas_after(shot: &Shot, mv: Move, reply: Move, theme: &impl Fn(&Idea) -> bool) -> impl Iterator<Item = Idea> {
    let Shot { start, after, .. } = *shot;
    let middle = if reply == Move::NULL { after.passed().unwrap_or(after) } else { after.after(reply) };
    let mut idea = Idea { start, mv, after, reply, middle, point: Move::NULL };
    moves_of(&middle, Moves::All).into_iter().filter_map(move |point| {
        idea.point = point;
        theme(&idea).then_some(idea)
    })
}

/// Whether the reply is one that a good player would think of, and the point then gets what the shot is worth.
fn is_the_point(prover: &mut dyn Prover, idea: &Idea, finding: &Finding, bar: Value) -> bool {
    let (pays, is_in_hand) = (idea.point_pays(), balance(&idea.middle, finding.side) >= bar);
    if !pays && (is_in_hand || idea.reply == Move::NULL) {
        return false;
    }
    if finding.line.get(1..3) == Some(&[idea.reply, idea.point]) {
        return true;
    }
    // Two plies on, the same mate is two plies nearer.
    let (enough, more) = if finding.mates() {
        (finding.value + 1, finding.value + 3)
    } else {
        (bar.max(finding.value - PAWN), finding.value + PAWN)
    };
    let is_best_defence = finding.line.get(1) == Some(&idea.reply);
    // Nobody is tempted by a capture that plainly loses its man.
    if !is_best_defence && idea.is_accepted() && idea.after.see(idea.reply) < 0 && idea.point.to() != idea.mv.to() {
        return false;
    }
    // A threat, or a defence that fails to the point, also explains why the enemy gives something up.
    let explains_loss = !finding.mates()
        && (idea.reply == Move::NULL || finding.line.get(1).is_some_and(|&best| idea.after.see(best) < 0));
    (idea.reply != Move::NULL || explains_loss)
        && prover.move_reaches(&idea.middle, idea.point, enough, Scale::Material, Effort::Look)
        // In a won position almost any move will do, so one that takes nothing must be needed.
        && (pays || !prover.other_reaches(&idea.middle, idea.point, enough, Scale::Material, Effort::Look))
        && (is_best_defence
            || explains_loss
            || idea.is_accepted()
            || !prover.reaches(&idea.middle, more, Scale::Material, Effort::Look))
}
