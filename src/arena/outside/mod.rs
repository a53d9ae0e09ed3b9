//! Another program as a contestant: a blind player that knows only chess, or a rival that plays its own cards.

mod commands;
mod readable;
mod trials;

use std::time::{Duration, Instant};

pub use readable::Readable;

use super::contestant::{Allowance, Budget, CardSense, ChosenMove, Contestant, MATE_SCORE, Mishap};
use super::{ArenaError, Book, EngineOption, MatchLimit, MatchSettings, Stop};
use crate::cards::CardId;
use crate::chess::{History, Move, Return, san};
use crate::formats::text::excerpt;
use crate::game::{Cause, Game};
use crate::uci::client::{Client, InfoScore, Launch, Reply, Silence, StartError, Wanted};

/// How long a slow engine may take for one node before it counts as hung.
const TIME_PER_NODE: Duration = Duration::from_micros(100);
/// Above any evaluation, and below any mate.
const MAX_CENTIPAWNS: i64 = 30_000;
const MAX_MATE_MOVES: i64 = 1000;

pub struct Outside {
    program: Launch,
    name: String,
    options: Vec<EngineOption>,
    timeout: Duration,
    stop: Stop,
    /// `None` after a fault, until the engine is needed again.
    client: Option<Client>,
    chess960: bool,
    plays_cards: bool,
}

fn centipawns(score: InfoScore) -> i32 {
    match score {
        InfoScore::Centipawns(centipawns) => centipawns.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS) as i32,
        InfoScore::Mate(moves) => {
            let moves = moves.clamp(-MAX_MATE_MOVES, MAX_MATE_MOVES) as i32;
            if moves > 0 { MATE_SCORE - moves } else { -MATE_SCORE - moves }
        }
    }
}

impl Outside {
    pub fn start(
        program: Launch,
        plays_cards: bool,
        engine: usize,
        settings: &MatchSettings,
        stop: Stop,
    ) -> Result<Self, ArenaError> {
        let mut options: Vec<_> = settings.options_of(engine).cloned().collect();
        let chess960 = settings.book.as_ref().is_some_and(Book::has_chess960);
        if chess960 {
            options.push(EngineOption { engine, name: "UCI_Chess960".to_owned(), value: Some("true".to_owned()) });
        }
        let (name, plays_cards) = (program.path.display().to_string(), plays_cards && settings.cards.is_some());
        let mut outside =
            Self { program, name, options, timeout: settings.timeout, stop, client: None, chess960, plays_cards };
        if let Some(name) = outside.client()?.name().map(str::to_owned) {
            outside.name = name;
        }
        Ok(outside)
    }

    /// Refuses an engine that would play on without regard to a node limit or to its cards.
    pub fn try_out(&mut self, settings: &MatchSettings) -> Result<(), ArenaError> {
        if let Some(rules) = settings.cards.as_ref().filter(|_| self.plays_cards) {
            let fault = trials::fault_with_cards(self.client()?, rules.deck.cards(), settings.timeout);
            fault.map_err(|_| ArenaError::Interrupted)?.map_or(Ok(()), |fault| Err(self.error(&fault)))?;
        }
        if matches!(settings.limit, MatchLimit::Nodes(_)) {
            match trials::ignores_node_limit(self.client()?) {
                Ok(false) => {}
                Ok(true) => {
                    let fault =
                        "it ignores `go nodes`, so a match at --nodes would not be fair; use --movetime or --tc";
                    return Err(self.error(&fault));
                }
                // One that just fails will fail in its games.
                Err(_) => self.client = None,
            }
        }
        Ok(())
    }

    fn error(&self, fault: &dyn std::fmt::Display) -> ArenaError {
        ArenaError::Engine { engine: self.program.path.display().to_string(), fault: fault.to_string() }
    }

    fn client(&mut self) -> Result<&mut Client, ArenaError> {
        let options = self.options.iter().map(|option| (option.name.as_str(), option.value.as_deref()));
        let start = || Client::start(&self.program, options, self.timeout, self.stop.signals());
        match self.client.take().map_or_else(start, Ok) {
            Ok(client) => Ok(self.client.insert(client)),
            Err(StartError::Unanswered(_, Silence::Stopped)) => Err(ArenaError::Interrupted),
            Err(fault) => Err(self.error(&fault)),
        }
    }

    /// Ends the engine, whose state is no longer known, and says why it loses.
    fn forfeit(&mut self, cause: Cause, reason: String) -> Mishap {
        self.client = None;
        Mishap::Forfeit { cause, reason }
    }

    fn silent(&mut self, silence: &Silence) -> Mishap {
        match silence {
            Silence::Stopped => Mishap::Fatal(ArenaError::Interrupted),
            _ => self.forfeit(Cause::Abandoned, silence.to_string()),
        }
    }

    /// Sends the game and a `go` for the side that is to act in it.
    fn ask(&mut self, game: &str, wanted: Wanted, limits: &str, patience: Duration) -> Result<Reply, Mishap> {
        let go = match wanted {
            Wanted::Move => "go",
            Wanted::Card => "go attack",
            Wanted::Return => "go return",
        };
        let reply = self.client().map_err(Mishap::Fatal)?.ask(&format!("{game}\n{go} {limits}"), patience);
        let reply = reply.map_err(|silence| self.silent(&silence))?;
        if reply.kind == wanted {
            Ok(reply)
        } else {
            Err(self.foul(format!("answered `{go}` with `{}`", reply.kind.keyword())))
        }
    }

    fn foul(&mut self, reason: String) -> Mishap {
        self.forfeit(Cause::RulesInfraction, reason)
    }

