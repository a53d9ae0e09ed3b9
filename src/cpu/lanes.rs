//! The rows of numbers that the networks' kernels work on, and those kernels in portable code.

pub const WIDTH: usize = 512;

/// Aligned for the widest vectors.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0; WIDTH]);
}

/// The units of the card network's hidden layer.
pub const UNITS: usize = 32;

/// For each unit, the weights of two inputs.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct PairWeights(pub [[i16; 2]; UNITS]);

// Out of line, the compiler knows that the rows do not overlap, and uses the platform's baseline vectors.

#[inline(never)]
pub(super) fn add(sum: &mut Row, row: &Row) {
    for unit in 0..WIDTH {
        sum.0[unit] = sum.0[unit].wrapping_add(row.0[unit]);
    }
}

#[inline(never)]
pub(super) fn subtract(sum: &mut Row, row: &Row) {
    for unit in 0..WIDTH {
        sum.0[unit] = sum.0[unit].wrapping_sub(row.0[unit]);
    }
}

#[inline(never)]
pub(super) fn combine<const N: usize>(after: &mut Row, before: &Row, plus: &Row, minus: [&Row; N]) {
    for unit in 0..WIDTH {
        let mut sum = before.0[unit].wrapping_add(plus.0[unit]);
        for row in minus {
            sum = sum.wrapping_sub(row.0[unit]);
        }
        after.0[unit] = sum;
    }
}

#[inline(never)]
pub(super) fn squared_dot(values: &Row, ceiling: i16, weights: &Row) -> i32 {
    let mut sum = 0_i32;
    for unit in 0..WIDTH {
        let active = values.0[unit].max(0).min(ceiling);
        sum = sum.wrapping_add(i32::from(active.wrapping_mul(weights.0[unit])) * i32::from(active));
    }
    sum
}

#[inline(never)]
pub(super) fn weigh_pairs<const N: usize>(pairs: &[[i16; 2]; N], weights: &[PairWeights; N]) -> [i32; UNITS] {
    let mut sums = [0_i32; UNITS];
    for (pair, weights) in pairs.iter().zip(weights) {
        for (sum, weights) in sums.iter_mut().zip(&weights.0) {
            let product = |at: usize| i32::from(pair[at]) * i32::from(weights[at]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
    }
    sums
}

/// Both numbers as one, as they lie in memory.
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
#[inline(always)]
pub(super) fn joined([first, second]: [i16; 2]) -> i32 {
    i32::from(first as u16) | i32::from(second) << 16
}
