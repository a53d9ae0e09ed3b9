//! How the cards were played: attacks missed, wrong claims, and better returns.

use super::{Remark, Review, Reviewer, Scope, Stop};
use crate::adviser::player::{Player, RankedReturn, Style};
use crate::cards::{CardSet, Verdict};
use crate::chess::Return;
use crate::game::{CardPlay, CardResult, Game, Moment, Phase};
use crate::search::{Limits, Signals};

/// The nodes for all the returns of one attack, and by how many centipawns another must be better: a glance finds the
/// suspects, and a longer search confirms them. A count of nodes makes a review the same on every run.
const STAGES: [(u64, i32); 2] = [(15_000, 50), (200_000, 100)];
/// Beyond this, in centipawns, a game is decided and a larger score is no better.
const DECIDED: i32 = 1000;

pub(super) fn review(reviewer: &Reviewer, game: &Game, scope: &Scope, review: &mut Review) {
    let is_last_turn_open = matches!(game.phase(), Phase::Attack | Phase::Contest(_) | Phase::Return(_));
    let finished_turns = game.turns().len() - usize::from(is_last_turn_open);
    let mut passes: Vec<Stop> = Vec::new();
    let mut player = None;
    game.walk(|now, moment| match moment {
        Moment::Card(play) if scope.cards.contains(play.card) && scope.has_time() => {
            if play.card.is_judged() {
                review_claim(reviewer, now, play, review);
            }
            if let CardResult::Returned(placement) = play.result {
                let player = player.get_or_insert_with(|| Player::new(Style::Aware));
                review.returns.extend(better_return(player, now, play, placement));
            }
        }
        // The end of the game cut this attack short.
        Moment::TurnOver(turn) if turn.unsettled.is_some() => {}
        Moment::TurnOver(turn) if now.turns().len() <= finished_turns && now.blocked().is_empty() => {
            let held: CardSet = now.hand(turn.mover).iter().copied().collect();
            passes.push((now.history().steps().len(), held.intersection(scope.cards)));
        }
        _ => {}
    });
    for (&(steps, _), valid) in passes.iter().zip(reviewer.survey(game.history(), &passes, scope)) {
        for claim in valid.iter().filter_map(|judgement| judgement.claims.first()) {
            let holder = !claim.position().turn();
            let text = format!("{holder} could have said: \"{}\"", claim.phrase());
            review.missed.push(Remark::new(game.history(), steps, claim.card, Some(holder), text).showing(Some(claim)));
        }
    }
    review.missed.sort_by_key(|remark| remark.ply);
}

fn review_claim(reviewer: &Reviewer, now: &Game, play: &CardPlay, review: &mut Review) {
    let (history, attacker) = (now.history(), now.attacker());
    let judgement = reviewer.with_referee(|referee| referee.judge(history, play.card, &play.spoken));
    // The verdict that the game was played with stands.
    let verdict = play.verdict.unwrap_or(judgement.verdict);
    let (remarks, what) = match (verdict, play.result) {
        (Verdict::Valid, CardResult::Lost) => (&mut review.missed, "was right, but lost the card".to_owned()),
        (Verdict::Valid, _) | (_, CardResult::Pending) => return,
        (verdict, CardResult::Lost) => (&mut review.misclaimed, format!("lost the card with an {verdict} claim")),
        (verdict, _) => (&mut review.misclaimed, format!("had an {verdict} claim accepted")),
    };
    let today = if verdict == judgement.verdict {
        String::new()
    } else {
        format!("This version would call it {}. ", judgement.verdict)
    };
    let text = format!("{attacker} {what}. {today}{}", judgement.reason());
    let remark = Remark::new(history, history.steps().len(), play.card, Some(attacker), text);
    remarks.push(remark.showing(judgement.claims.first()));
}

fn better_return(player: &mut Player, now: &Game, play: &CardPlay, chosen: Return) -> Option<Remark> {
    let (history, defender) = (now.history(), !now.attacker());
    if history.legal_returns().len() < 2 {
        return None;
    }
    let mut view = now.view(defender);
    view.spent.insert(play.card);
    view.opponent_cards = view.opponent_cards.saturating_sub(1);
    player.engine().clear();
    let mut compare = |(nodes, least_gain): (u64, i32)| {
        let ranked = player.rank_returns(&view, &Limits::nodes(nodes), &Signals::new());
        let (best, actual) = (ranked.first()?, ranked.iter().find(|option| option.placement == chosen)?);
        let worth = |option: &RankedReturn| option.score.cp().clamp(-DECIDED, DECIDED);
        (worth(best) - worth(actual) >= least_gain).then(|| (best.clone(), actual.clone()))
    };
    let [glance, confirmation] = STAGES;
    let (best, actual) = compare(glance).and_then(|_| compare(confirmation))?;
    let Return { role, square } = best.placement;
    let better = if role == chosen.role { format!("On {square} it") } else { format!("A {role} on {square}") };
    let gain = match (best.score.mate(), actual.score.mate()) {
        (Some(1..), _) => format!("let {defender} force mate"),
        (_, Some(..=0)) => format!("spared {defender} a forced mate"),
        _ => format!("helped {} less", !defender),
    };
    let text = format!("{defender} gave back a {} on {}. {better} would have {gain}.", chosen.role, chosen.square);
    let mut remark = Remark::new(history, history.steps().len(), play.card, Some(defender), text);
    remark.squares = vec![best.placement.square, chosen.square];
    Some(remark)
}
