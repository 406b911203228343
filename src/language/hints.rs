//! Causes that can be recognised in what a compiler or a runtime printed.

use std::path::Path;

use super::driver::{Complaint, Dialect};
use crate::text::pattern;

/// The drivers that are compiled with a solution make the compiler say this around a type that they have no code for.
const REFUSAL: &str = "rj_cannot_pass<";

/// The type that the driver cannot pass, if that is the first thing that the compiler objects to.
pub fn refused_type(complaint: &str) -> Option<String> {
    let first = complaint.lines().find(|line| line.starts_with("error") || line.contains(" error: "))?;
    let (_, rest) = first.split_once(REFUSAL)?;
    Some(rest[..rest.rfind('>')?].trim().replace("__cxx11::", "").replace("__1::", ""))
}

pub struct MissingPackage {
    pub advice: String,
    pub is_on_the_site: bool,
}

impl Complaint<'_> {
    pub(super) fn says(&self, sign: &str) -> bool {
        pattern(sign).is_match(self.text)
    }

    /// The same, of a source that is written for LeetCode.
    pub(super) fn says_of_a_site_source(&self, sign: &str) -> bool {
        self.target.is_some_and(|target| target.is_site_style) && self.says(sign)
    }

    /// The first group of `mark` is the number in the compiler's version.
    pub(super) fn is_older_than(&self, mark: &str, wanted: u32) -> bool {
        pattern(mark)
            .captures(self.version)
            .is_some_and(|found| found[1].parse().is_ok_and(|installed: u32| installed < wanted))
    }
}

impl Dialect {
    /// What to do about a crash that was for want of a package. `tool` is the interpreter.
    pub fn missing_package(&self, log: &str, tool: &Path) -> Option<MissingPackage> {
        let packages = self.packages.as_ref()?;
        let module = log.split_once(packages.sign)?.1.split(['\'', '.']).next()?;
        if module.is_empty() || !module.chars().all(|c| c.is_alphanumeric() || "_-@/".contains(c)) {
            return None;
        }
        let how = (packages.advice)(module, tool);
        Some(MissingPackage {
            advice: format!("it needs `{module}`: {how}, or, if it is a file of your own, paste it in"),
            is_on_the_site: packages.of_the_site.iter().any(|start| module.starts_with(start)),
        })
    }
}
