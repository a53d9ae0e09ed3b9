//! The quantised weights, their file, and the output layer.

use once_cell::sync::Lazy;

use super::{CENTIPAWNS_PER_LOGIT, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_BUCKETS, OUTPUT_ONE, PLACEMENTS};
use crate::cpu::{Row, Tier};
use crate::eval::UNITS_PER_CENTIPAWN;

/// Starts a network's file; the digit is the format's version. Little-endian `i16` follow, in the order of the fields.
const SIGNATURE: &[u8; 8] = b"CSNNUE_2";
/// Format 1 had no king buckets, so its inputs serve for each.
const FIRST_SIGNATURE: &[u8; 8] = b"CSNNUE_1";
pub const ROWS: usize = INPUTS + 1 + 2 * OUTPUT_BUCKETS;

/// `tables/network.bin`, unless the build names another file.
const BUILT_IN_FILE: &[u8] = include_bytes!(env!("CARDSHARP_NETWORK"));
const _: () = assert!(BUILT_IN_FILE.len() == SIGNATURE.len() + 2 * Network::SIZE, "the network has another shape");

/// Bytes that are not a network of this shape.
#[derive(Debug, thiserror::Error)]
#[error("this is not a network with {INPUTS} inputs and {HIDDEN} hidden units")]
pub struct NetworkError;

pub struct Network {
    /// A row for each input, the hidden biases, then for each bucket the mover's and the other side's output weights.
    rows: Box<[Row; ROWS]>,
    output_biases: [i16; OUTPUT_BUCKETS],
}

impl Network {
    /// How many numbers a network has.
    pub const SIZE: usize = ROWS * HIDDEN + OUTPUT_BUCKETS;

    /// The network that is compiled in.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: Lazy<Network> =
            Lazy::new(|| Network::from_bytes(BUILT_IN_FILE).expect("the built-in network fits the code"));
        &BUILT_IN
    }

    /// The network that the verdicts were worked out and measured with. Training the playing one changes no verdict.
    pub fn of_referee() -> &'static Self {
        static OF_REFEREE: Lazy<Network> = Lazy::new(|| {
            Network::from_bytes(include_bytes!("../../../tables/referee_network.bin")).expect("it fits the code")
        });
        &OF_REFEREE
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (stored_inputs, bytes) = match bytes.split_first_chunk() {
            Some((SIGNATURE, rest)) => (INPUTS, rest),
            Some((FIRST_SIGNATURE, rest)) => (PLACEMENTS, rest),
            _ => return Err(NetworkError),
        };
        let left_out = INPUTS - stored_inputs;
        if bytes.len() != 2 * (Self::SIZE - left_out * HIDDEN) {
            return Err(NetworkError);
        }
        let start = |row: usize| HIDDEN * if row < INPUTS { row % stored_inputs } else { row - left_out };
        let number = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        let rows: Vec<Row> =
            (0..ROWS).map(start).map(|first| Row(std::array::from_fn(|unit| number(first + unit)))).collect();
        let output_biases = std::array::from_fn(|bucket| number(start(ROWS) + bucket));
        Ok(Self { rows: rows.try_into().map_err(|_| NetworkError)?, output_biases })
    }

    /// The file of a network with these numbers.
    pub fn file(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
        SIGNATURE.iter().copied().chain(numbers.flat_map(i16::to_le_bytes)).collect()
    }

    /// Tells this network from others, for weights that were fitted to its first layer.
    pub fn fingerprint(&self) -> u32 {
        self.biases().0.iter().fold(0, |hash: u32, &bias| hash.wrapping_mul(31).wrapping_add(bias as u32))
    }

    /// In the order of the file.
    pub fn numbers(&self) -> impl Iterator<Item = i16> {
        self.rows.iter().flat_map(|row| row.0).chain(self.output_biases)
    }

    #[inline(always)]
    pub(super) fn weights(&self, input: usize) -> &Row {
        &self.rows[input]
    }

    #[inline(always)]
    pub(super) fn biases(&self) -> &Row {
        &self.rows[INPUTS]
    }

    /// The evaluation for the side to move, from both sides' first layers.
    #[inline(always)]
    pub(super) fn output(&self, tier: impl Tier, mover: &Row, other: &Row, bucket: usize) -> i32 {
        let weights = &self.rows[INPUTS + 1 + 2 * bucket..];
        let sum = tier.squared_dot(mover, HIDDEN_ONE as i16, &weights[0]).wrapping_add(tier.squared_dot(
            other,
            HIDDEN_ONE as i16,
            &weights[1],
        ));
        let logit = i64::from(sum / HIDDEN_ONE + i32::from(self.output_biases[bucket]));
        (logit * i64::from(CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }
}
