//! The network in floating point, and the gradient of its error on one family.

use arrayvec::ArrayVec;
use rand::prelude::*;

use super::family::{Board, Family, Member};
use crate::chess::{ByColor, Color, Role, Square};
use crate::eval::nnue::{BUCKETS, CENTIPAWNS_PER_LOGIT, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_ONE, Viewpoint, bucket};

const BIASES: usize = INPUTS;
const OUTPUTS: usize = INPUTS + 1;
/// The output biases lie at the start of a row of their own.
const OUTPUT_BIASES: usize = OUTPUTS + 2 * BUCKETS;
pub const ROWS: usize = OUTPUT_BIASES + 1;
/// Keeps a quantised output weight under 128.
pub const LARGEST_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;
const FIRST_SPREAD: f32 = 0.06;
const FIRST_BIAS: f32 = 0.1;
/// Rows are worked on in blocks that fit the vector registers.
const LANES: usize = 32;
const BLOCKS: std::ops::Range<usize> = 0..HIDDEN / LANES;

type Block = [f32; LANES];

#[derive(Clone)]
#[repr(align(64))]
pub struct Row(pub [f32; HIDDEN]);

impl Row {
    const ZERO: Self = Self([0.0; HIDDEN]);

    #[inline(always)]
    fn block(&self, index: usize) -> Block {
        self.0.as_chunks().0[index]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, block: Block) {
        self.0.as_chunks_mut().0[index] = block;
    }

    #[inline(always)]
    fn add(&mut self, index: usize, factor: f32, block: Block) {
        let old = self.block(index);
        self.set(index, each(|lane| old[lane] + factor * block[lane]));
    }
}

/// One number for each weight, in the order of the network's file: weights, or gradients, or their averages.
#[derive(Clone)]
pub struct Numbers(pub Vec<Row>);

/// Inputs that are switched on, with 1, or off, with -1.
type Inputs = ArrayVec<(usize, f32), 80>;

/// The expected result of a score.
pub fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT as f32).exp())
}

impl Numbers {
    pub fn zero() -> Self {
        Self(vec![Row::ZERO; ROWS])
    }

    pub fn random(random: &mut impl Rng) -> Self {
        let mut weights = Self::zero();
        for row in &mut weights.0[..OUTPUT_BIASES] {
            row.0.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
        }
        weights.0[BIASES].0.fill(FIRST_BIAS);
        weights
    }

    /// The weights as the integers of the network's file.
    pub fn quantised(&self) -> impl Iterator<Item = i16> {
        self.0.iter().enumerate().flat_map(|(index, row)| {
            let (one, length) = match index {
                ..OUTPUTS => (HIDDEN_ONE, HIDDEN),
                OUTPUTS..OUTPUT_BIASES => (OUTPUT_ONE, HIDDEN),
                _ => (HIDDEN_ONE * OUTPUT_ONE, BUCKETS),
            };
            row.0[..length].iter().map(move |weight| (weight * one as f32).round() as i16)
        })
    }

    /// Adds the gradient of a family's squared errors to `gradient`, and returns their sum.
    #[inline(always)]
    pub fn learn(&self, family: Family, gradient: &mut Self) -> f32 {
        let parent = Parent::new(family.board());
        let (mut shared, mut shared_gradient, mut active) = ([Row::ZERO; 2], [Row::ZERO; 2], [Row::ZERO; 2]);
        for side in Color::ALL {
            for block in BLOCKS {
                shared[side.index()].set(block, self.summed(block, [0.0; LANES], &parent.inputs[side]));
            }
        }
        let mut loss = 0.0;
        for member in family.members() {
            let differences = [parent.differences(&member, Color::White), parent.differences(&member, Color::Black)];
            let bucket = bucket(parent.men_of(&member));
            let output_row = |side: usize| OUTPUTS + 2 * bucket + (side ^ member.turn.index());
            let mut lanes = [0.0; LANES];
            for side in 0..2 {
                for block in BLOCKS {
                    let sums = self.summed(block, shared[side].block(block), &differences[side]);
                    let (clipped, weights) = (each(|lane| clip(sums[lane])), self.0[output_row(side)].block(block));
                    lanes = each(|lane| lanes[lane] + clipped[lane] * clipped[lane] * weights[lane]);
                    active[side].set(block, clipped);
                }
            }
            let predicted = expectation((self.0[OUTPUT_BIASES].0[bucket] + total(lanes)) * CENTIPAWNS_PER_LOGIT as f32);
            let error = predicted - expectation(member.score.into());
            let slope = error * predicted * (1.0 - predicted);
            loss += error * error;
            gradient.0[OUTPUT_BIASES].0[bucket] += slope;
            for side in 0..2 {
                for block in BLOCKS {
                    let (clipped, weights) = (active[side].block(block), self.0[output_row(side)].block(block));
                    gradient.0[output_row(side)].add(block, slope, each(|lane| clipped[lane] * clipped[lane]));
                    let rising = each(|lane| if clipped[lane] < 1.0 { clipped[lane] } else { 0.0 });
                    let slopes = each(|lane| 2.0 * slope * weights[lane] * rising[lane]);
                    shared_gradient[side].add(block, 1.0, slopes);
                    gradient.spread(block, slopes, &differences[side]);
                }
            }
        }
        for side in Color::ALL {
            for block in BLOCKS {
                gradient.spread(block, shared_gradient[side.index()].block(block), &parent.inputs[side]);
            }
        }
        loss
    }

