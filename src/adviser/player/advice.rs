//! A whole turn's advice: the move, the cards to follow, and why.

use super::Player;
use super::attack::spending;
use super::words::{self, Occasion};
use crate::adviser::referee::Referee;
use crate::cards::CardId;
use crate::chess::{History, Move, Return, san};
use crate::game::{Deck, View};
use crate::search::{Limits, Score, Signals};

/// The move gets this part of the limits, and each card that part of what is left.
const SHARE: f64 = 0.6;

/// What the holder of a hand should do.
#[derive(Clone, Debug)]
pub struct Advice {
    /// None unless the holder is to move and has a legal move.
    pub mv: Option<Move>,
    /// The holder's score for that move.
    pub score: Option<Score>,
    /// The game after the move, and before any card.
    pub history: History,
    /// The cards to play now, in order.
    pub play: Vec<CardId>,
    /// The return to expect for each of them.
    pub expected: Vec<Return>,
    pub reason: String,
}

impl Player {
    /// Advises `view.me`: a move if it is to move, then the cards. All searches together keep to `limits`.
    pub fn advise(&mut self, view: &View, deck: &Deck, referee: &mut Referee, limits: &Limits) -> Advice {
        let signals = Signals::new();
        let (mut now, mut left) = (view.clone(), 1.0);
        let mut next_share = || {
            let share = left * SHARE;
            left -= share;
            limits.share(share)
        };
        let (mut mv, mut score, mut sentences) = (None, None, Vec::new());
        if view.history.position().turn() == view.me {
            let report = self.choose_move(view, &next_share(), &signals, &mut |_| {});
            let Some(best) = report.best_move() else {
                let reason = words::for_blocked(view, None);
                return Advice { mv, score, history: now.history, play: Vec::new(), expected: Vec::new(), reason };
            };
            (mv, score) = (Some(best), Some(report.score()));
            let why = words::why_move(view, &report.lines[0], deck);
            sentences.push(format!("Play {}{why}", san::write(view.history.position(), best)));
            now.history.push_move(best);
        }
        let (history, written) = (now.history.clone(), mv.map(|mv| san::write(view.history.position(), mv)));
        let after_move = written.as_deref();
        let (mut play, mut expected) = (Vec::new(), Vec::new());
        while now.blocked().is_empty() {
            let playable = self.find_cards(&now, referee, &|| true).cards;
            let Some(weighing) = self.weigh_attack(&now, &playable, &next_share(), &signals) else {
                sentences.extend(play.is_empty().then(|| words::for_no_card(&now.hand, after_move)));
                break;
            };
            if !weighing.is_worth_playing {
                sentences.push(words::for_waiting(&now.history, &deck.name(weighing.card), weighing.answer.placement));
                break;
            }
            let first = after_move.map_or(Occasion::Now, Occasion::AfterMove);
            let occasion = if play.is_empty() { first } else { Occasion::AfterCard };
            sentences.push(words::for_card(
                &now.history,
                &deck.name(weighing.card),
                weighing.answer.placement,
                occasion,
            ));
            play.push(weighing.card);
            expected.push(weighing.answer.placement);
            now = spending(&now, weighing.card);
            now.history.push_return(weighing.answer.placement);
        }
        if play.is_empty() && !now.hand.is_empty() && !now.blocked().is_empty() {
            sentences.push(words::for_blocked(&now, after_move));
        }
        Advice { mv, score, history, play, expected, reason: sentences.join(" ") }
    }
}
