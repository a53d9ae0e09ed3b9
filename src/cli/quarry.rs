//! Mines a file of games, positions or puzzles for exercises, and reads no more of it than that takes.

use std::io::Read;
use std::path::Path;

use super::progress::Progress;
use super::{Failure, stream, terminal};
use crate::adviser::exercises::{Find, Miner, Prospector, Wanted};
use crate::chess::History;
use crate::formats::pgn::{self, PgnError, PgnGame};
use crate::formats::positions;
use crate::formats::puzzles::Columns;
use crate::formats::text::{self, Line, Lines, TextError};
use crate::game::{Game, SetupError};

/// What is wanted changes only between batches, so the number of threads cannot change the result.
/// They grow from a few positions to many, since a common card soon has enough.
const FIRST_BATCH: usize = 32;
const LARGEST_BATCH: usize = 2_000;

enum Item {
    Game(Result<PgnGame, PgnError>),
    Position(Result<Line, TextError>),
    Puzzle(Columns, Result<Line, TextError>),
}

/// Why an item gives nothing. The words name its place.
enum Fault {
    Skipped(String),
    Bad(String),
    BadFile(String),
}

/// The positions of `history` from `first_step` steps on.
struct Seam {
    history: History,
    first_step: usize,
    warnings: Vec<String>,
}

/// Feeds the miner. A bad game or line is reported and the rest go on; the answer is whether there was one.
pub(super) fn mine(path: &Path, miner: &mut Miner) -> Result<bool, Failure> {
    let mut progress = Progress::of_file(path);
    let mut items = items(progress.watch(text::open(path).map_err(Failure::bad_input)?)).fuse().peekable();
    let (file, mut has_bad_item) = (path.display(), false);
    if items.peek().is_none() {
        return Err(Failure::BadInput(format!("{file} holds no game, position or puzzle")));
    }
    let mut read = 0;
    while let Some(wanted) = miner.wanted().filter(|_| items.peek().is_some()) {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < (read / 4).clamp(FIRST_BATCH, LARGEST_BATCH)
            && let Some(item) = items.next()
        {
            size += item.size();
            batch.push(item);
        }
        read += size;
        let search = |prospector: &mut Prospector, item: Item| Ok(item.read()?.search(prospector, wanted));
        stream::in_order(batch.into_iter(), Prospector::default, search, |outcome| {
            progress.finish_game(|| {
                match outcome {
                    Ok((finds, positions, warnings)) => {
                        for warning in warnings {
                            terminal::warn(format_args!("{file}: {warning}"));
                        }
                        miner.add(finds, positions);
                    }
                    Err(Fault::Skipped(why)) => terminal::warn(format_args!("{file}: skipped {why}")),
                    Err(Fault::Bad(error)) => {
                        has_bad_item = true;
                        terminal::error(format_args!("{file}: {error}"));
                    }
                    Err(Fault::BadFile(error)) => return Err(Failure::BadInput(format!("{file}: {error}"))),
                }
                Ok(())
            })
        })?;
    }
    Ok(has_bad_item)
}

/// The first line that says anything tells the kind of file.
fn items<'a>(input: impl Read + 'a) -> Box<dyn Iterator<Item = Item> + 'a> {
    let has_content = |line: &Result<Line, TextError>| !line.as_ref().is_ok_and(positions::is_remark);
    let mut lines = Lines::new(input);
    let Some(first) = lines.find(has_content) else { return Box::new(std::iter::empty()) };
    let text = first.as_ref().map_or("", |line| line.text.trim());
    let is_position =
        !text.starts_with('[') && positions::begins_with_board(text) && positions::parse_line(text).is_ok();
    match Columns::of(text).filter(|_| !is_position) {
        Some(columns) => {
            let is_row = move |line: &Result<Line, _>| !line.as_ref().is_ok_and(|line| columns.is_header(&line.text));
            let rows = [first].into_iter().chain(lines).filter(has_content).filter(is_row);
            Box::new(rows.map(move |row| Item::Puzzle(columns, row)))
        }
        None if !text.starts_with('[') && positions::begins_with_board(text) => {
            Box::new([first].into_iter().chain(lines).filter(has_content).map(Item::Position))
        }
        None => Box::new(pgn::Reader::resuming(first, lines).map(Item::Game)),
    }
}

impl Item {
    fn size(&self) -> usize {
        if let Self::Game(Ok(record)) = self { record.moves.len() + 1 } else { 1 }
    }

    fn read(self) -> Result<Seam, Fault> {
        let (place, seam) = match self {
            Self::Game(Err(error)) if error.is_io() => return Err(Fault::BadFile(error.to_string())),
            Self::Game(record) => {
                let record = record.map_err(|error| Fault::Bad(error.to_string()))?;
                let game = Game::from_pgn(&record).map_err(|error| {
                    if error.is_other_variant() {
                        Fault::Skipped(error.to_string())
                    } else {
                        Fault::Bad(error.to_string())
                    }
                })?;
                let seam = Seam { history: game.history().clone(), first_step: 0, warnings: game.warnings().to_vec() };
                (format!("game {}", record.number), Ok(seam))
            }
            Self::Position(line) => {
                let Line { number, text } = line.map_err(|error| unreadable(&error))?;
                let read = positions::parse_line(&text).map_err(|error| error.to_string());
                (format!("line {number}"), read.map(|line| Seam::at_end(line.history, line.warnings)))
            }
            Self::Puzzle(columns, row) => {
                let Line { number, text } = row.map_err(|error| unreadable(&error))?;
                let read = columns.read(&text).map_err(|error| error.to_string());
                (format!("line {number}"), read.map(|history| Seam::at_end(history, Vec::new())))
            }
        };
        let mut seam = seam.map_err(|error| Fault::Bad(format!("{place}: {error}")))?;
        if seam.history.start().needs_chess960() {
            return Err(Fault::Skipped(format!("{place}: {}", SetupError::Chess960)));
        }
        seam.warnings.iter_mut().for_each(|warning| *warning = format!("{place}: {warning}"));
        Ok(seam)
    }
}

fn unreadable(error: &TextError) -> Fault {
    if error.line().is_some() { Fault::Bad(error.to_string()) } else { Fault::BadFile(error.to_string()) }
}

impl Seam {
    fn at_end(history: History, warnings: Vec<String>) -> Self {
        Self { first_step: history.steps().len(), history, warnings }
    }

    fn search(self, prospector: &mut Prospector, wanted: Wanted) -> (Vec<Find>, usize, Vec<String>) {
        let positions = self.history.positions().len() - self.first_step;
        (prospector.search(&self.history, self.first_step, wanted), positions, self.warnings)
    }
}
