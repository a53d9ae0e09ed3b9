//! Runs a card's detector for each side and sums up what it reports.

use std::cmp::Reverse;

use super::claim::Grounds;
use super::context::{Detail, Findings};
use super::proof::Prover;
use super::speech::Details;
use super::{CardId, CardSet, Claim, Context, Judgement, Kind, Spoken, Verdict, quick, words};
use crate::chess::{Bitboard, Color, History, Move, Square};
use crate::facts::Facts;

/// Judges the claim that was spoken, with every instance, near miss and reason.
///
/// The board judged is that of `facts`; `history` is read only by cards that need the moves.
pub fn judge(card: CardId, history: &History, facts: &Facts, prover: &mut dyn Prover, spoken: &Spoken) -> Judgement {
    let position = facts.position();
    let details = Details::of(card, spoken, !position.turn());
    let mut absences = Vec::new();
    let mut cx = context(card, history, facts, prover, Detail::Everything);
    cx.findings.spoken = spoken.on.iter().copied().collect::<Bitboard>() | details.squares(position);
    run(&mut cx, spoken.side, |findings| absences.extend(findings.absence.take()));
    let Findings { mut claims, undecided, .. } = cx.findings;
    put_best_first(&mut claims);
    let shortfall = details.shortfall(&claims);
    let (claims, others) =
        if shortfall.is_some() { (Vec::new(), claims) } else { spoken_among(claims, spoken, &details, history) };

    let mut verdict = claims.first().map_or(Verdict::Invalid, |best| best.verdict);
    let mut objection =
        shortfall.or_else(|| claims.is_empty().then(|| objection(&others, spoken, &details, history))?);
    if let (Verdict::Invalid, Some(reason)) = (verdict, undecided) {
        (verdict, absences, objection) = (Verdict::Unclear, vec![reason], None);
    }
    let heard = spoken.said.as_ref().map(|_| details.heard(card, spoken, position));
    let mut instead = None;
    if heard.is_some() && !verdict.is_valid() {
        let of_either_side =
            || spoken.side.and_then(|_| valid_claims(card, history, facts, prover).claims.into_iter().next());
        instead = others.into_iter().find(|claim| claim.verdict.is_valid()).or_else(of_either_side);
    }
    let grounds = Grounds { position: *position, absences, objection, heard, instead };
    Judgement { card, verdict, claims, grounds: Some(Box::new(grounds)) }
}

/// The claims that were spoken of, and the others. Several valid ones may share the spoken squares and men.
fn spoken_among(claims: Vec<Claim>, spoken: &Spoken, details: &Details, history: &History) -> (Vec<Claim>, Vec<Claim>) {
    let is_whole =
        |claim: &Claim| spoken.on.iter().all(|&square| claim.is_on(square)) && details.describe(claim, history);
    let is_part = |claim: &Claim| {
        let is_pointed_at = spoken.on.is_empty() || spoken.on.iter().any(|&square| claim.is_on(square));
        claim.verdict.is_valid() && is_pointed_at && details.list(claim, history)
    };
    let is_spread = !claims.iter().any(|claim| claim.verdict.is_valid() && is_whole(claim)) && {
        let parts: Vec<&Claim> = claims.iter().filter(|claim| is_part(claim)).collect();
        let has_squares = spoken.on.iter().all(|&square| parts.iter().any(|claim| claim.is_on(square)));
        parts.len() > 1 && has_squares && details.are_borne_out(&parts, history)
    };
    claims.into_iter().partition(|claim| if is_spread { is_part(claim) } else { is_whole(claim) })
}

/// Why none of these claims, the best first, is the one that was spoken.
fn objection(claims: &[Claim], spoken: &Spoken, details: &Details, history: &History) -> Option<String> {
    let best = claims.first()?;
    let is_shown = |square: Square| claims.iter().any(|claim| claim.verdict.is_valid() && claim.is_on(square));
    let missing: Vec<Square> = spoken.on.iter().copied().filter(|&square| !is_shown(square)).collect();
    if missing.is_empty() {
        return details.objection(claims, spoken.side, history);
    }
    let lead = if best.verdict.is_valid() { "It is elsewhere." } else { "The nearest thing is elsewhere." };
    let elsewhere = || format!("The pattern is not on {}. {lead} {}", words::join(&missing, "and"), best.reason());
    Some(
        claims
            .iter()
            .find(|claim| missing.iter().all(|&square| claim.is_on(square)))
            .map_or_else(elsewhere, Claim::reason),
    )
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

/// The best valid claim of the side to move that starts with `mv`. Leaving out the other moves saves their proofs.
pub fn claim_of_move(
    card: CardId,
    history: &History,
    facts: &Facts,
    prover: &mut dyn Prover,
    mv: Move,
) -> Option<Claim> {
    let mut cx = context(card, history, facts, prover, Detail::ValidClaims);
    cx.findings.only_move = Some(mv);
    run(&mut cx, Some(facts.position().turn()), |_| ());
    let mut claims = cx.findings.claims;
    put_best_first(&mut claims);
    claims.into_iter().find(|claim| claim.line.first() == Some(&mv))
}

/// Whether any claim is valid. It stops at the first and keeps nothing.
pub fn is_valid(card: CardId, history: &History, facts: &Facts, prover: &mut dyn Prover) -> bool {
    quick::holds(card, facts).unwrap_or_else(|| {
        let mut cx = context(card, history, facts, prover, Detail::Verdict);
        run(&mut cx, None, |_| ());
        cx.findings.any_valid
    })
}

/// The valid cards among `cards`.
pub fn valid_among(cards: CardSet, history: &History, facts: &Facts, prover: &mut dyn Prover) -> CardSet {
    cards.iter().filter(|&card| is_valid(card, history, facts, prover)).collect()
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
        only_move: None,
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
    let (neutral, is_proved) = (cx.findings.neutral, cx.card().kind() == Kind::Could);
    for side in [cx.side, cx.enemy] {
        if neutral || only.is_none_or(|spoken| spoken == side) {
            (cx.side, cx.enemy) = (side, !side);
            if is_proved {
                cx.prover.renew_budget();
            }
            detect(cx);
            if is_proved && cx.prover.is_spent() {
                cx.undecided(why!("The search ended before it had looked at every move of {side}'s."));
            }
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
