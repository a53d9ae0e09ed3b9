//! `exercises`: positions to learn cards by.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::adviser::exercises::{self, Exercise, Miner};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, words};
use crate::chess::san;
use crate::cli::answers::print;
use crate::cli::board::Diagram;
use crate::cli::handouts::{study, worksheet};
use crate::cli::options::{DeckArgs, Format, FormatArgs, cards_in, json_line};
use crate::cli::page::Page;
use crate::cli::{Failure, quarry, terminal};
use crate::game::Deck;

#[derive(clap::Args)]
pub struct Args {
    /// The cards to practise, with commas
    cards: String,
    /// Find them in a PGN file, a list of positions or Lichess's puzzle CSV; - is standard input
    /// [default: the built-in set]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many exercises in all
    #[arg(long, value_name = "N", default_value = "12")]
    count: NonZeroUsize,
    /// Another number gives another choice
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print a worksheet with diagrams and an answer page, as one HTML file
    #[arg(long, conflicts_with_all = ["pgn", "json"])]
    html: bool,
    /// Print a study for Lichess, with a chapter for each exercise and the answers apart
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let deck = args.deck.load()?;
    let (series, has_bad_input) = args.series(&deck)?;
    print(&match args.format.format() {
        _ if args.html => worksheet::html(&series, &deck),
        _ if args.pgn => study::pgn(&series, &deck),
        Format::Json => series.iter().map(json_line).collect(),
        Format::Text(paint) => show(Page::new(paint), &series, &deck),
    })?;
    if has_bad_input { Err(Failure::Reported) } else { Ok(()) }
}

impl Args {
    /// The exercises, and whether a part of the file was reported as bad.
    fn series(&self, deck: &Deck) -> Result<(Vec<Exercise>, bool), Failure> {
        let cards = self.judged_cards(deck)?;
        let count = self.count.get();
        let (series, has_bad_input) = match &self.from {
            None => (exercises::from_built_in(&mut Referee::new(), &cards, count, self.seed), false),
            Some(path) => {
                let mut miner = Miner::new(&cards, count);
                let has_bad_input = quarry::mine(path, &mut miner)?;
                (miner.finish(self.seed), has_bad_input)
            }
        };
        self.shortfall(&cards, &series).iter().for_each(terminal::warn);
        Ok((series, has_bad_input))
    }

    /// Each card once, without those that have no pattern.
    fn judged_cards(&self, deck: &Deck) -> Result<Vec<CardId>, Failure> {
        let mut cards = Vec::new();
        for card in cards_in(deck, &self.cards)? {
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        let unjudged: Vec<CardId> = cards.extract_if(.., |card| !card.is_judged()).collect();
        let notice = format!("a card without a pattern has no exercises: {}", words::join(&unjudged, "and"));
        match (cards.is_empty(), unjudged.is_empty()) {
            (true, true) => return Err(Failure::bad_input("name at least one card, as in: exercises fork,pin")),
            (true, false) => return Err(Failure::BadInput(notice)),
            (false, false) => terminal::warn(notice),
            (false, true) => {}
        }
        Ok(cards)
    }

    /// Says what there was too little of, and where to find more.
    fn shortfall(&self, cards: &[CardId], series: &[Exercise]) -> Option<String> {
        let count = self.count.get();
        let lacks = |card: &&CardId| series.iter().all(|exercise| exercise.card != **card);
        let lacking: Vec<&CardId> = cards.iter().filter(lacks).collect();
        let (source, advice) = match &self.from {
            None => ("the built-in set".to_owned(), "; --from FILE finds more in games or puzzles"),
            Some(path) => (path.display().to_string(), ""),
        };
        let found = if lacking.is_empty() {
            format!("only {} of the {count} exercises", series.len())
        } else if count < cards.len() && series.len() == count {
            return Some(format!("--count {count} leaves no room for {}", words::join(&lacking, "and")));
        } else {
            format!("no clear instance of {}", words::join(&lacking, "or"))
        };
        (series.len() < count || !lacking.is_empty()).then(|| format!("{source} has {found}{advice}"))
    }
}

/// The questions, and after them all the answers.
fn show(mut page: Page, series: &[Exercise], deck: &Deck) -> String {
    if series.is_empty() {
        return String::new();
    }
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
