//! A card game as plain PGN, for programs in which no piece comes back.

use super::label;
use crate::chess::Position;
use crate::formats::pgn::{GameResult, PgnGame, PgnMove, Tags, take_commands_if};
use crate::game::{CardPlay, CardResult, Game, Moment, Turn, is_card_command};

/// The moves from one return to the next.
struct Stretch {
    start: Position,
    /// What was returned before it, in words.
    intro: Vec<String>,
    moves: Vec<PgnMove>,
}

/// One game for each stretch between returns. Only the last has the result.
pub fn stretches(game: &Game) -> Vec<PgnGame> {
    let record = game.to_pgn();
    if !game.has_cards() {
        return vec![record];
    }
    let mut stretches = Vec::new();
    let mut current =
        Stretch { start: *game.history().start(), intro: record.intro.comments.clone(), moves: Vec::new() };
    game.walk(|now, moment| match moment {
        Moment::Moved(turn) => current.moves.push(plain_move(&record.moves[now.turns().len() - 1], turn)),
        Moment::Card(_) => {}
        Moment::TurnOver(turn) => {
            let returns = turn.cards.iter().filter(|play| matches!(play.result, CardResult::Returned(_)));
            let intro: Vec<_> = returns.map(|play| in_words(turn, play)).collect();
            if !intro.is_empty() {
                stretches.push(std::mem::replace(
                    &mut current,
                    Stretch { start: *now.position(), intro, moves: Vec::new() },
                ));
            }
        }
    });
    stretches.push(current);
    let count = stretches.len();
    stretches.into_iter().zip(1..).map(|(stretch, number)| stretch.into_game(&record, number, count)).collect()
}

fn plain_move(written: &PgnMove, turn: &Turn) -> PgnMove {
    let mut plain = written.clone();
    take_commands_if(&mut plain.notes.comments, |name, argument| {
        name == label::VALID_COMMAND || is_card_command(name, argument)
    });
    plain.notes.comments.extend(turn.cards.iter().map(|play| in_words(turn, play)));
    plain
}

fn in_words(turn: &Turn, play: &CardPlay) -> String {
    let outcome = match play.result {
        CardResult::Returned(placement) => format!(" and gets a {} back on {}", placement.role, placement.square),
        CardResult::Lost => " and loses it".to_owned(),
        CardResult::Pending | CardResult::Won => String::new(),
    };
    format!("{} plays the card {}{outcome}.", turn.mover, play.card)
}

impl Stretch {
    fn into_game(self, record: &PgnGame, number: usize, count: usize) -> PgnGame {
        let is_last = number == count;
        let result = record.result.filter(|_| is_last).unwrap_or(GameResult::Unfinished);
        let mut tags = Tags::default();
        for (name, value) in record.tags.iter() {
            let is_of_whole_game = name.starts_with("Card")
                || ["Variant", "PlyCount", label::SETTINGS_TAG, label::SHARD_TAG, label::OVERRUNS_TAG].contains(&name);
            let is_of_ending = ["Termination", label::FORFEIT_TAG].contains(&name);
            if !is_of_whole_game && (is_last || !is_of_ending) {
                tags.set(name, value);
            }
        }
        tags.set("Result", result.as_str());
        tags.set("Stretch", format!("{number}/{count}"));
        if number > 1 {
            tags.set("SetUp", "1");
            tags.set("FEN", self.start.to_string());
        }
        let mut game = PgnGame { tags, moves: self.moves, result: Some(result), ..PgnGame::default() };
        game.intro.comments = self.intro;
        game
    }
}
