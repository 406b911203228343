//! From a source to a solver: choose the language, build through the cache, and form the command.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::cache::{self, Key};
use super::language::{Language, Languages, words};
use super::placeholders::Expansion;
use super::source::Layout;
use super::toolchain::find_toolchain;
use super::{Fail, Remark, Solver, Source, Style, worker};
use crate::error::{Context, Error, Result};
use crate::process::{self, Command, Limits};
use crate::text::Replacements;
use crate::verdict::Verdict;
use crate::{files, text};

/// What a build needs to know of the problem.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub languages: &'a Languages,
    pub problem_dir: &'a Path,
    /// The number of parameters, if a source that defines `solution` is to be called.
    pub arity: Option<usize>,
    /// A folder with a sub-folder for each language, whose files are copied over the source.
    pub overlay: Option<&'a Path>,
    /// Text to replace in every source, as a package's `constants` ask.
    pub constants: &'a Replacements,
    pub limits: Limits,
    pub sandboxed: bool,
}

/// The inner failure is the source's own: CE, or SKIP.
pub fn build(source: &Source, recipe: &Recipe) -> Result<Result<Solver, Fail>> {
    match source {
        Source::Stale(error) => Err(error.clone()),
        Source::Registered { problem, name, host } => {
            let host = host.clone().map_or_else(process::own_program, Ok).for_judge("find rj itself")?;
            let args = [
                worker::ROLE.into(),
                problem.to_string(),
                recipe.arity.unwrap_or(1).to_string(),
                recipe.limits.memory.0.to_string(),
            ];
            let mut solver = recipe.program(vec![host.into()]);
            solver.command = solver.command.with_args(args);
            Ok(Ok(Solver {
                style: Style::Registered { name: name.clone() },
                out_of_memory: vec!["memory allocation of".into()],
                ..solver
            }))
        }
        Source::Path { path, choices } => {
            let inside = if path.is_dir() { files::sorted(path, usize::MAX)? } else { Vec::new() };
            if inside.iter().any(|file| file.name == "build" || file.name == "run") {
                return build_by_script(path, &inside, recipe);
            }
            let entry = choices.entry.as_deref();
            let names =
                || entry.map(Path::new).into_iter().chain(inside.iter().map(|file| &*file.path)).chain([&**path]);
            let by_extension = || names().find_map(|file| recipe.languages.for_file(file));
            match choices
                .language
                .as_ref()
                .and_then(|name| recipe.languages.named(name))
                .or_else(|| Some(recipe.languages.by_first_line(path, by_extension()?)))
            {
                Some(language) => build_source(path, language, entry, recipe),
                None if files::is_executable(path) => {
                    Ok(Ok(recipe.program(vec![std::path::absolute(path).for_file("find it", path)?.into()])))
                }
                None => Ok(Err(Fail::skip(
                    "no language is known for it; add one under [languages] in judge.toml, or make it executable",
                ))),
            }
        }
    }
}

impl Recipe<'_> {
    fn program(&self, argv: Vec<OsString>) -> Solver {
        let command =
            Command { argv, limits: self.limits, deep_stack: true, sandboxed: self.sandboxed, ..Command::default() };
        Solver {
            command,
            style: Style::Program,
            remark: None,
            renames: Replacements::default(),
            out_of_memory: Vec::new(),
        }
    }
}

