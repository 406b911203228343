//! Running a compiler in a folder of the cache, unless that build is there already.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::cache::{self, Key};
use super::language::words;
use super::placeholders::Expansion;
use crate::error::{Context, Error, ErrorKind, Result};
use crate::process::{self, Command, Limits};
use crate::{files, text};

/// The folder of the build, or the compiler's complaint.
type Built = Result<Result<PathBuf, String>>;

/// If the `fallback` flags fail too, the complaint is that of the first try.
pub fn sources(build: &Expansion, fallback: &[String], env: &[OsString]) -> Built {
    cache::entry(key(build, fallback), |dir| {
        for (name, content) in &build.layout.files {
            files::put(&dir.join(name), content).map_err(|cause| cache::unusable(dir, &cause))?;
        }
        let attempt = |flags: &[String]| {
            let argv = Expansion { flags, ..*build }.command(words(&build.language.build), dir, false);
            compile(Command { env: env.to_vec(), ..Command::tool(argv) }, dir)
        };
        Ok(match attempt(build.flags)? {
            Err(_) if !fallback.is_empty() && attempt(fallback)?.is_ok() => Ok(()),
            first => first.map_err(|complaint| build.layout.renames(dir).apply(complaint)),
        })
    })
}

fn key(build: &Expansion, fallback: &[String]) -> Key {
    let Expansion { language, toolchain, layout, .. } = build;
    let command = build.command(words(&language.build), Path::new(""), false);
    // Where the source lies matters only through its headers, so a moved folder keeps its builds.
    let named: Vec<_> =
        command.iter().filter(|word| layout.origin != **word).map(|word| (word, fingerprint(word.as_ref()))).collect();
    let settings = format!("{toolchain:?} {named:?} {fallback:?} {:?} {:?}", language.env, layout.headers);
    layout.files.iter().fold(Key::default().add(settings), |key, (name, content)| key.add(name).add(content))
}

/// What identifies a file that a build command names, such as a grader or a script.
fn fingerprint(path: &Path) -> Option<String> {
    let meta = path.metadata().ok().filter(|meta| path.is_absolute() && meta.is_file())?;
    let small = (meta.len() < 1 << 18).then(|| fs::read(path).ok()).flatten();
    Some(small.map_or_else(
        || format!("{} {:?}", meta.len(), meta.modified().ok()),
        |content| Key::default().add(content).hex(),
    ))
}

/// A folder of a problem package may bring its own `build` and `run` scripts.
pub fn by_script(path: &Path, inside: &[files::Found]) -> Built {
    let contents =
        inside.iter().map(|file| fs::read(&file.path).for_file("read it", &file.path)).collect::<Result<Vec<_>>>()?;
    let key =
        inside.iter().zip(&contents).fold(Key::default(), |key, (file, content)| key.add(&file.name).add(content));
    cache::entry(key, |dir| {
        for (file, content) in inside.iter().zip(&contents) {
            let copy = dir.join(&file.name);
            // Archives often lose the executable bit.
            let placed =
                files::put(&copy, content).and_then(|()| fs::set_permissions(&copy, fs::Permissions::from_mode(0o755)));
            placed.map_err(|cause| cache::unusable(dir, &cause))?;
        }
        let script = Some(dir.join("build").into()).into_iter().filter(|_| path.join("build").exists()).collect();
        compile(Command::tool(script), dir)
    })
}

/// Runs a build command, if there is one, and returns its complaint if it fails.
fn compile(command: Command, dir: &Path) -> Result<Result<(), String>> {
    if command.argv.is_empty() {
        return Ok(Ok(()));
    }
    let (output, run) = process::capture(&Command { dir: Some(dir.to_owned()), ..command }, None)?;
    let said = text::cut(&text::show_bytes(&output), 4096) + &run.log;
    match run.end.code() {
        Some(0) => Ok(Ok(())),
        // The machine's trouble must not be reported as the source's.
        _ if said.contains("No space left on device") => Err(Error::judge(
            "the compiler ran out of disk; free some space in the build cache (RJ_CACHE_DIR) or the temporary folder (TMPDIR)",
        )),
        _ if said.contains("Too many open files") => {
            Err(Error::io("compile", &std::io::Error::from_raw_os_error(libc::EMFILE)).of_kind(ErrorKind::Judge))
        }
        Some(_) if !said.trim().is_empty() => Ok(Err(said)),
        _ => Ok(Err(format!("the compiler {}\n{said}", run.end.describe(&Limits::TOOL)))),
    }
}
