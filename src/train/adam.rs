//! Adam with weight decay.

use super::block::Block;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;
const SMALLEST_SPREAD: f32 = 1e-6;
/// Keeps the averages of unused weights from becoming denormal, which is slow.
const GRADIENT_FLOOR: f32 = 1e-12;
/// The part of training in which the rate rises from nothing, while the averages fill.
const WARM_UP: f32 = 0.02;

/// How far one step goes.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    pub weight_decay: f32,
    pub largest_weight: f32,
}

/// The part of the highest rate to use when `done` of 1 is done.
pub fn schedule(done: f32) -> f32 {
    (done / WARM_UP).min(1.0 - done).max(0.005)
}

/// Weights, with the averages of their gradients and of the squares of those.
#[derive(Clone, Copy)]
pub struct Learner {
    pub weights: Block,
    pub means: Block,
    pub squares: Block,
}

impl Learner {
    pub fn new(weights: &Block) -> Self {
        Self { weights: *weights, means: Block::ZERO, squares: Block::ZERO }
    }

    #[inline(always)]
    pub fn step(&mut self, gradient: &Block, pace: Pace) {
        step([&mut self.weights.0, &mut self.means.0, &mut self.squares.0], &gradient.0, pace);
    }
}

#[inline(always)]
pub fn step([weights, means, squares]: [&mut [f32]; 3], gradient: &[f32], pace: Pace) {
    for (((weight, mean), square), slope) in weights.iter_mut().zip(means).zip(squares).zip(gradient) {
        let slope = slope + GRADIENT_FLOOR;
        *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
        *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
        let push = *mean / (square.sqrt() + SMALLEST_SPREAD) + pace.weight_decay * *weight;
        *weight = (*weight - pace.rate * push).max(-pace.largest_weight).min(pace.largest_weight);
    }
}
