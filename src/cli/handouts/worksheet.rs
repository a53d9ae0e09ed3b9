//! A worksheet: one HTML file that needs no other, with the answers on pages of their own.

use super::diagram::{Diagram, PIECES};
use super::{MOST_NAMED, cards_of, title};
use crate::adviser::exercises::{Exercise, Task};
use crate::cards::CardId;
use crate::chess::san;
use crate::formats::text::one_line;
use crate::game::Deck;

const STYLE: &str = include_str!("worksheet.css");

pub fn html(series: &[Exercise], deck: &Deck) -> String {
    if series.is_empty() {
        return String::new();
    }
    let title = escaped(&title(series, deck));
    let cards = cards_of(series);
    // A few cards are explained once, at the top; many are explained where they come.
    let has_legend = cards.len() <= MOST_NAMED;
    let legend = cards.iter().filter(|_| has_legend).map(|&card| legend_line(card, deck)).collect::<String>();
    let questions: String = (1..).zip(series).map(|(number, each)| question(number, each, deck, !has_legend)).collect();
    let answers: String = (1..).zip(series).map(|(number, each)| answer(number, each, deck)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<div hidden>{PIECES}</div>
<main>
<section class="questions">
<header><h1>{title}</h1><p class="blank">Name</p></header>
{legend}<div class="list">
{questions}</div>
</section>
<section class="answers">
<header><h1>Answers: {title}</h1></header>
<div class="list">
{answers}</div>
</section>
</main>
</body>
</html>
"#
    )
}

fn legend_line(card: CardId, deck: &Deck) -> String {
    format!("<p class=\"legend\"><b>{}.</b> {}</p>\n", escaped(&deck.name(card)), escaped(&card.text().plain))
}

fn question(number: usize, exercise: &Exercise, deck: &Deck, explains: bool) -> String {
    let position = exercise.position();
    let diagram = Diagram { position, viewer: exercise.viewer(), marked: &[], arrow: None };
    let plain = if explains { paragraph("small", &exercise.card.text().plain) } else { String::new() };
    let moves = paragraph("small", &exercise.moves_so_far());
    let room = match exercise.task {
        Task::Squares => r#"<p class="blank">Squares</p>"#,
        Task::Move => r#"<p class="blank">Move</p>"#,
        Task::Verdict => r#"<p class="ticks"><span>Yes</span> <span>No</span></p><p class="blank">Why?</p>"#,
    };
    let turn = paragraph("small", &format!("{} to move.", position.turn()));
    let text =
        format!("{turn}{}{moves}{plain}<div class=\"room\">{room}</div>", paragraph("ask", &exercise.question(deck)));
    article(number, exercise, deck, &diagram, &text)
}

fn answer(number: usize, exercise: &Exercise, deck: &Deck) -> String {
    let (position, words) = (exercise.position(), exercise.answer());
    let diagram = Diagram {
        position,
        viewer: exercise.viewer(),
        marked: &exercise.squares,
        arrow: exercise.line.first().copied(),
    };
    let line = paragraph("line", &san::line(position, &exercise.line));
    let others = exercise.variations.iter().filter(|variation| !words.contains(&variation.about));
    let others: String = others.map(|variation| paragraph("small", &variation.about)).collect();
    article(number, exercise, deck, &diagram, &format!("{}{line}{others}", paragraph("why", &words)))
}

fn article(number: usize, exercise: &Exercise, deck: &Deck, diagram: &Diagram, text: &str) -> String {
    let name = escaped(&deck.name(exercise.card));
    format!("<article>{diagram}<div class=\"text\"><h2>{number}. {name}</h2>{text}</div></article>\n")
}

/// Nothing for an empty text.
fn paragraph(class: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p class=\"{class}\">{}</p>", escaped(text)) }
}

fn escaped(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
