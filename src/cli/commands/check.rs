//! `cards --check`: does each card of a deck judge its own example and near miss as it should?

use serde::Serialize;

use crate::adviser::referee::Referee;
use crate::cards::{CardId, Claim, Spoken, Verdict, words};
use crate::chess::History;
use crate::cli::Failure;
use crate::cli::answers::print;
use crate::cli::board::Diagram;
use crate::cli::options::{Format, json_line};
use crate::cli::page::Page;
use crate::formats::positions;
use crate::game::Deck;

#[derive(Serialize)]
struct Checked {
    card: CardId,
    /// False only for a trial that failed; a card with nothing to try passes.
    ok: bool,
    example: Option<Trial>,
    near_miss: Option<Trial>,
}

#[derive(Serialize)]
struct Trial {
    verdict: Verdict,
    reason: String,
    /// What is said for a valid claim.
    phrase: Option<String>,
    fault: Option<String>,
    #[serde(skip)]
    history: History,
    #[serde(skip)]
    best: Option<Claim>,
}

pub fn run(deck: &Deck, format: Format) -> Result<(), Failure> {
    let mut referee = Referee::new();
    let checked: Vec<Checked> = deck.cards().iter().map(|card| check(&mut referee, card)).collect();
    print(&match format {
        Format::Json => checked.iter().map(json_line).collect(),
        Format::Text(paint) => show(Page::new(paint), &checked, deck),
    })?;
    let failed: Vec<CardId> = checked.iter().filter(|card| !card.ok).map(|card| card.card).collect();
    if failed.is_empty() {
        return Ok(());
    }
    Err(Failure::Other(format!("the check failed for {}", words::join(&failed, "and"))))
}

fn check(referee: &mut Referee, card: CardId) -> Checked {
    let text = card.text();
    let mut try_on = |line: &str, must_hold: bool| {
        let history = positions::parse_line(line).ok().filter(|_| card.is_judged())?.history;
        let judgement = referee.judge(&history, card, &Spoken::default());
        let best = judgement.claims.first().filter(|claim| claim.verdict == judgement.verdict).cloned();
        let phrase = best.as_ref().filter(|_| judgement.is_valid()).map(Claim::phrase);
        let unfilled = best.as_ref().filter(|_| card.is_own() && judgement.is_valid()).and_then(Claim::unfilled_gap);
        let fault = match (must_hold, judgement.is_valid()) {
            (true, false) => Some("the example should be valid".to_owned()),
            (false, true) => Some("the near miss should not be valid".to_owned()),
            _ => unfilled.map(|gap| format!("`say` has a gap that the pattern does not fill: {gap}")),
        };
        Some(Trial { verdict: judgement.verdict, reason: judgement.reason(), phrase, fault, history, best })
    };
    let (example, near_miss) = (try_on(&text.example, true), try_on(&text.near_miss, false));
    Checked { card, ok: example.iter().chain(&near_miss).all(|trial| trial.fault.is_none()), example, near_miss }
}

/// A deck's own cards are shown with their words, which their writer wants to read; built-in ones only if they fail.
fn show(mut page: Page, checked: &[Checked], deck: &Deck) -> String {
    for Checked { card, ok, example, near_miss } in checked.iter().filter(|card| card.card.is_own() || !card.ok) {
        page.heading(format_args!("{} ({card}){}", deck.name(*card), if *ok { "" } else { ": FAILED" }));
        if !card.is_judged() {
            page.line("  It has no pattern, so the players settle it.");
            continue;
        }
        for (key, trial) in [("example", example), ("near_miss", near_miss)] {
            let Some(trial) = trial else {
                page.line(format_args!("  {key:9}  {}", page.dim("none is given")));
                continue;
            };
            let said = trial.phrase.as_ref().map(|phrase| format!("\"{phrase}\" ")).unwrap_or_default();
            page.line(format_args!("  {key:9}  {}: {said}{}", page.verdict(trial.verdict), trial.reason));
            if let Some(fault) = &trial.fault {
                page.line(format_args!("  {:9}  {}", "", page.bold(words::sentence(fault))));
                page.board(&trial.history, Diagram::new(trial.history.position()).with_claim(trial.best.as_ref()));
            }
        }
    }
    let failed = checked.iter().filter(|card| !card.ok).count();
    let untried = checked.iter().filter(|card| card.example.is_none() && card.near_miss.is_none()).count();
    page.gap();
    page.line(format_args!(
        "{} passed, {failed} failed, {untried} with nothing to try.",
        checked.len() - failed - untried
    ));
    page.finish()
}
