//! A reader for each kind of thing that a folder may hold. Each returns what it knows, and leaves the folder
//! as it is. Only Polygon's runs anything: it makes the tests that a package lacks, in the build cache.

mod cargo_compete;
mod case_files;
mod cph;
mod leetcode;
mod package;
mod polygon;
mod programs;
mod reading;
mod readme;
mod sources;
mod statement;
mod yaml;

use std::path::{Path, PathBuf};

pub use case_files::{CaseFiles, case_folders, is_named_for_cases};
pub use leetcode::TOLERANCE as SITE_TOLERANCE;
pub use reading::{Reading, TimeRule, not_judged};
pub use readme::path_in as readme_in;
pub use sources::OwnSources;
pub use statement::{Statements, by_name as statement_by_name};

use super::config;
use super::format::Format;
use super::settings::Settings;
use crate::error::Result;
use crate::interface::Function;
use crate::language::Languages;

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

/// A problem that a tool keeps for one source, in a folder that may hold many.
pub struct Single {
    pub name: String,
    pub sources: Vec<PathBuf>,
    /// Of the tool's own file.
    pub reader: Option<Box<dyn Reader>>,
}

pub fn singles(dir: &Path, languages: &Languages) -> Vec<Single> {
    if is_package(dir) {
        return Vec::new();
    }
    let mut all: Vec<Single> = leetcode::singles(dir, languages).collect();
    for single in cph::singles(dir).into_iter().chain(cargo_compete::singles(dir)) {
        if !all.iter().any(|known| known.name == single.name) {
            all.push(single);
        }
    }
    all
}

/// The readers that apply to `dir`, in the order in which their cases run. `named` is the statement that the user named.
pub fn open(dir: &Path, named: Option<&Path>, skipped: &[PathBuf]) -> Vec<Box<dyn Reader>> {
    let package: Option<Box<dyn Reader>> = match polygon::descriptor(dir) {
        _ if package::is_package(dir) => Some(Box::new(package::Package)),
        descriptor => descriptor.map(|path| Box::new(polygon::Polygon(path)) as _),
    };
    match package {
        // `rj add` gives a package a `cases/` too.
        Some(package) if dir.join("cases").is_dir() => vec![Box::new(case_files::CaseFiles::in_cases(dir)), package],
        Some(package) => vec![package],
        None => {
            let page = named.map(Path::to_owned).or_else(|| page_in(dir));
            let of_functions: Box<dyn Reader> = match leetcode::Statement::find(dir, page.as_deref()) {
                Some(statement) => Box::new(statement),
                None => Box::new(readme::Readme::parse(page.or_else(|| readme_in(dir)))),
            };
            vec![Box::new(sources::Sources), of_functions, Box::new(case_files::CaseFiles::find(dir, skipped))]
        }
    }
}

/// A text whose name says that it is the statement.
fn page_in(dir: &Path) -> Option<PathBuf> {
    statement_by_name(dir).filter(|path| crate::page::is_page(path))
}

/// Whether all that lies below the folder belongs to it.
pub fn is_package(dir: &Path) -> bool {
    package::is_package(dir) || polygon::descriptor(dir).is_some()
}

/// Whether the folder says that it is a problem, and so is that of the folders below it too.
pub fn is_declared(dir: &Path) -> bool {
    dir.join(config::FILE).is_file()
        || is_package(dir)
        || dir.join("cases").is_dir()
        || !cargo_compete::suites_in(dir).is_empty()
}

/// Whether more shows it to be a problem than a pair of files, which a solver's author may have left anywhere.
pub fn is_surely_problem(dir: &Path) -> bool {
    if is_declared(dir) {
        return true;
    }
    let page = page_in(dir);
    leetcode::Statement::find(dir, page.as_deref()).is_some()
        || readme::has_examples(page.or_else(|| readme_in(dir)).as_deref())
        || statement::has_examples(dir)
        || !cph::files_in(dir).is_empty()
        || leetcode::singles(dir, &Languages::embedded()).next().is_some()
}

pub fn is_problem(dir: &Path) -> bool {
    is_surely_problem(dir) || case_files::loose_pairs(dir, &[]).iter().any(|place| place.may_hold_cases())
}
