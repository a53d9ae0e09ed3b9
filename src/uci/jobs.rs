//! The thread that owns the engine, and does one job after another.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use vampirc_uci::UciMessage;

use super::go::{Go, Goal};
use super::hints::{Hints, Occasion};
use super::options::OptionValue;
use super::output::{NO_POSITION, Output, ReportStyle, uci_moves};
use super::perft::{MAX_PERFT_DEPTH, perft_table};
use super::ticket::Ticket;
use crate::adviser::known::Known;
use crate::adviser::panel::{Panel, left_out_remark};
use crate::adviser::player::{self, Player};
use crate::adviser::referee::Referee;
use crate::adviser::report::CardReport;
use crate::cards::CardId;
use crate::cards::speech::Utterance;
use crate::chess::{ByColor, History, Move, Return, san};
use crate::cpu::AnyTier;
use crate::formats::time::MAX_TIME;
use crate::game::{Deck, SetupError, View};
use crate::search::{Bench, DEFAULT_MOVE_OVERHEAD, Report, Signals, bench_on};

pub(super) enum Job {
    Say(UciMessage),
    GetReady,
    Set(OptionValue),
    Go(Box<GoRequest>),
    Verdict(Box<VerdictRequest>),
    Bench(u32),
}

/// A `go`, with what the front end had said by then.
pub(super) struct GoRequest {
    pub go: Go,
    pub history: Option<History>,
    pub cards: Option<Known>,
    pub ticket: Arc<Ticket>,
}

pub(super) struct VerdictRequest {
    pub history: History,
    pub utterance: Utterance,
    pub deck: Deck,
}

impl VerdictRequest {
    pub fn decide(&self, referee: &mut Referee, output: &Output) {
        let report = CardReport::new(&referee.rule(&self.history, &self.utterance).0, &self.deck);
        if let Some(heard) = report.heard_line(&self.deck) {
            output.remark(format_args!("heard {heard}"));
        }
        let words = if report.verdict.is_valid() { &report.phrase } else { &report.reason };
        output.send(format_args!("verdict {} {} {words}", report.card, report.verdict));
    }
}

/// The line with which testing frameworks expect a bench to end.
pub fn bench_summary(bench: &Bench) -> String {
    format!("{} nodes {} nps", bench.nodes, bench.nodes_per_second())
}

pub(super) struct JobRunner<'a, 'writer> {
    output: &'a Output<'writer>,
    player: Player,
    panel: Panel,
    hints: Hints,
    style: ReportStyle,
    overhead: Duration,
}

impl<'a, 'writer> JobRunner<'a, 'writer> {
    pub fn new(output: &'a Output<'writer>) -> Self {
        Self {
            output,
            player: Player::new(player::Style::Aware),
            panel: Panel::default(),
            hints: Hints::default(),
            style: ReportStyle::default(),
            overhead: DEFAULT_MOVE_OVERHEAD,
        }
    }

    pub fn work(mut self, jobs: Receiver<Job>) {
        for job in jobs {
            match job {
                Job::Say(message) => self.output.send(message),
                Job::GetReady => {
                    self.player.engine().prepare();
                    self.output.send(UciMessage::ReadyOk);
                }
                Job::Set(setting) => self.apply(setting),
                Job::Go(search) => self.go(*search),
                Job::Verdict(contest) => contest.decide(&mut self.panel.referee, self.output),
                Job::Bench(depth) => self.output.send(bench_summary(&bench_on(AnyTier::best(), depth))),
            }
        }
    }

    fn apply(&mut self, setting: OptionValue) {
        let mut strength = self.player.strength();
        let engine = self.player.engine();
        match setting {
            OptionValue::Hash(megabytes) => {
                engine.set_hash(megabytes).unwrap_or_else(|error| self.output.remark(error));
                engine.thread_shortage().iter().for_each(|text| self.output.remark(text));
            }
            OptionValue::Threads(threads) => {
                engine.set_threads(threads);
                engine.thread_shortage().iter().for_each(|text| self.output.remark(text));
            }
            OptionValue::ClearHash => engine.clear(),
            OptionValue::MultiPv(lines) => engine.set_multi_pv(lines),
            OptionValue::Parameter(parameter, value) => engine.set_parameter(parameter, value),
            OptionValue::Ponder => {}
            OptionValue::MoveOverhead(overhead) => self.overhead = overhead,
            OptionValue::Chess960(chess960) => self.style.chess960 = chess960,
            OptionValue::ShowWdl(show) => self.style.show_wdl = show,
            OptionValue::LimitStrength(limit) => strength.is_limited = limit,
            OptionValue::Elo(elo) => strength.elo = elo,
            OptionValue::Seed(seed) => self.player.fix_seed(seed),
            OptionValue::SyzygyPath(path) => {
                engine.set_syzygy_path(&path).iter().for_each(|text| self.output.remark(text));
            }
            OptionValue::Deck(deck) => self.hints.change_deck(*deck),
            OptionValue::CardHand(cards) => self.hints.hand = cards.into_iter().collect(),
            OptionValue::CardHints(wanted) => self.hints.of_every_card = wanted,
            OptionValue::CardSide(side) => self.hints.holder = side,
        }
        self.player.engine().set_move_overhead(self.overhead);
        self.player.set_strength(strength);
        // `ucinewgame` comes through here too, so a weakened engine makes new mistakes in each game.
        self.player.reseed(rand::random());
    }

