//! `review`: the patterns in each game of a file, and how the cards were played.

mod pupil;
mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;

use self::pupil::Pupil;
use crate::adviser::review::{self, Remark, Review, Reviewer, Scope};
use crate::cards::CardSet;
use crate::cli::answers::print;
use crate::cli::options::{DeckArgs, FilterArgs, Format, FormatArgs, PatternArgs, cards_in, json_line};
use crate::cli::page::Page;
use crate::cli::progress::Progress;
use crate::cli::{Failure, stream, terminal};
use crate::formats::pgn::{self, PgnError, PgnGame};
use crate::formats::text::{self, one_line};
use crate::game::{Deck, Game, RecordError, SetupError};

/// Room for a move such as `12... Nbxd7+`.
const MOVE_WIDTH: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file of chess games or card games; - is standard input
    file: PathBuf,
    /// Find only these cards, and leave out the games without them
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["level", "kind", "pattern"])]
    card: Option<String>,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Print the games as PGN, with the remarks as comments, coloured squares and arrows
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Only the games of this player, however the file spells the name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Sum up the patterns that the player makes, suffers and misses, and say what to drill
    #[arg(long, conflicts_with = "pgn")]
    summary: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
}

type Record = Result<PgnGame, PgnError>;

/// What becomes of one game. The messages name it.
enum Outcome<T> {
    Reviewed { result: T, warnings: Vec<String> },
    Skipped(String),
    Bad(RecordError),
    BadFile(PgnError),
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let deck = args.pattern.deck_or(|| args.deck.load())?;
    let pupil = (args.summary || args.player.is_some()).then(|| Pupil::find(&args.file, args.player.as_deref()));
    let pupil = pupil.transpose()?;
    let input = text::open(pupil.as_ref().map_or(&args.file, Pupil::file)).map_err(Failure::bad_input)?;
    let progress = match &pupil {
        Some(pupil) if args.game.is_none() => Progress::of_games(pupil.games()),
        _ => Progress::of_file(&args.file),
    };
    let input = if pupil.is_some() { input } else { Box::new(progress.watch(input)) };
    let records = if args.pgn { pgn::Reader::new(input).with_closing_comments() } else { pgn::Reader::new(input) };
    let wanted = args.game.map(NonZeroUsize::get);
    let is_wanted = |record: &Record| match record {
        Ok(record) => {
            wanted.is_none_or(|number| number == record.number)
                && pupil.as_ref().is_none_or(|pupil| pupil.side_in(record).is_some())
        }
        Err(error) => wanted.is_none_or(|number| number == error.game) || error.is_io(),
    };
    let records = records.filter(is_wanted).take(if wanted.is_some() { 1 } else { usize::MAX });
    let mut records = records.peekable();
    let job = Job::new(args, deck, records.peek())?;
    if records.peek().is_none() {
        let number = wanted.map(|number| format!(" {number}")).unwrap_or_default();
        let whose = pupil.as_ref().map(|pupil| format!(" that {} played", pupil.name())).unwrap_or_default();
        return Err(Failure::BadInput(format!("{}: there is no game{number}{whose}", args.file.display())));
    }
    let all_were_read = if let Some(pupil) = pupil.as_ref().filter(|_| args.summary) {
        summary::run(&job, pupil, records, progress)?
    } else {
        let reviewer = Reviewer::new();
        job.each_game(
            records,
            progress,
            || (),
            |(), record, game| job.review(&reviewer, record, game),
            |text| print(&text),
        )?
    };
    if all_were_read { Ok(()) } else { Err(Failure::Reported) }
}

struct Job<'a> {
    args: &'a Args,
    deck: Deck,
    cards: CardSet,
    format: Format,
}

#[derive(Serialize)]
struct Answer<'a> {
    game: usize,
    white: Option<&'a str>,
    black: Option<&'a str>,
    result: &'a str,
    #[serde(flatten)]
    review: &'a Review,
}

#[derive(Serialize)]
struct BadGame {
    game: usize,
    line: usize,
    error: String,
}

impl Args {
    /// Whether particular cards are sought.
    fn is_search(&self) -> bool {
        self.card.is_some() || self.pattern.is_given()
    }

    fn cards(&self, deck: &Deck) -> Result<CardSet, Failure> {
        match &self.card {
            Some(list) => Ok(cards_in(deck, list)?.into_iter().collect()),
            None => Ok(self.filter.cards(deck)),
        }
    }
}

impl<'a> Job<'a> {
    /// `--card` may name a card that only the records define; the first of them must.
    fn new(args: &'a Args, mut deck: Deck, first: Option<&Record>) -> Result<Self, Failure> {
        if args.cards(&deck).is_err()
            && let Some(game) = first.and_then(|record| Game::from_pgn(record.as_ref().ok()?).ok())
        {
            deck = game.deck_from(&deck);
        }
        let cards = args.cards(&deck)?;
        deck.unjudged_notice(cards).iter().for_each(terminal::warn);
        Ok(Self { args, deck, cards, format: args.format.format() })
    }

    /// A game is reviewed with the cards that it defines, unless others were asked for.
    fn cards_for(&self, game: &Game) -> CardSet {
        let with_its_own = || self.args.cards(&game.deck_from(&self.deck)).ok();
        let brings_cards = !game.own_cards().is_empty() && !self.args.pattern.is_given();
        brings_cards.then(with_its_own).flatten().unwrap_or(self.cards)
    }

