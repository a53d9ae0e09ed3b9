//! The arguments that vampirc-uci cannot hold: those of `position`, `cards` and `verdict`.

use std::error::Error;

use super::words::{clauses, first_word};
use crate::adviser::known::Known;
use crate::cards::CardId;
use crate::cards::own::MAX_NAME_CHARS;
use crate::cards::speech::Utterance;
use crate::chess::{ByColor, Captured, Color, History, fen};
use crate::formats::text::excerpt;
use crate::formats::time;
use crate::game::{Deck, parse_draws};

pub type BadArguments = Box<dyn Error>;

/// No card's name or alias is longer.
const MOST_NAME_BYTES: usize = 4 * MAX_NAME_CHARS;

/// Reads `startpos | fen FEN`, then `[captured LIST] [moves …]`. Gives the warnings too.
pub fn parse_position(arguments: &str, chess960: bool) -> Result<(History, Vec<String>), BadArguments> {
    let (start, found) = clauses(arguments, &["captured", "moves"]);
    let parsed = match first_word(start) {
        (word, "") if word.eq_ignore_ascii_case("startpos") => fen::parse(fen::START, chess960)?,
        (word, text) if word.eq_ignore_ascii_case("fen") => fen::parse(text, chess960)?,
        _ => return Err(format!("expected startpos or fen, then captured or moves, not \"{}\"", excerpt(start)).into()),
    };
    let captured = match found.iter().find(|(keyword, _)| *keyword == "captured") {
        Some((_, list)) => list.parse()?,
        None => Captured::missing_from(&parsed.position),
    };
    let mut history = History::with_captured(parsed.position, captured);
    for (_, moves) in found.iter().filter(|(keyword, _)| *keyword == "moves") {
        history.play_text(moves)?;
    }
    Ok((history, parsed.warnings))
}

/// Reads `hand LIST` with its further clauses, or `off`.
pub fn parse_cards(arguments: &str, deck: &Deck) -> Result<Option<Known>, BadArguments> {
    if arguments.eq_ignore_ascii_case("off") {
        return Ok(None);
    }
    let (stray, found) = clauses(arguments, &["hand", "spent", "pool", "opponent", "deck", "draw", "timetrouble"]);
    if !stray.is_empty() || !found.iter().any(|&(keyword, _)| keyword == "hand") {
        return Err("write \"cards hand LIST\" or \"cards off\"".into());
    }
    let mut known = Known { pool: deck.cards(), ..Known::default() };
    for (keyword, text) in found {
        read_card_clause(&mut known, keyword, text, deck).map_err(|fault| format!("{keyword}: {fault}"))?;
    }
    known.check()?;
    Ok(Some(known))
}

fn read_card_clause(known: &mut Known, keyword: &str, text: &str, deck: &Deck) -> Result<(), BadArguments> {
    let count = || text.parse().map_err(|_| format!("\"{}\" is not a number of cards", excerpt(text)));
    match keyword {
        "hand" => known.hand = deck.find_all(text)?,
        "spent" => known.spent = deck.find_all(text)?.into_iter().collect(),
        "pool" => known.pool = deck.find_all(text)?.into_iter().collect(),
        "opponent" => known.opponent_cards = Some(count()?),
        "deck" => known.deck_cards = Some(count()?),
        "draw" => known.draws = ByColor(parse_draws(text)?),
        _ => known.time_trouble = time::parse(text)?,
    }
    Ok(())
}

/// Reads `CARD [side S] [on SQUARES]`, or a sentence.
pub fn parse_claim(arguments: &str, deck: &Deck) -> Result<Utterance, BadArguments> {
    const KEYWORDS: &[&str] = &["side", "on"];
    // "Rook on open file" is a card and so is "opposite side castling", so the longest name that fits is meant.
    let ends = [arguments.len()].into_iter().chain(arguments.rmatch_indices(char::is_whitespace).map(|(at, _)| at));
    let named = ends.filter(|&end| end <= MOST_NAME_BYTES).find_map(|end| {
        let (stray, found) = clauses(&arguments[end..], KEYWORDS);
        Some((deck.find(&arguments[..end]).ok().filter(|_| stray.is_empty())?, found))
    });
    match named {
        Some((card, found)) => narrowed(card, &found).or_else(|fault| deck.hear(arguments).or(Err(fault))),
        None => Ok(deck.hear(arguments)?),
    }
}

fn narrowed(card: CardId, found: &[(&str, &str)]) -> Result<Utterance, BadArguments> {
    let (mut side, mut on) = (None, Vec::new());
    for &(keyword, text) in found {
        if keyword == "side" {
            let unknown = || format!("the sides are white and black, not \"{}\"", excerpt(text));
            side = Some(Color::from_name(text).ok_or_else(unknown)?);
        } else {
            let squares = text.split(|letter: char| letter == ',' || letter.is_whitespace());
            on = squares.filter(|word| !word.is_empty()).map(str::parse).collect::<Result<_, _>>()?;
        }
    }
    Ok(Utterance::from(card).pointing(side, on))
}
