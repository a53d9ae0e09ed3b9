//! `advise`: which held cards are playable, whether to play them now, and the four piles.

use serde::Serialize;

use crate::adviser::hints::{self, Hint, LAST_STEP};
use crate::adviser::known::Known;
use crate::adviser::piles::{Pile, Sorter, Sorting, Standing};
use crate::adviser::player::{Advice, Player, Style};
use crate::adviser::referee::Referee;
use crate::adviser::report::{AttackReport, CardReport};
use crate::cards::{CardId, Judgement, Spoken, Verdict};
use crate::chess::{Color, Move, san};
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, LimitArgs, known, side};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::game::{Blocked, Deck};
use crate::search::Limits;

#[derive(clap::Args)]
pub struct Args {
    /// The cards in the hand, with commas; - for none
    #[arg(long, value_name = "CARDS")]
    hand: String,
    /// Who holds them: white or black. The side to move is advised a move too [default: the side that has just moved]
    #[arg(long = "as", value_name = "SIDE", value_parser = side)]
    holder: Option<Color>,
    /// The cards that have been played
    #[arg(long, value_name = "CARDS")]
    spent: Option<String>,
    /// Give only a hint. 1: whether a card is playable; 2: in which part of the board; 3: on which square
    #[arg(long, value_name = "STEP", num_args = 0..=1, default_missing_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(LAST_STEP)))]
    hint: Option<u8>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let deck = args.position.deck(&args.deck)?;
    let cards = known(&deck, &args.hand, args.spent.as_deref())?;
    let consultation = Consultation { cards, deck, holder: args.holder, hint: args.hint, limits: args.limits.limits() };
    answer_all(&consultation, &args.position, args.format.format())
}

struct Consultation {
    cards: Known,
    deck: Deck,
    holder: Option<Color>,
    hint: Option<u8>,
    limits: Limits,
}

/// The advice, and the hand as it stands after the advised move.
struct Outlook<'a> {
    subject: &'a Subject,
    advice: Advice,
    blocked: Blocked,
    hand: Vec<Judgement>,
}

#[derive(Serialize)]
struct Answer<'a> {
    fen: String,
    attack: AttackReport,
    cards: Vec<HeldCard<'a>>,
    play: &'a [CardId],
    #[serde(rename = "move")]
    mv: Option<Move>,
    reason: &'a str,
}

#[derive(Serialize)]
struct HeldCard<'a> {
    #[serde(flatten)]
    report: CardReport,
    pile: &'static str,
    pile_reason: &'a str,
}

#[derive(Serialize)]
struct HintAnswer<'a> {
    fen: String,
    attack: AttackReport,
    hint: &'a Hint,
}

impl Question for Consultation {
    type Tools = (Player, Referee);

    fn tools(&self) -> Self::Tools {
        (Player::new(Style::Aware), Referee::new())
    }

    fn answer(&self, (player, referee): &mut Self::Tools, subject: &Subject, format: Format) -> String {
        let holder = self.holder.unwrap_or(!subject.history.position().turn());
        let mut view = subject.view(&self.cards, holder, !holder);
        player.engine().clear();
        // A hint needs a search only for the move.
        let needs_search = self.hint.is_none() || holder == subject.history.position().turn();
        let advice = player.advise(
            &view,
            &self.deck,
            referee,
            &if needs_search { self.limits.clone() } else { Limits::nodes(1) },
        );
        view.history = advice.history.clone();
        let hand = view.hand.iter().map(|&card| referee.judge(&view.history, card, &Spoken::default())).collect();
        let outlook = Outlook { subject, advice, blocked: view.blocked(), hand };
        match self.hint {
            Some(step) => outlook.hint(step, format),
            None => self.in_full(&outlook, format),
        }
    }
}

impl Outlook<'_> {
    fn attack(&self) -> AttackReport {
        AttackReport::new(&self.advice.history, self.blocked)
    }

    fn hint(&self, step: u8, format: Format) -> String {
        let history = &self.subject.history;
        let mut hint = hints::hint(&self.hand, self.blocked, step);
        if let Some(mv) = self.advice.mv {
            hint = hint.before_move(history.position(), mv);
        }
        let json = || HintAnswer { fen: self.subject.fen(), attack: self.attack(), hint: &hint };
        format.render(json, |page| {
            page.board(history, Diagram::new(history.position()).marked(hint.squares.iter().copied()));
            page.line(&hint.text);
            if hint.playable && step < LAST_STEP {
                page.line(page.dim(format_args!("--hint {} tells more.", step + 1)));
            }
        })
    }
}

impl Consultation {
    fn in_full(&self, outlook: &Outlook, format: Format) -> String {
        let sorter = Sorter::new(&outlook.advice.history);
        let standing = |card: &Judgement| if card.is_valid() { Standing::Valid } else { Standing::NotValid };
        let held = outlook.hand.iter().map(|judgement| (judgement.card, standing(judgement)));
        let spent = self.cards.spent.iter().map(|card| (card, Standing::Spent));
        let piles: Vec<_> = held.chain(spent).map(|(card, standing)| (card, sorter.sort(card, standing))).collect();
        let json = || Answer {
            fen: outlook.subject.fen(),
            attack: outlook.attack(),
            cards: (outlook.hand.iter().zip(&piles))
                .map(|(judgement, (_, sorting))| HeldCard {
                    report: CardReport::new(judgement, &self.deck),
                    pile: sorting.pile.id(),
                    pile_reason: &sorting.reason,
                })
                .collect(),
            play: &outlook.advice.play,
            mv: outlook.advice.mv,
            reason: &outlook.advice.reason,
        };
        format.render(json, |page| {
            self.show_advice(page, outlook);
            self.show_piles(page, &piles);
            page.attack(&outlook.advice.history, outlook.blocked);
        })
    }

    fn show_advice(&self, page: &mut Page, Outlook { subject, advice, hand, .. }: &Outlook) {
        let position = subject.history.position();
        let first_played = hand.iter().find(|judgement| advice.play.first() == Some(&judgement.card));
        let squares =
            first_played.iter().filter_map(|judgement| judgement.claims.first()).flat_map(|claim| &claim.squares);
        page.board(&subject.history, Diagram::new(position).marked(squares.copied()).with_move(advice.mv));
        if let Some(mv) = advice.mv {
            page.line(format_args!("Move: {}", page.bold(san::line(position, &[mv]))));
        }
        if !advice.play.is_empty() {
            let names: Vec<String> = advice.play.iter().map(|&card| page.bold(self.deck.name(card))).collect();
            page.line(format_args!("Play: {}", names.join(", then ")));
        }
        page.line(&advice.reason);
        for judgement in hand {
            if let Some(claim) = judgement.claims.first().filter(|claim| claim.verdict != Verdict::Invalid) {
                page.gap();
                page.line(format_args!("{}: {}", page.bold(self.deck.name(claim.card)), page.verdict(claim.verdict)));
                page.claim("  ", claim, &self.deck);
            }
        }
    }

    fn show_piles(&self, page: &mut Page, piles: &[(CardId, Sorting)]) {
        let width = piles.iter().map(|(card, _)| self.deck.name(*card).chars().count()).max().unwrap_or(0);
        for pile in Pile::ALL.into_iter().filter(|&pile| piles.iter().any(|(_, sorting)| sorting.pile == pile)) {
            page.heading(pile.name());
            for (card, sorting) in piles.iter().filter(|(_, sorting)| sorting.pile == pile) {
                page.line(format_args!("  {:width$}  {}", self.deck.name(*card), page.dim(&sorting.reason)));
            }
        }
    }
}
