//! What a sentence says beyond its card: men, places and moves.

use std::ops::Range;

use serde::Serialize;

use super::candidate::{Known, end_of_claim, first_of, last_of};
use super::lexicon::{ARTICLES, NUMBERS, ORDINALS};
use super::tokens::{self, Sense, Token};
use super::{Face, Positions};
use crate::cards::{CardId, Kind, Spoken, words};
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, san};

/// They stand between a man and its place.
const LINKS: [&str; 5] = ["on", "at", "the", "square", "be"];
/// After these, a bare square is a pawn's move.
const MOVE_LEADS: [&str; 5] = ["with", "by", "play", "playing", "push"];
/// "Your isolated queen's pawn".
const MOST_ADJECTIVES: usize = 3;

/// A man or a place that the sentence points at.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub role: Option<Role>,
    /// The whole board if it has none.
    pub place: Bitboard,
    pub owner: Option<Color>,
    /// A move as it was written.
    pub written: Option<String>,
    /// "I could win your queen".
    pub is_prize: bool,
    /// Those of one list have one number: "your king and queen".
    pub list: usize,
}

/// The list of the places that belong to no man, and that of the moves.
pub(super) const PLACES: usize = usize::MAX;
const MOVES: usize = usize::MAX - 1;

#[derive(Clone, Debug, Default)]
pub(in crate::cards) struct Details {
    pub(super) mentions: Vec<Mention>,
    /// The tactic is said to be on the board already.
    pub(super) stands: bool,
    /// "Two passed pawns": so many of these men must have the pattern.
    pub(super) count: Option<(usize, Role)>,
    /// Every kind of man that was named, also as a part of the card's name.
    roles: Vec<Role>,
}

/// What was understood of a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Heard {
    pub card: CardId,
    pub side: Option<Color>,
    pub squares: Vec<Square>,
    pub pieces: Vec<&'static str>,
    /// In UCI form if it is legal, else as it was said.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    /// The move as it was said.
    #[serde(skip)]
    pub written: Option<String>,
}

