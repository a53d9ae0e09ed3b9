//! The options that name one position.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use once_cell::sync::OnceCell;

use super::options::DeckArgs;
use super::ply::Ply;
use super::{Failure, terminal};
use crate::adviser::known::Known;
use crate::chess::{ByColor, Captured, Color, History, fen};
use crate::formats::{pgn, positions, text, time};
use crate::game::{self, Blocked, DEFAULT_TIME_TROUBLE, Deck, Game, View};

#[derive(Args)]
#[command(next_help_heading = "Position (by default, the starting position)")]
pub struct PositionArgs {
    /// A FEN of four to six fields
    #[arg(long, conflicts_with_all = ["pgn", "positions"])]
    fen: Option<String>,
    /// Moves from there, in SAN or UCI form, with returns such as N@b1 among them
    #[arg(long, conflicts_with = "positions")]
    moves: Option<String>,
    /// A position in a game, with its captured pieces and clock; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    pgn: Option<PathBuf>,
    /// Which game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "pgn", conflicts_with_all = ["fen", "positions"])]
    game: Option<NonZeroUsize>,
    /// After this many moves of the game, or after White's move 26. or Black's 26..., before that move's cards
    /// [default: its end]
    #[arg(long, value_name = "N", requires = "pgn", conflicts_with_all = ["fen", "positions"])]
    ply: Option<Ply>,
    /// Many positions: one FEN or EPD per line, then optionally "captured LIST", "clock TIME" and "moves ...";
    /// - is standard input
    #[arg(long, value_name = "FILE")]
    pub(super) positions: Option<PathBuf>,
    /// All captured pieces before any --moves, as N,Bl,q,bd; - for none [default: those missing from the board]
    #[arg(long, value_name = "LIST", conflicts_with_all = ["pgn", "positions"])]
    captured: Option<Captured>,
    /// The defender's remaining time, as 20, 19.5 or 1:30
    #[arg(long, value_name = "TIME", value_parser = time::parse, allow_negative_numbers = true)]
    clock: Option<Duration>,
    /// A defender with this much time or less may not be attacked [default: 20, or the game record's]
    #[arg(long, value_name = "SECONDS", value_parser = time::parse)]
    time_trouble: Option<Duration>,
    /// Standard input can be read only once.
    #[arg(skip)]
    read_game: OnceCell<Game>,
    /// Only `perft` has the flag.
    #[arg(skip)]
    pub(super) chess960: bool,
}

/// A position that a command is asked about.
pub struct Subject {
    pub history: History,
    /// The defender's.
    pub clock: Option<Duration>,
    pub time_trouble: Duration,
}

impl Subject {
    pub fn fen(&self) -> String {
        self.history.position().to_string()
    }

    pub fn blocked(&self) -> Blocked {
        game::blocked_by(&self.history, self.clock, self.time_trouble)
    }

    /// The position as `me` sees it, where the clock is that of `defender`.
    pub(super) fn view(&self, known: &Known, me: Color, defender: Color) -> View {
        let clocks =
            self.clock.map(|clock| ByColor::from_fn(|side| if side == defender { clock } else { time::MAX_TIME }));
        View { clocks, time_trouble: self.time_trouble, ..known.view(me, self.history.clone()) }
    }
}

impl PositionArgs {
    /// The position that the options name, `--positions` aside.
    pub fn subject(&self) -> Result<Subject, Failure> {
        let mut subject = match &self.pgn {
            Some(path) => self.in_game(path)?,
            None => self.subject_of(self.start()?, None),
        };
        let played = subject.history.play_text(self.moves.as_deref().unwrap_or_default());
        played.map_err(|error| Failure::BadInput(format!("--moves: {error}")))?;
        Ok(subject)
    }

    /// A position with its own clock, or else that of `--clock`.
    pub(super) fn subject_of(&self, history: History, clock: Option<Duration>) -> Subject {
        let time_trouble = self.time_trouble.unwrap_or(DEFAULT_TIME_TROUBLE);
        Subject { history, clock: clock.or(self.clock), time_trouble }
    }

    fn start(&self) -> Result<History, Failure> {
        let text = self.fen.as_deref().unwrap_or(fen::START);
        let in_fen = |error: &dyn Display| Failure::BadInput(format!("--fen: {error}"));
        // What was pasted may have its moves on further lines.
        let (pasted, warnings) = if text.trim().contains('\n') {
            let line = positions::parse_line_as(text, self.chess960).map_err(|error| in_fen(&error))?;
            (line.history, line.warnings)
        } else {
            let parsed = fen::parse(text, self.chess960).map_err(|error| in_fen(&error))?;
            (History::new(parsed.position), parsed.warnings)
        };
        warnings.iter().for_each(terminal::warn);
        let mut history = History::with_captured(*pasted.start(), self.captured.unwrap_or(pasted.start_captured()));
        pasted.steps().iter().try_for_each(|&step| history.play(step)).map_err(|error| in_fen(&error))?;
        Ok(history)
    }

    /// The deck that was named. If none was, the usual one with the cards that the game of `--pgn` defines.
    pub fn deck(&self, named: &DeckArgs) -> Result<Deck, Failure> {
        match &self.pgn {
            Some(path) if !named.is_given() => Ok(self.game(path)?.deck_from(&Deck::full())),
            _ => named.load(),
        }
    }

    fn game(&self, path: &Path) -> Result<&Game, Failure> {
        self.read_game.get_or_try_init(|| {
            let input = text::open(path).map_err(Failure::bad_input)?;
            let game = nth_game(input, self.game.map_or(1, NonZeroUsize::get), self.chess960);
            game.map_err(|fault| Failure::BadInput(format!("{}: {fault}", path.display())))
        })
    }

    fn in_game(&self, path: &Path) -> Result<Subject, Failure> {
        let number = self.game.map_or(1, NonZeroUsize::get);
        let in_file = |fault: String| Failure::BadInput(format!("{}: {fault}", path.display()));
        let mut game = self.game(path)?.clone();
        game.warnings().iter().for_each(terminal::warn);
        if let Some(ply) = &self.ply {
            game = ply.of(&game).map_err(|fault| in_file(format!("game {number} {fault}")))?;
        }
        // After further moves, the record no longer knows the defender's clock.
        let recorded = game.clock(game.position().turn()).filter(|_| self.moves.is_none());
        Ok(Subject {
            history: game.history().clone(),
            clock: self.clock.or(recorded),
            time_trouble: self.time_trouble.unwrap_or_else(|| game.time_trouble()),
        })
    }
}

/// Faults in the games before it do not matter.
fn nth_game(input: text::Input, number: usize, chess960: bool) -> Result<Game, String> {
    let mut last = 0;
    for record in pgn::Reader::new(input) {
        match record {
            Ok(record) if record.number == number => {
                return Game::from_pgn(&record.or_chess960(chess960)).map_err(|error| error.to_string());
            }
            Err(error) if error.game == number || error.is_io() => return Err(error.to_string()),
            Ok(record) => last = record.number,
            Err(error) => last = error.game,
        }
    }
    Err(if last == 0 {
        "there is no game".to_owned()
    } else {
        format!("there is no game {number}; the last is game {last}")
    })
}
