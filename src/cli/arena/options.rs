//! The options of a match.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};

use super::output::is_standard_output;
use crate::arena::stats::{EloModel, Sprt};
use crate::arena::{
    Adjudication, Book, DrawRule, EngineOption, EngineSpec, EngineText, HouseRules, MatchLimit, MatchSettings,
    RecordFile, ResignRule, Shard,
};
use crate::cards::Level;
use crate::cli::options::{DeckArgs, FormatArgs};
use crate::cli::{Failure, terminal};
use crate::formats::time::{self, TimeControl};
use crate::game::{DEFAULT_DRAW, DEFAULT_TIME_TROUBLE, parse_draws};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
const MAX_GAMES: i64 = 10_000_000;
const MAX_CONCURRENCY: i64 = 1024;
const MAX_NODES: u64 = 1_000_000_000_000;
const MAX_MOVE_MILLIS: u64 = 24 * 3600 * 1000;

#[derive(Args)]
pub struct MatchArgs {
    /// How many games; they come in pairs with the same opening and shuffle, and colours swapped
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// Decides the openings and the shuffles
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY))]
    concurrency: u16,
    /// An EPD or PGN book; without one, the seed picks the first four plies
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Set an option of the first or the second engine, as in 1:Hash=64; may be repeated
    #[arg(long = "option", value_name = "N:NAME=VALUE")]
    options: Vec<EngineOption>,
    /// One argument for the command line of the first or the second engine, as in 2:--weights=big; may be repeated
    #[arg(long, value_name = "N:TEXT")]
    engine_arg: Vec<EngineText>,
    /// The working folder of the first or the second engine
    #[arg(long, value_name = "N:FOLDER")]
    engine_dir: Vec<EngineText>,
    /// Stop as soon as the first engine is shown to be ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// The Elo of --sprt: logistic, or normalized as is the default of fastchess [default: logistic]
    #[arg(long, value_name = "MODEL", requires = "sprt")]
    sprt_model: Option<EloModel>,
    /// Play only this share of the games, counted from 1; `merge` joins the records
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write each game to this file when it ends; - is standard output, and the result then goes to standard error
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on with the match in the --out file
    #[arg(long, requires = "out")]
    resume: bool,
    /// Write the mover's score after each move of the record
    #[arg(long, requires = "out")]
    scores: bool,
    /// Show the board and each card's phrase as the game goes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub format: FormatArgs,
    #[command(flatten)]
    limit: MatchLimitArgs,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    chess: ChessArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct MatchLimitArgs {
    /// Nodes for a move and its cards; the seed then decides the whole match
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_NODES), conflicts_with_all = ["movetime", "tc"])]
    nodes: Option<u64>,
    /// Milliseconds for a move and its cards [default: 100]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_MOVE_MILLIS), conflicts_with = "tc")]
    movetime: Option<u64>,
    /// Play with clocks: seconds and increment, as in 60+0.6, or for each period of moves, as in 40/60
    #[arg(long, value_name = "TIME+INC")]
    tc: Option<TimeControl>,
    /// How long an outside engine may take to start, or be silent beyond its limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = time::parse)]
    timeout: Duration,
}

