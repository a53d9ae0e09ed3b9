//! What the search found out about a move, and how to say it.

use std::borrow::Cow;

use super::{balance, positions_along};
use crate::cards::proof::{MATE, MATING, PAWN, Prover, Value};
use crate::cards::{Context, Draft, Verdict, Wording, words};
use crate::chess::{Color, Move, Position, Role, Square, san};

/// The plies of a refutation that are shown.
const SHOWN_OF_REFUTATION: usize = 4;
/// One part in so many of a gain may be left out of its line.
const AFTERMATH_SHARE: Value = 3;
/// Puts a mate ahead of any gain of material, and a short one ahead of a long one.
const RANK_OF_MATE: Value = 10_000;
/// A gain up to this is checked by the playing search, over at least so many plies of its line.
const NARROW_GAIN: Value = 2 * PAWN;
const FORECAST_PLIES: usize = 6;

/// A move proved, refuted, or left open.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The proof or the refutation, from the move itself on.
    pub line: Vec<Move>,
    /// For the side. In a refutation it may be only an upper bound.
    pub value: Value,
    pub side: Color,
    /// Words in place of those that the line suggests.
    pub remark: Option<Cow<'static, str>>,
}

impl Finding {
    pub fn holds(&self) -> bool {
        self.verdict.is_valid()
    }

    pub fn mates(&self) -> bool {
        self.value >= MATING
    }

    /// The same line, but no instance of the card, for a reason that can follow "but".
    pub fn denied(self, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { verdict: Verdict::Invalid, remark: Some(reason.into()), ..self }
    }

    /// With other words after "and" or "but".
    pub fn remarking(self, words: impl Into<Cow<'static, str>>) -> Self {
        Self { remark: Some(words.into()), ..self }
    }

    /// The side's lead when the line is over.
    pub fn material_at_end(&self, start: &Position) -> Value {
        balance(&self.line.iter().fold(*start, |position, &mv| position.after(mv)), self.side)
    }

    /// Ends the line once its point is made: at the first quiet moment with most of the gain in hand.
    pub fn trimmed(self, start: &Position) -> Self {
        self.trimmed_above(start, -MATE)
    }

    /// As [`trimmed`](Self::trimmed), but not before the side's lead has reached `bar`.
    pub fn trimmed_above(mut self, start: &Position, bar: Value) -> Self {
        if !self.holds() {
            self.line.truncate(SHOWN_OF_REFUTATION);
        } else if !self.mates() {
            let (first, last) = (balance(start, self.side), self.material_at_end(start));
            let enough = if last > first { (last - (last - first) / AFTERMATH_SHARE).max(bar.min(last)) } else { last };
            let is_over = |position: &Position, mv: Move| {
                let takes_back = position.turn() != self.side && position.is_capture(mv);
                (enough..=last).contains(&balance(position, self.side)) && !takes_back
            };
            let length = positions_along(start, &self.line)
                .enumerate()
                .skip(2)
                .find(|(_, (position, mv))| is_over(position, *mv))
                .map(|(length, _)| length);
            self.line.truncate(length.unwrap_or(self.line.len()));
        }
        self
    }

    /// What comes of the move: "wins a rook", "is safe", "the bishop takes it" or "Qh4# mates".
    pub fn words(&self, start: &Position) -> String {
        match (&self.remark, self.verdict) {
            (Some(remark), _) => remark.to_string(),
            (None, Verdict::Valid) => self.success(start),
            (None, Verdict::Unclear) => "the search could neither prove nor refute it".to_owned(),
            (None, Verdict::Invalid) => self.failure(start),
        }
    }

    fn success(&self, start: &Position) -> String {
        if self.mates() {
            return if self.value == MATE - 1 && self.line.len() == 1 { "mates" } else { "forces mate" }.to_owned();
        }
        if self.value <= balance(start, self.side) || self.material_at_end(start) <= balance(start, self.side) {
            return "is safe".to_owned();
        }
        format!("wins {}", spoils(start, &self.line, self.side))
    }

    fn failure(&self, start: &Position) -> String {
        let (own, enemy) = (self.line.first().filter(|_| start.turn() == self.side), !self.side);
        let Some((position, defence)) = positions_along(start, &self.line).find(|step| step.0.turn() == enemy) else {
            let is_stalemate = own.map_or(*start, |&mv| start.after(mv)).is_stalemate();
            return if is_stalemate { "that is stalemate" } else { "nothing comes of it" }.to_owned();
        };
        let (written, man) = (san::write(&position, defence), position.mover(defence).role());
        if position.after(defence).is_checkmate() {
            format!("{written} mates")
        } else if self.value <= -MATING {
            format!("{written} leads to mate")
        } else if own.is_some_and(|mv| mv.to() == defence.capture_square()) {
            format!("the {man} takes it")
        } else if let Some(victim) = position.victim(defence) {
            format!("the {man} takes the {victim} on {}", defence.capture_square())
        } else if self.value < balance(start, self.side) {
            format!("it loses material after {written}")
        } else {
            format!("{enemy} holds with {written}")
        }
    }

