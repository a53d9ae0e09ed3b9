//! A whole match: games at several venues, and one thread that records and counts them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};

use super::bout::{Spectator, Venue};
use super::contestant::Contestant;
use super::journal::Journal;
use super::outside::Outside;
use super::own::Own;
use super::stats::Tally;
use super::{ArenaError, EngineSpec, MatchSettings, Round, Scene, Shard, Stop, label};
use crate::game::Game;

/// Searches and proofs recurse deeply.
const STACK_BYTES: usize = 16 << 20;

/// Where the games are kept.
pub struct RecordFile {
    pub path: PathBuf,
    /// Go on with the games that are in the file, if it exists.
    pub resume: bool,
}

#[derive(Debug)]
pub enum Event<'a> {
    /// Something happened in the game that is being watched.
    Scene(&'a Game, Scene),
    /// A game has ended, and is on disk and in the tally.
    Finished(Round, &'a Game, &'a Tally),
}

enum Message {
    Scene(Game, Scene),
    Finished(Round, Game),
    Failed(ArenaError),
}

/// A match whose engines have started and whose record is open.
pub struct Match {
    settings: MatchSettings,
    stop: Stop,
    first_venue: Option<Venue>,
    recorder: Recorder,
    /// The games that the record held already.
    resumed: BTreeSet<Round>,
}

/// What the recording thread owns.
struct Recorder {
    label: String,
    shard: Option<String>,
    journal: Option<Journal>,
    tally: Tally,
}

impl Match {
    /// Finds every fault that can be found before the first game.
    pub fn prepare(settings: MatchSettings, record: Option<&RecordFile>, stop: Stop) -> Result<Self, ArenaError> {
        if let Some(record) = record.filter(|record| !record.resume) {
            Journal::check_absent(&record.path)?;
        }
        let venue = set_up_venue(&settings, &stop, true)?;
        let mut tally = Tally { names: venue.names.clone(), sprt: settings.sprt, ..Tally::default() };
        let label = label::describe(&settings, &tally.names);
        let mut journal = record.map(|record| Journal::open(&record.path)).transpose()?;
        let mut resumed = BTreeSet::new();
        if let Some(journal) = &mut journal {
            journal.recover(&label, |round, game| {
                if round.0 > settings.games || !settings.shard.holds(round) {
                    return Err(format!("round {round} is not among the games that --games and --shard give"));
                }
                tally.add(round, game);
                if resumed.insert(round) { Ok(()) } else { Err(format!("round {round} is in the file twice")) }
            })?;
        }
        let shard = (settings.shard != Shard::WHOLE).then(|| format!("{} of {}", settings.shard, settings.games));
        Ok(Self {
            settings,
            stop,
            first_venue: Some(venue),
            recorder: Recorder { label, shard, journal, tally },
            resumed,
        })
    }

    pub fn settings(&self) -> &MatchSettings {
        &self.settings
    }

    /// The results so far, also after a failure.
    pub fn tally(&self) -> &Tally {
        &self.recorder.tally
    }

    /// Plays the games that are missing, until they are done or the SPRT has decided. No engine outlives the call.
    pub fn run(&mut self, observe: &mut dyn FnMut(Event<'_>)) -> Result<(), ArenaError> {
        let Self { settings, stop, first_venue, recorder, resumed } = self;
        let (settings, stop, mut first_venue) = (&*settings, &*stop, first_venue.take());
        let missing = || settings.rounds().filter(|round| !resumed.contains(round));
        let venues = missing().take(settings.concurrency).count();
        if venues == 0 || recorder.tally.accepted.is_some() {
            return Ok(());
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(venues).stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| ArenaError::Threads(error.to_string()))?;
        let rounds = &Mutex::new(missing());
        let next_round = move || rounds.lock().unwrap_or_else(PoisonError::into_inner).next();
        pool.in_place_scope(|scope| {
            // A venue waits for its news to be taken, so a slow disk or screen cannot pile games up in memory.
            let (sender, receiver) = sync_channel(0);
            for _ in 0..venues {
                let (venue, sender) = (first_venue.take(), sender.clone());
                scope.spawn(move |_| {
                    if let Err(error) = play_games(venue, settings, stop, &next_round, &sender) {
                        let _ = sender.send(Message::Failed(error));
                    }
                });
            }
            drop(sender);
            recorder.collect(&receiver, stop, observe)
        })
    }
}

fn set_up_venue(settings: &MatchSettings, stop: &Stop, is_first: bool) -> Result<Venue, ArenaError> {
    let seat = |engine: usize| -> Result<Box<dyn Contestant>, ArenaError> {
        match &settings.engines[engine] {
            EngineSpec::Own(style) => Ok(Box::new(Own::new(*style, settings.options_of(engine), stop.clone())?)),
            EngineSpec::Outside { path, plays_cards } => {
                let mut outside =
                    Outside::start(settings.program(engine, path), *plays_cards, engine, settings, stop.clone())?;
                if is_first {
                    outside.try_out(settings)?;
                }
                Ok(Box::new(outside))
            }
        }
    };
    Ok(Venue::new([seat(0)?, seat(1)?], settings))
}

/// Plays at the first venue, which is the one that is watched, or at a new one.
fn play_games(
    first_venue: Option<Venue>,
    settings: &MatchSettings,
    stop: &Stop,
    next_round: &dyn Fn() -> Option<Round>,
    sender: &SyncSender<Message>,
) -> Result<(), ArenaError> {
    let show: Spectator<'_> = &|game, scene| drop(sender.send(Message::Scene(game.clone(), scene)));
    let spectator = (settings.watch && first_venue.is_some()).then_some(show);
    let mut venue = first_venue.map_or_else(|| set_up_venue(settings, stop, false), Ok)?;
    while let Some(round) = next_round() {
        let game = venue.play(settings, round, stop, spectator)?;
        let _ = sender.send(Message::Finished(round, game));
    }
    Ok(())
}

impl Recorder {
    /// Takes the venues' news until they have all closed. The first failure stops them, and is the one returned.
    fn collect(
        &mut self,
        messages: &Receiver<Message>,
        stop: &Stop,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), ArenaError> {
        let mut failure = None;
        for message in messages {
            let handled = match message {
                Message::Scene(game, scene) => {
                    observe(Event::Scene(&game, scene));
                    Ok(())
                }
                Message::Finished(round, mut game) => {
                    self.enter(round, &mut game).map(|()| observe(Event::Finished(round, &game, &self.tally)))
                }
                Message::Failed(ArenaError::Interrupted) if self.tally.accepted.is_some() => Ok(()),
                Message::Failed(error) => Err(error),
            };
            failure = failure.or(handled.err());
            if failure.is_some() || self.tally.accepted.is_some() {
                stop.request();
            }
        }
        failure.map_or(Ok(()), Err)
    }

    fn enter(&mut self, round: Round, game: &mut Game) -> Result<(), ArenaError> {
        game.tags_mut().set(label::SETTINGS_TAG, &self.label);
        if let Some(shard) = &self.shard {
            game.tags_mut().set(label::SHARD_TAG, shard);
        }
        if let Some(journal) = &mut self.journal {
            journal.append(&game.to_pgn().to_string())?;
        }
        self.tally.add(round, game);
        Ok(())
    }
}
