//! Finding a language's compiler or interpreter, once for each run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::row::{Language, words};
use crate::digest::Key;
use crate::error::Result;
use crate::files;
use crate::process::{self, Command};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

/// The folders that the toolchain says it loads libraries from. It is asked in the user's own environment, and so
/// also names those below the home folder.
pub fn find_libraries(language: &Language, toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
    static KNOWN: Mutex<BTreeMap<Vec<OsString>, Vec<PathBuf>>> = Mutex::new(BTreeMap::new());
    let argv = with_tool(words(&language.libraries), &toolchain.path);
    if argv.is_empty() {
        return Ok(Vec::new());
    }
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(folders) = known.get(&argv) {
        return Ok(folders.clone());
    }
    let (output, _) = process::capture(&Command::tool(argv.clone()), None)?;
    let mut folders: Vec<PathBuf> = String::from_utf8_lossy(&output).lines().map(PathBuf::from).collect();
    folders.retain(|folder| folder.is_absolute() && folder.exists());
    Ok(known.entry(argv).or_insert(folders).clone())
}

fn with_tool(question: &[String], tool: &Path) -> Vec<OsString> {
    question.iter().map(|word| if word == "{tool}" { tool.into() } else { OsString::from(word) }).collect()
}

/// None if the program is only a stub or a shim with nothing behind it.
fn examine(language: &Language, found: PathBuf) -> Result<Option<Toolchain>> {
    if let Some(known) = recall(language, &found) {
        return Ok(Some(known));
    }
    // A shim costs more than an interpreter, and has no `java` beside it, so it is passed once.
    let mut located = None;
    let locates = !words(&language.locate).is_empty();
    if locates {
        let Some(answer) = ask(words(&language.locate), &found)? else { return Ok(None) };
        located = program_in(&answer, &found);
    }
    let is_itself = located.is_some() || (!locates && is_plain_binary(&found));
    let path = located.unwrap_or_else(|| found.clone());
    let toolchain = match recall(language, &path) {
        Some(known) => known,
        None => {
            let usual = ["{tool}", "--version"].map(String::from);
            let question = language.version.as_ref().map_or(&usual[..], |version| &version.0);
            // A user's own tool need not know `--version`.
            let lenient = language.install.is_none().then(String::new);
            let Some(version) = ask(question, &path)?.or(lenient) else { return Ok(None) };
            Toolchain { path, version }
        }
    };
    // A shim may stand for another version tomorrow, so only the program itself is remembered.
    if is_itself {
        let real = toolchain.path.canonicalize().ok();
        for name in [&found, &toolchain.path].into_iter().filter(|name| name.canonicalize().ok() == real) {
            remember(language, name, &toolchain);
        }
    }
    Ok(Some(toolchain))
}

/// The answer to `locate` is a program, or a folder with it in `bin`. Java says the latter among much else.
fn program_in(answer: &str, tool: &Path) -> Option<PathBuf> {
    let home = answer.lines().find_map(|line| line.trim_start().strip_prefix("java.home = "));
    let named = PathBuf::from(home.or(answer.lines().next())?);
    let program = if named.is_dir() { named.join("bin").join(tool.file_name()?) } else { named };
    files::is_executable(&program).then_some(program)
}

fn ask(question: &[String], tool: &Path) -> Result<Option<String>> {
    let argv = with_tool(question, tool);
    // Version managers choose by the folder that they are asked in.
    let (output, run) = process::capture(&Command { dir: std::env::current_dir().ok(), ..Command::tool(argv) }, None)?;
    let answer = String::from_utf8_lossy(&output).into_owned() + &run.log;
    Ok((run.end.code() == Some(0)).then(|| answer.trim().to_owned()))
}

/// A script, or a binary that also goes by another name, may stand in for any version.
fn is_plain_binary(path: &Path) -> bool {
    let check = || {
        let real = path.canonicalize().ok()?;
        let mut file = File::open(&real).ok()?;
        let mut magic = [0; 4];
        file.read_exact(&mut magic).ok()?;
        let has_one_name =
            file.metadata().ok()?.nlink() == 1 && files::file_name(&real).contains(&files::file_name(path));
        Some(magic == *b"\x7fELF" && has_one_name)
    };
    check() == Some(true)
}

/// The file in the cache for a program, whose name changes whenever the program does.
fn note_for(language: &Language, path: &Path) -> Option<PathBuf> {
    let meta = path.metadata().ok()?;
    let stamp = format!("{} {} {} {}", meta.ino(), meta.len(), meta.ctime(), meta.ctime_nsec());
    let questions = format!("{:?} {:?}", language.locate, language.version);
    let key = Key::default().add(path.as_os_str().as_bytes()).add(stamp).add(questions);
    Some(files::cache_dir().ok()?.join("versions").join(key.hex()))
}

fn recall(language: &Language, path: &Path) -> Option<Toolchain> {
    let known: Toolchain = serde_json::from_slice(&fs::read(note_for(language, path)?).ok()?).ok()?;
    files::is_executable(&known.path).then_some(known)
}

fn remember(language: &Language, path: &Path, toolchain: &Toolchain) {
    if let Some(note) = note_for(language, path)
        && recall(language, path).is_none()
    {
        let _ = fs::create_dir_all(files::folder_of(&note));
        let _ = files::replace(&note, |out| Ok(serde_json::to_writer(out, toolchain)?));
    }
}
