//! Verdicts.

use std::fmt;

use super::position::side;
use super::{Card, Deck, Error, Position, Side};
use crate::adviser::referee;
use crate::adviser::report::{CardReport, ClaimReport};
use crate::cards;
use crate::cards::speech::{self, Utterance};

/// How a card or a claim stands.
///
/// ```
/// # use cardsharp::{Position, Referee, Verdict};
/// let ruling = Referee::new().judge(&Position::default(), "doubled pawns".parse()?);
/// assert_eq!(ruling.verdict, Verdict::Invalid);
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The pattern is on the board.
    Valid,
    /// Good players could disagree.
    Unclear,
    /// The pattern is not there.
    Invalid,
}

/// One instance of a pattern, or one near miss.
///
/// ```
/// # use cardsharp::{Position, Referee, Side};
/// let position: Position = "6k1/p5pp/8/3P4/8/8/6PP/6K1 b - - 0 30".parse()?;
/// let claims = Referee::new().judge(&position, "passed pawn".parse()?).claims;
/// assert_eq!((claims[0].side, claims[0].squares[0].as_str()), (Some(Side::White), "d5"));
/// assert_eq!(claims[0].phrase, "My pawn on d5 is passed.");
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Whose pattern it is; none for a card of neither side.
    pub side: Option<Side>,
    /// How this claim stands.
    pub verdict: Verdict,
    /// What the attacker says aloud.
    pub phrase: String,
    /// Why the claim has its verdict.
    pub reason: String,
    /// The pattern's subject, then the other squares that show it.
    pub squares: Vec<String>,
    /// A tactic's proof or refutation, in UCI form. It may start with a move of the side that is not to move.
    pub line: Vec<String>,
}

/// The verdict on a card, with its evidence.
///
/// ```
/// # use cardsharp::{Position, Referee, Verdict};
/// let position: Position = "6k1/6pp/8/3P4/8/8/6PP/6K1 b - - 0 30".parse()?;
/// let ruling = Referee::new().hear(&position, "I have a passed pawn on h2")?;
/// assert_eq!((ruling.card.id(), ruling.verdict), ("passed-pawn", Verdict::Invalid));
/// assert_eq!(ruling.instead.as_deref(), Some("My pawn on d5 is passed."));
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The card that was judged.
    pub card: Card,
    /// The best verdict among the claims.
    pub verdict: Verdict,
    /// Why, in words that can be checked on the board.
    pub reason: String,
    /// The best claim's phrase or, if there is no such claim, the one printed on the card.
    pub phrase: String,
    /// What was understood, if a sentence was spoken.
    pub heard: Option<Heard>,
    /// What the speaker of a wrong sentence could have said with this card.
    pub instead: Option<String>,
    /// Best first.
    pub claims: Vec<Claim>,
}

/// What was understood of a sentence, beside its card.
///
/// ```
/// # use cardsharp::{Position, Referee, Side};
/// let position: Position = "8/8/8/q3k3/8/8/8/1K5R b - - 0 1".parse()?;
/// let ruling = Referee::new().hear(&position, "If it were my turn, I could skewer your king and queen with Rh5")?;
/// let heard = ruling.heard.expect("it is a sentence");
/// assert_eq!((heard.side, heard.pieces), (Some(Side::White), vec!["king", "queen"]));
/// assert_eq!(heard.step.as_deref(), Some("h1h5"));
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heard {
    /// Whose pattern it was said to be.
    pub side: Option<Side>,
    /// The squares that were named.
    pub squares: Vec<String>,
    /// The kinds of men that were named, such as `queen`.
    pub pieces: Vec<&'static str>,
    /// The move that was named: in UCI form if it is legal, else as it was said.
    pub step: Option<String>,
}

/// Judges cards. Questions about one position share their work, and no verdict depends on what was asked before.
///
/// ```
/// # use cardsharp::{Position, Referee, Verdict};
/// let mut position = Position::default();
/// position.play("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O")?;
/// let mut referee = Referee::new();
/// assert_eq!(referee.judge(&position, "doubled-pawns".parse()?).verdict, Verdict::Valid);
/// assert_eq!(referee.hear(&position, "My pawns are doubled")?.verdict, Verdict::Invalid);
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Default)]
pub struct Referee(referee::Referee);

impl Referee {
    /// A referee with no work behind it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the card's pattern is on the board. [`Position::attack_blocked_by`] says whether it may be played.
    pub fn judge(&mut self, position: &Position, card: Card) -> Ruling {
        self.rule(&Deck::default(), position, &card.0.into())
    }

    /// Judges what the side that has just moved said: a sentence with its owner, men, squares and move, or a card's name.
    ///
    /// A sentence with no card in it, with two, or with a negation is an error.
    pub fn hear(&mut self, position: &Position, sentence: &str) -> Result<Ruling, Error> {
        self.hear_with(&Deck::default(), position, sentence)
    }

    /// The same with a deck's own cards, names and phrases. A card that is not of that deck is an error.
    pub fn hear_with(&mut self, deck: &Deck, position: &Position, sentence: &str) -> Result<Ruling, Error> {
        let utterance = deck.0.hear(sentence).map_err(Error::new)?;
        deck.card(&utterance.card().id())?;
        Ok(self.rule(deck, position, &utterance))
    }

    fn rule(&mut self, deck: &Deck, position: &Position, utterance: &Utterance) -> Ruling {
        let report = CardReport::new(&self.0.rule(&position.history, utterance).0, &deck.0);
        Ruling {
            card: Card::lasting(report.card),
            verdict: verdict(report.verdict),
            reason: report.reason,
            phrase: report.phrase,
            heard: report.heard.map(heard),
            instead: report.instead,
            claims: report.claims.into_iter().map(claim).collect(),
        }
    }
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").finish_non_exhaustive()
    }
}

fn verdict(inner: cards::Verdict) -> Verdict {
    match inner {
        cards::Verdict::Valid => Verdict::Valid,
        cards::Verdict::Unclear => Verdict::Unclear,
        cards::Verdict::Invalid => Verdict::Invalid,
    }
}

fn heard(inner: speech::Heard) -> Heard {
    let squares = inner.squares.iter().map(ToString::to_string).collect();
    Heard { side: inner.side.map(side), squares, pieces: inner.pieces, step: inner.mv }
}

fn claim(inner: ClaimReport) -> Claim {
    Claim {
        side: inner.side.map(side),
        verdict: verdict(inner.verdict),
        phrase: inner.phrase,
        reason: inner.reason,
        squares: inner.squares.iter().map(ToString::to_string).collect(),
        line: inner.line.iter().map(ToString::to_string).collect(),
    }
}
