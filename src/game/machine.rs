//! The actions of a game. One that is refused changes nothing.

use std::time::Duration;

use super::{Blocked, CardPlay, CardResult, Cause, Ending, Game, Phase, Turn};
use crate::cards::{CardId, Spoken, Verdict};
use crate::chess::{Color, Move, Return, san};
use crate::formats::pgn::Notes;
use crate::formats::time::whole_millis;

/// Why an action is against the rules now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", awaited(*.0))]
    OutOfTurn(Phase),
    #[error("the move is not legal")]
    IllegalMove,
    #[error("this game is played without cards")]
    NoCards,
    #[error("the card {0} is not in the attacker's hand")]
    NotInHand(CardId),
    #[error("the card {0} is spent")]
    Spent(CardId),
    #[error("the card {0} is not in this game's deck")]
    NotInDeck(CardId),
    #[error("no attack is allowed: {}", .0.reason())]
    Blocked(Blocked),
    #[error("{offered} is not a legal return; the choice is {legal}")]
    IllegalReturn { offered: Return, legal: String },
    #[error("there are not that many moves to take back")]
    NothingToTakeBack,
}

fn awaited(phase: Phase) -> &'static str {
    match phase {
        Phase::Move => "a move comes next",
        Phase::Attack => "the side that has just moved must first play a card or pass",
        Phase::Contest(_) => "the card on the table must first be decided",
        Phase::Return(_) => "a piece must first be returned",
        Phase::Over => "the game is over",
    }
}

impl Game {
    /// Moves and draws. The turn passes by itself if no attack is possible.
    pub fn play_move(&mut self, mv: Move) -> Result<(), Refusal> {
        self.require(self.phase == Phase::Move)?;
        let before = *self.position();
        if !before.legal_moves().contains(&mv) {
            return Err(Refusal::IllegalMove);
        }
        self.epilogue = None;
        self.history.push_move(mv);
        let mover = before.turn();
        let ending = self.history.outcome().map(Ending::on_board);
        let drawn = if ending.is_none() { self.draw(mover) } else { Vec::new() };
        self.turns.push(Turn {
            mover,
            mv,
            san: san::write(&before, mv),
            drawn,
            cards: Vec::new(),
            clock: None,
            spent: None,
            unsettled: None,
            passed: false,
            notes: Notes::default(),
        });
        self.note_clock();
        self.go_on(ending);
        Ok(())
    }

    /// The side that has just moved puts a card on the table.
    pub fn play_card(&mut self, card: CardId, spoken: Spoken) -> Result<(), Refusal> {
        if !self.has_cards() {
            return Err(Refusal::NoCards);
        }
        self.require(!matches!(self.phase, Phase::Contest(_) | Phase::Return(_)))?;
        self.check_holds(card)?;
        let blocked = self.blocked();
        if !blocked.is_empty() {
            return Err(Refusal::Blocked(blocked));
        }
        self.require(self.phase == Phase::Attack)?;
        let attacker = self.attacker();
        self.hands[attacker].retain(|&held| held != card);
        self.spent.insert(card);
        let play = CardPlay { card, spoken, verdict: None, result: CardResult::Pending, unknown: Vec::new() };
        self.last_turn().cards.push(play);
        self.phase = Phase::Contest(card);
        Ok(())
    }

    /// Settles the card on the table. The verdict is only noted.
    pub fn decide(&mut self, won: bool, verdict: Option<Verdict>) -> Result<(), Refusal> {
        let Phase::Contest(card) = self.phase else { return Err(Refusal::OutOfTurn(self.phase)) };
        let play = self.last_card();
        play.verdict = verdict;
        play.result = if won { CardResult::Won } else { CardResult::Lost };
        if won {
            self.phase = Phase::Return(card);
        } else {
            self.go_on(None);
        }
        Ok(())
    }

    /// The defender gives a piece back after a successful attack.
    pub fn return_piece(&mut self, placement: Return) -> Result<(), Refusal> {
        self.require(matches!(self.phase, Phase::Return(_)))?;
        let legal = self.history.legal_returns();
        if !legal.contains(&placement) {
            let legal = legal.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            return Err(Refusal::IllegalReturn { offered: placement, legal });
        }
        self.history.push_return(placement);
        self.last_card().result = CardResult::Returned(placement);
        self.go_on(self.history.outcome().map(Ending::on_board));
        Ok(())
    }

    /// The attacker plays no more cards this turn.
    pub fn pass(&mut self) -> Result<(), Refusal> {
        self.require(self.phase == Phase::Attack)?;
        self.last_turn().passed = true;
        self.close_turn();
        Ok(())
    }

