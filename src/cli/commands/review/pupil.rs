//! The player whom `--player` means. All names must be known before one is matched, so the file is read twice.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::chess::Color;
use crate::cli::progress::Progress;
use crate::cli::{Failure, terminal};
use crate::formats::pgn::{self, PgnGame};
use crate::formats::players::{self, PlayerError, Roster};
use crate::formats::text;

pub struct Pupil {
    spellings: Vec<String>,
    games: usize,
    file: PathBuf,
    /// What came from a pipe.
    copy: Option<NamedTempFile>,
}

impl Pupil {
    pub fn find(file: &Path, name: Option<&str>) -> Result<Self, Failure> {
        let copy = (file == Path::new("-") || !file.is_file()).then(|| copy_of(file)).transpose()?;
        let mut pupil = Self { spellings: Vec::new(), games: 0, file: file.to_owned(), copy };
        let in_file = |fault: &dyn std::fmt::Display| format!("{}: {fault}", file.display());
        let roster = roster(pupil.file()).map_err(|fault| Failure::BadInput(in_file(&fault)))?;
        let Some(name) = name else {
            let names = roster.spellings();
            let offer = format!("the file has {}", players::quoted(&names));
            let offer = if names.is_empty() { PlayerError::Nameless.to_string() } else { offer };
            return Err(Failure::BadInput(format!("--summary needs --player NAME; {offer}")));
        };
        let player = roster.find(name).map_err(|fault| Failure::BadInput(in_file(&fault)))?;
        if !player.doubtful.is_empty() {
            let names = players::quoted(&player.doubtful);
            terminal::warn(in_file(&format_args!("left out the games of {names}, who may be somebody else")));
        }
        let against_self: usize = player.spellings.iter().map(|spelling| roster.games_against_self(spelling)).sum();
        if against_self > 0 {
            let fault = format_args!("left out the games in which both players have that name: {against_self}");
            terminal::warn(in_file(&fault));
        }
        pupil.games = player.spellings.iter().map(|spelling| roster.games(spelling)).sum();
        pupil.spellings = player.spellings;
        Ok(pupil)
    }

    /// Where the games can be read again.
    pub fn file(&self) -> &Path {
        self.copy.as_ref().map_or(&self.file, NamedTempFile::path)
    }

    pub fn name(&self) -> &str {
        &self.spellings[0]
    }

    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    pub fn games(&self) -> usize {
        self.games
    }

    pub fn side_in(&self, game: &PgnGame) -> Option<Color> {
        let plays =
            |side| players::name_in(game, side).is_some_and(|name| self.spellings.iter().any(|own| own == name));
        [Color::White, Color::Black].into_iter().find(|&side| plays(side) && !plays(!side))
    }
}

fn copy_of(file: &Path) -> Result<NamedTempFile, Failure> {
    let mut input = text::open(file).map_err(Failure::bad_input)?;
    let copied = NamedTempFile::new().and_then(|mut copy| io::copy(&mut input, &mut copy).map(|_| copy));
    copied.map_err(|cause| Failure::Other(format!("{}: cannot keep a copy to read twice: {cause}", file.display())))
}

/// Games that cannot be read are reported on the second reading, unless there are no others.
fn roster(file: &Path) -> Result<Roster, Box<dyn std::error::Error>> {
    let (mut roster, mut has_games, mut first_fault) = (Roster::default(), false, None);
    let progress = Progress::of_file(file);
    for record in pgn::Reader::new(progress.watch(text::open(file)?)) {
        match record {
            Ok(record) => {
                roster.add(&record);
                has_games = true;
            }
            Err(fault) if fault.is_io() => return Err(fault.into()),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    if has_games { Ok(roster) } else { Err(first_fault.map_or_else(|| "there is no game".into(), Into::into)) }
}
