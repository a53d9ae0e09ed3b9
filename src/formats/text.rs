//! Streams lines out of text, packed or not, in any usual encoding and with any kind of line end.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::unpack::Unpacked;

/// The longest line of any input. A long annotated game on one line takes a hundredth of it.
pub const MAX_LINE_BYTES: usize = 4 << 20;
/// A line or game that is over its limit is skipped for so long. Then it is taken for endless, and the file is given up.
pub const MAX_SKIPPED_BYTES: usize = 32 << 20;

const BUFFER_BYTES: usize = 64 << 10;
/// What is looked at to tell a file's kind: at least, and if it is at hand.
const LEAST_START_BYTES: usize = 4;
const START_BYTES: usize = 32;
/// The detector's only hint is a domain. Without one it takes the `±` of Windows-1252 for a Polish letter.
const WESTERN_DOMAIN: &[u8] = b"fr";
const EXCERPT_CHARS: usize = 60;

/// An open file, or standard input.
pub type Input = Box<dyn Read + Send>;

#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct OpenError {
    pub path: PathBuf,
    pub cause: io::Error,
}

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the file is a .{0} file, not text; only gzip, bzip2 and zstd are unpacked")]
    OtherFormat(&'static str),
    #[error("the file is binary, or in UTF-32, not text that can be read; save it as UTF-8")]
    Binary,
    #[error("line {0} is longer than the limit of {MAX_LINE_BYTES} bytes and does not end, so the rest is not read")]
    EndlessLine(usize),
    #[error("line {0} is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LineTooLong(usize),
    #[error("the file is larger than the limit of {0} bytes")]
    TooLarge(usize),
}

impl TextError {
    /// The line at fault, if the lines after it can still be read.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::LineTooLong(line) => Some(*line),
            _ => None,
        }
    }
}

/// Opens a file for reading; `-` is standard input.
pub fn open(path: &Path) -> Result<Input, OpenError> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let opened = if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
    match opened {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) => Err(OpenError { path: path.to_owned(), cause }),
    }
}

/// A line without its end, numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

/// A stream with its first bytes put back.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;
/// UTF-8, or one of the older encodings.
type Bytes<R> = DecodeReaderBytes<Peeked<Unpacked<Peeked<R>>>, Vec<u8>>;

/// The first bytes, without waiting for more than a few, and the whole stream.
fn peek<R: Read>(mut source: R) -> io::Result<(Vec<u8>, Peeked<R>)> {
    let (mut start, mut length) = (vec![0; BUFFER_BYTES], 0);
    while length < LEAST_START_BYTES
        && let count @ 1.. = source.read(&mut start[length..])?
    {
        length += count;
    }
    start.truncate(length);
    Ok((start[..length.min(START_BYTES)].to_vec(), Cursor::new(start).chain(source)))
}

