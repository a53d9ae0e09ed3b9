//! `eval`: who stands better, the best line, and what each pattern on the board is worth.

use serde::Serialize;

use crate::adviser::report::ScoreReport;
use crate::cards::CardId;
use crate::chess::{Color, Move, Square, san};
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, LimitArgs};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::eval::patterns::{self, PatternWorth};
use crate::game::Deck;
use crate::search::{Engine, Limits, Score, Signals};
use crate::uci::uci_moves;

/// Words for a lead of at least so many centipawns.
const LEADS: [(i32, &str); 3] = [(250, "is winning"), (100, "is clearly better"), (40, "is slightly better")];

#[derive(clap::Args)]
pub struct Args {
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
    let appraisal = Appraisal { deck: args.deck.load()?, limits: args.limits.limits() };
    answer_all(&appraisal, &args.position, args.format.format())
}

struct Appraisal {
    deck: Deck,
    limits: Limits,
}

#[derive(Serialize)]
struct Answer<'a> {
    fen: String,
    #[serde(flatten)]
    score: ScoreReport,
    line: Vec<String>,
    patterns: Vec<Pattern<'a>>,
}

#[derive(Serialize)]
struct Pattern<'a> {
    card: CardId,
    side: Color,
    squares: &'a [Square],
    cp: i32,
}

impl Question for Appraisal {
    type Tools = Engine;
    const USES_CARDS: bool = false;

    fn tools(&self) -> Engine {
        Engine::new()
    }

    fn answer(&self, engine: &mut Engine, subject: &Subject, format: Format) -> String {
        let position = subject.history.position();
        engine.clear();
        let report = engine.search(&subject.history, &self.limits, &Signals::new(), &mut |_| {});
        let (score, line) = (position.turn().pick(report.score(), -report.score()), &report.lines[0].moves);
        let mut worths = patterns::on_board(position);
        worths.retain(|worth| self.deck.cards().contains(worth.card));
        let json = || Answer {
            fen: subject.fen(),
            score: score.into(),
            line: uci_moves(position, line, false),
            patterns: worths
                .iter()
                .map(|worth| Pattern { card: worth.card, side: worth.side, squares: &worth.squares, cp: worth.cp })
                .collect(),
        };
        format.render(json, |page| self.show(page, subject, (score, line), &worths))
    }
}

impl Appraisal {
    fn show(&self, page: &mut Page, subject: &Subject, (score, line): (Score, &[Move]), worths: &[PatternWorth]) {
        let position = subject.history.position();
        page.board(&subject.history, Diagram::new(position).with_move(line.first().copied()));
        page.line(page.bold(standing(score)));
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
