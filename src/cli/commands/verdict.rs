//! `verdict`: is this card valid here?

use serde::Serialize;

use crate::adviser::referee::Referee;
use crate::adviser::report::{AttackReport, CardReport};
use crate::cards::{CardId, Judgement, Spoken};
use crate::chess::{Color, Square};
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, card_in, side};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::game::Deck;

/// The further claims that people are shown. JSON has them all.
const MOST_OTHER_CLAIMS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// The card's id, name or alias
    card: String,
    /// Judge only this side's pattern: white or black
    #[arg(long, value_parser = side)]
    side: Option<Color>,
    /// Judge only a claim that has all these squares, as c6,d5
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
    let contest = Contest { card: card_in(&deck, &args.card)?, spoken: Spoken { side: args.side, on: args.on }, deck };
    answer_all(&contest, &args.position, args.format.format())
}

struct Contest {
    card: CardId,
    spoken: Spoken,
    deck: Deck,
}

#[derive(Serialize)]
struct Answer {
    fen: String,
    #[serde(flatten)]
    card: CardReport,
    attack: AttackReport,
}

impl Question for Contest {
    type Tools = Referee;

    fn tools(&self) -> Referee {
        Referee::new()
    }

    fn answer(&self, referee: &mut Referee, subject: &Subject, format: Format) -> String {
        let judgement = referee.judge(&subject.history, self.card, &self.spoken);
        let json = || Answer {
            fen: subject.fen(),
            card: CardReport::new(&judgement, &self.deck),
            attack: AttackReport::new(&subject.history, subject.blocked()),
        };
        format.render(json, |page| self.show(page, subject, &judgement))
    }
}

impl Contest {
    fn show(&self, page: &mut Page, subject: &Subject, judgement: &Judgement) {
        let best = judgement.claims.first().filter(|claim| claim.verdict == judgement.verdict);
        page.board(&subject.history, Diagram::new(subject.history.position()).with_claim(best));
        page.line(format_args!("{}: {}", page.bold(self.deck.name(self.card)), page.verdict(judgement.verdict)));
        match best {
            Some(claim) => page.claim("  ", claim, &self.deck),
            None => page.line(format_args!("  {}", judgement.reason())),
        }
        page.line(format_args!("  {} {}", page.dim("The idea:"), self.card.text().plain));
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
