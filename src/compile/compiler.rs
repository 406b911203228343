//! Running a compiler in a folder of the cache, unless that build is there already.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::access::Access;
use super::placeholders::Expansion;
use super::reads::{self, Reads, Search};
use super::secrets::Secrets;
use super::{cache, dependencies};
use crate::digest::Key;
use crate::error::{Context, Error, ErrorKind, Result};
use crate::language::{environment, words};
use crate::process::{self, Command, Confinement, Limits, Readable};
use crate::text::Replacements;
use crate::{files, text};

/// Each file that only the compiler could find costs another start of it.
const MOST_LATE_FILES: usize = 200;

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
    /// Where the others lie.
    pub folders: Vec<PathBuf>,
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
    /// The files that its command and its variables bring in.
    pub libraries: Vec<PathBuf>,
}

impl Build {
    pub fn warnings(&self) -> String {
        fs::read_to_string(self.dir.join(WARNINGS)).unwrap_or_default()
    }
}

/// If all attempts fail, the complaint is that of the first.
pub fn sources(build: &Expansion, Attempts { fallbacks, is_final, shortcuts }: &Attempts) -> Compiled<Build> {
    let command = build.command(words(&build.language.build), Path::new(""), false);
    let named = dependencies::named(build, &command);
    let libraries = dependencies::libraries(build, &named, &command);
    let key = dependencies::key(build, &command, fallbacks, &libraries);
    let search = search(build, &named);
    let known = Reads::recall(&key);
    dependencies::consult(&libraries);
    if let Some(dir) = cache::find(known.add_to(key.clone(), &search))? {
        return Ok(Ok(Build { dir, reads: known, libraries }));
    }
    let start = SystemTime::now();
    let shortcuts = shortcuts()?;
    let staged = cache::stage()?;
    let dir = staged.path();
    fill(dir, build, &shortcuts)?;
    let env = [&build.language.variables()[..], &reads::asking_variables(dir)].concat();
    let first = Expansion { flags: &[build.flags, &shortcuts.flags].concat(), omitted: &shortcuts.omitted, ..*build };
    let sources: Vec<String> = build.layout.files.iter().map(|(name, _)| name.clone()).collect();
    let mut readable = build.secrets.map(|secrets| readable(build, secrets, &named, dir, &shortcuts));
    let mut complaints = Vec::new();
    for attempt in [first].into_iter().chain(fallbacks.iter().map(|flags| Expansion { flags, ..*build })) {
        let argv = attempt.command(words(&build.language.build), dir, false);
        let compiled =
            compile_sources(build, &Command { env: env.clone(), ..Command::tool(argv) }, &mut readable, dir)?;
        // A confined compiler has only the variables that are in the key.
        let used_environment = build.secrets.is_none() && reads::depend_on_environment(dir);
        let reads = Reads::reported(dir, search.origin, &sources)
            .joined(&shortcuts.reads)
            .apart_from(&build.layout.headers, search.origin);
        match compiled {
            Ok(warnings) => {
                if !warnings.trim().is_empty() {
                    put(dir, WARNINGS, warnings.replace(&format!("{}/", dir.display()), "").as_bytes())?;
                }
                reads.remember(&key);
                let is_current = reads.unchanged_since(start, search.origin)
                    && build.layout.headers.are_current()
                    && dependencies::key(build, &command, fallbacks, &libraries).hex() == key.clone().hex();
                let mut key = reads.add_to(key, &search);
                if !is_current || used_environment {
                    // No later run will ask for this key.
                    key = key.add(format!("{start:?}"));
                }
                return cache::publish(staged, key).map(|dir| Ok(Build { dir, reads, libraries }));
            }
            Err(complaint) if is_final(&complaint) || refused_file(&complaint).is_some() => {
                complaints = vec![complaint];
                break;
            }
            Err(complaint) => complaints.push(complaint),
        }
    }
    Ok(Err(build.layout.renames(dir).apply(complaints.swap_remove(0))))
}

fn put(dir: &Path, name: &str, content: &[u8]) -> Result<()> {
    files::put(&dir.join(name), content).map_err(|cause| cache::unusable(dir, &cause))
}

/// Writes the sources into the build's folder, with any classes that are built already.
fn fill(dir: &Path, build: &Expansion, shortcuts: &Shortcuts) -> Result<()> {
    for (name, content) in &build.layout.files {
        put(dir, name, content)?;
    }
    let Some(classes) = &shortcuts.classes else { return Ok(()) };
    for file in files::walk(classes, usize::MAX).flatten() {
        if file.name.ends_with(".class") {
            put(dir, &file.name, &fs::read(&file.path).for_file("read it", &file.path)?)?;
        }
    }
    Ok(())
}