    fn patience(&self, budget: Budget) -> Duration {
        self.timeout.saturating_add(match budget {
            Budget::Nodes(nodes) => TIME_PER_NODE.mul_f64(nodes as f64),
            Budget::Time(time) => time,
        })
    }

    fn search(&mut self, history: &History, game: &str, allowance: Allowance) -> Result<Reply, Mishap> {
        let patience = match allowance {
            Allowance::Fixed(budget) => self.patience(budget),
            Allowance::Clocks { remaining, .. } => remaining[history.position().turn()],
        };
        self.ask(game, Wanted::Move, &commands::limits(allowance), patience)
    }

    fn best_move(&mut self, history: &History, game: &str, allowance: Allowance) -> Result<ChosenMove, Mishap> {
        let (position, Reply { best, score, .. }) = (history.position(), self.search(history, game, allowance)?);
        let is_meant = |mv: &Move| san::uci(position, *mv, self.chess960).eq_ignore_ascii_case(&best);
        match position.legal_moves().into_iter().find(is_meant) {
            Some(mv) => Ok(ChosenMove { mv, score: score.map(centipawns), note: None }),
            None => Err(self.foul(format!("played the illegal move \"{}\"", excerpt(&best)))),
        }
    }

    /// A rival's choice of a card or a return. The clocks are told too, since time trouble depends on them.
    fn decide(&mut self, game: &Game, wanted: Wanted, budget: Budget) -> Result<String, Mishap> {
        let allowances = [Allowance::Fixed(budget)].into_iter().chain(Allowance::on_clocks(game));
        let limits = allowances.map(commands::limits).collect::<Vec<_>>().join(" ");
        Ok(self.ask(&commands::card_game(&game.view(game.actor())), wanted, &limits, self.patience(budget))?.best)
    }

    /// What the side to move makes of a position, if it says.
    fn score(&mut self, history: &History, budget: Budget) -> Result<Option<i32>, Mishap> {
        if let Some(outcome) = history.outcome() {
            return Ok(Some(if outcome.winner().is_some() { -MATE_SCORE } else { 0 }));
        }
        if let Some(forced) = readable::only_en_passant(history.position()) {
            let mut after = history.clone();
            after.push_move(forced);
            return Ok(self.score(&after, budget)?.map(|score| -score));
        }
        let readable = Readable::new(history, self.chess960);
        match self.search(history, &readable.command, Allowance::Fixed(budget)) {
            Err(Mishap::Forfeit { .. }) if readable.is_beyond_chess => Ok(None),
            reply => Ok(reply?.score.map(centipawns)),
        }
    }
}

impl Contestant for Outside {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, _seed: u64) -> Result<(), Mishap> {
        let timeout = self.timeout;
        let ready = self.client().map_err(Mishap::Fatal)?.new_game(timeout);
        ready.map_err(|silence| self.silent(&silence))
    }

    fn choose_move(&mut self, game: &Game, allowance: Allowance) -> Result<ChosenMove, Mishap> {
        let history = game.history();
        if self.plays_cards {
            return self.best_move(history, &commands::card_game(&game.view(game.actor())), allowance);
        }
        let readable = Readable::new(history, self.chess960);
        let picked =
            |mv, why: &str| ChosenMove { mv, score: None, note: Some(format!("The arena chose this move: {why}.")) };
        if let Some(mv) = readable::only_en_passant(history.position()).filter(|_| readable.lacks_en_passant) {
            return Ok(picked(mv, "en passant is the only move, and the engine cannot be shown that right here"));
        }
        match self.best_move(history, &readable.command, allowance) {
            Err(Mishap::Forfeit { reason, .. }) if readable.is_beyond_chess => {
                let why = format!("plain chess cannot lead to this position, and the engine {reason}");
                Ok(picked(readable::safest_move(history.position()), &why))
            }
            choice => choice,
        }
    }

    fn choose_return(&mut self, game: &Game, budget: Budget) -> Result<Return, Mishap> {
        let returns = game.history().legal_returns();
        if self.plays_cards {
            let best = self.decide(game, Wanted::Return, budget)?;
            let legal = best.parse().ok().filter(|placement| returns.contains(placement));
            return legal.ok_or_else(|| self.foul(format!("made the illegal return \"{}\"", excerpt(&best))));
        }
        let mut history = game.history().clone();
        let (start, mut best) = (Instant::now(), (None, returns[0]));
        for (index, &placement) in returns.iter().enumerate() {
            // Time that one search overruns comes out of the next.
            let share = match budget {
                Budget::Nodes(_) => budget.part(returns.len() as u32),
                Budget::Time(_) => budget.without(Budget::Time(start.elapsed())).part((returns.len() - index) as u32),
            };
            history.push_return(placement);
            let score = self.score(&history, share)?;
            history.pop();
            if score > best.0 {
                best = (score, placement);
            }
        }
        Ok(best.1)
    }

    fn card_sense(&self) -> CardSense {
        if self.plays_cards { CardSense::Judges } else { CardSense::Blind }
    }

    fn choose_card(&mut self, game: &Game, offered: &[CardId], budget: Budget) -> Result<Option<CardId>, Mishap> {
        let best = self.decide(game, Wanted::Card, budget)?;
        match offered.iter().find(|card| card.id().eq_ignore_ascii_case(&best)) {
            None if best != "none" => {
                Err(self.foul(format!("played the card \"{}\", which it does not hold", excerpt(&best))))
            }
            card => Ok(card.copied()),
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        if let Some(client) = self.client.take() {
            client.quit();
        }
    }
}
