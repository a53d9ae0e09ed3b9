//! What a position is worth.

use std::fmt;
use std::ops::Neg;

use super::MAX_PLY;
use crate::eval::UNITS_PER_CENTIPAWN;

/// Inside the search a value is a bare number in the evaluation's units, with mates and tablebase wins above them.
pub(super) type Value = i32;

pub(super) const DRAW: Value = 0;
pub(super) const MATE: Value = 32_000;
pub(super) const INFINITY: Value = MATE + 1;
/// Stands for the evaluation of a position in check.
pub(super) const NO_VALUE: Value = -INFINITY;
pub(super) const SLOWEST_MATE: Value = MATE - MAX_PLY as Value;
pub(super) const TABLEBASE_WIN: Value = SLOWEST_MATE - 1;
/// The least value that is a proved win.
pub(super) const WIN: Value = TABLEBASE_WIN - MAX_PLY as Value;

/// The lead at which half of all games are won, and how gradually that chance rises, both in centipawns.
const EVEN_ODDS_LEAD: f64 = 120.0;
const ODDS_SPREAD: f64 = 70.0;

#[inline(always)]
pub(super) const fn is_decisive(value: Value) -> bool {
    value.abs() >= WIN
}

#[inline(always)]
pub(super) const fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

/// The worth of a position to one side. Better scores compare as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) Value);

impl Score {
    pub const DRAW: Self = Self(DRAW);

    /// The side is checkmated on the board.
    pub const MATED: Self = Self(-MATE);

    pub fn from_cp(centipawns: i32) -> Self {
        Self(centipawns.saturating_mul(UNITS_PER_CENTIPAWN).clamp(1 - WIN, WIN - 1))
    }

    /// In centipawns; ±32000 for a mate.
    pub fn cp(self) -> i32 {
        if self.mate().is_some() { self.0.signum() * MATE } else { self.0 / UNITS_PER_CENTIPAWN }
    }

    /// The moves to mate, negative when being mated, and 0 for a mate on the board.
    pub fn mate(self) -> Option<i32> {
        (self.0.abs() >= SLOWEST_MATE).then(|| self.0.signum() * ((MATE - self.0.abs() + 1) / 2))
    }

    /// The chances of a win, a draw and a loss, in thousandths.
    pub fn wdl(self) -> [u32; 3] {
        let chance =
            |lead: i32| (1000.0 / (1.0 + ((EVEN_ODDS_LEAD - f64::from(lead)) / ODDS_SPREAD).exp())).round() as u32;
        let (win, loss) = (chance(self.cp()), chance(-self.cp()));
        [win, 1000 - win - loss, loss]
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// `+0.35`, `#3` or `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate() {
            Some(moves) => f.pad(&format!("#{moves}")),
            None => f.pad(&format!("{:+.2}", f64::from(self.cp()) / 100.0)),
        }
    }
}

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at most this.
    Upper = 1,
    /// The true score is at least this.
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// Whether a value with this bound shows on which side of `limit` the true one lies.
    #[inline(always)]
    pub(super) fn settles(self, value: Value, limit: Value) -> bool {
        self != if value >= limit { Self::Upper } else { Self::Lower }
    }
}
