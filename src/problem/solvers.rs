//! Finding a problem's solvers, and what is expected of each.

use std::path::{Path, PathBuf};

use super::config::Config;
use super::{Problem, select};
use crate::decode;
use crate::error::{Context, Error, Result, suggestion};
use crate::files::{self, Found};
use crate::solver::Source;
use crate::text;
use crate::verdict::Expectation;

const LIST: &str = "mod.rs";
/// What lies among solutions without being one.
const COMPANIONS: [&str; 20] = [
    "", "md", "txt", "h", "hpp", "hh", "inc", "json", "toml", "yaml", "in", "out", "ans", "o", "class", "pyc", "pdf",
    "png", "log", "pdb",
];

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
        }
    }
}

pub fn discover(problem: &mut Problem, builtin_declared: bool) -> Result<()> {
    let dir = problem.dir.join("solutions");
    add_registered(problem, &dir, builtin_declared)?;
    let own_folder = dir.is_dir();
    let found = if own_folder { files::sorted(&dir, usize::MAX)? } else { files::sorted(&problem.dir, 1)? };
    for Found { path, name } in found {
        if name == LIST
            || problem.is_helper(&path)
            || problem.solvers.iter().any(|entry| entry.path.as_ref() == Some(&path))
        {
            continue;
        }
        let known = problem.languages.for_file(&path).is_some();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match helper_role(&path).filter(|_| known && !own_folder) {
            Some(role @ ("checker" | "interactor")) if problem.helpers.protocol.is_none() => {
                let advice =
                    format!("this is not used; to use it, set `{role}` and `protocol` under [compare] in judge.toml");
                problem.warnings.push(Error::new(advice).in_file(&path));
            }
            Some(_) => {}
            None if known || (own_folder && is_program(&path)) => problem.solvers.push(Entry::file(name, path)),
            None if own_folder && !COMPANIONS.contains(&extension.as_str()) => {
                let advice =
                    "this is not judged; add its language under [languages] in judge.toml, or make it executable";
                problem.warnings.push(Error::new(advice).in_file(&path));
            }
            None => {}
        }
    }
    Ok(())
}

