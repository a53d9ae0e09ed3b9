use std::io::{self, Read};

use cardsharp::formats::text::{self, Lines, MAX_LINE_BYTES, TextError};

use crate::encodings::{Trickle, variants};

fn lines(source: impl Read) -> Vec<String> {
    Lines::new(source).map(|line| line.unwrap().text).collect()
}

#[test]
fn every_encoding_and_line_end_reads_as_the_clean_text() {
    let clean = ["Réti – Müller", "", "½-½ “quoted”"];
    for (name, bytes) in variants(&(clean.join("\n") + "\n")) {
        assert_eq!(lines(&bytes[..]), clean, "{name}");
        assert_eq!(lines(Trickle(&bytes)), clean, "{name}, a byte at a time");
    }
}

#[test]
fn joined_files_may_mix_encodings_and_repeat_the_byte_order_mark() {
    assert_eq!(lines(&b"R\xe9ti\n\xef\xbb\xbfR\xc3\xa9ti\n"[..]), ["Réti", "Réti"]);
}

#[test]
fn an_overlong_line_is_refused_and_the_next_is_read() {
    let text = format!("{}\n{}\r\nlast", "a".repeat(MAX_LINE_BYTES), "b".repeat(MAX_LINE_BYTES + 1));
    let read: Vec<_> = Lines::new(text.as_bytes()).collect();
    assert!(
        matches!(&read[..], [Ok(_), Err(TextError::LineTooLong(2)), Ok(last)] if last.number == 3 && last.text == "last")
    );
}

#[test]
fn an_endless_line_is_refused_without_waiting_for_its_end() {
    assert!(matches!(Lines::new(io::repeat(b'x')).next(), Some(Err(TextError::LineTooLong(1)))));
}

#[test]
fn a_file_that_is_not_text_is_named_once() {
    for (bytes, word) in
        [(&b"\x1f\x8b\x08\0\nmore"[..], "gzip"), (b"\0\0\0\0\n", "binary"), (b"\xff\xfe\0\0a", "UTF-32")]
    {
        let read: Vec<_> = Lines::new(bytes).collect();
        assert!(matches!(&read[..], [Err(error)] if error.to_string().contains(word)), "{read:?}");
    }
}

#[test]
fn a_missing_file_and_a_folder_are_named() {
    let folder = tempfile::tempdir().unwrap();
    assert!(text::open(&folder.path().join("gone.pgn")).err().unwrap().to_string().contains("gone.pgn"));
    assert!(text::open(folder.path()).err().unwrap().to_string().contains("folder"));
}

#[test]
fn one_line_text_cannot_drive_a_terminal_or_start_a_line() {
    assert_eq!(text::one_line("a\u{1b}[2Jb\nquit\u{9b}"), "a [2Jb quit ");
}
