//! A card whose words a sentence has: how well it fits, and whose pattern it would be.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cues::{self, Cue, Found};
use super::lexicon::{ARTICLES, MODALS, NEGATIONS, OUTCOMES, REASONS};
use super::tokens::{Sense, Token, Whose};
use super::{Face, Positions, positions};
use crate::cards::{CardId, Kind};

/// A person after one of these is the pattern's victim, not its owner.
const TOWARD: [&str; 6] = ["against", "at", "near", "by", "to", "next"];

/// A card with all its cues.
pub(super) struct Known {
    pub card: CardId,
    pub cues: Arc<[Cue]>,
}

impl Known {
    pub fn new(face: &Face) -> Self {
        Self { card: face.card, cues: cues::of(face) }
    }

    pub fn has_word(&self, token: &Token) -> bool {
        self.cues.iter().flat_map(Cue::telling_words).any(|word| word.stem == token.stem)
    }

    /// With the cues that begin before `end`.
    pub fn heard_in(&self, sentence: &[Token], end: usize) -> Option<Candidate<'_>> {
        let kind = self.card.kind();
        let found = self.cues.iter().filter_map(|cue| cue.find(sentence, kind));
        let found: Vec<Found> = found.filter(|found| first_of(found.words) < end).collect();
        let best = *found.iter().max_by_key(|found| (found.words.count_ones(), found.is_phrase, found.length))?;
        let all = |part: fn(&Found) -> Positions| found.iter().fold(0, |all, found| all | part(found));
        let side = found.iter().filter(|found| found.side.is_some()).max_by_key(|found| found.length);
        Some(Candidate {
            known: self,
            words: all(|found| found.words),
            exact: all(|found| found.exact),
            men: all(|found| found.men),
            stated_side: side.and_then(|found| found.side),
            is_present: found.iter().any(|found| found.is_present),
            best,
        })
    }
}

pub(super) struct Candidate<'a> {
    pub known: &'a Known,
    /// The words of all its cues.
    pub words: Positions,
    exact: Positions,
    pub men: Positions,
    stated_side: Option<Whose>,
    pub is_present: bool,
    pub best: Found,
}

pub(super) fn first_of(words: Positions) -> usize {
    words.trailing_zeros() as usize
}

pub(super) fn last_of(words: Positions) -> usize {
    words.checked_ilog2().unwrap_or(0) as usize
}

/// Where the claim ends and its reason or consequence begins, after the word at `start`.
pub(super) fn end_of_claim(sentence: &[Token], start: usize) -> usize {
    let begins_outcome = |at: usize| {
        let before = &sentence[at - 1];
        sentence[at].is(&OUTCOMES) && (before.sense == Sense::Pause || before.is(&["and", "to", "for"]))
    };
    (start + 1..sentence.len()).find(|&at| sentence[at].is(&REASONS) || begins_outcome(at)).unwrap_or(sentence.len())
}

impl Candidate<'_> {
    pub fn card(&self) -> CardId {
        self.known.card
    }

    fn is_move(&self) -> bool {
        self.card().kind() == Kind::Could
    }

    /// Candidates that are equal in this are equally meant.
    pub fn fit(&self, sentence: &[Token]) -> impl Ord + use<> {
        let negations = (self.words & positions(sentence, |token| token.is(&NEGATIONS))).count_ones();
        let is_modal = sentence[..=last_of(self.words)].iter().any(|token| token.is(&MODALS));
        let (words, exact) = (self.words.count_ones(), self.exact.count_ones());
        (negations, is_modal && self.is_move(), words, exact, self.best.is_phrase)
    }

    /// Among those equally meant, the greater is tried first.
    pub fn precedence(&self) -> impl Ord + use<> {
        (!self.is_move(), Reverse(last_of(self.words) - first_of(self.words)), self.best.length)
    }

    /// Its words but the men.
    pub fn core(&self, sentence: &[Token]) -> Positions {
        self.words & !positions(sentence, |token| token.role().is_some())
    }

    /// Whether the other's words only serve to describe this card's pattern, so that they are no second card.
    pub fn accounts_for(&self, other: &Self, sentence: &[Token]) -> bool {
        let more = other.core(sentence) & !self.words;
        let is_own = |at: usize| more >> at & 1 == 0 || self.known.has_word(&sentence[at]);
        if (0..sentence.len()).all(is_own) {
            return true;
        }
        let (own, start) = (self.core(sentence), first_of(more));
        let between =
            if start > last_of(own) { last_of(own)..start } else { last_of(more)..first_of(own).max(last_of(more)) };
        let is_one_clause = !sentence[between].iter().any(Token::joins)
            || sentence[..start].last().is_some_and(|word| word.is(&["with"]));
        let shared = if self.is_move() { self.words } else { own };
        other.is_setting(more, sentence)
            || (is_one_clause && (other.words & shared != 0 || (self.is_move() && !other.is_move())))
    }

    /// Whether these of its words only say where or when: "in this rook endgame", "on the half-open file".
    pub fn is_setting(&self, words: Positions, sentence: &[Token]) -> bool {
        let is_led = |words, lead: &str| match &sentence[..first_of(words).min(sentence.len())] {
            [.., place, article] => place.is(&[lead]) && (article.is(&ARTICLES) || article.is(&["this"])),
            _ => false,
        };
        is_led(words, "in") || is_led(self.words, "in") || (is_led(words, "on") && self.men == 0)
    }

    /// Whose pattern the sentence says that it is.
    pub fn side(&self, sentence: &[Token]) -> Option<Whose> {
        let (before, after) = sentence.split_at(first_of(self.words));
        let near = if self.is_move() {
            // "I could win your queen with a fork": whoever acts comes first in the clause.
            let mut clauses = before.rsplit(|token| token.sense == Sense::Pause);
            clauses.find_map(|clause| clause.iter().find_map(Token::whose))
        } else {
            before.iter().rev().find_map(Token::whose)
        };
        let later = || {
            let clause = after.split(|token| token.sense == Sense::Pause).next()?;
            let pair = clause.windows(2).find(|pair| pair[1].whose().is_some())?;
            let owns =
                matches!(pair[1].sense, Sense::Person(Whose::Colour(_))) || pair[0].is(&["for"]) || !self.is_move();
            pair[1].whose().filter(|_| owns && !pair[0].is(&TOWARD))
        };
        self.stated_side.or(near).or_else(later).filter(|_| !self.card().is_neutral())
    }
}
