//! A deck, with any cards of its own.

use std::path::Path;
use std::str::FromStr;

use super::{Card, Error};
use crate::game;

/// The cards in use, read from a deck file. The default is every built-in card.
///
/// A [`Card`] can be copied anywhere, so once a deck has handed out a card of its own, its definitions stay in memory.
/// Reading the same definitions again costs no more.
///
/// ```
/// use cardsharp::{Deck, Position, Referee, Verdict};
///
/// let deck: Deck = r#"
///     format = 2
///     [[card]]
///     id = "rim-knights"
///     name = "Two knights on the rim"
///     level = "beginner"
///     phrase = "Both my knights are on the rim."
///     definition = "Two knights of one side on the a- or h-file."
///     pattern = "at least 2 my knights on rim"
/// "#
/// .parse()?;
/// let position: Position = "4k3/8/8/8/8/N6N/8/4K3 b - - 0 1".parse()?;
/// let ruling = Referee::new().judge(&position, deck.card("two knights on the rim")?);
/// assert_eq!(ruling.verdict, Verdict::Valid);
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck(pub(super) game::Deck);

impl Deck {
    /// Reads a deck file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        game::Deck::load(path.as_ref()).map(Self).map_err(Error::new)
    }

    /// Its cards, the built-in ones first.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        self.0.cards().iter().map(Card::lasting).collect::<Vec<_>>().into_iter()
    }

    /// The card of this deck with that id, name or alias.
    pub fn card(&self, name: &str) -> Result<Card, Error> {
        let card = self.0.find(name).map_err(Error::new)?;
        if !self.0.cards().contains(card) {
            return Err(Error::new(format_args!("the card {card} is not in this deck")));
        }
        Ok(Card::lasting(card))
    }
}

impl FromStr for Deck {
    type Err = Error;

    /// Reads the text of a deck file.
    fn from_str(text: &str) -> Result<Self, Error> {
        game::Deck::parse(text).map(Self).map_err(Error::new)
    }
}
