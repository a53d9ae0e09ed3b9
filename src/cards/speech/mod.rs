//! Hears the sentence with which a card is played: which card it names, for whom, and with what details.
//!
//! All that is known of a card's words comes from its entry: name, aliases, cues and phrases. So a deck's own cards are
//! heard as the built-in ones are.

mod candidate;
mod cues;
mod details;
mod evidence;
mod lexicon;
mod tokens;

use std::cmp::Reverse;

use thiserror::Error;

use self::candidate::{Candidate, Known, end_of_claim, first_of, last_of};
use self::cues::Cue;
pub(super) use self::details::Details;
pub use self::details::Heard;
use self::lexicon::{NEGATIONS, NUMBERS, VERBS};
use self::tokens::{Sense, Token, Whose};
use super::{CardId, CardSet, Judgement, NameError, Spoken};
use crate::chess::{Color, Square};

pub const MAX_SENTENCE_CHARS: usize = 400;
/// Fewer words than this, with no person, verb or square among them, are taken for a name.
const FEWEST_WORDS: usize = 5;
/// Shorter words are one letter away from too many others to be corrected.
const SHORTEST_MISSPELLING: usize = 5;

/// A set of a sentence's tokens.
type Positions = u128;

fn positions(sentence: &[Token], is_wanted: impl Fn(&Token) -> bool) -> Positions {
    sentence.iter().enumerate().fold(0, |all, (at, token)| all | Positions::from(is_wanted(token)) << at)
}

/// Words that make no claim which can be judged.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Unheard {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("no card is named in {0:?}; use a card's name or its phrase, as in \"Your pawn on d6 is backward\"")]
    NoCard(String),
    #[error("the sentence names two cards, {0} and {1}; play one at a time")]
    TwoCards(CardId, CardId),
    #[error("the sentence has the negation {0:?}, but a card is played by saying what is there")]
    Negation(String),
    #[error("{0:?} is not a square")]
    NoSquare(String),
    #[error("the sentence is too long; the limit is {MAX_SENTENCE_CHARS} characters and {} words", Positions::BITS)]
    TooLong,
}

/// A card with the words that a deck prints on it in place of the usual ones.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    pub card: CardId,
    pub name: Option<&'a str>,
    pub phrase: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reading {
    card: CardId,
    side: Option<Whose>,
    /// It is not what the words name, but they fit it too, so it counts if it is true.
    is_wider: bool,
}

/// What an attacker said: a card's name or a sentence. "Your knight is pinned" may mean more than one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utterance {
    /// The likeliest first; never empty.
    readings: Vec<Reading>,
    /// What it may mean in the mouth of a player who has none of those cards.
    spares: Vec<Reading>,
    spoken: Spoken,
}

impl From<CardId> for Utterance {
    fn from(card: CardId) -> Self {
        Self {
            readings: vec![Reading { card, side: None, is_wider: false }],
            spares: Vec::new(),
            spoken: Spoken::default(),
        }
    }
}

impl Utterance {
    /// The card that is likeliest meant.
    pub fn card(&self) -> CardId {
        self.readings[0].card
    }

    /// With a side and squares that were given beside the words.
    pub fn pointing(mut self, side: Option<Color>, on: Vec<Square>) -> Self {
        (self.spoken.side, self.spoken.on) = (side, on);
        self
    }

    /// As said by a player who has these cards. If it can mean none of them, it stays as it is.
    pub fn among(mut self, cards: CardSet) -> Self {
        let is_had = |reading: &Reading| cards.contains(reading.card);
        self.spares.retain(is_had);
        if self.readings.iter().any(is_had) {
            self.readings.retain(is_had);
        } else if !self.spares.is_empty() {
            self.readings = std::mem::take(&mut self.spares);
        }
        self
    }

    /// The first of its meanings that is true or, if none is, the one that comes nearest.
    pub fn decide(&self, speaker: Color, mut judge: impl FnMut(CardId, &Spoken) -> Judgement) -> (Judgement, Spoken) {
        let mut judged = |reading: &Reading| {
            let side = self.spoken.side.or(reading.side.map(|whose| whose.color(speaker)));
            let spoken = Spoken { side, ..self.spoken.clone() };
            (judge(reading.card, &spoken), spoken)
        };
        let nearness = |judgement: &Judgement| (judgement.verdict, judgement.instead().is_some());
        let mut best = judged(&self.readings[0]);
        for reading in &self.readings[1..] {
            if best.0.is_valid() {
                break;
            }
            let other = judged(reading);
            if other.0.is_valid() || (!reading.is_wider && nearness(&other.0) > nearness(&best.0)) {
                best = other;
            }
        }
        best
    }
}

/// A sentence on one line, without control characters, and cut off once it is too long to be heard.
pub fn tidied(text: &str) -> String {
    let words =
        text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty());
    words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1).take(MAX_SENTENCE_CHARS + 1).collect()
}

