//! The network's first layer along a line of play, brought up to date only when a position is evaluated.

use arrayvec::ArrayVec;

use super::{Network, Viewpoint, output_bucket};
use crate::chess::{Bitboard, ByColor, Color, Move, Piece, Position, Role, Square, Wing};
use crate::cpu::{Row, Tier};

type Man = (Piece, Square);

/// The men that one step of a line takes off the board and puts on it.
#[derive(Clone, Debug, Default)]
pub struct Change {
    removed: ArrayVec<Man, 2>,
    added: ArrayVec<Man, { 2 + Change::MOST_RETURNS }>,
}

impl Change {
    /// How many returns can follow one move.
    pub const MOST_RETURNS: usize = 5;

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        let (us, mover) = (position.turn(), position.mover(mv));
        let mut change = Self::default();
        change.removed.push((mover, mv.from()));
        change.added.push((mv.promotion().map_or(mover, |role| role.of(us)), mv.to()));
        if mv.is_castle() {
            let (rook, wing) = (Role::Rook.of(us), Wing::of(mv.to()));
            change.removed.extend(position.castling().rook(us, wing).map(|from| (rook, from)));
            change.added.push((rook, wing.rook_target(us)));
        } else if let Some(victim) = position.piece_at(mv.capture_square()) {
            change.removed.push((victim, mv.capture_square()));
        }
        change
    }

    /// Notes a returned piece.
    #[inline(always)]
    pub fn add(&mut self, piece: Piece, square: Square) {
        self.added.push((piece, square));
    }
}

#[derive(Clone)]
struct Step {
    change: Change,
    viewpoints: ByColor<Viewpoint>,
    is_current: ByColor<bool>,
}

/// The board that was last built from one viewpoint. The next is seldom more than a few men away.
#[derive(Clone)]
struct LastBuilt {
    sum: Row,
    men: [Bitboard; Piece::COUNT],
}

/// A stack with one entry for each ply.
pub struct Accumulators<'a> {
    network: &'a Network,
    steps: Vec<Step>,
    sums: Vec<ByColor<Row>>,
    top: usize,
    last_built: Vec<LastBuilt>,
}

#[inline(always)]
fn viewpoints(position: &Position) -> ByColor<Viewpoint> {
    let of = |side| Viewpoint::new(side, position.king(side));
    ByColor::new(of(Color::White), of(Color::Black))
}

impl<'a> Accumulators<'a> {
    /// A stack with room for `plies` steps after `root`.
    pub fn new(network: &'a Network, root: &Position, plies: usize) -> Self {
        let step = Step { change: Change::default(), viewpoints: viewpoints(root), is_current: ByColor::default() };
        let sums = vec![ByColor::new(Row::ZERO, Row::ZERO); plies + 1];
        let empty = LastBuilt { sum: network.biases().clone(), men: [Bitboard::EMPTY; Piece::COUNT] };
        Self { network, steps: vec![step; plies + 1], sums, top: 0, last_built: vec![empty; Viewpoint::COUNT] }
    }

    /// Starts a new line.
    pub fn reset(&mut self, root: &Position) {
        self.top = 0;
        (self.steps[0].viewpoints, self.steps[0].is_current) = (viewpoints(root), ByColor::default());
    }

    /// Goes on to `position`, which `change` leads to.
    #[inline(always)]
    pub fn push(&mut self, change: Change, position: &Position) {
        self.top += 1;
        self.steps[self.top] = Step { change, viewpoints: viewpoints(position), is_current: ByColor::default() };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The network's value of `position`, which must be the last one pushed, for its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, tier: impl Tier, position: &Position) -> i32 {
        for side in Color::ALL {
            self.catch_up(tier, side, position);
        }
        let (sums, us) = (&self.sums[self.top], position.turn());
        self.network.output(tier, &sums[us], &sums[!us], output_bucket(position.occupied().count()))
    }

    /// The value of `imagined`, which is `position` with the men that `change` adds, and both sides' first layers.
    #[inline(always)]
    pub fn evaluate_with(
        &mut self,
        tier: impl Tier,
        position: &Position,
        change: Change,
        imagined: &Position,
    ) -> (i32, &ByColor<Row>) {
        let steps = usize::from(!change.added.is_empty());
        if steps > 0 {
            self.catch_up(tier, Color::White, position);
            self.catch_up(tier, Color::Black, position);
            self.push(change, imagined);
        }
        let value = self.evaluate(tier, imagined);
        self.top -= steps;
        (value, &self.sums[self.top + steps])
    }

    #[inline(always)]
    fn catch_up(&mut self, tier: impl Tier, side: Color, position: &Position) {
        tier.enter(
            #[inline(always)]
            || self.update(tier, side, position),
        );
    }

    #[inline(always)]
    fn update(&mut self, tier: impl Tier, side: Color, position: &Position) {
        let view = self.steps[self.top].viewpoints[side];
        let mut known = self.top;
        while !self.steps[known].is_current[side] {
            if known == 0 || self.steps[known - 1].viewpoints[side] != view {
                return self.rebuild(tier, side, position);
            }
            known -= 1;
        }
        for ply in known + 1..=self.top {
            let (before, after) = self.sums.split_at_mut(ply);
            apply(tier, self.network, view, &self.steps[ply].change, &before[ply - 1][side], &mut after[0][side]);
            self.steps[ply].is_current[side] = true;
        }
    }

    #[inline(always)]
    fn rebuild(&mut self, tier: impl Tier, side: Color, position: &Position) {
        let step = &mut self.steps[self.top];
        let view = step.viewpoints[side];
        let LastBuilt { sum, men } = &mut self.last_built[view.index()];
        for role in Role::ALL {
            for color in Color::ALL {
                let (piece, now) = (role.of(color), position.men(color, role));
                let before = std::mem::replace(&mut men[piece.index()], now);
                for square in now - before {
                    tier.add(sum, self.network.weights(view.input(piece, square)));
                }
                for square in before - now {
                    tier.subtract(sum, self.network.weights(view.input(piece, square)));
                }
            }
        }
        self.sums[self.top][side].clone_from(sum);
        step.is_current[side] = true;
    }
}

#[inline(always)]
fn apply(tier: impl Tier, network: &Network, view: Viewpoint, change: &Change, before: &Row, after: &mut Row) {
    let row = |&(piece, square): &Man| network.weights(view.input(piece, square));
    let rest = match (&change.removed[..], &change.added[..]) {
        ([from], [to, rest @ ..]) => {
            tier.combine(after, before, row(to), [row(from)]);
            rest
        }
        ([from, victim], [to, rest @ ..]) => {
            tier.combine(after, before, row(to), [row(from), row(victim)]);
            rest
        }
        (_, rest) => {
            after.clone_from(before);
            rest
        }
    };
    for man in rest {
        tier.add(after, row(man));
    }
}
