//! From a source to a program: choose the language, build through the cache, and form the command.

mod access;
mod assemble;
mod cache;
mod compiler;
mod complaint;
mod crates;
mod dependencies;
mod headers;
mod installation;
mod layout;
mod placeholders;
mod prebuilt;
mod program;
mod reads;
mod recipe;
mod refusals;
mod relocation;
mod secrets;
mod source;
mod trim;

use std::path::{Path, PathBuf};

pub use cache::entry as cache_entry;
pub use dependencies::{consult, consulted};
pub use program::Program;
pub use recipe::{Profile, Recipe};
pub use relocation::Relocation;
pub use secrets::{Secrets, is_library};
pub use trim::{PROJECTS, cache_bound, release_cache};

use crate::error::{Context, Result};
use crate::files;
use crate::language::{Language, Languages};
use crate::verdict::{Fail, Verdict};

/// The inner failure is the source's own: CE, or SKIP.
pub type Built<T> = Result<Result<T, Fail>>;

/// What is stated of a source, and so is not guessed.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub language: Option<String>,
    /// The file of a folder where the program starts.
    pub entry: Option<String>,
    /// The text that is built in place of a lone file's own.
    pub edited: Option<String>,
    /// Files that are built with it, such as a grader.
    pub companions: Vec<PathBuf>,
    /// Whether its language's faster variant is tried first, as PyPy is on Kattis.
    pub prefers_faster: bool,
}

/// `path` is a source file, a folder of them, or an executable.
pub fn build(path: &Path, choices: &Choices, recipe: &Recipe) -> Built<Program> {
    let inside = if path.is_dir() { files::sorted(path, usize::MAX)? } else { Vec::new() };
    if inside.iter().any(|file| file.name == "build" || file.name == "run") {
        return Ok(match compiler::by_script(path, &inside, recipe.constants, recipe.hidden())? {
            Ok(dir) => {
                let mut program = recipe.executable(&dir.join("run"), Some(&dir));
                program.made_of.paths.push(std::path::absolute(path).for_file("find it", path)?);
                Ok(program.built_in(dir, true))
            }
            Err(complaint) => Err(Fail::new(Verdict::Ce, complaint)),
        });
    }
    match language_of(path, choices, recipe.languages)? {
        Some(language) => {
            let limits = match language.driver {
                Some(driver) if recipe.extends_limits => (driver.extended)(recipe.limits),
                _ => recipe.limits,
            };
            source::build(path, language, choices, &Recipe { limits, ..*recipe })
        }
        None if files::is_executable(path) => {
            let path = std::path::absolute(path).for_file("find it", path)?;
            let mut program = recipe.executable(&path, None);
            program.made_of.paths.push(path);
            Ok(Ok(program))
        }
        None => Ok(Err(Fail::skip(
            "no language is known for it; add one under [languages] in judge.toml, or make it executable",
        ))),
    }
}

pub fn language_of<'a>(path: &Path, choices: &Choices, languages: &'a Languages) -> Result<Option<&'a Language>> {
    let inside = if path.is_dir() { files::sorted(path, usize::MAX)? } else { Vec::new() };
    let mut names = choices.entry.iter().map(Path::new).chain(inside.iter().map(|file| &*file.path)).chain([path]);
    let by_extension = names.find_map(|file| languages.for_file(file));
    let stated = choices.language.as_ref().and_then(|name| languages.named(name));
    Ok(stated.or_else(|| Some(languages.by_first_line(path, by_extension?))))
}
