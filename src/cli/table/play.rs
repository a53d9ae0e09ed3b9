//! `play`: the game in the terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::StoreArgs;
use super::commands::{self, HELP, Typed};
use super::screen::{Screen, wrapped};
use crate::adviser::piles::Pile;
use crate::cards::Level;
use crate::chess::{Color, san};
use crate::cli::Failure;
use crate::cli::options::{self, DeckArgs};
use crate::cli::terminal::{self, Paint};
use crate::formats::time::{self, TimeControl};
use crate::formats::{pgn, text};
use crate::game::parse_draws;
use crate::search::Signals;
use crate::table::{
    Action, Caller, ClockSettings, FrameKind, Hint, Mode, Opponent, Seat, Settings, Sitting, Snapshot, Stage, Store,
    Table, TableError, Viewer,
};

const MAX_LINE_BYTES: u64 = 4096;
/// Clears the screen and what has scrolled off it, so that the next player cannot read a hand.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    new: NewGame,
    /// Go on with a saved game, by default the latest unfinished one
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = "", conflicts_with_all = ["NewGame", "deck"])]
    resume: Option<String>,
    /// Go on from a game record
    #[arg(long, value_name = "FILE", conflicts_with_all = ["NewGame", "resume"])]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    store: StoreArgs,
}

