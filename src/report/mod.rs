//! Rendering results. Nothing here runs anything.
//!
//! Text, Markdown and HTML show the same [`outline`], so they cannot disagree.

mod benchmark_json;
mod chart;
mod checks;
mod csv;
pub mod github;
mod grades;
mod html;
mod junit;
mod markdown;
mod of_bench;
mod of_check;
mod of_cover;
mod of_history;
mod of_judge;
mod of_stress;
mod outline;
mod page;
mod ratio;
mod terminal;

use std::io::{self, Write};

use self::outline::Block;
use crate::results::Report;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Markdown,
    Html,
    GhBenchmark,
    Csv,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Detail {
    /// Only what went wrong, and the last line.
    Quiet,
    #[default]
    Usual,
    Verbose,
}

#[derive(Clone, Copy, Default)]
pub struct View {
    pub detail: Detail,
    /// The terminal's width, if the text goes to one.
    pub columns: Option<usize>,
    /// How many lines there is room for, if none may scroll away.
    pub rows: Option<usize>,
}

fn outline(report: &Report, detail: Detail) -> Vec<Block> {
    match report {
        Report::Judge(report) => of_judge::outline(report, detail),
        Report::Bench(report) => of_bench::outline(report, detail),
        Report::Stress(report) => of_stress::outline(report),
        Report::Check(report) => of_check::outline(report, detail),
        Report::Cover(report) => of_cover::outline(report, detail),
    }
}

/// With the errors and warnings first, which on a terminal go to stderr, and with its origin last.
fn full_outline(report: &Report, detail: Detail) -> Vec<Block> {
    let header = report.header();
    outline::complaints(header).into_iter().chain(outline(report, detail)).chain(outline::stamp(header)).collect()
}

pub fn render(report: &Report, format: Format, view: View, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => out.write_all(terminal::render(&outline(report, view.detail), view).as_bytes()),
        Format::Json => {
            serde_json::to_writer(Inert(&mut *out), report)?;
            out.write_all(b"\n")
        }
        Format::Junit => junit::render(report, out),
        Format::Markdown => out.write_all(markdown::render(&full_outline(report, view.detail), usize::MAX).as_bytes()),
        Format::Html => html::render(report, out),
        Format::GhBenchmark => benchmark_json::render(report, out),
        Format::Csv => csv::render(report, out),
    }
}

/// Whether this text is a report that some release wrote in this format.
pub fn is_rendered(text: &str, format: Format) -> bool {
    let sign = match format {
        Format::Json => r#""schema": ?\d+,\s*"kind": ?"|"kind": ?"\w+",[\s\S]*"schema": ?\d"#,
        Format::Junit => r#"<testsuites name="rj""#,
        Format::Html => "<title>rj report</title>",
        Format::Csv => r"\A\x{feff}?problem,solver,",
        // The first release wrote no last line of its own, so there the summary must tell.
        Format::Markdown => {
            r"rj \d+\\?\.\d+\\?\.\d+\S*, \d{4}\S+Z(, at commit \w+)?\W*\z|\d+ solvers? (passed|timed).* in [\d\\.]+ \S?s.*\s*\z"
        }
        Format::Text | Format::GhBenchmark => return false,
    };
    // A sign is at one end, and a report may be long.
    let start = &text[..text.floor_char_boundary(4096)];
    let end = &text[text.floor_char_boundary(text.len().saturating_sub(4096))..];
    crate::text::pattern(sign).is_match(&format!("{start}\n{end}"))
}

/// JSON escapes the C0 controls itself. This does the same for DEL and the C1 controls, which
/// terminals also obey, and for the `##[` that GitHub's runner does.
struct Inert<W>(W);

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match memchr::memchr3(0x7f, 0xc2, b'#', bytes).and_then(|_| str::from_utf8(bytes).ok()) {
            None => self.0.write_all(bytes)?,
            Some(text) => {
                for c in text.replace("##[", "#\\u0023[").chars() {
                    if c.is_control() { write!(self.0, "\\u{:04x}", c as u32) } else { write!(self.0, "{c}") }?;
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
