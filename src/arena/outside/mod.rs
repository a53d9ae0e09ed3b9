//! Any UCI engine as a contestant. It knows only chess, and plays cards as a blind player.

mod process;
mod protocol;
mod readable;
mod session;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use process::Silence;
use protocol::Answer;
pub use readable::Readable;
use session::Session;

use super::contestant::{Allowance, Budget, Choice, Contestant, Fault, MATE_SCORE};
use super::{ArenaError, Book, EngineOption, Settings, Stop};
use crate::chess::{History, Move, Return, san};
use crate::formats::text::excerpt;
use crate::game::{Cause, Game};

/// How long a slow engine may take for one node before it counts as hung.
const TIME_PER_NODE: Duration = Duration::from_micros(100);

pub struct Outside {
    program: PathBuf,
    name: String,
    options: Vec<EngineOption>,
    timeout: Duration,
    stop: Stop,
    /// `None` after a fault, until the engine is needed again.
    session: Option<Session>,
    chess960: bool,
}

impl Outside {
    pub fn start(program: &Path, engine: usize, settings: &Settings, stop: Stop) -> Result<Self, ArenaError> {
        let mut options: Vec<_> = settings.options_of(engine).cloned().collect();
        let chess960 = settings.book.as_ref().is_some_and(Book::has_chess960);
        if chess960 {
            options.push(EngineOption { engine, name: "UCI_Chess960".to_owned(), value: Some("true".to_owned()) });
        }
        let session = Session::start(program, &options, settings.timeout, &stop)?;
        let name = session.name().map_or_else(|| program.display().to_string(), str::to_owned);
        Ok(Self {
            program: program.to_owned(),
            name,
            options,
            timeout: settings.timeout,
            stop,
            session: Some(session),
            chess960,
        })
    }

    /// Refuses an engine that would play on without regard to a node limit. One that just fails will fail in its games.
    pub fn check_node_limit(&mut self) -> Result<(), ArenaError> {
        match self.session()?.ignores_node_limit() {
            Ok(false) => {}
            Ok(true) => {
                let fault = "it ignores `go nodes`, so a match at --nodes would not be fair; use --movetime or --tc";
                return Err(ArenaError::Engine { engine: self.name.clone(), fault: fault.to_owned() });
            }
            Err(_) => self.session = None,
        }
        Ok(())
    }

    fn session(&mut self) -> Result<&mut Session, ArenaError> {
        let session = match self.session.take() {
            Some(session) => session,
            None => Session::start(&self.program, &self.options, self.timeout, &self.stop)?,
        };
        Ok(self.session.insert(session))
    }

    /// Ends the engine, whose state is no longer known, and says why it loses.
    fn forfeit(&mut self, cause: Cause, reason: String) -> Fault {
        self.session = None;
        Fault::Forfeit { cause, reason }
    }

    fn silent(&mut self, silence: Silence) -> Fault {
        match silence {
            Silence::Stopped => Fault::Fatal(ArenaError::Interrupted),
            _ => self.forfeit(Cause::Abandoned, silence.to_string()),
        }
    }

    fn ask(&mut self, history: &History, readable: &Readable, allowance: Allowance) -> Result<Answer, Fault> {
        let patience = match allowance {
            Allowance::Fixed(Budget::Nodes(nodes)) => TIME_PER_NODE.mul_f64(nodes as f64) + self.timeout,
            Allowance::Fixed(Budget::Time(time)) => time + self.timeout,
            Allowance::Clocks { remaining, .. } => remaining[history.position().turn()],
        };
        let command = format!("{}\n{}", readable.command, protocol::go(allowance));
        let answer = self.session().map_err(Fault::Fatal)?.search(&command, patience);
        answer.map_err(|silence| self.silent(silence))
    }

    fn legal_move(&mut self, history: &History, answer: &Answer) -> Result<Move, Fault> {
        let position = history.position();
        let is_meant = |mv: &Move| san::uci(position, *mv, self.chess960).eq_ignore_ascii_case(&answer.best_move);
        let found = position.legal_moves().into_iter().find(is_meant);
        found.ok_or_else(|| {
            self.forfeit(Cause::RulesInfraction, format!("played the illegal move \"{}\"", excerpt(&answer.best_move)))
        })
    }

    /// What the side to move makes of a position, if it says.
    fn score(&mut self, history: &History, budget: Budget) -> Result<Option<i32>, Fault> {
        if let Some(outcome) = history.outcome() {
            return Ok(Some(if outcome.winner().is_some() { -MATE_SCORE } else { 0 }));
        }
        if let Some(forced) = readable::only_en_passant(history.position()) {
            let mut after = history.clone();
            after.push_move(forced);
            return Ok(self.score(&after, budget)?.map(|score| -score));
        }
        let readable = Readable::new(history, self.chess960);
        match self.ask(history, &readable, Allowance::Fixed(budget)) {
            Err(Fault::Forfeit { .. }) if readable.is_beyond_chess => Ok(None),
            answer => Ok(answer?.score),
        }
    }
}

impl Contestant for Outside {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, _seed: u64) -> Result<(), Fault> {
        let timeout = self.timeout;
        let ready = self.session().map_err(Fault::Fatal)?.new_game(timeout);
        ready.map_err(|silence| self.silent(silence))
    }

    fn choose_move(&mut self, game: &Game, allowance: Allowance) -> Result<Choice, Fault> {
        let history = game.history();
        let readable = Readable::new(history, self.chess960);
        let picked =
            |mv, why: &str| Choice { mv, score: None, note: Some(format!("The arena chose this move: {why}.")) };
        if let Some(mv) = readable::only_en_passant(history.position()).filter(|_| readable.lacks_en_passant) {
            return Ok(picked(mv, "en passant is the only move, and the engine cannot be shown that right here"));
        }
        let answer = self.ask(history, &readable, allowance);
        match answer.and_then(|answer| Ok((self.legal_move(history, &answer)?, answer.score))) {
            Ok((mv, score)) => Ok(Choice { mv, score, note: None }),
            Err(Fault::Forfeit { reason, .. }) if readable.is_beyond_chess => {
                let why = format!("plain chess cannot lead to this position, and the engine {reason}");
                Ok(picked(readable::safest_move(history.position()), &why))
            }
            Err(fault) => Err(fault),
        }
    }

    fn choose_return(&mut self, game: &Game, budget: Budget) -> Result<Return, Fault> {
        let returns = game.history().legal_returns();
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
}

impl Drop for Outside {
    fn drop(&mut self) {
        if let Some(session) = self.session.take() {
            session.quit();
        }
    }
}
