//! Turning untrusted bytes into bounded text with no control codes.

use std::fmt::{Display, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn nfc(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// A path as the user would type it from the current folder.
pub fn show_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
    if path.as_os_str().is_empty() { ".".into() } else { path.to_string_lossy().into_owned() }
}

/// Bytes that are not UTF-8 become `\xNN`, so that two different outputs never look alike.
pub fn show_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// Spells out control codes, and the invisible characters that reorder or hide text.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' => shown.push(c),
            '\r' => shown.push_str("\\r"),
            '\0'..='\x1f' | '\x7f' => drop(write!(shown, "\\x{:02X}", c as u32)),
            '\u{80}'..='\u{a0}'
            | '\u{200b}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// As [`escape`], for text that must stay on one line.
pub fn escape_line(text: &str) -> String {
    escape(text).replace('\n', "\\n").replace('\t', "\\t")
}

/// At most about `bytes` of `text`, marked if anything is left out.
pub fn cut(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(bytes)])
}

pub fn width(text: &str) -> usize {
    text.width()
}

/// At most `columns` terminal columns of one line.
pub fn shorten(line: &str, columns: usize) -> String {
    if line.width() <= columns {
        return line.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(1);
        used < columns
    };
    line.chars().take_while(fits).chain(['…']).collect()
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "200,000". A power of ten from a million on is "10^9".
pub fn grouped(number: i128) -> String {
    let digits = number.unsigned_abs().to_string();
    let sign = if number < 0 { "-" } else { "" };
    if digits.len() > 6 && digits.trim_end_matches('0') == "1" {
        return format!("{sign}10^{}", digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{sign}{}", list(groups, ","))
}

pub fn list(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// As much of a commit's id as people write.
pub fn short_id(id: &str) -> &str {
    &id[..id.floor_char_boundary(8)]
}

/// The start and the end of a text, of about so many bytes together.
pub fn both_ends(text: String, bytes: usize) -> String {
    if text.len() <= bytes + 100 {
        return text;
    }
    let head = text.floor_char_boundary(bytes / 2);
    let tail = text.ceil_char_boundary(text.len() - bytes / 2);
    format!("{}\n… more is left out …\n{}", &text[..head], &text[tail..])
}

/// In double quotes, as JSON and constraints write a string.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