    /// Charges the running clock, if one runs. A flag that falls ends the game.
    pub fn elapse(&mut self, time: Duration) {
        let Some(color) = self.running_clock() else { return };
        let left = self.clocks[color].unwrap_or_default().saturating_sub(time);
        let fallen = whole_millis(left).is_zero();
        self.clocks[color] = Some(if fallen { Duration::ZERO } else { left });
        if self.phase == Phase::Attack {
            self.note_clock();
            if fallen {
                self.last_turn().clock = Some(Duration::ZERO);
            }
        }
        if fallen {
            self.finish(Ending::by_flag(self.position(), color));
        }
    }

    /// Notes for the record what the last mover spent on the move and on choosing cards.
    pub fn note_time_spent(&mut self, time: Duration) {
        if let Some(turn) = self.turns.last_mut() {
            turn.spent = Some(whole_millis(time));
        }
    }

    pub fn resign(&mut self, color: Color) -> Result<(), Refusal> {
        self.end(Ending { winner: Some(!color), cause: Cause::Resignation })
    }

    /// The flag of a clock that the game does not keep has fallen.
    pub fn lose_on_time(&mut self, color: Color) -> Result<(), Refusal> {
        self.end(Ending::by_flag(self.position(), color))
    }

    pub fn agree_draw(&mut self) -> Result<(), Refusal> {
        self.end(Ending { winner: None, cause: Cause::Agreement })
    }

    /// Ends the game away from the board. A card that is still open goes back to its hand, and its turn notes it.
    pub fn end(&mut self, ending: Ending) -> Result<(), Refusal> {
        self.require(self.phase != Phase::Over)?;
        if let Phase::Contest(card) | Phase::Return(card) = self.phase {
            self.withdraw(card);
        }
        if self.turn_is_open() {
            self.close_turn();
        }
        self.epilogue = None;
        self.finish(ending);
        Ok(())
    }

    fn require(&self, right_phase: bool) -> Result<(), Refusal> {
        if right_phase { Ok(()) } else { Err(Refusal::OutOfTurn(self.phase)) }
    }

    /// Whether the side that has just moved can have this card.
    pub fn check_holds(&self, card: CardId) -> Result<(), Refusal> {
        match self.playable().contains(card) {
            true => Ok(()),
            false if !self.is_on_paper() => Err(Refusal::NotInHand(card)),
            false if self.spent.contains(card) => Err(Refusal::Spent(card)),
            false => Err(Refusal::NotInDeck(card)),
        }
    }

    fn draw(&mut self, mover: Color) -> Vec<CardId> {
        let Some(rules) = &self.setup.cards else { return Vec::new() };
        let drawn: Vec<_> = rules.deck[self.dealt..].iter().take(rules.draws[mover].into()).copied().collect();
        self.dealt += drawn.len();
        self.hands[mover].extend(&drawn);
        drawn
    }

    fn withdraw(&mut self, card: CardId) {
        let turn = self.last_turn();
        turn.unsettled = turn.cards.pop();
        self.spent.remove(card);
        let attacker = self.attacker();
        if let Some(rules) = self.setup.cards.as_ref().filter(|rules| rules.paper.is_none()) {
            self.hands[attacker].push(card);
            self.hands[attacker].sort_by_cached_key(|held| rules.deck.iter().position(|dealt| dealt == held));
        }
    }

    /// After a move or a settled card: the attacker may go on, or the turn is over, or the game.
    fn go_on(&mut self, ending: Option<Ending>) {
        if let Some(ending) = ending {
            self.close_turn();
            self.finish(ending);
        } else if !self.playable().is_empty() && self.blocked().is_empty() {
            self.phase = Phase::Attack;
        } else {
            self.close_turn();
        }
    }

    fn note_clock(&mut self) {
        let clock = self.clock(self.attacker()).map(|clock| whole_millis(clock) + self.increment());
        self.last_turn().clock = clock;
    }

    fn close_turn(&mut self) {
        let (mover, clock) = (self.attacker(), self.last_turn().clock);
        self.clocks[mover] = clock.or(self.clocks[mover]);
        self.phase = Phase::Move;
    }

    fn finish(&mut self, ending: Ending) {
        self.phase = Phase::Over;
        self.ending = Some(ending);
    }

    pub(super) fn last_turn(&mut self) -> &mut Turn {
        self.turns.last_mut().expect("a turn is open only after a move")
    }

    pub(super) fn last_card(&mut self) -> &mut CardPlay {
        self.last_turn().cards.last_mut().expect("a card is open only after it was played")
    }
}
