//! `verdict`: is this card valid here?

use serde::Serialize;

use crate::adviser::referee::Referee;
use crate::adviser::report::{AttackReport, CardReport};
use crate::cards::Judgement;
use crate::cards::speech::Utterance;
use crate::chess::{Color, Square};
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, held_by, side};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::game::Deck;

/// The further claims that people are shown. JSON has them all.
const MOST_OTHER_CLAIMS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// The card's id, name or alias, or the sentence that the side that has just moved said
    #[arg(value_name = "CARD|SENTENCE")]
    card: String,
    /// Judge only this side's pattern: white or black
    #[arg(long, value_parser = side)]
    side: Option<Color>,
    /// Judge only the claims on these squares, as c6,d5
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', value_parser = |text: &str| text.trim().parse::<Square>())]
    on: Vec<Square>,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let deck = args.position.deck(&args.deck)?;
    let utterance = deck.hear(&args.card).map_err(Failure::bad_input)?.pointing(args.side, args.on);
    held_by(&deck, utterance.card())?;
    let contest = Contest { utterance, deck };
    answer_all(&contest, &args.position, args.format.format())
}

struct Contest {
    utterance: Utterance,
    deck: Deck,
}

#[derive(Serialize)]
struct Answer<'a> {
    fen: String,
    #[serde(flatten)]
    card: &'a CardReport,
    attack: AttackReport,
}

impl Question for Contest {
    type Tools = Referee;

    fn tools(&self) -> Referee {
        Referee::new()
    }

    fn answer(&self, referee: &mut Referee, subject: &Subject, format: Format) -> String {
        let (judgement, _) = referee.rule(&subject.history, &self.utterance);
        let report = CardReport::new(&judgement, &self.deck);
        let json = || Answer {
            fen: subject.fen(),
            card: &report,
            attack: AttackReport::new(&subject.history, subject.blocked()),
        };
        format.render(json, |page| self.show(page, subject, &judgement, &report))
    }
}

impl Contest {
    fn show(&self, page: &mut Page, subject: &Subject, judgement: &Judgement, report: &CardReport) {
        let best = judgement.best();
        page.board(&subject.history, Diagram::new(subject.history.position()).with_claim(best.or(judgement.instead())));
        if let Some(heard) = report.heard_line(&self.deck) {
            page.line(format_args!("{} {heard}.", page.dim("Heard:")));
        }
        page.line(format_args!("{}: {}", page.bold(self.deck.name(report.card)), page.verdict(report.verdict)));
        match best {
            Some(claim) => page.claim("  ", claim, &self.deck),
            None => page.line(format_args!("  {}", report.reason)),
        }
        if let Some(instead) = report.instead.as_ref().filter(|_| best.is_some()) {
            page.line(format_args!("  {} could have said: \"{instead}\"", !subject.history.position().turn()));
        }
        if !report.plain.is_empty() {
            page.line(format_args!("  {} {}", page.dim("The idea:"), report.plain));
        }
        let others = &judgement.claims[usize::from(best.is_some())..];
        for claim in others.iter().take(MOST_OTHER_CLAIMS) {
            let owner = claim.side.map(|side| format!(" for {side}")).unwrap_or_default();
            page.gap();
            page.line(format_args!("Another claim{owner}: {}", page.verdict(claim.verdict)));
            page.claim("  ", claim, &self.deck);
        }
        if others.len() > MOST_OTHER_CLAIMS {
            page.gap();
            page.line(page.dim(format_args!("{} more; --side and --on pick one.", others.len() - MOST_OTHER_CLAIMS)));
        }
        page.attack(&subject.history, subject.blocked());
    }
}
