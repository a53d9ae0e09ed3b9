//! A verdict as it is shown: words, squares, arrows, and a proof to step through.

use serde::Serialize;

use super::{Frame, TableError};
use crate::cards::{Claim, Judgement, Spoken, Verdict};
use crate::chess::{Color, Move, Position, Square};
use crate::game::Deck;

/// What lights up on the board.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Marks {
    pub squares: Vec<Square>,
    pub arrows: Vec<[Square; 2]>,
}

impl Marks {
    pub fn on(squares: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: squares.into_iter().collect(), arrows: Vec::new() }
    }

    pub fn with_arrow(mut self, mv: Option<Move>) -> Self {
        self.arrows.extend(mv.map(|mv| [mv.from(), mv.to()]));
        self
    }

    /// The claim's squares, with its first move or, for a tactic that stands, what the last mover attacks.
    pub fn of_claim(claim: &Claim) -> Self {
        let marks = Self::on(claim.squares.iter().copied());
        if claim.standing {
            Self { arrows: attacks_among(claim.position(), &claim.squares), ..marks }
        } else {
            marks.with_arrow(claim.line.first().copied())
        }
    }
}

fn attacks_among(position: &Position, targets: &[Square]) -> Vec<[Square; 2]> {
    let enemy = position.turn();
    let attacked = targets.iter().filter(|&&square| position.color_at(square) == Some(enemy));
    attacked.flat_map(|&to| position.attackers(to, !enemy).iter().map(move |from| [from, to])).collect()
}

#[derive(Clone, Debug, Serialize)]
pub struct Ruling {
    pub verdict: Verdict,
    pub reason: String,
    pub plain: String,
    /// What the attacker says: the deck's own phrase, or the best claim's, or the one printed on the card.
    pub phrase: String,
    pub marks: Marks,
    /// The position after each move of the proof or refutation.
    pub proof: Vec<Frame>,
}

impl Ruling {
    pub fn new(judgement: &Judgement, deck: &Deck) -> Self {
        let best = judgement.claims.first().filter(|claim| claim.verdict == judgement.verdict);
        let phrase = deck.phrase(judgement.card).map(str::to_owned).or_else(|| best.map(Claim::phrase));
        Self {
            verdict: judgement.verdict,
            reason: judgement.reason(),
            plain: judgement.card.text().plain.clone(),
            phrase: phrase.unwrap_or_else(|| judgement.card.text().phrase.clone()),
            marks: best.map(Marks::of_claim).unwrap_or_default(),
            proof: best.map(|claim| Frame::of_line(&claim.line_start(), &claim.line)).unwrap_or_default(),
        }
    }
}

/// The claim that was spoken, from the names of its squares.
pub fn read_spoken(side: Option<Color>, squares: &[String]) -> Result<Spoken, TableError> {
    let mut on: Vec<Square> =
        squares.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(TableError::bad_input)?;
    on.sort_unstable();
    on.dedup();
    Ok(Spoken { side, on })
}
