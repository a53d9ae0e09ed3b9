//! `exercises`: positions to learn cards by.

use std::num::NonZeroUsize;

use crate::adviser::exercises::{self, Exercise};
use crate::adviser::referee::Referee;
use crate::chess::san;
use crate::cli::Failure;
use crate::cli::answers::print;
use crate::cli::board::Diagram;
use crate::cli::handouts::{study, worksheet};
use crate::cli::options::{DeckArgs, Format, FormatArgs, cards_in, json_line};
use crate::cli::page::Page;
use crate::game::Deck;

#[derive(clap::Args)]
pub struct Args {
    /// The cards to practise, with commas
    cards: String,
    /// How many exercises in all
    #[arg(long, value_name = "N", default_value = "12")]
    count: NonZeroUsize,
    /// Another number gives another choice
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print a worksheet with diagrams and an answer page, as one HTML file
    #[arg(long, conflicts_with_all = ["pgn", "json"])]
    html: bool,
    /// Print a study for Lichess, with a chapter for each exercise
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let deck = args.deck.load()?;
    let series = args.series(&deck)?;
    print(&match args.format.format() {
        _ if args.html => worksheet::html(&series, &deck),
        _ if args.pgn => study::pgn(&series, &deck),
        Format::Json => series.iter().map(json_line).collect(),
        Format::Text(paint) => show(Page::new(paint), &series, &deck),
    })
}

impl Args {
    fn series(&self, deck: &Deck) -> Result<Vec<Exercise>, Failure> {
        let cards = cards_in(deck, &self.cards)?;
        Ok(exercises::from_built_in(&mut Referee::new(), &cards, self.count.get(), self.seed))
    }
}

/// The questions, and after them all the answers.
fn show(mut page: Page, series: &[Exercise], deck: &Deck) -> String {
    for (number, exercise) in (1..).zip(series) {
        page.heading(format_args!("{number}. {}", deck.name(exercise.card)));
        page.line(exercise.question(deck));
        if !exercise.history.steps().is_empty() {
            page.line(format_args!("{} {}", page.dim("The moves:"), exercise.moves_so_far()));
        }
        page.board(&exercise.history, Diagram::new(exercise.position()).facing(exercise.viewer()));
    }
    page.heading("Answers");
    for (number, exercise) in (1..).zip(series) {
        page.line(format_args!("{number:>3}. {}", exercise.answer()));
        if exercise.line.len() > 1 {
            page.line(format_args!("     {} {}", page.dim("Line:"), san::line(exercise.position(), &exercise.line)));
        }
    }
    page.finish()
}
