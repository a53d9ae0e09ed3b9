//! Collects one game's parts, within the limits.

use super::tokens::{self, Token};
use super::{
    GameResult, MAX_GAME_BYTES, MAX_GAME_PLIES, MAX_TAGS, MAX_VARIATION_DEPTH, Notes, PgnError, PgnFault, PgnGame,
    PgnMove, Variation,
};
use crate::chess::movetext::MoveNumber;
use crate::formats::text::one_line;

/// After a fault it stores nothing more, but still follows the game to its end.
#[derive(Default)]
pub(super) struct GameBuilder {
    game: PgnGame,
    fault: Option<(usize, PgnFault)>,
    bytes: usize,
    plies: usize,
    depth: usize,
    variation: String,
    variation_line: usize,
    /// What stands before the next move.
    number: MoveNumber,
    /// The last word, if it was taken for a move or a glyph but can be a forfeit's result.
    possible_forfeit: Option<GameResult>,
    /// Whether there is a game at all, or only text between games so far.
    begun: bool,
    in_movetext: bool,
}

impl GameBuilder {
    pub fn has_begun(&self) -> bool {
        self.begun
    }

    pub fn in_movetext(&self) -> bool {
        self.in_movetext
    }

    pub fn in_variation(&self) -> bool {
        self.depth > 0
    }

    pub fn plies(&self) -> usize {
        self.plies
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.game.tags.get(name).is_some()
    }

    pub fn fail(&mut self, line: usize, fault: PgnFault) {
        self.begin(line);
        if self.fault.is_none() || fault.ends_file() {
            self.fault = Some((self.fault.take().map_or(line, |(first, _)| first), fault));
        }
    }

    pub fn tag(&mut self, line: usize, name: &str, value: String) {
        if !self.begun {
            // Comments before the tags belong to the file.
            *self = Self::default();
        }
        self.begin(line);
        if self.game.tags.len() >= MAX_TAGS {
            self.fail(line, PgnFault::TooManyTags);
        } else if self.has_room(line, name.len() + value.len()) {
            self.game.tags.set(name, value);
        }
    }

    pub fn comment(&mut self, line: usize, text: &str) {
        // What the writer would turn into a space is one already, or a comment could become a command on its way out.
        let text = one_line(text).split_whitespace().collect::<Vec<_>>().join(" ");
        if text.is_empty() || !self.has_room(line, text.len()) {
            return;
        }
        if self.in_variation() {
            self.add_to_variation(&format!("{{{}}}", text.replace('}', ")")));
        } else if let Some(comments) = self.notes().comment_lists().last() {
            comments.push(text);
        }
    }

    /// Gives up the comments that stand before the game.
    pub fn take_comments(&mut self) -> Vec<String> {
        std::mem::take(&mut self.game.intro.comments)
    }

    pub fn open_variation(&mut self, line: usize) {
        self.in_movetext = true;
        self.depth += 1;
        if self.depth > MAX_VARIATION_DEPTH {
            self.fail(line, PgnFault::TooDeep);
        } else if self.depth == 1 {
            self.variation_line = line;
        } else if self.has_room(line, 1) {
            self.add_to_variation("(");
        }
    }

    pub fn close_variation(&mut self, line: usize) {
        if self.depth == 0 {
            return self.fail(line, PgnFault::Stray(')'));
        }
        self.depth -= 1;
        if !self.has_room(line, 1) {
            return;
        }
        if self.in_variation() {
            self.variation.push(')');
        } else {
            let text = std::mem::take(&mut self.variation);
            self.notes().variations.push(Variation { text, comments: Vec::new() });
            self.possible_forfeit = None;
        }
    }

    /// Adds a token, which was written as `text`.
    pub fn token(&mut self, line: usize, token: Token<'_>, text: &str) {
        self.begin(line);
        self.in_movetext = true;
        if matches!(token, Token::Move(_)) && !self.in_variation() {
            self.plies += 1;
            if self.plies > MAX_GAME_PLIES {
                self.fail(line, PgnFault::TooManyPlies);
            }
        }
        if !self.has_room(line, text.len()) {
            return;
        }
        let is_unnumbered = self.number == MoveNumber::default();
        self.possible_forfeit =
            text.starts_with(['0', '+', '-']).then(|| tokens::forfeit(text)).flatten().filter(|_| is_unnumbered);
        match token {
            Token::Glyph(number) if self.in_variation() => self.add_to_variation(&format!("${number}")),
            _ if self.in_variation() => self.add_to_variation(text.trim()),
            Token::Number(number) => self.number = self.number.then(number),
            Token::Move(text) => {
                let number = std::mem::take(&mut self.number);
                self.game.moves.push(PgnMove { text: text.to_owned(), line, number, notes: Notes::default() });
            }
            Token::Glyph(number) => self.notes().nags.push(number),
            Token::Result(result) => self.game.result = Some(result),
            Token::Filler => {}
        }
    }

    /// A game without another result ends in a forfeit's if its tag says so, or if there is nothing else to it.
    fn take_forfeit(&mut self) {
        let Some(forfeit) = self.possible_forfeit.filter(|_| self.game.result.is_none()) else { return };
        let was_move = forfeit == GameResult::Forfeit("0-0");
        let is_alone = self.game.moves.len() == usize::from(was_move) && !self.has_tag("FEN");
        if !is_alone && self.game.tags.get("Result").and_then(GameResult::parse) != Some(forfeit) {
            return;
        }
        self.game.result = Some(forfeit);
        if !was_move {
            self.notes().nags.pop();
        } else if let Some(taken) = self.game.moves.pop() {
            self.notes().comments.extend(taken.notes.comments);
        }
    }

    pub fn finish(mut self, number: usize) -> Result<PgnGame, PgnError> {
        if self.in_variation() {
            self.fail(self.variation_line, PgnFault::OpenVariation);
        }
        self.take_forfeit();
        match self.fault {
            Some((line, fault)) => Err(PgnError { game: number, line, fault }),
            None => Ok(PgnGame { number, ..self.game }),
        }
    }

    fn begin(&mut self, line: usize) {
        if !std::mem::replace(&mut self.begun, true) {
            self.game.line = line;
        }
    }

    fn has_room(&mut self, line: usize, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes + 1);
        if self.bytes > MAX_GAME_BYTES {
            self.fail(line, PgnFault::TooLarge);
        }
        self.fault.is_none()
    }

    fn notes(&mut self) -> &mut Notes {
        self.game.moves.last_mut().map_or(&mut self.game.intro, |last| &mut last.notes)
    }

    fn add_to_variation(&mut self, text: &str) {
        if !self.variation.is_empty() && !self.variation.ends_with('(') {
            self.variation.push(' ');
        }
        self.variation.push_str(text);
    }
}
