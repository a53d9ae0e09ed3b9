//! Runs a card's detector for each side and sums up what it reports.

use std::cmp::Reverse;

use super::claim::Grounds;
use super::context::{Detail, Findings};
use super::proof::Prover;
use super::{CardId, Claim, Context, Judgement, Spoken, Verdict, quick};
use crate::chess::{Bitboard, Color, History};
use crate::facts::Facts;

/// Judges the claim that was spoken, with every instance, near miss and reason.
///
/// The board judged is that of `facts`; `history` is read only by cards that need the moves.
pub fn judge(card: CardId, history: &History, facts: &Facts, prover: &mut dyn Prover, spoken: &Spoken) -> Judgement {
    let mut absences = Vec::new();
    let mut cx = context(card, history, facts, prover, Detail::Everything);
    cx.findings.spoken = spoken.on.iter().copied().collect();
    run(&mut cx, spoken.side, |findings| absences.extend(findings.absence.take()));
    let Findings { mut claims, undecided, .. } = cx.findings;
    put_best_first(&mut claims);
    let (claims, others): (Vec<_>, Vec<_>) =
        claims.into_iter().partition(|claim| spoken.on.iter().all(|&square| claim.is_on(square)));

    let mut verdict = claims.first().map_or(Verdict::Invalid, |best| best.verdict);
    let mut elsewhere = others.into_iter().next().map(|claim| (spoken.on.clone(), claim));
    if let (Verdict::Invalid, Some(reason)) = (verdict, undecided) {
        (verdict, absences, elsewhere) = (Verdict::Unclear, vec![reason], None);
    }
    let grounds = Grounds { position: *facts.position(), absences, elsewhere };
    Judgement { card, verdict, claims, grounds: Some(Box::new(grounds)) }
}

/// The valid claims alone, for lists of what is on the board. Without one the verdict is `invalid`, unexplained.
pub fn valid_claims(card: CardId, history: &History, facts: &Facts, prover: &mut dyn Prover) -> Judgement {
    let mut cx = context(card, history, facts, prover, Detail::ValidClaims);
    if quick::holds(card, facts) != Some(false) {
        run(&mut cx, None, |_| ());
    }
    let mut claims = cx.findings.claims;
    put_best_first(&mut claims);
    let verdict = if claims.is_empty() { Verdict::Invalid } else { Verdict::Valid };
    Judgement { card, verdict, claims, grounds: None }
}

/// Whether any claim is valid. It stops at the first and keeps nothing.
pub fn is_valid(card: CardId, history: &History, facts: &Facts, prover: &mut dyn Prover) -> bool {
    quick::holds(card, facts).unwrap_or_else(|| {
        let mut cx = context(card, history, facts, prover, Detail::Verdict);
        run(&mut cx, None, |_| ());
        cx.findings.any_valid
    })
}

#[inline]
fn context<'a>(
    card: CardId,
    history: &'a History,
    facts: &'a Facts,
    prover: &'a mut dyn Prover,
    detail: Detail,
) -> Context<'a> {
    let position = facts.position();
    let neutral = card.is_neutral();
    let findings = Findings {
        card,
        neutral,
        detail,
        spoken: Bitboard::EMPTY,
        any_valid: false,
        claims: Vec::new(),
        absence: None,
        undecided: None,
    };
    Context { side: !position.turn(), enemy: position.turn(), position, facts, history, prover, findings }
}

/// The side that has just moved goes first, so that its claims lead among equals.
#[inline]
fn run(cx: &mut Context, only: Option<Color>, mut after_side: impl FnMut(&mut Findings)) {
    let detect = cx.card().with_entry(|card| card.detect);
    let neutral = cx.findings.neutral;
    for side in [cx.side, cx.enemy] {
        if neutral || only.is_none_or(|spoken| spoken == side) {
            (cx.side, cx.enemy) = (side, !side);
            detect(cx);
            after_side(&mut cx.findings);
        }
        if neutral || cx.done() {
            break;
        }
    }
}

fn put_best_first(claims: &mut [Claim]) {
    claims.sort_by_key(|claim| Reverse((claim.verdict, claim.rank)));
}
