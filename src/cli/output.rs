//! Where a report goes: standard output, files, and GitHub.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::console::{self, Console};
use super::flags::Reports;
use crate::error::{Context, Error, Result};
use crate::problem::protect;
use crate::report::{self, Format, View, github};
use crate::results::{Report, ReportKind};
use crate::{files, git};

pub struct Output<'a> {
    reports: &'a Reports,
    console: &'a Console,
    summary: Option<PathBuf>,
}

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => Ok(Format::Json),
        Some("xml") => Ok(Format::Junit),
        Some("md") => Ok(Format::Markdown),
        Some("html") => Ok(Format::Html),
        Some("csv") => Ok(Format::Csv),
        _ => Err(Error::new("a report's name must end in .json, .xml, .md, .html or .csv").in_file(path)),
    }
}

pub fn print(report: &Report, format: Format, console: &Console) -> Result<()> {
    let stdout: Box<dyn Write> =
        if format == Format::Text { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut out = BufWriter::with_capacity(1 << 16, stdout);
    console::written(report::render(report, format, console.view, &mut out).and_then(|()| out.flush()))
}

impl<'a> Output<'a> {
    pub fn new(reports: &'a Reports, console: &'a Console) -> Self {
        let summary = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| reports.github && !path.is_empty());
        Self { reports, console, summary: summary.map(PathBuf::from) }
    }

    /// Does the work only if its report can be written, and returns the exit code. `place` is a path
    /// in the problem, unless the report is a saved one.
    pub fn deliver(&self, kind: ReportKind, place: Option<&Path>, work: &dyn Fn() -> Result<Report>) -> Result<u8> {
        let started = SystemTime::now();
        let writable = self.check_paths();
        // The terminal does not show the commit, and asking git would lengthen a quick run.
        let is_kept = self.reports.format != Format::Text || !self.reports.files.is_empty() || self.reports.github;
        let commit = if is_kept { place.and_then(git::head) } else { None };
        let mut report = writable.clone().and_then(|()| work()).unwrap_or_else(|error| Report::of_error(kind, error));
        if place.is_some() {
            report.header_mut().stamp(started, commit);
        }
        self.console.clear_progress();
        if writable.is_ok() {
            for path in &self.reports.files {
                if let Err(error) = self.write_file(&report, path) {
                    report.header_mut().add_error(error);
                }
            }
        }
        if let Err(error) = self.tell_github(&report) {
            report.header_mut().add_error(error);
        }
        self.console.complain(report.header());
        print(&report, self.reports.format, self.console)?;
        Ok(report.header().exit_code)
    }

    fn write_file(&self, report: &Report, path: &Path) -> Result<()> {
        let format = format_of(path)?;
        let view = View { columns: None, rows: None, ..self.console.view };
        files::replace(path, |out| report::render(report, format, view, out))
    }

    fn check_paths(&self) -> Result<()> {
        for path in &self.reports.files {
            let format = format_of(path)?;
            protect::check_output(path, |text| report::is_rendered(text, format))?;
            let folder = files::folder_of(path);
            if path.is_dir() {
                return Err(Error::new("this is a folder; name a file for the report").in_file(path));
            }
            if !folder.is_dir() {
                return Err(Error::new("cannot write it: its folder does not exist; create that first").in_file(path));
            }
            tempfile::NamedTempFile::new_in(folder).for_file("write it", path)?;
        }
        self.summary.iter().try_for_each(|path| append_to(path).map(drop))
    }

    fn tell_github(&self, report: &Report) -> Result<()> {
        if !self.reports.github {
            return Ok(());
        }
        let workspace = std::env::var_os("GITHUB_WORKSPACE").and_then(|path| fs::canonicalize(path).ok());
        // The runner reads both streams, and standard output may be a document.
        let lines: String =
            github::annotations(report, workspace.as_deref()).iter().map(|line| format!("{line}\n")).collect();
        let _ = if self.reports.format == Format::Text {
            io::stdout().write_all(lines.as_bytes())
        } else {
            io::stderr().write_all(lines.as_bytes())
        };
        let Some(path) = &self.summary else {
            self.console.warn(&"GITHUB_STEP_SUMMARY is not set, so no step summary is written");
            return Ok(());
        };
        let used = fs::metadata(path).map_or(0, |meta| meta.len() as usize);
        append_to(path)?.write_all(github::summary(report, used).as_bytes()).for_file("write it", path)
    }
}

fn append_to(path: &Path) -> Result<File> {
    File::options().append(true).create(true).open(path).for_file("write it", path)
}
