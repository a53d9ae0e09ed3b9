//! The wordings by which a card is known, and where a sentence has one.
//!
//! A name is heard with its words in any order and form: "your pawn is backward". A phrase is heard with its words as
//! they are, and tells which of its persons is the side.

use std::sync::{Arc, OnceLock};

use super::lexicon::{FILLERS, MODALS, REASONS, VERBS};
use super::tokens::{self, Sense, Token, Whose};
use super::{Face, Positions};
use crate::cards::{CardId, Kind, phrase};
use crate::chess::Role;

/// The other words that may stand among those of a name.
const MOST_WORDS_BETWEEN: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Cue {
    words: Vec<Token>,
    is_phrase: bool,
    /// The phrase's first person is the side's enemy.
    begins_with_enemy: bool,
}

/// Where a cue was found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Found {
    /// The telling words.
    pub words: Positions,
    /// Those of them that have the cue's own form.
    pub exact: Positions,
    /// The men that the cue itself names.
    pub men: Positions,
    pub is_phrase: bool,
    /// A phrase in the present: "My knight forks".
    pub is_present: bool,
    pub side: Option<Whose>,
    /// How many words the cue has in all.
    pub length: usize,
}

/// Those of a built-in card under its usual words are made only once.
pub(super) fn of(face: &Face) -> Arc<[Cue]> {
    static USUAL: [OnceLock<Arc<[Cue]>>; CardId::COUNT] = [const { OnceLock::new() }; CardId::COUNT];
    match face.card.index().filter(|_| face.name.or(face.phrase).is_none()) {
        Some(index) => USUAL[index].get_or_init(|| read(face).into()).clone(),
        None => read(face).into(),
    }
}

fn read(face: &Face) -> Vec<Cue> {
    let text = face.card.text();
    let names = std::iter::once(text.name.as_str()).chain(text.aliases.iter().map(String::as_str)).chain(face.name);
    let (phrases, more_names): (Vec<_>, Vec<_>) =
        text.cues.iter().map(String::as_str).partition(|cue| cue.contains('{'));
    let say = Cue::template(&text.say);
    // A printed phrase may be about either player, but has its persons in the order of the template.
    let printed = |words: Vec<Token>| {
        let cue = Cue::phrase(words.into_iter().filter(|token| token.place().is_none() && token.sense != Sense::Move));
        Cue {
            begins_with_enemy: if text.say.is_empty() { cue.begins_with_enemy } else { say.begins_with_enemy },
            ..cue
        }
    };
    let any_men = |token: Token| if token.role().is_some() { Token::word("piece") } else { token };
    let mut cues: Vec<Cue> = names.chain(more_names).map(Cue::name).collect();
    cues.push(printed(tokens::read(&text.phrase)));
    cues.extend(
        face.phrase.map(|own| printed(tokens::read(&without_brackets(own)).into_iter().map(any_men).collect())),
    );
    cues.extend(phrases.into_iter().chain(text.say_standing.as_deref()).map(Cue::template));
    cues.push(say);
    cues.retain(|cue| cue.words.iter().any(|token| token.is_telling() && !is_any_man(token)));
    cues
}

/// A printed card shows in brackets what is to be adapted.
fn without_brackets(phrase: &str) -> String {
    let mut parts = phrase.split('[');
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after))).collect::<Vec<_>>().join(" ")
}

fn is_any_man(token: &Token) -> bool {
    token.is(&["piece", "pieces"])
}

impl Cue {
    fn name(name: &str) -> Self {
        let words = tokens::read(name).into_iter().filter(|token| token.is_telling() || token.place().is_some());
        Self { words: words.collect(), is_phrase: false, begins_with_enemy: false }
    }

    fn template(template: &str) -> Self {
        Self::phrase(tokens::read(&phrase::sample(template)).into_iter())
    }

    fn phrase(tokens: impl Iterator<Item = Token>) -> Self {
        let is_kept = |token: &Token| token.sense != Sense::Pause && (token.place().is_some() || !token.is(&FILLERS));
        let words: Vec<Token> = tokens.filter(is_kept).collect();
        let begins_with_enemy = words.iter().find_map(Token::whose) == Some(Whose::Listener);
        Self { words, is_phrase: true, begins_with_enemy }
    }

    pub fn telling_words(&self) -> impl Iterator<Item = &Token> {
        self.words.iter().filter(|token| token.is_telling())
    }

