//! Whether a position that lacks a pattern comes near it.

use crate::cards::proof::NoProver;
use crate::cards::{self, CardId, CardSet, Claim};
use crate::chess::{Bitboard, Color, History, Position, Role, Square, attacks};
use crate::facts::Facts;
use crate::formats::positions;

/// An opening's near miss has at most so many plies more than its example.
const PLIES_BEYOND_EXAMPLE: usize = 3;

/// The boards that differ from one by a man's step, a man fewer, or the turn, each with the cards that it has.
pub(super) struct Neighbours(Vec<(Position, CardSet)>);

impl Neighbours {
    /// `cards` must need no proof.
    pub fn of(position: &Position, cards: CardSet) -> Self {
        let mut boards: Vec<Position> = position.passed().into_iter().collect();
        for from in position.occupied() {
            let steps = (attacks::king(from) - position.occupied()).iter().map(Some);
            let removal = (position.role_at(from) != Some(Role::King)).then_some(None);
            boards.extend(steps.chain(removal).filter_map(|to| changed(position, from, to)));
        }
        let valid =
            |board: &Position| cards::valid_among(cards, &History::new(*board), &Facts::new(board), &mut NoProver);
        Self(boards.into_iter().map(|board| (board, valid(&board))).collect())
    }

    /// Whether the side has the card on one of them, and about these squares if there are any.
    pub fn have(&self, card: CardId, side: Option<Color>, squares: &[Square]) -> bool {
        let around = |subject: &Square| attacks::king(*subject) | *subject;
        let place = squares.first().map_or(Bitboard::ALL, around);
        let is_it = |claim: &Claim| claim.side == side && claim.squares.iter().any(|&square| place.contains(square));
        self.0.iter().filter(|(_, valid)| valid.contains(card)).any(|(board, _)| {
            cards::valid_claims(card, &History::new(*board), &Facts::new(board), &mut NoProver).claims.iter().any(is_it)
        })
    }
}

fn changed(position: &Position, from: Square, to: Option<Square>) -> Option<Position> {
    let mut setup = position.setup();
    let man = setup.board[from.index()].take();
    if let Some(to) = to {
        setup.board[to.index()] = man;
    }
    setup.validate().ok()
}

/// Whether a game is about as old as the card's example, and has half of its moves or more.
pub(super) fn begins_like_example(card: CardId, game: &History) -> bool {
    let Ok(example) = positions::parse_line(&card.text().example) else { return false };
    let (theirs, ours) = (example.history.steps(), game.steps());
    let shared = theirs.iter().filter(|step| ours.contains(step)).count();
    (theirs.len()..=theirs.len() + PLIES_BEYOND_EXAMPLE).contains(&ours.len()) && 2 * shared >= theirs.len()
}

/// Whether a learner could fairly give the game this opening's name: it has the example's marked moves in another
/// order, or its next move could still bring the card.
pub(super) fn may_transpose(card: CardId, game: &History) -> bool {
    let claims = |game: &History| cards::valid_claims(card, game, &Facts::new(game.position()), &mut NoProver).claims;
    let Ok(example) = positions::parse_line(&card.text().example) else { return false };
    let marked = claims(&example.history).first().map(|claim| claim.squares.clone()).unwrap_or_default();
    let mut defining = example.history.moves().map(|(_, mv)| mv).filter(|mv| marked.contains(&mv.to()));
    let is_reordered = defining.all(|mv| game.moves().any(|(_, played)| played == mv));
    let continued = |game: &History| -> Vec<History> {
        let after = |mv| {
            let mut longer = game.clone();
            longer.push_move(mv);
            longer
        };
        game.position().legal_moves().into_iter().map(after).collect()
    };
    let next = continued(game);
    // The other side's moves hardly matter, so any one will do.
    let after_any_reply = next.first().map(continued).unwrap_or_default();
    is_reordered || next.iter().chain(&after_any_reply).any(|longer| !claims(longer).is_empty())
}
