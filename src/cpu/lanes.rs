//! The rows of numbers that the networks' kernels work on, and those kernels in portable code.

pub const WIDTH: usize = 512;

/// Aligned for the widest vectors.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0; WIDTH]);
}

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

/// Adds `factor` times `row`. It is inlined, so it has its caller's tier, and no tier fuses the two steps.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, row: &[f32; N]) {
    for at in 0..N {
        sums[at] += factor * row[at];
    }
}
