//! What a detector reads, and how it reports.

use super::claim::Sentence;
use super::proof::Prover;
use super::{CardId, Claim, Variation, Verdict};
use crate::chess::{Bitboard, Color, History, Move, Position, Role, Square};
use crate::facts::{Facts, Pawns};

/// Room for this many is made at once, since growing costs more than most detectors do.
const USUAL_SQUARES: usize = 16;
const USUAL_CLAIMS: usize = 3;

/// Finds one card's claims for `cx.side`. It runs once for each side, or once for a card of neither side.
pub type Detector = fn(cx: &mut Context);

/// A detector under its function's name, as `detectors!` lists it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub name: &'static str,
    pub detect: Detector,
}

/// Words for the judged position, as `why!` makes them.
pub trait Wording: Fn(&Position) -> String + Send + Sync + 'static {}

impl<F: Fn(&Position) -> String + Send + Sync + 'static> Wording for F {}

/// How much the caller wants to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Verdict,
    ValidClaims,
    Everything,
}

/// What has been reported so far.
pub(super) struct Findings {
    pub card: CardId,
    pub neutral: bool,
    pub detail: Detail,
    pub spoken: Bitboard,
    /// The one move that is asked about.
    pub only_move: Option<Move>,
    pub any_valid: bool,
    pub claims: Vec<Claim>,
    pub absence: Option<Sentence>,
    pub undecided: Option<Sentence>,
}

/// The position as one side's detector sees it.
pub struct Context<'a> {
    /// The side whose claims are sought. For a card of neither side it is the one that has just moved.
    pub side: Color,
    pub enemy: Color,
    pub position: &'a Position,
    pub facts: &'a Facts,
    pub history: &'a History,
    pub prover: &'a mut dyn Prover,
    pub(super) findings: Findings,
}

