//! Families turned into the network's inputs, once, for the passes that learn from them.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::family::{Board, Family, Member};
use crate::chess::{Bitboard, Color, Piece, Role, Square};
use crate::eval::nnue::{CENTIPAWNS_PER_LOGIT, KING_BUCKETS, Viewpoint, output_bucket};

/// An input that is switched on, with 1, or off, with -1.
pub type Switch = (u32, f32);

/// A labelled position.
pub struct Example {
    pub turn: Color,
    pub output_bucket: usize,
    pub expectation: f32,
}

/// One side's view of an example, as its difference from its group's board.
pub struct Half {
    pub differences: Range<usize>,
    pub example: u32,
    /// Which of the output layer's rows reads it.
    pub output: u32,
}

/// One side's view of a board, and of the examples near it.
pub struct Group {
    pub inputs: Range<usize>,
    pub halves: Range<usize>,
}

/// The groups of one king bucket, which are kept together because only one bucket's weights fit the cache.
#[derive(Default)]
pub struct Shelf {
    pub switches: Vec<Switch>,
    pub halves: Vec<Half>,
    pub groups: Vec<Group>,
}

#[derive(Default)]
pub struct Batch {
    pub shelves: [Shelf; KING_BUCKETS],
    pub examples: Vec<Example>,
    /// Ranges of `examples`.
    pub families: Vec<Range<usize>>,
}

/// The expected result of a score.
pub fn expectation(centipawns: f32) -> f32 {
    sigmoid(centipawns / CENTIPAWNS_PER_LOGIT as f32)
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

type Men = ArrayVec<(Square, Option<Piece>), 64>;

fn men_of(board: Board) -> Men {
    // Without a branch for each square, which could not be predicted.
    let occupied = (0..64).fold(0, |occupied, square| occupied | u64::from(board[square].is_some()) << square);
    Bitboard(occupied).iter().map(|square| (square, board[square.index()])).collect()
}

/// The side's viewpoint, if its king is among these men.
fn view_of(side: Color, men: &[(Square, Option<Piece>)]) -> Option<Viewpoint> {
    men.iter().find(|man| man.1 == Some(Role::King.of(side))).map(|&(king, _)| Viewpoint::new(side, king))
}

impl Batch {
    /// Replaces the batch's content, and keeps its memory.
    pub fn fill(&mut self, families: &[Family]) {
        for Shelf { switches, halves, groups } in &mut self.shelves {
            switches.clear();
            halves.clear();
            groups.clear();
        }
        self.examples.clear();
        self.families.clear();
        let mut members = Vec::new();
        for family in families {
            members.clear();
            members.extend(family.members());
            self.add(family.board(), &members);
        }
    }

    fn add(&mut self, board: Board, members: &[Member]) {
        let (men, first) = (men_of(board), self.examples.len());
        for member in members {
            let gain = |&(square, now): &(Square, Option<Piece>)| {
                i32::from(now.is_some()) - i32::from(board[square.index()].is_some())
            };
            let output_bucket = output_bucket((men.len() as i32 + member.changes.iter().map(gain).sum::<i32>()) as u32);
            self.examples.push(Example {
                turn: member.turn,
                output_bucket,
                expectation: expectation(member.score.into()),
            });
        }
        self.families.push(first..self.examples.len());
        for side in Color::ALL {
            let view = view_of(side, &men).unwrap_or(Viewpoint::new(side, Square::A1));
            let half = |example: usize, differences| {
                let Example { turn, output_bucket, .. } = self.examples[example];
                Half {
                    differences,
                    example: example as u32,
                    output: (2 * output_bucket + usize::from(side != turn)) as u32,
                }
            };
            let other_view = |member: &Member| view_of(side, &member.changes).filter(|&own| own != view);
            let shelf = &mut self.shelves[view.king_bucket()];
            shelf.open_group(view, &men);
            for (example, member) in (first..).zip(members).filter(|(_, member)| other_view(member).is_none()) {
                let differences = shelf.switch_to(member, view, &board);
                shelf.join_group(half(example, differences));
            }
            // A king that leaves its region changes every input.
            for (example, member) in (first..).zip(members) {
                if let Some(view) = other_view(member) {
                    let shelf = &mut self.shelves[view.king_bucket()];
                    shelf.open_group(view, &men_of(member.applied_to(board)));
                    shelf.join_group(half(example, 0..0));
                }
            }
        }
    }
}

impl Shelf {
    fn open_group(&mut self, view: Viewpoint, men: &Men) {
        let first = self.switches.len();
        men.iter().for_each(|&(square, man)| self.switch(view, man, square, 1.0));
        self.groups.push(Group { inputs: first..self.switches.len(), halves: self.halves.len()..self.halves.len() });
    }

    fn join_group(&mut self, half: Half) {
        self.halves.push(half);
        if let Some(group) = self.groups.last_mut() {
            group.halves.end += 1;
        }
    }

    fn switch(&mut self, view: Viewpoint, man: Option<Piece>, square: Square, sign: f32) {
        if let Some(piece) = man {
            self.switches.push((view.input(piece, square) as u32, sign));
        }
    }

    fn switch_to(&mut self, member: &Member, view: Viewpoint, board: &Board) -> Range<usize> {
        let first = self.switches.len();
        for &(square, now) in &member.changes {
            self.switch(view, board[square.index()], square, -1.0);
            self.switch(view, now, square, 1.0);
        }
        first..self.switches.len()
    }
}