    /// Works on every core, and hands each game's result to `take` in the file's order. False if a game was bad.
    fn each_game<Tools, T: Send>(
        &self,
        records: impl Iterator<Item = Record> + Send,
        mut progress: Progress,
        tools: impl Fn() -> Tools + Sync,
        work: impl Fn(&mut Tools, &PgnGame, &Game) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure> + Send,
    ) -> Result<bool, Failure> {
        let mut all_were_read = true;
        let emit = |outcome: Outcome<T>| {
            all_were_read &= !matches!(outcome, Outcome::Bad(_));
            progress.finish_game(|| self.report(outcome)?.map_or(Ok(()), &mut take))
        };
        let outcome = |tools: &mut Tools, record| Self::outcome(record, |record, game| work(tools, record, game));
        stream::in_order(records, tools, outcome, emit)?;
        Ok(all_were_read)
    }

    fn outcome<T>(record: Record, work: impl FnOnce(&PgnGame, &Game) -> T) -> Outcome<T> {
        let record = match record {
            Ok(record) => record,
            Err(error) if error.is_io() => return Outcome::BadFile(error),
            Err(error) => return Outcome::Bad(error.into()),
        };
        let game = match Game::from_pgn(&record) {
            Ok(game) => game,
            Err(error) if error.is_other_variant() => return Outcome::Skipped(error.to_string()),
            Err(error) => return Outcome::Bad(error),
        };
        let in_game = |remark: &dyn std::fmt::Display| format!("game {}: {remark}", record.number);
        if game.history().start().needs_chess960() {
            return Outcome::Skipped(in_game(&SetupError::Chess960));
        }
        let warnings = game.warnings().iter().map(|warning| in_game(warning)).collect();
        Outcome::Reviewed { result: work(&record, &game), warnings }
    }

    fn review(&self, reviewer: &Reviewer, record: &PgnGame, game: &Game) -> String {
        let review = reviewer.review(game, &Scope { parallel: true, ..Scope::new(self.cards_for(game)) });
        let is_left_out = self.args.is_search() && review.is_empty();
        if is_left_out { String::new() } else { self.render(record, game, &review) }
    }

    fn render(&self, record: &PgnGame, game: &Game, review: &Review) -> String {
        if self.args.pgn {
            let annotated = review::annotated(game, review, &self.deck);
            return PgnGame { closing: record.closing.clone(), ..annotated }.to_string();
        }
        let answer = Answer {
            game: record.number,
            white: record.tags.get("White"),
            black: record.tags.get("Black"),
            result: record.given_result().as_str(),
            review,
        };
        let gap = if self.format == Format::Json { "" } else { "\n" };
        self.format.render(|| &answer, |page| self.show(page, &answer)) + gap
    }

    fn show(&self, page: &mut Page, answer: &Answer) {
        let [white, black] = [answer.white, answer.black].map(|name| one_line(name.unwrap_or("?")));
        page.heading(format_args!("Game {}: {white} - {black}, {}", answer.game, answer.result));
        let review = answer.review;
        if self.args.is_search() {
            let mut found: Vec<&Remark> = review.patterns.iter().collect();
            found.sort_by_key(|remark| remark.ply);
            self.in_full(page, "Found", found);
        } else {
            self.in_full(page, "Notable", review.patterns.iter().filter(|remark| remark.notable).collect());
        }
        self.in_full(page, "Wrong claims", review.misclaimed.iter().collect());
        self.in_full(page, "Better returns", review.returns.iter().collect());
        self.in_full(page, "Attacks missed", review.missed.iter().collect());
        if !self.args.is_search() {
            self.in_brief(page, &review.patterns);
        }
    }

    fn in_full(&self, page: &mut Page, title: &str, remarks: Vec<&Remark>) {
        if !remarks.is_empty() {
            page.line(title);
        }
        for remark in remarks {
            let fate =
                remark.played.map_or("", |played| if played { " It was played." } else { " It was not played." });
            page.line(format_args!(
                "  {:MOVE_WIDTH$} {}: {}{fate}",
                remark.after,
                page.bold(self.label(remark)),
                remark.text
            ));
            let last_move = remark.line_text.rsplit(' ').next().unwrap_or_default();
            if !remark.text.contains(last_move) {
                page.line(format_args!("  {:MOVE_WIDTH$} {}", "", page.dim(&remark.line_text)));
            }
        }
    }

    fn in_brief(&self, page: &mut Page, patterns: &[Remark]) {
        let ordinary: Vec<&Remark> = patterns.iter().filter(|remark| !remark.notable).collect();
        if !ordinary.is_empty() {
            page.line("Other patterns, as they arose");
        }
        for remarks in ordinary.chunk_by(|one, next| one.ply == next.ply) {
            let labels: Vec<String> = remarks.iter().map(|remark| self.label(remark)).collect();
            page.line(format_args!("  {:MOVE_WIDTH$} {}", remarks[0].after, labels.join(", ")));
        }
    }

    fn label(&self, remark: &Remark) -> String {
        let name = self.deck.name(remark.card);
        remark.side.map_or_else(|| name.to_string(), |side| format!("{name} ({side})"))
    }

    /// Tells the user of a game's troubles, and gives its result if it has one.
    fn report<T>(&self, outcome: Outcome<T>) -> Result<Option<T>, Failure> {
        let path = self.args.file.display();
        match outcome {
            Outcome::Reviewed { result, warnings } => {
                for warning in warnings {
                    terminal::warn(format_args!("{path}: {warning}"));
                }
                Ok(Some(result))
            }
            Outcome::Skipped(why) => {
                terminal::warn(format_args!("{path}: skipped {why}"));
                Ok(None)
            }
            Outcome::Bad(error) => {
                terminal::error(format_args!("{path}: {error}"));
                let report = BadGame { game: error.game, line: error.line, error: error.to_string() };
                if self.format == Format::Json {
                    print(&json_line(&report))?;
                }
                Ok(None)
            }
            Outcome::BadFile(error) => Err(Failure::BadInput(format!("{path}: {error}"))),
        }
    }
}
