//! `perft`: counts the move sequences of a given length.

use serde::Serialize;

use crate::chess::perft;
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::options::{Format, FormatArgs};
use crate::cli::position::{PositionArgs, Subject};
use crate::uci::{MAX_PERFT_DEPTH, perft_table};

#[derive(clap::Args)]
pub struct Args {
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// Read `KQkq` as the outermost rooks, as Chess960 does, and write castling as king takes rook
    #[arg(long)]
    chess960: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    args.position.chess960 = args.chess960;
    answer_all(&args, &args.position, args.format.format())
}

#[derive(Serialize)]
struct Answer {
    nodes: u64,
}

impl Question for Args {
    type Tools = ();

    fn uses_cards(&self) -> bool {
        false
    }

    fn tools(&self) {}

    fn answer(&self, (): &mut (), subject: &Subject, format: Format) -> String {
        let position = subject.history.position();
        format.render(
            || Answer { nodes: perft::count(position, self.depth) },
            |page| page.line(perft_table(position, self.depth, self.chess960).join("\n")),
        )
    }
}
