//! One exercise: the question, and the referee's answer.

use serde::{Serialize, Serializer};

use crate::adviser::referee::Referee;
use crate::cards::{CardId, CardText, Claim, Kind, Spoken, Variation, Verdict};
use crate::chess::{Color, History, Move, Position, Role, Square, Step, san};
use crate::formats::positions;
use crate::game::Deck;

/// The gaps by which a card's phrase tells where its pattern is.
const PLACE_GAPS: [&str; 5] = ["{0}", "{man0}", "{squares}", "{file}", "{wing}"];

/// Its near misses are told from its hits by the last move alone.
pub(super) const EN_PASSANT: CardId = CardId::of("en-passant");
/// The words of a definition or pattern that make the move's number matter.
const AGE_WORDS: [&str; 2] = ["opening", "move-number"];

/// Lines of `card | words`.
const DEBATABLE: &str = include_str!("../../../tables/debatable.txt");

/// What the learner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// Shows where the pattern is.
    Squares,
    /// Plays the first move of the line, for the side to move.
    Move,
    /// Says whether the card is valid. Every near miss is asked so, and some hits.
    Verdict,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub card: CardId,
    /// The position. It has moves only where they matter, and the learner must then see them.
    pub history: History,
    /// `Valid`, or `Invalid` for a near miss.
    pub verdict: Verdict,
    /// Whose pattern is asked about; none for a card of neither side.
    pub side: Option<Color>,
    /// The pattern's subject, then the other squares that show it. For a near miss, what looks like the pattern.
    pub squares: Vec<Square>,
    /// The proof, or the tempting move and its refutation. It starts in the position, with the side to move.
    pub line: Vec<Move>,
    pub variations: Vec<Variation>,
    /// The referee's sentence.
    pub reason: String,
    pub task: Task,
}

impl Exercise {
    /// What the referee makes of this position, for one side or else the one with the best claim.
    ///
    /// There is none if the verdict is unclear, nor a near miss where the card is valid for the other side. Where a
    /// claim holds "if it were my turn", the exercise gives that side the move.
    pub fn at(referee: &mut Referee, history: &History, card: CardId, side: Option<Color>) -> Option<Self> {
        let history = shown(history, card);
        let for_side = referee.judge(&history, card, &Spoken { side, ..Spoken::default() });
        let is_whole = side.is_none() || for_side.verdict != Verdict::Invalid;
        let judgement = if is_whole { for_side } else { referee.judge(&history, card, &Spoken::default()) };
        let is_asked = |claim: &&Claim| side.is_none() || claim.side.is_none() || claim.side == side;
        match judgement.claims.iter().find(is_asked) {
            _ if judgement.verdict == Verdict::Unclear => None,
            Some(claim) if claim.verdict != judgement.verdict => None,
            Some(claim) if claim.line_start() != *history.position() && card.kind() == Kind::Could => {
                Self::at(referee, &History::new(claim.line_start()), card, claim.side)
            }
            Some(claim) => Some(Self::of_claim(history, claim)),
            None if judgement.is_valid() => None,
            None => {
                let side = (!card.is_neutral()).then(|| side.unwrap_or(history.position().turn()));
                let reason = referee.judge(&history, card, &Spoken { side, ..Spoken::default() }).reason();
                Some(Self::absent(history, card, side, reason))
            }
        }
    }

    pub(super) fn of_claim(history: History, claim: &Claim) -> Self {
        let is_playable = claim.line_start() == *history.position();
        Self {
            card: claim.card,
            verdict: claim.verdict,
            side: claim.side,
            squares: claim.squares.clone(),
            line: if is_playable { claim.line.clone() } else { Vec::new() },
            variations: claim.variations.clone(),
            reason: claim.reason(),
            task: task_of(claim),
            history,
        }
    }

