//! A reader for each kind of thing that a folder may hold. Each returns what it knows, and changes nothing.

mod case_files;
mod html;
mod leetcode;
mod package;
mod programs;
mod reading;
mod readme;
mod sources;

use std::path::Path;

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
pub fn open(dir: &Path) -> Vec<Box<dyn Reader>> {
    match package::is_package(dir) {
        // `rj add` gives a package a `cases/` too.
        true if dir.join("cases").is_dir() => {
            vec![Box::new(case_files::CaseFiles::find(dir)), Box::new(package::Package)]
        }
        true => vec![Box::new(package::Package)],
        false => vec![
            Box::new(sources::Sources),
            match leetcode::Statement::find(dir) {
                Some(statement) => Box::new(statement),
                None => Box::new(readme::Readme::parse(dir)),
            },
            Box::new(case_files::CaseFiles::find(dir)),
        ],
    }
}

/// Whether the folder says that it is a problem, and so is that of the folders below it too.
pub fn is_declared(dir: &Path) -> bool {
    dir.join(config::FILE).is_file() || package::is_package(dir) || dir.join("cases").is_dir()
}

pub fn is_problem(dir: &Path) -> bool {
    is_declared(dir)
        || leetcode::Statement::find(dir).is_some()
        || readme::has_examples(dir)
        || case_files::loose_pairs(dir).is_some()
}