/// Some disks and archives mark every file executable, notes and headers too.
fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    files::is_executable(path)
        && (extension.is_empty()
            || extension == "out"
            || !COMPANIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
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

fn add_registered(problem: &mut Problem, dir: &Path, listed: bool) -> Result<()> {
    let Some(builtin) = problem.builtin else { return Ok(()) };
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
    for solver in &registry.solvers {
        let built = Source::Registered { problem: builtin.id(), name: solver.name.clone(), host: None };
        let source = edited(&solver.file, solver.source).map_or(built, Source::Stale);
        let path = has_sources.then(|| dir.join(&solver.file));
        problem.solvers.push(Entry {
            name: solver.name.clone(),
            source,
            path,
            expect: Expectation::default(),
            listed,
            typed: false,
        });
    }
    Ok(())
}

/// Applies the `[solvers]` tables. A key is a solver filter, or a path from the problem's folder.
pub fn configure(problem: &mut Problem, config: &Config) -> Result<()> {
    let mut tables: Vec<_> = config.keys.solvers.iter().collect();
    tables.sort_by_key(|(key, _)| key.span().start);
    for (key, keys) in tables {
        let names: Vec<&str> = problem.solvers.iter().map(|entry| entry.name.as_str()).collect();
        let mut picked = select::matches(key.get_ref(), &names);
        if !picked.contains(&true) {
            let unknown = config
                .fault(key, format!("there is no solver `{}`{}", key.get_ref(), suggestion(key.get_ref(), names)));
            let path = Some(problem.dir.join(key.get_ref())).filter(|path| path.is_file()).ok_or(unknown)?;
            picked = problem.solvers.iter().map(|entry| entry.path.as_ref() == Some(&path)).collect();
            if !picked.contains(&true) {
                problem.solvers.push(Entry { listed: false, ..Entry::file(key.get_ref().clone(), path) });
                picked.push(true);
            }
        }
        if let Some(name) = keys.language.as_ref().filter(|name| problem.languages.named(name.get_ref()).is_none()) {
            let known = text::list(problem.languages.all().iter().map(|language| &language.name), ", ");
            return Err(config.fault(name, format!("there is no language `{}`; use one of {known}", name.get_ref())));
        }
        for (entry, _) in problem.solvers.iter_mut().zip(picked).filter(|(_, picked)| *picked) {
            if let Some(kinds) = &keys.expect {
                entry.expect = Expectation::failing(kinds);
            }
            if let (Some(chosen), Source::Path { choices, .. }) = (&keys.language, &mut entry.source) {
                choices.language = Some(chosen.get_ref().clone());
            }
        }
    }
    Ok(())
}

impl Problem {
    /// The solver for a path typed on the command line.
    pub fn solver_at(&self, typed: &Path) -> Result<Entry> {
        let real = typed.canonicalize().for_file("open it", typed)?;
        let name = text::nfc(&typed.to_string_lossy());
        let same_file =
            |entry: &&Entry| entry.path.as_ref().and_then(|path| path.canonicalize().ok()).as_ref() == Some(&real);
        Ok(match self.solvers.iter().find(same_file) {
            Some(entry) if matches!(entry.source, Source::Path { .. }) => Entry { name, typed: true, ..entry.clone() },
            Some(registered) => registered.clone(),
            None if self.languages.for_file(typed).is_some() || files::is_executable(typed) => {
                Entry { typed: true, ..Entry::file(name, typed.to_owned()) }
            }
            None => {
                let advice =
                    "this is neither a source in a known language nor executable; `rj doctor` lists the languages";
                return Err(Error::new(advice).in_file(typed));
            }
        })
    }

    /// The solvers for typed paths. A folder stands for every source below it.
    pub fn solvers_at(&self, typed: &[PathBuf]) -> Result<Vec<Entry>> {
        let mut entries: Vec<Entry> = Vec::new();
        for path in typed {
            let mut paths = vec![path.clone()];
            let is_one_solver = self.solvers.iter().any(|entry| entry.path == path.canonicalize().ok());
            if path.is_dir() && !is_one_solver {
                paths = files::sorted(path, usize::MAX)?.into_iter().map(|file| file.path).collect();
                paths.retain(|path| {
                    self.languages.for_file(path).is_some() && !path.ends_with(LIST) && !self.is_helper(path)
                });
            }
            if paths.is_empty() {
                return Err(Error::new("there is no source in a known language below this folder").in_file(path));
            }
            for path in paths {
                let entry = self.solver_at(&path)?;
                if !entries.iter().any(|known| known.name == entry.name) {
                    entries.push(entry);
                }
            }
        }
        Ok(entries)
    }

    /// The solver for a name or a file.
    pub fn solver_called(&self, name: &str) -> Result<Entry> {
        let wanted = text::nfc(name);
        if let Some(entry) = self.solvers.iter().find(|entry| entry.name == wanted) {
            return Ok(entry.clone());
        }
        if let Some(path) = [PathBuf::from(name), self.dir.join(name)].iter().find(|path| path.is_file()) {
            return self.solver_at(path);
        }
        let known = text::list(self.solvers.iter().map(|entry| &entry.name), ", ");
        Err(Error::new(format!("`{name}` is neither a file nor a solver of {}; its solvers are: {known}", self.name)))
    }

    /// The parameter names in each source that states them plainly.
    pub(super) fn signatures(&self) -> Vec<Vec<String>> {
        let names = |entry: &Entry| {
            let Source::Path { path, .. } = &entry.source else { return None };
            self.languages.for_file(path)?.driver?.parameter_names(&decode::read_source(path).ok()?)
        };
        self.solvers.iter().filter_map(names).collect()
    }

    /// Puts names that data supplied in the order of `solution`'s parameters, if they are just those.
    pub(super) fn in_signature_order(&self, names: Vec<String>) -> Vec<String> {
        let same_names = |own: &Vec<String>| own.len() == names.len() && names.iter().all(|name| own.contains(name));
        let mut orders = if names.len() < 2 { Vec::new() } else { self.signatures() };
        orders.retain(same_names);
        orders.dedup();
        // Where solvers disagree, none may decide for the others.
        if orders.len() == 1 { orders.remove(0) } else { names }
    }
}
