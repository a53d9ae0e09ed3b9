//! The table as text.

use std::fmt::Write;

use crate::adviser::piles::Pile;
use crate::cards::CardId;
use crate::chess::{Color, Move};
use crate::cli::board::Diagram;
use crate::cli::terminal::{BAD, BOLD, DIM, GOOD, Paint};
use crate::game::Deck;
use crate::table::{Frame, FrameKind, Hand, Marks, Moment, OpenCard, Snapshot, Stage};

const WIDTH: usize = 80;

pub struct Screen {
    pub paint: Paint,
    pub deck: Deck,
    pub facing: Color,
}

impl Screen {
    pub fn board(&self, snapshot: &Snapshot, marks: Option<&Marks>) -> String {
        let frame = &snapshot.frames[snapshot.frames.len() - 1];
        let marks = marks.or(snapshot.claim.as_ref().map(|claim| &claim.marks));
        let lit =
            marks.into_iter().flat_map(|marks| marks.squares.iter().chain(marks.arrows.iter().flatten())).copied();
        let last_move = frame.squares.first().zip(frame.squares.last()).map(|(&from, &to)| Move::new(from, to));
        let board = Diagram::new(&frame.position)
            .marked(lit.chain(snapshot.returns.iter().map(|placement| placement.square)))
            .with_move(last_move)
            .facing(self.facing);
        format!(
            "\n{}\n{}{}",
            self.seat(snapshot, !self.facing),
            board.draw(self.paint),
            self.seat(snapshot, self.facing)
        )
    }

    fn seat(&self, snapshot: &Snapshot, side: Color) -> String {
        let player = &snapshot.players[&side];
        let mut facts = vec![format!("{} in hand", player.cards)];
        if !player.captured.is_empty() {
            facts.push(format!("captured: {}", player.captured.iter().collect::<String>().to_uppercase()));
        }
        facts.extend(player.clock_ms.map(|ms| format!("{}:{:02}", ms / 60_000, ms / 1000 % 60)));
        format!("   {}  {}", self.paint.styled(BOLD, &player.name), self.paint.styled(DIM, facts.join(" · ")))
    }

    /// What has happened, and what the table waits for.
    pub fn situation(&self, snapshot: &Snapshot) -> String {
        let mut lines: Vec<String> = snapshot.notice.iter().cloned().collect();
        let gate = snapshot.attack.as_ref().filter(|gate| !gate.allowed && snapshot.phase == Stage::Move);
        lines.extend(gate.map(|gate| self.paint.styled(DIM, format_args!("No attack: {}.", gate.reason))));
        lines.extend(snapshot.claim.as_ref().map(|claim| self.claim(snapshot, claim)));
        let drawn = snapshot.hand.iter().flat_map(|hand| &hand.cards).filter(|held| held.fresh);
        let drawn: Vec<_> = drawn.map(|held| self.deck.name(held.card)).collect();
        if !drawn.is_empty() && matches!(snapshot.phase, Stage::Move | Stage::Attack) {
            lines.push(format!("You drew {}.", drawn.join(", ")));
        }
        if let Some(result) = &snapshot.result {
            lines.push(self.paint.styled(BOLD, format_args!("{}  {}.", result.score, result.text)));
        }
        lines.join("\n")
    }

    fn claim(&self, snapshot: &Snapshot, claim: &OpenCard) -> String {
        let (attacker, name) = (&snapshot.players[&claim.attacker].name, self.deck.name(claim.card));
        let mut text = format!("{attacker} plays {}: \"{}\"", self.paint.styled(BOLD, name), claim.phrase);
        if let Some(ruling) = &claim.ruling {
            let report = &ruling.report;
            let verdict = self.paint.styled(if report.verdict.is_valid() { GOOD } else { BAD }, report.verdict);
            text.extend(ruling.heard_text.iter().map(|heard| format!("\nHeard: {heard}.")));
            let _ = write!(text, "\nThe verdict is {verdict}. {}", report.reason);
            text.extend((!report.plain.is_empty()).then(|| format!("\nThe idea: {}", report.plain)));
            if !ruling.proof.is_empty() {
                let _ = write!(text, "\nProof: {}", self.log(&ruling.proof));
            }
        }
        text
    }

