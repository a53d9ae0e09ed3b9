//! What a line typed during `play` means.

use crate::chess::{Color, Square, movetext};
use crate::game::Deck;
use crate::table::{Action, Snapshot, Stage};

pub const HELP: &str = "\
Moves      e4, Nf3, O-O, e8=Q or e2e4; `moves` lists the legal ones
Attacking  after your move, name a card: `fork`, `backward pawn black on d6`
           or say its sentence: `Your pawn on d6 is backward`
           `pass`, or just Enter, plays none
Defending  `accept` or `contest` a card, then give a piece back: N@b1
           between two people, `accept` or `reject` settles a contest
Cards      `hand` shows your piles, `card NAME` explains one
           `sort NAME now|later|much-later|not-anymore` moves one
           `sort auto` sorts them all
Help       `hint`, again for more; `board`, `flip`, `log`
The game   `undo`, `draw`, `resign`, `quit`; it is saved after every step
           between two people, `draw black` or `resign black` says who
Afterwards `review`, and `record` for the PGN";

#[derive(Debug)]
pub enum Typed {
    Act(Action),
    Help,
    Board,
    Flip,
    Hand,
    Explain(String),
    Hint,
    Moves,
    Log,
    Review,
    Record,
    Quit,
}

pub fn read(line: &str, snapshot: &Snapshot, deck: &Deck) -> Typed {
    let lower = line.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let offered = snapshot.draw_offer.is_some();
    Typed::Act(match (words.as_slice(), snapshot.phase) {
        (["help" | "?"], _) => return Typed::Help,
        (["flip"], _) => return Typed::Flip,
        (["hand" | "cards"], _) => return Typed::Hand,
        (["card", name @ ..], _) if !name.is_empty() => return Typed::Explain(name.join(" ")),
        (["hint"], _) => return Typed::Hint,
        (["moves"], _) => return Typed::Moves,
        (["log"], _) => return Typed::Log,
        (["review"], _) => return Typed::Review,
        (["record"], _) => return Typed::Record,
        (["quit" | "exit"], _) => return Typed::Quit,
        (["undo" | "takeback"], _) => Action::TakeBack,
        (["resign"], _) => Action::Resign { side: None },
        (["resign", side @ ("white" | "black")], _) => Action::Resign { side: Color::from_name(side) },
        (["draw" | "accept"], _) if offered => Action::AcceptDraw,
        (["decline"], _) => Action::DeclineDraw,
        (["draw"], _) => Action::OfferDraw { side: None },
        (["draw", side @ ("white" | "black")], _) => Action::OfferDraw { side: Color::from_name(side) },
        (["sort", "auto"], _) => Action::AutoSort { on: true },
        (["sort", name @ .., pile], _) => Action::Sort { card: name.join(" "), pile: (*pile).to_owned() },
        (["pass"], _) | ([], Stage::Attack) => Action::Pass,
        (["accept"], _) => Action::Accept,
        (["contest"], _) => Action::Contest,
        (["reject"], _) => Action::Reject,
        (["continue"], _) => Action::Continue,
        ([], Stage::Verdict) if snapshot.players.values().any(|player| player.engine) => Action::Continue,
        (["board"] | [], _) => return Typed::Board,
        (["play", claim @ ..], _) | (claim, Stage::Attack) => named_card(claim, deck).unwrap_or_else(|| {
            let sentence: Vec<_> = line.split_whitespace().skip(words.len() - claim.len()).collect();
            Action::Card { card: sentence.join(" "), side: None, on: Vec::new() }
        }),
        (_, Stage::Return) => Action::Return { text: line.trim().to_owned() },
        _ => Action::Move { text: movetext::steps(line).collect::<Vec<_>>().join(" ") },
    })
}

/// `NAME [white|black] [on SQUARES]`. A name may itself hold "on", as in "knight on the rim".
fn named_card(words: &[&str], deck: &Deck) -> Option<Action> {
    let squares =
        |words: &[&str]| words.join(",").split(',').filter(|word| !word.is_empty()).map(str::to_owned).collect();
    let pointed = words.iter().rposition(|&word| word == "on").map(|at| (&words[..at], squares(&words[at + 1..])));
    let (words, on): (_, Vec<String>) = pointed
        .filter(|(_, on): &(_, Vec<String>)| !on.is_empty() && on.iter().all(|name| name.parse::<Square>().is_ok()))
        .unwrap_or((words, Vec::new()));
    let (name, side) = match words {
        [name @ .., side @ ("white" | "black")] => (name, Color::from_name(side)),
        name => (name, None),
    };
    let card = name.join(" ");
    deck.find(&card).is_ok().then_some(Action::Card { card, side, on })
}