    fn go(&mut self, search: GoRequest) {
        let GoRequest { go, history, cards, ticket } = search;
        let view = self.view(&go, history, cards.as_ref());
        let none = || "none".to_owned();
        let answer = match go.goal {
            Goal::Move => {
                let moves = view.map(|view| self.find_move(&view, &go, &ticket)).unwrap_or_default();
                format!("bestmove {}", if moves.is_empty() { Move::NULL.to_string() } else { moves.join(" ponder ") })
            }
            Goal::Attack => {
                let card = view.and_then(|view| self.find_card(&view, &go, &ticket.signals));
                format!("bestcard {}", card.map_or_else(none, |card| card.to_string()))
            }
            Goal::Return => {
                let placement = view.and_then(|view| self.find_return(&view, &go, &ticket.signals));
                format!("bestreturn {}", placement.map_or_else(none, |placement| placement.to_string()))
            }
            Goal::Perft(depth) => return view.iter().for_each(|view| self.count(view, depth)),
        };
        ticket.answer(|| self.output.send(answer));
    }

    /// The game as the engine's side sees it. None, with a remark, if this `go` cannot be answered.
    fn view(&self, go: &Go, history: Option<History>, cards: Option<&Known>) -> Option<View> {
        let Some(history) = history else {
            self.output.remark(NO_POSITION);
            return None;
        };
        let turn = history.position().turn();
        let is_card_command = matches!(go.goal, Goal::Attack | Goal::Return);
        let is_chess960 = history.start().needs_chess960();
        if is_chess960 && (is_card_command || cards.is_some()) {
            self.output.remark(SetupError::Chess960);
            if is_card_command {
                return None;
            }
        }
        let me = if go.goal == Goal::Attack { !turn } else { turn };
        let view = match cards.filter(|_| !is_chess960) {
            Some(known) => known.view(me, history),
            None => View { me, ..View::plain(history) },
        };
        let clocks = (go.clocks != ByColor::default()).then(|| go.clocks.map(|clock| clock.unwrap_or(MAX_TIME)));
        Some(View { clocks, ..view })
    }

    /// The best move, and the expected reply if there is one.
    fn find_move(&mut self, view: &View, go: &Go, ticket: &Ticket) -> Vec<String> {
        let (root, output, style) = (view.history.position(), self.output, self.style);
        let mut limits = go.limits(view.me);
        for text in &go.search_moves {
            match san::parse(root, text) {
                Ok(mv) => limits.search_moves.push(mv),
                Err(error) => output.remark(format_args!("searchmoves: {error}")),
            }
        }
        let time_for_hints = self.hints.reserve(&mut limits, self.overhead);
        if let Some(gap) = self.player.engine().tablebase_gap(&view.history) {
            output.remark(gap);
        }
        // A person who has just moved must hear of their cards before the engine's move changes the board.
        let (is_holders_move, is_guess) = (self.hints.are_about(view.me), ticket.signals.is_pondering());
        let mut give_hints = |mv| {
            let occasion = Occasion { view, mv, time: time_for_hints, signals: &ticket.signals };
            self.hints.lines(&mut self.panel, &occasion).iter().for_each(|line| output.remark(line));
        };
        if !is_holders_move && !is_guess {
            give_hints(None);
        }
        let report = self.player.choose_move(view, &limits, &ticket.signals, &mut |report: &Report| {
            (0..report.lines.len()).for_each(|index| output.send(style.info(root, report, index)));
            if output.has_failed() {
                ticket.signal(Signals::stop);
            }
        });
        ticket.wait_for_leave();
        if is_holders_move && report.best_move().is_some() {
            give_hints(report.best_move());
        } else if !is_holders_move && is_guess && !ticket.signals.is_pondering() {
            give_hints(None);
        }
        let moves: Vec<Move> = report.best_move().into_iter().chain(report.ponder_move()).collect();
        uci_moves(root, &moves, style.chess960)
    }

    fn find_card(&mut self, view: &View, go: &Go, signals: &Signals) -> Option<CardId> {
        let (card, left_out) = self.player.attack(view, &mut self.panel, &go.limits(view.me), signals);
        if let Some(remark) = left_out_remark(left_out) {
            self.output.remark(remark);
        }
        card
    }

    fn find_return(&mut self, view: &View, go: &Go, signals: &Signals) -> Option<Return> {
        self.player.choose_return(view, &go.limits(view.me), signals)
    }

    fn count(&self, view: &View, depth: u32) {
        if depth > MAX_PERFT_DEPTH {
            return self.output.remark(format_args!("go perft takes a depth of at most {MAX_PERFT_DEPTH}"));
        }
        for line in perft_table(view.history.position(), depth, self.style.chess960) {
            self.output.send(line);
        }
    }
}