#[derive(clap::Args)]
struct NewGame {
    /// Your side against the engine [default: white]
    #[arg(long = "as", value_name = "SIDE", value_parser = options::side)]
    side: Option<Color>,
    /// The engine's strength, from 400 to 3000 [default: all of it]
    #[arg(long, value_name = "N")]
    elo: Option<u32>,
    /// The engine's time for a move
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Two people at one terminal, without the engine
    #[arg(long, conflicts_with_all = ["side", "elo", "movetime"])]
    two: bool,
    /// Play with the cards of this level and below
    #[arg(long)]
    level: Option<Level>,
    /// The cards that White and Black draw per move [default: 2,2]
    #[arg(long, value_name = "W,B", value_parser = parse_draws)]
    draw: Option<[u8; 2]>,
    /// A clock: seconds for the game, plus seconds per move, as in 300+3
    #[arg(long, value_name = "TIME", value_parser = one_period)]
    tc: Option<TimeControl>,
    /// A player with this much time or less cannot be attacked [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = time::parse)]
    time_trouble: Option<std::time::Duration>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Fix the shuffle, and the mistakes of a weakened engine
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

fn one_period(text: &str) -> Result<TimeControl, String> {
    let control = text.parse::<TimeControl>().map_err(|error| error.to_string())?;
    control.moves.map_or(Ok(control), |_| Err("the table's clock has one period, as in 300+3".to_owned()))
}

impl NewGame {
    fn settings(&self) -> Settings {
        let seat = |side: Color| {
            let engine = !self.two && side != self.side.unwrap_or(Color::White);
            let person = Seat::default();
            let draws = self.draw.map_or(person.draws, |draws| draws[side.index()]);
            Seat {
                engine,
                elo: self.elo.filter(|_| engine),
                think_ms: self.movetime.filter(|_| engine),
                draws,
                ..person
            }
        };
        Settings {
            white: seat(Color::White),
            black: seat(Color::Black),
            level: self.level,
            deck: None,
            clock: self
                .tc
                .map(|tc| ClockSettings { seconds: tc.base.as_secs_f64(), increment: tc.increment.as_secs_f64() }),
            time_trouble: self.time_trouble.map(|time| time.as_secs_f64()),
            fen: self.fen.clone(),
            seed: self.seed,
            ..Settings::default()
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut sitting = sit_down(arguments, &Store::new(arguments.store.open()?))?;
    let table = sitting.table()?;
    let facing = if table.snapshot(Viewer::Screen).players[&Color::White].engine { Color::Black } else { Color::White };
    let screen = Screen { paint: Paint::for_stdout(), deck: table.deck().clone(), facing };
    let mut session =
        Session { sitting, screen, opponent: Opponent::default(), hints: Vec::new(), is_hand_on_screen: false };
    say("Type `help` for the commands.")?;
    session.run()?;
    say(&format!("The game is saved. `cardsharp play --resume {}` opens it again.", session.sitting.id()))
}

fn sit_down(arguments: &Arguments, store: &Store) -> Result<Sitting, Failure> {
    let table = match (arguments.resume.as_deref(), &arguments.pgn) {
        (Some(""), _) => {
            let listing = store.list(&Caller::OWNER)?;
            listing.unreadable.iter().for_each(terminal::warn);
            let latest = listing
                .games
                .into_iter()
                .find(|game| game.result.is_none() && matches!(game.mode, Mode::Engine | Mode::OneScreen));
            let latest = latest.ok_or_else(|| Failure::bad_input("there is no unfinished game to resume"))?;
            return Ok(Sitting::resume(store, latest.id)?);
        }
        (Some(id), _) => return Ok(Sitting::resume(store, id.parse()?)?),
        (None, Some(path)) => {
            let file = text::open(path).map_err(Failure::bad_input)?;
            let unusable = |cause: &dyn std::fmt::Display| Failure::BadInput(format!("{}: {cause}", path.display()));
            let record = text::read_to_string(file, pgn::MAX_GAME_BYTES).map_err(|error| unusable(&error))?;
            Table::from_record(&record, &arguments.deck.load()?).map_err(|error| unusable(&error))?
        }
        (None, None) => Table::new(arguments.new.settings(), &arguments.deck.load()?)?,
    };
    Ok(Sitting::begin(store, table)?)
}

fn say(text: &str) -> Result<(), Failure> {
    if text.is_empty() { Ok(()) } else { Ok(writeln!(io::stdout(), "{text}")?) }
}

/// `None` at the end of input.
fn ask(prompt: &str) -> Result<Option<String>, Failure> {
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 == MAX_LINE_BYTES
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    if line.is_empty() || !input.is_terminal() {
        writeln!(io::stdout())?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

struct Session {
    sitting: Sitting,
    screen: Screen,
    opponent: Opponent,
    /// The steps of the present hint that are still to come, the next one last.
    hints: Vec<Hint>,
    is_hand_on_screen: bool,
}

impl Session {
    fn run(&mut self) -> Result<(), Failure> {
        let mut shown = None;
        loop {
            self.let_engine_play()?;
            let snapshot = self.snapshot()?;
            if shown.replace(snapshot.revision) != Some(snapshot.revision) {
                self.hints.clear();
                self.show(&snapshot)?;
            }
            let Some(line) = ask(&self.screen.prompt(&snapshot))? else { return Ok(()) };
            match commands::read(&line, &snapshot, &self.screen.deck) {
                Typed::Quit => return Ok(()),
                typed => match self.answer(typed, &snapshot) {
                    Ok(text) => say(&text)?,
                    Err(error @ (TableError::Storage(_) | TableError::NotFound(_))) => return Err(error.into()),
                    Err(error) => terminal::error(error),
                },
            }
        }
    }

    fn snapshot(&mut self) -> Result<Snapshot, TableError> {
        Ok(self.sitting.table()?.snapshot(Viewer::Screen))
    }

    fn let_engine_play(&mut self) -> Result<(), TableError> {
        while let Some(task) = self.sitting.table()?.task() {
            self.sitting.follow(task.revision, self.opponent.decide(&task, &Signals::default()))?;
        }
        Ok(())
    }

    fn show(&mut self, snapshot: &Snapshot) -> Result<(), Failure> {
        if snapshot.hand.is_none() && std::mem::take(&mut self.is_hand_on_screen) && io::stdout().is_terminal() {
            write!(io::stdout(), "{CLEAR}")?;
        }
        say(&self.screen.board(snapshot, None))?;
        if let Some(frame) = snapshot.frames.iter().rfind(|frame| frame.kind == FrameKind::Move) {
            say(&format!("{} played {}.", snapshot.players[&frame.side].name, frame.numbered()))?;
        }
        say(&wrapped(&self.screen.situation(snapshot)))?;
        match (&snapshot.hand, snapshot.phase) {
            (Some(hand), Stage::Attack) => say(&self.screen.hand(hand, &[], &[Pile::Now])),
            (None, Stage::Attack) => say("`hand` shows your cards; the screen is cleared when your turn ends."),
            _ => Ok(()),
        }
    }

    fn answer(&mut self, typed: Typed, snapshot: &Snapshot) -> Result<String, TableError> {
        Ok(match typed {
            Typed::Act(action) => {
                self.sitting.act(Viewer::Screen, snapshot.revision, &action)?;
                if matches!(action, Action::Sort { .. } | Action::AutoSort { .. }) { "Sorted." } else { "" }.to_owned()
            }
            Typed::Help => HELP.to_owned(),
            Typed::Board | Typed::Quit => self.screen.board(snapshot, None),
            Typed::Flip => {
                self.screen.facing = !self.screen.facing;
                self.screen.board(snapshot, None)
            }
            Typed::Hand => {
                let hand = self.reveal(snapshot)?.hand;
                hand.map(|hand| self.screen.hand(&hand, &snapshot.spent, &Pile::ALL)).unwrap_or_default()
            }
            Typed::Explain(name) => {
                wrapped(&self.screen.card(self.screen.deck.find(&name).map_err(TableError::bad_input)?))
            }
            Typed::Hint => self.hint(snapshot)?,
            Typed::Moves => {
                let position = &snapshot.frames[snapshot.frames.len() - 1].position;
                snapshot.moves.iter().map(|&mv| san::write(position, mv)).collect::<Vec<_>>().join(" ")
            }
            Typed::Log => wrapped(&self.screen.log(&snapshot.frames)),
            Typed::Review => self.review(snapshot)?,
            Typed::Record => self.sitting.table()?.finished_game()?.to_pgn().to_string(),
        })
    }

    /// Between two people, turns the hand face up until the turn ends.
    fn reveal(&mut self, snapshot: &Snapshot) -> Result<Snapshot, TableError> {
        if snapshot.hand.is_none() {
            self.sitting.act(Viewer::Screen, snapshot.revision, &Action::Reveal)?;
            self.is_hand_on_screen = true;
        }
        self.snapshot()
    }

    fn hint(&mut self, snapshot: &Snapshot) -> Result<String, TableError> {
        if self.hints.is_empty() {
            if snapshot.phase != Stage::Answer {
                self.reveal(snapshot)?;
            }
            self.hints =
                self.sitting.table()?.question(Viewer::Screen)?.steps(&Arc::default()).into_iter().rev().collect();
        }
        let Some(hint) = self.hints.pop() else { return Ok(String::new()) };
        let text = wrapped(&hint.text);
        let marked = !hint.marks.squares.is_empty() || !hint.marks.arrows.is_empty();
        Ok(if marked { format!("{}\n{}", self.screen.board(snapshot, Some(&hint.marks)), text) } else { text })
    }

    fn review(&mut self, snapshot: &Snapshot) -> Result<String, TableError> {
        let (moments, complete) = self.sitting.table()?.review(Viewer::Screen, Arc::default())?;
        let mut lines: Vec<_> = moments.iter().map(|moment| self.screen.moment(&snapshot.frames, moment)).collect();
        if !complete {
            lines.push("Time ran out before the end; `cardsharp review` reads the whole of a record.".to_owned());
        }
        Ok(if lines.is_empty() { "Nothing stood out in this game.".to_owned() } else { wrapped(&lines.join("\n")) })
    }
}
