//! A solver as a problem lists it, before it is built.

use std::path::PathBuf;

use crate::score::Demand;
use crate::solver::Source;
use crate::verdict::Expectation;

/// The file in `solutions/` that lists the registered solvers.
pub const LIST: &str = "mod.rs";

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub source: Source,
    /// Its file or folder, if it has one here.
    pub path: Option<PathBuf>,
    pub expect: Expectation,
    /// Whether it runs when no solver is named.
    pub listed: bool,
    /// Whether its name is a path typed on the command line.
    pub typed: bool,
    pub demands: Vec<Demand>,
    /// The scopes of the cases whose times count where the time limit is derived.
    pub timed_on: Vec<String>,
}

impl Entry {
    pub fn file(name: String, path: PathBuf) -> Self {
        Self {
            name,
            source: Source::at(&path),
            path: Some(path),
            expect: Expectation::default(),
            listed: true,
            typed: false,
            demands: Vec::new(),
            timed_on: Vec::new(),
        }
    }
}
