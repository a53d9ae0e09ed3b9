use std::io::{self, Read, Write};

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
    let read: Vec<_> = Lines::new(io::repeat(b'x')).collect();
    assert!(matches!(read[..], [Err(TextError::LineTooLong(1)), Err(TextError::EndlessLine(1))]));
}

#[test]
fn a_file_that_is_not_text_is_named_once() {
    for (bytes, word) in [
        (&b"\x1f\x8b\x08\0\nmore"[..], "gzip"),
        (b"PK\x03\x04\n", ".zip"),
        (b"%PDF-1.4\n", ".pdf"),
        (b"\0\0\0\0\n", "binary"),
        (b"\xff\xfe\0\0a", "UTF-32"),
    ] {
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

#[test]
fn names_in_an_older_encoding_are_the_same_names() {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
    for (encoding, text) in [
        (WINDOWS_1251, "[White \"Карпов, Анатолий\"]\n[Black \"Таль, Михаил\"]"),
        (WINDOWS_1251, "[White \"Ян\"]\n[Black \"Непомнящий\"]"),
        (WINDOWS_1251, "[White \"Каспаров\"]"),
        (WINDOWS_1252, "[White \"Müller\"]"),
        (WINDOWS_1252, "[White \"Muñoz\"]"),
        (WINDOWS_1252, "[White \"Høi, Carsten\"]\n[Black \"Ólafsson, Friðrik\"]"),
        (WINDOWS_1252, "[White \"Leitão\"]"),
        (WINDOWS_1252, "1. e4 e5 ½-½"),
        (WINDOWS_1252, "½-½"),
        (WINDOWS_1252, "1… e5 2. 0–0 ±"),
        (WINDOWS_1252, "1. e4 ± e5"),
    ] {
        assert_eq!(lines(&encoding.encode(&format!("{text}\n")).0[..]).join("\n"), text);
    }
    assert_eq!(lines(&b"1.\xa0e4\xa0e5"[..]), ["1. e4 e5"]);
}

/// As gzip, bzip2, zstd, and zstd with a frame to skip before each, as pzstd writes it.
fn packed(text: &[u8]) -> [Vec<u8>; 4] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text).unwrap();
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(text).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(text, ruzstd::encoding::CompressionLevel::Fastest);
    let announced = [b"\x50\x2a\x4d\x18\x04\0\0\0", &(zstd.len() as u32).to_le_bytes()[..], &zstd].concat();
    [gzip.finish().unwrap(), bzip2.finish().unwrap(), zstd, announced]
}

#[test]
fn a_packed_file_reads_as_the_unpacked_one_also_in_several_parts() {
    for (name, bytes) in variants("Réti\nMüller\n") {
        for file in packed(&bytes) {
            assert_eq!(lines(&file[..]), ["Réti", "Müller"], "{name}");
        }
    }
    for file in packed(b"one\ntwo\n") {
        assert_eq!(lines(&file.repeat(2)[..]), ["one", "two", "one", "two"]);
    }
}

#[test]
fn a_packed_file_that_is_cut_off_or_damaged_says_so() {
    let text: Vec<u8> = (0..2000).flat_map(|number| format!("{number}\n").into_bytes()).collect();
    for mut file in packed(&text) {
        let middle = file.len() / 2;
        let cut = file[..middle].to_vec();
        file[middle] ^= 4;
        for file in [cut, file] {
            let last = Lines::new(&file[..]).last().unwrap();
            assert!(last.unwrap_err().to_string().contains("damaged or cut off"));
        }
    }
}