    /// A narrow gain is often lost again beyond the proof's horizon. It is unclear if the playing search sees no
    /// advantage, and either no gain or a price that is far too high.
    pub fn cross_checked(&self, prover: &mut dyn Prover, start: &Position) -> Self {
        let lead = balance(start, self.side);
        let claims_gain = self.holds() && self.remark.is_none() && !self.mates() && self.value > lead;
        if !claims_gain || !(1..=NARROW_GAIN).contains(&(self.material_at_end(start) - lead)) {
            return self.clone();
        }
        let own = self.line.first().copied().filter(|_| start.turn() == self.side);
        let after = own.map_or(*start, |mv| start.after(mv));
        let forecast = prover.forecast(&after);
        let is_quiet_by_then = |&(ply, (position, mv)): &(usize, (Position, Move))| {
            ply >= FORECAST_PLIES && !position.is_capture(mv) && !position.is_check()
        };
        let quiet = positions_along(&after, &forecast.line).enumerate().find(is_quiet_by_then);
        let answers = &forecast.line[..quiet.map_or(forecast.line.len(), |(ply, _)| ply)];
        let expected = Self { line: own.iter().chain(answers).copied().collect(), ..self.clone() };
        let objection = if answers.is_empty() || -forecast.value >= PAWN {
            return self.clone();
        } else if expected.material_at_end(start) <= lead {
            "has a defence"
        } else if own.is_some() && -forecast.value + NARROW_GAIN <= lead.min(prover.forecast(start).value) {
            "gets more than enough for it"
        } else {
            return self.clone();
        };
        let (gain, line) = (spoils(start, &self.line, self.side), line_text(start, &expected.line));
        let doubt = format!("although that seems to win {gain}, {} {objection}: {line}", !self.side);
        Self { verdict: Verdict::Unclear, ..expected }.remarking(doubt)
    }

    /// Reports the finding as a claim. `deed` sees `start` and says what the move does.
    pub fn report<'c>(
        &self,
        cx: &'c mut Context,
        start: &Position,
        squares: impl IntoIterator<Item = Square>,
        deed: impl Wording,
    ) -> Draft<'c> {
        let gain = if self.mates() { RANK_OF_MATE + self.value - MATE } else { self.value - balance(start, self.side) };
        let (finding, start) = (self.cross_checked(cx.prover, start), *start);
        let (verdict, line) = (finding.verdict, finding.line.clone());
        let reason = move |_: &Position| finding.sentence(&start, &deed(&start));
        cx.claim(verdict, squares, reason).line(line).rank(gain)
    }

    fn sentence(&self, start: &Position, deed: &str) -> String {
        let (words, line) = (self.words(start), line_text(start, &self.line));
        // A deed such as "After Ne7+ the knight attacks both" has the wrong subject for "wins a rook".
        let needs_subject = self.remark.is_none() && (deed.starts_with("After ") || start.turn() != self.side);
        match self.verdict {
            Verdict::Valid if self.line.len() > 1 && needs_subject => format!("{deed}, and that {words}: {line}."),
            Verdict::Valid if self.line.len() > 1 => format!("{deed}, and {words}: {line}."),
            Verdict::Valid if needs_subject => format!("{deed}, and that {words}."),
            Verdict::Valid => format!("{deed}, and {words}."),
            _ => format!("{deed}, but {words}."),
        }
    }
}

/// A line in SAN, without move numbers.
pub fn line_text(start: &Position, line: &[Move]) -> String {
    san::each(start, line).join(" ")
}

/// What a line brings `side`, with even trades left out: "a rook" or "a queen for a bishop".
fn spoils(start: &Position, line: &[Move], side: Color) -> String {
    let mut taken = [0; Role::ALL.len()];
    let (mut won, mut lost) = (Vec::new(), Vec::new());
    for (position, mv) in positions_along(start, line) {
        let is_own = position.turn() == side;
        if let Some(victim) = position.victim(mv) {
            taken[victim.index()] += if is_own { 1 } else { -1 };
        }
        if let Some(role) = mv.promotion() {
            taken[role.index()] += if is_own { 1 } else { -1 };
            taken[Role::Pawn.index()] -= if is_own { 1 } else { -1 };
        }
    }
    let (knights, bishops) = (Role::Knight.index(), Role::Bishop.index());
    while taken[knights] * taken[bishops] < 0 {
        let step: i32 = i32::signum(taken[knights]);
        (taken[knights], taken[bishops]) = (taken[knights] - step, taken[bishops] + step);
    }
    for role in Role::ALL.into_iter().rev() {
        let many: i32 = taken[role.index()];
        let named = if many.abs() == 1 { format!("a {role}") } else { words::count(many.abs(), role.name()) };
        match many.signum() {
            1 => won.push(named),
            -1 => lost.push(named),
            _ => {}
        }
    }
    let won = words::join(&won, "and");
    if lost.is_empty() { won } else { format!("{won} for {}", words::join(&lost, "and")) }
}
