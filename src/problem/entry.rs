//! A solver as a problem lists it, before it is built.

use std::path::PathBuf;

use crate::score::{Demand, is_within};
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
    /// Scopes, each with whether its cases count where the time limit is derived. The last that matches decides.
    pub timed_on: Vec<(String, bool)>,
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

    pub fn is_timed_on(&self, case: &str) -> bool {
        self.timed_on.iter().rfind(|(scope, _)| is_within(case, scope)).is_some_and(|(_, counts)| *counts)
    }
}
