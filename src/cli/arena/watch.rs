//! `--watch`: the board and the cards as a game goes.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crate::arena::{Event, Scene};
use crate::cards::{Claim, Judgement};
use crate::chess::{Color, Step};
use crate::cli::board::Diagram;
use crate::cli::options::Format;
use crate::cli::terminal::{self, BOLD, Paint};
use crate::formats::time;
use crate::game::{Deck, Game};

const CLEAR_SCREEN: &str = "\x1b[H\x1b[J";
const LOG_LINES: usize = 8;
/// Time to read a phrase or a result. The clocks stand still meanwhile.
const READING_TIME: Duration = Duration::from_millis(1500);

pub struct WatchScreen {
    deck: Deck,
    format: Format,
    /// The picture is redrawn in place; otherwise pictures follow one another.
    is_live: bool,
    log: VecDeque<String>,
}

impl WatchScreen {
    pub fn new(deck: Deck, format: Format) -> Self {
        Self { deck, format, is_live: format != Format::Json && io::stdout().is_terminal(), log: VecDeque::new() }
    }

    pub fn show(&mut self, event: &Event<'_>) -> io::Result<()> {
        match event {
            Event::Scene(game, Scene::Moved) => self.draw(game, None, moved(game)),
            Event::Scene(game, Scene::Returned) => self.draw(game, None, returned(game)),
            Event::Scene(game, Scene::Attacked(judgement)) => {
                self.draw(game, judgement.claims.first(), self.attacked(game, judgement))?;
                self.linger();
                Ok(())
            }
            Event::Finished(..) => {
                self.linger();
                Ok(())
            }
        }
    }

    fn linger(&self) {
        if self.is_live {
            std::thread::sleep(READING_TIME);
        }
    }

    fn attacked(&self, game: &Game, judgement: &Judgement) -> String {
        let own_phrase = self.deck.phrase(judgement.card).map(str::to_owned);
        let phrase = own_phrase.or_else(|| judgement.claims.first().map(Claim::phrase)).unwrap_or_default();
        format!("{} plays {}: \"{phrase}\"", game.attacker(), self.deck.name(judgement.card))
    }

    fn draw(&mut self, game: &Game, claim: Option<&Claim>, news: String) -> io::Result<()> {
        if !self.is_live || game.history().steps().len() == 1 {
            self.log.clear();
        }
        self.log.push_back(news);
        self.log.extend(game.ending().map(|ending| format!("{ending}.")));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));

        let paint = if let Format::Text(paint) = self.format { paint } else { Paint::Plain };
        let mut picture = if self.is_live { CLEAR_SCREEN.to_owned() } else { "\n".to_owned() };
        let board = Diagram::new(game.position()).with_move(game.history().last_move()).with_claim(claim).draw(paint);
        let title = paint.styled(BOLD, format!("Game {}", game.tags().get("Round").unwrap_or_default()));
        let (black, white) = (player(game, Color::Black), player(game, Color::White));
        let _ = writeln!(picture, "{title}\n{black}\n{}\n{white}\n", board.trim_end());
        for line in &self.log {
            let _ = writeln!(picture, "{}", terminal::escaped(line));
        }
        // Standard output is kept for the JSON.
        if self.format == Format::Json {
            io::stderr().write_all(picture.as_bytes())
        } else {
            io::stdout().write_all(picture.as_bytes())
        }
    }
}

fn player(game: &Game, color: Color) -> String {
    let mut line = format!("{color}: {}", terminal::escaped(game.tags().get(&color.to_string()).unwrap_or_default()));
    if game.has_cards() {
        let _ = write!(line, ", {} cards", game.hand(color).len());
    }
    if let Some(clock) = game.clock(color) {
        let _ = write!(line, ", {}", time::hms(clock));
    }
    line
}

fn moved(game: &Game) -> String {
    let last = game.history().moves().next_back();
    last.map(|(before, mv)| crate::chess::san::line(before, &[mv])).unwrap_or_default()
}

fn returned(game: &Game) -> String {
    let Some(Step::Return(placement)) = game.history().steps().last() else { return String::new() };
    format!("{} puts a {} back on {}.", !game.attacker(), placement.role, placement.square)
}
