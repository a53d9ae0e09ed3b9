//! Judges many cards against the clock.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::player::{Found, Proofs};
use super::referee::{Referee, needs_proof};
use super::threads::searching_thread;
use crate::cards::{CardId, Judgement};
use crate::chess::History;
use crate::search::Signals;

/// How soon a wait for a proof notices that it is to end.
const LATENCY: Duration = Duration::from_millis(1);

/// A referee for quick verdicts, and a thread for proofs, which is cancelled but not waited for when time is up.
/// Where no thread can be had, as in a browser, a proof that has begun is finished.
#[derive(Default)]
pub struct Panel {
    pub referee: Referee,
    prover: Option<Sender<Errand>>,
}

/// Work for the proving thread.
type Errand = Box<dyn FnOnce(&mut Referee) + Send>;

pub struct Findings {
    pub valid: Vec<Judgement>,
    /// How many cards were not judged.
    pub left_out: usize,
}

pub fn left_out_remark(left_out: usize) -> Option<String> {
    (left_out > 0).then(|| format!("cards left out, not yet judged when the time was up: {left_out}"))
}

impl Panel {
    /// Judges every card that needs no proof, then the others in their order for as long as `goes_on` allows.
    pub fn judge(&mut self, history: &History, cards: &[CardId], goes_on: &dyn Fn() -> bool) -> Findings {
        let (slow, quick): (Vec<CardId>, Vec<CardId>) = cards.iter().partition(|&&card| needs_proof(card));
        let mut valid = self.referee.patterns(history, quick.into_iter().collect());
        let left_out = self.prove(history, &slow, Referee::valid_claims, goes_on, |_, judgement| {
            valid.extend(Some(judgement).filter(Judgement::is_valid));
            ControlFlow::Continue(())
        });
        Findings { valid, left_out }
    }

    /// Asks about one card after the other until `take` has heard enough. Returns how many there was no time for.
    fn prove<T: Send + 'static>(
        &mut self,
        history: &History,
        cards: &[CardId],
        ask: fn(&mut Referee, &History, CardId) -> T,
        goes_on: &dyn Fn() -> bool,
        mut take: impl FnMut(CardId, T) -> ControlFlow<()>,
    ) -> usize {
        let mut left_out = cards.len();
        if cards.is_empty() || !goes_on() {
            return left_out;
        }
        self.prover = self.prover.take().or_else(start_prover);
        let Some(prover) = &self.prover else {
            for &card in cards.iter().take_while(|_| goes_on()) {
                if take(card, ask(&mut self.referee, history, card)).is_break() {
                    return 0;
                }
                left_out -= 1;
            }
            return left_out;
        };
        let (answers, answered) = mpsc::channel();
        let (signals, history, cards) = (Arc::new(Signals::new()), history.clone(), cards.to_vec());
        let cancel = Arc::clone(&signals);
        let _ = prover.send(Box::new(move |referee| {
            referee.cancel_by(cancel);
            let _ = cards.into_iter().try_for_each(|card| answers.send((card, ask(referee, &history, card))));
        }));
        while left_out > 0 && goes_on() {
            match answered.recv_timeout(LATENCY) {
                Ok((card, answer)) => left_out = if take(card, answer).is_break() { 0 } else { left_out - 1 },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        signals.stop();
        left_out
    }
}

/// It answers on time, even in the middle of a proof.
impl Proofs for Panel {
    fn first_valid(&mut self, history: &History, cards: &[CardId], goes_on: &dyn Fn() -> bool) -> Found {
        let mut found = Vec::new();
        let left_out = self.prove(history, cards, Referee::is_valid, goes_on, |card, is_valid| {
            found.extend(is_valid.then_some(card));
            if is_valid { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Found { cards: found, left_out }
    }
}

fn start_prover() -> Option<Sender<Errand>> {
    let (errands, queue) = mpsc::channel();
    searching_thread().spawn(move || run_errands(queue)).ok().map(|_| errands)
}

fn run_errands(queue: Receiver<Errand>) {
    let mut referee = Referee::new();
    for errand in queue {
        errand(&mut referee);
    }
}
