//! `eval`: who stands better, the best line, and what each pattern on the board is worth.

use serde::Serialize;

use crate::adviser::appraisal::Appraisal;
use crate::adviser::known::Known;
use crate::adviser::player::{Player, Style};
use crate::adviser::referee::Referee;
use crate::adviser::report::ScoreReport;
use crate::cards::CardId;
use crate::chess::{Color, Square, san};
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, LimitArgs, known, side};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::eval::patterns::PatternWorth;
use crate::game::{Deck, View};
use crate::search::{Limits, Score};
use crate::uci::uci_moves;

/// Words for a lead of at least so many centipawns.
const LEADS: [(i32, &str); 3] = [(250, "is winning"), (100, "is clearly better"), (40, "is slightly better")];

#[derive(clap::Args)]
pub struct Args {
    /// Score the card game, with these cards in the hand; - for none
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// Who holds them: white or black [default: the side to move]
    #[arg(long = "as", value_name = "SIDE", value_parser = side, requires = "hand")]
    holder: Option<Color>,
    /// The cards that have been played
    #[arg(long, value_name = "CARDS", requires = "hand")]
    spent: Option<String>,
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
    let cards = args.hand.as_deref().map(|hand| known(&deck, hand, args.spent.as_deref())).transpose()?;
    let evaluation = Evaluation { deck, cards, holder: args.holder, limits: args.limits.limits() };
    answer_all(&evaluation, &args.position, args.format.format())
}

struct Evaluation {
    deck: Deck,
    /// None for plain chess.
    cards: Option<Known>,
    holder: Option<Color>,
    limits: Limits,
}

#[derive(Serialize)]
struct Answer<'a> {
    fen: String,
    #[serde(flatten)]
    score: ScoreReport,
    line: Vec<String>,
    dead_draw: bool,
    reason: Option<&'a str>,
    patterns: Vec<Pattern<'a>>,
}

#[derive(Serialize)]
struct Pattern<'a> {
    card: CardId,
    side: Color,
    squares: &'a [Square],
    cp: i32,
}

impl Question for Evaluation {
    type Tools = (Player, Referee);

    fn uses_cards(&self) -> bool {
        self.cards.is_some()
    }

    fn tools(&self) -> Self::Tools {
        (Player::new(Style::Aware), Referee::new())
    }

    fn answer(&self, (player, referee): &mut Self::Tools, subject: &Subject, format: Format) -> String {
        let (position, holder) = (subject.history.position(), self.holder(subject));
        let plain = || View::plain(subject.history.clone());
        let view = self.cards.as_ref().map_or_else(plain, |cards| subject.view(cards, holder, !holder));
        player.engine().clear();
        let appraisal = Appraisal::new(&view, &self.deck, &self.limits, player, referee);
        let json = || Answer {
            fen: subject.fen(),
            score: appraisal.score.into(),
            line: uci_moves(position, &appraisal.line, false),
            dead_draw: appraisal.is_dead_draw,
            reason: appraisal.reason.as_deref(),
            patterns: (appraisal.patterns.iter())
                .map(|worth| Pattern { card: worth.card, side: worth.side, squares: &worth.squares, cp: worth.cp })
                .collect(),
        };
        format.render(json, |page| self.show(page, subject, &appraisal))
    }
}

impl Evaluation {
    fn holder(&self, subject: &Subject) -> Color {
        self.holder.unwrap_or(subject.history.position().turn())
    }

    fn show(&self, page: &mut Page, subject: &Subject, appraisal: &Appraisal) {
        let (position, Appraisal { line, patterns: worths, .. }) = (subject.history.position(), appraisal);
        page.board(&subject.history, Diagram::new(position).with_move(line.first().copied()));
        let standing = if appraisal.is_dead_draw { "It is a dead draw".to_owned() } else { standing(appraisal.score) };
        let game =
            self.cards.as_ref().map(|_| format!(" in the card game, with this hand for {}", self.holder(subject)));
        page.line(format_args!("{}{}", page.bold(standing), game.unwrap_or_default()));
        appraisal.reason.iter().for_each(|reason| page.line(reason));
        if !line.is_empty() {
            page.line(format_args!("{} {}", page.dim("Line:"), san::line(position, line)));
        }
        if !worths.is_empty() {
            page.heading("Patterns, in pawns for White");
        }
        let width = worths.iter().map(|worth| self.deck.name(worth.card).chars().count()).max().unwrap_or(0);
        for PatternWorth { card, side, squares, cp } in worths {
            let squares: Vec<String> = squares.iter().map(Square::to_string).collect();
            let (pawns, name) = (f64::from(*cp) / 100.0, self.deck.name(*card));
            page.line(format_args!("  {pawns:+.2}  {side}  {name:width$}  {}", page.dim(squares.join(" "))));
        }
    }
}

fn standing(score: Score) -> String {
    let leader = if score > Score::DRAW { Color::White } else { Color::Black };
    let lead = LEADS.iter().find(|(least, _)| score.cp().abs() >= *least);
    match (score.mate(), lead) {
        (Some(0), _) => format!("{leader} has won"),
        (Some(moves), _) => format!("{leader} mates in {}", moves.abs()),
        (None, Some((_, words))) => format!("{leader} {words} ({score})"),
        (None, None) => format!("The position is about equal ({score})"),
    }
}
