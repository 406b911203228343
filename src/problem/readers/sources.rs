//! The solvers of a folder: the registered ones, and the sources in `solutions/` or in the folder itself.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::programs::{COMPANIONS, DOCUMENTS, is_program};
use super::reading::not_judged;
use super::{Folder, Reader, Reading, is_surely_problem};
use crate::decode;
use crate::error::{Error, Result};
use crate::files::{self, Listed};
use crate::problem::bundles::bundled;
use crate::problem::entry::{Entry, LIST};
use crate::solver::Source;

pub struct Sources;

/// Just these.
pub struct OwnSources(pub Vec<PathBuf>);

impl Reader for OwnSources {
    fn read(self: Box<Self>, _: &Folder) -> Result<Reading> {
        let solvers = self.0.into_iter().map(|path| Entry::file(files::file_name(&path), path));
        Ok(Reading { solvers: solvers.collect(), ..Reading::default() })
    }
}

/// Sources in languages that `rj` has no row for. Any other file beside the cases may be anything.
const OTHER_LANGUAGES: &str =
    "rb swift scala hs php lua pl ml dart nim zig ex exs erl rkt d jl pas sh r f90 clj lisp fs cr";

impl Reader for Sources {
    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let solutions = folder.dir.join("solutions");
        let mut reading = Reading { solvers: registered(folder, &solutions)?, ..Reading::default() };
        let mut beside = files::sorted(folder.dir, 1)?;
        beside.retain(|file| !folder.settings.helpers.includes(&file.path));
        let (sources, others): (Vec<_>, Vec<_>) =
            beside.into_iter().partition(|file| folder.settings.languages.for_file(&file.path).is_some());
        let is_generator =
            |file: &&Listed| file.path.file_stem().is_some_and(|stem| stem == "gen" || stem == "generator");
        if let [only] = sources.iter().filter(is_generator).collect::<Vec<_>>()[..] {
            reading.lone_generator = Some(only.path.clone());
        }
        if solutions.is_dir() {
            read_solutions(folder, &solutions, &mut reading)?;
            let outside = sources.into_iter().filter(|file| reading.lone_generator.as_ref() != Some(&file.path));
            reading
                .notes
                .extend(not_judged(outside.map(|file| file.name), "only the sources in solutions/ are solvers"));
        } else {
            read_beside(folder, sources, &mut reading);
            let is_source = |file: &Listed| OTHER_LANGUAGES.split(' ').any(|ending| extension_of(&file.path) == ending);
            let unknown = others.into_iter().filter(is_source).map(|file| file.name);
            reading.notes.extend(not_judged(unknown, "add its language under [languages] in judge.toml"));
        }
        Ok(reading)
    }
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read_solutions(folder: &Folder, dir: &Path, reading: &mut Reading) -> Result<()> {
    let registered_files: Vec<_> = reading.solvers.iter().filter_map(|entry| entry.path.clone()).collect();
    let mut is_problem: HashMap<PathBuf, bool> = HashMap::new();
    let mut found = Vec::new();
    let mut documents = Vec::new();
    for Listed { path, name } in files::sorted(dir, usize::MAX)? {
        let is_the_list = name == LIST && folder.settings.builtin.is_some();
        // A problem that lies here is judged by itself.
        let mut above = path.ancestors().skip(1).take_while(|folder| *folder != dir);
        let is_anothers =
            above.any(|folder| *is_problem.entry(folder.into()).or_insert_with(|| is_surely_problem(folder)));
        if is_the_list || is_anothers || folder.settings.helpers.includes(&path) || registered_files.contains(&path) {
            continue;
        }
        if name == LIST {
            reading.notes.extend(not_judged([name], "that name is reserved for the list of registered solvers"));
        } else if folder.settings.languages.for_file(&path).is_some() || is_program(&path) {
            found.push(Entry::file(name, path));
        } else if !COMPANIONS.contains(&extension_of(&path).as_str()) {
            let advice = "this is not judged; add its language under [languages] in judge.toml, or make it executable";
            reading.warnings.push(Error::new(advice).in_file(&path));
        } else if DOCUMENTS.contains(&extension_of(&path).as_str()) {
            documents.push(name);
        }
    }
    reading.notes.extend(not_judged(folders_without_solver(&documents, &found), "there is no source in such a folder"));
    reading.solvers.extend(bundled(found, dir, &folder.settings.languages));
    Ok(())
}

/// Of the folders in `solutions/` that hold these documents. Each may be a student's, who must not go unnoticed.
fn folders_without_solver(documents: &[String], solvers: &[Entry]) -> BTreeSet<String> {
    let folder_of = |name: &String| Some(format!("{}/", name.split_once('/')?.0));
    let with_solver: BTreeSet<String> = solvers.iter().filter_map(|solver| folder_of(&solver.name)).collect();
    documents.iter().filter_map(folder_of).filter(|folder| !with_solver.contains(folder)).collect()
}

/// With no `solutions/`, the solvers lie among the problem's own programs.
fn read_beside(folder: &Folder, sources: Vec<Listed>, reading: &mut Reading) {
    for Listed { path, name } in sources {
        match helper_role(&path).filter(|_| !is_named_after(folder.dir, &path)) {
            Some(role @ ("checker" | "interactor")) if folder.settings.helpers.protocol.is_none() => {
                let advice = format!(
                    "this is not used; to use it, set `{role}` and `protocol` under [compare] in judge.toml, or to judge it, name it"
                );
                reading.warnings.push(Error::new(advice).in_file(&path));
            }
            Some(role) => {
                let why = format!("by its name it is the {role}, but `rj judge FILE` judges any file");
                reading.notes.extend(not_judged([name], &why));
            }
            None => reading.solvers.push(Entry::file(name, path)),
        }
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
