//! Playing recorded turns again: for reading a record, for review, and for taking moves back.

use std::time::Duration;

use super::{CardPlay, CardResult, Game, Phase, Refusal, Turn};
use crate::chess::Move;

/// A point in a walk through a game.
#[derive(Clone, Copy, Debug)]
pub enum Moment<'a> {
    /// The move is made and its cards are drawn.
    Moved(&'a Turn),
    /// This card is about to be played.
    Card(&'a CardPlay),
    /// The turn's cards have been played.
    TurnOver(&'a Turn),
}

const REPLAYS: &str = "a game's own turns replay";

impl Game {
    /// Shows the game as it stood at each moment, from the first move to the last.
    pub fn walk(&self, visit: impl FnMut(&Self, Moment<'_>)) {
        self.replay(&self.turns, visit);
    }

    /// The game after this many moves, before the last one's cards. `None` if it is shorter.
    pub fn at_ply(&self, plies: usize) -> Option<Self> {
        let Some((last, earlier)) = self.turns.get(..plies)?.split_last() else { return Some(self.restarted()) };
        let mut game = self.replay(earlier, |_, _| {});
        game.replay_turn_start(last);
        Some(game)
    }

    /// Undoes the last moves with their draws, cards and returns, and any ending. The clocks go back too.
    pub fn take_back(&mut self, plies: usize) -> Result<(), Refusal> {
        let kept = self.turns.len().checked_sub(plies).filter(|_| plies > 0).ok_or(Refusal::NothingToTakeBack)?;
        *self = self.replay(&self.turns[..kept], |_, _| {});
        self.make_way_for_move();
        Ok(())
    }

    pub(super) fn restarted(&self) -> Self {
        let mut game = Self::begin(self.setup.clone());
        (game.tags, game.intro, game.warnings) = (self.tags.clone(), self.intro.clone(), self.warnings.clone());
        game.tags.remove("Termination");
        game
    }

    pub(super) fn replay(&self, turns: &[Turn], mut visit: impl FnMut(&Self, Moment<'_>)) -> Self {
        let mut game = self.restarted();
        for turn in turns {
            game.replay_turn_start(turn);
            visit(&game, Moment::Moved(turn));
            for play in &turn.cards {
                visit(&game, Moment::Card(play));
                game.replay_card(play).expect(REPLAYS);
            }
            visit(&game, Moment::TurnOver(turn));
        }
        game
    }

    fn replay_turn_start(&mut self, turn: &Turn) {
        self.replay_move(turn.mv, turn.clock).expect(REPLAYS);
        let replayed = self.last_turn();
        (replayed.spent, replayed.notes) = (turn.spent, turn.notes.clone());
    }

    /// A recorded move shows that the last attacker passed. In plain chess, people also play on past a draw.
    pub fn make_way_for_move(&mut self) {
        if self.phase == Phase::Attack {
            self.pass().expect("an attacker may pass");
        } else if self.phase == Phase::Over && !self.has_cards() && self.position().has_legal_move() {
            (self.phase, self.ending) = (Phase::Move, None);
        }
    }

    /// Plays a move whose turn ended with this much on the mover's clock.
    pub(super) fn replay_move(&mut self, mv: Move, clock: Option<Duration>) -> Result<(), Refusal> {
        self.make_way_for_move();
        let mover = self.position().turn();
        let before = self.clocks[mover];
        self.play_move(mv)?;
        let due = if self.turn_is_open() { self.increment() } else { Duration::ZERO };
        self.clocks[mover] = clock.map(|clock| clock.saturating_sub(due)).or(before);
        self.last_turn().clock = clock;
        Ok(())
    }

    pub(super) fn replay_card(&mut self, play: &CardPlay) -> Result<(), Refusal> {
        self.play_card(play.card, play.spoken.clone())?;
        if play.result != CardResult::Pending {
            self.decide(play.result != CardResult::Lost, play.verdict)?;
        }
        if let CardResult::Returned(placement) = play.result {
            self.return_piece(placement)?;
        }
        self.last_card().clone_from(play);
        Ok(())
    }
}
