//! What a pattern cannot do without, as far as its steps show it.
//!
//! Not Anymore rests on these, so each must hold whenever the pattern does. What is not understood gives no need.

use super::limits::MOST_PICKS;
use super::tree::{Action, Node, Op, Step, Term};
use crate::cards::need::{Need, Roles, Whose};
use crate::chess::{Bitboard, Color, Position, Role};
use crate::facts::Facts;
use crate::facts::material::LAST_OPENING_MOVE;

const LINE_PIECES: Roles = Roles::of(&[Role::Bishop, Role::Rook, Role::Queen]);

/// All that a set can have: these squares, as they would be for White, with only these men on them.
#[derive(Clone, Copy)]
struct Bound {
    region: Bitboard,
    /// The side's kinds of man, and the enemy's.
    men: [Roles; 2],
    may_be_empty: bool,
}

impl Bound {
    const NONE: Self = Self { region: Bitboard::ALL, men: [Roles::ALL; 2], may_be_empty: true };

    fn meet(self, other: Self) -> Self {
        let men = [0, 1].map(|whose| self.men[whose] & other.men[whose]);
        Self { region: self.region & other.region, men, may_be_empty: self.may_be_empty && other.may_be_empty }
    }

    fn join(self, other: Self) -> Self {
        let men = [0, 1].map(|whose| self.men[whose] | other.men[whose]);
        Self { region: self.region | other.region, men, may_be_empty: self.may_be_empty || other.may_be_empty }
    }

    /// The one side whose men fill the set, with their kinds.
    fn owner(self) -> Option<(Whose, Roles)> {
        match self.men {
            _ if self.may_be_empty => None,
            [roles, enemy] if enemy.is_empty() && !roles.is_empty() => Some((Whose::Own, roles)),
            [own, roles] if own.is_empty() && !roles.is_empty() => Some((Whose::Enemy, roles)),
            _ => None,
        }
    }
}

struct Deriver {
    needs: Vec<Need>,
    picked: [Bound; MOST_PICKS],
    /// The kinds to which each side's pieces are held.
    only: [Option<Roles>; 2],
}

pub(super) fn derive(steps: &[Step]) -> Vec<Need> {
    let mut deriver = Deriver { needs: Vec::new(), picked: [Bound::NONE; MOST_PICKS], only: [None; 2] };
    for step in steps {
        match &step.action {
            Action::Each(slot, set) => {
                deriver.has(set, 1);
                deriver.picked[*slot] = deriver.bound(set);
            }
            Action::Among(..) => {}
            Action::Test(test) => deriver.is(test, true),
        }
    }
    let Deriver { mut needs, only, .. } = deriver;
    match only {
        [Some(own), Some(enemy)] => needs.insert(0, Need::Only(own | enemy)),
        [None, None] => {}
        _ => needs.push(Need::Endgame),
    }
    let mut kept: Vec<Need> = Vec::new();
    for need in needs {
        if !kept.iter().any(|other| other.implies(need)) {
            kept.retain(|&other| !need.implies(other));
            kept.push(need);
        }
    }
    kept
}

impl Deriver {
    fn bound(&self, set: &Term) -> Bound {
        let arg = |index: usize| self.bound(&set.args[index]);
        match set.node {
            Node::Squares(squares, whose) => Bound { region: whose.view(squares), ..Bound::NONE },
            Node::Picked(slot, _) => self.picked[slot],
            Node::Word(word, whose) if !word.men.is_empty() => {
                let men = [Whose::Own, Whose::Enemy].map(|it| Roles::of(if it == whose { word.men } else { &[] }));
                Bound { men, may_be_empty: false, ..Bound::NONE }
            }
            Node::Word(word, whose) if matches!(word.name, "forward" | "backward" | "beside") => {
                let (region, side) = (arg(0).region, whose.of(Color::White));
                let toward = if word.name == "forward" { side } else { !side };
                Bound {
                    region: if word.name == "beside" { region.beside() } else { region.forward(toward) },
                    ..Bound::NONE
                }
            }
            Node::Word(word, _) if matches!(word.name, "centre" | "rim" | "edge" | "corners") => {
                let region = (word.apply)(&Facts::new(&Position::start()), Color::White, [0; 2]);
                Bound { region: Bitboard(region), ..Bound::NONE }
            }
            Node::Word(word, _) if matches!(word.name, "joined" | "first" | "last" | "nearest") => arg(0),
            Node::Op(Op::On) => arg(0).meet(arg(1)),
            Node::Op(Op::Join) => arg(0).join(arg(1)),
            Node::Op(Op::Except) | Node::Filter(_) => arg(0),
            _ => Bound::NONE,
        }
    }

