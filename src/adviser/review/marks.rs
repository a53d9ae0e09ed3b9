//! A review written into the game's record, with the coloured squares and arrows that chess programs show.

use super::{Remark, Review};
use crate::formats::pgn::{Notes, PgnGame, as_written};
use crate::game::{Deck, Game};

/// More marks than those of so many remarks would hide the board.
const MARKED_REMARKS: usize = 2;

/// The record with a comment after each move on which the review remarks.
pub fn annotated(game: &Game, review: &Review, deck: &Deck) -> PgnGame {
    let mut record = game.to_pgn();
    let mut by_ply: Vec<Vec<(char, &Remark)>> = vec![Vec::new(); record.moves.len() + 1];
    let coloured = [('R', &review.misclaimed), ('Y', &review.missed), ('B', &review.returns), ('G', &review.patterns)];
    for (colour, remarks) in coloured {
        for remark in remarks {
            by_ply[remark.ply].push((colour, remark));
        }
    }
    let notes = [&mut record.intro].into_iter().chain(record.moves.iter_mut().map(|played| &mut played.notes));
    for (notes, remarks) in notes.zip(by_ply).filter(|(_, remarks)| !remarks.is_empty()) {
        add_comment(notes, &remarks, deck);
    }
    record
}

fn add_comment(notes: &mut Notes, remarks: &[(char, &Remark)], deck: &Deck) {
    let (mut squares, mut arrows) = (Vec::new(), Vec::new());
    for (colour, remark) in remarks.iter().take(MARKED_REMARKS) {
        squares.extend(remark.squares.iter().map(|square| (*colour, square.to_string())));
        arrows.extend(remark.line.first().map(|&mv| (*colour, format!("{}{}", mv.from(), mv.to()))));
    }
    // Brackets in a deck's own names would read as commands.
    let words = remarks
        .iter()
        .map(|(_, remark)| format!("{}: {}", deck.name(remark.card), remark.text).replace('[', "(").replace(']', ")"));
    let parts: Vec<String> =
        mark_command("csl", &squares).into_iter().chain(mark_command("cal", &arrows)).chain(words).collect();
    // A reviewed game that is reviewed again has the comment already.
    let comment = as_written(&parts.join(" "));
    if !notes.comment_lists().any(|comments| comments.iter().any(|earlier| earlier.contains(&comment))) {
        notes.comments.push(comment);
    }
}

/// A `csl` or `cal` command. Each place keeps the first colour that it is given.
pub fn mark_command(name: &str, marks: &[(char, String)]) -> Option<String> {
    let is_first = |index: usize| marks[..index].iter().all(|(_, place)| *place != marks[index].1);
    let firsts = (0..marks.len()).filter(|&index| is_first(index));
    let list: Vec<String> = firsts.map(|index| format!("{}{}", marks[index].0, marks[index].1)).collect();
    (!list.is_empty()).then(|| format!("[%{name} {}]", list.join(",")))
}