    /// The tightest place at which the sentence has this cue.
    pub fn find(&self, sentence: &[Token], kind: Kind) -> Option<Found> {
        let is_there = |wanted: &Token| is_any_man(wanted) || sentence.iter().any(|token| token.stem == wanted.stem);
        if !self.telling_words().all(is_there) {
            return None;
        }
        let places = (0..sentence.len()).filter_map(|at| {
            if self.is_phrase { self.phrase_ending_at(sentence, at) } else { self.name_starting_at(sentence, at, kind) }
        });
        let places = places
            .min_by_key(|places| places.iter().max().zip(places.iter().min()).map(|(last, first)| last - first))?;
        let mut found = Found { is_phrase: self.is_phrase, length: self.words.len(), ..Found::default() };
        for (wanted, &at) in self.words.iter().zip(&places).filter(|(wanted, _)| wanted.is_telling()) {
            found.words |= 1 << at;
            found.exact |= Positions::from(wanted.word == sentence[at].word) << at;
            found.men |= Positions::from(wanted.role().is_some()) << at;
        }
        let first = places.iter().find_map(|&at| sentence[at].whose());
        found.side = first.map(|whose| if self.begins_with_enemy { whose.other() } else { whose });
        found.is_present = self.is_phrase && !sentence.iter().any(|token| token.is(&MODALS));
        Some(found)
    }

    /// Goes backward, so that each person is the one nearest to what it owns or does.
    fn phrase_ending_at(&self, sentence: &[Token], last: usize) -> Option<Vec<usize>> {
        let (mut places, mut end) = (vec![0; self.words.len()], last + 1);
        // "I could put my rook on…" and "My rook could go to…" have persons that the phrase need not know of.
        let is_move = self.words.iter().any(|wanted| wanted.is(&["could"]));
        for (wanted, place) in self.words.iter().zip(&mut places).rev() {
            let fits = |token: &Token| match (wanted.sense, token.sense) {
                (Sense::Person(_), Sense::Person(_)) | (Sense::Owner(_), Sense::Owner(_)) => true,
                (Sense::Person(_), Sense::Owner(_)) => is_move,
                (Sense::Place(_) | Sense::Move, sense) => matches!(sense, Sense::Place(_) | Sense::Move),
                (_, Sense::Man(_)) if is_any_man(wanted) => true,
                (one, other) => one == other && wanted.word == token.word,
            };
            let is_last = end == last + 1;
            end = sentence[..end]
                .iter()
                .rposition(|token| is_last || fits(token) || (token.whose().is_some() && !is_move))?;
            *place = Some(end).filter(|&at| fits(&sentence[at]))?;
        }
        Some(places)
    }

    /// In the name of a move, a man keeps its place: to fork a knight is no knight fork.
    fn name_starting_at(&self, sentence: &[Token], first: usize, kind: Kind) -> Option<Vec<usize>> {
        let is_ordered = kind == Kind::Could && self.words.iter().any(|wanted| wanted.role().is_some());
        let has_pawn = self.words.iter().any(|wanted| wanted.role() == Some(Role::Pawn));
        let (mut places, mut skipped) = (vec![None; self.words.len()], 0);
        for (at, token) in sentence.iter().enumerate().skip(first) {
            let fits = |wanted: &Token| {
                // "Queen's pawn" is not had by a queen that stands near a pawn.
                let is_same = wanted.stem == token.stem
                    && wanted.is_telling() == token.is_telling()
                    && (wanted.role().is_some() || token.role().is_none());
                is_same || (is_any_man(wanted) && token.role().is_some_and(|role| role != Role::Pawn || !has_pawn))
            };
            let mut open = (0..places.len()).filter(|&index| places[index].is_none()).take(if is_ordered {
                1
            } else {
                usize::MAX
            });
            if let Some(index) = open.find(|&index| fits(&self.words[index])) {
                places[index] = Some(at);
            } else {
                skipped += usize::from(token.is_telling());
                let breaks = token.role().is_some() || (is_ordered && (token.is(&VERBS) || token.is(&REASONS)));
                if at == first || breaks || skipped > MOST_WORDS_BETWEEN {
                    return None;
                }
            }
            if places.iter().all(Option::is_some) {
                return places.into_iter().collect();
            }
        }
        None
    }
}
