//! Building the whole binary of one version of a project, for registered solvers that need it.
//!
//! All versions are built in one folder, with one profile and aligned functions. Otherwise code that did
//! not change would lie differently in memory, which alone can move its time past the margin.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::standalone::package_of;
use crate::digest::Key;
use crate::error::{Context, Error, Result};
use crate::git::Repository;
use crate::process::{self, Command, Limits};
use crate::solver::worker;
use crate::units::Size;
use crate::verdict::{Fail, Verdict};
use crate::{compile, files, language, text};

const PROFILE: [&str; 4] = ["inherits='release'", "opt-level=3", "incremental=false", "package.'*'.opt-level=1"];

type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// What a project says of how its code is compiled, which a solver that is built alone would miss.
pub fn settings(problem_dir: &Path) -> (Option<toml::Value>, Option<Vec<u8>>) {
    let package = package_of(problem_dir).unwrap_or(problem_dir);
    let manifest =
        fs::read_to_string(package.join("Cargo.toml")).ok().and_then(|text| text.parse::<toml::Table>().ok());
    let release = manifest.and_then(|manifest| manifest.get("profile")?.get("release").cloned());
    (release, fs::read(package.join(".cargo/config.toml")).ok())
}

/// The binary of the project in the tree at `top`.
pub fn host(
    repository: &Repository,
    top: &Path,
    problem_dir: &Path,
    problem_id: &str,
) -> Result<Result<PathBuf, Fail>> {
    let Some(package) = package_of(problem_dir).and_then(|dir| dir.strip_prefix(top).ok()) else {
        return Ok(Err(Fail::skip("new since that commit, which had no Cargo.toml")));
    };
    let walked = walkdir::WalkDir::new(top).into_iter().flatten();
    let paths = if top == repository.top {
        repository.files()?
    } else {
        walked.filter_map(|entry| Some(entry.path().strip_prefix(top).ok()?.to_owned())).collect()
    };
    let host = match build(&repository.top, &read_tree(top, paths.into_iter()), &package.join("Cargo.toml"))? {
        Ok(host) => host,
        Err(why) => return Ok(Err(Fail::new(Verdict::Ce, why))),
    };
    let (_, run) =
        process::capture(&Command::tool(vec![host.clone().into(), worker::ROLE.into(), problem_id.into()]), None)?;
    let serves = run.end.code() == Some(0);
    Ok(if serves { Ok(host) } else { Err(Fail::skip("the binary of that commit does not have this problem")) })
}

fn read_tree(root: &Path, paths: impl Iterator<Item = PathBuf>) -> Tree {
    paths.filter_map(|path| Some((path.clone(), fs::read(root.join(path)).ok()?))).collect()
}

/// Covers Rust sources, Cargo's files, and any file whose name ends a string in a source, as in `include_str!`.
/// The cases are left out, so that a new one costs no build.
fn digest(tree: &Tree) -> String {
    let has_ending = |path: &Path, ending: &str| path.extension().is_some_and(|end| end == ending);
    let mut quoted_names: HashSet<&[u8]> = HashSet::new();
    for (_, source) in tree.iter().filter(|(path, _)| has_ending(path, "rs")) {
        let pieces = source.split(|&byte| byte == b'"');
        quoted_names.extend(pieces.filter_map(|piece| piece.rsplit(|&byte| byte == b'/').next()));
    }
    let is_compiled = |path: &Path| {
        has_ending(path, "rs")
            || has_ending(path, "lock")
            || path.ends_with("Cargo.toml")
            || path.starts_with(".cargo")
            || path.file_name().is_some_and(|name| quoted_names.contains(name.as_bytes()))
    };
    let mut key = Key::default();
    for (path, content) in tree.iter().filter(|(path, _)| is_compiled(path)) {
        key = key.add(path.as_os_str().as_bytes()).add(content);
    }
    key.hex()
}

fn build(top: &Path, tree: &Tree, manifest: &Path) -> Result<Result<PathBuf, String>> {
    let cargo = language::find_program("cargo", top)
        .ok_or_else(|| Error::new("comparing registered solvers needs cargo on the PATH; install Rust"))?;
    let (version, _) = process::capture(
        &Command { dir: Some(top.into()), ..Command::tool(vec![cargo.clone().into(), "--version".into()]) },
        None,
    )?;
    let flags = format!("{} -C llvm-args=-align-all-functions=6", std::env::var("RUSTFLAGS").unwrap_or_default());
    let key = Key::default().add(version).add(&flags).add(manifest.as_os_str().as_bytes()).add(digest(tree));
    let built = compile::cache_entry(key, |entry| {
        let build_dir = files::cache_dir()?.join(compile::PROJECTS);
        let lock = fs::create_dir_all(&build_dir)
            .and_then(|()| File::create(build_dir.join("lock")))
            .for_file("write it", &build_dir)?;
        lock.lock().for_file("lock it", &build_dir)?;
        lay_out(&build_dir.join("tree"), tree).for_file("write it", &build_dir)?;
        let settings = PROFILE.iter().flat_map(|setting| ["--config".into(), format!("profile.against.{setting}")]);
        let command = Command {
            env: vec![format!("RUSTFLAGS={flags}").into()],
            dir: Some(build_dir.join("tree").join(files::folder_of(manifest))),
            limits: Limits { time: Duration::from_secs(3600), memory: Size::mib(1 << 16), ..Limits::TOOL },
            ..Command::tool(vec![cargo.into()])
        };
        let command = command.with_args([
            "build",
            "--quiet",
            "--profile=against",
            "--message-format=json-render-diagnostics",
            "--target-dir",
        ]);
        let (messages, run) =
            process::capture(&command.with_args([build_dir.join("target")]).with_args(settings), None)?;
        let messages = serde_json::Deserializer::from_slice(&messages).into_iter::<Value>().flatten();
        let own_name = files::file_name(&process::own_program().unwrap_or_default());
        let binaries = messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from));
        match binaries.max_by_key(|path| path.ends_with(&own_name)).filter(|_| run.end.code() == Some(0)) {
            Some(binary) => fs::copy(&binary, entry.join("host")).map(|_| Ok(())).for_file("copy it", &binary),
            None => Ok(Err(text::cut(&run.log, 2000))),
        }
    })?;
    Ok(built.map(|entry| entry.join("host")))
}

/// Files that stay the same keep their times, so that Cargo rebuilds only what changed.
fn lay_out(dir: &Path, tree: &Tree) -> std::io::Result<()> {
    for entry in walkdir::WalkDir::new(dir).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        if entry.path().strip_prefix(dir).is_ok_and(|path| !tree.contains_key(path)) {
            fs::remove_file(entry.path())?;
        }
    }
    let mut changed = tree.iter().filter(|(path, content)| fs::read(dir.join(path)).ok().as_ref() != Some(content));
    changed.try_for_each(|(path, content)| files::put(&dir.join(path), content))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_embedded_file_changes_the_digest_and_a_case_does_not() {
        let tree = |table: &str, case: &str| {
            let files = [("a.rs", r#"include_str!("../data/table.txt")"#), ("data/table.txt", table), ("1.in", case)];
            digest(&files.map(|(path, text)| (path.into(), text.into())).into())
        };
        assert_ne!(tree("1", "1"), tree("2", "1"));
        assert_eq!(tree("1", "1"), tree("1", "2"));
    }
}
