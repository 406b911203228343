//! What a run had no time for.
//!
//! A run that adds cases notes this in the cache, and later runs with the same seed and time stop at the same places.
//! With warm builds they would otherwise get further, and find a gap straight after all the gaps were closed.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::jury::Jury;
use crate::digest::Key;
use crate::error::{Context, Result};
use crate::{files, text};

/// How many were left at the end of each stage's list.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    pub small: usize,
    pub large: usize,
    pub mutants: usize,
}

pub struct Note(PathBuf);

impl Shortfall {
    pub fn in_words(self) -> Option<String> {
        let parts = [(self.small, "small input"), (self.large, "large input"), (self.mutants, "mutant")];
        let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| text::count(count, noun));
        (self != Self::default()).then(|| format!("there was no time for {}; raise --for", text::list(parts, ", ")))
    }
}

impl Note {
    /// An edit to any solver makes it another run.
    pub fn of(jury: &Jury, seed: u64, time: Duration) -> Result<Self> {
        let problem = &jury.referee.problem;
        let key =
            Key::default().add(problem.dir.as_os_str().as_bytes()).add(format!("{} {seed} {time:?}", problem.name));
        let key = jury.members.iter().fold(key, |key, member| key.add(&member.solver.program.made_of.recipe));
        Ok(Self(files::cache_dir()?.join("findings").join(key.hex() + ".cover")))
    }

    pub fn read(&self) -> Shortfall {
        fs::read(&self.0).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn write(&self, shortfall: Shortfall) -> Result<()> {
        fs::create_dir_all(files::folder_of(&self.0)).for_file("write it", &self.0)?;
        files::replace(&self.0, |out| Ok(serde_json::to_writer(out, &shortfall)?))
    }
}
