//! `bench`: a fixed search, whose node count is the engine's fingerprint.

use serde::Serialize;

use crate::cli::Failure;
use crate::cli::answers::print;
use crate::cli::options::FormatArgs;
use crate::cpu::AnyTier;
use crate::search::{BENCH_DEPTH, MAX_DEPTH, bench_on};
use crate::uci::bench_summary;

#[derive(clap::Args)]
pub struct Args {
    /// The depth of each search
    #[arg(long, default_value_t = BENCH_DEPTH, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    format: FormatArgs,
}

#[derive(Serialize)]
struct Answer {
    nodes: u64,
    nps: u64,
    tier: &'static str,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let tier = AnyTier::best();
    let bench = bench_on(tier, args.depth);
    let json = || Answer { nodes: bench.nodes, nps: bench.nodes_per_second(), tier: tier.name() };
    print(&args.format.format().render(json, |page| {
        page.line(format_args!(
            "Depth {}, {} instructions, {:.2} s",
            args.depth,
            tier.name(),
            bench.time.as_secs_f64()
        ));
        page.line(bench_summary(&bench));
    }))
}
