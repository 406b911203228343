//! Finding a language's compiler or interpreter, once for each run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cache::Key;
use super::language::{Language, words};
use crate::error::Result;
use crate::files;
use crate::process::{self, Command};

#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    pub path: PathBuf,
    pub version: String,
}

type Search = Arc<OnceLock<Result<Option<Toolchain>>>>;
static FOUND: Mutex<BTreeMap<Vec<String>, Search>> = Mutex::new(BTreeMap::new());

/// A name with a slash is a path from `dir`; any other is looked for on the PATH.
pub fn find_program(name: &str, dir: &Path) -> Option<PathBuf> {
    let folders = if name.contains('/') {
        vec![dir.to_owned()]
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).collect()
    };
    let path = folders.iter().map(|folder| folder.join(name)).find(|path| files::is_executable(path))?;
    std::path::absolute(path).ok()
}

pub fn find_toolchain(language: &Language, dir: &Path) -> Result<Option<Toolchain>> {
    if language.tools().is_empty() {
        return Ok(Some(Toolchain::default()));
    }
    for path in language.tools().iter().filter_map(|name| find_program(name, dir)) {
        let key = [&[path.to_string_lossy().into_owned()], words(&language.locate), words(&language.version)].concat();
        let search = FOUND.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        if let Some(found) = search.get_or_init(|| examine(language, path)).clone()? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// None if the program is only a stub or a shim with nothing behind it.
fn examine(language: &Language, mut path: PathBuf) -> Result<Option<Toolchain>> {
    if language.locate.is_some() && stamp(&path).is_none() {
        // A version manager's shim costs more than the interpreter, so it is passed once.
        let Some(answer) = ask(words(&language.locate), &path)? else { return Ok(None) };
        let answer = PathBuf::from(answer.lines().next().unwrap_or_default());
        let real = if answer.is_dir() { answer.join("bin").join(files::file_name(&path)) } else { answer };
        if files::is_executable(&real) {
            path = real;
        }
    }
    let usual = ["{tool}", "--version"].map(String::from);
    let question = language.version.as_ref().map_or(&usual[..], |version| &version.0);
    let memo = stamp(&path).zip(files::cache_dir().ok());
    let memo = memo
        .map(|(stamp, cache)| cache.join("versions").join(Key::default().add(stamp).add(question.join("\n")).hex()));
    if let Some(version) = memo.as_ref().and_then(|memo| fs::read_to_string(memo).ok()) {
        return Ok(Some(Toolchain { path, version }));
    }
    // A user's own tool need not know `--version`.
    let lenient = language.install.is_none().then(String::new);
    let Some(version) = ask(question, &path)?.or(lenient) else { return Ok(None) };
    if let Some(memo) = memo {
        let _ = fs::create_dir_all(files::folder_of(&memo));
        let _ = files::replace(&memo, |out| out.write_all(version.as_bytes()));
    }
    Ok(Some(Toolchain { path, version }))
}

fn ask(question: &[String], tool: &Path) -> Result<Option<String>> {
    let argv = question.iter().map(|word| if word == "{tool}" { tool.into() } else { OsString::from(word) }).collect();
    // Version managers choose by the folder that they are asked in.
    let (output, run) = process::capture(&Command { dir: std::env::current_dir().ok(), ..Command::tool(argv) }, None)?;
    let answer = if output.is_empty() { run.log } else { String::from_utf8_lossy(&output).into_owned() };
    Ok((run.end.code() == Some(0)).then(|| answer.trim().to_owned()))
}

/// What changes whenever the program's version does. There is none for a script, or for a
/// binary that also goes by another name, since either may stand in for any version.
fn stamp(path: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    let (mut file, mut magic) = (File::open(&real).ok()?, [0; 4]);
    file.read_exact(&mut magic).ok()?;
    let meta = file.metadata().ok()?;
    let itself = magic == *b"\x7fELF" && meta.nlink() == 1 && files::file_name(&real).contains(&files::file_name(path));
    itself.then(|| format!("{real:?} {} {} {}", meta.len(), meta.ctime(), meta.ctime_nsec()))
}