    pub(super) fn absent(history: History, card: CardId, side: Option<Color>, reason: String) -> Self {
        let (squares, line, variations) = Default::default();
        Self { card, history, verdict: Verdict::Invalid, side, squares, line, variations, reason, task: Task::Verdict }
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    pub fn is_hit(&self) -> bool {
        self.verdict.is_valid()
    }

    /// Whether it is of a kind that a learner could fairly judge otherwise.
    pub fn is_debatable(&self) -> bool {
        let mut kinds = DEBATABLE.lines().filter_map(|line| line.split_once(" | "));
        kinds.any(|(card, words)| (card == "*" || card == self.card.id()) && self.reason.contains(words))
    }

    /// The side that belongs at the bottom of the diagram.
    pub fn viewer(&self) -> Color {
        self.side.unwrap_or(Color::White)
    }

    /// The position as `--positions` reads it: a FEN, and any moves after it.
    pub fn position_line(&self) -> String {
        positions::write_line(&self.history)
    }

    /// The moves that the learner must see, numbered and in SAN; empty for most cards.
    pub fn moves_so_far(&self) -> String {
        let mut words = Vec::new();
        for (before, step) in self.history.positions().iter().zip(self.history.steps()) {
            words.push(match *step {
                Step::Move(mv) if words.is_empty() || before.turn() == Color::White => san::line(before, &[mv]),
                Step::Move(mv) => san::write(before, mv),
                Step::Return(placement) => placement.to_string(),
            });
        }
        words.join(" ")
    }

    /// Who says the card's printed phrase, and what to do. It gives nothing away.
    pub fn question(&self, deck: &Deck) -> String {
        let text = self.card.text();
        let phrase = deck.phrase(self.card).unwrap_or(&text.phrase);
        let says = match self.side {
            None => "The card says".to_owned(),
            Some(side) if is_said_to_the_owner(&text) => format!("{} says to {side}", !side),
            Some(side) => format!("{side} says"),
        };
        let request = match (self.task, self.side) {
            (Task::Squares, _) => "Show where.".to_owned(),
            (Task::Move, _) => format!("Find {}'s move.", self.position().turn()),
            (Task::Verdict, Some(_)) => "Is that true?".to_owned(),
            (Task::Verdict, None) => "Does that fit this position?".to_owned(),
        };
        let terms = [Some(&text.definition), text.pattern.as_ref()];
        let minds_age = terms.iter().flatten().any(|terms| AGE_WORDS.iter().any(|word| terms.contains(word)));
        let age =
            (minds_age && text.kind != Kind::Past).then(|| format!("It is move {}. ", self.position().fullmoves()));
        format!("{}{says}: \"{phrase}\" {request}", age.unwrap_or_default())
    }

    /// A rough measure, for ordering: the card's level, the men to look at, and the moves to see ahead.
    pub fn difficulty(&self) -> usize {
        const LEVEL: usize = 8;
        const PLY: usize = 3;
        const QUIET_MOVE: usize = 5;
        let position = self.position();
        let is_quiet = |&mv: &Move| !position.is_capture(mv) && !position.gives_check(mv);
        LEVEL * self.card.level() as usize
            + position.occupied().count() as usize
            + self.history.steps().len()
            + PLY * self.line.len()
            + QUIET_MOVE * usize::from(self.line.first().is_some_and(is_quiet))
    }

    /// The solution in words, for an answer page.
    pub fn answer(&self) -> String {
        let lead = match (self.task, self.is_hit()) {
            (Task::Verdict, true) => "Yes. ",
            (Task::Verdict, false) => "No. ",
            _ => "",
        };
        format!("{lead}{}", self.reason)
    }
}

/// As much of a game as a learner needs to see for this card.
pub(super) fn shown(game: &History, card: CardId) -> History {
    if card.kind() == Kind::Past {
        game.clone()
    } else {
        last_steps(game, usize::from(card == EN_PASSANT || game.position().en_passant().is_some()))
    }
}

pub(super) fn last_steps(game: &History, count: usize) -> History {
    let start = game.steps().len().saturating_sub(count);
    let mut tail = History::new(game.positions()[start]);
    // A piece may come back that a position alone does not show as captured.
    let is_played = game.steps()[start..].iter().all(|&step| tail.play(step).is_ok());
    if is_played { tail } else { History::new(*game.position()) }
}

/// Whether the printed phrase has the persons of the template reversed, as "You have a hanging piece" has.
fn is_said_to_the_owner(text: &CardText) -> bool {
    let starts_with_you = |sentence: &str| {
        sentence.to_lowercase().split(|letter: char| !letter.is_alphabetic()).find_map(|word| match word {
            "i" | "my" | "me" | "could" => Some(false),
            "you" | "your" => Some(true),
            _ => None,
        })
    };
    starts_with_you(&text.phrase).zip(starts_with_you(&text.say)).is_some_and(|(printed, owners)| printed != owners)
}

fn task_of(claim: &Claim) -> Task {
    let (position, text) = (claim.position(), claim.card.text());
    let is_to_play = !claim.standing && !claim.line.is_empty() && claim.side == Some(position.turn());
    let names_a_place = text.say.is_empty() || PLACE_GAPS.iter().any(|gap| text.say.contains(gap));
    // Finding one's own king teaches nothing.
    let is_hidden = claim.squares.first().is_some_and(|&subject| position.role_at(subject) != Some(Role::King));
    match text.kind {
        _ if !claim.verdict.is_valid() => Task::Verdict,
        Kind::Could if is_to_play => Task::Move,
        Kind::Is if names_a_place && is_hidden => Task::Squares,
        _ => Task::Verdict,
    }
}

#[derive(Serialize)]
struct Report<'a> {
    card: CardId,
    fen: String,
    verdict: Verdict,
    side: Option<Color>,
    squares: &'a [Square],
    line: &'a [Move],
    task: Task,
    reason: &'a str,
    /// With `moves`, the game that led to `fen`.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
}

impl Serialize for Exercise {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves: Vec<String> = self.history.steps().iter().map(Step::to_string).collect();
        let report = Report {
            card: self.card,
            fen: self.position().to_string(),
            verdict: self.verdict,
            side: self.side,
            squares: &self.squares,
            line: &self.line,
            task: self.task,
            reason: &self.reason,
            start: (!moves.is_empty()).then(|| self.history.start().to_string()),
            moves,
        };
        report.serialize(serializer)
    }
}
