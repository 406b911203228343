//! Building the crates that a Rust source uses. Cargo builds them once, and the source is then built like any other.
//!
//! Cargo works in a folder of the cache, so the user's `target/`, lock file and settings play no part, and stay as they are.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::access::Access;
use super::secrets::Secrets;
use super::{Built, cache, dependencies, trim};
use crate::digest::Key;
use crate::error::{Context, Result};
use crate::language::cargo::{self, Artifact, Dependency, LOCK, MANIFEST, Metadata};
use crate::language::{Language, Toolchain};
use crate::process::{self, Command, Confinement, Limits, Readable};
use crate::verdict::{Fail, Verdict};
use crate::{files, text};

const LONGEST_BUILD: Duration = Duration::from_secs(1800);
/// What Cargo needs of its home folder. The credentials are not among it.
const OF_CARGOS_HOME: [&str; 7] =
    ["registry", "git", "config", "config.toml", ".package-cache", ".package-cache-mutate", ".global-cache"];

/// The outcome for each set of crates that cannot change during a run. A download that fails takes long, so that is kept too.
/// Holding it also keeps Cargo to one build at a time.
static BUILT: Mutex<BTreeMap<String, Result<Vec<String>, Fail>>> = Mutex::new(BTreeMap::new());

pub struct Crates {
    flags: Vec<String>,
    edition: String,
}

impl Crates {
    /// `flags` are the first set, and then those to fall back on.
    pub fn add_to(&self, flags: &mut [Vec<String>]) {
        if let Some(at) = flags[0].windows(2).position(|pair| pair[0] == "--edition") {
            flags[0][at + 1] = self.edition.clone();
        }
        flags.iter_mut().for_each(|set| set.extend_from_slice(&self.flags));
    }
}

pub struct Cargo<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    /// What a build is kept from, unless it is trusted.
    pub secrets: Option<&'a Secrets>,
}

fn home() -> PathBuf {
    let usual = || Some(std::env::home_dir()?.join(".cargo"));
    std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(usual).unwrap_or_default()
}

