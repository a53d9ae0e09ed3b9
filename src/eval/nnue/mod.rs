//! The network that evaluates positions for the search: (768 → 512) × 2 → 1, in integers.
//!
//! Wrapping integer arithmetic keeps the result the same on every processor tier.

mod accumulator;
mod network;

pub use accumulator::{Accumulators, Change};
pub use network::{Network, NetworkError};

use crate::chess::{Color, Piece, Square};

pub const INPUTS: usize = Piece::COUNT * 64;
pub const HIDDEN: usize = crate::cpu::WIDTH;
/// The output layer has one set of weights for each range of the number of men.
pub const BUCKETS: usize = 8;
/// What 1.0 is in the first layer, and in the output weights.
pub const HIDDEN_ONE: i32 = 255;
pub const OUTPUT_ONE: i32 = 64;
/// The centipawns of one unit of output, which is the logit of the expected result.
pub const CENTIPAWNS_PER_LOGIT: i32 = 180;

/// How one side looks at the board: from its own back rank, with its king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    side: Color,
    flip: u8,
}

impl Viewpoint {
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        Self { side, flip: side.pick(0, 56) | if king.file() > 3 { 7 } else { 0 } }
    }

    /// The input that stands for a man on a square.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        (piece.index() ^ self.side.index()) * 64 + (square.index() ^ usize::from(self.flip))
    }
}

#[inline(always)]
pub fn bucket(men: u32) -> usize {
    (men.saturating_sub(1) as usize / 4).min(BUCKETS - 1)
}
