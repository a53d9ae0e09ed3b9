//! `patterns`: every card that is valid here.

use serde::Serialize;

use crate::adviser::referee::Referee;
use crate::adviser::report::{self, AttackReport, CardReport};
use crate::cards::{CardSet, Claim, Judgement};
use crate::chess::{Color, san};
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, FilterArgs, Format, FormatArgs, PatternArgs, cards_in};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::cli::{Failure, terminal};
use crate::game::Deck;

#[derive(clap::Args)]
pub struct Args {
    /// Only these cards, with commas
    #[arg(long, value_name = "CARDS", conflicts_with = "pattern")]
    card: Option<String>,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let deck = args.pattern.deck_or(|| args.position.deck(&args.deck))?;
    let mut cards = args.filter.cards(&deck);
    if let Some(list) = &args.card {
        cards = cards.intersection(cards_in(&deck, list)?.into_iter().collect());
    }
    deck.unjudged_notice(cards).iter().for_each(terminal::warn);
    answer_all(&Survey { cards, deck }, &args.position, args.format.format())
}

struct Survey {
    cards: CardSet,
    deck: Deck,
}

#[derive(Serialize)]
struct Answer {
    fen: String,
    attack: AttackReport,
    cards: Vec<CardReport>,
}

impl Question for Survey {
    type Tools = Referee;

    fn tools(&self) -> Referee {
        Referee::new()
    }

    fn answer(&self, referee: &mut Referee, subject: &Subject, format: Format) -> String {
        let valid = referee.patterns(&subject.history, self.cards);
        let json = || Answer {
            fen: subject.fen(),
            attack: AttackReport::new(&subject.history, subject.blocked()),
            cards: valid.iter().map(|judgement| CardReport::new(judgement, &self.deck)).collect(),
        };
        format.render(json, |page| self.show(page, subject, &valid))
    }
}

impl Survey {
    fn show(&self, page: &mut Page, subject: &Subject, valid: &[Judgement]) {
        let subjects = valid.iter().filter_map(|judgement| judgement.claims.first()?.squares.first().copied());
        page.board(&subject.history, Diagram::new(subject.history.position()).marked(subjects));
        if valid.is_empty() {
            page.line("No card is valid here.");
        }
        let width = valid.iter().map(|judgement| self.deck.name(judgement.card).chars().count()).max().unwrap_or(0);
        for (heading, side) in [("White", Some(Color::White)), ("Black", Some(Color::Black)), ("Neither side", None)] {
            let is_theirs = |claim: &&Claim| claim.side == side && claim.verdict.is_valid();
            let claims: Vec<&Claim> =
                valid.iter().filter_map(|judgement| judgement.claims.iter().find(is_theirs)).collect();
            if !claims.is_empty() {
                page.heading(heading);
            }
            for claim in claims {
                let name = self.deck.name(claim.card);
                page.line(format_args!("  {name:width$}  \"{}\"", report::phrase(claim, &self.deck)));
                if claim.line.len() > 1 {
                    page.line(format_args!(
                        "  {:width$}  {}",
                        "",
                        page.dim(san::line(&claim.line_start(), &claim.line))
                    ));
                }
            }
        }
        page.attack(&subject.history, subject.blocked());
    }
}
