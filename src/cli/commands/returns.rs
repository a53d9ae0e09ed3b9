//! `return`: the defender's legal returns, best first.

use serde::Serialize;

use crate::adviser::known::Known;
use crate::adviser::player::{Player, RankedReturn, Style, compared, why_return};
use crate::adviser::report::{AttackReport, ScoreReport};
use crate::chess::{Move, Return, san};
use crate::cli::Failure;
use crate::cli::answers::{Question, answer_all};
use crate::cli::board::Diagram;
use crate::cli::options::{DeckArgs, Format, FormatArgs, LimitArgs, known};
use crate::cli::page::Page;
use crate::cli::position::{PositionArgs, Subject};
use crate::search::{Limits, Score, Signals};

/// How much of the expected play people are shown.
const SHOWN_PLIES: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// Only list the returns, without a search
    #[arg(long)]
    list: bool,
    /// The defender's own cards, with commas [default: none]
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// The cards that have been played
    #[arg(long, value_name = "CARDS")]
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
    let cards =
        known(&args.position.deck(&args.deck)?, args.hand.as_deref().unwrap_or_default(), args.spent.as_deref())?;
    let choice = Choice { cards, limits: (!args.list).then(|| args.limits.limits()) };
    answer_all(&choice, &args.position, args.format.format())
}

struct Choice {
    cards: Known,
    limits: Option<Limits>,
}

struct Candidate {
    placement: Return,
    score: Option<Score>,
    line: Vec<Move>,
}

#[derive(Serialize)]
struct Answer<'a> {
    fen: String,
    attack: AttackReport,
    options: Vec<Entry>,
    best: Option<Return>,
    reason: &'a str,
}

#[derive(Serialize)]
struct Entry {
    #[serde(rename = "return")]
    placement: Return,
    fen: String,
    #[serde(flatten)]
    score: ScoreReport,
}

impl Question for Choice {
    type Tools = Player;

    fn tools(&self) -> Player {
        Player::new(Style::Aware)
    }

    fn answer(&self, player: &mut Player, subject: &Subject, format: Format) -> String {
        let (candidates, reason) = self.candidates(player, subject);
        let entry = |candidate: &Candidate| Entry {
            placement: candidate.placement,
            fen: subject.history.position().after_return(candidate.placement).to_string(),
            score: candidate.score.map(ScoreReport::from).unwrap_or_default(),
        };
        let json = || Answer {
            fen: subject.fen(),
            attack: AttackReport::new(&subject.history, subject.blocked()),
            options: candidates.iter().map(entry).collect(),
            best: candidates.first().filter(|best| best.score.is_some()).map(|best| best.placement),
            reason: &reason,
        };
        format.render(json, |page| show(page, subject, &candidates, &reason))
    }
}

impl Choice {
    fn candidates(&self, player: &mut Player, subject: &Subject) -> (Vec<Candidate>, String) {
        let (legal, defender) = (subject.history.legal_returns(), subject.history.position().turn());
        if legal.is_empty() {
            return (Vec::new(), why_return(&subject.history, &[]));
        }
        let Some(limits) = &self.limits else {
            let unranked = legal.iter().map(|&placement| Candidate { placement, score: None, line: Vec::new() });
            return (unranked.collect(), format!("These are {defender}'s legal returns, not ranked."));
        };
        player.engine().clear();
        let view = subject.view(&self.cards, defender, defender);
        let ranked = player.rank_returns(&view, limits, &Signals::new());
        let reason = match subject.history.outcome() {
            Some(_) => "The game is over, so no piece is put back.".to_owned(),
            None => why_return(&subject.history, &ranked),
        };
        let scored = |RankedReturn { placement, score, line }| Candidate { placement, score: Some(score), line };
        (ranked.into_iter().map(scored).collect(), reason)
    }
}

fn show(page: &mut Page, subject: &Subject, candidates: &[Candidate], reason: &str) {
    let position = subject.history.position();
    let squares = candidates.iter().map(|candidate| candidate.placement.square);
    page.board(&subject.history, Diagram::new(position).marked(squares));
    page.line(reason);
    let best = candidates.first().and_then(|best| best.score);
    if best.is_some() {
        page.heading(format_args!("Best first, for {}", position.turn()));
    }
    for (place, Candidate { placement, score, line }) in candidates.iter().enumerate() {
        let verdict =
            best.zip(*score).map_or("", |(best, score)| if place == 0 { "best" } else { compared(best, score) });
        let line = san::line(&position.after_return(*placement), &line[..line.len().min(SHOWN_PLIES)]);
        let piece = format!("{} on {}", placement.role, placement.square);
        page.line(format_args!("  {}  {piece:12}  {verdict:16}  {}", page.bold(placement), page.dim(line)));
    }
    page.attack(&subject.history, subject.blocked());
}
