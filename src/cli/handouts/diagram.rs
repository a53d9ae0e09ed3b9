//! A board in SVG. Its marks are rings and arrows, which a photocopier keeps.

use std::fmt;

use crate::chess::{Bitboard, Color, Move, Position, Square};

/// The drawings that a diagram refers to. A document has them once.
pub const PIECES: &str = include_str!("../../web/page/pieces.svg");

/// A square's side, in the drawing's units.
const UNIT: i32 = 10;

pub struct Diagram<'a> {
    pub position: &'a Position,
    /// The side at the bottom.
    pub viewer: Color,
    pub marked: &'a [Square],
    pub arrow: Option<Move>,
}

impl Diagram<'_> {
    /// A square's top left corner.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (file, rank) = (i32::from(square.file()), i32::from(square.rank()));
        let (column, row) = self.viewer.pick((file, 7 - rank), (7 - file, rank));
        (column * UNIT, row * UNIT)
    }

    fn board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"<path class="dark" d=""#)?;
        for square in Bitboard::ALL.iter().filter(|square| !square.is_light()) {
            let (x, y) = self.corner(square);
            write!(f, "M{x} {y}h10v10h-10z")?;
        }
        f.write_str(r#""/><rect class="edge" width="80" height="80"/>"#)?;
        for index in 0..8 {
            let square = Square::at(index, index);
            let (x, y) = self.corner(square);
            write!(f, r#"<text x="{}" y="85">{}</text>"#, x + UNIT / 2, square.file_letter())?;
            write!(f, r#"<text x="-3" y="{}.5">{}</text>"#, y + 6, index + 1)?;
        }
        let turn = self.position.turn();
        let (class, y) = (turn.pick("white", "black"), if turn == self.viewer { 77 } else { 3 });
        write!(f, r#"<circle class="turn {class}" cx="84" cy="{y}" r="2.4"/>"#)
    }

    fn arrow(&self, f: &mut fmt::Formatter<'_>, mv: Move) -> fmt::Result {
        let ((x, y), (to_x, to_y)) = (self.corner(mv.from()), self.corner(mv.to()));
        let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
        let (tip, degrees) = (across.hypot(down), down.atan2(across).to_degrees());
        let (neck, x, y) = (tip - 4.0, x + UNIT / 2, y + UNIT / 2);
        write!(f, r#"<path class="arrow" d="M3 -.9H{neck:.1}V-2.5L{tip:.1} 0L{neck:.1} 2.5V.9H3z" "#)?;
        write!(f, r#"transform="translate({x} {y}) rotate({degrees:.1})"/>"#)
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg class="diagram" viewBox="-6 -1 93 88" role="img" aria-label="{}">"#, self.position)?;
        self.board(f)?;
        for &square in self.marked {
            let (x, y) = self.corner(square);
            write!(f, r#"<circle class="mark" cx="{}" cy="{}" r="4.9"/>"#, x + UNIT / 2, y + UNIT / 2)?;
        }
        for square in self.position.occupied() {
            let Some(piece) = self.position.piece_at(square) else { continue };
            let ((x, y), class) = (self.corner(square), piece.color().pick("white", "black"));
            let role = piece.letter().to_ascii_lowercase();
            write!(f, r##"<use href="#{role}" class="{class}" x="{x}" y="{y}" width="10" height="10"/>"##)?;
        }
        self.arrow.map_or(Ok(()), |mv| self.arrow(f, mv))?;
        f.write_str("</svg>")
    }
}
