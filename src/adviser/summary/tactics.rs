//! The tactics that decided something in a game: those that were played, and those that one player overlooked.
//!
//! Judging every card in every position would take seconds a game. So a short search scores each move, and the referee
//! is asked only to name a move that won something, or that would have.

use crate::adviser::appraisal::shows_gain;
use crate::adviser::referee::Referee;
use crate::adviser::review::Remark;
use crate::cards::proof::{MATE, MATING, PAWN, Proof, Thought, Value};
use crate::cards::tactical::gain_along;
use crate::cards::{CardId, CardSet, Claim, Kind};
use crate::chess::{Color, History, Move, Position, Role, Step, san};

/// A move counts under one name: the first of these that fits it, and after them any other mate.
const MATES: [&str; 6] =
    ["scholars-mate", "smothered-mate", "back-rank-mate", "mate-in-one", "mate-in-two", "mate-in-three"];
const COMBINATIONS: [&str; 17] = [
    "knight-fork",
    "pawn-fork",
    "fork",
    "royal-fork",
    "skewer",
    "discovered-attack",
    "winning-pin",
    "pile-on-the-pin",
    "trapped-piece",
    "capture-the-defender",
    "double-attack",
    "deflection",
    "attraction",
    "x-ray",
    "interference",
    "clearance",
    "sacrifice",
];
/// These are the victim's cards, and the move takes their subject.
const GIFTS: [&str; 2] = ["hanging-piece", "underdefended-piece"];

/// Beyond this score a game is decided, and one more fork teaches nothing.
const DECIDED: Value = 8 * PAWN;
/// The least material that is worth pointing at.
pub const LEAST_GAIN: Value = 2 * PAWN;
/// A mistake costs at least this share of the game's points.
pub const LEAST_LOSS: f64 = 0.15;
/// The score at which a club player expects 73% of the points.
const SCORE_SCALE: f64 = 270.0;
/// What a mate counts for beside gains of material.
const STAKE_OF_MATE: Value = 10 * PAWN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The player played it.
    Made,
    /// The opponent played it.
    Suffered,
    /// The player could have played it, and did much worse.
    Missed,
}

pub struct Tactic {
    pub fate: Fate,
    /// The position before its move.
    pub remark: Remark,
    /// The move that was played there, with its number.
    pub played: String,
    /// The material that it wins.
    pub stake: Value,
}

/// The cards that name a move, in the order in which they are tried.
pub struct Names {
    mates: Vec<CardId>,
    gifts: Vec<CardId>,
    combinations: Vec<CardId>,
}

impl Names {
    /// Of `cards`, the usual ones and those that are `asked` for.
    pub fn new(cards: CardSet, asked: CardSet) -> Self {
        let listed = |ids: &[&str]| ids.iter().map(|id| CardId::of(id)).filter(|&id| cards.contains(id)).collect();
        let mut names = Self { mates: listed(&MATES), gifts: listed(&GIFTS), combinations: listed(&COMBINATIONS) };
        for card in cards.difference(names.cards()).iter().filter(|card| card.kind() == Kind::Could) {
            if card.is_own() {
                names.mates.insert(0, card);
            } else if card.family() == "checkmates" {
                names.mates.push(card);
            } else if asked.contains(card) {
                names.combinations.push(card);
            }
        }
        names
    }

    pub fn cards(&self) -> CardSet {
        [&self.mates, &self.gifts, &self.combinations].into_iter().flatten().copied().collect()
    }
}

/// A game, as far as it has been read.
struct Reading<'a> {
    referee: &'a mut Referee,
    names: &'a Names,
    history: History,
}

pub fn find(referee: &mut Referee, game: &History, player: Color, names: &Names) -> Vec<Tactic> {
    let mut found: Vec<Tactic> = Vec::new();
    if names.cards().is_empty() {
        return found;
    }
    let mut reading = Reading { referee, names, history: game.clone() };
    reading.history.truncate(0);
    for (steps, &step) in game.steps().iter().enumerate() {
        if let Step::Move(mv) = step {
            let before = &game.positions()[steps];
            let is_players = before.turn() == player;
            let played = reading.played(mv).map(|blow| (if is_players { Fate::Made } else { Fate::Suffered }, blow));
            let missed = is_players.then(|| reading.missed(mv)).flatten().map(|blow| (Fate::Missed, blow));
            if let Some((fate, blow)) = missed.or(played) {
                let Blow { claim, text, line, stake } = blow;
                let mut remark = Remark::new(game, steps, claim.card, claim.side, text).showing(Some(&claim));
                (remark.line_text, remark.line) = (san::line(before, &line), line);
                remark.played = Some(fate != Fate::Missed);
                let tactic = Tactic { fate, remark, played: san::line(before, &[mv]), stake };
                if !found.iter().any(|earlier| tactic.continues(earlier)) {
                    found.push(tactic);
                }
            }
        }
        reading.history.play(step).expect("a game's own steps replay");
    }
    found
}

