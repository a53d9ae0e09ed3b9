//! Tactics of three plies: a move, the reply that it invites, and the point.

use super::{Finding, Shot, Tactic, balance, line_text, moves_of, wins_by};
use crate::cards::proof::{Effort, PAWN, Strike, Terms};
use crate::cards::{Context, Verdict};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Square};

/// What looking at one reply costs, in nodes for each of the side's moves.
const NODES_PER_POINT: u64 = 20;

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
}

/// Looks for an idea that fits `theme`, and proves that the shot wins by it. `None` if there is no such idea, or only
/// one that would tempt nobody.
pub fn combine(cx: &mut Context, shot: &Shot, theme: impl Fn(&Idea) -> bool) -> Option<(Idea, Finding)> {
    let mv = shot.mv?;
    let natural = natural_replies(shot, mv);
    cx.prover.charge(NODES_PER_POINT * (natural.len() * shot.start.legal_moves().len()) as u64);
    let mut ideas: Vec<_> = natural.iter().flat_map(|&reply| ideas_after(shot, mv, reply, &theme)).collect();
    let first = *ideas.iter().find(|idea| is_tempting(shot, idea)).or(ideas.first())?;
    // A threat is carried out against whichever replies leave it standing.
    let threats: Vec<_> = ideas.extract_if(.., |idea| idea.reply == Move::NULL).collect();
    if !threats.is_empty() {
        for reply in moves_of(&shot.after, Moves::All).into_iter().filter(|reply| !natural.contains(reply)) {
            let middle = shot.after.after(reply);
            let standing = threats.iter().map(|&threat| Idea { reply, middle, ..threat });
            ideas.extend(standing.filter(|idea| middle.is_legal(idea.point) && theme(idea)));
        }
    }
    ideas.sort_by_key(|idea| (idea.reply, idea.point) != (first.reply, first.point));
    let mut tactic = Tactic::new(Vec::new(), Bitboard::EMPTY);
    for idea in &ideas {
        let strike = Strike::of(&idea.middle, idea.point);
        tactic.strikes.extend((!tactic.strikes.contains(&strike)).then_some(strike));
        tactic.points.push((idea.reply, idea.point));
    }
    let mut promises = |idea: &Idea| cx.prover.reaches(&idea.middle, shot.lead() + PAWN, Effort::Look, Terms::CHESS);
    if ideas.first()?.is_accepted() && promises(&ideas[0]) {
        tactic.filter = Effort::Study;
    }
    let mut finding = wins_by(cx, shot, &tactic);
    let shown = ideas.iter().find(|idea| finding.line.get(1..3) == Some(&[idea.reply, idea.point]));
    if let Some(point) = shown.map(|idea| idea.point).filter(|&point| finding.holds() && shot.start.is_legal(point)) {
        let as_much = shot.lead() + if finding.mates() { finding.gain } else { (finding.gain - PAWN).max(PAWN) };
        if Shot::new(&shot.start, point).reaches(cx.prover, as_much, Effort::Study, Terms::CHESS) {
            finding = finding.denied(format_args!("{} wins at once", line_text(&shot.start, &[point])));
        }
    }
    let is_notable = finding.verdict != Verdict::Invalid || is_tempting(shot, &first) || cx.asked(mv.to().into()).any();
    is_notable.then(|| (shown.copied().unwrap_or(first), finding))
}

/// Whether the idea seems to pay to somebody who looks no further than its point.
fn is_tempting(shot: &Shot, idea: &Idea) -> bool {
    let is_best_capture =
        idea.is_accepted() && shot.after.see(idea.reply) >= shot.after.exchange_on(idea.mv.to(), !shot.side);
    if shot.start.see(idea.mv) < 0 && !is_best_capture {
        return false;
    }
    let end = idea.middle.after(idea.point);
    let hit =
        if end.is_check() { super::prey(&end, shot.side) & end.attacks_from(idea.point.to()) } else { Bitboard::EMPTY };
    let next = hit.iter().map(|square| end.exchange_on(square, shot.side)).max().unwrap_or(0);
    let exchange = idea.middle.see(idea.point);
    end.is_checkmate()
        || (exchange >= 0 && balance(&idea.middle, shot.side) + exchange + next > shot.lead() + shot.takings())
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