impl Heard {
    /// "Skewer, for White; king and queen; with Rh5", under the name that the deck gives the card.
    pub fn line(&self, name: &str) -> String {
        let parts = [
            Some(self.side.map_or_else(|| name.to_owned(), |side| format!("{name}, for {side}"))),
            (!self.pieces.is_empty()).then(|| words::join(&self.pieces, "and")),
            (!self.squares.is_empty()).then(|| format!("on {}", words::join(&self.squares, "and"))),
            self.written.as_ref().map(|written| format!("with {written}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl Mention {
    fn at(place: Bitboard, list: usize) -> Self {
        Self { role: None, place, owner: None, written: None, is_prize: false, list }
    }

    /// A move also points at the man that it puts on a square.
    fn of_move(written: &str) -> Self {
        let lower = written.to_ascii_lowercase();
        let to = (0..lower.len()).rev().find_map(|at| lower.get(at..at + 2)?.parse::<Square>().ok());
        let role =
            written.chars().next().filter(|&letter| letter != 'b' && written.len() > 2).and_then(Role::from_letter);
        Self { role, written: Some(written.to_owned()), ..Self::at(to.map_or(Bitboard::ALL, Bitboard::of), MOVES) }
    }

    /// The move that was written, in a position with its maker to move. A small "b" may be a bishop.
    pub fn move_in(&self, position: &Position) -> Option<Move> {
        let written = self.written.as_deref()?;
        let as_bishop =
            || san::parse(position, &format!("B{}", written.strip_prefix('b').filter(|rest| rest.len() > 1)?)).ok();
        san::parse(position, written).ok().or_else(as_bishop)
    }
}

impl Details {
    /// Those of the sentence that was said for a card, if one was.
    pub fn of(card: CardId, spoken: &Spoken, speaker: Color) -> Self {
        let Some(said) = &spoken.said else { return Self::default() };
        let mut sentence = tokens::read(said);
        sentence.truncate(Positions::BITS as usize);
        let known = Known::new(&Face { card, name: None, phrase: None });
        let end_from = |start| end_of_claim(&sentence, start);
        let start = known.heard_in(&sentence, usize::MAX).map_or(0, |found| first_of(found.core(&sentence)));
        let found = known.heard_in(&sentence, end_from(start));
        let (words, men) = found.as_ref().map_or((0, 0), |found| (found.words, found.men));
        let claim = &sentence[..end_from(last_of(words)).min(sentence.len())];

        let mut reader = Reader { sentence: claim, speaker, used: 0, mentions: Vec::new(), last_end: None };
        let mut roles = Vec::new();
        for (at, role) in claim.iter().enumerate().filter_map(|(at, token)| Some((at, token.role()?))) {
            roles.push(role);
            // The "pawn" of "my pawn shield" is the card's own word, and points at nothing.
            let is_in_name = found.as_ref().is_some_and(|found| found.best.is_phrase) || words >> at & 2 != 0;
            reader.read_man(at, role, men >> at & 1 == 1, is_in_name);
        }
        roles.dedup();
        reader.read_notation(card.kind() == Kind::Could);
        reader.read_ranks(words);
        let has_move = reader.mentions.iter().any(|mention| mention.written.is_some());
        let stands = found.is_some_and(|found| found.is_present) && card.text().say_standing.is_some() && !has_move;
        Self {
            mentions: reader.mentions,
            stands,
            count: count(claim, words, men).filter(|_| card.kind() == Kind::Is),
            roles,
        }
    }

    /// The squares that were named, and those of a move.
    pub fn squares(&self, position: &Position) -> Bitboard {
        let turns = Color::ALL.map(|side| position.with_turn(side));
        let of = |mention: &Mention| {
            let moves = turns.iter().flatten().filter_map(|turn| mention.move_in(turn));
            let on_file = mention
                .role
                .filter(|_| mention.place != Bitboard::ALL)
                .map(|role| position.by_role(role) & mention.place);
            moves
                .map(Move::from)
                .chain(mention.place.single())
                .chain(on_file.into_iter().flatten())
                .collect::<Bitboard>()
        };
        self.mentions.iter().map(of).collect()
    }

    pub fn heard(&self, card: CardId, spoken: &Spoken, position: &Position) -> Heard {
        let (moves, others): (Vec<_>, Vec<_>) = self.mentions.iter().partition(|mention| mention.written.is_some());
        let movers = spoken.side.map_or(vec![!position.turn(), position.turn()], |side| vec![side]);
        let legal = |mention: &Mention| movers.iter().find_map(|&side| mention.move_in(&position.with_turn(side)?));
        let written = moves.first().and_then(|mention| mention.written.clone());
        let mut squares: Vec<Square> = others.iter().filter_map(|mention| mention.place.single()).collect();
        squares.dedup();
        Heard {
            card,
            side: spoken.side.filter(|_| !card.is_neutral()),
            squares,
            pieces: self.roles.iter().map(|role| role.name()).collect(),
            mv: moves.first().and_then(|mention| legal(mention)).map(|mv| mv.to_string()).or_else(|| written.clone()),
            written,
        }
    }
}

/// A number just before the card's words, if those name men in the plural.
fn count(sentence: &[Token], words: Positions, men: Positions) -> Option<(usize, Role)> {
    let number = sentence.get(first_of(words).checked_sub(1)?)?;
    let role = sentence.get(first_of(men)).filter(|man| man.word.ends_with('s'))?.role()?;
    Some((NUMBERS.iter().position(|name| *name == number.word)? + 1, role))
}

struct Reader<'a> {
    sentence: &'a [Token],
    speaker: Color,
    /// The places that belong to a man.
    used: Positions,
    mentions: Vec<Mention>,
    /// Where the last man's words end, with its owner and list.
    last_end: Option<(usize, Option<Color>, usize)>,
}

impl Reader<'_> {
    fn read_man(&mut self, at: usize, role: Role, is_cue: bool, is_in_name: bool) {
        let before = self.places_before(at);
        let after = self.places_after(at);
        let (start, mut owner) = self.start_of_phrase(at, before.start);
        let mut list = at;
        if let Some((end, last_owner, last_list)) = self.last_end
            && end < start
            && self.sentence[end..start].iter().all(Token::joins)
            && owner.is_none_or(|owner| last_owner == Some(owner))
        {
            (owner, list) = (last_owner, last_list);
        } else if let Some(same) = self.mentions.iter().find(|other| (other.role, other.owner) == (Some(role), owner)) {
            list = same.list;
        }
        self.last_end = Some((after.end.max(at + 1), owner, list));

        let [before, after] = [before, after].map(|range| {
            self.used |= range.clone().fold(0, |all, at| all | 1 << at);
            self.sentence[range].iter().filter_map(Token::place).collect::<Vec<_>>()
        });
        let within = if before.is_empty() { Bitboard::ALL } else { before.iter().copied().collect() };
        let places = match (before.is_empty(), after.is_empty()) {
            (true, true) if is_cue && (is_in_name || owner.is_none()) => return,
            (true, true) => vec![Bitboard::ALL],
            (false, true) => before,
            (_, false) => after.into_iter().map(|place| place & within).collect(),
        };
        let is_prize = self.sentence[..start].last().is_some_and(|verb| verb.is(&["win", "wins", "winning"]));
        let man = |place| Mention { role: Some(role), owner, is_prize, ..Mention::at(place, list) };
        self.mentions.extend(places.into_iter().map(man));
    }

    /// "The c- and d-pawns", "the light square bishop".
    fn places_before(&self, man: usize) -> Range<usize> {
        let is_place = |at: usize| self.sentence[at].place().is_some() && self.used >> at & 1 == 0;
        let end = if man > 1 && self.sentence[man - 1].is(&["square"]) { man - 1 } else { man };
        let mut start = end;
        while let Some(at) = (start.saturating_sub(2)..start).rev().find(|&at| is_place(at))
            && (at + 1 == start && start == end || at + 2 == start && start < end && self.sentence[at + 1].joins())
        {
            start = at;
        }
        if start == end { man..man } else { start..end }
    }

    /// "On a2 and c2", "on the d-file". One man has one place.
    fn places_after(&self, man: usize) -> Range<usize> {
        let token = |at: usize| self.sentence.get(at);
        let is_place =
            |at: usize| token(at).and_then(Token::place).is_some() && token(at + 1).and_then(Token::role).is_none();
        let start = (man + 1..self.sentence.len()).find(|&at| !self.sentence[at].is(&LINKS)).unwrap_or(man);
        if !is_place(start) {
            return man..man;
        }
        let mut end = start + 1;
        while self.sentence[man].word.ends_with('s')
            && let Some(next) =
                (end..self.sentence.len()).find(|&at| !self.sentence[at].joins()).filter(|&at| is_place(at))
        {
            end = next + 1;
        }
        start..end + usize::from(token(end).is_some_and(|word| word.is(&["file", "files"])))
    }

    /// Where the words of a man begin, and its owner if they begin with one.
    fn start_of_phrase(&self, man: usize, places: usize) -> (usize, Option<Color>) {
        let is_adjective = |token: &&Token| token.sense == Sense::Word && token.is_telling() && !token.joins();
        let first = places.min(man);
        let adjectives = self.sentence[..first].iter().rev().take(MOST_ADJECTIVES).take_while(is_adjective).count();
        match self.sentence[..first - adjectives].last() {
            Some(Token { sense: Sense::Owner(whose), .. }) => (first - adjectives - 1, Some(whose.color(self.speaker))),
            Some(article) if article.is(&ARTICLES) => (first - adjectives - 1, None),
            _ => (first, None),
        }
    }

    /// People count a rank from either end. One that is among the card's own `words` is left to its detector.
    fn read_ranks(&mut self, words: Positions) {
        for (at, pair) in self.sentence.windows(2).enumerate().filter(|&(at, _)| words >> at & 1 == 0) {
            let rank = ORDINALS.iter().position(|name| *name == pair[0].word).filter(|_| pair[1].is(&["rank", "row"]));
            let is_open_ended = self.sentence.get(at + 2).is_some_and(|next| next.is(&["or"]));
            let place = rank.filter(|_| !is_open_ended).map(|rank| Bitboard::rank(rank as u8));
            self.mentions.extend(place.map(|place| Mention::at(place | place.mirrored(), PLACES)));
        }
    }

    /// Of a line of moves, the first is the claim's.
    fn read_notation(&mut self, is_about_a_move: bool) {
        let mut is_in_line = false;
        for (at, token) in self.sentence.iter().enumerate() {
            let is_led = at > 0 && self.sentence[at - 1].is(&MOVE_LEADS) && is_about_a_move;
            if is_in_line && (token.is_notation() || token.sense == Sense::Pause) {
                continue;
            }
            is_in_line = self.used >> at & 1 == 0 && (token.sense == Sense::Move || (token.is_notation() && is_led));
            if is_in_line {
                self.mentions.push(Mention::of_move(&token.word));
            } else if let Some(place) = token.place().filter(|_| self.used >> at & 1 == 0) {
                self.mentions.push(Mention::at(place, PLACES));
            }
        }
    }
}
