//! The harness's own failures. A solver's failure is a `Verdict`, never an `Error`.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::verdict::Exit;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Error {
    pub message: String,
    pub path: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    #[serde(skip)]
    pub kind: ErrorKind,
}

/// What code may ask of an error. Its message is for people alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    #[default]
    BadInput,
    /// A text that should be JSON is not.
    BrokenJson,
    MissingToolchain,
    Judge,
    Interrupted,
}

impl Error {
    /// Something that the user can mend: usage, configuration or a case.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), path: None, line: None, column: None, kind: ErrorKind::BadInput }
    }

    /// The judge, or a program that it must trust, failed.
    pub fn judge(message: impl Into<String>) -> Self {
        Self::new(message).of_kind(ErrorKind::Judge)
    }

    pub fn interrupted() -> Self {
        Self::new("interrupted").of_kind(ErrorKind::Interrupted)
    }

    /// A failed call to the system; `action` completes "cannot …".
    pub fn io(action: &str, cause: &io::Error) -> Self {
        // Crates that wrap an error keep its number only in its text.
        let text = cause.to_string();
        let (cause, number) = text.split_once(" (os error ").unwrap_or((&text, ""));
        let fix = match number.split(')').next().and_then(|number| number.parse().ok()) {
            Some(libc::EMFILE | libc::ENFILE) => "; raise `ulimit -n` or lower -j",
            Some(libc::ENOSPC | libc::EDQUOT) => "; free some disk space",
            Some(libc::EAGAIN) => "; raise `ulimit -u` or lower -j",
            _ => "",
        };
        Self::new(format!("cannot {action}: {cause}{fix}"))
    }

    pub fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| crate::text::show_path(path));
        self
    }

    pub fn at(self, line: usize, column: usize) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    /// Points at a byte offset of `text`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let (line, column) = place_after((1, 1), &text[..text.floor_char_boundary(offset)]);
        self.at(line, column)
    }

    /// For one whose place is counted in a part of the file, which starts at this line and column.
    pub fn within(self, (line, column): (usize, usize)) -> Self {
        match (self.line.unwrap_or(1), self.column.unwrap_or(1)) {
            (1, inner_column) => self.at(line, column + inner_column - 1),
            (below, inner_column) => self.at(line + below - 1, inner_column),
        }
    }

    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub fn exit(&self) -> Exit {
        match self.kind {
            ErrorKind::BadInput | ErrorKind::BrokenJson | ErrorKind::MissingToolchain => Exit::BadInput,
            ErrorKind::Judge => Exit::JudgeError,
            ErrorKind::Interrupted => Exit::Interrupted,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{path}:")?;
            for number in [self.line, self.column].into_iter().flatten() {
                write!(f, "{number}:")?;
            }
            write!(f, " ")?;
        }
        f.write_str(&self.message)
    }
}

/// Says what was being done when a call to the system failed.
pub trait Context<T> {
    /// The failure concerns one of the user's files.
    fn for_file(self, action: &str, path: &Path) -> Result<T>;
    /// The failure is the judge's own.
    fn for_judge(self, action: &str) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn for_file(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(action, &cause.into()).in_file(path))
    }

    fn for_judge(self, action: &str) -> Result<T> {
        self.map_err(|cause| Error::io(action, &cause.into()).of_kind(ErrorKind::Judge))
    }
}

/// "; did you mean `x`?" for the closest of `known`, or nothing if none is close.
pub fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(wrong, name), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}

/// The line and the column that `text` leads to from this line and column.
pub fn place_after((line, column): (usize, usize), text: &str) -> (usize, usize) {
    match memchr::memrchr(b'\n', text.as_bytes()) {
        Some(last) => {
            (line + memchr::memchr_iter(b'\n', text.as_bytes()).count(), text[last + 1..].chars().count() + 1)
        }
        None => (line, column + text.chars().count()),
    }
}
