//! Short rows of floating-point numbers, written so that the compiler keeps one in vector registers.

pub const LANES: usize = 128;
const VECTOR: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; LANES]);

/// A block of `$value` for each `$lane`. A closure might lose the tier's instructions.
macro_rules! each {
    ($lane:ident => $value:expr) => {{
        let mut block = Block::ZERO;
        for $lane in 0..$crate::train::block::LANES {
            block.0[$lane] = $value;
        }
        block
    }};
}
pub(super) use each;

impl Block {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Self) {
        add_scaled(&mut self.0, factor, &other.0);
    }

    #[inline(always)]
    pub fn times(&self, other: &Self) -> Self {
        each!(lane => self.0[lane] * other.0[lane])
    }

    /// Between 0 and 1.
    #[inline(always)]
    pub fn clipped(&self) -> Self {
        let positive = each!(lane => if self.0[lane] > 0.0 { self.0[lane] } else { 0.0 });
        each!(lane => if positive.0[lane] < 1.0 { positive.0[lane] } else { 1.0 })
    }
}

/// A sum that is still spread over a vector's lanes.
pub type Partial = [f32; VECTOR];

/// Adds the products to `sums`, whose total is then the dot product.
#[inline(always)]
pub fn add_products<const N: usize>(one: &[f32; N], other: &[f32; N], sums: &mut Partial) {
    for first in (0..N).step_by(VECTOR) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += one[first + lane] * other[first + lane];
        }
    }
}

/// Adds `factor` times `row`. It is inlined, so it has its caller's tier, and no tier fuses the two steps.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, row: &[f32; N]) {
    for at in 0..N {
        sums[at] += factor * row[at];
    }
}
