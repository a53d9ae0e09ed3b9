//! `review --summary`: one player's patterns over all their games.

use std::collections::HashMap;

use serde::Serialize;

use super::pupil::Pupil;
use super::{Job, Record};
use crate::adviser::referee::Referee;
use crate::adviser::summary::{Blunder, Count, Findings, Habit, Moment, Search, Summary, Worth};
use crate::cards::{CardId, CardSet, words};
use crate::chess::{Color, Position};
use crate::cli::Failure;
use crate::cli::answers::print;
use crate::cli::board::Diagram;
use crate::cli::page::Page;
use crate::cli::progress::Progress;
use crate::formats::pgn::{GameResult, PgnGame};
use crate::formats::players;
use crate::formats::text::one_line;
use crate::game::Game;

/// So many patterns of each list get a board. The others get their position in a line.
const BOARDS_PER_LIST: usize = 2;
const MOST_BLUNDERS: usize = 5;

#[derive(Serialize)]
struct Answer<'a> {
    player: &'a str,
    spellings: &'a [String],
    #[serde(flatten)]
    score: Score,
    #[serde(flatten)]
    summary: &'a Summary,
    /// What makes a worksheet of the cards to drill.
    command: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Score {
    won: usize,
    drawn: usize,
    lost: usize,
}

/// One game, from the pupil's side.
struct Played {
    number: usize,
    side: Color,
    opponent: Option<String>,
    result: GameResult,
    findings: Findings,
}

/// False if a game could not be read.
pub fn run(
    job: &Job,
    pupil: &Pupil,
    records: impl Iterator<Item = Record> + Send,
    progress: Progress,
) -> Result<bool, Failure> {
    let asked = if job.args.is_search() { job.cards } else { CardSet::EMPTY };
    let search = Search::new(job.cards, asked);
    let play = |referee: &mut Referee, record: &PgnGame, game: &Game| {
        let side = pupil.side_in(record)?;
        Some(Played {
            number: record.number,
            side,
            opponent: players::name_in(record, !side).map(|name| one_line(name).into_owned()),
            result: record.given_result(),
            findings: search.in_game(referee, game.history(), record.number, side),
        })
    };
    let (mut games, mut opponents, mut score) = (Vec::new(), HashMap::new(), Score::default());
    let keep = |played: Option<Played>| {
        if let Some(Played { number, side, opponent, result, findings }) = played {
            score.add(result, side);
            opponents.extend(opponent.map(|name| (number, name)));
            games.push(findings);
        }
        Ok(())
    };
    let all_were_read = job.each_game(records, progress, Referee::new, play, keep)?;
    if games.is_empty() {
        let (file, name) = (job.args.file.display(), pupil.name());
        return Err(Failure::BadInput(format!("{file}: none of the games of {name} can be reviewed")));
    }
    let summary = Summary::of(&games);
    let command = drill_command(job, &summary.drill);
    let answer = Answer { player: pupil.name(), spellings: pupil.spellings(), score, summary: &summary, command };
    let report = Report { job, asked, opponents };
    print(&job.format.render(|| &answer, |page| report.show(page, &answer)))?;
    Ok(all_were_read)
}

impl Score {
    fn add(&mut self, result: GameResult, side: Color) {
        match result {
            GameResult::Draw => self.drawn += 1,
            GameResult::Unfinished | GameResult::Forfeit(_) => {}
            _ if result == side.pick(GameResult::WhiteWins, GameResult::BlackWins) => self.won += 1,
            _ => self.lost += 1,
        }
    }
}

fn drill_command(job: &Job, cards: &[CardId]) -> Option<String> {
    let ids: Vec<_> = cards.iter().map(|card| card.id()).collect();
    let deck = job.args.deck.path().map(|path| format!(" --deck {}", shell_word(&path.to_string_lossy())));
    let can_be_named = !cards.is_empty() && !job.args.pattern.is_given();
    can_be_named
        .then(|| format!("cardsharp exercises {}{} --html > worksheet.html", ids.join(","), deck.unwrap_or_default()))
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

struct Report<'a> {
    job: &'a Job<'a>,
    asked: CardSet,
    opponents: HashMap<usize, String>,
}

