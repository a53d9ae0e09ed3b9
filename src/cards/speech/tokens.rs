//! Cuts a sentence into words, and tells persons, men, places and moves from the rest.

use super::lexicon::{self, ARTICLES};
use crate::cards::names::normalise;
use crate::chess::{Bitboard, Color, Role, Square, attacks};
use crate::facts::regions::{HALVES, squares};

/// The kings' own squares are on neither wing, or castling long would start on the kingside.
const KINGSIDE: Bitboard = Bitboard(HALVES[1].0 & !squares("e1 e8").0);

/// A player, as the sentence calls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whose {
    Speaker,
    Listener,
    Colour(Color),
}

impl Whose {
    pub fn color(self, speaker: Color) -> Color {
        match self {
            Self::Speaker => speaker,
            Self::Listener => !speaker,
            Self::Colour(color) => color,
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Speaker => Self::Listener,
            Self::Listener => Self::Speaker,
            Self::Colour(color) => Self::Colour(!color),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Word,
    /// "I", "White".
    Person(Whose),
    /// "My", "White's".
    Owner(Whose),
    Man(Role),
    /// A square, file, diagonal, wing or colour of squares.
    Place(Bitboard),
    Move,
    Pause,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// In lower case and the deck's spelling; a move as it was written.
    pub word: String,
    /// The same for every form and synonym of a word.
    pub stem: String,
    pub sense: Sense,
}

impl Token {
    pub fn word(word: &str) -> Self {
        let word = lexicon::usual(word);
        let (stem, sense) = match lexicon::role(word) {
            Some(role) => (role.letter().to_string(), Sense::Man(role)),
            None => (lexicon::root(word), lexicon::person(word).unwrap_or(Sense::Word)),
        };
        Self { word: word.to_owned(), stem, sense }
    }

    fn of(word: &str, sense: Sense) -> Self {
        Self { word: word.to_owned(), stem: word.to_owned(), sense }
    }

    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    pub fn whose(&self) -> Option<Whose> {
        if let Sense::Person(whose) | Sense::Owner(whose) = self.sense { Some(whose) } else { None }
    }

    pub fn role(&self) -> Option<Role> {
        if let Sense::Man(role) = self.sense { Some(role) } else { None }
    }

    pub fn place(&self) -> Option<Bitboard> {
        if let Sense::Place(place) = self.sense { Some(place) } else { None }
    }

    /// Whether it could be a move: a pawn's is just a square.
    pub fn is_notation(&self) -> bool {
        self.sense == Sense::Move || self.place().is_some_and(|place| !place.more_than_one())
    }

    /// Such as "d9" or "Ni3", which must not pass for an idle word.
    pub fn is_off_the_board(&self) -> bool {
        let letters = self.word.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        self.sense == Sense::Word && (1..=3).contains(&letters) && letters < self.word.len()
    }

    pub fn joins(&self) -> bool {
        self.sense == Sense::Pause || self.is(&lexicon::CONJUNCTIONS)
    }

    /// Whether it helps to tell one card from another.
    pub fn is_telling(&self) -> bool {
        matches!(self.sense, Sense::Word | Sense::Man(_)) && !self.is(&lexicon::FILLERS) && !self.is(&lexicon::VERBS)
    }
}

pub(super) fn read(text: &str) -> Vec<Token> {
    let text = text.replace(['’', '‘', '`'], "'").replace("e.p.", " en passant ").replace('…', "...");
    let text = text.replace([',', ';', ':', '—'], " , ");
    let chunks: Vec<&str> = text.split_whitespace().collect();
    let mut tokens = Vec::new();
    for (index, chunk) in chunks.iter().enumerate() {
        read_chunk(chunk, chunks.get(index + 1).copied().unwrap_or_default(), &mut tokens);
    }
    drop_frames(&mut tokens);
    let mut at = 0;
    while at < tokens.len() {
        settle(&mut tokens, at);
        at += 1;
    }
    tokens
}

fn read_chunk(chunk: &str, next: &str, tokens: &mut Vec<Token>) {
    let bare = chunk.trim_matches(|letter: char| !letter.is_alphanumeric() && !('♔'..='♟').contains(&letter));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let unnumbered = bare.split_once('.').filter(|(number, _)| is_number(number));
    let bare = unnumbered.map_or(bare, |(_, rest)| rest.trim_start_matches('.'));
    if is_number(bare) && chunk.ends_with('.') && !next.is_empty() {
        return;
    }
    let ends = bare.split_once('-').and_then(|(a, b)| square(a).zip(square(b)));
    if let Some((a, b)) = ends.filter(|_| next.starts_with("diagonal")) {
        tokens.push(Token::of(bare, Sense::Place(attacks::line(a, b))));
    } else if ends.is_none() && is_move(bare) {
        tokens.push(Token::of(bare, Sense::Move));
    } else {
        for part in bare.split(|letter: char| !letter.is_alphanumeric() && letter != '\'') {
            read_word(part, part == "a" && chunk.contains("a-"), tokens);
        }
    }
    if chunk == "," || chunk.trim_end_matches(['"', '”', '\'', ')']).ends_with(['.', '!', '?']) {
        tokens.push(Token::of(",", Sense::Pause));
    }
}

fn square(text: &str) -> Option<Square> {
    text.to_ascii_lowercase().parse().ok()
}

/// Whether it has the shape of a move that is more than a square.
fn is_move(text: &str) -> bool {
    let letters: String = text.to_lowercase().chars().filter(|letter| !"x-=".contains(*letter)).collect();
    let is_man = |letter: char| "kqrbn".contains(letter) || ('♔'..='♟').contains(&letter);
    let unpromoted = letters.strip_suffix(is_man).unwrap_or(&letters);
    let origin = unpromoted.strip_suffix(|rank| ('1'..='8').contains(&rank));
    let origin = origin.and_then(|rest| rest.strip_suffix(|file| ('a'..='h').contains(&file)));
    let is_origin = |origin: &str| {
        let origin = origin.strip_prefix(is_man).unwrap_or(origin).as_bytes();
        matches!(origin, [] | [b'a'..=b'h' | b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8'])
    };
    let castles = text.contains('-') && matches!(letters.replace('0', "o").as_str(), "oo" | "ooo");
    castles || (letters.len() > 2 && origin.is_some_and(is_origin))
}

fn read_word(part: &str, is_file: bool, tokens: &mut Vec<Token>) {
    let lower = part.to_lowercase();
    let (word, clitic) = lexicon::contraction(&lower);
    let word = normalise(word);
    match word.as_bytes() {
        [] => return,
        [b'a'] if !is_file => tokens.push(Token::word("a")),
        [file @ b'a'..=b'h'] => tokens.push(Token::of(&word, Sense::Place(Bitboard::file(file - b'a')))),
        _ => tokens
            .push(square(&word).map_or_else(|| Token::word(&word), |at| Token::of(&word, Sense::Place(at.into())))),
    }
    tokens.extend(clitic.map(Token::word));
}

/// Leaves out "I think", and turns "if it were my turn" into "I could".
fn drop_frames(tokens: &mut Vec<Token>) {
    let mut at = 0;
    while at < tokens.len() {
        match &tokens[at..] {
            [i, verb, ..] if i.is(&["i"]) && verb.is(&lexicon::OPINIONS) => drop(tokens.drain(at..at + 2)),
            [i, can, see, ..] if i.is(&["i"]) && can.is(&["could"]) && see.is(&["see"]) => {
                tokens.drain(at..at + 3);
            }
            [when, it, ..] if when.is(&["if"]) && it.is(&["it"]) => {
                let clause = &tokens[at..tokens.len().min(at + lexicon::LONGEST_TURN_CLAUSE)];
                let end = clause.iter().position(|token| token.is(&["turn", "move", "go"]));
                if let Some((end, whose)) = end.zip(clause.iter().find_map(Token::whose)) {
                    tokens.splice(at..=at + end, [Token::of("i", Sense::Person(whose)), Token::word("could")]);
                }
                at += 1;
            }
            _ => at += 1,
        }
    }
}

/// Gives a word the sense that its neighbours call for.
fn settle(tokens: &mut Vec<Token>, at: usize) {
    let has_s = tokens.get(at + 1).is_some_and(|next| next.is(&["s"]));
    if has_s {
        tokens.remove(at + 1);
    }
    let blank = Token::of("", Sense::Pause);
    let (before, token) = (at.checked_sub(1).map_or(&blank, |index| &tokens[index]), &tokens[at]);
    let next = tokens.get(at + 1).unwrap_or(&blank);
    let is_owned = matches!(before.sense, Sense::Owner(_));
    let is_predicate = !next.is_telling() || next.word.ends_with("ed") || next.word.ends_with("ing");
    let is_by_castling = before.stem == lexicon::root("castle") || next.stem == lexicon::root("castle");
    let place = |place| Token::of(&token.word, Sense::Place(place));
    let (settled, takes_next) = match (token.word.as_str(), token.sense) {
        ("kingside", _) => (place(KINGSIDE), false),
        ("queenside", _) => (place(HALVES[0]), false),
        ("king", _) if next.is(&["side"]) => (Token::of("kingside", Sense::Place(KINGSIDE)), true),
        ("queen", _) if next.is(&["side"]) => (Token::of("queenside", Sense::Place(HALVES[0])), true),
        ("short", _) if is_by_castling => (place(KINGSIDE), false),
        ("long", _) if is_by_castling => (place(HALVES[0]), false),
        ("light" | "white", _)
            if next.is(&["square", "squares", "squared"]) || next.is(&["bishop"]) && token.is(&["light"]) =>
        {
            (Token::of("light", Sense::Place(Bitboard::LIGHT)), next.is(&["squared"]))
        }
        ("dark" | "black", _)
            if next.is(&["square", "squares", "squared"]) || next.is(&["bishop"]) && token.is(&["dark"]) =>
        {
            (Token::of("dark", Sense::Place(Bitboard::DARK)), next.is(&["squared"]))
        }
        ("a", Sense::Word) if is_owned || before.is(&["the"]) => (place(Bitboard::file(0)), false),
        ("my", _) if next.is(&["opponent"]) => return settle_merged(tokens, at),
        ("check" | "end" | "middle", _) if next.is(&["mate", "game"]) => {
            (Token::word(&normalise(&format!("{}{}", token.word, next.word))), true)
        }
        ("castle", _) if is_owned && next.role().is_none() => (Token::word("rook"), false),
        ("queen", _) if before.is(&["could"]) => (Token::word("promote"), false),
        (_, Sense::Person(whose))
            if has_s || matches!(whose, Whose::Colour(_)) && (next.role().is_some() || before.is(&ARTICLES)) =>
        {
            (Token::of(&token.word, Sense::Owner(whose)), false)
        }
        // In "queen's pawn" and "rook endgame" no queen or rook is pointed at.
        (_, Sense::Man(_)) if has_s && !is_predicate || next.role().is_some() || next.is(&["endgame", "sacrifice"]) => {
            (Token { sense: Sense::Word, ..token.clone() }, false)
        }
        _ => (token.clone(), false),
    };
    let is_verb = has_s && (settled.role().is_some() || settled.is(&["it", "that", "there"]));
    tokens
        .splice(at..=at + usize::from(takes_next), std::iter::once(settled).chain(is_verb.then(|| Token::word("be"))));
}

fn settle_merged(tokens: &mut Vec<Token>, at: usize) {
    tokens.remove(at);
    settle(tokens, at);
}
