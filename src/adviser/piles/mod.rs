//! The four piles in which a player keeps their cards. Sorting runs no search.

mod frequency;
mod gap;
mod probes;
mod reach;

use std::cell::OnceCell;

use self::frequency::Frequency;
use self::gap::Gap;
use self::probes::Probes;
use crate::adviser::referee::needs_proof;
use crate::cards::proof::NoProver;
use crate::cards::{self, CardId};
use crate::chess::{Color, History};
use crate::facts::Facts;

/// How soon a card may be of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pile {
    Now,
    Later,
    MuchLater,
    /// Spent, or certain never to be valid again in this game.
    NotAnymore,
}

impl Pile {
    pub const ALL: [Self; 4] = [Self::Now, Self::Later, Self::MuchLater, Self::NotAnymore];

    pub const fn id(self) -> &'static str {
        match self {
            Self::Now => "now",
            Self::Later => "later",
            Self::MuchLater => "much-later",
            Self::NotAnymore => "not-anymore",
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Now => "Maybe Now",
            Self::Later => "Maybe Later",
            Self::MuchLater => "Maybe Much Later",
            Self::NotAnymore => "Not Anymore",
        }
    }
}

/// What the caller knows of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Spent,
    Valid,
    /// Not valid, or not judged.
    NotValid,
}

/// A card's pile, and why it lies there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sorting {
    pub pile: Pile,
    pub reason: String,
}

impl Sorting {
    fn new(pile: Pile, reason: impl Into<String>) -> Self {
        Self { pile, reason: reason.into() }
    }
}

/// Sorts one card. For a whole hand, a [`Sorter`] shares the work.
pub fn sort(history: &History, card: CardId, standing: Standing) -> Sorting {
    Sorter::new(history).sort(card, standing)
}

/// Sorts cards in one position.
pub struct Sorter<'a> {
    history: &'a History,
    facts: Facts,
    probes: OnceCell<Probes>,
}

impl<'a> Sorter<'a> {
    pub fn new(history: &'a History) -> Self {
        Self { history, facts: Facts::new(history.position()), probes: OnceCell::new() }
    }

    pub fn sort(&self, card: CardId, standing: Standing) -> Sorting {
        match standing {
            Standing::Spent => return Sorting::new(Pile::NotAnymore, "It has been played."),
            Standing::NotValid if !self.is_plain_to_see(card) => {}
            Standing::Valid | Standing::NotValid => return Sorting::new(Pile::Now, "It is true of the board now."),
        }
        if !self.history.position().has_legal_move() {
            return Sorting::new(Pile::NotAnymore, "The game is over.");
        }
        if !card.is_judged() {
            return Sorting::new(Pile::Now, "It has no pattern, so only you can tell when it fits.");
        }
        let (gap, lack) = self.widest_gap(card);
        if gap == Gap::Never {
            return Sorting::new(Pile::NotAnymore, lack);
        }
        let sign = card.text().needs.sign.as_deref().map(CardId::of);
        if let Some(sign) = sign.filter(|&sign| gap == Gap::None && self.is_plain_to_see(sign)) {
            return Sorting::new(
                Pile::Now,
                format!("The board shows what leads to it: {}.", sign.name().to_lowercase()),
            );
        }
        if let Some(cue) = self.probes.get_or_init(|| Probes::new(self.history)).cue(self.history, card) {
            return Sorting::new(Pile::Now, cue);
        }
        match (gap, Frequency::of(card)) {
            (Gap::None, Frequency::Often) => {
                Sorting::new(Pile::Now, "The men for it are on the board, and such chances come every few moves.")
            }
            (Gap::None, Frequency::Sometimes) => {
                Sorting::new(Pile::Later, "The men for it are on the board, but they have yet to take their places.")
            }
            (Gap::None, Frequency::Seldom) => {
                Sorting::new(Pile::MuchLater, "It is a rare pattern, and nothing on the board points to it yet.")
            }
            (Gap::Near, Frequency::Often | Frequency::Sometimes) => Sorting::new(Pile::Later, lack),
            _ => Sorting::new(Pile::MuchLater, lack),
        }
    }

    /// Whether the card is valid without a proof.
    fn is_plain_to_see(&self, card: CardId) -> bool {
        !needs_proof(card) && cards::is_valid(card, self.history, &self.facts, &mut NoProver)
    }

    /// The need that is furthest from being met, for the side that is nearer to having the pattern.
    fn widest_gap(&self, card: CardId) -> (Gap, String) {
        let needs = card.needs();
        let widest = |side: Color| {
            // Of equal gaps the first listed is told, and `max_by_key` keeps the last.
            let gaps = needs.iter().rev().map(|need| (need.gap(self.history, &self.facts, side), need));
            gaps.max_by_key(|(gap, _)| *gap)
        };
        let (Some((white_gap, white)), Some((black_gap, black))) = (widest(Color::White), widest(Color::Black)) else {
            return (Gap::None, String::new());
        };
        let gap = white_gap.min(black_gap);
        let reason = if white_gap == black_gap && white == black {
            white.lack(gap, self.history, None)
        } else if gap == Gap::Never {
            let [white, black] = [(white, Color::White), (black, Color::Black)]
                .map(|(need, side)| need.lack(gap, self.history, Some(side)));
            format!("{white} {black}")
        } else if white_gap == gap {
            white.lack(gap, self.history, Some(Color::White))
        } else {
            black.lack(gap, self.history, Some(Color::Black))
        };
        (gap, reason)
    }
}