impl Report<'_> {
    fn show(&self, page: &mut Page, answer: &Answer) {
        let (summary, Score { won, drawn, lost }) = (answer.summary, answer.score);
        page.heading(format_args!(
            "{}: {}, {won} won, {drawn} drawn, {lost} lost",
            one_line(answer.player),
            games(summary.games)
        ));
        if let [_, others @ ..] = answer.spellings
            && !others.is_empty()
        {
            page.line(format_args!("Also spelt {}.", one_line(&players::quoted(others))));
        }
        self.table(page, summary);
        if !summary.blunders.is_empty() {
            page.gap();
            page.line(format_args!("Other blunders: {}", summary.blunders.len()));
        }
        page.heading("Drill next");
        let names: Vec<_> = summary.drill.iter().map(|&card| self.job.deck.name(card)).collect();
        if names.is_empty() {
            page.line("  These games show no card to drill.");
        } else {
            page.line(format_args!("  {}", words::join(&names, "and")));
            answer.command.iter().for_each(|command| page.line(format_args!("  {}", one_line(command))));
        }
        self.tactics(page, "Misses", &summary.misses);
        self.tactics(page, "Suffers", &summary.suffers);
        self.blunders(page, &summary.blunders);
        self.tactics(page, "Makes", &summary.makes);
        let is_wanted = |habit: &Habit| habit.card.is_own() || self.asked.contains(habit.card);
        let title = |habit: &Habit| match habit.worth.filter(|_| habit.marked) {
            Some(Worth::Weakness) => Some("Bad habits"),
            Some(Worth::Strength) => Some("Good habits"),
            None => is_wanted(habit).then_some("On the board"),
        };
        for wanted in ["Bad habits", "Good habits", "On the board"] {
            self.habits(page, wanted, summary.habits.iter().filter(|habit| title(habit) == Some(wanted)));
        }
    }

    /// Every tactic with its three counts, those that cost most first.
    fn table(&self, page: &mut Page, summary: &Summary) {
        let lists = [&summary.makes, &summary.suffers, &summary.misses];
        let cards: CardSet = lists.into_iter().flatten().map(|count| count.card).collect();
        let times =
            |card| lists.map(|list| list.iter().find(|count| count.card == card).map_or(0, |count| count.times));
        let mut rows: Vec<_> = cards.iter().map(|card| (self.job.deck.name(card), times(card))).collect();
        rows.sort_by_key(|&(_, [made, suffered, missed])| std::cmp::Reverse((suffered + missed, made)));
        let Some(width) = rows.iter().map(|(name, _)| name.chars().count()).max() else { return };
        page.heading(format_args!("{:width$}    Makes  Suffers  Misses", "Tactic"));
        for (name, [made, suffered, missed]) in rows {
            page.line(format_args!("  {name:width$}  {made:5}  {suffered:7}  {missed:6}"));
        }
    }

    fn tactics(&self, page: &mut Page, title: &str, counts: &[Count]) {
        for (place, count) in counts.iter().enumerate() {
            let how_often = match count.times {
                1 => "once".to_owned(),
                2 => format!("twice in {}", games(count.games)),
                times => format!("{times} times in {}", games(count.games)),
            };
            self.entry(page, title, place, &how_often, &count.positions[0]);
        }
    }

    fn blunders(&self, page: &mut Page, blunders: &[Blunder]) {
        match blunders.len() {
            0 => {}
            1..=MOST_BLUNDERS => page.heading("Other blunders"),
            all => page.heading(format_args!("Other blunders: the worst {MOST_BLUNDERS} of {all}")),
        }
        for (place, Blunder { game, colour, fen, line, text, .. }) in blunders.iter().take(MOST_BLUNDERS).enumerate() {
            if place > 0 {
                page.gap();
            }
            page.line(format_args!("  {}", self.game(*game, *colour)));
            if let Some(position) = fen.parse::<Position>().ok().filter(|_| place < BOARDS_PER_LIST) {
                page.diagram("    ", Diagram::new(&position).with_move(line.first().copied()).facing(*colour));
            }
            page.line(format_args!("    {text}"));
            page.line(format_args!("    {}", page.dim(fen)));
        }
    }

    fn game(&self, game: usize, colour: Color) -> String {
        let against = self.opponents.get(&game).map(|name| format!(" against {name}")).unwrap_or_default();
        format!("Game {game}, as {colour}{against}")
    }

    fn habits<'h>(&self, page: &mut Page, title: &str, habits: impl Iterator<Item = &'h Habit>) {
        for (place, habit) in habits.enumerate() {
            let opponents = format!("; the opponents in {}", games(habit.opponents_games));
            let how_often =
                format!("in {}{}", games(habit.games), if habit.card.is_neutral() { "" } else { &opponents });
            self.entry(page, title, place, &how_often, &habit.position);
        }
    }

    fn entry(&self, page: &mut Page, title: &str, place: usize, how_often: &str, moment: &Moment) {
        let Moment { game, colour, remark, next } = moment;
        if place == 0 {
            page.heading(title);
        } else {
            page.gap();
        }
        page.line(format_args!("  {}: {how_often}", page.bold(self.job.deck.name(remark.card))));
        let when = if remark.ply == 0 { "at the start".to_owned() } else { format!("after {}", remark.after) };
        page.line(format_args!("    {}, {when}", self.game(*game, *colour)));
        if let Some(position) = remark.fen.parse::<Position>().ok().filter(|_| place < BOARDS_PER_LIST) {
            let diagram = Diagram::new(&position).marked(remark.squares.iter().copied());
            page.diagram("    ", diagram.with_move(remark.line.first().copied()).facing(*colour));
        }
        page.line(format_args!("    {}", remark.text));
        if let Some(next) = next.as_ref().filter(|_| remark.played == Some(false)) {
            page.line(format_args!("    {colour} played {next} instead."));
        }
        page.line(format_args!("    {}", page.dim(&remark.fen)));
    }
}

fn games(number: usize) -> String {
    format!("{number} {}", if number == 1 { "game" } else { "games" })
}
