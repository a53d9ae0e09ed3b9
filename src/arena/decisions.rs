//! A game as the decisions that its players made, each with only what that player knew.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cards::{CardId, Verdict};
use crate::chess::Color;
use crate::formats::pgn::take_commands;
use crate::game::{CardResult, Game, Moment, Turn};

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum DecisionKind {
    Move,
    Attack,
    Return,
}

#[derive(Serialize)]
pub struct DecisionRow {
    game: usize,
    /// The moves played before it.
    ply: usize,
    kind: DecisionKind,
    side: Color,
    fen: String,
    captured: String,
    hand: Vec<CardId>,
    spent: Vec<CardId>,
    /// In the other hand or in the deck, in the catalogue's order.
    unseen: Vec<CardId>,
    opponent_cards: usize,
    deck_cards: usize,
    draws: BTreeMap<Color, u8>,
    clocks_ms: Option<BTreeMap<Color, u128>>,
    /// A move in UCI form, a card or a return. None is a pass.
    choice: Option<String>,
    verdict: Option<Verdict>,
    /// For the player, in centipawns.
    score: Option<i32>,
    /// In moves; negative if the player is mated.
    mate: Option<i32>,
    /// The player's points in this game.
    result: Option<f32>,
}

/// Every move, attack and return of the game that has this number in its file.
pub fn decisions(game: &Game, number: usize) -> Vec<DecisionRow> {
    let decision = |now: &Game, kind, side: Color, choice: Option<String>| {
        let view = now.view(side);
        let points = |winner: Option<Color>| winner.map_or(0.5, |winner| f32::from(winner == side));
        DecisionRow {
            game: number,
            ply: now.turns().len(),
            kind,
            side,
            fen: now.position().to_string(),
            captured: now.history().captured().to_string(),
            spent: view.spent.iter().collect(),
            unseen: view.unseen().iter().collect(),
            opponent_cards: view.opponent_cards,
            deck_cards: view.deck_cards,
            draws: Color::ALL.map(|color| (color, view.draws[color])).into(),
            clocks_ms: view.clocks.map(|clocks| Color::ALL.map(|color| (color, clocks[color].as_millis())).into()),
            hand: view.hand,
            choice,
            verdict: None,
            score: None,
            mate: None,
            result: game.ending().map(|ending| points(ending.winner)),
        }
    };
    let next_move = |now: &Game| {
        let turn = game.turns().get(now.turns().len())?;
        let (score, mate) = recorded_score(turn);
        Some(DecisionRow { score, mate, ..decision(now, DecisionKind::Move, turn.mover, Some(turn.mv.to_string())) })
    };
    let mut all: Vec<DecisionRow> = game.at_ply(0).as_ref().and_then(next_move).into_iter().collect();
    game.walk(|now, moment| match moment {
        Moment::Moved(_) => {}
        Moment::Card(play) => {
            let attack = decision(now, DecisionKind::Attack, now.attacker(), Some(play.card.to_string()));
            all.push(DecisionRow { verdict: play.verdict, ..attack });
            if let CardResult::Returned(placement) = play.result {
                let mut then = now.clone();
                let _ = then.play_card(play.card, play.spoken.clone()).and_then(|()| then.decide(true, play.verdict));
                all.push(decision(&then, DecisionKind::Return, !now.attacker(), Some(placement.to_string())));
            }
        }
        Moment::TurnOver(turn) => {
            let mut then = None;
            if turn.passed {
                all.push(decision(now, DecisionKind::Attack, turn.mover, None));
                let _ = then.insert(now.clone()).pass();
            }
            all.extend(next_move(then.as_ref().unwrap_or(now)));
        }
    });
    all
}

/// The centipawns or the moves to mate of `[%eval]`, which is White's score, for the mover.
pub fn recorded_score(turn: &Turn) -> (Option<i32>, Option<i32>) {
    let commands = take_commands(&mut turn.notes.comments.clone(), &["eval"]);
    // A depth may follow.
    let text = commands.first().and_then(|command| command.argument.split(',').next()).unwrap_or_default();
    let sign = turn.mover.pick(1.0, -1.0);
    let number = |text: &str, unit: f64| {
        Some((sign * unit * text.parse::<f64>().ok().filter(|x| x.is_finite())?).round() as i32)
    };
    (number(text, 100.0), text.strip_prefix('#').and_then(|moves| number(moves, 1.0)))
}
