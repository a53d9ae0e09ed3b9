//! The reports of claims, verdicts, attacks and scores. Command line, UCI, table and library all show these.

use serde::Serialize;

use crate::cards::speech::Heard;
use crate::cards::{CardId, Claim, Judgement, Variation, Verdict};
use crate::chess::{Color, History, Move, Square};
use crate::game::{Blocked, Deck};
use crate::search::Score;

/// What the attacker says for a claim: the deck's own phrase if it has one, or else the card's, adapted to the board.
pub fn phrase(claim: &Claim, deck: &Deck) -> String {
    deck.phrase(claim.card).map_or_else(|| claim.phrase(), str::to_owned)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClaimReport {
    pub side: Option<Color>,
    pub verdict: Verdict,
    pub phrase: String,
    pub reason: String,
    pub squares: Vec<Square>,
    pub standing: bool,
    pub line: Vec<Move>,
    pub variations: Vec<Variation>,
}

impl ClaimReport {
    pub fn new(claim: &Claim, deck: &Deck) -> Self {
        Self {
            side: claim.side,
            verdict: claim.verdict,
            phrase: phrase(claim, deck),
            reason: claim.reason(),
            squares: claim.squares.clone(),
            standing: claim.standing,
            line: claim.line.clone(),
            variations: claim.variations.clone(),
        }
    }
}

/// A verdict in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardReport {
    pub card: CardId,
    pub verdict: Verdict,
    pub reason: String,
    /// What the attacker says: the best claim's phrase or, if there is no such claim, the one printed on the card.
    pub phrase: String,
    /// The card's pattern, for a child.
    pub plain: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard: Option<Heard>,
    /// What the speaker of a wrong sentence could have said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
    pub claims: Vec<ClaimReport>,
}

impl CardReport {
    pub fn new(judgement: &Judgement, deck: &Deck) -> Self {
        let (card, text) = (judgement.card, judgement.card.text());
        let printed = || deck.phrase(card).unwrap_or(&text.phrase).to_owned();
        Self {
            card,
            verdict: judgement.verdict,
            reason: judgement.reason(),
            phrase: judgement.best().map_or_else(printed, |claim| phrase(claim, deck)),
            plain: text.plain.clone(),
            heard: judgement.heard().cloned(),
            instead: judgement.instead().map(Claim::phrase),
            claims: judgement.claims.iter().map(|claim| ClaimReport::new(claim, deck)).collect(),
        }
    }

    /// What was understood of a sentence, in one line.
    pub fn heard_line(&self, deck: &Deck) -> Option<String> {
        self.heard.as_ref().map(|heard| heard.line(&deck.name(self.card)))
    }
}

/// Whether the side that has just moved may play a card at all.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AttackReport {
    pub attacker: Color,
    pub allowed: bool,
    pub blocked_by: Vec<&'static str>,
}

impl AttackReport {
    pub fn new(history: &History, blocked: Blocked) -> Self {
        Self { attacker: !history.position().turn(), allowed: blocked.is_empty(), blocked_by: blocked.names() }
    }
}

/// Both are null where there was no search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ScoreReport {
    pub score_cp: Option<i32>,
    pub mate: Option<i32>,
}

impl From<Score> for ScoreReport {
    fn from(score: Score) -> Self {
        Self { score_cp: Some(score.cp()), mate: score.mate() }
    }
}