fn bytes_of<R: Read>(source: R) -> Result<Bytes<R>, TextError> {
    let (start, source) = peek(source)?;
    let (start, source) = peek(Unpacked::new(source, &start).map_err(TextError::OtherFormat)?)?;
    // The library knows UTF-16 only by its byte order mark.
    let unmarked = match start[..] {
        [1..=0xff, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
        [0, 1..=0xff, 0, 1..=0xff, ..] => Some(UTF_16BE),
        [0, 0, ..] | [_, _, 0, 0, ..] | [..=0xfd, _, _, 0, ..] | [..=0xfd, _, 0, ..] => return Err(TextError::Binary),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(source))
}

/// The lines of a stream. It goes on after a line that is too long, and ends after any other error.
pub struct Lines<R> {
    /// In its place, the error that is still to be told.
    source: Result<BufReader<Bytes<R>>, Option<TextError>>,
    /// It has seen every line that is not UTF-8. Those are decoded one by one, since joined files mix encodings.
    detector: Option<Box<EncodingDetector>>,
    number: usize,
    after_carriage_return: bool,
    in_overlong_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let source = bytes_of(source).map(|bytes| BufReader::with_capacity(BUFFER_BYTES, bytes)).map_err(Some);
        Self { source, detector: None, number: 0, after_carriage_return: false, in_overlong_line: false }
    }

    /// Hands over the bytes up to the next line end, and takes that too. None at the limit; false at the stream's end.
    fn read_on(&mut self, limit: usize, mut take: impl FnMut(&[u8])) -> Result<Option<bool>, TextError> {
        let source = match &mut self.source {
            Ok(source) => source,
            Err(error) => return error.take().map_or(Ok(Some(false)), Err),
        };
        let mut length = 0;
        while let rest @ [first, ..] = source.fill_buf()? {
            if std::mem::take(&mut self.after_carriage_return) && *first == b'\n' {
                source.consume(1);
                continue;
            }
            let end = rest.iter().position(|&byte| is_line_end(byte));
            let part = end.unwrap_or(rest.len());
            length += part;
            if length > limit {
                return Ok(None);
            }
            take(&rest[..part]);
            self.after_carriage_return = rest.get(part) == Some(&b'\r');
            source.consume(part + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(true));
            }
        }
        // A terminal would wait for more after its end of input.
        self.source = Err(None);
        Ok(Some(length > 0))
    }

    fn read_line(&mut self) -> Result<Option<Line>, TextError> {
        if std::mem::take(&mut self.in_overlong_line) {
            self.read_on(MAX_SKIPPED_BYTES, |_| {})?.ok_or(TextError::EndlessLine(self.number))?;
        }
        let mut bytes = Vec::new();
        let has_line = self.read_on(MAX_LINE_BYTES, |part| bytes.extend_from_slice(part))?;
        self.number += 1;
        self.in_overlong_line = has_line.is_none();
        if !has_line.ok_or(TextError::LineTooLong(self.number))? {
            return Ok(None);
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| self.decode(error.as_bytes()));
        Ok(Some(Line { number: self.number, text: with_plain_spaces(text) }))
    }

    fn decode(&mut self, line: &[u8]) -> String {
        // One name is too little to go by, so the first guess also rests on the lines that are at hand.
        let ahead = self.source.as_ref().ok().filter(|_| self.detector.is_none()).map_or(&[][..], BufReader::buffer);
        let detector = self.detector.get_or_insert_with(|| Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)));
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let whole_lines = ahead.rsplit(|&byte| is_line_end(byte)).skip(1);
        for line in whole_lines.filter(|line| str::from_utf8(line).is_err()).chain([line]) {
            detector.feed(line, false);
            detector.feed(b"\n", false);
        }
        detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny).decode_without_bom_handling(line).0.into_owned()
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if line.as_ref().is_err_and(|error| error.line().is_none()) {
            self.source = Err(None);
        }
        line.transpose()
    }
}

/// Drops byte order marks, zero-width spaces and the DOS end mark, and turns no-break spaces into spaces.
pub fn with_plain_spaces(text: String) -> String {
    if text.is_ascii() && !text.contains('\u{1a}') {
        return text;
    }
    text.chars()
        .filter(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}'))
        .map(|letter| if matches!(letter, '\u{a0}' | '\u{2007}' | '\u{202f}') { ' ' } else { letter })
        .collect()
}

/// A whole text of at most `max_bytes`, each line ended by `\n`.
pub fn read_to_string(source: impl Read, max_bytes: usize) -> Result<String, TextError> {
    let mut text = String::new();
    for line in Lines::new(source) {
        text.push_str(&line?.text);
        text.push('\n');
        if text.len() > max_bytes {
            return Err(TextError::TooLarge(max_bytes));
        }
    }
    Ok(text)
}

/// Whether a terminal or a line protocol would obey this character: it ends a line, starts an escape or turns the text.
pub fn is_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with a space for each character that would be obeyed.
pub fn one_line(text: &str) -> Cow<'_, str> {
    if text.contains(is_command) { text.replace(is_command, " ").into() } else { text.into() }
}

/// The start of some input, fit to be quoted in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", one_line(&text[..end])),
        None => one_line(text).into_owned(),
    }
}
