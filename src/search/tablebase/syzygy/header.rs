//! Opens a table, and checks that its header describes its file.
//!
//! A table is in parts: one for each file of the leading pawn, and for WDL one for each side to move. The header lists
//! every part's men, then every part's code. After it come the parts' indexes, block lengths and blocks.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use bitflags::bitflags;
use positioned_io::RandomAccessFile;

use super::index::Encoding;
use super::material::Material;
use super::values::{Blocks, Code, INDEX_ENTRY_BYTES, Values};
use crate::chess::{Color, Role};

const CHECKSUM_BYTES: usize = 16;
const BLOCK_ALIGNMENT: u64 = 64;
const MOST_SYMBOLS: u16 = 4096;
const HAS_TWO_SIDES: u8 = 1;
const HAS_PAWNS: u8 = 2;

bitflags! {
    /// All but the last are for DTZ, which is kept for one side to move, and in moves unless it is said to be in plies.
    #[derive(Clone, Copy)]
    pub(super) struct Flags: u8 {
        const BLACK_TO_MOVE = 1;
        const MAPPED = 2;
        const WINS_IN_PLIES = 4;
        const LOSSES_IN_PLIES = 8;
        const WIDE_MAP = 16;
        const ALL_ALIKE = 128;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "rtbw" => Some(Self::Wdl),
            "rtbz" => Some(Self::Dtz),
            _ => None,
        }
    }

    fn mark(self) -> [u8; 4] {
        match self {
            Self::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Self::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

pub(super) struct TableFile {
    pub file: RandomAccessFile,
    /// How many parts each pawn file has.
    pub sides: usize,
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub encoding: Encoding,
    pub flags: Flags,
    pub values: Values,
    /// If mapped, the distances that its values stand for: in a win, a loss, a spoilt win and a saved loss.
    pub maps: Vec<Vec<u16>>,
}

impl TableFile {
    /// Reads only the header and the last bytes, so it is quick on a table of any size. None if they are damaged.
    pub fn open(path: &Path, metric: Metric, material: Material) -> Option<Self> {
        let mut header = Header { file: BufReader::new(File::open(path).ok()?), at: 0 };
        require(header.bytes()? == metric.mark())?;
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let encodings = header.encodings(metric, material, sides)?;
        let mut parts = encodings.into_iter().map(|part| header.part(part, metric)).collect::<Option<Vec<_>>>()?;
        if metric == Metric::Dtz {
            header.read_maps(&mut parts)?;
        }
        let end = lay_out(&mut parts, header.at);
        let checksum_at = header.file.seek(SeekFrom::End(-(CHECKSUM_BYTES as i64))).ok()?;
        // A download that stops early can leave a file of full length that ends in zeros.
        require(end <= checksum_at && checksum_at % BLOCK_ALIGNMENT == 0 && header.bytes()? != [0; CHECKSUM_BYTES])?;
        Some(Self { file: RandomAccessFile::try_new(header.file.into_inner()).ok()?, sides, parts })
    }
}

/// Gives each part its places in the file after the header, and returns where they end.
fn lay_out(parts: &mut [Part], mut at: u64) -> u64 {
    let mut packed = Vec::new();
    for part in parts {
        if let Values::Packed(blocks) = &mut part.values {
            blocks.index_at = at;
            at += INDEX_ENTRY_BYTES * part.encoding.positions.div_ceil(1 << blocks.span_bits);
            packed.push(blocks);
        }
    }
    for blocks in &mut packed {
        blocks.lengths_at = at;
        at += 2 * blocks.length_count;
    }
    for blocks in packed {
        blocks.data_at = at.next_multiple_of(BLOCK_ALIGNMENT);
        at = blocks.data_at + (blocks.count << blocks.block_bits);
    }
    at
}

/// Each step gives none at the first sign of damage.
struct Header {
    file: BufReader<File>,
    at: u64,
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// A man is 1 to 6 for pawn to king, and 8 more for Black.
fn man(code: u8) -> Option<(Color, Role)> {
    Some((Color::ALL[usize::from(code / 8)], *Role::ALL.get(usize::from(code % 8).checked_sub(1)?)?))
}

impl Header {
    fn encodings(&mut self, metric: Metric, material: Material, sides: usize) -> Option<Vec<Encoding>> {
        let (flags, pawn_sides) = (self.byte()?, material.sides_with_pawns());
        require((flags & HAS_PAWNS != 0) == (pawn_sides > 0))?;
        require(metric == Metric::Dtz || (flags & HAS_TWO_SIDES != 0) == (sides == 2))?;
        let mut encodings = Vec::new();
        for file in 0..if pawn_sides > 0 { 4 } else { 1 } {
            let places = self.list(pawn_sides.max(1), Self::byte)?;
            let men = self.list(material.men() as usize, Self::byte)?;
            for side in 0..sides {
                let half = |byte: &u8| byte >> (4 * side) & 15;
                let men = men.iter().map(half).map(man).collect::<Option<Vec<_>>>()?;
                require(Material::of_men(&men).unordered() == material.unordered())?;
                encodings.push(Encoding::new(men, &places.iter().map(half).collect::<Vec<_>>(), file)?);
            }
        }
        self.align()?;
        Some(encodings)
    }

    fn part(&mut self, encoding: Encoding, metric: Metric) -> Option<Part> {
        let (flags, second) = (Flags::from_bits_retain(self.byte()?), self.byte()?);
        let values = match (flags.contains(Flags::ALL_ALIKE), metric) {
            (true, Metric::Wdl) => Values::AllAlike(second.into()),
            (true, Metric::Dtz) => Values::AllAlike(0),
            (false, _) => Values::Packed(self.blocks(second)?),
        };
        Some(Part { encoding, flags, values, maps: Vec::new() })
    }

    fn blocks(&mut self, block_bits: u8) -> Option<Blocks> {
        let [span_bits, padding] = self.bytes()?;
        let count = u64::from(u32::from_le_bytes(self.bytes()?));
        let [longest, shortest] = self.bytes()?;
        require(block_bits <= 16 && (1..32).contains(&span_bits) && count > 0)?;
        require(shortest > 0 && shortest <= longest && longest <= 32)?;
        let first_symbols = self.list(usize::from(longest - shortest) + 1, Self::word)?;
        let symbols = self.word().filter(|&symbols| symbols <= MOST_SYMBOLS && symbols >= first_symbols[0])?;
        let halves = self.list(symbols.into(), |header| {
            let [low, middle, high] = header.bytes()?.map(u16::from);
            Some([low | (middle & 15) << 8, middle >> 4 | high << 4])
        })?;
        self.align()?;
        let (code, length_count) = (Code::new(shortest, &first_symbols, halves)?, count + u64::from(padding));
        Some(Blocks { code, block_bits, span_bits, count, length_count, index_at: 0, lengths_at: 0, data_at: 0 })
    }

    fn read_maps(&mut self, parts: &mut [Part]) -> Option<()> {
        for part in parts.iter_mut().filter(|part| part.flags.contains(Flags::MAPPED)) {
            let number = if part.flags.contains(Flags::WIDE_MAP) {
                self.align()?;
                Self::word
            } else {
                |header: &mut Self| header.byte().map(u16::from)
            };
            part.maps = self.list(4, |header| {
                let length = number(header)?;
                header.list(length.into(), number)
            })?;
        }
        self.align()
    }

    fn list<T>(&mut self, length: usize, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..length).map(|_| item(self)).collect()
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

    /// Goes on to an even place.
    fn align(&mut self) -> Option<()> {
        if self.at % 2 == 1 { self.byte().map(drop) } else { Some(()) }
    }
}
