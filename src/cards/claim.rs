//! What a detector finds: claims with their evidence, and the judgement that sums them up.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::speech::Heard;
use super::{CardId, Wording, phrase, words};
use crate::chess::{Color, Move, Position, Square, san};

/// How a claim stands. Verdicts are ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Invalid,
    Unclear,
    Valid,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Invalid, Self::Unclear, Self::Valid];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unclear => "unclear",
            Self::Valid => "valid",
        }
    }

    pub const fn is_valid(self) -> bool {
        matches!(self, Self::Valid)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Verdict {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|verdict| verdict.name() == text);
        found.ok_or_else(|| format!("{text:?} is no verdict; the verdicts are valid, unclear and invalid"))
    }
}

/// The claim as the attacker spoke it. The default is any claim at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spoken {
    /// Whose pattern it is; ignored for a card of neither side.
    pub side: Option<Color>,
    /// Squares that must each be among a claim's own, or in the first move of its line.
    pub on: Vec<Square>,
    /// The sentence, whose men, squares and moves must be those of the claim.
    pub said: Option<String>,
}

/// A sentence that is put into words only when it is shown.
#[derive(Clone)]
pub(super) struct Sentence {
    wording: Arc<dyn Wording>,
    /// The address of its template, and the side that is that template's only gap.
    pub of_side: Option<(usize, Color)>,
}

impl Sentence {
    pub fn new(wording: impl Wording) -> Self {
        Self { wording: Arc::new(wording), of_side: None }
    }

    fn words(&self, position: &Position) -> String {
        words::sentence(&(self.wording)(position))
    }
}

impl fmt::Debug for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sentence")
    }
}

/// Another defence that a learner would try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Variation {
    /// It starts as its claim's line does.
    pub line: Vec<Move>,
    /// A sentence on what the defence loses.
    pub about: String,
}

/// One instance of a pattern, or one near miss.
#[derive(Clone, Debug)]
pub struct Claim {
    pub card: CardId,
    /// `None` for a card of neither side.
    pub side: Option<Color>,
    pub verdict: Verdict,
    /// The pattern's subject, then the other squares that show it.
    pub squares: Vec<Square>,
    /// The tactic is on the board already, and `line` starts with the enemy's defence.
    pub standing: bool,
    /// The proof or refutation of a `could` card.
    pub line: Vec<Move>,
    pub variations: Vec<Variation>,
    pub(super) rank: i32,
    pub(super) template: Option<&'static str>,
    pub(super) reason: Sentence,
    pub(super) position: Position,
}

impl Claim {
    /// What the attacker, who has just moved, says aloud.
    pub fn phrase(&self) -> String {
        self.phrase_by(!self.position.turn())
    }

    /// The phrase in the mouth of either player.
    pub fn phrase_by(&self, speaker: Color) -> String {
        let text = self.card.text();
        if text.say.is_empty() {
            let is_speakers = self.side.is_none_or(|side| side == speaker);
            return if is_speakers { text.phrase.clone() } else { super::own::persons::swapped(&text.phrase) };
        }
        let standing = text.say_standing.as_deref().filter(|_| self.standing);
        phrase::adapt(self.template.or(standing).unwrap_or(&text.say), self, speaker)
    }

    /// Why the claim has its verdict.
    pub fn reason(&self) -> String {
        self.reason.words(&self.position)
    }

    /// The position that was judged.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position in which `line` starts: the judged one, or the same board with the other side to move.
    pub fn line_start(&self) -> Position {
        let mover = self.line.first().and_then(|first| self.position.piece_at(first.from()));
        mover.and_then(|piece| self.position.with_turn(piece.color())).unwrap_or(self.position)
    }

    /// `line` in SAN, one move each.
    pub fn line_san(&self) -> Vec<String> {
        san::each(&self.line_start(), &self.line)
    }

    /// Of a named mate's near miss: whether it is a mate that fails only the last step of the picture.
    pub fn lacks_only_the_last_step(&self) -> bool {
        self.rank == -1
    }

    pub(super) fn is_on(&self, square: Square) -> bool {
        self.squares.contains(&square)
            || self.line.first().is_some_and(|first| first.from() == square || first.to() == square)
    }
}

/// The verdict on one card in one position.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub card: CardId,
    /// The best verdict among the claims.
    pub verdict: Verdict,
    /// Each instance, best first.
    pub claims: Vec<Claim>,
    pub(super) grounds: Option<Box<Grounds>>,
}

/// Why a judgement has no claim that speaks for it.
#[derive(Clone, Debug)]
pub(super) struct Grounds {
    pub position: Position,
    /// What each side lacks.
    pub absences: Vec<Sentence>,
    /// Why the claims that were found are not the one that was spoken.
    pub objection: Option<String>,
    pub heard: Option<Heard>,
    /// A valid claim that a wrong sentence could have made.
    pub instead: Option<Claim>,
}

impl Judgement {
    pub const fn is_valid(&self) -> bool {
        self.verdict.is_valid()
    }

    /// The claim that gives the verdict, if one does.
    pub fn best(&self) -> Option<&Claim> {
        self.claims.first().filter(|claim| claim.verdict == self.verdict)
    }

    /// What was understood, if a sentence was spoken.
    pub fn heard(&self) -> Option<&Heard> {
        self.grounds.as_ref()?.heard.as_ref()
    }

    /// What the speaker of a wrong sentence could have said with this card.
    pub fn instead(&self) -> Option<&Claim> {
        self.grounds.as_ref()?.instead.as_ref()
    }

    /// Why the card has its verdict, in words that can be checked on the board.
    pub fn reason(&self) -> String {
        let reason = match (self.best(), &self.grounds) {
            (Some(best), _) => best.reason(),
            (_, Some(grounds)) => grounds.words(self.card),
            _ => not_found(self.card),
        };
        match self.instead() {
            Some(claim) => format!("{reason} {} could have said: \"{}\"", !claim.position.turn(), claim.phrase()),
            None => reason,
        }
    }
}

impl Grounds {
    fn words(&self, card: CardId) -> String {
        if let Some(objection) = &self.objection {
            return objection.clone();
        }
        let mut sentences: Vec<_> = self.absences.iter().map(|absence| absence.words(&self.position)).collect();
        sentences.dedup();
        if let [_, second] = sentences.as_mut_slice()
            && let Some(((template, _), (same, side))) = self.absences[0].of_side.zip(self.absences[1].of_side)
            && template == same
        {
            *second = format!("The same goes for {side}.");
        }
        if sentences.is_empty() { not_found(card) } else { sentences.join(" ") }
    }
}

fn not_found(card: CardId) -> String {
    format!("Nothing here fits the card. {}", card.text().definition)
}
