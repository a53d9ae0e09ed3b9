//! One text in every form in which people bring it.

use std::io::{self, Read};

pub fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    vec![
        ("BOM", marked.clone().into_bytes()),
        ("CRLF", text.replace('\n', "\r\n").into_bytes()),
        ("CR", text.replace('\n', "\r").into_bytes()),
        ("no last line end", text.trim_end().into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into_bytes()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&text.replace(' ', "\u{a0}")).0.into_owned()),
        ("UTF-16 LE with CRLF", utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 LE without a BOM", utf16(text, u16::to_le_bytes)),
        ("UTF-16 BE without a BOM", utf16(text, u16::to_be_bytes)),
    ]
}

/// A pipe at its worst: one byte at a time.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
