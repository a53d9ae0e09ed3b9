//! The number under which a table keeps a position.
//!
//! The men are taken in groups. The leading group uses up the board's symmetries: it is one side's pawns, or else three
//! different men or the two kings. Every other group is a set of like men on the squares that are left.

use arrayvec::ArrayVec;
use once_cell::sync::Lazy;

use super::MOST_MEN;
use super::material::Material;
use crate::chess::{Bitboard, Color, Position, Role, Square};

/// The placings, up to symmetry, of three different men and of two kings.
const THREE_MEN: u64 = 31_332;
const TWO_KINGS: u64 = 462;
/// The squares of the triangle a1-d1-d4, those on the long diagonal last.
const TRIANGLE: [u64; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const SQUARES_BELOW_DIAGONAL: u64 = 28;
/// The bits of a square that mirroring turns over.
const OTHER_FILE: u64 = 0o07;
const OTHER_RANK: u64 = 0o70;

/// How one part of a table numbers its positions.
pub(super) struct Encoding {
    men: Vec<(Color, Role)>,
    /// Each group's number of men, and what its own number is multiplied by.
    groups: Vec<(usize, u64)>,
    pub material: Material,
    pub positions: u64,
}

impl Encoding {
    /// `places` has, for the leading group and any second group of pawns, its place among the number's digits.
    pub fn new(men: Vec<(Color, Role)>, places: &[u8], pawn_file: u64) -> Option<Self> {
        let material = Material::of_men(&men);
        let pawn_sides = material.sides_with_pawns();
        let leading = if pawn_sides > 0 { 0 } else { material.unique_men().min(3) };
        let alike = men[leading..].chunk_by(PartialEq::eq).map(<[_]>::len);
        let sizes: Vec<usize> = [leading].into_iter().chain(alike).filter(|&size| size > 0).collect();
        let placings = |group: usize| {
            let (size, placed) = (sizes[group] as u64, sizes[..group].iter().sum::<usize>() as u64);
            match (group, leading) {
                (0, 0) => pawn_placings_before(pawn_file, 7, size),
                (0, 3) => THREE_MEN,
                (0, _) => TWO_KINGS,
                _ => choose(if group < pawn_sides { 48 } else { 64 } - placed, size),
            }
        };
        let (mut groups, mut positions) = (vec![(0, 0); sizes.len()], 1);
        let mut others = places.len()..sizes.len();
        for place in 0..sizes.len() as u8 {
            let group = places.iter().position(|&wanted| wanted == place).or_else(|| others.next())?;
            *groups.get_mut(group)? = (sizes[group], positions);
            positions *= placings(group);
        }
        let pawns_lead = men.iter().map(|&(_, role)| role != Role::Pawn).is_sorted();
        pawns_lead.then_some(Self { men, groups, material, positions })
    }

    /// The file of the leading pawn, from 0 to 3 counted from the nearer edge. Each has its own part.
    pub fn pawn_file(&self, position: &Position, swaps_colours: bool) -> usize {
        let (color, role) = self.men[0];
        let pawns = position.pawns(if swaps_colours { !color } else { color }).iter().filter(|_| role == Role::Pawn);
        pawns.map(|pawn| usize::from(pawn.file().min(7 - pawn.file()))).min().unwrap_or(0)
    }

    pub fn number(&self, position: &Position, swaps_colours: bool) -> Option<u64> {
        let mut left = position.occupied();
        let mut squares = ArrayVec::<u64, MOST_MEN>::new();
        for &(color, role) in &self.men {
            let square = (position.men(if swaps_colours { !color } else { color }, role) & left).iter().next()?;
            left ^= Bitboard::of(square);
            squares.push(square.index() as u64 ^ if swaps_colours { OTHER_RANK } else { 0 });
        }
        let ((mut placed, factor), pawn_sides) = (self.groups[0], self.material.sides_with_pawns());
        let lead = if pawn_sides > 0 { lead_pawns(&mut squares, placed) } else { lead_pieces(&mut squares, placed)? };
        let mut number = lead * factor;
        for (group, &(size, factor)) in self.groups.iter().enumerate().skip(1) {
            let (earlier, alike) = squares[..placed + size].split_at_mut(placed);
            alike.sort_unstable();
            let first = if group < pawn_sides { 8 } else { 0 };
            for (count, &square) in (1..).zip(&*alike) {
                number += factor * choose(skipping(earlier, square).checked_sub(first)?, count);
            }
            placed += size;
        }
        Some(number)
    }
}

fn choose(squares: u64, men: u64) -> u64 {
    (0..men).fold(1, |ways, taken| ways * squares.saturating_sub(taken) / (taken + 1))
}

/// A square's number when the taken ones are not counted.
fn skipping(taken: &[u64], square: u64) -> u64 {
    square - taken.iter().filter(|&&other| other < square).count() as u64
}

fn mirror_if(is_needed: bool, squares: &mut [u64], mirror: impl Fn(u64) -> u64) {
    for square in squares.iter_mut().filter(|_| is_needed) {
        *square = mirror(*square);
    }
}

/// From 47 down, in the order a2, h2, a3, h3 to a7, h7, then b2, g2 and inwards. The highest pawn leads.
fn pawn_order(square: u64) -> u64 {
    let (file, rank) = (square % 8, square / 8);
    47 - 2 * (6 * file.min(7 - file) + rank.clamp(1, 6) - 1) - u64::from(file > 3)
}

/// The placings of so many pawns whose leader is on this file, below this rank.
fn pawn_placings_before(file: u64, rank: u64, pawns: u64) -> u64 {
    (1..rank).map(|rank| choose(pawn_order(8 * rank + file), pawns - 1)).sum()
}

fn lead_pawns(squares: &mut [u64], pawns: usize) -> u64 {
    squares[..pawns].sort_unstable_by_key(|&square| std::cmp::Reverse(pawn_order(square)));
    mirror_if(squares[0] % 8 > 3, squares, |square| square ^ OTHER_FILE);
    squares[1..pawns].sort_unstable_by_key(|&square| pawn_order(square));
    let followers: u64 = (1..).zip(&squares[1..pawns]).map(|(count, &square)| choose(pawn_order(square), count)).sum();
    pawn_placings_before(squares[0] % 8, squares[0] / 8, pawns as u64) + followers
}

fn is_on_diagonal(square: u64) -> bool {
    square / 8 == square % 8
}

fn is_above_diagonal(square: u64) -> bool {
    square / 8 > square % 8
}

/// A square's number among those below the long diagonal.
fn below_diagonal(square: u64) -> u64 {
    let rank = square / 8;
    square - (rank + 1) * (rank + 2) / 2
}

/// The pairs of kings in the order of their numbers, which puts those with both on the diagonal last.
static KING_PAIRS: Lazy<Vec<[u64; 2]>> = Lazy::new(|| {
    let is_counted = |&[first, second]: &[u64; 2]| {
        Square::new(first as u8).distance(Square::new(second as u8)) > 1
            && !(is_on_diagonal(first) && is_above_diagonal(second))
    };
    let all = TRIANGLE.into_iter().flat_map(|first| (0..64).map(move |second| [first, second]));
    let mut pairs: Vec<_> = all.filter(is_counted).collect();
    pairs.sort_by_key(|pair| pair.iter().all(|&king| is_on_diagonal(king)));
    pairs
});

fn lead_pieces(squares: &mut [u64], pieces: usize) -> Option<u64> {
    mirror_if(squares[0] % 8 > 3, squares, |square| square ^ OTHER_FILE);
    mirror_if(squares[0] / 8 > 3, squares, |square| square ^ OTHER_RANK);
    let first_off = squares[..pieces].iter().position(|&square| !is_on_diagonal(square));
    mirror_if(first_off.is_some_and(|at| is_above_diagonal(squares[at])), squares, |square| {
        square % 8 * 8 + square / 8
    });
    let &[first, second, third] = &squares[..pieces] else {
        return KING_PAIRS.iter().position(|pair| *pair == squares[..2]).map(|number| number as u64);
    };
    // The placings go by how many of the men are on the diagonal, where a man's rank tells its square.
    let ranks = [first / 8, second / 8, third / 8];
    let anywhere = skipping(&[first, second], third);
    let two_on_diagonal = ranks[0] * 7 + skipping(&ranks[..1], ranks[1]);
    let counts = [6 * 63 * 62, 4 * SQUARES_BELOW_DIAGONAL * 62, 4 * 7 * SQUARES_BELOW_DIAGONAL];
    let number = match first_off {
        Some(0) => {
            let corner = TRIANGLE.iter().position(|&square| square == first)? as u64;
            (corner * 63 + skipping(&[first], second)) * 62 + anywhere
        }
        Some(1) => (ranks[0] * SQUARES_BELOW_DIAGONAL + below_diagonal(second)) * 62 + anywhere,
        Some(_) => two_on_diagonal * SQUARES_BELOW_DIAGONAL + below_diagonal(third),
        None => two_on_diagonal * 6 + skipping(&ranks[..2], ranks[2]),
    };
    Some(counts[..first_off.unwrap_or(3)].iter().sum::<u64>() + number)
}
