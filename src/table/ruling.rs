//! A verdict as it is shown: words, squares, arrows, and a proof to step through.

use serde::{Deserialize, Serialize};

use super::{Frame, TableError};
use crate::adviser::report::CardReport;
use crate::cards::speech::Utterance;
use crate::cards::{Claim, Judgement, Variation, Verdict};
use crate::chess::{Color, History, Move, Position, Square, Step};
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

/// A verdict's report, with what the board shows of it.
#[derive(Clone, Debug, Serialize)]
pub struct Ruling {
    #[serde(flatten)]
    pub report: CardReport,
    /// `heard`, in one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard_text: Option<String>,
    pub marks: Marks,
    /// The position after each move of the proof or refutation.
    pub proof: Vec<Frame>,
    /// The other defences that a learner would try.
    pub variations: Vec<Branch>,
    /// The side that has just moved, if the proof has it move again.
    pub moves_again: Option<Color>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Branch {
    about: String,
    proof: Vec<Frame>,
}

fn moves_again(claim: &Claim) -> Option<Color> {
    Some(claim.line_start().turn()).filter(|&side| side != claim.position().turn())
}

fn frames_of(claim: &Claim, line: &[Move], history: &History) -> Vec<Frame> {
    let start = Frame::start(&claim.line_start(), history.captured());
    let frames = start.followed_by(line.iter().copied().map(Step::Move));
    // The move that Black is supposed to let pass ends a full move.
    let skipped = u32::from(moves_again(claim) == Some(Color::White));
    frames.into_iter().skip(1).map(|frame| Frame { number: frame.number + skipped, ..frame }).collect()
}

/// A verdict that the players have seen, as a saved game keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shown {
    verdict: Verdict,
    reason: String,
}

impl Ruling {
    pub fn new(judgement: &Judgement, history: &History, deck: &Deck) -> Self {
        let (best, report) = (judgement.best(), CardReport::new(judgement, deck));
        let branches = |claim: &Claim| {
            let branch =
                |Variation { line, about }: &_| Branch { about: about.clone(), proof: frames_of(claim, line, history) };
            claim.variations.iter().map(branch).collect()
        };
        Self {
            heard_text: report.heard_line(deck),
            report,
            marks: best.map(Marks::of_claim).unwrap_or_default(),
            proof: best.map(|claim| frames_of(claim, &claim.line, history)).unwrap_or_default(),
            variations: best.map(branches).unwrap_or_default(),
            moves_again: best.and_then(moves_again),
        }
    }

    pub(super) fn shown(&self) -> Shown {
        Shown { verdict: self.report.verdict, reason: self.report.reason.clone() }
    }

    /// A verdict that has been given stands, though this version would give another. Its evidence is then gone.
    pub(super) fn keeping(self, shown: Option<Shown>) -> Self {
        let Some(Shown { verdict, reason }) = shown.filter(|shown| shown.verdict != self.report.verdict) else {
            return self;
        };
        let report = CardReport { verdict, reason, instead: None, claims: Vec::new(), ..self.report };
        Self { report, marks: Marks::default(), proof: Vec::new(), variations: Vec::new(), moves_again: None, ..self }
    }
}

/// What was said, with the side and the names of the squares that were given beside it.
pub fn hear(deck: &Deck, text: &str, side: Option<Color>, on: &[String]) -> Result<Utterance, TableError> {
    Ok(deck.hear(text).map_err(TableError::bad_input)?.pointing(side, squares(on)?))
}

pub fn squares(names: &[String]) -> Result<Vec<Square>, TableError> {
    let mut squares: Vec<Square> =
        names.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(TableError::bad_input)?;
    squares.sort_unstable();
    squares.dedup();
    Ok(squares)
}
