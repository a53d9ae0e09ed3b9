//! A finished game's review, tied to its frames.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Frame, FrameKind, Marks, Table, TableError};
use crate::adviser::review::{Remark, Reviewer, Scope};
use crate::cards::{CardId, CardSet};
use crate::chess::Color;
use crate::search::Signals;

const REVIEW_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// The index of the position among the game's frames.
    pub frame: usize,
    pub kind: &'static str,
    pub side: Option<Color>,
    pub card: CardId,
    pub text: String,
    pub marks: Marks,
}

impl Table {
    /// The moments in the order of the game, and whether there was time for all of it.
    pub fn review(&self, signals: Arc<Signals>) -> Result<(Vec<Moment>, bool), TableError> {
        let game = self.finished_game()?;
        let cards = if game.has_cards() { game.pool() } else { CardSet::ALL };
        let scope = Scope { cards, deadline: Some(Instant::now() + REVIEW_TIME), signals, parallel: true };
        let mut review = Reviewer::new().review(game, &scope);
        review.patterns.retain(|remark| remark.notable);
        for remarks in [&mut review.missed, &mut review.returns] {
            remarks.retain(|remark| remark.side.is_none_or(|side| !self.seats[side].engine));
        }
        // A large hand misses many cards at once. The easiest of them is lesson enough.
        review.missed.sort_by_key(|remark| (remark.ply, remark.card.level(), remark.card.kind()));
        review.missed.dedup_by_key(|remark| remark.ply);
        let frames = Frame::of_game(game);
        let kinds = [
            ("missed", review.missed),
            ("misclaimed", review.misclaimed),
            ("better-return", review.returns),
            ("pattern", review.patterns),
        ];
        let mut moments = Vec::new();
        for (kind, remarks) in kinds {
            moments.extend(remarks.into_iter().map(|remark| Moment {
                frame: frame_of(&remark, &frames),
                kind,
                side: remark.side,
                card: remark.card,
                text: remark.text,
                marks: Marks::on(remark.squares).with_arrow(remark.line.first().copied()),
            }));
        }
        moments.sort_by_key(|moment| moment.frame);
        Ok((moments, review.complete))
    }
}

/// The remark's move, or the return after it that led to the remark's position.
fn frame_of(remark: &Remark, frames: &[Frame]) -> usize {
    let mut moves = (0..frames.len()).filter(|&index| matches!(frames[index].kind, FrameKind::Start | FrameKind::Move));
    let first = moves.nth(remark.ply).unwrap_or_default();
    let mut turn = first..moves.next().unwrap_or(frames.len());
    turn.find(|&index| frames[index].position.to_string() == remark.fen).unwrap_or(first)
}
