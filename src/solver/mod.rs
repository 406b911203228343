//! Turning a source into something that runs, and running it.

mod build;
mod cache;
mod compile;
mod driver;
mod headers;
mod language;
mod placeholders;
mod session;
mod source;
mod toolchain;
pub mod worker;

use std::path::PathBuf;

pub use build::{Recipe, build};
pub use cache::{Key, entry as cache_entry};
pub use language::{Language, Languages};
pub use session::{Request, Sessions, State};
pub use toolchain::{find_program, find_toolchain};

use crate::error::Error;
use crate::process::{Breach, Command, Finished};
use crate::text::Replacements;
use crate::verdict::Verdict;

/// Where a solver, or any other program of a problem, comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A source file, a folder of them, or an executable.
    Path { path: PathBuf, choices: Choices },
    /// Compiled into `host`, or into this binary if there is none.
    Registered { problem: &'static str, name: String, host: Option<PathBuf> },
    /// Registered, but edited since this binary was built.
    Stale(Error),
}

/// What is stated of a source, and so is not guessed.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub language: Option<String>,
    /// The file of a folder where the program starts.
    pub entry: Option<String>,
}

impl Source {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self::Path { path: path.into(), choices: Choices::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Program,
    /// `reloads` if its driver can give it fresh state without a new process.
    Function {
        reloads: bool,
    },
    Registered {
        name: String,
    },
}

/// Something ready to run.
#[derive(Clone, Debug)]
pub struct Solver {
    pub command: Command,
    pub style: Style,
    pub remark: Option<Remark>,
    /// Scratch names in its messages, with the user's names for them.
    renames: Replacements,
    /// What its runtime prints when it gives up on memory before the judge does.
    out_of_memory: Vec<String>,
}

/// Why a source runs as a program in a function-style problem, which may explain its failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    NoSolution,
    NoDriver,
}

impl Remark {
    pub fn text(self) -> &'static str {
        match self {
            Self::NoSolution => {
                "the file defines no function named `solution`, so it was taken for a program that reads stdin"
            }
            Self::NoDriver => {
                "functions cannot be called in this language, so it was taken for a program that reads stdin"
            }
        }
    }
}

/// Why a solver gave no answer.
#[derive(Clone, Debug)]
pub struct Fail {
    pub verdict: Verdict,
    pub message: String,
}

impl Fail {
    fn skip(why: impl Into<String>) -> Self {
        Self { verdict: Verdict::Skip, message: why.into() }
    }
}

impl Solver {
    /// What is wrong with how a run ended, if anything.
    pub fn diagnose(&self, run: &Finished) -> Option<Fail> {
        let limits = &self.command.limits;
        let verdict = match run.end.breach {
            Some(Breach::Cpu | Breach::Wall) => Verdict::Tle,
            Some(Breach::Memory) => Verdict::Mle,
            Some(Breach::Output) => Verdict::Ole,
            None if run.end.code() == Some(0) => return None,
            None if self.out_of_memory.iter().any(|sign| run.log.contains(sign)) => {
                return Some(Fail {
                    verdict: Verdict::Mle,
                    message: format!("ran out of memory under the limit of {}", limits.memory),
                });
            }
            None => Verdict::Re,
        };
        Some(Fail { verdict, message: run.end.describe(limits) })
    }

    /// Puts the user's own file names into a traceback or a compiler's message.
    pub fn in_users_terms(&self, text: String) -> String {
        self.renames.apply(text)
    }
}
