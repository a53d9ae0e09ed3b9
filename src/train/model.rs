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
/// Floats are added in so many separate sums, since the compiler may not reorder one sum to use vectors.
const LANES: usize = 32;

#[derive(Clone)]
#[repr(align(64))]
pub struct Row(pub [f32; HIDDEN]);

impl Row {
    const ZERO: Self = Self([0.0; HIDDEN]);

    #[inline(always)]
    fn add(&mut self, other: &Self, sign: f32) {
        for unit in 0..HIDDEN {
            self.0[unit] += sign * other.0[unit];
        }
    }
}

/// One number for each weight, in the order of the network's file: weights, or gradients, or their averages.
#[derive(Clone)]
pub struct Numbers(pub Vec<Row>);

/// The inputs by which a member differs from its family, each with the sign of the difference.
type Differences = ArrayVec<(usize, f32), 80>;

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
        let mut shared = [Row::ZERO, Row::ZERO];
        for side in Color::ALL {
            for &input in &parent.inputs[side] {
                shared[side.index()].add(&self.0[input], 1.0);
            }
        }
        let (mut sums, mut shared_gradient, mut loss) = ([Row::ZERO, Row::ZERO], [Row::ZERO, Row::ZERO], 0.0);
        for member in family.members() {
            let differences = Color::ALL.map(|side| parent.differences(&member, side));
            let bucket = bucket(parent.men_of(&member));
            let output_row = |side: usize| OUTPUTS + 2 * bucket + (side ^ member.turn.index());
            let mut logit = self.0[OUTPUT_BIASES].0[bucket];
            for side in 0..2 {
                sums[side].clone_from(&shared[side]);
                for &(input, sign) in &differences[side] {
                    sums[side].add(&self.0[input], sign);
                }
                logit += activate(&sums[side], &self.0[output_row(side)]);
            }
            let predicted = expectation(logit * CENTIPAWNS_PER_LOGIT as f32);
            let error = predicted - expectation(member.score.into());
            let slope = error * predicted * (1.0 - predicted);
            loss += error * error;
            gradient.0[OUTPUT_BIASES].0[bucket] += slope;
            for side in 0..2 {
                let row = output_row(side);
                propagate(slope, &mut sums[side], &self.0[row], &mut gradient.0[row], &mut shared_gradient[side]);
                for &(input, sign) in &differences[side] {
                    gradient.0[input].add(&sums[side], sign);
                }
            }
        }
        for side in Color::ALL {
            for &input in &parent.inputs[side] {
                gradient.0[input].add(&shared_gradient[side.index()], 1.0);
            }
        }
        loss
    }
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    let positive = if sum > 0.0 { sum } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

#[inline(always)]
fn activate(sums: &Row, weights: &Row) -> f32 {
    let mut lanes = [0.0; LANES];
    for (sums, weights) in sums.0.chunks_exact(LANES).zip(weights.0.chunks_exact(LANES)) {
        for lane in 0..LANES {
            lanes[lane] += clip(sums[lane]) * clip(sums[lane]) * weights[lane];
        }
    }
    lanes.iter().sum()
}

/// Turns `sums` into their own gradient, and adds to the gradients of the output weights and the shared sums.
#[inline(always)]
fn propagate(slope: f32, sums: &mut Row, weights: &Row, weight_gradient: &mut Row, shared_gradient: &mut Row) {
    for unit in 0..HIDDEN {
        let active = clip(sums.0[unit]);
        weight_gradient.0[unit] += slope * active * active;
        sums.0[unit] = 2.0 * slope * weights.0[unit] * if active < 1.0 { active } else { 0.0 };
        shared_gradient.0[unit] += sums.0[unit];
    }
}

struct Parent {
    board: Board,
    views: ByColor<Viewpoint>,
    /// With the biases, as an input that is always on.
    inputs: ByColor<ArrayVec<usize, 65>>,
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
        let inputs = views.map(|view| men.iter().map(|&(piece, at)| view.input(piece, at)).chain([BIASES]).collect());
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
    fn differences(&self, member: &Member, side: Color) -> Differences {
        let king = member.changes.iter().find(|(_, now)| *now == Some(Role::King.of(side)));
        let view = king.map_or(self.views[side], |&(square, _)| Viewpoint::new(side, square));
        let mut differences = Differences::new();
        if view == self.views[side] {
            for &(square, now) in &member.changes {
                differences.extend(self.board[square.index()].map(|piece| (view.input(piece, square), -1.0)));
                differences.extend(now.map(|piece| (view.input(piece, square), 1.0)));
            }
        } else {
            let old = self.inputs[side].iter().filter(|&&input| input != BIASES).map(|&input| (input, -1.0));
            let board = member.applied_to(self.board);
            let new = men(&board).map(|(piece, square)| (view.input(piece, square), 1.0));
            differences.extend(old.chain(new).take(differences.capacity()));
        }
        differences
    }
}
