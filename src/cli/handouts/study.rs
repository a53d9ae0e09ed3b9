//! A study in PGN, as Lichess imports it: a chapter for each exercise, and then those of the answers.

use super::title;
use crate::adviser::exercises::{Exercise, Task};
use crate::adviser::review::mark_command;
use crate::cards::tactical::end_of;
use crate::chess::san;
use crate::cli::terminal;
use crate::formats::pgn::{GameResult, PgnGame, PgnMove, Tags, Variation, as_written};
use crate::game::Deck;

/// What one study on Lichess holds.
const MOST_CHAPTERS: usize = 64;

/// Lichess hides a chapter's moves and comments only in a lesson, where the learner must play the move. So any other
/// question has a second chapter for its answer.
pub fn pgn(series: &[Exercise], deck: &Deck) -> String {
    let (title, mut chapters, mut answers) = (title(series, deck), Vec::new(), Vec::new());
    for (number, exercise) in (1..).zip(series) {
        let name = format!("{number}. {}", deck.name(exercise.card));
        let asked = question(&title, &name, exercise, deck);
        if exercise.task == Task::Move {
            chapters.push(answered(asked, exercise));
        } else {
            chapters.push(asked);
            answers.push(answered(question(&title, &format!("Answer to {name}"), exercise, deck), exercise));
        }
    }
    chapters.append(&mut answers);
    if chapters.len() > MOST_CHAPTERS {
        let count = chapters.len();
        terminal::warn(format_args!(
            "a study on Lichess holds {MOST_CHAPTERS} chapters, and this has {count} with the answers"
        ));
    }
    chapters.iter().map(PgnGame::to_string).collect()
}

fn question(title: &str, name: &str, exercise: &Exercise, deck: &Deck) -> PgnGame {
    let mut game = PgnGame { result: Some(GameResult::Unfinished), ..PgnGame::default() };
    game.tags = tags(title, name, exercise);
    let past =
        Some(exercise.moves_so_far()).filter(|moves| !moves.is_empty()).map(|moves| format!("The moves were {moves}."));
    game.intro.comments.extend(past.into_iter().chain([exercise.question(deck)]).map(|text| prose(&text)));
    game
}

/// Adds the line, and the answer after its first move.
fn answered(mut game: PgnGame, exercise: &Exercise) -> PgnGame {
    let position = exercise.position();
    let moves = san::each(position, &exercise.line).into_iter().map(|text| PgnMove { text, ..PgnMove::default() });
    game.moves = moves.collect();
    let notes = game.moves.first_mut().map_or(&mut game.intro, |first| &mut first.notes);
    notes.comments.push(answer(exercise));
    // The glyph of a good move.
    notes.nags.extend((exercise.task == Task::Move).then_some(1));
    for variation in &exercise.variations {
        let shared = exercise.line.iter().zip(&variation.line).take_while(|(main, other)| main == other).count();
        if let Some(instead_of) = game.moves.get_mut(shared).filter(|_| shared < variation.line.len()) {
            let line = san::line(&end_of(position, &variation.line[..shared]), &variation.line[shared..]);
            let text = format!("{line} {{{}}}", as_written(&prose(&variation.about)));
            instead_of.notes.variations.push(Variation { text, comments: Vec::new() });
        }
    }
    game
}

fn tags(title: &str, name: &str, exercise: &Exercise) -> Tags {
    let mut tags = Tags::default();
    tags.set("Event", format!("{title}: {name}"));
    for (tag, unknown) in
        [("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?"), ("Result", "*")]
    {
        tags.set(tag, unknown);
    }
    tags.set("StudyName", title);
    tags.set("ChapterName", name);
    tags.set("Annotator", "cardsharp");
    tags.set("Orientation", exercise.viewer().pick("white", "black"));
    if exercise.task == Task::Move {
        tags.set("ChapterMode", "gamebook");
    }
    tags.set("SetUp", "1");
    tags.set("FEN", exercise.position().to_string());
    tags
}

/// The words, after the marks: green for a pattern and red for a near miss.
fn answer(exercise: &Exercise) -> String {
    let colour = if exercise.is_hit() { 'G' } else { 'R' };
    let squares: Vec<_> = exercise.squares.iter().map(|square| (colour, square.to_string())).collect();
    let arrows: Vec<_> =
        exercise.line.first().into_iter().map(|mv| (colour, format!("{}{}", mv.from(), mv.to()))).collect();
    let lead = if exercise.line.is_empty() { "Answer: " } else { "" };
    let words = prose(&format!("{lead}{}", exercise.answer()));
    mark_command("csl", &squares)
        .into_iter()
        .chain(mark_command("cal", &arrows))
        .chain([words])
        .collect::<Vec<_>>()
        .join(" ")
}

/// Brackets in a deck's own words would read as commands.
fn prose(text: &str) -> String {
    text.replace('[', "(").replace(']', ")")
}
