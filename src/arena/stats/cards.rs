//! What the cards did.

use std::collections::BTreeMap;

use crate::arena::{Round, label};
use crate::cards::{CardId, CardSet, OwnCards};
use crate::formats::pgn::take_commands;
use crate::game::{Blocked, CardResult, Game, Moment};

/// In how many games a card was held, found valid when an attack was allowed, and played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct CardCounts {
    pub held: u64,
    pub valid: u64,
    pub played: u64,
}

#[derive(Clone, Debug)]
pub struct CardStats {
    pub by_card: BTreeMap<CardId, CardCounts>,
    /// The pieces that the first and the second engine got back.
    pub returns: [u64; 2],
    /// Moves after which the mover held a card.
    pub chances: u64,
    /// The chances that nothing blocked.
    pub allowed: u64,
    /// The chances that each condition blocked. Several may apply to one.
    pub blocked: BTreeMap<&'static str, u64>,
    /// Keeps the deck's own cards among `by_card` known after their games.
    own_cards: OwnCards,
}

impl Default for CardStats {
    fn default() -> Self {
        let blocked = Blocked::all().names().into_iter().map(|name| (name, 0)).collect();
        Self {
            by_card: BTreeMap::new(),
            returns: [0; 2],
            chances: 0,
            allowed: 0,
            blocked,
            own_cards: OwnCards::default(),
        }
    }
}

impl CardStats {
    pub(super) fn add(&mut self, round: Round, game: &Game) {
        self.own_cards = game.own_cards().clone();
        let (mut held, mut valid) = (CardSet::EMPTY, CardSet::EMPTY);
        game.walk(|now, moment| match moment {
            Moment::Moved(turn) => {
                held.extend(turn.drawn.iter().copied());
                for command in take_commands(&mut turn.notes.comments.clone(), &[label::VALID_COMMAND]) {
                    valid.extend(command.argument.split(',').filter_map(|id| game.own_cards().by_id(id)));
                }
                if !now.hand(turn.mover).is_empty() {
                    self.add_chance(now.blocked());
                }
            }
            Moment::Card(play) => {
                valid.extend((play.result != CardResult::Lost).then_some(play.card));
                self.returns[round.engine(now.attacker())] += u64::from(matches!(play.result, CardResult::Returned(_)));
            }
            Moment::TurnOver(_) => {}
        });
        for card in game.pool() {
            let counts = self.by_card.entry(card).or_default();
            counts.held += u64::from(held.contains(card));
            counts.valid += u64::from(valid.contains(card));
            counts.played += u64::from(game.spent().contains(card));
        }
    }

    fn add_chance(&mut self, blocked: Blocked) {
        self.chances += 1;
        self.allowed += u64::from(blocked.is_empty());
        for name in blocked.names() {
            *self.blocked.entry(name).or_default() += 1;
        }
    }
}