impl Cargo<'_> {
    /// None if the source, which lies in `origin`, uses no crate of a manifest.
    pub fn crates_for(&self, source: &str, origin: &Path) -> Built<Option<Crates>> {
        let roots = cargo::roots(source);
        let Some(manifest) = cargo::manifest_naming(origin, &roots) else { return Ok(Ok(None)) };
        dependencies::consult([&manifest]);
        let metadata = match self.metadata(&manifest)? {
            Ok(metadata) => metadata,
            Err(fail) => return Ok(Err(fail)),
        };
        let Some(package) = metadata.package_at(&manifest) else { return Ok(Ok(None)) };
        let used = package.used(&roots);
        if used.is_empty() {
            return Ok(Ok(None));
        }
        let lock = fs::read_to_string(metadata.workspace_root.join(LOCK)).unwrap_or_default();
        Ok(self.build(&used, &lock)?.map(|flags| Some(Crates { flags, edition: package.edition.clone() })))
    }

    /// Gives what it printed, or else its complaint.
    fn run(&self, args: &[&str], dir: Option<&Path>, readable: Option<Readable>) -> Result<Result<String, String>> {
        let program = self.toolchain.path.with_file_name("cargo");
        if !files::is_executable(&program) {
            return Ok(Err("there is no `cargo` beside `rustc`".into()));
        }
        let set = |name: &str, path: &Path| OsString::from_iter([name.as_ref(), path.as_os_str()]);
        let mut command =
            Command::tool(vec![program.into()]).with_args(args).with_args(["--quiet", "--color", "never"]);
        command.env =
            [self.language.variables(), vec![set("RUSTC=", &self.toolchain.path), set("CARGO_HOME=", &home())]]
                .concat();
        command.dir = dir.map(Path::to_owned);
        command.limits = Limits { time: LONGEST_BUILD, ..Limits::TOOL };
        if let Some(readable) = readable {
            command.confinement = Confinement::Build;
            command.readable = readable.into();
        }
        let (output, run) = process::capture(&command, None)?;
        Ok(if run.end.code() == Some(0) { Ok(text::show_bytes(&output)) } else { Err(run.log.trim_end().into()) })
    }

    fn metadata(&self, manifest: &Path) -> Built<Metadata> {
        let ask = |manifest: &Path| {
            let args = ["metadata", "--no-deps", "--offline", "--format-version", "1", "--manifest-path"];
            self.run(&[&args[..], &[&*manifest.to_string_lossy()]].concat(), None, None)
        };
        let mut printed = ask(manifest)?;
        // A workspace often lists only the latest contests, and Cargo refuses the others. Through a link it sees no workspace.
        if printed.as_ref().is_err_and(|why| why.contains("believes it's in a workspace")) {
            let package = files::folder_of(manifest);
            let elsewhere = files::scratch()?;
            let link = elsewhere.path().join(package.file_name().unwrap_or_default());
            std::os::unix::fs::symlink(package, &link).for_judge("make a link")?;
            let real_place = files::folder_of(package).to_string_lossy();
            printed =
                ask(&link.join(MANIFEST))?.map(|json| json.replace(&*elsewhere.path().to_string_lossy(), &real_place));
        }
        let read = printed.and_then(|json| serde_json::from_str(&json).map_err(|error| error.to_string()));
        Ok(read.map_err(|why| {
            Fail::skip(format!("it uses crates, and Cargo cannot read {}:\n{why}", text::show_path(manifest)))
        }))
    }

    /// The folders of the user's own crates among these, and of those that they use in turn.
    fn own_folders(&self, used: &[Dependency]) -> Result<Vec<PathBuf>> {
        let mut waiting: Vec<PathBuf> = used.iter().filter_map(|dependency| dependency.path.clone()).collect();
        let mut folders = Vec::new();
        while let Some(folder) = waiting.pop() {
            let manifest = folder.join(MANIFEST);
            if !folders.contains(&folder)
                && let Ok(metadata) = self.metadata(&manifest)?
            {
                let dependencies = metadata.package_at(&manifest).into_iter().flat_map(|package| &package.dependencies);
                waiting.extend(dependencies.filter_map(|dependency| dependency.path.clone()));
                folders.push(folder);
            }
        }
        Ok(folders)
    }

    /// A crate's build script is a program like any other, and must not read the answers either.
    fn readable(&self, places: [&Path; 2], own_folders: &[PathBuf]) -> Option<Readable> {
        let mut access = Access::new(self.secrets?, Some(self.language));
        access.add_tool(&self.toolchain.path);
        own_folders.iter().for_each(|folder| access.add_library(folder));
        let manifests = own_folders.iter().flat_map(|folder| folder.ancestors()).map(|dir| dir.join(MANIFEST));
        let settings =
            places[0].ancestors().flat_map(|dir| [dir.join(".cargo/config"), dir.join(".cargo/config.toml")]);
        let files = OF_CARGOS_HOME.map(|name| home().join(name)).into_iter().chain(manifests).chain(settings);
        files.chain(places.map(Path::to_owned)).for_each(|path| access.readable.add(&path));
        Some(access.readable)
    }

    fn build(&self, used: &[Dependency], lock: &str) -> Built<Vec<String>> {
        let manifest = cargo::manifest_for(used);
        let toolchain = Key::default().add(format!("{:?} {}", self.toolchain, self.secrets.is_some()));
        // The lock files of a repository's contests differ only in their own package, which has no source.
        let pinned: String = lock.split("[[package]]").filter(|entry| entry.contains("source = ")).collect();
        let key = toolchain.clone().add(&manifest).add(pinned).hex();
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(outcome) = built.get(&key) {
            return Ok(outcome.clone());
        }
        let cache = files::cache_dir()?;
        trim::hold(&cache);
        let dir = cache.join(trim::PROJECTS).join(format!("crates-{key}"));
        let target = cache.join(trim::PROJECTS).join(format!("crates-built-{}", toolchain.hex()));
        if !dir.join(MANIFEST).is_file() {
            let contents = [("lib.rs", ""), (LOCK, lock), (MANIFEST, &manifest)];
            let written = contents.iter().try_for_each(|(name, content)| files::put(&dir.join(name), content));
            written.map_err(|cause| cache::unusable(&cache, &cause))?;
        }
        fs::create_dir_all(&target).map_err(|cause| cache::unusable(&cache, &cause))?;
        [&dir, &target].into_iter().for_each(|folder| cache::mark_used(folder));
        let own_folders = self.own_folders(used)?;
        dependencies::consult(&own_folders);

        let args = [
            "build",
            "--release",
            "--offline",
            "--message-format",
            "json-render-diagnostics",
            "--target-dir",
            &target.to_string_lossy(),
        ];
        let compile = || self.run(&args, Some(&dir), self.readable([&dir, &target], &own_folders));
        // Only a download may use the network and the user's environment.
        let messages = match compile()? {
            Ok(messages) => Ok(messages),
            Err(_) => match self.run(&["fetch"], Some(&dir), None)? {
                Ok(_) => compile()?,
                Err(why) => Err(why),
            },
        };
        let outcome = match messages {
            Ok(messages) => {
                Ok(flags_for(used, &messages, &fs::read_to_string(dir.join(LOCK)).for_judge("read a lock file")?)?)
            }
            Err(why) if !own_folders.is_empty() && why.contains("could not compile") => {
                Err(Fail::new(Verdict::Ce, why))
            }
            Err(why) => Err(Fail::skip(format!("Cargo cannot build the crates that it uses:\n{why}"))),
        };
        if own_folders.is_empty() {
            built.insert(key, outcome.clone());
        }
        Ok(outcome)
    }
}

/// Cargo builds over its old files, so they are copied to an entry of the cache, which never changes.
fn flags_for(used: &[Dependency], messages: &str, lock: &str) -> Result<Vec<String>> {
    let artifacts: Vec<Artifact> = messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let mut libraries: Vec<&PathBuf> = artifacts.iter().flat_map(Artifact::files).collect();
    libraries.sort();
    let mut key = Key::default().add("crates");
    for path in &libraries {
        let meta = path.metadata().for_file("read it", path)?;
        key = key.add(format!("{} {} {} {}", path.display(), meta.len(), meta.mtime(), meta.mtime_nsec()));
    }
    let copy = |dir: &Path| {
        let copy_one =
            |path: &&PathBuf| fs::copy(path, dir.join(files::file_name(path))).map(drop).for_file("copy it", path);
        libraries.iter().try_for_each(copy_one).map(Ok::<(), std::convert::Infallible>)
    };
    let Ok(dir) = cache::entry(key, copy)?;
    let mut flags = vec![format!("-Ldependency={}", dir.display())];
    for (name, library) in used.iter().filter_map(|dependency| dependency.built(&artifacts, lock)) {
        flags.extend(["--extern".into(), format!("{name}={}", dir.join(files::file_name(library)).display())]);
    }
    Ok(flags)
}
