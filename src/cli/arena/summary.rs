//! A match's result: the running score, the closing table, and the same as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use crate::arena::stats::{CardCounts, CardStats, EloModel, Hypothesis, Sprt, Tally};
use crate::cards::CardId;
use crate::cli::options::Format;
use crate::cli::page::Page;
use crate::cli::terminal;
use crate::game::Deck;

/// How many cards the closing table lists unless all are asked for.
const CARDS_SHOWN: usize = 10;

#[derive(Serialize)]
struct MatchSummary<'a> {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    forfeits: [u64; 2],
    overruns: [u64; 2],
    engines: &'a [String; 2],
    pairs: [u64; 5],
    sprt: Option<SprtSummary>,
    cards: Option<CardSummary<'a>>,
}

#[derive(Serialize)]
struct SprtSummary {
    elo0: f64,
    elo1: f64,
    model: EloModel,
    llr: f64,
    bound: f64,
    accepted: Option<&'static str>,
}

#[derive(Serialize)]
struct CardSummary<'a> {
    returns: [u64; 2],
    chances: u64,
    allowed: u64,
    blocked_by: &'a BTreeMap<&'static str, u64>,
    by_card: &'a BTreeMap<CardId, CardCounts>,
}

/// Prints to standard output, unless the games have taken that.
pub fn print(tally: &Tally, deck: &Deck, all_cards: bool, format: Format, is_beside_games: bool) -> io::Result<()> {
    tally.warnings().for_each(terminal::warn);
    let text = render(tally, deck, all_cards, format);
    if is_beside_games {
        anstream::stderr().write_all(text.as_bytes())
    } else {
        io::stdout().write_all(text.as_bytes())
    }
}

fn render(tally: &Tally, deck: &Deck, all_cards: bool, format: Format) -> String {
    format.render(
        || json(tally),
        |page| {
            score_table(page, tally);
            if let Some(cards) = &tally.cards {
                attack_table(page, tally, cards);
                card_table(page, cards, deck, all_cards);
            }
        },
    )
}

fn json(tally: &Tally) -> MatchSummary<'_> {
    let score = &tally.score;
    MatchSummary {
        games: score.games(),
        wins: score.wins,
        draws: score.draws,
        losses: score.losses,
        elo: score.elo().map(|elo| rounded(elo.difference)),
        elo_error: score.elo().map(|elo| rounded(elo.error)),
        forfeits: tally.forfeits,
        overruns: tally.overruns,
        engines: &tally.names,
        pairs: score.pairs,
        sprt: tally.sprt.map(|sprt| SprtSummary {
            elo0: sprt.elo0,
            elo1: sprt.elo1,
            model: sprt.model,
            llr: rounded(sprt.llr(score.pairs)),
            bound: rounded(Sprt::bound()),
            accepted: tally.accepted.map(|hypothesis| if hypothesis == Hypothesis::H1 { "H1" } else { "H0" }),
        }),
        cards: tally.cards.as_ref().map(|cards| CardSummary {
            returns: cards.returns,
            chances: cards.chances,
            allowed: cards.allowed,
            blocked_by: &cards.blocked,
            by_card: &cards.by_card,
        }),
    }
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn elo(tally: &Tally) -> String {
    match tally.score.elo() {
        None => "unbounded".to_owned(),
        // Pairs that all score the same say nothing about the error.
        Some(elo) if rounded(elo.error) == 0.0 => format!("{:+.1} ± ?", elo.difference),
        Some(elo) => format!("{:+.1} ± {:.1}", elo.difference, elo.error),
    }
}

fn record(tally: &Tally) -> String {
    let score = &tally.score;
    format!("+{} ={} -{}, {:.1}%", score.wins, score.draws, score.losses, 100.0 * score.share().unwrap_or_default())
}

pub fn running_score(tally: &Tally) -> String {
    let llr = tally.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(tally.score.pairs)));
    format!("{}, Elo {}{}", record(tally), elo(tally), llr.unwrap_or_default())
}

fn row(page: &mut Page, name: &str, text: impl std::fmt::Display) {
    page.line(format!("  {name:<10}{text}"));
}

fn score_table(page: &mut Page, tally: &Tally) {
    let (score, [first, second]) = (&tally.score, &tally.names);
    page.heading(format!("{first} against {second}"));
    row(page, "Games", format!("{}, of {:.0} plies on average", score.games(), ratio(tally.plies, score.games())));
    row(page, "Score", record(tally));
    row(page, "Elo", elo(tally));
    row(page, "Pairs", format!("{:?} scored 0, ½, 1, 1½, 2", score.pairs));
    if let Some(sprt) = tally.sprt {
        let unit = if sprt.model == EloModel::Normalized { "normalised Elo" } else { "Elo" };
        let decision = match tally.accepted {
            Some(Hypothesis::H0) => format!("H0 ({} {unit}) accepted", sprt.elo0),
            Some(Hypothesis::H1) => format!("H1 ({} {unit}) accepted", sprt.elo1),
            None => "undecided; it needs more --games".to_owned(),
        };
        row(page, "SPRT", format!("LLR {:.2} of ±{:.2}: {decision}", sprt.llr(score.pairs), Sprt::bound()));
    }
    let endings: Vec<_> = tally.endings.iter().map(|(cause, games)| format!("{games} by {cause}")).collect();
    row(page, "Endings", endings.join(", "));
    row(page, "Forfeits", format!("{} and {}", tally.forfeits[0], tally.forfeits[1]));
    if tally.overruns != [0; 2] {
        row(page, "Overruns", format!("{} and {} moves", tally.overruns[0], tally.overruns[1]));
    }
}

fn attack_table(page: &mut Page, tally: &Tally, cards: &CardStats) {
    let [first, second] = cards.returns.map(|returns| ratio(returns, tally.score.games()));
    row(
        page,
        "Returns",
        format!("{:.1} a game: {first:.1} to the first engine, {second:.1} to the second", first + second),
    );
    page.heading(format!("Of {} moves after which the mover held a card", cards.chances));
    let blocked = cards.blocked.iter().map(|(name, &count)| (format!("blocked by {name}"), count));
    for (words, count) in std::iter::once(("an attack was allowed".to_owned(), cards.allowed)).chain(blocked) {
        page.line(format!("  {words:<36}{count:>8} {:>5.1}%", 100.0 * ratio(count, cards.chances)));
    }
}

fn card_table(page: &mut Page, cards: &CardStats, deck: &Deck, all_cards: bool) {
    let mut rows: Vec<_> = cards.by_card.iter().collect();
    rows.sort_by_key(|(_, counts)| Reverse((counts.played, counts.valid)));
    page.heading(format!("{:<38}{:>8}{:>8}{:>8}", "Games in which a card was", "held", "valid", "played"));
    for &(&card, counts) in rows.iter().take(if all_cards { rows.len() } else { CARDS_SHOWN }) {
        page.line(format!("  {:<36}{:>8}{:>8}{:>8}", deck.name(card), counts.held, counts.valid, counts.played));
    }
    if !all_cards && rows.len() > CARDS_SHOWN {
        page.line(format!("  and {} more, which --card-stats and --json list", rows.len() - CARDS_SHOWN));
    }
}
