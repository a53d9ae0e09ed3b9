//! A board drawn in text.

use anstyle::{Ansi256Color, Style};

use super::terminal::Paint;
use crate::cards::Claim;
use crate::chess::{Bitboard, Color, Move, Piece, Position, Square};

/// Solid figures for both sides, in the order of `Role`. Outlines are hard to read on a coloured square.
/// The sign after the pawn keeps a terminal from showing it as a wide picture.
const FIGURES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];
const WHITE_INK: Ansi256Color = Ansi256Color(231);
const BLACK_INK: Ansi256Color = Ansi256Color(16);

/// How a square is set off: the signs on its two sides, and its colour when light and when dark.
struct Look {
    signs: [char; 2],
    light: Ansi256Color,
    dark: Ansi256Color,
}

const ORDINARY: Look = Look { signs: [' ', ' '], light: Ansi256Color(180), dark: Ansi256Color(137) };
const MARKED: Look = Look { signs: ['[', ']'], light: Ansi256Color(71), dark: Ansi256Color(65) };
const MOVED: Look = Look { signs: ['(', ')'], light: Ansi256Color(74), dark: Ansi256Color(67) };

/// A position with `[marked]` squares and the `(squares)` of a move.
#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    position: &'a Position,
    marked: Bitboard,
    moved: Bitboard,
    viewer: Color,
}

impl<'a> Diagram<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, marked: Bitboard::EMPTY, moved: Bitboard::EMPTY, viewer: Color::White }
    }

    pub fn marked(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.marked |= squares.into_iter().collect::<Bitboard>();
        self
    }

    /// Shows where a move starts and ends.
    pub fn with_move(mut self, mv: Option<Move>) -> Self {
        self.moved = mv.into_iter().flat_map(|mv| [mv.from(), mv.to()]).collect();
        self
    }

    /// Marks a claim's squares and the first move of its line.
    pub fn with_claim(self, claim: Option<&Claim>) -> Self {
        claim.map_or(self, |claim| self.marked(claim.squares.iter().copied()).with_move(claim.line.first().copied()))
    }

    /// Puts this side's back rank at the bottom.
    pub fn facing(mut self, viewer: Color) -> Self {
        self.viewer = viewer;
        self
    }

    /// The lines of the board, each with its end.
    pub fn draw(&self, paint: Paint) -> String {
        let in_view = |index: u8| self.viewer.pick(index, 7 - index);
        let (edge, rule) = match paint {
            Paint::Plain => ("|", format!("  +{}+\n", "---".repeat(8))),
            Paint::Coloured => (" ", String::new()),
        };
        let rows = (0..8).rev().map(in_view).map(|rank| {
            let squares: String = (0..8).map(|file| self.square(Square::at(in_view(file), rank), paint)).collect();
            format!("{} {edge}{squares}{}\n", rank + 1, edge.trim())
        });
        let files: Vec<String> = (0..8).map(|file| Square::at(in_view(file), 0).file_letter().to_string()).collect();
        format!("{rule}{}{rule}    {}\n", rows.collect::<String>(), files.join("  "))
    }

    fn square(&self, square: Square, paint: Paint) -> String {
        let look = match (self.marked.contains(square), self.moved.contains(square)) {
            (true, _) => MARKED,
            (_, true) => MOVED,
            _ => ORDINARY,
        };
        let ([left, right], piece) = (look.signs, self.position.piece_at(square));
        if paint == Paint::Plain {
            return format!("{left}{}{right}", piece.map_or('.', Piece::letter));
        }
        let ink = piece.map_or(BLACK_INK, |piece| piece.color().pick(WHITE_INK, BLACK_INK));
        let ground = if square.is_light() { look.light } else { look.dark };
        let style = Style::new().fg_color(Some(ink.into())).bg_color(Some(ground.into()));
        let figure = piece.map_or(" ", |piece| FIGURES[piece.role().index()]);
        paint.styled(style, format_args!("{left}{figure}{right}"))
    }
}