/// Hears words that are no card's name, as `not_a_name` says.
pub fn hear<'a>(
    text: &str,
    faces: impl Iterator<Item = Face<'a>>,
    not_a_name: NameError,
) -> Result<Utterance, Unheard> {
    let said = tidied(text);
    let mut sentence = tokens::read(&said);
    let is_marker =
        |token: &Token| !matches!(token.sense, Sense::Word | Sense::Man(_) | Sense::Pause) || token.is(&VERBS);
    let is_sentence = sentence.len() >= FEWEST_WORDS || sentence.iter().any(is_marker);
    if said.chars().count() > MAX_SENTENCE_CHARS || sentence.len() > Positions::BITS as usize {
        return Err(if is_sentence { Unheard::TooLong } else { not_a_name.into() });
    }
    let known: Vec<Known> = faces.map(|face| Known::new(&face)).collect();
    if is_sentence && known.iter().all(|known| known.heard_in(&sentence, usize::MAX).is_none()) {
        correct_spelling(&mut sentence, &known);
    }
    let candidates = candidates(&sentence, &known);
    let telling = positions(&sentence, Token::is_telling);
    let is_whole = |leader: &&Candidate| leader.words == telling && (leader.best.is_phrase || telling.count_ones() > 1);
    let Some(leader) = candidates.first().filter(|leader| is_sentence || is_whole(leader)) else {
        return Err(if is_sentence { Unheard::NoCard(said) } else { not_a_name.into() });
    };
    if let Some(word) = sentence.iter().find(|token| token.is_off_the_board()) {
        return Err(Unheard::NoSquare(word.word.clone()));
    }
    let claim = &sentence[..end_of_claim(&sentence, first_of(leader.words))];
    if let Some((_, word)) =
        claim.iter().enumerate().find(|(at, token)| token.is(&NEGATIONS) && leader.words >> at & 1 == 0)
    {
        return Err(Unheard::Negation(word.word.clone()));
    }
    if let Some(other) = candidates.iter().find(|other| !leader.accounts_for(other, &sentence)) {
        return Err(Unheard::TwoCards(leader.card(), other.card()));
    }
    if counts_moves_in_vain(leader, &sentence) {
        return Err(Unheard::NoCard(said));
    }
    let (readings, spares) = readings(&candidates, &known, &sentence);
    Ok(Utterance { readings, spares, spoken: Spoken { said: Some(said), ..Spoken::default() } })
}

/// The best first. A card that is named only in the claim's reason or consequence is none.
fn candidates<'a>(sentence: &[Token], known: &'a [Known]) -> Vec<Candidate<'a>> {
    let anywhere: Vec<_> = known.iter().filter_map(|known| known.heard_in(sentence, usize::MAX)).collect();
    let start = anywhere.iter().map(|candidate| first_of(candidate.core(sentence))).min().unwrap_or(0);
    let end = end_of_claim(sentence, start);
    let mut candidates: Vec<_> =
        anywhere.iter().filter_map(|candidate| candidate.known.heard_in(sentence, end)).collect();
    candidates.sort_by_key(|candidate| Reverse((candidate.fit(sentence), candidate.precedence())));
    // "A backward pawn on the half-open file" is about the pawn, though the file has more words.
    if let Some(best) = candidates.first().filter(|best| best.is_setting(best.words, sentence)).map(|best| best.words)
        && candidates.iter().any(|other| other.words & best == 0)
    {
        candidates.retain(|other| other.words & best == 0);
    }
    candidates
}

fn correct_spelling(sentence: &mut [Token], known: &[Known]) {
    let words = || known.iter().flat_map(|known| known.cues.iter()).flat_map(Cue::telling_words);
    for token in sentence.iter_mut().filter(|token| token.is_telling() && token.word.len() >= SHORTEST_MISSPELLING) {
        let is_near = |word: &&Token| {
            word.word.len() > SHORTEST_MISSPELLING
                && word.word.chars().next() == token.word.chars().next()
                && strsim::osa_distance(&word.word, &token.word) == 1
        };
        if let Some(meant) = words().find(is_near).filter(|_| words().all(|word| word.stem != token.stem)) {
            *token = meant.clone();
        }
    }
}

/// "Mate in four" has the word "mate", but is none of the cards that the bare word may mean.
fn counts_moves_in_vain(leader: &Candidate, sentence: &[Token]) -> bool {
    let mut after = sentence[last_of(leader.words) + 1..].windows(2);
    leader.words.is_power_of_two()
        && leader.card().family() == "checkmates"
        && after.any(|pair| pair[0].is(&["in"]) && (pair[1].is(&NUMBERS) || pair[1].word.parse::<u32>().is_ok()))
}

fn readings(candidates: &[Candidate], known: &[Known], sentence: &[Token]) -> (Vec<Reading>, Vec<Reading>) {
    let leader = &candidates[0];
    let reading =
        |candidate: &Candidate| Reading { card: candidate.card(), side: candidate.side(sentence), is_wider: false };
    let alike = candidates.iter().filter(|other| other.core(sentence) == leader.core(sentence));
    let (equal, lesser): (Vec<_>, Vec<_>) = alike.partition(|other| other.fit(sentence) == leader.fit(sentence));
    // A card whose own phrase was said is meant as well: "My bishop pins your knight" has a pinned knight.
    let (phrased, lesser): (Vec<_>, Vec<_>) = lesser.into_iter().partition(|other| other.is_present);
    let [mut readings, mut spares] = [equal, lesser].map(|some| some.into_iter().map(reading).collect::<Vec<_>>());
    readings.extend(phrased.into_iter().map(|other| Reading { is_wider: true, ..reading(other) }));

    // Cards with one template are one sentence: "I could sacrifice my rook" is true of any sacrifice of a rook.
    let (text, core) = (leader.card().text(), leader.core(sentence));
    let is_kin = |other: &&Known| {
        let has_words = || (0..sentence.len()).all(|at| core >> at & 1 == 0 || other.has_word(&sentence[at]));
        !text.say.is_empty() && other.card.text().say == text.say && has_words()
    };
    for kin in known.iter().filter(is_kin) {
        let is_named_by_its_man = first_of(leader.words) < first_of(core);
        let list = if is_named_by_its_man { &mut spares } else { &mut readings };
        if list.iter().all(|listed| listed.card != kin.card) {
            list.push(Reading { card: kin.card, side: leader.side(sentence), is_wider: true });
        }
    }
    (readings, spares)
}
