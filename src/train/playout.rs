//! Games played at a glance by the network, which lead to the positions that are labelled.

use std::collections::BinaryHeap;

use rand::prelude::*;

use super::batch::expectation;
use crate::chess::movegen::Moves;
use crate::chess::{History, Move, MoveList, Position, Role};
use crate::cpu::{Portable, Tier};
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::eval::nnue::{Accumulators, Change};

/// A move, and the captures that follow it.
pub const MOST_PLIES_AHEAD: usize = 5;
const MOST_PLIES: usize = 260;
/// A game that shuffles for so many plies teaches nothing more.
const MOST_IDLE_PLIES: u32 = 20;
/// How far below the best a move may score and still be chosen now and then, in centipawns.
const TEMPERATURES: [f32; 4] = [4.0, 8.0, 14.0, 28.0];
/// A side that leads by more plays loosely, which keeps most games in the range where judgement matters.
const COMFORTABLE_LEAD: i32 = 200;
const DECIDED_LEAD: i32 = 700;
const CHANCE_TO_END_WHEN_DECIDED: f64 = 0.12;
/// Games in which pieces come back, which gives them material that no plain game has.
const SHARE_WITH_RETURNS: f64 = 0.2;
const CHANCE_OF_RETURN: f64 = 0.6;
const MOST_RETURNS: u32 = 40;
/// Neighbours in a game teach much the same, and a label costs far more than a move. This is for a level position.
const CHANCE_OF_QUESTION: f32 = 0.45;
/// What is left of that chance when one side is winning.
const LEAST_INTEREST: f32 = 0.25;
const MIDDLEGAME_MEN: f32 = 20.0;
pub const MOVES_PER_QUESTION: usize = 10;
const QUESTION_TEMPERATURE: f32 = 60.0;

/// A position, and the moves whose scores are wanted.
pub struct Question {
    pub position: Position,
    pub moves: Vec<Move>,
}

/// A move, and its score in centipawns.
#[derive(Clone, Copy)]
struct Glance {
    mv: Move,
    centipawns: i32,
}

/// Whether a score of this position is about the position, and not about a piece that is about to be taken.
pub fn is_quiet(position: &Position) -> bool {
    !position.is_check() && best_capture(Portable, position, Role::Pawn.value() + 1).is_none()
}

/// Of the captures and promotions that gain at least so much, the one with the greatest victim.
#[inline(always)]
fn best_capture(tier: impl Tier, position: &Position, gain: i32) -> Option<Move> {
    let mut moves = MoveList::new();
    position.generate_on(tier, Moves::Noisy, &mut moves);
    let mut best = None;
    for mv in moves {
        if best.is_none_or(|best| position.victim(mv) > position.victim(best))
            && position.gains_at_least_on(tier, mv, gain)
        {
            best = Some(mv);
        }
    }
    best
}

/// Plays one game from `start`, and returns some of its positions.
pub fn questions(
    tier: impl Tier,
    network: &mut Accumulators,
    start: &Position,
    random: &mut impl Rng,
) -> Vec<Question> {
    let (mut history, mut questions, mut lead) = (History::new(*start), Vec::new(), 0);
    let temperature = TEMPERATURES[random.random_range(0..TEMPERATURES.len())];
    let mut returns_left =
        if random.random_bool(SHARE_WITH_RETURNS) { random.random_range(1..=MOST_RETURNS) } else { 0 };
    while goes_on(&history) {
        let position = *history.position();
        let mut board = Board { tier, network, position: &position };
        let glances = board.glance();
        if random.random::<f32>() < CHANCE_OF_QUESTION * interest(&position, lead) {
            let drawn = board.draw(&glances, MOVES_PER_QUESTION, QUESTION_TEMPERATURE, random);
            // The teacher is told of no en passant right.
            let moves: Vec<Move> = drawn.iter().map(|glance| glance.mv).filter(|mv| !mv.is_en_passant()).collect();
            questions.extend((!moves.is_empty()).then_some(Question { position, moves }));
        }
        let looseness = (lead - COMFORTABLE_LEAD).max(0) as f32 / 3.0;
        let played = board.draw(&glances, 1, temperature + looseness, random)[0];
        history.push_move(played.mv);
        lead = -played.centipawns;
        if lead.abs() > DECIDED_LEAD && random.random_bool(CHANCE_TO_END_WHEN_DECIDED) {
            break;
        }
        if returns_left > 0
            && history.position().material_lead(position.turn()) <= 0
            && random.random_bool(CHANCE_OF_RETURN)
            && let Some(&placement) = history.legal_returns().choose(random)
        {
            history.push_return(placement);
            returns_left -= 1;
        }
    }
    questions
}

