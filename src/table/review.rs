//! A finished game's review, tied to its frames.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Frame, FrameKind, Marks, Scene, Table, TableError, Viewer};
use crate::adviser::review::{Remark, Reviewer, Scope};
use crate::cards::{CardId, CardSet, Kind};
use crate::chess::Color;
use crate::formats::positions;
use crate::game::Game;
use crate::platform::Instant;
use crate::search::Signals;

const REVIEW_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// The index of the position among the game's frames.
    pub frame: usize,
    /// For a card that was missed on several turns, that of the last.
    pub last_frame: Option<usize>,
    pub kind: &'static str,
    pub side: Option<Color>,
    pub card: CardId,
    pub text: String,
    pub marks: Marks,
    /// A line of positions to drill it from. It has moves only where they may matter.
    pub position: String,
}

impl Table {
    /// The moments in the order of the game, and whether there was time for all of it.
    pub fn review(&self, viewer: Viewer, signals: Arc<Signals>) -> Result<(Vec<Moment>, bool), TableError> {
        let game = self.finished_game()?;
        let cards = if game.has_cards() { game.pool() } else { CardSet::ALL };
        let scope = Scope { cards, deadline: Some(Instant::now() + REVIEW_TIME), signals, parallel: true };
        let mut review = Reviewer::new().review(game, &scope);
        review.patterns.retain(|remark| remark.notable);
        // These tell of a hand, so they are for its holder alone.
        for remarks in [&mut review.missed, &mut review.returns] {
            remarks.retain(|remark| remark.side.is_none_or(|side| self.acts_for(viewer, side)));
        }
        let frames = Frame::of_game(game);
        let (lost, unplayed) = review.missed.into_iter().partition(|remark| was_played(remark, game));
        let mut moments = missed_cards(unplayed, &frames);
        let kinds = [
            ("missed", lost),
            ("misclaimed", review.misclaimed),
            ("better-return", review.returns),
            ("pattern", review.patterns),
        ];
        for (kind, remarks) in kinds {
            moments.extend(remarks.iter().map(|remark| Moment::new(kind, remark, &frames)));
        }
        let needs_moves = |moment: &&mut Moment| {
            moment.card.kind() == Kind::Past || frames[moment.frame].position.en_passant().is_some()
        };
        for moment in moments.iter_mut().filter(needs_moves) {
            moment.position = positions::write_line(&Scene::of_game(game.clone(), Some(moment.frame))?.history);
        }
        moments.sort_by_key(|moment| moment.frame);
        Ok((moments, review.complete))
    }
}

impl Moment {
    fn new(kind: &'static str, remark: &Remark, frames: &[Frame]) -> Self {
        Self {
            frame: frame_of(remark, frames),
            last_frame: None,
            position: remark.fen.clone(),
            kind,
            side: remark.side,
            card: remark.card,
            text: remark.text.clone(),
            marks: Marks::on(remark.squares.iter().copied()).with_arrow(remark.line.first().copied()),
        }
    }
}

fn was_played(remark: &Remark, game: &Game) -> bool {
    game.turns()[..remark.ply].last().is_some_and(|turn| turn.cards.iter().any(|play| play.card == remark.card))
}

/// Each card once, where it was first missed. A large hand misses many at once, and the easiest of a turn is lesson enough.
fn missed_cards(mut missed: Vec<Remark>, frames: &[Frame]) -> Vec<Moment> {
    missed.sort_by_key(|remark| (remark.ply, remark.card.level(), remark.card.kind()));
    let easiest: CardSet = missed.chunk_by(|a, b| a.ply == b.ply).map(|turn| turn[0].card).collect();
    let span = |card: CardId| {
        let chances: Vec<_> = missed.iter().filter(|remark| remark.card == card).collect();
        let mut moment = Moment::new("missed", chances[0], frames);
        if let [_, .., last] = chances[..] {
            let last = frame_of(last, frames);
            let (turns, from, to) = (chances.len(), frames[moment.frame].number, frames[last].number);
            moment.text = format!("{} The card fitted on {turns} turns, from move {from} to move {to}.", moment.text);
            moment.last_frame = Some(last);
        }
        moment
    };
    easiest.iter().map(span).collect()
}

/// The remark's move, or the return after it that led to the remark's position.
fn frame_of(remark: &Remark, frames: &[Frame]) -> usize {
    let mut moves = (0..frames.len()).filter(|&index| matches!(frames[index].kind, FrameKind::Start | FrameKind::Move));
    let first = moves.nth(remark.ply).unwrap_or_default();
    let mut turn = first..moves.next().unwrap_or(frames.len());
    turn.find(|&index| frames[index].position.to_string() == remark.fen).unwrap_or(first)
}
