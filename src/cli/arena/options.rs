//! The options of a match.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::arena::stats::Sprt;
use crate::arena::{
    Adjudication, Book, DrawRule, EngineOption, EngineSpec, HouseRules, Limit, Record, ResignRule, Settings, Shard,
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
    /// Stop as soon as the first engine is shown to be ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Play only this share of the games, counted from 1; `merge` joins the records
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write each game to this file when it ends
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on with the match in the --out file
    #[arg(long, requires = "out")]
    resume: bool,
    /// Show the board and each card's phrase as the game goes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub format: FormatArgs,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    chess: ChessArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// Nodes for a move and its cards; the seed then decides the whole match
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_NODES), conflicts_with_all = ["movetime", "tc"])]
    nodes: Option<u64>,
    /// Milliseconds for a move and its cards [default: 100]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_MOVE_MILLIS), conflicts_with = "tc")]
    movetime: Option<u64>,
    /// Play with clocks: seconds and increment, as in 60+0.6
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
#[command(next_help_heading = "Plain chess")]
struct ChessArgs {
    /// Play without cards
    #[arg(long)]
    chess: bool,
    /// End a game when both engines see one side this far ahead for so many moves, as in 3,600
    #[arg(long, value_name = "MOVES,CP", requires = "chess")]
    adjudicate_resign: Option<ResignRule>,
    /// From this move on, draw a game when both scores stay this close to zero for so many moves, as in 40,8,10
    #[arg(long, value_name = "FROM,MOVES,CP", requires = "chess")]
    adjudicate_draw: Option<DrawRule>,
}

impl MatchArgs {
    pub fn settings(&self, engines: [EngineSpec; 2]) -> Result<Settings, Failure> {
        let cards = if self.chess.chess { None } else { Some(self.cards.rules()?) };
        let book = self.openings.as_deref().map(|path| Book::load(path, cards.is_some(), self.seed)).transpose()?;
        Ok(Settings {
            engines,
            options: self.options.clone(),
            games: self.games,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            seed: self.seed,
            concurrency: self.concurrency.into(),
            limit: self.limit.limit(),
            cards,
            book,
            adjudication: Adjudication { resign: self.chess.adjudicate_resign, draw: self.chess.adjudicate_draw },
            sprt: self.sprt,
            timeout: self.limit.timeout,
            judge_all: self.cards.card_stats,
            watch: self.watch,
        })
    }

    pub fn record(&self) -> Option<Record> {
        self.out.clone().map(|path| Record { path, resume: self.resume })
    }
}

impl LimitArgs {
    fn limit(&self) -> Limit {
        let by_move = Limit::MoveTime(self.movetime.map_or(DEFAULT_MOVE_TIME, Duration::from_millis));
        self.nodes.map(Limit::Nodes).or(self.tc.map(Limit::Clock)).unwrap_or(by_move)
    }
}

impl CardArgs {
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