impl Tactic {
    /// A combination's second move is no new tactic, and a chance that stays on the board is missed once.
    fn continues(&self, earlier: &Self) -> bool {
        let is_next = self.remark.ply == earlier.remark.ply + 2;
        let is_again = self.remark.line.first() == earlier.remark.line.first();
        self.fate == earlier.fate && if self.fate == Fate::Missed { is_again } else { is_next }
    }
}

/// A move with its name.
struct Blow {
    claim: Claim,
    text: String,
    line: Vec<Move>,
    stake: Value,
}

impl Reading<'_> {
    fn played(&mut self, mv: Move) -> Option<Blow> {
        let position = *self.history.position();
        let outlook = after(self.referee, &position, mv, Thought::Brief);
        // Winning back what the enemy has just taken is no gain.
        let gains = outlook.mates() || stake(&position, &outlook) - self.just_lost() >= LEAST_GAIN;
        let was_open = self.before_last_move().is_none_or(|value| value < DECIDED);
        (gains && outlook.value > -DECIDED && was_open).then(|| self.name(&outlook))?
    }

    fn missed(&mut self, played: Move) -> Option<Blow> {
        let position = *self.history.position();
        let mut best = Proof::default();
        for thought in [Thought::Brief, Thought::Normal] {
            best = self.referee.forecast(&position, thought);
            if best.line.first() == Some(&played)
                || !is_miss(&position, &best, &after(self.referee, &position, played, thought))
            {
                return None;
            }
        }
        let blow = self.name(&best)?;
        let [best, actual] = [blow.line[0], played].map(|mv| after(self.referee, &position, mv, Thought::Long));
        is_miss(&position, &best, &actual).then_some(blow)
    }

    /// How the side to move stood before the enemy's last move.
    fn before_last_move(&mut self) -> Option<Value> {
        let (position, _) = self.history.moves().next_back()?;
        Some(-self.referee.forecast(position, Thought::Brief).value)
    }

    /// The worth of what the enemy's last move took.
    fn just_lost(&self) -> Value {
        self.history.moves().next_back().and_then(|(before, mv)| before.victim(mv)).map_or(0, Role::value)
    }

    /// The card that the line's first move shows.
    fn name(&mut self, outlook: &Proof) -> Option<Blow> {
        let (names, position) = (self.names, *self.history.position());
        let (mv, stake) = (*outlook.line.first()?, stake(&position, outlook));
        let mut first_of = |cards: &[CardId]| {
            let mut claims = cards.iter().filter_map(|&card| self.referee.claim_of_move(&self.history, card, mv));
            let claim = claims.find(shows_gain)?;
            Some(Blow { text: claim.reason(), line: claim.line.clone(), claim, stake })
        };
        let mate = outlook.mates().then(|| first_of(&names.mates)).flatten();
        match mate {
            Some(_) => mate,
            // A move that wins by simply taking needs no finer name, even if one fits.
            None if position.see(mv) >= LEAST_GAIN => self.gift(mv, outlook.value),
            None => first_of(&names.combinations),
        }
    }

    /// A piece that the enemy's last move has left to be taken. A trade is none, nor is one that was lost anyway.
    fn gift(&mut self, mv: Move, value: Value) -> Option<Blow> {
        let position = *self.history.position();
        let stake = position.see(mv) - self.just_lost();
        let is_mistake = self.before_last_move().is_none_or(|before| value - before >= LEAST_GAIN);
        if stake < LEAST_GAIN || position.victim(mv) <= Some(Role::Pawn) || !is_mistake {
            return None;
        }
        let mut claims =
            self.names.gifts.iter().flat_map(|&card| self.referee.valid_claims(&self.history, card).claims);
        let claim = claims.find(|claim| claim.squares.first() == Some(&mv.to()))?;
        let text = format!("{} The move is {}.", claim.reason(), san::write(&position, mv));
        Some(Blow { claim, text, line: vec![mv], stake })
    }
}

/// The score of a move for its side, and the line from it on.
pub fn after(referee: &mut Referee, position: &Position, mv: Move, thought: Thought) -> Proof {
    referee.forecast(&position.after(mv), thought).after(mv)
}

/// The part of the game's points that a club player expects.
pub fn share(outlook: &Proof) -> f64 {
    1.0 / (1.0 + (-f64::from(outlook.value) / SCORE_SCALE).exp())
}

fn stake(position: &Position, outlook: &Proof) -> Value {
    if outlook.mates() {
        STAKE_OF_MATE
    } else {
        gain_along(position, &outlook.line, position.turn()).min(STAKE_OF_MATE - PAWN)
    }
}

/// Whether `best` wins something that `actual` does not, and the game turns on it. A short mate always counts.
fn is_miss(position: &Position, best: &Proof, actual: &Proof) -> bool {
    let mates_within = |proof: &Proof, moves: Value| proof.value > MATE - 2 * moves;
    let is_mate_missed =
        (mates_within(best, 1) && !mates_within(actual, 2)) || (mates_within(best, 2) && actual.value < MATING);
    let is_gain_missed = stake(position, best) - stake(position, actual).max(0) >= LEAST_GAIN;
    is_mate_missed || (is_gain_missed && share(best) - share(actual) >= LEAST_LOSS)
}
