//! The argument of `[%card ID RESULT key=value…]`.

use super::join;
use crate::cards::{CardId, OwnCards, Spoken, speech};
use crate::chess::Color;
use crate::formats::text::excerpt;
use crate::game::{CardPlay, CardResult};

pub(super) fn write(play: &CardPlay) -> String {
    let result = match play.result {
        CardResult::Pending => "pending".to_owned(),
        CardResult::Won => "won".to_owned(),
        CardResult::Lost => "lost".to_owned(),
        CardResult::Returned(placement) => placement.to_string(),
    };
    let mut words = vec![play.card.to_string(), result];
    words.extend(play.spoken.side.map(|side| format!("side={}", side.name())));
    if !play.spoken.on.is_empty() {
        words.push(format!("on={}", join(&play.spoken.on)));
    }
    let encoded = |said: &String| form_urlencoded::byte_serialize(said.as_bytes()).collect::<String>();
    words.extend(play.spoken.said.as_ref().map(|said| format!("said={}", encoded(said))));
    words.extend(play.verdict.map(|verdict| format!("verdict={verdict}")));
    words.extend(play.unknown.iter().cloned());
    words.join(" ")
}

pub(super) fn read(argument: &str, own: &OwnCards) -> Result<CardPlay, String> {
    let mut words = argument.split_whitespace();
    let (Some(id), Some(result)) = (words.next(), words.next()) else {
        return Err("it needs a card and a result".to_owned());
    };
    let card = by_id(id, own)?;
    let result = match result {
        "pending" => CardResult::Pending,
        "won" => CardResult::Won,
        "lost" => CardResult::Lost,
        other => CardResult::Returned(other.parse().map_err(|_| not(other, "a return, lost, pending or won"))?),
    };
    let mut play = CardPlay { card, spoken: Spoken::default(), verdict: None, result, unknown: Vec::new() };
    for word in words {
        match word.split_once('=') {
            Some(("side", "white")) => play.spoken.side = Some(Color::White),
            Some(("side", "black")) => play.spoken.side = Some(Color::Black),
            Some(("side", other)) => return Err(not(other, "white or black")),
            Some(("on", squares)) => {
                let square = |name: &str| name.parse().map_err(|_| not(name, "a square"));
                play.spoken.on = squares.split(',').map(square).collect::<Result<_, _>>()?;
            }
            Some(("said", _)) => {
                play.spoken.said =
                    form_urlencoded::parse(word.as_bytes()).next().map(|(_, said)| speech::tidied(&said));
            }
            Some(("verdict", name)) => play.verdict = Some(name.parse().map_err(|_| not(name, "a verdict"))?),
            _ => play.unknown.push(word.to_owned()),
        }
    }
    Ok(play)
}

pub(super) fn by_id(id: &str, own: &OwnCards) -> Result<CardId, String> {
    own.by_id(id).map_or_else(|| CardId::parse(id), Ok).map_err(|error| error.to_string())
}

fn not(word: &str, expected: &str) -> String {
    format!("\"{}\" is not {expected}", excerpt(word))
}