impl Context<'_> {
    /// Reports a claim, with its subject as the first square. Its reason is worded only when it is shown.
    #[inline]
    pub fn claim(
        &mut self,
        verdict: Verdict,
        squares: impl IntoIterator<Item = Square>,
        reason: impl Wording,
    ) -> Draft<'_> {
        self.findings.any_valid |= verdict.is_valid();
        let wanted = self.explains() || (self.findings.detail == Detail::ValidClaims && verdict.is_valid());
        Draft(wanted.then(|| self.keep(verdict, &mut squares.into_iter(), Sentence::new(reason))))
    }

    fn keep(&mut self, verdict: Verdict, all: &mut dyn Iterator<Item = Square>, reason: Sentence) -> &mut Claim {
        let (mut squares, mut seen) = (Vec::with_capacity(USUAL_SQUARES), Bitboard::EMPTY);
        for square in all {
            if !seen.contains(square) {
                seen |= square;
                squares.push(square);
            }
        }
        let claims = &mut self.findings.claims;
        if claims.is_empty() {
            claims.reserve_exact(USUAL_CLAIMS);
        }
        let place = claims.len();
        claims.push(Claim {
            card: self.findings.card,
            side: (!self.findings.neutral).then_some(self.side),
            verdict,
            squares,
            standing: false,
            line: Vec::new(),
            variations: Vec::new(),
            rank: 0,
            template: None,
            reason,
            position: *self.position,
        });
        &mut claims[place]
    }

    /// Reports an instance of the pattern.
    #[inline]
    pub fn valid(&mut self, squares: impl IntoIterator<Item = Square>, reason: impl Wording) -> Draft<'_> {
        self.claim(Verdict::Valid, squares, reason)
    }

    /// Reports a borderline case. The reason says what speaks for it and what against.
    #[inline]
    pub fn unclear(&mut self, squares: impl IntoIterator<Item = Square>, reason: impl Wording) -> Draft<'_> {
        self.claim(Verdict::Unclear, squares, reason)
    }

    /// Reports something that looks like the pattern. The reason says what it lacks.
    #[inline]
    pub fn near_miss(&mut self, squares: impl IntoIterator<Item = Square>, reason: impl Wording) -> Draft<'_> {
        self.claim(Verdict::Invalid, squares, reason)
    }

    /// Says what this side lacks. It is shown only if there is no claim; a later call replaces an earlier one.
    #[inline]
    pub fn absent(&mut self, reason: impl Wording) {
        self.absent_alike(None, reason);
    }

    /// As [`absent`](Self::absent), for a sentence whose only gap is `{side}`. If both sides lack it, it is said once.
    pub fn lacks(&mut self, template: &'static str) {
        let side = self.side;
        self.absent_alike(
            Some((template.as_ptr().addr(), side)),
            why!("{}", template.replace("{side}", &side.to_string())),
        );
    }

    #[inline]
    pub(super) fn absent_alike(&mut self, of_side: Option<(usize, Color)>, reason: impl Wording) {
        if self.explains() {
            self.findings.absence.insert(Sentence::new(reason)).of_side = of_side;
        }
    }

    /// Says that the moves given cannot decide the card, which makes it `unclear` unless a claim is valid.
    pub fn undecided(&mut self, reason: impl Wording) {
        if self.explains() {
            self.findings.undecided = Some(Sentence::new(reason));
        }
    }

    /// Whether the caller has all that it asked for, so that the detector may stop.
    #[inline]
    pub fn done(&self) -> bool {
        self.findings.detail == Detail::Verdict && self.findings.any_valid
    }

    /// Whether anything but valid claims is wanted. Work that serves only near misses may be skipped otherwise.
    #[inline]
    pub fn explains(&self) -> bool {
        self.findings.detail == Detail::Everything
    }

    /// Whether claims that start with this move are wanted. A detector may skip the other moves.
    #[inline]
    pub fn wants(&self, mv: Move) -> bool {
        self.findings.only_move.is_none_or(|only| only == mv)
    }

    /// Whether a valid claim has been reported.
    pub fn has_valid(&self) -> bool {
        self.findings.any_valid
    }

    /// Does `work` if near misses are wanted, and not at the cost of the card's budget.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut dyn Prover) -> T) -> Option<T> {
        self.explains().then(|| {
            self.prover.set_aside(true);
            let result = work(self.prover);
            self.prover.set_aside(false);
            result
        })
    }

    /// The squares among these that the speaker named. A square that is no near miss is explained only then.
    #[inline]
    pub fn asked(&self, among: Bitboard) -> Bitboard {
        self.findings.spoken & among
    }

    /// The squares among these if near misses are wanted, else none.
    #[inline]
    pub fn doubtful(&self, among: Bitboard) -> Bitboard {
        if self.explains() { among } else { Bitboard::EMPTY }
    }

    /// The side's men of one kind.
    #[inline]
    pub fn ours(&self, role: Role) -> Bitboard {
        self.position.men(self.side, role)
    }

    /// The enemy's men of one kind.
    #[inline]
    pub fn theirs(&self, role: Role) -> Bitboard {
        self.position.men(self.enemy, role)
    }

    /// The pawn structure as the side sees it.
    #[inline]
    pub fn pawns(&self) -> Pawns {
        self.facts.pawns(self.side)
    }

    /// The card being judged.
    pub fn card(&self) -> CardId {
        self.findings.card
    }
}

/// A claim just reported, to which more evidence may be added.
pub struct Draft<'a>(Option<&'a mut Claim>);

impl Draft<'_> {
    fn edit(mut self, change: impl FnOnce(&mut Claim)) -> Self {
        if let Some(claim) = &mut self.0 {
            change(claim);
        }
        self
    }

    /// The moves that prove or refute the claim.
    pub fn line(self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.edit(|claim| claim.line = moves.into_iter().collect())
    }

    pub fn variations(self, variations: Vec<Variation>) -> Self {
        self.edit(|claim| claim.variations = variations)
    }

    /// The tactic is on the board already.
    pub fn standing(self) -> Self {
        self.edit(|claim| claim.standing = true)
    }

    /// Among claims with one verdict, those of higher rank come first. The default is 0.
    pub fn rank(self, rank: i32) -> Self {
        self.edit(|claim| claim.rank = rank)
    }

    /// A phrase template in place of the card's own.
    pub fn say(self, template: &'static str) -> Self {
        self.edit(|claim| claim.template = Some(template))
    }
}
