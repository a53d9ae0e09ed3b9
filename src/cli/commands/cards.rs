//! `cards`: the deck, or one card.

use std::path::PathBuf;

use serde::Serialize;

use crate::adviser::referee::Referee;
use crate::cards::{CardId, CardText, Kind, Level, NameError, Spoken};
use crate::cli::Failure;
use crate::cli::answers::print;
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, card_in, json_line};
use crate::cli::page::Page;
use crate::formats::positions;
use crate::game::Deck;

#[derive(clap::Args)]
pub struct Args {
    /// One card, shown with its definition, an example and a near miss. A word of several names shows them all
    card: Option<String>,
    /// Only cards of this level and below: beginner, intermediate or expert
    #[arg(long)]
    level: Option<Level>,
    /// Print a deck file of these cards, to edit and pass to --deck
    #[arg(long, conflicts_with_all = ["card", "json"])]
    export: bool,
    /// With --export: write every card in full, with its pattern, as a start for cards of your own
    #[arg(long, requires = "export")]
    definitions: bool,
    /// Try each card of this deck file on its example and its near miss
    #[arg(long, value_name = "FILE", conflicts_with_all = ["card", "export", "deck"])]
    check: Option<PathBuf>,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let deck = match &args.check {
        Some(path) => Deck::load(path).map_err(Failure::bad_input)?,
        None => args.deck.load()?,
    };
    let (deck, format) = (deck.limited_to(args.level.unwrap_or(Level::Expert)), args.format.format());
    let text = match (&args.card, format) {
        _ if args.check.is_some() => return super::check::run(&deck, format),
        _ if args.definitions => deck.to_definitions(),
        _ if args.export => deck.to_toml(),
        (Some(name), _) => {
            let show = |card| format.render(|| Entry::new(card, &deck), |page| show_card(page, card, &deck));
            let between = if matches!(format, Format::Json) { "" } else { "\n" };
            cards_meant(&deck, name)?.into_iter().map(show).collect::<Vec<_>>().join(between)
        }
        (None, Format::Json) => deck.cards().iter().map(|card| json_line(&Entry::new(card, &deck))).collect(),
        (None, Format::Text(paint)) => list(Page::new(paint), &deck),
    };
    print(&text)
}

/// A word that is part of several names, such as "centre", means them all.
fn cards_meant(deck: &Deck, name: &str) -> Result<Vec<CardId>, Failure> {
    match (card_in(deck, name), deck.find(name)) {
        (Err(_), Err(NameError::Ambiguous { cards, .. })) if cards.iter().any(|&card| deck.cards().contains(card)) => {
            Ok(cards.into_iter().filter(|&card| deck.cards().contains(card)).collect())
        }
        (card, _) => Ok(vec![card?]),
    }
}

#[derive(Serialize)]
struct Entry {
    card: CardId,
    name: String,
    family: &'static str,
    level: Level,
    kind: Kind,
    phrase: String,
    plain: String,
    definition: String,
    why: String,
    example: String,
    near_miss: String,
    pattern: Option<String>,
}

impl Entry {
    fn new(card: CardId, deck: &Deck) -> Self {
        let text = CardText::clone(&card.text());
        Self {
            card,
            name: deck.name(card).into_owned(),
            family: card.family(),
            level: text.level,
            kind: text.kind,
            phrase: deck.phrase(card).map_or(text.phrase, str::to_owned),
            plain: text.plain,
            definition: text.definition,
            why: text.why,
            example: text.example,
            near_miss: text.near_miss,
            pattern: text.pattern,
        }
    }
}

fn list(mut page: Page, deck: &Deck) -> String {
    let entries: Vec<Entry> = deck.cards().iter().map(|card| Entry::new(card, deck)).collect();
    let id_width = entries.iter().map(|entry| entry.card.id().len()).max().unwrap_or(0);
    let name_width = entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
    for family in entries.chunk_by(|one, next| one.family == next.family) {
        page.heading(family[0].family);
        for Entry { card, name, level, kind, .. } in family {
            page.line(format_args!(
                "  {card:id_width$}  {name:name_width$}  {}",
                page.dim(format_args!("{level}, {kind}"))
            ));
        }
    }
    page.gap();
    let title = deck.title().map(|title| format!("{title}: ")).unwrap_or_default();
    page.line(format_args!("{title}{} in all. \"cardsharp cards CARD\" explains one.", entries.len()));
    page.finish()
}

fn show_card(page: &mut Page, card: CardId, deck: &Deck) {
    let entry = Entry::new(card, deck);
    let about = format!("({card}: {}, {}, {})", entry.family, entry.level, entry.kind);
    page.line(format_args!("{} {}", page.bold(&entry.name), page.dim(about)));
    page.line(format_args!("\"{}\"", entry.phrase));
    page.gap();
    card.text().explanation().for_each(|sentence| page.line(sentence));
    if card.is_own() {
        page.heading("Pattern");
        let steps = entry.pattern.as_deref().unwrap_or("None, so the players settle it.");
        steps.trim().lines().for_each(|step| page.line(format_args!("  {step}")));
    }
    let mut referee = Referee::new();
    for (heading, line) in [("Example", entry.example), ("Near miss", entry.near_miss)] {
        // An own card need have neither.
        let Ok(history) = positions::parse_line(&line).map(|line| line.history) else { continue };
        let judgement = referee.judge(&history, card, &Spoken::default());
        let best = judgement.claims.first().filter(|claim| claim.verdict == judgement.verdict);
        page.heading(format_args!("{heading}: {}", page.verdict(judgement.verdict)));
        page.board(&history, Diagram::new(history.position()).with_claim(best));
        match best {
            Some(claim) => page.claim("", claim, deck),
            None => page.line(judgement.reason()),
        }
    }
}
