//! Running a compiler in a folder of the cache, unless that build is there already.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache;
use super::placeholders::Expansion;
use super::reads::{self, Reads, Search};
use crate::digest::Key;
use crate::error::{Context, Error, ErrorKind, Result};
use crate::language::words;
use crate::process::{self, Command, Limits};
use crate::text::Replacements;
use crate::{files, text};

/// The variables that change where a compiler looks for files.
const SEARCH_VARIABLES: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "CLASSPATH"];

/// A build, or the compiler's complaint.
type Compiled<T> = Result<Result<T, String>>;

/// What a compiler said of a build that went well, in its folder.
const WARNINGS: &str = "rj_warnings.txt";

/// Parts that were built before, with which the first try is quicker and gives the same program.
#[derive(Default)]
pub struct Shortcuts {
    pub flags: Vec<String>,
    pub omitted: Vec<&'static str>,
    /// A folder whose classes are copied into the build.
    pub classes: Option<PathBuf>,
    /// What was read to make them.
    pub reads: Reads,
}

pub struct Attempts<'a> {
    /// Each takes the place of the flags in turn.
    pub fallbacks: &'a [Vec<String>],
    /// Whether a complaint is one that other flags cannot help.
    pub is_final: &'a dyn Fn(&str) -> bool,
    /// Asked only if there is something to build.
    pub shortcuts: &'a dyn Fn() -> Result<Shortcuts>,
}

pub struct Build {
    pub dir: PathBuf,
    pub reads: Reads,
}

impl Build {
    pub fn warnings(&self) -> String {
        fs::read_to_string(self.dir.join(WARNINGS)).unwrap_or_default()
    }
}

/// If all attempts fail, the complaint is that of the first.
pub fn sources(build: &Expansion, Attempts { fallbacks, is_final, shortcuts }: &Attempts) -> Compiled<Build> {
    let command = build.command(words(&build.language.build), Path::new(""), false);
    let (key, search) = (key(build, &command, fallbacks), search(build, &command));
    let known = Reads::recall(&key);
    if let Some(dir) = cache::find(known.add_to(key.clone(), &search))? {
        return Ok(Ok(Build { dir, reads: known }));
    }
    let (start, shortcuts, staged) = (SystemTime::now(), shortcuts()?, cache::stage()?);
    let dir = staged.path();
    let put =
        |name: &str, content: &[u8]| files::put(&dir.join(name), content).map_err(|cause| cache::unusable(dir, &cause));
    build.layout.files.iter().try_for_each(|(name, content)| put(name, content))?;
    for class in shortcuts
        .classes
        .iter()
        .flat_map(|built| files::walk(built, usize::MAX).flatten())
        .filter(|file| file.name.ends_with(".class"))
    {
        put(&class.name, &fs::read(&class.path).for_file("read it", &class.path)?)?;
    }
    let env = [&build.language.variables()[..], &reads::asking_variables(dir)].concat();
    let first = Expansion { flags: &[build.flags, &shortcuts.flags].concat(), omitted: &shortcuts.omitted, ..*build };
    let sources: Vec<String> = build.layout.files.iter().map(|(name, _)| name.clone()).collect();
    let mut complaints = Vec::new();
    for attempt in [first].into_iter().chain(fallbacks.iter().map(|flags| Expansion { flags, ..*build })) {
        let argv = attempt.command(words(&build.language.build), dir, false);
        let compiled = compile(Command { env: env.clone(), ..Command::tool(argv) }, dir)?;
        let reads = Reads::reported(dir, search.origin, &sources).joined(&shortcuts.reads);
        match compiled {
            Ok(warnings) => {
                if !warnings.trim().is_empty() {
                    put(WARNINGS, warnings.replace(&format!("{}/", dir.display()), "").as_bytes())?;
                }
                reads.remember(&key);
                let mut key = reads.add_to(key, &search);
                if !reads.unchanged_since(start, search.origin) {
                    // No later run will ask for this key.
                    key = key.add(format!("{start:?}"));
                }
                return cache::publish(staged, key).map(|dir| Ok(Build { dir, reads }));
            }
            Err(complaint) if is_final(&complaint) => {
                complaints = vec![complaint];
                break;
            }
            Err(complaint) => complaints.push(complaint),
        }
    }
    Ok(Err(build.layout.renames(dir).apply(complaints.swap_remove(0))))
}

fn key(build: &Expansion, command: &[OsString], fallbacks: &[Vec<String>]) -> Key {
    let Expansion { language, toolchain, layout, .. } = build;
    // Where the source lies matters only through what is read there, so a moved folder keeps its builds.
    let named: Vec<_> =
        command.iter().filter(|word| layout.origin != **word).map(|word| (word, fingerprint(word.as_ref()))).collect();
    let variables = SEARCH_VARIABLES.map(std::env::var_os);
    let settings =
        format!("{toolchain:?} {named:?} {fallbacks:?} {:?} {variables:?} {:?}", language.env, layout.headers);
    layout.files.iter().fold(Key::default().add(settings), |key, (name, content)| key.add(name).add(content))
}

fn search<'a>(build: &Expansion<'a>, command: &[OsString]) -> Search<'a> {
    let own_values = build.language.env.iter().flatten().map(|(_, value)| OsString::from(value));
    let values: Vec<_> = SEARCH_VARIABLES.iter().filter_map(std::env::var_os).chain(own_values).collect();
    // The folder of `-Idir` starts at the word's first slash.
    let named = command.iter().filter_map(|word| word.to_str().and_then(|word| Some(word[word.find('/')?..].into())));
    let folders = named.chain(values.iter().flat_map(std::env::split_paths));
    let prefix = build.toolchain.path.ancestors().nth(2).filter(|prefix| prefix.join("lib").is_dir());
    Search {
        origin: &build.layout.origin,
        folders: folders.filter(|folder: &PathBuf| *folder != build.layout.origin && folder.is_dir()).collect(),
        toolchain: prefix.filter(|prefix| !build.layout.origin.starts_with(prefix)).unwrap_or(Path::new("/usr/lib")),
    }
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
pub fn by_script(path: &Path, inside: &[files::Listed], constants: &Replacements) -> Compiled<PathBuf> {
    let filled =
        |bytes| String::from_utf8(bytes).map_or_else(|binary| binary.into_bytes(), |text| constants.apply(text).into());
    let contents = inside
        .iter()
        .map(|file| fs::read(&file.path).for_file("read it", &file.path).map(filled))
        .collect::<Result<Vec<_>>>()?;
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
        let script = Some(dir.join("build").into()).into_iter().filter(|_| path.join("build").is_file()).collect();
        Ok(compile(Command::tool(script), dir)?.map(drop))
    })
}

/// Runs a build command, if there is one, and returns what it said.
fn compile(command: Command, dir: &Path) -> Compiled<String> {
    if command.argv.is_empty() {
        return Ok(Ok(String::new()));
    }
    let (output, run) = process::capture(&Command { dir: Some(dir.to_owned()), ..command }, None)?;
    let said = text::cut(&text::show_bytes(&output), 4096) + &run.log;
    match run.end.code() {
        _ if !dir.exists() => Err(Error::judge("the build cache was deleted during a build; run again")),
        Some(0) => Ok(Ok(said)),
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
