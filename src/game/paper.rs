//! Games whose hands are not known: one at a real board, or one as an onlooker saw it.

use super::{CardResult, CardRules, Cause, Game, Phase, Refusal, Setup, Turn};
use crate::cards::CardSet;

impl Game {
    pub fn is_on_paper(&self) -> bool {
        self.setup.cards.as_ref().is_some_and(|rules| rules.paper.is_some())
    }

    /// The cards that the side that has just moved holds or, on paper, may hold.
    pub fn playable(&self) -> CardSet {
        if self.is_on_paper() {
            self.pool.difference(self.spent)
        } else {
            self.hands[self.attacker()].iter().copied().collect()
        }
    }

    /// The whole game without its draws, its hands and its deck's order.
    pub fn as_watched(&self) -> Self {
        let rules = self.paper_rules(CardSet::ALL | self.pool);
        let retold = self.retold(Setup { cards: Some(rules), ..self.setup.clone() }, &self.turns);
        let mut game = retold.expect("what a hand allowed, paper allows");
        if let Some(ending) = self.ending.filter(|_| game.ending.is_none()) {
            game.end(ending).expect("the game is not over");
            if let Some(turn) = game.turns.last_mut() {
                turn.unsettled = self.turns.last().and_then(|turn| turn.unsettled.clone());
            }
        }
        game
    }

    /// The first so many moves and settled cards, as a game that goes on with these paper cards and without clocks.
    pub fn continued_on_paper(&self, events: usize, cards: CardSet) -> Result<Self, Refusal> {
        let (mut left, mut turns) = (events, Vec::new());
        for turn in &self.turns {
            let Some(after_move) = left.checked_sub(1) else { break };
            let settled =
                turn.cards.iter().filter(|play| !matches!(play.result, CardResult::Pending | CardResult::Won));
            let cards: Vec<_> = settled.take(after_move).cloned().collect();
            left = after_move - cards.len();
            turns.push(Turn { cards, clock: None, spent: None, ..turn.clone() });
        }
        let rules = self.paper_rules(cards | self.pool);
        let mut game = self.retold(Setup { cards: Some(rules), time_control: None, ..self.setup.clone() }, &turns)?;
        game.tags.remove("TimeControl");
        Ok(game)
    }

    fn paper_rules(&self, cards: CardSet) -> CardRules {
        CardRules::on_paper(cards, self.restarted().spent, self.time_trouble())
    }

    fn retold(&self, setup: Setup, turns: &[Turn]) -> Result<Self, Refusal> {
        let mut game = Self { tags: self.restarted().tags, ..Self::begin(setup) };
        for turn in turns {
            game.replay_move(turn.mv, turn.clock)?;
            turn.cards.iter().try_for_each(|play| game.replay_card(play))?;
        }
        Ok(game)
    }

    pub fn can_undo(&self) -> bool {
        self.has_ended_off_the_board() || !self.turns.is_empty()
    }

    /// Undoes one event: an ending that the board does not show, or else the last card, or else the last move.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let mut turns = self.turns.clone();
        if !self.has_ended_off_the_board() && turns.last_mut().ok_or(Refusal::NothingToTakeBack)?.cards.pop().is_none()
        {
            turns.pop();
        }
        *self = self.replay(&turns, |_, _| {});
        Ok(())
    }

    fn has_ended_off_the_board(&self) -> bool {
        self.phase == Phase::Over && self.ending.is_some_and(|ending| !matches!(ending.cause, Cause::Board(_)))
    }
}
