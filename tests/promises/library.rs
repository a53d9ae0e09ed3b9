//! Every public Rust item that has been released, with its type and traits. Without one, the tests do not compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use cardsharp::{Card, Choice, Claim, Engine, Error, Limit, Position, Referee, Ruling, Score, Side, Verdict};

fn is_data<T: Clone + Debug + Eq + Send + Sync>() {}
fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn is_copied<T: Copy + Debug + Eq + Send + Sync>() {}
fn is_tool<T: Default + Debug + Send>() {}
fn is_read<T: FromStr<Err = Error> + Clone>() {}
fn is_shown<T: Display>() {}
fn is_error<T: std::error::Error + 'static>() {}

const _: &[fn()] = &[
    is_key::<Card>,
    is_read::<Card>,
    is_shown::<Card>,
    is_key::<Side>,
    is_key::<Verdict>,
    is_copied::<Limit>,
    is_copied::<Score>,
    is_data::<Choice>,
    is_data::<Claim>,
    is_data::<Ruling>,
    is_data::<Error>,
    is_error::<Error>,
    is_tool::<Position>,
    is_read::<Position>,
    is_tool::<Engine>,
    is_tool::<Referee>,
];

const _: [fn(Card) -> &'static str; 3] = [Card::id, Card::name, Card::definition];
const _: fn() -> Option<Card> = || Card::all().next();

const _: fn(&mut Position, &str) -> Result<(), Error> = Position::play;
const _: fn(&Position) -> String = Position::fen;
const _: fn(&Position) -> Side = Position::turn;
const _: fn(&Position) -> bool = Position::is_over;
const _: [fn(&Position) -> Vec<String>; 2] = [Position::legal_moves, Position::legal_returns];
const _: fn(&Position) -> Vec<&'static str> = Position::attack_blocked_by;
const _: fn(&Position) -> &[String] = Position::warnings;

const _: fn() -> Referee = Referee::new;
const _: fn(&mut Referee, &Position, Card) -> Ruling = Referee::judge;
const _: fn(Ruling) -> (Verdict, String, Vec<Claim>) = |ruling| (ruling.verdict, ruling.reason, ruling.claims);
const _: fn(Claim) -> (Option<Side>, Verdict) = |claim| (claim.side, claim.verdict);
const _: fn(Claim) -> [String; 2] = |claim| [claim.phrase, claim.reason];
const _: fn(Claim) -> [Vec<String>; 2] = |claim| [claim.squares, claim.line];

const _: fn() -> Engine = Engine::new;
const _: fn(&mut Engine, &[Card]) -> Result<(), Error> = |engine, cards| engine.set_cards(cards, cards);
const _: fn(&mut Engine, &Position, Limit) -> Option<Choice> = Engine::search;
const _: fn(&mut Engine, &Position, Limit) -> Vec<Choice> = Engine::rank_returns;
const _: fn(Choice) -> (String, Score, Vec<String>) = |choice| (choice.step, choice.score, choice.line);
const _: [Limit; 3] = [Limit::Depth(1_u32), Limit::Nodes(1_u64), Limit::Time(Duration::ZERO)];

// A user may match these without a catch-all, so they cannot grow either.
const _: fn(Side) = |(Side::White | Side::Black)| {};
const _: fn(Verdict) = |(Verdict::Valid | Verdict::Unclear | Verdict::Invalid)| {};
const _: fn(Score) -> i32 = |(Score::Centipawns(number) | Score::Mate(number))| number;
