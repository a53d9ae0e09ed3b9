//! Finds the games in a stream, one at a time.

use std::collections::VecDeque;
use std::io::Read;

use super::builder::GameBuilder;
use super::tokens::{self, Token};
use super::{MAX_GAME_BYTES, PgnError, PgnFault, PgnGame, tags};
use crate::chess::fen;
use crate::formats::positions;
use crate::formats::text::{Line, Lines, MAX_LINE_BYTES, MAX_SKIPPED_BYTES, TextError, excerpt};

/// The games of a PGN stream. A game that cannot be read is an error, and the others go on.
pub struct Reader<R> {
    lines: Lines<R>,
    /// Lines that were read ahead and are still to be scanned.
    ahead: VecDeque<Result<Line, TextError>>,
    /// The line being scanned, and how far.
    line: Line,
    column: usize,
    after_blank_line: bool,
    games: usize,
    /// How much has been read since the last game ended.
    bytes: usize,
    keeps_closing_comments: bool,
    /// What was read of the next game in looking for those comments, and whether that was all of it.
    started: Option<(GameBuilder, Scanned)>,
}

/// Where scanning stands after one item of a line.
enum Scanned {
    InGame,
    GameEnded,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self::of(VecDeque::new(), Lines::new(source))
    }

    /// For a stream whose first line had to be read to tell its kind.
    pub fn resuming(first: Result<Line, TextError>, rest: Lines<R>) -> Self {
        Self::of([first].into(), rest)
    }

    fn of(ahead: VecDeque<Result<Line, TextError>>, lines: Lines<R>) -> Self {
        Self {
            lines,
            ahead,
            line: Line { number: 0, text: String::new() },
            column: 0,
            after_blank_line: false,
            games: 0,
            bytes: 0,
            keeps_closing_comments: false,
            started: None,
        }
    }

    /// Also keeps the comments after a game's result. A game then comes only once the next one has begun.
    pub fn with_closing_comments(self) -> Self {
        Self { keeps_closing_comments: true, ..self }
    }

    /// The comments on the result's line, and the later ones unless they lead in to moves without tags.
    fn scan_closing_comments(&mut self) -> Vec<String> {
        let (mut next, mut scanned) = (GameBuilder::default(), Scanned::InGame);
        let (mut comments, mut last_line) = (Vec::new(), self.line.number);
        while matches!(scanned, Scanned::InGame) && !next.has_begun() {
            if !self.advance(&mut next) || self.rest().starts_with('[') {
                comments.append(&mut next.take_comments());
                break;
            }
            let is_beside_result = self.line.number == last_line;
            if self.rest().starts_with(';') {
                next.comment(self.line.number, &self.rest()[1..]);
                self.skip_line();
            } else if self.rest().starts_with('{') {
                scanned = self.scan_comment(&mut next);
            } else {
                break;
            }
            if is_beside_result {
                comments.append(&mut next.take_comments());
                last_line = self.line.number;
            }
        }
        self.started = Some((next, scanned));
        comments
    }

    fn next_line(&mut self) -> Option<Result<Line, TextError>> {
        if self.is_endless() {
            return None;
        }
        let line = self.ahead.pop_front().or_else(|| self.lines.next())?;
        self.bytes += line.as_ref().map_or(MAX_LINE_BYTES, |line| line.text.len() + 1);
        Some(line)
    }

    fn is_endless(&self) -> bool {
        self.bytes > MAX_SKIPPED_BYTES
    }

    /// The next line that is not blank, if it is near.
    fn peek_line(&mut self) -> &str {
        const MOST_BLANK_LINES: usize = 8;
        let is_blank = |line: &Result<Line, TextError>| line.as_ref().is_ok_and(|line| line.text.trim().is_empty());
        while self.ahead.len() <= MOST_BLANK_LINES
            && self.ahead.iter().all(is_blank)
            && let Some(line) = self.lines.next()
        {
            self.ahead.push_back(line);
        }
        let next = self.ahead.iter().find(|line| !is_blank(line)).and_then(|line| line.as_ref().ok());
        next.map_or("", |line| line.text.trim())
    }

    fn rest(&self) -> &str {
        &self.line.text[self.column..]
    }

    fn skip_line(&mut self) {
        self.column = self.line.text.len();
    }

    /// Moves to the next item. False at the end of the input.
    fn advance(&mut self, game: &mut GameBuilder) -> bool {
        loop {
            let rest = self.rest().trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\0');
            self.column = self.line.text.len() - rest.len();
            if self.column < self.line.text.len() {
                return true;
            }
            match self.next_line() {
                None => return false,
                Some(Ok(line)) => {
                    self.after_blank_line = self.line.text.trim().is_empty();
                    (self.line, self.column) = (line, 0);
                    if self.line.text.starts_with('%') {
                        self.skip_line();
                    }
                }
                Some(Err(error)) => game.fail(error.line().unwrap_or(self.line.number), error.into()),
            }
        }
    }

    fn scan_item(&mut self, game: &mut GameBuilder) -> Scanned {
        let line = self.line.number;
        match self.rest().as_bytes()[0] {
            b'[' => return self.scan_tag(game),
            b'{' => return self.scan_comment(game),
            _ if !game.has_begun() && !tokens::begins_with_move(self.rest()) => return self.scan_text(game),
            b';' => {
                game.comment(line, &self.rest()[1..]);
                self.skip_line();
            }
            bracket @ (b'(' | b')' | b'}') => {
                match bracket {
                    b'(' => game.open_variation(line),
                    b')' => game.close_variation(line),
                    _ => game.fail(line, PgnFault::Stray('}')),
                }
                self.column += 1;
            }
            _ => return self.scan_token(game),
        }
        Scanned::InGame
    }

    /// Text outside a game is skipped, unless it is the lead-in to one, as in `Casual game: 1. d4 d5`, or its FEN.
    fn scan_text(&mut self, game: &mut GameBuilder) -> Scanned {
        let is_remark = self.rest().starts_with([';', '#']);
        let board = positions::board_at(self.rest()).filter(|_| !is_remark);
        let is_only_fen = board.is_some_and(|at| fen::parse(&self.rest()[at..], false).is_ok());
        let run = tokens::closing_run(self.rest()).filter(|_| !is_remark && !is_only_fen);
        let is_game = |run: &tokens::Run| {
            if run.is_numbered && run.has_result {
                return true;
            }
            let next = self.peek_line();
            let starts_game =
                next.starts_with('[') || (!next.is_empty() && tokens::next(next).0 == Token::FIRST_NUMBER);
            !starts_game && !run.has_result && (run.is_numbered || tokens::begins_with_move(next))
        };
        let moves = run.into_iter().find(is_game).map(|run| run.start);
        let end = moves.unwrap_or(self.rest().len());
        if let Some(at) =
            board.filter(|&at| at < end && (moves.is_some() || tokens::begins_with_move(self.peek_line())))
        {
            game.tag(self.line.number, "FEN", self.rest()[at..end].trim().to_owned());
        }
        self.column += end;
        if moves.is_some() { self.scan_token(game) } else { Scanned::InGame }
    }

    fn at_line_start(&self) -> bool {
        self.line.text[..self.column].trim_end().is_empty()
    }

    fn scan_token(&mut self, game: &mut GameBuilder) -> Scanned {
        let text = self.rest();
        let (token, rest) = tokens::next(text);
        let may_have_ended = game.plies() > 1 || (game.plies() == 1 && self.after_blank_line);
        if token == Token::FIRST_NUMBER
            && text[1..].trim_start().starts_with('.')
            && may_have_ended
            && !game.in_variation()
            && self.at_line_start()
        {
            return Scanned::GameEnded;
        }
        let length = text.len() - rest.len();
        let ends_game = matches!(token, Token::Result(_)) && !game.in_variation();
        game.token(self.line.number, token, &text[..length]);
        self.column += length;
        if ends_game { Scanned::GameEnded } else { Scanned::InGame }
    }

    fn scan_tag(&mut self, game: &mut GameBuilder) -> Scanned {
        let tag = tags::parse(self.rest());
        let length = self.rest().len() - tag.as_ref().map_or(0, |tag| tag.rest.len());
        if let Some(at) = tags::joined_at(&self.rest()[..length]).filter(|_| !(game.in_movetext() && tag.is_some())) {
            game.fail(self.line.number, PgnFault::Tag(excerpt(&self.rest()[..at])));
            self.column += at;
            return Scanned::GameEnded;
        }
        let Some(tag) = tag else {
            if game.has_begun() || self.rest().contains('"') {
                game.fail(self.line.number, PgnFault::Tag(excerpt(self.rest())));
            }
            self.skip_line();
            return Scanned::InGame;
        };
        // A game may be nothing but tags, as in a file of positions.
        let repeats = game.has_tag(tag.name) && (tag.name == "Event" || self.after_blank_line);
        if game.in_movetext() || repeats || (game.has_failed() && tag.name == "Event") {
            return Scanned::GameEnded;
        }
        let column = self.line.text.len() - tag.rest.len();
        game.tag(self.line.number, tag.name, tag.value);
        self.column = column;
        Scanned::InGame
    }

    fn scan_comment(&mut self, game: &mut GameBuilder) -> Scanned {
        let start = self.line.number;
        let mut text = String::new();
        let mut known_to_close = false;
        self.column += 1;
        loop {
            let end = self.rest().find('}');
            if text.len() <= MAX_GAME_BYTES {
                text.push_str(&self.rest()[..end.unwrap_or(self.rest().len())]);
                text.push(' ');
            }
            if let Some(end) = end {
                self.column += end + 1;
                game.comment(start, &text);
                return Scanned::InGame;
            }
            if !known_to_close
                && let Some(at) = self.rest().rfind('[').filter(|&at| tags::parse(&self.rest()[at..]).is_some())
            {
                known_to_close = self.comment_closes();
                if !known_to_close {
                    self.column += at;
                    break;
                }
            }
            self.skip_line();
            match self.next_line() {
                Some(Ok(line)) => (self.line, self.column) = (line, 0),
                Some(Err(error)) => game.fail(error.line().unwrap_or(start), error.into()),
                None => break,
            }
            if !known_to_close && tags::parse(self.rest()).is_some() {
                known_to_close = self.comment_closes();
                if !known_to_close {
                    break;
                }
            }
        }
        game.fail(start, PgnFault::OpenComment);
        Scanned::GameEnded
    }

    /// Tells a tag quoted in a comment from the next game's tag after a comment left open: the next brace decides.
    fn comment_closes(&mut self) -> bool {
        let first_brace = |text: &str| text.bytes().find(|byte| matches!(byte, b'{' | b'}'));
        let mut brace = first_brace(self.rest());
        let (mut index, mut bytes) = (0, 0);
        while brace.is_none() && bytes <= MAX_GAME_BYTES {
            if index == self.ahead.len() {
                self.ahead.extend(self.lines.next());
            }
            let Some(Ok(line)) = self.ahead.get(index) else { break };
            brace = first_brace(&line.text);
            bytes += line.text.len() + size_of::<Line>();
            index += 1;
        }
        brace == Some(b'}')
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut game, mut scanned) = match self.started.take() {
            Some(started) => started,
            None if self.is_endless() => return None,
            None => (GameBuilder::default(), Scanned::InGame),
        };
        while matches!(scanned, Scanned::InGame) && self.advance(&mut game) {
            scanned = self.scan_item(&mut game);
        }
        if self.is_endless() {
            game.fail(self.line.number, PgnFault::Endless);
        } else {
            self.bytes = 0;
        }
        game.has_begun().then(|| {
            self.games += 1;
            let mut game = game.finish(self.games)?;
            if self.keeps_closing_comments && game.result.is_some() {
                game.closing = self.scan_closing_comments();
            }
            Ok(game)
        })
    }
}
