//! A report's content, before it has a format. Text is made harmless as it enters.

use crate::results::{Evidence, Header, PassShown, Subtest};
use crate::text;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    Caution,
    Faint,
}

impl Tone {
    pub fn of(verdict: Verdict, ok: bool) -> Self {
        match (verdict, ok) {
            (Verdict::Skip, _) => Self::Caution,
            (_, true) => Self::Good,
            (_, false) => Self::Bad,
        }
    }

    pub fn name(self) -> &'static str {
        ["plain", "good", "bad", "caution", "faint"][self as usize]
    }
}

/// One line of text.
#[derive(Clone, Default)]
pub struct Span {
    pub text: String,
    pub tone: Tone,
}

pub fn span(tone: Tone, text: impl ToString) -> Span {
    Span { text: text::escape_line(&text.to_string()), tone }
}

pub fn plain(text: impl ToString) -> Span {
    span(Tone::Plain, text)
}

pub enum Block {
    Title(Span),
    Line(Span),
    Table(Table),
    Failure(Failure),
    /// The last word on the run.
    Summary(Span),
}

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Span>>,
}

pub struct Column {
    pub title: String,
    pub numeric: bool,
}

impl Table {
    /// A title that starts with `>` is aligned to the right.
    pub fn block(titles: &[impl AsRef<str>], mut rows: Vec<Vec<Span>>) -> Block {
        let column = |title: &str| Column {
            title: text::escape_line(title.strip_prefix('>').unwrap_or(title)),
            numeric: title.starts_with('>'),
        };
        rows.iter_mut().for_each(|row| row.resize(titles.len(), Span::default()));
        Block::Table(Self { columns: titles.iter().map(|title| column(title.as_ref())).collect(), rows })
    }
}

pub struct Failure {
    pub verdict: Span,
    pub title: String,
    pub message: String,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub label: String,
    pub text: String,
    /// Whether even a terminal shows all of it.
    pub is_whole: bool,
}

pub const ASSUMES: &str = "assumes";
pub const DIFF: &str = "diff (- expected, + actual)";
pub const RERUN: &str = "rerun";
pub const DETAILS: &str = "details";
pub const PICTURE: &str = "picture";

impl Panel {
    pub fn is_diff(&self) -> bool {
        self.label == DIFF
    }

    pub fn lines(&self) -> Vec<Span> {
        let tone = |line: &str| match line.chars().next().filter(|_| self.is_diff()) {
            Some('-') => Tone::Good,
            Some('+') => Tone::Bad,
            Some('@') => Tone::Faint,
            _ => Tone::Plain,
        };
        self.text.lines().map(|line| Span { text: line.to_owned(), tone: tone(line) }).collect()
    }
}

impl Failure {
    pub fn new(verdict: Span, title: &str, message: &str) -> Self {
        let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
        Self { verdict, title: text::escape_line(title), message: text::escape_line(first), panels: Vec::new() }
            .with(DETAILS, rest)
    }

    pub fn with(mut self, label: &str, text: &str) -> Self {
        if !text.trim().is_empty() {
            self.panels.push(Panel {
                label: label.into(),
                text: text::escape(text.trim_end_matches('\n')),
                is_whole: false,
            });
        }
        self
    }

    pub fn with_evidence(self, evidence: &Evidence) -> Self {
        if let Some(test) = &evidence.subtest {
            return self.with_subtest(test).with("printed", &evidence.stderr);
        }
        if !evidence.passes.is_empty() {
            return evidence.passes.iter().zip(1..).fold(self, Self::with_pass).with("printed", &evidence.stderr);
        }
        let shown = self.with("input", &evidence.input);
        let shown = match evidence.diff.as_str() {
            "" => shown.with("expected", &evidence.expected).with("output", &evidence.actual),
            diff => shown.with(DIFF, diff),
        };
        shown
            .with("transcript (> from the solver, < to it)", &evidence.transcript)
            .with("printed", &evidence.stderr)
            .with(PICTURE, &evidence.picture)
    }

    fn with_pass(self, (pass, number): (&PassShown, usize)) -> Self {
        self.with(&format!("input of pass {number}"), &pass.input)
            .with(&format!("output of pass {number}"), &pass.output)
            .with(&format!("transcript of pass {number} (> from the solver, < to it)"), &pass.transcript)
    }

    fn with_subtest(mut self, test: &Subtest) -> Self {
        self.title += &format!(", test {} of {}", test.index, test.count);
        if test.passes_alone {
            self.message += "; this test passes alone, so state is probably left over from an earlier one";
        }
        self.with("input, with that test alone", &test.input)
            .with("expected", &test.expected)
            .with("output", &test.actual)
    }

    pub fn with_whole_input(mut self, is_whole: bool) -> Self {
        self.panels.iter_mut().filter(|panel| panel.label == "input").for_each(|panel| panel.is_whole = is_whole);
        self
    }

    /// Everything below the title, as plain text.
    pub fn body(&self) -> String {
        self.panels.iter().map(|panel| format!("{}:\n{}\n", panel.label, panel.text)).collect()
    }
}

pub fn complaints(header: &Header) -> Vec<Block> {
    let errors = header.errors.iter().map(|error| span(Tone::Bad, format!("error: {error}")));
    errors
        .chain(header.warnings.iter().map(|warning| span(Tone::Caution, format!("warning: {warning}"))))
        .map(Block::Line)
        .collect()
}

/// Which `rj` made the report, when, and of which commit.
pub fn stamp(Header { version, started, commit, .. }: &Header) -> Option<Block> {
    let commit = commit.as_ref().map_or(String::new(), |commit| format!(", at commit {}", text::short_id(commit)));
    Some(Block::Line(span(Tone::Faint, format!("rj {}, {}{commit}", version.as_ref()?, started.as_ref()?))))
}
