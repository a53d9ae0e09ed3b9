//! One game between two contestants.

use std::time::{Duration, Instant};

use rand::RngCore;

use super::adjudication::Adjudicator;
use super::contestant::{Allowance, Budget, CardSense, ChosenMove, Contestant, Mishap};
use super::opening::Opener;
use super::{ArenaError, MatchLimit, MatchSettings, Round, Stop, label};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, CardSet, Judgement, Spoken, Verdict};
use crate::chess::{ByColor, Color, Move};
use crate::game::{CardRules, Cause, Ending, Game, Phase, Refusal, Setup};

/// An aware player's move leaves one part in so many of its limit for the choice of cards.
const CARD_SHARE: u32 = 5;
/// Each choice of a card takes one part in so many of what is left, since another may follow.
const CHOICE_SHARE: u32 = 2;
/// With clocks, one move's time is the increment and one part in so many of the clock.
const MOVES_AHEAD: u32 = 30;
/// A move with its cards overruns `--movetime` if it takes a tenth and this much more, which is beyond the delay of a pipe.
const OVERRUN_MARGIN: Duration = Duration::from_millis(50);

/// What a spectator is shown. The game is as it stands after it.
#[derive(Debug)]
pub enum Scene {
    Moved,
    Attacked(Judgement),
    Returned,
}

/// The players and the referee of one game at a time.
pub struct Venue {
    contestants: [Box<dyn Contestant>; 2],
    /// As the record has them.
    pub names: [String; 2],
    referee: Referee,
    opener: Opener,
}

/// Sees each scene of a game, outside anyone's time.
pub type Spectator<'a> = &'a dyn Fn(&Game, Scene);

struct Bout<'a> {
    venue: &'a mut Venue,
    settings: &'a MatchSettings,
    spectator: Option<Spectator<'a>>,
    round: Round,
    game: Game,
    adjudicator: Adjudicator,
    /// What the mover has spent in this turn.
    spent: Duration,
    /// What is left for choosing cards in this turn.
    card_budget: Budget,
    found_valid: CardSet,
    overruns: ByColor<u32>,
}

impl Venue {
    pub fn new(contestants: [Box<dyn Contestant>; 2], settings: &MatchSettings) -> Self {
        let names = label::player_names(contestants.each_ref().map(|contestant| contestant.name()), &settings.engines);
        Self { contestants, names, referee: Referee::new(), opener: Opener::new() }
    }

    /// Plays a game to its end. One that is stopped is not returned.
    pub fn play(
        &mut self,
        settings: &MatchSettings,
        round: Round,
        stop: &Stop,
        spectator: Option<Spectator<'_>>,
    ) -> Result<Game, ArenaError> {
        let mut random = round.random(settings.seed);
        let game = self.set_up(settings, round, random.next_u64());
        let first_moves = if settings.book.is_none() { self.opener.pick(&mut random) } else { Vec::new() };
        let mut bout = Bout {
            venue: self,
            settings,
            spectator: spectator.map(|spectator| spectator as Spectator<'_>),
            round,
            game,
            adjudicator: Adjudicator::new(settings.adjudication),
            spent: Duration::ZERO,
            card_budget: Budget::Nodes(1),
            found_valid: CardSet::EMPTY,
            overruns: ByColor::default(),
        };
        bout.play(&first_moves, random.next_u64(), stop)?;
        Ok(bout.game)
    }

    fn set_up(&self, settings: &MatchSettings, round: Round, shuffle: u64) -> Game {
        let cards = settings.cards.as_ref().map(|rules| CardRules {
            paper: None,
            deck: rules.deck.shuffled(shuffle),
            draws: ByColor::from_fn(|color| rules.draws[round.engine(color)]),
            time_trouble: rules.time_trouble,
        });
        let start = settings.book.as_ref().map(|book| book.opening(round)).unwrap_or_default();
        let time_control = if let MatchLimit::Clock(control) = settings.limit { Some(control) } else { None };
        let mut game = Game::new(Setup { start, cards, time_control }).expect("the book and the deck were checked");
        let tags = game.tags_mut();
        tags.set("Event", label::EVENT);
        tags.set("Round", round.to_string());
        for color in Color::ALL {
            tags.set(&color.to_string(), &self.names[round.engine(color)]);
        }
        game
    }
}

impl From<Refusal> for Mishap {
    fn from(refusal: Refusal) -> Self {
        Self::Forfeit { cause: Cause::RulesInfraction, reason: format!("broke a rule: {refusal}") }
    }
}

impl Bout<'_> {
    fn play(&mut self, first_moves: &[Move], seed: u64, stop: &Stop) -> Result<(), ArenaError> {
        for color in Color::ALL {
            let outcome = self.venue.contestants[self.round.engine(color)].new_game(seed);
            self.settle(color, outcome)?;
        }
        while self.game.phase() != Phase::Over {
            let actor = self.game.actor();
            let outcome = match self.game.phase() {
                Phase::Attack => self.attack(),
                Phase::Return(_) => self.give_back(),
                _ => self.make_move(first_moves.get(self.game.turns().len()).copied()),
            };
            // A search that was cut short must not decide a recorded game.
            if stop.is_requested() {
                return Err(ArenaError::Interrupted);
            }
            self.settle(actor, outcome)?;
        }
        if let ByColor([white, black]) = self.overruns
            && white + black > 0
        {
            self.game.tags_mut().set(label::OVERRUNS_TAG, format!("{white},{black}"));
        }
        Ok(())
    }