#[derive(Args)]
#[command(next_help_heading = "Cards")]
struct CardArgs {
    /// Cards that the first and the second engine draw per move [default: 2,2]
    #[arg(long, value_name = "N,N", value_parser = parse_draws)]
    draw: Option<[u8; 2]>,
    /// Use only the cards of this level and below: beginner, intermediate or expert
    #[arg(long, value_name = "L")]
    level: Option<Level>,
    #[command(flatten)]
    deck: DeckArgs,
    /// A defender with this much time or less may not be attacked [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = time::parse)]
    time_trouble: Option<Duration>,
    /// Judge every held card at every chance, and list all cards in the closing table; slower, with the same games
    #[arg(long)]
    card_stats: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Plain chess", group = ArgGroup::new("plain").args(["chess", "chess960"]).multiple(true))]
struct ChessArgs {
    /// Play without cards
    #[arg(long)]
    chess: bool,
    /// Read `KQkq` in the book as the outermost rooks, as Chess960 does; implies --chess
    #[arg(long, requires = "openings")]
    chess960: bool,
    /// End a game when both engines see one side this far ahead for so many moves, as in 3,600
    #[arg(long, value_name = "MOVES,CP", requires = "plain")]
    adjudicate_resign: Option<ResignRule>,
    /// From this move on, draw a game when both scores stay this close to zero for so many moves, as in 40,8,10
    #[arg(long, value_name = "FROM,MOVES,CP", requires = "plain")]
    adjudicate_draw: Option<DrawRule>,
}

impl MatchArgs {
    pub fn settings(&self, engines: [EngineSpec; 2]) -> Result<MatchSettings, Failure> {
        if self.prints_games() && (self.resume || self.watch) {
            return Err(Failure::bad_input("--resume and --watch cannot be used with --out -; name a file"));
        }
        let is_plain = self.chess.chess || self.chess.chess960;
        for flag in self.cards.given().filter(|_| is_plain) {
            terminal::warn(format_args!("{flag} has no effect in plain chess"));
        }
        let cards = if is_plain { None } else { Some(self.cards.rules()?) };
        let load = |path| Book::load(path, cards.is_some(), self.chess.chess960, self.seed);
        let book = self.openings.as_deref().map(load).transpose()?;
        Ok(MatchSettings {
            engines,
            options: self.options.clone(),
            arguments: self.engine_arg.clone(),
            folders: self.engine_dir.clone(),
            games: self.games,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            seed: self.seed,
            concurrency: self.concurrency.into(),
            limit: self.limit.limit(),
            cards,
            book,
            adjudication: Adjudication { resign: self.chess.adjudicate_resign, draw: self.chess.adjudicate_draw },
            sprt: self.sprt.map(|sprt| Sprt { model: self.sprt_model.unwrap_or_default(), ..sprt }),
            timeout: self.limit.timeout,
            judge_all: self.cards.card_stats,
            watch: self.watch,
            record_scores: self.scores,
        })
    }

    pub fn record(&self) -> Option<RecordFile> {
        self.out.clone().filter(|_| !self.prints_games()).map(|path| RecordFile { path, resume: self.resume })
    }

    pub fn prints_games(&self) -> bool {
        self.out.as_deref().is_some_and(is_standard_output)
    }
}

impl MatchLimitArgs {
    fn limit(&self) -> MatchLimit {
        let by_move = MatchLimit::MoveTime(self.movetime.map_or(DEFAULT_MOVE_TIME, Duration::from_millis));
        self.nodes.map(MatchLimit::Nodes).or(self.tc.map(MatchLimit::Clock)).unwrap_or(by_move)
    }
}

impl CardArgs {
    fn given(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            ("--draw", self.draw.is_some()),
            ("--level", self.level.is_some()),
            ("--deck", self.deck.is_given()),
            ("--time-trouble", self.time_trouble.is_some()),
            ("--card-stats", self.card_stats),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    fn rules(&self) -> Result<HouseRules, Failure> {
        let deck = self.deck.load()?.limited_to(self.level.unwrap_or(Level::Expert));
        if deck.cards().is_empty() {
            return Err(Failure::bad_input("the deck has no card of that --level"));
        }
        let (deck, left_out) = deck.for_an_engine();
        left_out.iter().for_each(terminal::warn);
        if deck.cards().is_empty() {
            return Err(Failure::bad_input("no card of the deck has a pattern, so engines cannot play with it"));
        }
        let time_trouble = self.time_trouble.unwrap_or(DEFAULT_TIME_TROUBLE);
        Ok(HouseRules { deck, draws: self.draw.unwrap_or([DEFAULT_DRAW; 2]), time_trouble })
    }
}
