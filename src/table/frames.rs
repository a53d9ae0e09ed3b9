//! A game or a proof as positions to step through.

use serde::Serialize;

use crate::cards::CardId;
use crate::chess::{Captured, Color, History, Move, Position, Return, Square, Step, san};
use crate::game::{CardResult, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FrameKind {
    Start,
    Move,
    /// A card won a piece back.
    Return,
    /// A card was lost.
    Lost,
    /// A card was won, but the game ended before a piece came back.
    Won,
}

/// A position, and the step that led to it.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    #[serde(rename = "fen", serialize_with = "as_fen")]
    pub position: Position,
    pub kind: FrameKind,
    pub text: String,
    /// Who moved, or whose card it was.
    pub side: Color,
    pub number: u32,
    pub squares: Vec<Square>,
    /// The king in check.
    pub check: Option<Square>,
    pub card: Option<CardId>,
    /// The pieces that could come back.
    #[serde(serialize_with = "as_letters")]
    pub captured: Captured,
    /// White's material less Black's.
    pub lead: i32,
}

fn as_fen<S: serde::Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(position)
}

/// As in a FEN, White's first.
fn as_letters<S: serde::Serializer>(captured: &Captured, serializer: S) -> Result<S::Ok, S::Error> {
    let [white, black] = Color::ALL.map(|side| letters(captured, side).collect::<String>());
    serializer.serialize_str(&(white.to_uppercase() + &black))
}

/// A side's captured pieces in lower case, the cheapest first.
pub(super) fn letters(captured: &Captured, side: Color) -> impl Iterator<Item = char> {
    captured.kinds(side).flat_map(move |kind| {
        std::iter::repeat_n(kind.role().letter().to_ascii_lowercase(), captured.count(side, kind).into())
    })
}

impl Frame {
    pub fn start(position: &Position, captured: Captured) -> Self {
        Self {
            position: *position,
            kind: FrameKind::Start,
            text: String::new(),
            side: !position.turn(),
            number: position.fullmoves(),
            squares: Vec::new(),
            check: position.is_check().then(|| position.king(position.turn())),
            card: None,
            captured,
            lead: position.material_lead(Color::White),
        }
    }

    fn after_move(&self, mv: Move) -> Self {
        let before = &self.position;
        Self {
            kind: FrameKind::Move,
            text: san::write(before, mv),
            number: before.fullmoves(),
            squares: vec![mv.from(), mv.to()],
            ..Self::start(&before.after(mv), self.captured.after(before, mv))
        }
    }

    fn after_return(&self, placement: Return) -> Self {
        let captured = self.captured.after_return(self.side, placement);
        Self {
            kind: FrameKind::Return,
            text: placement.to_string(),
            number: self.number,
            squares: vec![placement.square],
            ..Self::start(&self.position.after_return(placement), captured)
        }
    }

    /// The same position, after a card that brought nothing back.
    fn after_card(&self, kind: FrameKind, text: &str) -> Self {
        Self { kind, text: text.to_owned(), squares: Vec::new(), ..self.clone() }
    }

    /// This frame, and one for each step.
    pub fn followed_by(self, steps: impl IntoIterator<Item = Step>) -> Vec<Self> {
        let mut frames = vec![self];
        for step in steps {
            let last = &frames[frames.len() - 1];
            frames.push(match step {
                Step::Move(mv) => last.after_move(mv),
                Step::Return(placement) => last.after_return(placement),
            });
        }
        frames
    }

    pub fn of_history(history: &History) -> Vec<Self> {
        Self::start(history.start(), history.start_captured()).followed_by(history.steps().iter().copied())
    }

    /// The start, each move, and each card that has been settled.
    pub fn of_game(game: &Game) -> Vec<Self> {
        let mut frames = vec![Self::start(game.history().start(), game.history().start_captured())];
        for turn in game.turns() {
            frames.push(frames[frames.len() - 1].after_move(turn.mv));
            for play in turn.cards.iter().chain(&turn.unsettled) {
                let last = &frames[frames.len() - 1];
                let frame = match play.result {
                    CardResult::Returned(placement) => last.after_return(placement),
                    CardResult::Lost => last.after_card(FrameKind::Lost, "lost"),
                    CardResult::Won if turn.unsettled.is_some() => last.after_card(FrameKind::Won, "won"),
                    CardResult::Pending | CardResult::Won => continue,
                };
                frames.push(Self { card: Some(play.card), ..frame });
            }
        }
        frames
    }

    /// The step with its move number, as in `12... bxc6`.
    pub fn numbered(&self) -> String {
        match self.kind {
            FrameKind::Move => format!("{}{} {}", self.number, self.side.pick(".", "..."), self.text),
            _ => self.text.clone(),
        }
    }
}
