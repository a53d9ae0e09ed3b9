//! Drills, and the deck of the cards that a learner knows. Nothing is kept: the page has the learner's progress.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Answer, Code, Fault, Request};
use crate::adviser::drill::{self, Examiner, Feedback, Grade, Turn};
use crate::adviser::exercises::{Exercise, Task};
use crate::adviser::referee::Referee;
use crate::cards::CardSet;
use crate::cards::tactical::end_of;
use crate::chess::{Color, Move, Step, san};
use crate::formats::positions;
use crate::game::Deck;
use crate::search::Signals;
use crate::table::{Frame, Ruling, squares};

/// No proof is as long.
const MOST_PLIES: usize = 64;

fn deck_in_use(file: Option<&str>, usual: &Deck) -> Result<Deck, Fault> {
    file.map_or_else(|| Ok(usual.clone()), |text| Deck::parse(text).map_err(Fault::bad_input))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    card: String,
    #[serde(default)]
    round: u32,
    #[serde(default)]
    seed: u64,
    deck: Option<String>,
}

pub fn round(request: &Request, usual_deck: &Deck) -> Result<Answer, Fault> {
    let asked: Lesson = request.read()?;
    let deck = deck_in_use(asked.deck.as_deref(), usual_deck)?;
    let card = deck.find(&asked.card).map_err(Fault::bad_input)?;
    let entries = if card.is_judged() { drill::round(card, asked.round, asked.seed) } else { Vec::new() };
    let drills = entries.iter().map(|entry| {
        json!({"card": card, "position": positions::write_line(&entry.history), "side": entry.side, "yes_or_no": entry.is_yes_or_no})
    });
    Answer::json(&json!({"drills": drills.collect::<Vec<_>>()}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attempt {
    card: String,
    /// By default the card's example.
    position: Option<String>,
    side: Option<Color>,
    #[serde(default)]
    yes_or_no: bool,
    answer: Option<Reply>,
    #[serde(default)]
    defence: usize,
    deck: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Valid(bool),
    Squares(Vec<String>),
    Moves(Vec<String>),
    /// The learner gives up, or only wants to look.
    Solution,
}

#[derive(Serialize)]
struct Drill {
    task: Task,
    question: String,
    tap: Option<&'static str>,
    viewer: Color,
    frame: Frame,
    moves_so_far: String,
    moves: Vec<Move>,
    feedback: Option<Graded>,
}

#[derive(Serialize)]
struct Graded {
    /// None for the solution.
    grade: Option<Grade>,
    text: String,
    ruling: Option<Ruling>,
    frames: Vec<Frame>,
    next: Option<Next>,
}

#[derive(Serialize)]
struct Next {
    defence: usize,
    played: Vec<Move>,
    question: String,
    frames: Vec<Frame>,
    moves: Vec<Move>,
}

pub fn drill(request: &Request, usual_deck: &Deck, signals: &Arc<Signals>) -> Result<Answer, Fault> {
    let attempt: Attempt = request.read()?;
    let deck = deck_in_use(attempt.deck.as_deref(), usual_deck)?;
    let card = deck.find(&attempt.card).map_err(Fault::bad_input)?;
    let line = attempt.position.clone().unwrap_or_else(|| card.text().example.clone());
    let history = positions::parse_line(&line).map_err(Fault::bad_input)?.history;
    let mut referee = Referee::cancelled_by(Arc::clone(signals));
    let unclear = || Fault::new(Code::Illegal, "the referee has no clear verdict here, so it makes no drill");
    let mut exercise = Exercise::at(&mut referee, &history, card, attempt.side).ok_or_else(unclear)?;
    if attempt.yes_or_no {
        exercise.task = Task::Verdict;
    }
    let mut examiner = Examiner::new(&exercise, &mut referee, Arc::clone(signals));
    let grade = |reply| grade(&mut examiner, &exercise, reply, attempt.defence, &deck);
    Answer::json(&Drill {
        feedback: attempt.answer.as_ref().map(grade).transpose()?,
        task: exercise.task,
        question: exercise.question(&deck),
        tap: (exercise.task == Task::Squares).then(|| drill::what_to_tap(&exercise)),
        viewer: exercise.viewer(),
        frame: Frame::of_history(&exercise.history).pop().expect("a game has its start"),
        moves_so_far: exercise.moves_so_far(),
        moves: if exercise.task == Task::Move { exercise.position().legal_moves().to_vec() } else { Vec::new() },
    })
}

fn grade(
    examiner: &mut Examiner,
    exercise: &Exercise,
    reply: &Reply,
    defence: usize,
    deck: &Deck,
) -> Result<Graded, Fault> {
    let ruling = |judgement| Ruling::new(&judgement, &exercise.history, deck);
    let Feedback { grade, text, judgement, line, next } = match (reply, exercise.task) {
        (Reply::Solution, _) => {
            let ruling = Some(ruling(examiner.solution()));
            return Ok(Graded { grade: None, text: String::new(), ruling, frames: Vec::new(), next: None });
        }
        (&Reply::Valid(says_valid), Task::Verdict) => examiner.yes_or_no(says_valid),
        (Reply::Squares(names), Task::Squares) => {
            examiner.taps(&squares(names)?).ok_or_else(|| Fault::bad_input("no square is given"))?
        }
        (Reply::Moves(words), Task::Move) => {
            examiner.play(&moves(exercise, words)?, defence).map_err(Fault::bad_input)?
        }
        (_, Task::Verdict) => return Err(Fault::bad_input("this drill takes `valid` for an answer")),
        (_, Task::Squares) => return Err(Fault::bad_input("this drill takes `squares` for an answer")),
        (_, Task::Move) => return Err(Fault::bad_input("this drill takes `moves` for an answer")),
    };
    let frames = |line: &[Move]| {
        let start = Frame::start(exercise.position(), exercise.history.captured());
        start.followed_by(line.iter().copied().map(Step::Move)).split_off(1)
    };
    let next = next.map(|Turn { defence, played, question }| {
        let moves = end_of(exercise.position(), &played).legal_moves().to_vec();
        Next { defence, question, frames: frames(&played), moves, played }
    });
    Ok(Graded { grade: Some(grade), text, ruling: judgement.map(ruling), frames: frames(&line), next })
}

fn moves(exercise: &Exercise, words: &[String]) -> Result<Vec<Move>, Fault> {
    if words.len() > MOST_PLIES {
        return Err(Fault::bad_input(format!("an answer has at most {MOST_PLIES} moves")));
    }
    let mut position = *exercise.position();
    let play = |word: &String| {
        let mv = san::parse(&position, word).map_err(Fault::bad_input)?;
        position = position.after(mv);
        Ok(mv)
    };
    words.iter().map(play).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    cards: Vec<String>,
    deck: Option<String>,
}

/// A deck file of some of a deck's cards, with its words and definitions for them.
pub fn deck_of_known(request: &Request, usual_deck: &Deck) -> Result<Answer, Fault> {
    let known: Known = request.read()?;
    let deck = deck_in_use(known.deck.as_deref(), usual_deck)?;
    let cards: CardSet =
        known.cards.iter().map(|id| deck.find(id)).collect::<Result<_, _>>().map_err(Fault::bad_input)?;
    if !cards.intersects(deck.cards()) {
        return Err(Fault::bad_input("none of these cards is in the deck"));
    }
    Answer::json(&json!({"deck": deck.part("Cards I know", cards).to_toml()}))
}
