//! A fixed search whose node count is the engine's fingerprint.

use std::time::Duration;

use super::{Engine, Limits, Signals};
use crate::chess::History;
use crate::cpu::AnyTier;
use crate::platform::Instant;

pub const BENCH_DEPTH: u32 = 16;

/// The nodes of the fixed search, and the time that they took.
#[derive(Clone, Copy, Debug)]
pub struct Bench {
    pub nodes: u64,
    pub time: Duration,
}

impl Bench {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

pub fn bench() -> Bench {
    bench_on(AnyTier::best(), BENCH_DEPTH)
}

pub fn bench_on(tier: AnyTier, depth: u32) -> Bench {
    let mut engine = Engine::on_tier(tier);
    let mut total = Bench { nodes: 0, time: Duration::ZERO };
    for fen in include_str!("../../tables/bench.fen").lines().filter(|line| !line.starts_with('#')) {
        let history = History::new(fen.parse().expect("the bench positions are valid"));
        engine.clear();
        let started = Instant::now();
        total.nodes += engine.search(&history, &Limits::depth(depth), &Signals::new(), &mut |_| {}).nodes;
        total.time += started.elapsed();
    }
    total
}
