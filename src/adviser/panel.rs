//! Judges many cards against the clock.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::referee::Referee;
use super::threads::searching_thread;
use crate::cards::{CardId, CardSet, Judgement, Kind};
use crate::chess::History;
use crate::search::Signals;

/// How soon a wait for a proof notices that it is to end.
const LATENCY: Duration = Duration::from_millis(1);

/// A referee for quick verdicts, and a thread for proofs, which is cancelled but not waited for when time is up.
#[derive(Default)]
pub struct Panel {
    pub referee: Referee,
    prover: Option<Sender<Errand>>,
}

/// Cards for the proving thread.
struct Errand {
    history: History,
    cards: Vec<CardId>,
    answers: Sender<Vec<Judgement>>,
    signals: Arc<Signals>,
}

pub struct Findings {
    pub valid: Vec<Judgement>,
    /// How many cards were not judged.
    pub left_out: usize,
}

pub fn needs_proof(card: CardId) -> bool {
    card.kind() == Kind::Could
}

impl Panel {
    /// Judges every card that needs no proof, then the others in their order for as long as `goes_on` allows.
    pub fn judge(&mut self, history: &History, cards: &[CardId], goes_on: impl Fn(&Findings) -> bool) -> Findings {
        let (slow, quick): (Vec<CardId>, Vec<CardId>) = cards.iter().partition(|&&card| needs_proof(card));
        let valid = self.referee.patterns(history, quick.into_iter().collect());
        let mut findings = Findings { valid, left_out: slow.len() };
        if slow.is_empty() || !goes_on(&findings) {
            return findings;
        }
        let (answers, answered) = mpsc::channel();
        let signals = Arc::new(Signals::new());
        let errand = Errand { history: history.clone(), cards: slow, answers, signals: Arc::clone(&signals) };
        let _ = self.prover.get_or_insert_with(start_prover).send(errand);
        while goes_on(&findings) {
            match answered.recv_timeout(LATENCY) {
                Ok(valid) => {
                    findings.valid.extend(valid);
                    findings.left_out -= 1;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        signals.stop();
        findings
    }
}

impl Findings {
    pub fn left_out_remark(&self) -> Option<String> {
        (self.left_out > 0).then(|| format!("cards left out, not yet judged when the time was up: {}", self.left_out))
    }
}

/// If no thread can be had, errands fail at once and their cards are left out.
fn start_prover() -> Sender<Errand> {
    let (errands, queue) = mpsc::channel();
    let _ = searching_thread().spawn(move || run_errands(queue));
    errands
}

fn run_errands(queue: Receiver<Errand>) {
    let mut referee = Referee::new();
    for Errand { history, cards, answers, signals } in queue {
        referee.cancel_by(signals);
        let mut judge = |card| referee.patterns(&history, CardSet::EMPTY.with(card));
        let _ = cards.into_iter().try_for_each(|card| answers.send(judge(card)));
    }
}
