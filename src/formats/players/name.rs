//! A person's name, and the ways in which two spellings of it may differ.

use std::collections::HashMap;

/// A longer name is cut, since comparing two costs the product of their lengths.
const MOST_LETTERS: usize = 120;
/// Written in capitals, these are no part of a name.
const TITLES: [&str; 9] = ["GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM"];
/// These tell a parent from a child.
const SUFFIXES: [&str; 6] = ["jr", "sr", "junior", "senior", "ii", "iii"];

/// A word in lower case without its accents, in both ways of writing an umlaut: `muller` and `mueller`.
#[derive(Clone)]
struct Word([String; 2]);

impl Word {
    fn new(text: &str) -> Self {
        let mut forms = [String::new(), String::new()];
        for letter in text.chars().flat_map(char::to_lowercase) {
            // Other scripts stay, since many Chinese names sound alike.
            let is_latin = matches!(letter, '\u{80}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}');
            for form in &mut forms {
                if is_latin {
                    let plain = deunicode::deunicode_char(letter).filter(|_| letter.is_alphanumeric());
                    form.extend(plain.unwrap_or_default().chars().filter(char::is_ascii_alphanumeric));
                } else {
                    form.push(letter);
                }
            }
            forms[1].extend(match letter {
                'ä' | 'ö' | 'ü' | 'ø' | '\u{308}' => Some('e'),
                'å' | '\u{30a}' => Some('a'),
                _ => None,
            });
        }
        Self(forms)
    }

    fn plain(&self) -> &str {
        &self.0[0]
    }

    fn is(&self, other: &Self) -> bool {
        self.0.iter().any(|form| other.0.contains(form))
    }

    fn is_initial(&self) -> bool {
        self.plain().chars().count() == 1 && self.plain().chars().all(char::is_lowercase)
    }

    fn stands_for(&self, other: &Self) -> bool {
        self.is(other) || (self.is_initial() && other.plain().starts_with(self.plain()))
    }

    fn is_suffix(&self) -> bool {
        SUFFIXES.contains(&self.plain()) || self.plain().chars().all(char::is_numeric)
    }

    fn joined<'a>(words: impl Iterator<Item = &'a Self>) -> Self {
        let (plain, spelt_out) = words.map(|Self([plain, spelt_out])| (plain.as_str(), spelt_out.as_str())).unzip();
        Self([plain, spelt_out])
    }
}

pub(super) struct Name<'a> {
    pub text: &'a str,
    /// With the given names first, as far as a comma tells.
    words: Vec<Word>,
    has_comma: bool,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = |part: &str| -> Vec<Word> {
            let is_gap = |letter: char| !letter.is_alphanumeric() && !('\u{300}'..='\u{36f}').contains(&letter);
            let words = part.split(is_gap).filter(|word| !TITLES.contains(word)).map(Word::new);
            words.filter(|word| !word.plain().is_empty()).collect()
        };
        let kept: String = text.chars().take(MOST_LETTERS).filter(|letter| !['\'', '’'].contains(letter)).collect();
        let (surname, given) = kept.split_once(',').unwrap_or((&kept, ""));
        let (surname, given) = (words(surname), words(given));
        let has_comma = given.iter().any(|word| !word.is_suffix());
        let mut words = [given, surname].concat();
        words.sort_by_key(Word::is_suffix);
        Self { text, words, has_comma }
    }

    /// Where one name has `Müller`, it shows `Muller` and `Mueller` in the others to be the same word.
    pub fn share_umlauts(names: &mut [Self]) {
        let with_umlaut = names.iter().flat_map(|name| &name.words).filter(|word| word.0[0] != word.0[1]);
        let by_form: HashMap<String, Word> =
            with_umlaut.flat_map(|word| word.0.clone().map(|form| (form, word.clone()))).collect();
        for word in names.iter_mut().flat_map(|name| &mut name.words) {
            if let Some(fuller) = by_form.get(word.plain()) {
                word.clone_from(fuller);
            }
        }
    }

    /// Its words with so many moved from the front to the back.
    fn turned(&self, turns: usize) -> impl DoubleEndedIterator<Item = &Word> {
        self.words[turns..].iter().chain(&self.words[..turns])
    }

    /// Without a comma, the surname may come first.
    fn turns(&self, other: &Self) -> std::ops::Range<usize> {
        0..self.words.len().min(if self.has_comma && other.has_comma { 1 } else { usize::MAX })
    }

    pub fn has_letters_of(&self, other: &Self, turns: usize) -> bool {
        !self.words.is_empty() && Word::joined(self.turned(turns)).is(&Word::joined(other.words.iter()))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let is_turned = |one: &Self, other: &Self| one.turns(other).any(|turns| one.has_letters_of(other, turns));
        self.text == other.text || is_turned(self, other) || is_turned(other, self)
    }

    /// Whether it is the other with initials, or without middle names.
    pub fn is_short_for(&self, other: &Self) -> bool {
        let [first, middle @ .., last] = &other.words[..] else { return false };
        let fits = |turns: usize| {
            let (mut words, mut middle) = (self.turned(turns), middle.iter());
            words.next().is_some_and(|word| word.stands_for(first))
                && words.next_back().is_some_and(|word| word.stands_for(last))
                && words.all(|word| middle.any(|full| word.stands_for(full)))
        };
        self.words.iter().any(|word| !word.is_initial()) && self.turns(other).any(fits) && !self.is_same(other)
    }

    /// Whether the other has all of its words, as when somebody is asked for by surname.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let fits = |turns: usize| {
            let mut full = other.words.iter();
            self.turned(turns).all(|word| full.any(|full| word.stands_for(full)))
        };
        self.words.iter().any(|word| !word.is_initial()) && self.turns(other).any(fits)
    }

    pub fn may_stand_for(&self, other: &Self) -> bool {
        self.is_same(other) || self.is_short_for(other)
    }

    pub fn may_be(&self, other: &Self) -> bool {
        self.may_stand_for(other) || other.is_short_for(self)
    }

    /// From 0 to 1, as a whole or word by word.
    pub fn likeness(&self, other: &Self) -> f64 {
        let alike = |one: &Word, other: &Word| strsim::jaro_winkler(one.plain(), other.plain());
        let best = |word: &Word| other.words.iter().map(|full| alike(word, full)).fold(0.0, f64::max);
        let by_word = self.words.iter().map(best).sum::<f64>() / self.words.len().max(1) as f64;
        by_word.max(alike(&Word::joined(self.words.iter()), &Word::joined(other.words.iter())))
    }
}
