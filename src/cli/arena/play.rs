//! `selfplay` and `match`.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::options::MatchArgs;
use super::summary;
use super::watch::WatchScreen;
use crate::arena::stats::{self, Tally};
use crate::arena::{EngineSpec, Event, Match, Round, Stop};
use crate::cli::answers::print;
use crate::cli::{Failure, terminal};
use crate::game::Game;

const BAR: &str = "{bar:24} {pos}/{len} games, {eta} left  {wide_msg}";
const BAR_TICK: Duration = Duration::from_secs(1);

pub fn run(engines: [EngineSpec; 2], arguments: &MatchArgs) -> Result<(), Failure> {
    let settings = arguments.settings(engines)?;
    settings.warnings().iter().for_each(terminal::warn);
    let (stop, record) = (Stop::default(), arguments.record());
    let on_signal = stop.clone();
    ctrlc::set_handler(move || on_signal.request()).map_err(Failure::other)?;
    let mut contest = Match::prepare(settings, record.as_ref(), stop.clone())?;

    let format = arguments.format.format();
    let deck = contest.settings().cards.as_ref().map(|rules| rules.deck.clone()).unwrap_or_default();
    let mut screen = arguments.watch.then(|| WatchScreen::new(deck.clone(), format));
    let progress = MatchProgress::new(contest.settings().rounds().count() as u64, contest.tally(), arguments.watch);
    let mut shown = Ok(());
    let outcome = contest.run(&mut |event| {
        if let Event::Finished(round, game, tally) = event {
            progress.finished(round, game, tally);
            if arguments.prints_games() && shown.is_ok() {
                shown = progress.bar.suspend(|| print(&game.to_pgn().to_string())).inspect_err(|_| stop.request());
            }
        }
        if let (Some(screen), Ok(())) = (&mut screen, &shown) {
            shown = screen.show(&event).map_err(Failure::from).inspect_err(|_| stop.request());
        }
    });
    progress.bar.finish_and_clear();
    shown?;

    let games = contest.tally().score.games();
    let print =
        || summary::print(contest.tally(), &deck, contest.settings().judge_all, format, arguments.prints_games());
    let printed = if outcome.is_ok() || games > 0 { print() } else { Ok(()) };
    if outcome.is_err()
        && let Some(record) = record.filter(|record| record.path.is_file())
    {
        terminal::note(format!(
            "{} holds the {games} finished games; --resume goes on from there",
            record.path.display()
        ));
    }
    outcome?;
    Ok(printed?)
}

/// A bar on a terminal, and a line for each game in a log.
struct MatchProgress {
    bar: ProgressBar,
    games: u64,
}

impl MatchProgress {
    fn new(games: u64, tally: &Tally, watching: bool) -> Self {
        let bar = if watching { ProgressBar::hidden() } else { ProgressBar::new(games) };
        bar.set_style(ProgressStyle::with_template(BAR).expect("the template is well formed"));
        if tally.score.games() > 0 {
            terminal::note(format!("resuming after {} games: {}", tally.score.games(), summary::running_score(tally)));
            bar.set_position(tally.score.games());
            bar.reset_eta();
        }
        if !bar.is_hidden() {
            bar.enable_steady_tick(BAR_TICK);
        }
        Self { bar, games }
    }

    fn finished(&self, round: Round, game: &Game, tally: &Tally) {
        if let Some((color, reason)) = stats::forfeit(game) {
            let name = &tally.names[round.engine(color)];
            self.bar.suspend(|| terminal::warn(format!("game {round}: {name} ({color}) forfeits: it {reason}")));
        }
        let score = summary::running_score(tally);
        if self.bar.is_hidden() {
            let ending = game.ending().map(|ending| ending.to_string()).unwrap_or_default();
            terminal::note(format!("[{}/{}] {score}  (game {round}: {ending})", tally.score.games(), self.games));
        }
        self.bar.set_message(score);
        self.bar.inc(1);
    }
}
