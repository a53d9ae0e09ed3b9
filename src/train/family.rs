//! The unit of training data: a position, and labelled positions that differ from it in a few squares.
//!
//! The members of a family share most of their first layer, so a family of twelve is labelled and learnt from at
//! about the cost of two unrelated positions.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Color, Piece, Position, Role, Square};

/// Starts every file of families; the digit is the format's version.
pub const SIGNATURE: &[u8; 8] = b"CSFAMIL1";
const MOST_CHANGES: usize = 4;
const MOST_MEN: u32 = 32;
const HEAD_BYTES: usize = 8 + 16 + 1;
const MEMBER_BYTES: usize = 2 + 1 + 2 * MOST_CHANGES;
const VACANT: u8 = Piece::COUNT as u8;
const UNUSED: u8 = u8::MAX;

pub type Board = [Option<Piece>; 64];

/// A labelled position, as its difference from the family's board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// In centipawns, for the side to move.
    pub score: i16,
    pub turn: Color,
    pub changes: ArrayVec<(Square, Option<Piece>), MOST_CHANGES>,
}

impl Member {
    /// None if the two positions differ in too many squares.
    pub fn new(parent: &Position, position: &Position, score: i16) -> Option<Self> {
        let mut changes = ArrayVec::new();
        for square in parent.occupied() | position.occupied() {
            if parent.piece_at(square) != position.piece_at(square) {
                changes.try_push((square, position.piece_at(square))).ok()?;
            }
        }
        Some(Self { score, turn: position.turn(), changes })
    }

    pub fn applied_to(&self, mut board: Board) -> Board {
        for &(square, piece) in &self.changes {
            board[square.index()] = piece;
        }
        board
    }
}

fn code(piece: Option<Piece>) -> u8 {
    piece.map_or(VACANT, |piece| piece.index() as u8)
}

#[inline(always)]
fn piece(code: u8) -> Option<Piece> {
    Role::ALL.get(usize::from(code / 2)).map(|role| role.of(Color::ALL[usize::from(code % 2)]))
}

/// Appends a family, unless it has no member or too many men.
pub fn write(bytes: &mut Vec<u8>, parent: &Position, members: &[Member]) {
    if members.is_empty() || parent.occupied().count() > MOST_MEN {
        return;
    }
    let mut nibbles = 0_u128;
    for (place, square) in parent.occupied().iter().enumerate() {
        nibbles |= u128::from(code(parent.piece_at(square))) << (4 * place);
    }
    let members = &members[..members.len().min(u8::MAX.into())];
    bytes.extend(parent.occupied().0.to_le_bytes());
    bytes.extend(nibbles.to_le_bytes());
    bytes.push(members.len() as u8);
    for member in members {
        bytes.extend(member.score.to_le_bytes());
        bytes.push(member.turn as u8);
        for slot in 0..MOST_CHANGES {
            bytes.extend(member.changes.get(slot).map_or([UNUSED; 2], |&(at, man)| [at.index() as u8, code(man)]));
        }
    }
}

/// A family inside the bytes of a file.
#[derive(Clone, Copy)]
pub struct Family<'a>(&'a [u8]);

impl<'a> Family<'a> {
    /// The families of a whole file; none if it is not one, or is cut short.
    pub fn all_in(file: &'a [u8]) -> Option<Vec<Self>> {
        let mut rest = file.strip_prefix(SIGNATURE)?;
        let mut families = Vec::new();
        while !rest.is_empty() {
            let (bytes, tail) =
                rest.split_at_checked(HEAD_BYTES + usize::from(*rest.get(HEAD_BYTES - 1)?) * MEMBER_BYTES)?;
            families.push(Self(bytes));
            rest = tail;
        }
        Some(families)
    }

    #[inline(always)]
    pub fn board(self) -> Board {
        let occupied = Bitboard(u64::from_le_bytes(std::array::from_fn(|at| self.0[at])));
        let mut nibbles = u128::from_le_bytes(std::array::from_fn(|at| self.0[8 + at]));
        let mut board = [None; 64];
        for square in occupied {
            board[square.index()] = piece(nibbles as u8 & 15);
            nibbles >>= 4;
        }
        board
    }

    #[inline(always)]
    pub fn members(self) -> impl ExactSizeIterator<Item = Member> {
        self.0[HEAD_BYTES..].chunks_exact(MEMBER_BYTES).map(|bytes| {
            let used = bytes[3..].chunks_exact(2).filter(|change| change[0] != UNUSED);
            Member {
                score: i16::from_le_bytes([bytes[0], bytes[1]]),
                turn: Color::ALL[usize::from(bytes[2] % 2)],
                changes: used.map(|change| (Square::new(change[0]), piece(change[1]))).collect(),
            }
        })
    }
}
