//! Streams lines out of text in UTF-8, UTF-16 or Windows-1252, with any kind of line end.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The longest line of any input. A long annotated game on one line takes a hundredth of it.
pub const MAX_LINE_BYTES: usize = 4 << 20;

const CHUNK_BYTES: usize = 32 << 10;
const SIGNATURE_BYTES: usize = 4;
const EXCERPT_CHARS: usize = 60;

/// How files that are often mistaken for text begin.
const FOREIGN_SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
    (b"\x50\x2a\x4d\x18", "compressed with zstd; unpack it first"),
    (b"BZh9", "compressed with bzip2; unpack it first"),
    (b"\xfd7zX", "compressed with xz; unpack it first"),
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"%PDF", "a PDF document, not text"),
    (b"\x7fELF", "a program, not text"),
    (b"\xff\xfe\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32; save it as UTF-8"),
];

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
    #[error("the file is {0}")]
    NotText(&'static str),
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

enum Encoding {
    NotYetKnown,
    /// UTF-8 or Windows-1252, decided line by line, since joined files mix them.
    Bytes,
    Utf16(Decoder),
}

/// The lines of a stream. It goes on after a line that is too long, and ends after any other error.
pub struct Lines<R> {
    source: R,
    encoding: Encoding,
    buffer: Vec<u8>,
    consumed: usize,
    number: usize,
    after_carriage_return: bool,
    in_overlong_line: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: Encoding::NotYetKnown,
            buffer: Vec::new(),
            consumed: 0,
            number: 0,
            after_carriage_return: false,
            in_overlong_line: false,
            ended: false,
        }
    }

    /// Appends what the source has now, without waiting for more. False at its end.
    fn read_chunk(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let start = bytes.len();
        bytes.resize(start + CHUNK_BYTES, 0);
        let count = loop {
            match self.source.read(&mut bytes[start..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        bytes.truncate(start + count);
        Ok(count > 0)
    }

    fn refill(&mut self) -> Result<(), TextError> {
        let mut bytes = std::mem::take(&mut self.buffer);
        bytes.clear();
        self.consumed = 0;
        let mut more = self.read_chunk(&mut bytes)?;
        if matches!(self.encoding, Encoding::NotYetKnown) {
            while more && bytes.len() < SIGNATURE_BYTES {
                more = self.read_chunk(&mut bytes)?;
            }
            self.encoding = detect(&bytes)?;
        }
        self.ended = !more;
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let _ = decoder.decode_to_string(&bytes, &mut text, !more);
            bytes = text.into_bytes();
        }
        self.buffer = bytes;
        Ok(())
    }

    fn read_line(&mut self) -> Result<Option<Line>, TextError> {
        let mut bytes = Vec::new();
        loop {
            let rest = &self.buffer[self.consumed..];
            if rest.is_empty() {
                if self.ended {
                    return Ok((!bytes.is_empty()).then(|| self.finish(bytes)));
                }
                self.refill().inspect_err(|_| self.ended = true)?;
                continue;
            }
            if std::mem::take(&mut self.after_carriage_return) && rest[0] == b'\n' {
                self.consumed += 1;
                continue;
            }
            let end = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let part = &rest[..end.unwrap_or(rest.len())];
            if !self.in_overlong_line {
                if bytes.len() + part.len() > MAX_LINE_BYTES {
                    self.in_overlong_line = true;
                    self.number += 1;
                    return Err(TextError::LineTooLong(self.number));
                }
                bytes.extend_from_slice(part);
            }
            self.consumed += part.len();
            if let Some(end) = end {
                self.after_carriage_return = rest[end] == b'\r';
                self.consumed += 1;
                if !std::mem::take(&mut self.in_overlong_line) {
                    return Ok(Some(self.finish(bytes)));
                }
            }
        }
    }

    fn finish(&mut self, bytes: Vec<u8>) -> Line {
        self.number += 1;
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
        });
        Line { number: self.number, text: with_plain_spaces(text) }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

fn detect(start: &[u8]) -> Result<Encoding, TextError> {
    if let Some((_, kind)) = FOREIGN_SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        return Err(TextError::NotText(kind));
    }
    let utf16 = match start {
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => UTF_16BE,
        _ if start.iter().take(SIGNATURE_BYTES).any(|&byte| byte == 0) => {
            return Err(TextError::NotText("binary, not text"));
        }
        _ => return Ok(Encoding::Bytes),
    };
    Ok(Encoding::Utf16(utf16.new_decoder_without_bom_handling()))
}

/// Drops byte order marks, zero-width spaces and the DOS end mark, and turns no-break spaces into spaces.
fn with_plain_spaces(text: String) -> String {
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