/// One for a level middlegame. Games linger in won positions and in endings.
fn interest(position: &Position, lead: i32) -> f32 {
    let chances = expectation(lead as f32);
    let fullness = (position.occupied().count() as f32 / MIDDLEGAME_MEN).min(1.0);
    (4.0 * chances * (1.0 - chances)).max(LEAST_INTEREST) * fullness
}

fn goes_on(history: &History) -> bool {
    let position = history.position();
    // The teacher knows no third checker.
    position.halfmoves() < MOST_IDLE_PLIES
        && position.checkers().count() <= 2
        && history.steps().len() < MOST_PLIES
        && history.outcome().is_none()
}

struct Board<'a, 'n, T> {
    tier: T,
    network: &'a mut Accumulators<'n>,
    position: &'a Position,
}

impl<T: Tier> Board<'_, '_, T> {
    /// The legal moves, as if nothing could be taken after them.
    fn glance(&mut self) -> Vec<Glance> {
        self.network.reset(self.position);
        self.network.evaluate(self.tier, self.position);
        self.position.legal_moves().into_iter().map(|mv| Glance { mv, centipawns: self.score(mv, 1) }).collect()
    }

    /// The score after a move and the captures that follow it, `most_plies` in all.
    fn score(&mut self, mv: Move, most_plies: usize) -> i32 {
        let (tier, mut end, mut next, mut plies) = (self.tier, *self.position, Some(mv), 0);
        tier.enter(
            #[inline(always)]
            || {
                while let Some(mv) = next {
                    let change = Change::of(&end, mv);
                    end.play_on(tier, mv);
                    self.network.push(change, &end);
                    plies += 1;
                    next = if plies < most_plies { best_capture(tier, &end, 1) } else { None };
                }
                let centipawns = self.network.evaluate(tier, &end) / UNITS_PER_CENTIPAWN;
                (0..plies).for_each(|_| self.network.pop());
                if plies % 2 == 0 { centipawns } else { -centipawns }
            },
        )
    }

    /// Draws `count` moves, so that one that is better by `temperature` is e times as likely. Captures are played out
    /// only after the moves that could be among them.
    fn draw(&mut self, glances: &[Glance], count: usize, temperature: f32, random: &mut impl Rng) -> Vec<Glance> {
        let mut luck = || (-temperature * (-random.random::<f32>().max(f32::MIN_POSITIVE).ln()).ln()) as i32;
        let mut hopes: BinaryHeap<(i32, bool, usize)> =
            glances.iter().enumerate().map(|(index, glance)| (glance.centipawns + luck(), false, index)).collect();
        let (mut glances, mut drawn) = (glances.to_vec(), Vec::new());
        while let Some((hope, is_settled, index)) = hopes.pop().filter(|_| drawn.len() < count) {
            if is_settled {
                drawn.push(glances[index]);
            } else {
                let settled = self.score(glances[index].mv, MOST_PLIES_AHEAD);
                hopes.push((hope + settled - std::mem::replace(&mut glances[index].centipawns, settled), true, index));
            }
        }
        drawn
    }
}
