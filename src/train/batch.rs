//! Families turned into the network's inputs, once, for the many passes that learn from them.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::family::{Board, Family, Member};
use crate::chess::{Color, Piece, Role, Square};
use crate::eval::nnue::{CENTIPAWNS_PER_LOGIT, Viewpoint, bucket};

/// An input that is switched on, with 1, or off, with -1.
pub type Switch = (u32, f32);

/// A labelled position. Pairs are White's, then Black's.
pub struct Example {
    /// How it differs from its family, as a range of [`Batch::switches`].
    pub differences: [Range<usize>; 2],
    pub turn: Color,
    pub bucket: usize,
    pub expectation: f32,
}

pub struct Group {
    pub inputs: [Range<usize>; 2],
    pub examples: Range<usize>,
}

#[derive(Default)]
pub struct Batch {
    pub switches: Vec<Switch>,
    pub groups: Vec<Group>,
    pub examples: Vec<Example>,
}

/// The expected result of a score.
pub fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT as f32).exp())
}

/// The side's viewpoint, if its king is among these men.
fn view_of(side: Color, men: &[(Square, Option<Piece>)]) -> Option<Viewpoint> {
    men.iter().find(|man| man.1 == Some(Role::King.of(side))).map(|&(king, _)| Viewpoint::new(side, king))
}

impl Batch {
    pub fn of(families: &[Family]) -> Self {
        let mut batch = Self::default();
        for &family in families {
            batch.add(family);
        }
        batch
    }

    fn add(&mut self, family: Family) {
        let board = family.board();
        let men: ArrayVec<(Square, Option<Piece>), 64> =
            Square::all().zip(board).filter(|man| man.1.is_some()).collect();
        let views = Color::ALL.map(|side| view_of(side, &men).unwrap_or(Viewpoint::new(side, Square::A1)));
        let inputs =
            views.map(|view| self.noting(|batch| men.iter().for_each(|&(at, man)| batch.switch(view, man, at, 1.0))));
        let first = self.examples.len();
        for member in family.members() {
            // A king that crosses the middle changes every input. Such positions are learnt from other families.
            if Color::ALL
                .iter()
                .any(|&side| view_of(side, &member.changes).is_some_and(|view| view != views[side.index()]))
            {
                continue;
            }
            let differences = views.map(|view| self.noting(|batch| batch.switch_to(&member, view, &board)));
            let gained: f32 = self.switches[differences[0].clone()].iter().map(|switch| switch.1).sum();
            let (bucket, expectation) = (bucket((men.len() as f32 + gained) as u32), expectation(member.score.into()));
            self.examples.push(Example { differences, turn: member.turn, bucket, expectation });
        }
        self.groups.push(Group { inputs, examples: first..self.examples.len() });
    }

    /// The range of the switches that `work` adds.
    fn noting(&mut self, work: impl FnOnce(&mut Self)) -> Range<usize> {
        let first = self.switches.len();
        work(self);
        first..self.switches.len()
    }

    fn switch(&mut self, view: Viewpoint, man: Option<Piece>, square: Square, sign: f32) {
        if let Some(piece) = man {
            self.switches.push((view.input(piece, square) as u32, sign));
        }
    }

    fn switch_to(&mut self, member: &Member, view: Viewpoint, board: &Board) {
        for &(square, now) in &member.changes {
            self.switch(view, board[square.index()], square, -1.0);
            self.switch(view, now, square, 1.0);
        }
    }
}