fn search<'a>(build: &Expansion<'a>, named: &[PathBuf]) -> Search<'a> {
    let prefix = build.toolchain.path.ancestors().nth(2).filter(|prefix| prefix.join("lib").is_dir());
    Search {
        origin: &build.layout.origin,
        folders: named.iter().filter(|path| path.is_dir()).cloned().collect(),
        toolchain: prefix.filter(|prefix| !build.layout.origin.starts_with(prefix)).unwrap_or(Path::new("/usr/lib")),
    }
}

fn readable(build: &Expansion, secrets: &Secrets, named: &[PathBuf], dir: &Path, shortcuts: &Shortcuts) -> Readable {
    let mut access = Access::new(secrets, Some(build.language));
    access.add_tool(&build.toolchain.path);
    for (name, value) in build.language.env.iter().flatten() {
        if environment::COMPILERS_FOLDERS.contains(&name.as_str()) {
            // Only what exists can be opened to it.
            std::env::split_paths(value).for_each(|folder| _ = fs::create_dir_all(folder));
        }
        access.add_variable(name, value);
    }
    for path in named {
        if files::is_executable(path) && !super::secrets::is_library(path) {
            access.add_tool(path);
        }
        access.add_library(path);
    }
    let parts = shortcuts.folders.iter().chain(build.layout.headers.paths()).map(PathBuf::as_path);
    parts.chain([dir]).for_each(|path| access.readable.add(path));
    access.readable
}

/// The file that a compiler says it was not allowed to open.
pub fn refused_file(complaint: &str) -> Option<PathBuf> {
    let found = text::pattern(r"[ '`](/[^'`:\n]+)['`]?: Permission denied").captures(complaint)?;
    Some(found[1].into())
}

/// Some code is known to be needed only when the compiler asks for it, such as a header whose name a macro puts
/// together. It is then opened, and the compiler is run again.
fn compile_sources(
    build: &Expansion,
    command: &Command,
    readable: &mut Option<Readable>,
    dir: &Path,
) -> Compiled<String> {
    let mut late_files = 0;
    loop {
        let compiled = compile(command.clone(), readable.clone(), dir)?;
        let refused = compiled.as_ref().err().and_then(|complaint| refused_file(complaint));
        let (Some(path), Some(readable), Some(secrets)) = (refused, readable.as_mut(), build.secrets) else {
            return Ok(compiled);
        };
        let before = readable.paths.len();
        if secrets.may_include(&path, build.language, &build.layout.origin) {
            readable.add(&path);
        }
        late_files += 1;
        if readable.paths.len() == before || late_files > MOST_LATE_FILES {
            return Ok(compiled);
        }
    }
}

/// A folder of a problem package may bring its own `build` and `run` scripts.
pub fn by_script(
    path: &Path,
    inside: &[files::Listed],
    constants: &Replacements,
    secrets: Option<&Secrets>,
) -> Compiled<PathBuf> {
    let filled =
        |bytes| String::from_utf8(bytes).map_or_else(|binary| binary.into_bytes(), |text| constants.apply(text).into());
    let contents = inside
        .iter()
        .map(|file| fs::read(&file.path).for_file("read it", &file.path).map(filled))
        .collect::<Result<Vec<_>>>()?;
    let key =
        inside.iter().zip(&contents).fold(Key::default(), |key, (file, content)| key.add(&file.name).add(content));
    cache::entry(key.add([u8::from(secrets.is_some() && process::can_seal())]), |dir| {
        for (file, content) in inside.iter().zip(&contents) {
            let copy = dir.join(&file.name);
            // Archives often lose the executable bit.
            let placed =
                files::put(&copy, content).and_then(|()| fs::set_permissions(&copy, fs::Permissions::from_mode(0o755)));
            placed.map_err(|cause| cache::unusable(dir, &cause))?;
        }
        let script = if path.join("build").is_file() { vec![dir.join("build").into()] } else { Vec::new() };
        let variables = environment::inherited(None);
        let readable = secrets.map(|secrets| {
            let mut access = Access::new(secrets, None);
            for (name, value) in &variables {
                access.add_variable(name, value);
            }
            access.readable.add(dir);
            access.readable
        });
        let env = variables.iter().map(|(name, value)| format!("{name}={value}").into()).collect();
        Ok(compile(Command { env, ..Command::tool(script) }, readable, dir)?.map(drop))
    })
}

/// Runs a build command, if there is one, and returns what it said. With a list of what is `readable`, it is confined.
fn compile(mut command: Command, readable: Option<Readable>, dir: &Path) -> Compiled<String> {
    if command.argv.is_empty() {
        return Ok(Ok(String::new()));
    }
    if let Some(readable) = readable {
        command.confinement = Confinement::Build;
        command.readable = readable.into();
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
