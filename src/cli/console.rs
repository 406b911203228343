//! Standard error: progress, warnings and errors. And plain text on standard output.

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::args::Cli;
use crate::decode::{Clean, Content};
use crate::error::{Context, Error, Result};
use crate::progress::Progress;
use crate::report::{Detail, View};
use crate::results::Header;
use crate::verdict::{Exit, Verdict};
use crate::{process, text};

/// More complaints than this are counted, unless `-v` is given.
const MOST_SHOWN: usize = 30;

#[derive(Default)]
pub struct Console {
    pub view: View,
    shows_progress: bool,
    bar: OnceLock<ProgressBar>,
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn written(result: io::Result<()>) -> Result<()> {
    result.or_else(|cause| {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(Error::io("write to standard output", &cause))
        }
    })
}

/// Whether standard output is a pipe that nobody reads any more.
pub fn is_output_closed() -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

pub fn print(text: &str) -> Result<()> {
    written(anstream::stdout().write_all(text.as_bytes()))
}

impl Console {
    pub fn new(cli: &Cli) -> Self {
        match cli.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        let detail = match (cli.quiet, cli.verbose) {
            (true, _) => Detail::Quiet,
            (_, 0) => Detail::Usual,
            _ => Detail::Verbose,
        };
        let columns = rustix::termios::tcgetwinsize(io::stdout())
            .ok()
            .map(|size| usize::from(size.ws_col))
            .filter(|&columns| columns > 0);
        Self {
            view: View { detail, columns, rows: None },
            shows_progress: !cli.quiet && io::stderr().is_terminal(),
            bar: OnceLock::new(),
        }
    }

    /// One that starts each report on a clear screen, and keeps it to that.
    pub fn for_one_screen(&self) -> Self {
        let rows = rustix::termios::tcgetwinsize(io::stdout()).ok().map(|size| usize::from(size.ws_row));
        let rows = rows.filter(|&rows| rows > 8 && self.view.detail != Detail::Verbose);
        if rows.is_some() {
            let _ = io::stdout().write_all(b"\x1b[H\x1b[2J").and_then(|()| io::stdout().flush());
        }
        // The notes before and after it take three.
        Self {
            view: View { rows: rows.map(|rows| rows - 3), ..self.view },
            shows_progress: self.shows_progress,
            bar: OnceLock::new(),
        }
    }

    pub fn clear_progress(&self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }

    fn say(&self, label: &str, color: AnsiColor, message: &dyn std::fmt::Display) {
        self.clear_progress();
        let style = color.on_default().bold();
        // The bar keeps a quoted line from being read as a command by a CI runner.
        let message = text::escape(&message.to_string()).replace('\n', "\n  │ ").replace("##[", "## [");
        let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
    }

    pub fn note(&self, message: &str) {
        if self.view.detail > Detail::Quiet {
            self.say("note", AnsiColor::Cyan, &message);
        }
    }

    /// How a run ended. With no answer to compare, one that went well is not called accepted.
    pub fn verdict(&self, verdict: Verdict, details: &str) {
        match verdict {
            Verdict::Ac if self.view.detail == Detail::Quiet => {}
            Verdict::Ac => self.say("OK", AnsiColor::Green, &details),
            _ => self.say(&verdict.to_string(), AnsiColor::Red, &details),
        }
    }

    /// A file's text, or else all of standard input.
    pub fn read_input(&self, path: Option<&Path>) -> Result<Vec<u8>> {
        if let Some(path) = path.filter(|path| *path != Path::new("-")) {
            return Content::File(path.into()).bytes(u64::MAX);
        }
        if io::stdin().is_terminal() {
            self.note("type or paste the input, then press Ctrl-D");
        }
        let mut input = Vec::new();
        Clean::new(io::stdin())
            .and_then(|mut clean| clean.read_to_end(&mut input))
            .for_file("read it", Path::new("standard input"))?;
        Ok(input)
    }

    pub fn warn(&self, warning: &dyn std::fmt::Display) {
        self.say("warning", AnsiColor::Yellow, warning);
    }

    /// Returns the exit code that the error calls for.
    pub fn fail(&self, error: &Error) -> u8 {
        if error.exit() != Exit::Interrupted {
            self.say("error", AnsiColor::Red, error);
        }
        error.exit() as u8
    }

    pub fn complain(&self, header: &Header) {
        static GAPS_TOLD: Once = Once::new();
        let gaps = process::sandbox_gaps();
        if !gaps.is_empty() {
            GAPS_TOLD.call_once(|| {
                self.warn(&format!("this system has no full sandbox, so solvers can {}", gaps.join(", and ")))
            });
        }
        let most = if self.view.detail == Detail::Verbose { usize::MAX } else { MOST_SHOWN };
        header.warnings.iter().take(most).for_each(|warning| self.warn(warning));
        header.errors.iter().take(most).for_each(|error| _ = self.fail(error));
        let hidden = header.warnings.len().saturating_sub(most) + header.errors.len().saturating_sub(most);
        if hidden > 0 {
            self.warn(&format!("{hidden} more are not shown; -v shows them all"));
        }
    }
}

impl Progress for Console {
    fn tell(&self, news: &str) {
        self.note(news);
    }
    fn begin(&self, stage: &str, steps: usize) {
        if !self.shows_progress {
            return;
        }
        let style = || {
            ProgressStyle::with_template("{msg} [{bar:30}] {percent:>3}% {elapsed}")
                .map(|style| style.progress_chars("=> "))
        };
        let bar = self.bar.get_or_init(|| style().into_iter().fold(ProgressBar::new(0), ProgressBar::with_style));
        bar.reset();
        bar.set_length(steps.max(1) as u64);
        bar.set_message(stage.to_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
    }

    fn reach(&self, step: usize) {
        self.bar.get().into_iter().for_each(|bar| bar.set_position(step as u64));
    }

    fn advance(&self) {
        self.bar.get().into_iter().for_each(|bar| bar.inc(1));
    }
}
