//! A reader for each kind of thing that a folder may hold. Each returns what it knows, and leaves the folder
//! as it is. Only Polygon's runs anything: it makes the tests that a package lacks, in the build cache.

mod case_files;

mod leetcode;
mod package;
mod polygon;
mod programs;
mod reading;
mod readme;
mod sources;

use std::path::{Path, PathBuf};

pub use case_files::{case_folders, is_named_for_cases};
pub use leetcode::TOLERANCE as SITE_TOLERANCE;
pub use reading::{Reading, TimeRule};
pub use readme::path_in as readme_in;

use super::config;
use super::format::Format;
use super::settings::Settings;
use crate::error::Result;
use crate::interface::Function;

/// What is settled before anything is read.
pub struct Folder<'a> {
    pub dir: &'a Path,
    pub settings: &'a Settings,
    pub format: Format<'a>,
}

pub trait Reader {
    /// The function, if its files show one.
    fn function(&self) -> Option<Function> {
        None
    }

    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading>;
}

/// The readers that apply to `dir`, in the order in which their cases run.
pub fn open(dir: &Path, skipped: &[PathBuf]) -> Vec<Box<dyn Reader>> {
    let package: Option<Box<dyn Reader>> = match polygon::descriptor(dir) {
        _ if package::is_package(dir) => Some(Box::new(package::Package)),
        descriptor => descriptor.map(|path| Box::new(polygon::Polygon(path)) as _),
    };
    match package {
        // `rj add` gives a package a `cases/` too.
        Some(package) if dir.join("cases").is_dir() => vec![Box::new(case_files::CaseFiles::own(dir)), package],
        Some(package) => vec![package],
        None => vec![
            Box::new(sources::Sources),
            match leetcode::Statement::find(dir) {
                Some(statement) => Box::new(statement),
                None => Box::new(readme::Readme::parse(dir)),
            },
            Box::new(case_files::CaseFiles::find(dir, skipped)),
        ],
    }
}

/// Whether all that lies below the folder belongs to it.
pub fn is_package(dir: &Path) -> bool {
    package::is_package(dir) || polygon::descriptor(dir).is_some()
}

/// Whether the folder says that it is a problem, and so is that of the folders below it too.
pub fn is_declared(dir: &Path) -> bool {
    dir.join(config::FILE).is_file() || is_package(dir) || dir.join("cases").is_dir()
}

/// Whether more shows it to be a problem than a pair of files, which a solver's author may have left anywhere.
pub fn is_surely_problem(dir: &Path) -> bool {
    is_declared(dir) || leetcode::Statement::find(dir).is_some() || readme::has_examples(dir)
}

pub fn is_problem(dir: &Path) -> bool {
    is_surely_problem(dir) || case_files::loose_pairs(dir, &[]).iter().any(|place| !place.paired.pairs.is_empty())
}
