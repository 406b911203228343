//! Showing a difference: a sentence and a short diff, both from a bounded window.

use std::fmt::Write;
use std::io;
use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag};

use super::cursor::{Cursor, REACH};
use super::{Mismatch, Mode};
use crate::text;

const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 8;
/// How much of a long line is shown on each side of the difference.
const MARGIN: usize = 24;

/// The lines around the place where a stream differs.
pub struct Window {
    bytes: Vec<u8>,
    /// Where in `bytes` the difference is.
    at: usize,
    line: usize,
    column: usize,
    cut_before: bool,
    cut_after: bool,
}

impl Window {
    pub fn around(cursor: &mut Cursor) -> io::Result<Self> {
        let ahead = cursor.ahead(REACH)?;
        let near = &ahead[..ahead.len().min(REACH - 1)];
        let after = memchr::memchr_iter(b'\n', near).nth(LINES_AFTER).map_or(near, |end| &near[..=end]).to_vec();
        let cut_after = after.len() < ahead.len();
        let behind = cursor.behind();
        let before = memchr::memrchr_iter(b'\n', behind).nth(LINES_BEFORE).map_or(behind, |end| &behind[end + 1..]);
        let (line, column) = cursor.position();
        Ok(Self {
            bytes: [before, &after].concat(),
            at: before.len(),
            line,
            column,
            cut_before: before.len() == REACH,
            cut_after,
        })
    }

    fn first_line(&self) -> usize {
        self.line - memchr::memchr_iter(b'\n', &self.bytes[..self.at]).count()
    }

    fn text(&self) -> String {
        let dots = |cut: bool| if cut { "…" } else { "" };
        format!(
            "{}{}{}",
            dots(self.cut_before || self.first_line() > 1),
            text::show_bytes(&self.bytes),
            dots(self.cut_after)
        )
    }

    /// The differing line from its start to the cursor, and from there to its end.
    fn halves(&self) -> (&[u8], &[u8]) {
        let (before, after) = self.bytes.split_at(self.at);
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        (&before[start..], &after[..memchr::memchr(b'\n', after).unwrap_or(after.len())])
    }

    fn quote(&self) -> String {
        let (before, after) = self.halves();
        if before.is_empty() && after.is_empty() {
            return if self.at == self.bytes.len() { "the end of the output" } else { "an empty line" }.into();
        }
        let line = text::show_bytes(&[before, after].concat());
        let start =
            line.floor_char_boundary(if line.len() > 2 * MARGIN { before.len().saturating_sub(MARGIN) } else { 0 });
        format!("`{}{}`", if start > 0 { "…" } else { "" }, text::escape_line(&text::cut(&line[start..], 2 * MARGIN)))
    }

    fn lines(&self, mode: Mode) -> Vec<String> {
        let text = text::show_bytes(&self.bytes);
        let shown = |line: &str| match (mode, line.strip_suffix('\n')) {
            (Mode::Exact, Some(line)) => make_visible(line),
            (Mode::Exact, None) if !self.cut_after => make_visible(line) + " (no newline at the end)",
            _ => line.trim_end_matches([' ', '\t', '\r', '\n']).to_owned(),
        };
        text.split_inclusive('\n').map(shown).collect()
    }
}

fn make_visible(line: &str) -> String {
    let body = line.trim_end_matches([' ', '\t', '\r']);
    text::escape_line(&(body.to_owned() + &line[body.len()..].replace(' ', "·")))
}

pub fn describe(expected: &Window, actual: &Window, mode: Mode) -> Mismatch {
    let wanted = expected.quote();
    let got = actual.quote();
    let place = match actual.column {
        column if column > MARGIN => format!("line {}, column {column}", actual.line),
        _ => format!("line {}", actual.line),
    };
    let message = match (actual.bytes.is_empty(), wanted == got) {
        (true, _) => format!("printed nothing; expected {wanted}"),
        (_, true) => format!("{place}: the line ends differ after {got}"),
        _ => format!("{place}: expected {wanted}, got {got}"),
    };
    let diff = unified(&expected.lines(mode), &actual.lines(mode), (expected.first_line(), actual.first_line()));
    Mismatch { message, expected: expected.text(), actual: actual.text(), diff, is_near: false }
}

/// A unified diff of two runs of lines that start at the given line numbers.
pub fn unified(expected: &[String], actual: &[String], first: (usize, usize)) -> String {
    let [old, new] = [expected, actual].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let deadline = Instant::now() + Duration::from_millis(100);
    let edits = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline));
    let mut shown = String::new();
    for group in similar::group_diff_ops(edits, 2) {
        if let Some(start) = group.first()
            && old.len().max(new.len()) > 1
        {
            let _ =
                writeln!(shown, "@@ -{} +{} @@", first.0 + start.old_range().start, first.1 + start.new_range().start);
        }
        for change in group.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            let sign = match change.tag() {
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
                ChangeTag::Equal => ' ',
            };
            // The space keeps a removed `1` from reading as minus one.
            let _ = writeln!(shown, "{sign} {}", text::cut(change.value(), 200));
        }
    }
    shown
}