    /// Notes that so many squares are within a bound.
    fn fills(&mut self, bound: Bound, least: u32) {
        match bound.owner() {
            Some((whose, Roles::PAWN)) if bound.region.contains_all(Bitboard::ranks(1, 6)) => {
                self.needs.push(Need::Pawns(whose, least));
            }
            Some((whose, Roles::PAWN)) => self.needs.push(Need::PawnsIn(whose, least, whose.view(bound.region))),
            Some((whose, roles)) if Roles::PIECES.contains(roles) => self.needs.push(Need::Pieces(whose, least, roles)),
            None if !bound.may_be_empty && bound.men == [Roles::PAWN; 2] => self.needs.push(Need::AnyPawn),
            _ => {}
        }
    }

    /// Notes that the set has so many squares.
    fn has(&mut self, set: &Term, least: u32) {
        self.fills(self.bound(set), least);
        match (set.node, &set.args[..]) {
            (Node::Op(Op::On), [a, b]) => {
                self.has(a, least);
                self.has(b, least);
                self.note_pawn_pair(a, b);
            }
            (Node::Op(Op::Except) | Node::Filter(_), [first, _]) => self.has(first, least),
            (Node::Op(Op::Join), both)
                if both.iter().all(|it| matches!(it.node, Node::Word(word, _) if word.name == "blocked")) =>
            {
                self.needs.push(Need::PawnsFacing);
            }
            (Node::Word(word, whose), args) => {
                self.needs.extend(match word.name {
                    "blocked" | "fixed" => Some(Need::PawnsFacing),
                    "pawn_attacks" | "pawn_reach" => Some(Need::Pawns(whose, 1)),
                    "half_open_files" => Some(Need::Pawns(whose.other(), 1)),
                    "main_group" => Some(Need::Pawns(Whose::Enemy, 1)),
                    "outposts" => Some(Need::PawnsIn(whose, 1, Bitboard::ranks(2, 4))),
                    "minor_control" => Some(Need::Pieces(whose, 1, Roles::of(&[Role::Knight, Role::Bishop]))),
                    "pinned" => Some(Need::Pieces(whose.other(), 1, LINE_PIECES)),
                    "screens" => Some(Need::Pieces(whose, 1, LINE_PIECES)),
                    _ => None,
                });
                // Every word that is given a set makes nothing of an empty one.
                if let Some(first) = args.first() {
                    self.has(first, 1);
                }
            }
            _ => {}
        }
    }

    /// A pawn on a square that pawns attack, or could attack, has one of them behind it on the next file.
    fn note_pawn_pair(&mut self, man: &Term, squares: &Term) {
        let (bound, Node::Word(word, whose)) = (self.bound(man), squares.node) else { return };
        match (word.name, bound.owner()) {
            ("pawn_attacks" | "pawn_reach", Some((owner, Roles::PAWN))) => {
                self.needs.push(if owner == whose { Need::Pawns(whose, 2) } else { Need::PawnsFacing });
            }
            ("pawn_attacks", _) => {
                let region = bound.region.beside().forward(!whose.of(Color::White));
                self.needs.push(Need::PawnsIn(whose, 1, whose.view(region)));
            }
            _ => {}
        }
    }

