//! Hints for a learner, in steps that stop short of naming the card.

use serde::Serialize;

use crate::cards::{CardId, Claim, Judgement, Kind, words};
use crate::chess::{Bitboard, Color, Move, Position, Square};
use crate::game::Blocked;

/// The last and plainest step.
pub const LAST_STEP: u8 = 3;
/// A pattern with more squares than this is in no one place.
const MOST_SQUARES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    pub step: u8,
    /// Whether a held card can be played.
    pub playable: bool,
    pub text: String,
    /// Where to look.
    pub squares: Vec<Square>,
}

impl Hint {
    /// The same hint for a player who has yet to find the move that leads to its position.
    pub fn before_move(mut self, position: &Position, mv: Move) -> Self {
        let mut lead = "First find the best move.".to_owned();
        if self.playable && self.step == LAST_STEP {
            lead = format!("First move your {}.", words::man(position, mv.from()));
            self.squares.insert(0, mv.from());
        }
        self.text = format!("{lead} After it: {}", self.text);
        self
    }
}

/// A hint for the side that has just moved, from the judgements of its hand.
///
/// Step 1 tells that a card is playable, step 2 whose pattern it is and in which quarter of the board, and step 3 on
/// which square. Each step repeats those before it.
pub fn hint(hand: &[Judgement], blocked: Blocked, step: u8) -> Hint {
    let step = step.clamp(1, LAST_STEP);
    let valid: Vec<&Claim> =
        hand.iter().filter(|card| card.is_valid()).filter_map(|card| card.claims.first()).collect();
    let nothing = |text| Hint { step, playable: false, text, squares: Vec::new() };
    if !blocked.is_empty() {
        return nothing(format!("No card can be played: {}.", obstacle(blocked)));
    }
    let Some(claim) = valid.iter().min_by_key(|claim| (claim.card.level(), claim.card.kind())) else {
        let held: Vec<CardId> = hand.iter().map(|judgement| judgement.card).collect();
        return nothing(format!("None of your cards fits the board{}.", unless_unjudged(&held)));
    };
    let mut sentences = vec![match valid.len() {
        1 => "You can play one card.".to_owned(),
        many => format!("You have {} to choose from.", words::count(many as i64, "card")),
    }];
    let mut squares = Vec::new();
    let subject = claim.squares.first().copied().filter(|_| claim.squares.len() <= MOST_SQUARES);
    if step > 1 {
        sentences.push(topic(claim));
        sentences.extend(subject.is_none().then(|| "Look at the whole board.".to_owned()));
    }
    if let (2.., Some(subject)) = (step, subject) {
        let file = Bitboard::file(subject.file());
        let is_file = claim.squares.iter().copied().collect::<Bitboard>() == file;
        let (region, start) = if is_file {
            (format!("the {}", words::wing(subject)), words::file(subject.file()).to_string())
        } else {
            (quarter_name(subject, holder(claim)), words::man(claim.position(), subject))
        };
        sentences.push(format!("Look at {region}."));
        sentences.extend((step == LAST_STEP).then(|| format!("Start from the {start}.")));
        squares.extend(Square::all().filter(|&square| match (step == LAST_STEP, is_file) {
            (false, false) => quarter(square) == quarter(subject),
            (false, true) => quarter(square).0 == quarter(subject).0,
            (true, false) => square == subject,
            (true, true) => file.contains(square),
        }));
    }
    Hint { step, playable: true, text: sentences.join(" "), squares }
}

/// Why the holder may not attack, said to the holder.
pub fn obstacle(blocked: Blocked) -> String {
    let clauses = [
        (Blocked::GAME_OVER, "the game is over"),
        (Blocked::DEFENDER_BEHIND, "you are ahead in material"),
        (Blocked::DEFENDER_IN_TIME_TROUBLE, "your opponent is in time trouble"),
        (Blocked::NOTHING_TO_RETURN, "you have no captured piece to get back"),
    ];
    let holding: Vec<&str> =
        clauses.into_iter().filter(|(flag, _)| blocked.contains(*flag)).map(|(_, text)| text).collect();
    holding.join(", and ")
}

/// Ends a sentence which says that no held card fits, where the referee cannot know that.
pub fn unless_unjudged(hand: &[CardId]) -> &'static str {
    if hand.iter().all(|card| card.is_judged()) { "" } else { ", unless it is one that the players settle" }
}

fn holder(claim: &Claim) -> Color {
    !claim.position().turn()
}

fn topic(claim: &Claim) -> String {
    let whose = |mine, theirs, both| claim.side.map_or(both, |side| if side == holder(claim) { mine } else { theirs });
    let topic = match claim.card.kind() {
        Kind::Could if !claim.standing => {
            whose("a move that you could make", "a move that your opponent could make", "a move")
        }
        Kind::Past => whose("your moves so far", "your opponent's moves so far", "how the game has gone"),
        _ => whose("how your own side stands", "how your opponent's side stands", "how both sides stand"),
    };
    format!("Think about {topic}.")
}

/// Whether the square is on the kingside, and whether in Black's half.
fn quarter(square: Square) -> (bool, bool) {
    (square.file() >= Square::E5.file(), square.rank() >= Square::E5.rank())
}

fn quarter_name(square: Square, holder: Color) -> String {
    let half = if quarter(square.relative(holder)).1 { "your opponent's" } else { "your" };
    format!("the {} of {half} half", words::wing(square))
}