    fn settle(&mut self, actor: Color, outcome: Result<(), Mishap>) -> Result<(), ArenaError> {
        match outcome {
            Ok(()) => {}
            Err(Mishap::Fatal(error)) => return Err(error),
            Err(Mishap::Forfeit { cause, reason }) => {
                if self.game.tags().get(label::FORFEIT_TAG).is_none() {
                    self.game.tags_mut().set(label::FORFEIT_TAG, format!("{actor}: {reason}"));
                }
                // A fallen flag has ended the game already.
                let _ = self.game.end(Ending { winner: Some(!actor), cause });
            }
        }
        Ok(())
    }

    /// The one who acts next, and the game to show it.
    fn actor(&mut self) -> (&mut dyn Contestant, &Game) {
        (self.venue.contestants[self.round.engine(self.game.actor())].as_mut(), &self.game)
    }

    /// One move's limit for the one who acts next.
    fn one_move(&self) -> Budget {
        match self.settings.limit {
            MatchLimit::Nodes(nodes) => Budget::Nodes(nodes),
            MatchLimit::MoveTime(time) => Budget::Time(time),
            MatchLimit::Clock(control) => {
                let clock = self.game.clock(self.game.actor()).unwrap_or_default();
                Budget::Time((clock / MOVES_AHEAD + control.increment).min(clock / 2))
            }
        }
    }

    fn charge(&mut self, time: Duration, has_answered: bool) -> Result<(), Mishap> {
        if let MatchLimit::MoveTime(limit) = self.settings.limit {
            let most = limit + limit / 10 + OVERRUN_MARGIN;
            self.overruns[self.game.actor()] +=
                u32::from(has_answered && self.spent <= most && self.spent + time > most);
        }
        self.spent += time;
        self.game.elapse(time);
        if self.game.phase() == Phase::Over {
            return Err(Mishap::Forfeit { cause: Cause::TimeForfeit, reason: "ran out of time".to_owned() });
        }
        Ok(())
    }

    fn note_time(&mut self) {
        if !matches!(self.settings.limit, MatchLimit::Nodes(_)) {
            self.game.note_time_spent(self.spent);
        }
    }

    fn show(&self, scene: Scene) {
        if let Some(spectator) = self.spectator {
            spectator(&self.game, scene);
        }
    }

    fn make_move(&mut self, given: Option<Move>) -> Result<(), Mishap> {
        self.spent = Duration::ZERO;
        self.card_budget = self.one_move().part(CARD_SHARE);
        let choice = match given {
            Some(mv) => ChosenMove { mv, score: None, note: None },
            None => self.think()?,
        };
        self.game.play_move(choice.mv)?;
        self.note_time();
        if let Some(score) = choice.score.filter(|_| self.settings.record_scores) {
            let command = label::eval_command(self.game.attacker().pick(score, -score));
            self.game.last_notes().comments.push(command);
        }
        if let Some(note) = &choice.note {
            self.game.annotate(note);
        }
        if self.game.phase() != Phase::Over
            && let Some(ending) = self.adjudicator.after_move(self.game.position(), choice.score)
        {
            self.game.end(ending)?;
        }
        self.show(Scene::Moved);
        Ok(())
    }