    /// Notes that a condition is true, or false.
    fn is(&mut self, test: &Term, holds: bool) {
        let number = |term: &Term| if let Node::Number(number) = term.node { Some(number) } else { None };
        match (test.node, holds, &test.args[..]) {
            (Node::Not, _, [denied]) => self.is(denied, !holds),
            (Node::Op(Op::And), true, [a, b]) | (Node::Op(Op::Or), false, [a, b]) => {
                self.is(a, holds);
                self.is(b, holds);
            }
            (Node::Any, true, [set]) => self.has(set, 1),
            (Node::Any, false, [set]) => self.limit_pieces(set, Roles::empty()),
            (Node::Op(Op::Within), true, [part, whole]) => self.is_within(part, whole),
            (Node::Op(op @ (Op::Less | Op::Equal)), _, [a, b]) if holds || op == Op::Less => {
                let (gap, is_equal) = (i32::from(op == Op::Less && holds), op == Op::Equal);
                let (low, high) = if holds { (a, b) } else { (b, a) };
                for (low, high) in [(low, high), (high, low)].into_iter().take(1 + usize::from(is_equal)) {
                    number(low).inspect(|low| self.is_at_least(high, low + gap));
                    number(high).inspect(|high| self.is_at_most(low, high - gap));
                }
            }
            (Node::Word(word, whose), ..) => match (word.name, holds) {
                ("endgame", _) => self.needs.push(if holds { Need::Endgame } else { Need::NoEndgame }),
                ("opening", true) => self.needs.extend([Need::ThroughMove(LAST_OPENING_MOVE), Need::NoEndgame]),
                ("pawn_endgame", true) => self.needs.extend([Need::AnyPawn, Need::Only(Roles::empty())]),
                ("can_castle", true) => self.needs.push(Need::CastlingRight(whose)),
                _ => {}
            },
            _ => {}
        }
    }

    fn is_within(&mut self, part: &Term, whole: &Term) {
        let bound = self.bound(whole);
        match (part.node, bound.owner()) {
            (Node::Squares(squares, view), Some((whose, Roles::PAWN))) if (1..=8).contains(&squares.count()) => {
                self.needs.push(Need::PawnsOn(whose, whose.view(view.view(squares))));
            }
            (Node::Squares(squares, _), _) if squares.any() => self.has(whole, squares.count()),
            (Node::Picked(slot, 1), _) => {
                self.note_pawn_pair(part, whole);
                self.picked[slot] = self.picked[slot].meet(bound);
                self.fills(self.picked[slot], 1);
                self.has(whole, 1);
            }
            _ if !bound.may_be_empty => self.limit_pieces(part, (bound.men[0] | bound.men[1]) & Roles::PIECES),
            _ => {}
        }
    }

    /// Notes that the set, if it is all of a side's pieces, has only these kinds.
    fn limit_pieces(&mut self, set: &Term, roles: Roles) {
        match set.node {
            Node::Word(word, whose) if word.name == "pieces" => self.only[whose as usize] = Some(roles),
            Node::Op(Op::Join) => set.args.iter().for_each(|part| self.limit_pieces(part, roles)),
            _ => {}
        }
    }

    fn is_at_least(&mut self, number: &Term, least: i32) {
        let (Node::Word(word, whose), Ok(least @ 1..)) = (number.node, u32::try_from(least)) else { return };
        match word.name {
            "count" => self.has(&number.args[0], least),
            "lead" => self.leads(&number.args[0], whose, least),
            "move_number" => self.needs.push(Need::AfterMove(least - 1)),
            _ => {}
        }
    }

    fn is_at_most(&mut self, number: &Term, most: i32) {
        match number.node {
            Node::Word(word, whose) if word.name == "lead" && most < 0 => {
                self.leads(&number.args[0], whose.other(), most.unsigned_abs());
            }
            Node::Word(word, _) if word.name == "move_number" => self.needs.push(Need::ThroughMove(most.max(0) as u32)),
            _ => {}
        }
    }

    fn leads(&mut self, men: &Term, whose: Whose, least: u32) {
        let mut bound = self.bound(men);
        bound.men[whose.other() as usize] = Roles::empty();
        self.fills(bound, least);
    }
}