fn build_source(
    path: &Path,
    language: &Language,
    entry: Option<&str>,
    recipe: &Recipe,
) -> Result<Result<Solver, Fail>> {
    let Some(toolchain) = find_toolchain(language, recipe.problem_dir)? else {
        return Ok(Err(Fail::skip(language.what_to_install())));
    };
    let problem_dir = std::path::absolute(recipe.problem_dir).for_file("find it", recipe.problem_dir)?;
    let [flags, fallback] = language.flags_for(&problem_dir);
    let variables = language.env.iter().flatten().flat_map(|(_, value)| value.split(':').map(String::from));
    let paths: Vec<String> = flags.iter().cloned().chain(variables).collect();
    let layout = match path.is_dir() {
        true => Layout::of_folder(path, language, entry, &paths)?,
        false => Some(Layout::of_file(path, language, recipe.arity, &paths)?),
    };
    let Some(mut layout) = layout else {
        return Ok(Err(Fail::skip("cannot tell which file starts it; name that one `main`, with its extension")));
    };
    if let Some(overlay) = recipe.overlay {
        let names = [language.name.clone(), format!("{}3", language.name), "default".into()];
        if let Some(dir) = names.iter().map(|name| overlay.join(name)).find(|dir| dir.is_dir()) {
            layout.add_folder(&dir, language)?;
        }
    }
    layout.substitute(recipe.constants);
    let driver_files = language.driver.map_or(&[][..], |driver| driver.files(layout.function));
    layout.files.extend(driver_files.iter().map(|&(name, content)| (name.into(), content.into())));

    let words_of = Expansion {
        language,
        toolchain: &toolchain,
        layout: &layout,
        flags: &flags,
        problem_dir: &problem_dir,
        limits: recipe.limits,
    };
    let mut solver = recipe.program(Vec::new());
    solver.command.env = language.env.iter().flatten().map(|(name, value)| format!("{name}={value}").into()).collect();
    solver.out_of_memory = language.out_of_memory.clone().unwrap_or_default();
    let uncallable = language.driver.is_none() && layout.mentions("solution");
    let remark = if uncallable { Remark::NoDriver } else { Remark::NoSolution };
    solver.remark = (recipe.arity.is_some() && !layout.function).then_some(remark);
    let rename = |dir: &Path| {
        let entry = layout.shown.clone().map(|shown| (layout.entry.clone(), shown));
        Replacements([(format!("{}/", dir.display()), String::new())].into_iter().chain(entry).collect())
    };

    // Where the source lies matters only through its headers, so a moved folder keeps its builds.
    let build_words = words_of.command(words(&language.build), Path::new(""), false);
    let named: Vec<_> = build_words
        .iter()
        .filter(|word| layout.origin != **word)
        .map(|word| (word, fingerprint(word.as_ref())))
        .collect();

    let settings = format!("{toolchain:?} {named:?} {fallback:?} {:?} {:?}", language.env, layout.headers);
    let key = layout.files.iter().fold(Key::default().add(settings), |key, (name, content)| key.add(name).add(content));
    let built = cache::entry(key, |dir| {
        layout
            .files
            .iter()
            .try_for_each(|(name, content)| files::put(&dir.join(name), content))
            .map_err(|cause| cache::unusable(dir, &cause))?;
        let attempt = |flags: &[String]| {
            let argv = Expansion { flags, ..words_of }.command(words(&language.build), dir, false);
            compile(Command { env: solver.command.env.clone(), ..Command::tool(argv) }, dir)
        };
        Ok(match attempt(&flags)? {
            Err(_) if !fallback.is_empty() && attempt(&fallback)?.is_ok() => Ok(()),
            first => first.map_err(|message| explain(rename(dir).apply(message), &layout, solver.remark)),
        })
    })?;
    Ok(built.and_then(|dir| {
        let own_exe = ["{exe}".to_owned()];
        solver.command.argv = words_of.command(language.run.as_ref().map_or(&own_exe, |run| &run.0), &dir, true);
        solver.renames = rename(&dir);
        if let Some(driver) = language.driver.filter(|_| layout.function) {
            solver.style = Style::Function { reloads: driver.reloads() };
        }
        match Path::new(&solver.command.argv[0]) {
            program if program.is_absolute() => Ok(solver),
            program => Err(Fail::skip(format!("needs {} on the PATH; install it", program.display()))),
        }
    }))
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
fn build_by_script(path: &Path, inside: &[files::Found], recipe: &Recipe) -> Result<Result<Solver, Fail>> {
    let contents =
        inside.iter().map(|file| fs::read(&file.path).for_file("read it", &file.path)).collect::<Result<Vec<_>>>()?;
    let key =
        inside.iter().zip(&contents).fold(Key::default(), |key, (file, content)| key.add(&file.name).add(content));
    let built = cache::entry(key, |dir| {
        for (file, content) in inside.iter().zip(&contents) {
            let copy = dir.join(&file.name);
            // Archives often lose the executable bit.
            let placed =
                files::put(&copy, content).and_then(|()| fs::set_permissions(&copy, fs::Permissions::from_mode(0o755)));
            placed.map_err(|cause| cache::unusable(dir, &cause))?;
        }
        let script = Some(dir.join("build").into()).into_iter().filter(|_| path.join("build").exists()).collect();
        Ok(compile(Command::tool(script), dir)?.map_err(|message| Fail { verdict: Verdict::Ce, message }))
    })?;
    Ok(built.map(|dir| recipe.program(vec![dir.join("run").into()])))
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
            Err(Error::io("compile", &std::io::Error::from_raw_os_error(libc::EMFILE)).of_judge())
        }
        Some(_) if !said.trim().is_empty() => Ok(Err(said)),
        _ => Ok(Err(format!("the compiler {}\n{said}", run.end.describe(&Limits::TOOL)))),
    }
}

fn explain(complaint: String, layout: &Layout, remark: Option<Remark>) -> Fail {
    if remark == Some(Remark::NoDriver) && !layout.mentions("main") {
        return Fail::skip("functions cannot be called in its language, and it has no `main`");
    }
    let odd_space = layout.odd_space.map(|line| {
        format!("line {line} has no-break spaces (U+00A0), as code copied from a web page often does; replace them with plain spaces")
    });
    let notes = odd_space.as_deref().into_iter().chain(remark.map(Remark::text)).map(|note| format!("note: {note}\n"));
    Fail { verdict: Verdict::Ce, message: notes.collect::<String>() + complaint.trim_end() }
}
