//! Finding a package's validators and graders.

use std::path::{Path, PathBuf};

use crate::check::Protocol;
use crate::error::Result;
use crate::files;
use crate::language::Languages;
use crate::problem::helpers::Helpers;
use crate::problem::readers::{self, Reading};

/// The files and folders in `dir` that can be built or run. Headers and notes lie among them.
pub fn programs(languages: &Languages, dir: &Path) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        let is_source =
            |path: &Path| languages.for_file(path).is_some() || path.ends_with("run") || path.ends_with("build");
        if path.is_dir() {
            files::walk(path, usize::MAX).flatten().any(|file| is_source(&file.path))
        } else {
            is_source(path) || readers::programs::is_program(path)
        }
    };
    Ok(files::children(dir)?.into_iter().map(|entry| entry.path).filter(is_program).collect())
}

pub fn add_output_validators(
    helpers: &mut Helpers,
    dir: &Path,
    languages: &Languages,
    interactive: bool,
) -> Result<()> {
    let single = dir.join("output_validator");
    let mut found = programs(languages, &single)?;
    // The folder is the program, unless it only wraps one.
    if found.iter().any(|path| path.is_file()) {
        found = vec![single];
    } else if found.is_empty() {
        found = programs(languages, &dir.join("output_validators"))?;
    }
    helpers.protocol = (!found.is_empty()).then_some(Protocol::Kattis);
    if interactive {
        helpers.interactor = found.into_iter().next();
    } else {
        helpers.checkers = found;
    }
    Ok(())
}

pub fn add_input_validators(reading: &mut Reading, dir: &Path, languages: &Languages) -> Result<()> {
    reading.helpers.package_validators = true;
    for dir in ["input_validators", "input_format_validators"].map(|name| dir.join(name)) {
        let needs_interpreter = |name: &str| name.ends_with(".ctd") || name.ends_with(".viva");
        let mut found = programs(languages, &dir)?;
        found.retain(|path| !needs_interpreter(&files::file_name(path)));
        reading.helpers.validators.extend(found);
        for file in files::children(&dir)?.iter().filter(|file| needs_interpreter(&file.name)) {
            reading.notes.push(format!("the input validator {} is not run: its language is not supported", file.name));
        }
    }
    Ok(())
}