    fn think(&mut self) -> Result<ChosenMove, Mishap> {
        let (whole, mover) = (self.one_move(), self.game.actor());
        let draws = self.game.setup().cards.as_ref().is_some_and(|rules| rules.draws[mover] > 0);
        let will_hold_cards = !self.game.hand(mover).is_empty() || (draws && self.game.deck_cards() > 0);
        let keeps_back = will_hold_cards && self.actor().0.card_sense() != CardSense::Blind;
        let fixed = if keeps_back { whole.without(self.card_budget) } else { whole };
        let allowance = Allowance::on_clocks(&self.game).unwrap_or(Allowance::Fixed(fixed));
        let (contestant, game) = self.actor();
        let start = Instant::now();
        let choice = contestant.choose_move(game, allowance);
        let elapsed = start.elapsed();
        if let MatchLimit::MoveTime(time) = self.settings.limit {
            self.card_budget = Budget::Time(time.saturating_sub(elapsed));
        }
        self.charge(elapsed, choice.is_ok())?;
        choice
    }

    /// Plays one card, or passes.
    fn attack(&mut self) -> Result<(), Mishap> {
        let sense = self.actor().0.card_sense();
        let Venue { contestants, referee, .. } = &mut *self.venue;
        let attacker = &mut contestants[self.round.engine(self.game.actor())];
        let playable = if sense == CardSense::Judges { Vec::new() } else { attacker.find_cards(&self.game, referee) };
        let chosen = match sense {
            CardSense::Judges => self.weigh(&self.game.view(self.game.attacker()).hand)?,
            CardSense::Chooses if !playable.is_empty() => self.weigh(&playable)?,
            _ => playable.first().copied(),
        };
        self.note_valid(&playable, chosen);
        let Some(card) = chosen else { return Ok(self.game.pass()?) };
        let (referee, history) = (&mut self.venue.referee, self.game.history());
        let is_valid = referee.is_valid(history, card);
        let verdict = if is_valid { Verdict::Valid } else { referee.judge(history, card, &Spoken::default()).verdict };
        self.game.play_card(card, Spoken::default())?;
        self.game.decide(verdict.is_valid(), Some(verdict))?;
        if self.spectator.is_some() {
            let judgement = self.venue.referee.judge(self.game.history(), card, &Spoken::default());
            self.show(Scene::Attacked(judgement));
        }
        Ok(())
    }

    fn weigh(&mut self, playable: &[CardId]) -> Result<Option<CardId>, Mishap> {
        let budget = self.card_budget.part(CHOICE_SHARE);
        let (contestant, game) = self.actor();
        let start = Instant::now();
        let chosen = contestant.choose_card(game, playable, budget);
        let elapsed = start.elapsed();
        self.card_budget =
            self.card_budget.without(if let Budget::Time(_) = budget { Budget::Time(elapsed) } else { budget });
        let charged = self.charge(elapsed, chosen.is_ok());
        self.note_time();
        charged.and(chosen)
    }

    /// Records the cards that are valid for the first time and stay in the hand, so that statistics need no verdicts.
    fn note_valid(&mut self, playable: &[CardId], chosen: Option<CardId>) {
        let (referee, history) = (&mut self.venue.referee, self.game.history());
        let hand = self.game.hand(self.game.attacker()).iter().copied();
        let unnoted = hand.filter(|&card| !self.found_valid.contains(card) && Some(card) != chosen);
        let fresh: CardSet = unnoted
            .filter(|&card| playable.contains(&card) || (self.settings.judge_all && referee.is_valid(history, card)))
            .collect();
        if !fresh.is_empty() {
            self.found_valid = self.found_valid.union(fresh);
            let ids: Vec<_> = fresh.iter().map(CardId::id).collect();
            self.game.last_notes().comments.push(format!("[%{} {}]", label::VALID_COMMAND, ids.join(",")));
        }
    }

    fn give_back(&mut self) -> Result<(), Mishap> {
        let budget = self.one_move();
        let (contestant, game) = self.actor();
        let placement = match game.history().legal_returns()[..] {
            [only] => only,
            _ => contestant.choose_return(game, budget)?,
        };
        self.game.return_piece(placement)?;
        self.show(Scene::Returned);
        Ok(())
    }
}
