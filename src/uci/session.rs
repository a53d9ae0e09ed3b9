//! The reading thread: it keeps what the front end has said, and hands out jobs.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::Scope;

use vampirc_uci::UciMessage;

use super::arguments::{BadArguments, parse_cards, parse_claim, parse_position};
use super::go::{Go, Goal};
use super::jobs::{GoRequest, Job, VerdictRequest};
use super::options::{self, OptionValue};
use super::output::{NO_POSITION, Output};
use super::request::Request;
use super::ticket::Ticket;
use crate::adviser::known::Known;
use crate::adviser::referee::Referee;
use crate::adviser::threads::searching_thread;
use crate::chess::History;
use crate::formats::text::{Lines, TextError};
use crate::game::{Deck, SetupError};
use crate::search::Signals;

pub(super) struct Session<'scope, 'env, 'writer> {
    output: &'env Output<'writer>,
    jobs: Sender<Job>,
    scope: &'scope Scope<'scope, 'env>,
    /// None after a bad `position`, so that no answer is about an old one.
    history: Option<History>,
    deck: Deck,
    cards: Option<Known>,
    chess960: bool,
    /// The searches that may still be running or waiting, in the order in which they are answered.
    tickets: VecDeque<Arc<Ticket>>,
}

impl<'scope, 'env, 'writer> Session<'scope, 'env, 'writer> {
    pub fn new(output: &'env Output<'writer>, jobs: Sender<Job>, scope: &'scope Scope<'scope, 'env>) -> Self {
        let history = Some(History::default());
        Self {
            output,
            jobs,
            scope,
            history,
            deck: Deck::full(),
            cards: None,
            chess960: false,
            tickets: VecDeque::new(),
        }
    }

    pub fn read(mut self, lines: Lines<impl Read>) -> io::Result<()> {
        for line in lines {
            while self.tickets.front().is_some_and(|ticket| ticket.is_answered()) {
                self.tickets.pop_front();
            }
            let goes_on = match line {
                Ok(line) => self.obey(Request::parse(&line.text)),
                Err(TextError::Io(error)) => return Err(error),
                Err(error) => {
                    // Only a `position` can be this long.
                    self.history = None;
                    self.remark(error);
                    true
                }
            };
            if !goes_on || self.output.has_failed() {
                self.stop();
                break;
            }
        }
        Ok(())
    }

    /// False when the session is over.
    fn obey(&mut self, request: Request) -> bool {
        match request {
            Request::Uci => self.introduce(),
            Request::IsReady if self.tickets.is_empty() => self.queue(Job::GetReady),
            Request::IsReady => self.output.send(UciMessage::ReadyOk),
            Request::NewGame => {
                self.cards = None;
                self.queue(Job::Set(OptionValue::ClearHash));
            }
            Request::SetOption { name, value } => self.set_option(&name, &value),
            Request::Position(arguments) => self.set_position(arguments),
            Request::Go(go) => self.go(*go),
            Request::Stop => self.stop(),
            Request::PonderHit => self.tickets.iter().for_each(|ticket| ticket.signal(Signals::ponderhit)),
            Request::Quit => return false,
            Request::Cards(arguments) => {
                self.cards = parse_cards(arguments, &self.deck)
                    .inspect_err(|fault| self.remark(format!("cards: {fault}")))
                    .ok()
                    .flatten();
            }
            Request::Verdict(arguments) => {
                self.contest(arguments).unwrap_or_else(|fault| self.remark(format!("verdict: {fault}")));
            }
            Request::Bench(depth) => self.queue(Job::Bench(depth)),
            Request::Nothing => {}
            Request::Refused(fault) => self.remark(fault),
        }
        true
    }

    fn queue(&self, job: Job) {
        self.jobs.send(job).expect("the worker outlives the session");
    }

    fn is_worker_held(&self) -> bool {
        self.tickets.iter().any(|ticket| ticket.is_open_ended())
    }

    /// Keeps its place among the answers, unless that would mean waiting for a `stop`.
    fn remark(&self, text: impl Display) {
        let message = UciMessage::info_string(text.to_string());
        if self.is_worker_held() { self.output.send(message) } else { self.queue(Job::Say(message)) }
    }

    fn introduce(&self) {
        self.output.send(UciMessage::id_name(concat!("cardsharp ", env!("CARGO_PKG_VERSION"))));
        self.output.send(UciMessage::id_author("the cardsharp project"));
        options::declarations().for_each(|option| self.output.send(UciMessage::Option(option)));
        self.output.send(UciMessage::UciOk);
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match OptionValue::parse(name, value, &self.deck, |remark| self.remark(remark)) {
            Ok(setting) => {
                if let OptionValue::Chess960(chess960) = setting {
                    self.chess960 = chess960;
                }
                if let OptionValue::Deck(deck) = &setting {
                    self.change_deck(deck);
                }
                self.queue(Job::Set(setting));
            }
            Err(fault) => self.remark(fault),
        }
    }

    /// What was said of the cards was about the old deck.
    fn change_deck(&mut self, deck: &Deck) {
        if *deck != self.deck {
            (self.deck, self.cards) = (deck.clone(), None);
        }
        deck.unjudged_notice(deck.cards()).iter().for_each(|notice| self.remark(format!("DeckFile: {notice}")));
    }

    fn set_position(&mut self, arguments: &str) {
        let (history, remarks) = match parse_position(arguments, self.chess960) {
            Ok((history, warnings)) => (Some(history), warnings),
            Err(fault) => (None, vec![fault.to_string()]),
        };
        self.history = history;
        for remark in remarks {
            self.remark(format!("position: {remark}"));
        }
    }

    fn go(&mut self, go: Go) {
        for fault in &go.faults {
            self.remark(fault);
        }
        let ticket = Arc::new(Ticket::new(&go));
        // A count cannot be stopped, and `isready` waits for it.
        if !matches!(go.goal, Goal::Perft(_)) {
            self.tickets.push_back(Arc::clone(&ticket));
        }
        self.queue(Job::Go(Box::new(GoRequest {
            go,
            history: self.history.clone(),
            cards: self.cards.clone(),
            ticket,
        })));
    }

    fn stop(&self) {
        self.tickets.iter().for_each(|ticket| ticket.signal(Signals::stop));
    }

    fn contest(&self, arguments: &str) -> Result<(), BadArguments> {
        let utterance = parse_claim(arguments, &self.deck)?;
        let history = self.history.clone().ok_or(NO_POSITION)?;
        if history.start().needs_chess960() {
            return Err(SetupError::Chess960.into());
        }
        let (contest, output) = (VerdictRequest { history, utterance, deck: self.deck.clone() }, self.output);
        if self.is_worker_held() {
            searching_thread().spawn_scoped(self.scope, move || contest.decide(&mut Referee::new(), output))?;
        } else {
            self.queue(Job::Verdict(Box::new(contest)));
        }
        Ok(())
    }
}

/// With the input at its end, nothing else could stop an open-ended search. The others finish.
impl Drop for Session<'_, '_, '_> {
    fn drop(&mut self) {
        self.tickets.iter().filter(|ticket| ticket.is_open_ended()).for_each(|ticket| ticket.signal(Signals::stop));
    }
}
