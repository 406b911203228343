//! The solvers of a folder: the registered ones, and the sources in `solutions/` or in the folder itself.

use std::path::{Path, PathBuf};

use super::programs::{COMPANIONS, is_program};
use super::{Folder, Reader, Reading};
use crate::decode;
use crate::error::{Error, Result};
use crate::files::{self, Listed};
use crate::problem::entry::{Entry, LIST};
use crate::solver::Source;

pub struct Sources;

impl Reader for Sources {
    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let (dir, helpers) = (folder.dir.join("solutions"), &folder.settings.helpers);
        let (mut solvers, mut warnings) = (registered(folder, &dir)?, Vec::new());
        let registered_files: Vec<_> = solvers.iter().filter_map(|entry| entry.path.clone()).collect();
        let (own_folder, mut generators) = (dir.is_dir(), Vec::new());
        let found = if own_folder { files::sorted(&dir, usize::MAX)? } else { files::sorted(folder.dir, 1)? };
        for Listed { path, name } in found {
            if name == LIST || helpers.includes(&path) || registered_files.contains(&path) {
                continue;
            }
            let known = folder.settings.languages.for_file(&path).is_some();
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            match helper_role(&path).filter(|_| known && !own_folder && !is_named_after(folder.dir, &path)) {
                Some(role @ ("checker" | "interactor")) if helpers.protocol.is_none() => {
                    let advice = format!(
                        "this is not used; to use it, set `{role}` and `protocol` under [compare] in judge.toml"
                    );
                    warnings.push(Error::new(advice).in_file(&path));
                }
                Some("generator") => generators.push(path),
                Some(_) => {}
                None if known || (own_folder && is_program(&path)) => solvers.push(Entry::file(name, path)),
                None if own_folder && !COMPANIONS.contains(&extension.as_str()) => {
                    let advice =
                        "this is not judged; add its language under [languages] in judge.toml, or make it executable";
                    warnings.push(Error::new(advice).in_file(&path));
                }
                None => {}
            }
        }
        if own_folder {
            generators = files::children(folder.dir)?.into_iter().map(|file| file.path).collect();
        }
        let is_plainly_named =
            |path: &PathBuf| path.file_stem().is_some_and(|stem| stem == "gen" || stem == "generator");
        generators.retain(|path| is_plainly_named(path) && folder.settings.languages.for_file(path).is_some());
        let lone_generator = generators.pop().filter(|_| generators.is_empty());
        Ok(Reading { solvers, warnings, lone_generator, ..Reading::default() })
    }
}

/// As `height-checker.py` is in `1051-height-checker`.
fn is_named_after(dir: &Path, source: &Path) -> bool {
    let title = files::file_name(dir);
    let title = title.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    title.contains('-') && files::file_name(source).contains(title)
}

/// The job that a file's name announces.
fn helper_role(path: &Path) -> Option<&'static str> {
    let stem = path.file_stem()?.to_string_lossy().to_lowercase();
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-');
    // A verb counts only as the whole name, since `check_prime` is a solver.
    let roles: [(&str, &[&str], &[&str]); 4] = [
        ("generator", &["gen", "generator"], &["generate"]),
        ("checker", &["checker"], &["check", "chk"]),
        ("interactor", &["interactor"], &["interact"]),
        ("validator", &["validator", "verifier"], &["validate", "val"]),
    ];
    let fits = |nouns: &[&str], verbs: &[&str]| {
        verbs.contains(&stem) || stem.split(['_', '-', '.']).any(|word| nouns.contains(&word))
    };
    roles.into_iter().find(|(_, nouns, verbs)| fits(nouns, verbs)).map(|(role, ..)| role)
}

fn registered(folder: &Folder, dir: &Path) -> Result<Vec<Entry>> {
    let Some(builtin) = folder.settings.builtin else { return Ok(Vec::new()) };
    let registry = builtin.solvers();
    let has_sources = dir.join(LIST).is_file();
    let edited = |file: &str, built: &str| {
        let path = dir.join(file);
        let same =
            decode::read_text(&path).is_ok_and(|now| now.lines().eq(built.trim_start_matches('\u{feff}').lines()));
        (has_sources && !same).then(|| {
            Error::new("this differs from what this rj was built from; use `cargo run` to rebuild it").in_file(&path)
        })
    };
    if let Some(error) = edited(LIST, registry.list_source) {
        return Err(error);
    }
    let entries = registry.solvers.iter().map(|solver| {
        let built = Source::Registered { problem: builtin.id(), name: solver.name.clone(), host: None };
        Entry {
            source: edited(&solver.file, solver.source).map_or(built, Source::Stale),
            path: has_sources.then(|| dir.join(&solver.file)),
            // A folder that is only recognised by its number is there for its own sources.
            listed: folder.settings.config.keys.builtin.is_some(),
            ..Entry::file(solver.name.clone(), dir.join(&solver.file))
        }
    });
    Ok(entries.collect())
}
