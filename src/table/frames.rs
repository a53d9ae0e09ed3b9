//! A game or a proof as positions to step through.

use serde::Serialize;

use crate::cards::CardId;
use crate::chess::{Color, Move, Position, Return, Square, san};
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
}

fn as_fen<S: serde::Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(position)
}

impl Frame {
    pub fn start(position: &Position) -> Self {
        Self {
            position: *position,
            kind: FrameKind::Start,
            text: String::new(),
            side: !position.turn(),
            number: position.fullmoves(),
            squares: Vec::new(),
            check: position.is_check().then(|| position.king(position.turn())),
            card: None,
        }
    }

    pub fn of_move(before: &Position, mv: Move) -> Self {
        Self {
            kind: FrameKind::Move,
            text: san::write(before, mv),
            number: before.fullmoves(),
            squares: vec![mv.from(), mv.to()],
            ..Self::start(&before.after(mv))
        }
    }

    pub fn of_return(before: &Position, placement: Return) -> Self {
        Self {
            kind: FrameKind::Return,
            text: placement.to_string(),
            squares: vec![placement.square],
            ..Self::start(&before.after_return(placement))
        }
    }

    pub fn of_line(start: &Position, line: &[Move]) -> Vec<Self> {
        let step = |position: &mut Position, &mv: &Move| {
            let frame = Self::of_move(position, mv);
            *position = frame.position;
            Some(frame)
        };
        line.iter().scan(*start, step).collect()
    }

    /// The start, each move, and each card that has been settled.
    pub fn of_game(game: &Game) -> Vec<Self> {
        let mut position = *game.history().start();
        let mut frames = vec![Self::start(&position)];
        for turn in game.turns() {
            let number = position.fullmoves();
            frames.push(Self::of_move(&position, turn.mv));
            position = position.after(turn.mv);
            for play in &turn.cards {
                let frame = match play.result {
                    CardResult::Pending | CardResult::Won => continue,
                    CardResult::Returned(placement) => Self::of_return(&position, placement),
                    CardResult::Lost => {
                        Self { kind: FrameKind::Lost, text: "lost".to_owned(), ..Self::start(&position) }
                    }
                };
                position = frame.position;
                frames.push(Self { number, card: Some(play.card), ..frame });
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
