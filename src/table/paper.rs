//! Following a game at a real board, whose hands nobody enters.

use super::settings::{checked_seats, tag_name};
use super::{Scene, Seat, Source, Table, TableError};
use crate::adviser::referee::Referee;
use crate::cards::CardId;
use crate::cards::speech::Utterance;
use crate::chess::{ByColor, Color, Return, Step};
use crate::game::{CardRules, Deck, Game, Phase, Refusal, Setup};

impl Table {
    /// A game that goes on from a position, or from a point of a record.
    pub(super) fn on_paper(source: &Source, mut seats: ByColor<Seat>, deck: &Deck) -> Result<Self, TableError> {
        let scene = Scene::read(source)?;
        let deck = scene.deck_from(deck);
        let game = scene.continued_on_paper(deck.cards())?;
        for side in Color::ALL {
            if seats[side].engine {
                return Err(TableError::bad_input("the engine cannot sit at a real board"));
            }
            if seats[side].name.is_empty() {
                seats[side].name = Seat::name_in(game.tags().get(tag_name(side)));
            }
        }
        let mut table = Self::seated(game, checked_seats(seats)?, &deck);
        table.write_tags();
        Ok(table)
    }

    /// The game up to one of its frames, for the referee to look at.
    pub fn scene(&self, step: Option<usize>) -> Result<Scene, TableError> {
        Scene::of_game(self.paper_game()?.clone(), step)
    }

    pub(super) fn paper_game(&self) -> Result<&Game, TableError> {
        Some(&self.game)
            .filter(|game| game.is_on_paper())
            .ok_or_else(|| TableError::illegal("that is only for a game at a real board"))
    }

    /// Enters a card and what became of it: the piece that came back or, without one, its loss.
    pub(super) fn settle(&mut self, utterance: Utterance, placement: Option<Return>) -> Result<(), TableError> {
        let game = self.paper_game()?;
        let (judgement, spoken) = Referee::new().rule(game.history(), &utterance.among(game.playable()));
        if game.turns().is_empty() {
            return self.settle_before_any_move(judgement.card, placement);
        }
        self.game.play_card(judgement.card, spoken)?;
        self.game.decide(placement.is_some(), Some(judgement.verdict))?;
        Ok(placement.map_or(Ok(()), |placement| self.game.return_piece(placement))?)
    }

    /// A record keeps a card with the move before it. Without that move, the game starts once the card is settled.
    fn settle_before_any_move(&mut self, card: CardId, placement: Option<Return>) -> Result<(), TableError> {
        let game = &self.game;
        game.check_holds(card)?;
        if !game.blocked().is_empty() {
            return Err(Refusal::Blocked(game.blocked()).into());
        }
        let (mut start, mut spent) = (game.history().clone(), game.spent());
        placement.map_or(Ok(()), |placement| start.play(Step::Return(placement))).map_err(TableError::illegal)?;
        spent.insert(card);
        let cards = Some(CardRules::on_paper(game.pool(), spent, game.time_trouble()));
        let mut begun = Game::new(Setup { start, cards, time_control: None }).map_err(TableError::bad_input)?;
        *begun.tags_mut() = game.tags().clone();
        let (name, whose) = (self.deck.name(card), &self.seats[game.attacker()].name);
        self.notice = Some(match placement {
            Some(Return { role, square }) => format!("{whose}’s {role} came back on {square}."),
            None => format!("{whose} lost the card “{name}”."),
        });
        self.game = begun;
        Ok(())
    }

    /// At a real board nobody announces a pass: the next move shows it.
    pub(super) fn awaits_move(&self) -> bool {
        self.game.phase() == Phase::Move || (self.game.phase() == Phase::Attack && self.game.is_on_paper())
    }
}
