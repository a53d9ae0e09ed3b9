//! The network that evaluates positions for the search: (768 × 4 → 512) × 2 → 1, in integers.
//!
//! Wrapping integer arithmetic keeps the result the same on every processor tier.

mod accumulator;
mod network;

pub use accumulator::{Accumulators, Change};
pub use network::{Network, NetworkError, ROWS};

use crate::chess::{Color, Piece, Square};

/// A man on a square.
pub const PLACEMENTS: usize = Piece::COUNT * 64;
/// The first layer has one set of weights for each region that a side's own king can be in.
pub const KING_BUCKETS: usize = 4;
pub const INPUTS: usize = KING_BUCKETS * PLACEMENTS;
pub const HIDDEN: usize = crate::cpu::WIDTH;
/// The output layer has one set of weights for each range of the number of men.
pub const OUTPUT_BUCKETS: usize = 8;
/// What 1.0 is in the first layer, and in the output weights.
pub const HIDDEN_ONE: i32 = 255;
pub const OUTPUT_ONE: i32 = 64;
/// The centipawns of one unit of output, which is the logit of the expected result.
pub const CENTIPAWNS_PER_LOGIT: i32 = 180;

/// By rank, for files a to d: castled, at home in the centre, a step out, and abroad.
const KING_REGIONS: [[u8; 4]; 8] = [[0, 0, 1, 1], [0, 0, 2, 2], [2, 2, 2, 2], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4]];

/// How one side looks at the board: from its own back rank, with its king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    side: Color,
    flip: u8,
    king_bucket: u8,
}

impl Viewpoint {
    const COUNT: usize = 2 * 2 * KING_BUCKETS;

    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let flip = side.pick(0, 56) | if king.file() > 3 { 7 } else { 0 };
        let seen = king.index() ^ usize::from(flip);
        Self { side, flip, king_bucket: KING_REGIONS[seen / 8 % 8][seen % 4] }
    }

    #[inline(always)]
    pub fn king_bucket(self) -> usize {
        self.king_bucket.into()
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.king_bucket() * 2 + usize::from(self.flip & 1)) * 2 + self.side.index()
    }

    /// The input that stands for a man on a square.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let placement = (piece.index() ^ self.side.index()) * 64 + (square.index() ^ usize::from(self.flip));
        self.king_bucket() * PLACEMENTS + placement
    }
}

#[inline(always)]
pub fn output_bucket(men: u32) -> usize {
    (men.saturating_sub(1) as usize / 4).min(OUTPUT_BUCKETS - 1)
}