    #[inline(always)]
    fn summed(&self, block: usize, mut sums: Block, inputs: &[(usize, f32)]) -> Block {
        for &(input, sign) in inputs {
            let weights = self.0[input].block(block);
            sums = each(|lane| sums[lane] + sign * weights[lane]);
        }
        sums
    }

    #[inline(always)]
    fn spread(&mut self, block: usize, slopes: Block, inputs: &[(usize, f32)]) {
        for &(input, sign) in inputs {
            self.0[input].add(block, sign, slopes);
        }
    }
}

#[inline(always)]
fn each(value: impl Fn(usize) -> f32) -> Block {
    let mut block = [0.0; LANES];
    for (lane, number) in block.iter_mut().enumerate() {
        *number = value(lane);
    }
    block
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    let positive = if sum > 0.0 { sum } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

/// Out of line, so that the loops before it keep their lanes in vectors.
#[inline(never)]
fn total(lanes: Block) -> f32 {
    let quarters: [f32; 4] = std::array::from_fn(|quarter| lanes.iter().skip(quarter).step_by(4).sum());
    quarters.iter().sum()
}

struct Parent {
    board: Board,
    views: ByColor<Viewpoint>,
    /// With the biases, as an input that is always on.
    inputs: ByColor<Inputs>,
}

fn men(board: &Board) -> impl Iterator<Item = (crate::chess::Piece, Square)> {
    Square::all().filter_map(|square| Some((board[square.index()]?, square)))
}

impl Parent {
    #[inline(always)]
    fn new(board: Board) -> Self {
        let men: ArrayVec<_, 64> = men(&board).collect();
        let king = |side| men.iter().find(|(piece, _)| *piece == Role::King.of(side)).map_or(Square::A1, |man| man.1);
        let views = ByColor::from_fn(|side| Viewpoint::new(side, king(side)));
        let inputs = views.map(|view| {
            men.iter().map(|&(piece, at)| view.input(piece, at)).chain([BIASES]).map(|input| (input, 1.0)).collect()
        });
        Self { board, views, inputs }
    }

    #[inline(always)]
    fn men_of(&self, member: &Member) -> u32 {
        let gained = |&(square, now): &(Square, Option<_>)| {
            i32::from(now.is_some()) - i32::from(self.board[square.index()].is_some())
        };
        (self.inputs[Color::White].len() as i32 - 1 + member.changes.iter().map(gained).sum::<i32>()) as u32
    }

    #[inline(always)]
    fn differences(&self, member: &Member, side: Color) -> Inputs {
        let king = member.changes.iter().find(|(_, now)| *now == Some(Role::King.of(side)));
        let view = king.map_or(self.views[side], |&(square, _)| Viewpoint::new(side, square));
        let mut differences = Inputs::new();
        if view == self.views[side] {
            for &(square, now) in &member.changes {
                differences.extend(self.board[square.index()].map(|piece| (view.input(piece, square), -1.0)));
                differences.extend(now.map(|piece| (view.input(piece, square), 1.0)));
            }
        } else {
            let old = self.inputs[side].iter().filter(|on| on.0 != BIASES).map(|on| (on.0, -1.0));
            let board = member.applied_to(self.board);
            let new = men(&board).map(|(piece, square)| (view.input(piece, square), 1.0));
            differences.extend(old.chain(new).take(differences.capacity()));
        }
        differences
    }
}
