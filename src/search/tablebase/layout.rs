//! Whether a table's header describes its file. The prober trusts the header, and reads wherever it points.
//!
//! A table is in parts: one for each file of the leading pawn, and for results one for each side to move. The header
//! lists every part's men, then every part's code. After it come the parts' indexes, block lengths and blocks.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::material::Material;

const CHECKSUM_BYTES: usize = 16;
const BLOCK_ALIGNMENT: u64 = 64;
const MOST_SYMBOLS: u16 = 4096;
/// In place of a symbol's second half, when the first is a value.
const LEAF: u16 = MOST_SYMBOLS - 1;

const HAS_TWO_SIDES: u8 = 1;
const HAS_PAWNS: u8 = 2;
const IS_MAPPED: u8 = 2;
const HAS_WIDE_MAP: u8 = 16;
const IS_ONE_VALUE: u8 = 128;

/// The placings, up to symmetry, of three different men and of two kings.
const THREE_MEN: u64 = 31_332;
const TWO_KINGS: u64 = 462;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Results,
    Distances,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "rtbw" => Some(Self::Results),
            "rtbz" => Some(Self::Distances),
            _ => None,
        }
    }

    fn mark(self) -> [u8; 4] {
        match self {
            Self::Results => [0x71, 0xe8, 0x23, 0x5d],
            Self::Distances => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

/// Reads only the header and the last bytes, so it is quick on a table of any size.
pub(super) fn is_sound(path: &Path, kind: Kind, material: Material) -> bool {
    File::open(path).is_ok_and(|file| Header { file: BufReader::new(file), at: 0 }.check(kind, material).is_some())
}

/// What one part takes up after the header.
#[derive(Default)]
struct Part {
    flags: u8,
    index_bytes: u64,
    block_bytes: u64,
}

/// Each step gives none at the first sign of damage.
struct Header {
    file: BufReader<File>,
    at: u64,
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Header {
    fn check(mut self, kind: Kind, material: Material) -> Option<()> {
        require(self.bytes()? == kind.mark())?;
        let sizes = self.part_sizes(kind, material)?;
        let parts = sizes.into_iter().map(|size| self.part(size)).collect::<Option<Vec<_>>>()?;
        if kind == Kind::Distances {
            self.skip_maps(&parts)?;
        }
        let indexes_end = self.at + parts.iter().map(|part| part.index_bytes).sum::<u64>();
        let end = parts.iter().fold(indexes_end, |at, part| at.next_multiple_of(BLOCK_ALIGNMENT) + part.block_bytes);
        let checksum_at = self.file.seek(SeekFrom::End(-(CHECKSUM_BYTES as i64))).ok()?;
        // A download that stops early can leave a file of full length that ends in zeros.
        require(end <= checksum_at && checksum_at % BLOCK_ALIGNMENT == 0 && self.bytes()? != [0; CHECKSUM_BYTES])
    }

    /// The number of positions in each part.
    fn part_sizes(&mut self, kind: Kind, material: Material) -> Option<Vec<u64>> {
        let (flags, pawn_sides) = (self.byte()?, material.sides_with_pawns());
        let has_two_sides = kind == Kind::Results && material != material.swapped();
        require((flags & HAS_PAWNS != 0) == (pawn_sides > 0))?;
        require(kind == Kind::Distances || (flags & HAS_TWO_SIDES != 0) == has_two_sides)?;
        let mut sizes = Vec::new();
        for file in 0..if pawn_sides > 0 { 4 } else { 1 } {
            let orders = (0..pawn_sides.max(1)).map(|_| self.byte()).collect::<Option<Vec<_>>>()?;
            let men = (0..material.men()).map(|_| self.byte()).collect::<Option<Vec<_>>>()?;
            for side in 0..=u8::from(has_two_sides) {
                let half = |byte: &u8| byte >> (4 * side) & 15;
                let men: Vec<u8> = men.iter().map(half).collect();
                require([material, material.swapped()].contains(&material_of(&men)?))?;
                let groups = groups(&men, material);
                require(orders.iter().all(|order| usize::from(half(order)) < groups.len()))?;
                sizes.push(positions(&groups, pawn_sides, file));
            }
        }
        self.skip(self.at % 2)?;
        Some(sizes)
    }

    fn part(&mut self, positions: u64) -> Option<Part> {
        let [flags, block_bits] = self.bytes()?;
        if flags & IS_ONE_VALUE != 0 {
            return Some(Part { flags, ..Part::default() });
        }
        let [span_bits, spare_blocks] = self.bytes()?;
        let blocks = u64::from(u32::from_le_bytes(self.bytes()?));
        let [longest_code, shortest_code] = self.bytes()?;
        require(block_bits <= 16 && (1..32).contains(&span_bits) && blocks > 0)?;
        require(shortest_code > 0 && shortest_code <= longest_code && longest_code <= 32)?;
        let first_symbols = (shortest_code..=longest_code).map(|_| self.word()).collect::<Option<Vec<_>>>()?;
        let symbols = self.word()?;
        require(symbols <= MOST_SYMBOLS && first_symbols.iter().rev().chain([&symbols]).is_sorted())?;
        for _ in 0..symbols {
            let [low, middle, high] = self.bytes()?.map(u16::from);
            let (first, second) = (low | (middle & 15) << 8, middle >> 4 | high << 4);
            require(second == LEAF || first.max(second) < symbols)?;
        }
        self.skip(u64::from(symbols % 2))?;
        let index_bytes = 6 * positions.div_ceil(1 << span_bits) + 2 * (blocks + u64::from(spare_blocks));
        Some(Part { flags, index_bytes, block_bytes: blocks << block_bits })
    }

    /// A mapped part has a list of distances for each of the four results that are no draw.
    fn skip_maps(&mut self, parts: &[Part]) -> Option<()> {
        for part in parts.iter().filter(|part| part.flags & IS_MAPPED != 0) {
            for _ in 0..4 {
                let length = if part.flags & HAS_WIDE_MAP == 0 {
                    self.byte()?.into()
                } else {
                    self.skip(self.at % 2)?;
                    2 * u64::from(self.word()?)
                };
                self.skip(length)?;
            }
        }
        self.skip(self.at % 2)
    }

    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        self.at += N as u64;
        self.file.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn skip(&mut self, bytes: u64) -> Option<()> {
        self.at += bytes;
        self.file.seek_relative(bytes as i64).ok()
    }
}

/// A man is 1 to 6 for pawn to king, and 8 more for the second side.
fn material_of(men: &[u8]) -> Option<Material> {
    let mut counts = [[0; 6]; 2];
    for &man in men {
        *counts[usize::from(man / 8)].get_mut(usize::from(man % 8).checked_sub(1)?)? += 1;
    }
    Some(Material(counts))
}

/// The sizes of the groups that are placed together: like men, and without pawns first three different ones or the kings.
fn groups(men: &[u8], material: Material) -> Vec<u64> {
    let different = material.0.as_flattened().iter().filter(|&&count| count == 1).count();
    let leading = if material.sides_with_pawns() > 0 { 0 } else { different.min(3) };
    let alike = men[leading..].chunk_by(u8::eq).map(<[u8]>::len);
    [leading].into_iter().chain(alike).filter(|&size| size > 0).map(|size| size as u64).collect()
}

fn positions(groups: &[u64], pawn_sides: usize, file: u64) -> u64 {
    let leading = groups[0];
    let mut count = match (pawn_sides, leading) {
        (0, 3) => THREE_MEN,
        (0, _) => TWO_KINGS,
        // Each square that the first pawn passes over is lost to the others, with its mirror image.
        _ => (0..6).map(|rank| choose(47 - 2 * (6 * file + rank), leading - 1)).sum(),
    };
    let mut placed = leading;
    for (index, &size) in groups.iter().enumerate().skip(1) {
        count *= choose(if index < pawn_sides { 48 } else { 64 } - placed, size);
        placed += size;
    }
    count
}

fn choose(squares: u64, men: u64) -> u64 {
    (0..men).fold(1, |ways, taken| ways * squares.saturating_sub(taken) / (taken + 1))
}
