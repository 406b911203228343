//! A registered solver as a program of its own, which builds in a second where its project takes minutes.
//!
//! Its source is joined with the modules that it names through `crate::`. One that needs more than
//! those and `std` does not build, and is left to `rebuild`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::compile::{Built, Recipe};
use crate::error::{Context, Result};
use crate::problem::LIST;
use crate::solver::{self, Solver};

const OWN_PATH: &str = r"\bcrate((?:::\w+)+)";

#[derive(Default)]
struct Module {
    text: String,
    inner: BTreeMap<String, Module>,
}

impl Module {
    fn joined(&self) -> String {
        let inner = self.inner.iter().map(|(name, module)| format!("\npub mod {name} {{\n{}\n}}", module.joined()));
        self.text.clone() + &inner.collect::<String>()
    }
}

pub struct Standalone {
    root: Module,
    /// The files that it is made of.
    pub files: Vec<PathBuf>,
}

impl Standalone {
    pub fn of(file: &Path) -> Result<Self> {
        let read = |file: &Path| fs::read_to_string(file).for_file("read it", file);
        let src = package_of(file).unwrap_or(file).join("src");
        let mut whole = Self { root: Module { text: read(file)?, ..Module::default() }, files: vec![file.into()] };
        let mut unread = vec![whole.root.text.clone()];
        while let Some(text) = unread.pop() {
            for path in crate::text::pattern(OWN_PATH).captures_iter(&text) {
                let names: Vec<&str> = path[1].split("::").skip(1).collect();
                let Some((depth, file)) = module_file(&src, &names).filter(|(_, file)| !whole.files.contains(file))
                else {
                    continue;
                };
                let module = names[..depth]
                    .iter()
                    .fold(&mut whole.root, |outer, name| outer.inner.entry(name.to_string()).or_default());
                module.text = read(&file)?;
                unread.push(module.text.clone());
                whole.files.push(file);
            }
        }
        Ok(whole)
    }

    pub fn build(&self, recipe: &Recipe) -> Built<Solver> {
        let dir = tempfile::TempDir::with_prefix("rj-").for_judge("make a temporary folder")?;
        let source = dir.path().join("solver.rs");
        fs::write(&source, self.root.joined()).for_file("write it", &source)?;
        solver::build_registered_alone(&source, &Default::default(), recipe)
    }
}

/// The folder of the nearest `Cargo.toml`.
pub fn package_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|dir| dir.join("Cargo.toml").is_file())
}

/// The file of the longest start of the path that has one, with the length of that start.
fn module_file(src: &Path, names: &[&str]) -> Option<(usize, PathBuf)> {
    (1..=names.len()).rev().find_map(|depth| {
        let path = src.join(PathBuf::from_iter(&names[..depth]));
        [path.with_extension("rs"), path.join("mod.rs")]
            .into_iter()
            .find(|file| file.is_file())
            .map(|file| (depth, file))
    })
}

/// The name that a solver in this file is registered under.
pub fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().replace('_', "-")
}

/// The names of the solvers that this folder registers.
pub fn names_in(solutions: &Path) -> Vec<String> {
    let text = fs::read_to_string(solutions.join(LIST)).unwrap_or_default();
    let code: String = text.lines().filter_map(|line| line.split("//").next()).collect();
    let list = code.split_once("solvers!").and_then(|(_, rest)| rest.split(['{', '(', '[', '}', ')', ']']).nth(1));
    let names = list.unwrap_or_default().split(',').map(|name| name.trim().replace('_', "-"));
    names.filter(|name| !name.is_empty()).collect()
}
