//! The crates that a source uses through the `Cargo.toml` above it, and a package that builds only those.
//!
//! A contest's template often lists every crate that the site has, which would take many minutes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::DIALECT;
use crate::decode;
use crate::text::{self, pattern};

pub const MANIFEST: &str = "Cargo.toml";
pub const LOCK: &str = "Cargo.lock";
const OWN_NAME: &str = "rj-crates";

/// What `cargo metadata --no-deps` prints.
#[derive(Clone, Deserialize)]
pub struct Metadata {
    packages: Vec<Package>,
    pub workspace_root: PathBuf,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    name: String,
    pub edition: String,
    manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
    targets: Vec<BuildTarget>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Dependency {
    name: String,
    rename: Option<String>,
    req: String,
    source: Option<String>,
    /// None unless it is only for tests or for a build script.
    kind: Option<String>,
    pub path: Option<PathBuf>,
    features: Vec<String>,
    uses_default_features: bool,
}

#[derive(Clone, Deserialize)]
struct BuildTarget {
    name: String,
    kind: Vec<String>,
}

/// A line of `cargo build --message-format json`.
#[derive(Deserialize)]
pub struct Artifact {
    package_id: String,
    target: BuildTarget,
    profile: Value,
    filenames: Vec<PathBuf>,
}

/// The first names of the source's paths, among which are those of its crates.
pub fn roots(source: &str) -> BTreeSet<String> {
    let code = DIALECT.code_alone(source);
    let starts = pattern(r"(?:\buse|\bextern\s+crate)\s+(?:::)?([a-z_]\w*)|(?:[^:\w]|[^:]:)([a-z_]\w*)\s*::");
    let names = starts.captures_iter(&code).filter_map(|found| found.get(1).or(found.get(2)));
    let is_built_in =
        |name: &&str| pattern(r"^(std|core|alloc|crate|self|super|char|str|[iuf](\d+|size))$").is_match(name);
    names.map(|name| name.as_str()).filter(|name| !is_built_in(name)).map(String::from).collect()
}

/// The nearest manifest at or above `dir`, if it has one of these names in it.
pub fn manifest_naming(dir: &Path, roots: &BTreeSet<String>) -> Option<PathBuf> {
    let manifest = dir.canonicalize().ok()?.ancestors().map(|dir| dir.join(MANIFEST)).find(|path| path.is_file())?;
    let text = decode::read_text(&manifest).ok()?.replace('-', "_");
    roots.iter().any(|root| pattern(&format!(r"\b{root}(_rs)?\b")).is_match(&text)).then_some(manifest)
}

impl Metadata {
    pub fn package_at(&self, manifest: &Path) -> Option<&Package> {
        self.packages.iter().find(|package| package.manifest_path == manifest)
    }
}

impl Package {
    /// Those of its dependencies that have one of these names. Its own library counts as one.
    pub fn used(&self, roots: &BTreeSet<String>) -> Vec<Dependency> {
        let library = self.targets.iter().find(|target| target.is_library() && roots.contains(&target.name));
        let itself = library.map(|_| Dependency {
            name: self.name.clone(),
            req: "*".into(),
            path: self.manifest_path.parent().map(Path::to_owned),
            uses_default_features: true,
            ..Dependency::default()
        });
        let is_used = |dependency: &&Dependency| {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_");
            // As `ac-library-rs` is `ac_library`.
            dependency.kind.is_none() && (roots.contains(&name) || roots.contains(name.trim_end_matches("_rs")))
        };
        self.dependencies.iter().filter(is_used).cloned().chain(itself).collect()
    }
}

impl BuildTarget {
    fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| ["lib", "rlib", "proc-macro"].contains(&kind.as_str()))
    }
}

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> Value {
    text.into()
}

impl Dependency {
    fn as_toml(&self) -> String {
        let place = match (&self.path, self.source.as_deref().and_then(|source| source.strip_prefix("git+"))) {
            (Some(path), _) => format!("path = {}", quoted(&path.to_string_lossy())),
            (None, Some(address)) => {
                match address.split_once('?').and_then(|(url, pin)| Some((url, pin.split_once('=')?))) {
                    Some((url, (key, value))) => format!("git = {}, {key} = {}", quoted(url), quoted(value)),
                    None => format!("git = {}", quoted(address)),
                }
            }
            (None, None) => format!("version = {}", quoted(&self.req)),
        };
        let package = if self.rename.is_some() { format!(", package = {}", quoted(&self.name)) } else { String::new() };
        format!(
            "{} = {{ {place}{package}, default-features = {}, features = {} }}",
            quoted(self.rename.as_ref().unwrap_or(&self.name)),
            self.uses_default_features,
            Value::from(self.features.clone())
        )
    }

    /// The name that a source calls it by, and the file that it was built to. `lock` is the text of the lock file.
    pub fn built<'a>(&self, artifacts: &'a [Artifact], lock: &str) -> Option<(String, &'a Path)> {
        // The lock file names a version only where it has several.
        let own_entry = lock.split("[[package]]").find(|entry| entry.contains(&format!("name = \"{OWN_NAME}\"")))?;
        let version =
            own_entry.split_once(&format!("\"{} ", self.name)).and_then(|(_, rest)| rest.split(['"', ' ']).next());
        let is_it = |artifact: &&Artifact| {
            let (name, own_version) = artifact.package();
            name == self.name && version.is_none_or(|version| version == own_version)
        };
        // A crate that a macro uses too is also built without optimisation.
        let best = artifacts
            .iter()
            .filter(is_it)
            .filter(|artifact| artifact.library().is_some())
            .max_by_key(|artifact| artifact.profile["opt_level"] != "0")?;
        Some((self.rename.as_ref().unwrap_or(&best.target.name).replace('-', "_"), best.library()?))
    }
}

impl Artifact {
    /// From an id such as `registry+URL#rand@0.8.5`, or `path+file:///a/lib#0.1.0`.
    fn package(&self) -> (&str, &str) {
        let (address, rest) = self.package_id.rsplit_once('#').unwrap_or_default();
        let folder = address.split('?').next().unwrap_or(address).rsplit('/').next().unwrap_or(address);
        rest.split_once('@').unwrap_or((folder, rest))
    }

    pub fn library(&self) -> Option<&Path> {
        let is_whole = |path: &&PathBuf| path.extension().is_some_and(|end| end != "rmeta");
        self.filenames.iter().find(is_whole).map(PathBuf::as_path).filter(|_| self.target.is_library())
    }

    /// Some versions of `rustc` keep a library's description in a file of its own.
    pub fn files(&self) -> &[PathBuf] {
        if self.target.is_library() && self.package().0 != OWN_NAME { &self.filenames } else { &[] }
    }
}

/// Its library is the empty file `lib.rs`.
pub fn manifest_for(dependencies: &[Dependency]) -> String {
    format!(
        "[workspace]\n[package]\nname = \"{OWN_NAME}\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[dependencies]\n{}\n",
        text::list(dependencies.iter().map(Dependency::as_toml), "\n")
    )
}
