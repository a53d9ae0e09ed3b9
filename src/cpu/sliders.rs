//! The lookup tables for bishops and rooks, indexed by a magic multiplier or by PEXT.

use once_cell::sync::Lazy;

const TABLE_SIZE: usize = 5_248 + 102_400;
const MAGICS: [u64; 128] = include!("../../tables/magics.in");
const STEPS: [[(i32, i32); 4]; 2] = [[(1, 1), (1, -1), (-1, 1), (-1, -1)], [(1, 0), (-1, 0), (0, 1), (0, -1)]];

pub(super) type Table = [u64; TABLE_SIZE];

/// The diagonals, or the rank and file, through one square.
#[derive(Clone, Copy)]
pub struct Lines {
    /// The squares on which a man shortens a line.
    pub(super) mask: u64,
    pub(super) offset: usize,
    magic: u64,
    shift: u32,
}

impl Lines {
    #[inline(always)]
    pub(super) fn magic_index(&self, occupied: u64) -> usize {
        self.offset + ((occupied & self.mask).wrapping_mul(self.magic) >> self.shift) as usize
    }
}

/// The bishop's lines for the 64 squares, then the rook's.
pub static LINES: [Lines; 128] = {
    let mut all = [Lines { mask: 0, offset: 0, magic: 0, shift: 0 }; 128];
    let (mut slot, mut offset) = (0, 0);
    while slot < 128 {
        let edge_ranks = 0xff00_0000_0000_00ff & !(0xff << (slot % 64 / 8 * 8));
        let edge_files = 0x8181_8181_8181_8181 & !(0x0101_0101_0101_0101 << (slot % 8));
        let mask = walk(slot, 0) & !(edge_ranks | edge_files);
        all[slot] = Lines { mask, offset, magic: MAGICS[slot], shift: mask.count_zeros() };
        offset += 1 << mask.count_ones();
        slot += 1;
    }
    assert!(offset == TABLE_SIZE);
    all
};

pub(super) static MAGIC_TABLE: Lazy<Box<Table>> = Lazy::new(|| build(|lines, occupied, _| lines.magic_index(occupied)));

/// The slow, obvious way to the squares that entry `slot` of [`LINES`] reaches.
pub const fn walk(slot: usize, occupied: u64) -> u64 {
    let (mut reached, mut direction) = (0, 0);
    while direction < 4 {
        let (right, up) = STEPS[slot / 64][direction];
        let (mut file, mut rank) = ((slot % 8) as i32 + right, (slot % 64 / 8) as i32 + up);
        while file >= 0 && file < 8 && rank >= 0 && rank < 8 {
            let square = 1 << (rank * 8 + file);
            reached |= square;
            if occupied & square != 0 {
                break;
            }
            file += right;
            rank += up;
        }
        direction += 1;
    }
    reached
}

/// Fills a table. `index` is given each subset of a mask and its ordinal, which is what PEXT makes of it.
pub(super) fn build(index: impl Fn(&Lines, u64, usize) -> usize) -> Box<Table> {
    let mut table = vec![0; TABLE_SIZE];
    for (slot, lines) in LINES.iter().enumerate() {
        let mut occupied = 0_u64;
        for ordinal in 0..1 << lines.mask.count_ones() {
            table[index(lines, occupied, ordinal)] = walk(slot, occupied);
            occupied = occupied.wrapping_sub(lines.mask) & lines.mask;
        }
    }
    table.try_into().expect("the table has its own size")
}