    pub fn prompt(&self, snapshot: &Snapshot) -> String {
        let people_decide = snapshot.players.values().all(|player| !player.engine);
        let asked = match snapshot.phase {
            _ if snapshot.draw_offer.is_some() => "a draw is offered: accept or decline".to_owned(),
            Stage::Move => "your move".to_owned(),
            Stage::Attack => "name a card or say its sentence, or Enter to pass".to_owned(),
            Stage::Answer => "accept or contest".to_owned(),
            Stage::Verdict if people_decide => "accept the card if you both agree, or reject it".to_owned(),
            Stage::Verdict => "Enter to go on".to_owned(),
            Stage::Return => {
                let options: Vec<_> = snapshot.returns.iter().map(ToString::to_string).collect();
                format!("give a piece back: {}", options.join(" "))
            }
            Stage::Over => "review, record or quit".to_owned(),
        };
        let addressed = snapshot.draw_offer.map(|side| !side).or(snapshot.actor).filter(|_| people_decide);
        let who = addressed.map(|side| format!("{}: ", snapshot.players[&side].name)).unwrap_or_default();
        self.paint.styled(BOLD, format_args!("{who}{asked}> "))
    }

    pub fn hand(&self, hand: &Hand, spent: &[CardId], piles: &[Pile]) -> String {
        let pile = |&pile: &Pile| {
            let held =
                hand.cards.iter().filter(|held| held.pile == pile).map(|held| self.deck.name(held.card).into_owned());
            let spent = spent.iter().filter(|_| pile == Pile::NotAnymore);
            let mut names: Vec<_> =
                held.chain(spent.map(|&card| format!("{} (spent)", self.deck.name(card)))).collect();
            names.sort();
            format!("{} ({}){}", self.paint.styled(BOLD, pile.name()), names.len(), columns(&names))
        };
        piles.iter().map(pile).collect::<Vec<_>>().join("\n")
    }

    pub fn card(&self, card: CardId) -> String {
        let (text, name) = (card.text(), self.paint.styled(BOLD, self.deck.name(card)));
        let phrase = self.deck.phrase(card).unwrap_or(&text.phrase);
        format!("{name} ({})\n\"{phrase}\"\n{}", card.level(), text.explanation().collect::<Vec<_>>().join("\n"))
    }

    pub fn log(&self, frames: &[Frame]) -> String {
        let steps =
            frames.iter().filter(|frame| frame.kind != FrameKind::Start).enumerate().map(|(index, frame)| match frame
                .card
            {
                Some(card) => format!("({}: {})", self.deck.name(card), frame.text),
                None if index == 0 || frame.side == Color::White => frame.numbered(),
                None => frame.text.clone(),
            });
        steps.collect::<Vec<_>>().join(" ")
    }

    pub fn moment(&self, frames: &[Frame], moment: &Moment) -> String {
        let last_move = frames[..=moment.frame].iter().rfind(|frame| frame.kind == FrameKind::Move);
        let place = last_move.map_or_else(|| "Start".to_owned(), Frame::numbered);
        let card = self.deck.name(moment.card);
        format!("{place:12} {} ({}) {}", self.paint.styled(BOLD, card), moment.kind, moment.text)
    }
}

/// Breaks long lines between words. Colour codes count as letters, which only makes a line shorter.
pub fn wrapped(text: &str) -> String {
    let mut rows: Vec<String> = Vec::new();
    for line in text.lines() {
        for (index, word) in line.split(' ').enumerate() {
            match rows.last_mut().filter(|row| index > 0 && row.chars().count() + word.chars().count() < WIDTH) {
                Some(row) => row.extend([" ", word]),
                None => rows.push(word.to_owned()),
            }
        }
    }
    rows.join("\n")
}

/// The names in as many columns as fit, each row on a new line.
fn columns(names: &[String]) -> String {
    let width = names.iter().map(|name| name.chars().count() + 2).max().unwrap_or(1);
    let row = |names: &[String]| {
        let cells = names.iter().fold("\n  ".to_owned(), |row, name| format!("{row}{name:width$}"));
        cells.trim_end().to_owned()
    };
    names.chunks((WIDTH / width).max(1)).map(row).collect()
}
