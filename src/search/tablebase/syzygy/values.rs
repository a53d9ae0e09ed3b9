//! Finds one value in the packed blocks of a table.
//!
//! A block is a row of symbols in a canonical Huffman code. A symbol stands for a value, or for two other symbols.

use positioned_io::{RandomAccessFile, ReadAt};

/// An entry of the sparse index: a block, and a place in it.
pub(super) const INDEX_ENTRY_BYTES: u64 = 6;
/// So many blocks' lengths are read at once.
const LENGTHS_PER_READ: u64 = 128;
const SYMBOL_BITS: u32 = 12;
/// In place of a symbol's second half, when the first is a value.
const LEAF: u16 = (1 << SYMBOL_BITS) - 1;

pub(super) enum Values {
    AllAlike(u16),
    Packed(Blocks),
}

pub(super) struct Blocks {
    pub code: Code,
    pub block_bits: u8,
    /// The index has an entry for the middle of each span of so many bits.
    pub span_bits: u8,
    pub count: u64,
    /// The list of lengths can be padded beyond the last block.
    pub length_count: u64,
    pub index_at: u64,
    pub lengths_at: u64,
    pub data_at: u64,
}

pub(super) struct Code {
    /// For each length of code word from the shortest: that length, its lowest word at the top of 64 bits, and its symbol.
    lengths: Vec<(u32, u64, u16)>,
    halves: Vec<[u16; 2]>,
    /// How many values each symbol stands for.
    widths: Vec<u32>,
}

impl Code {
    /// None if the symbols do not fit together.
    pub fn new(shortest: u8, first_symbols: &[u16], halves: Vec<[u16; 2]>) -> Option<Self> {
        let (mut lengths, mut lowest, mut next) = (Vec::new(), 0, *first_symbols.last()?);
        for (extra, &first) in first_symbols.iter().enumerate().rev() {
            let bits = u32::from(shortest) + extra as u32;
            lowest = u64::midpoint(lowest, first.checked_sub(next)?.into());
            next = first;
            lengths.insert(0, (bits, lowest << (64 - bits), first));
        }
        let mut widths = vec![0; halves.len()];
        for symbol in 0..halves.len() {
            measure(symbol, &halves, &mut widths, 0)?;
        }
        Some(Self { lengths, halves, widths })
    }

    fn value(&self, block: &[u8], mut place: u32) -> Option<u16> {
        let mut bit = 0;
        let mut symbol = loop {
            let ahead = u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let &(bits, lowest, first) = self.lengths.iter().find(|&&(_, lowest, _)| ahead >= lowest)?;
            let symbol = usize::from(first) + ((ahead - lowest) >> (64 - bits)) as usize;
            match place.checked_sub(*self.widths.get(symbol)?) {
                Some(rest) => (place, bit) = (rest, bit + bits as usize),
                None => break symbol,
            }
        };
        loop {
            match self.halves[symbol] {
                [value, LEAF] => return Some(value),
                [first, second] => match place.checked_sub(self.widths[usize::from(first)]) {
                    Some(rest) => (place, symbol) = (rest, second.into()),
                    None => symbol = first.into(),
                },
            }
        }
    }
}

/// A symbol stands for at most 256 values, so one that is nested deeper contains itself.
fn measure(symbol: usize, halves: &[[u16; 2]], widths: &mut [u32], depth: u32) -> Option<u32> {
    if *widths.get(symbol)? == 0 {
        let mut width_of = |half: u16| (depth < 256).then(|| measure(half.into(), halves, widths, depth + 1))?;
        widths[symbol] = match halves[symbol] {
            [_, LEAF] => 1,
            [first, second] => width_of(first)?.checked_add(width_of(second)?)?,
        };
    }
    Some(widths[symbol])
}

impl Values {
    pub fn get(&self, file: &RandomAccessFile, number: u64) -> Option<u16> {
        let blocks = match self {
            Self::AllAlike(value) => return Some(*value),
            Self::Packed(blocks) => blocks,
        };
        let (block, place) = blocks.locate(file, number)?;
        // The reader looks a word ahead, and the file's checksum follows the last block.
        let mut bytes = vec![0; (1 << blocks.block_bits) + size_of::<u64>()];
        file.read_exact_at(blocks.data_at + (block << blocks.block_bits), &mut bytes).ok()?;
        blocks.code.value(&bytes, place)
    }
}

impl Blocks {
    /// The block that holds a position's value, and its place there.
    fn locate(&self, file: &RandomAccessFile, number: u64) -> Option<(u64, u32)> {
        let mut entry = [0; INDEX_ENTRY_BYTES as usize];
        file.read_exact_at(self.index_at + (number >> self.span_bits) * INDEX_ENTRY_BYTES, &mut entry).ok()?;
        let mut block = u64::from(u32::from_le_bytes(*entry.first_chunk()?));
        let span = 1 << self.span_bits;
        let mut place = i64::from(u16::from_le_bytes(*entry.last_chunk()?)) + number as i64 % span - span / 2;
        let (mut window, mut window_from) = (Vec::new(), 0);
        let mut length = |block: u64| {
            if !(window_from..window_from + window.len() as u64 / 2).contains(&block) {
                window_from = block.saturating_sub(LENGTHS_PER_READ / 2);
                window.resize(2 * self.length_count.checked_sub(window_from)?.min(LENGTHS_PER_READ) as usize, 0);
                file.read_exact_at(self.lengths_at + 2 * window_from, &mut window).ok()?;
            }
            let stored = window.get(2 * (block - window_from) as usize..)?.first_chunk()?;
            Some(i64::from(u16::from_le_bytes(*stored)) + 1)
        };
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        (block < self.count).then_some((block, place as u32))
    }
}
