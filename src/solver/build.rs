//! From a source to a solver: choose the language, build through the cache, and form the command.

use std::ffi::OsString;
use std::path::Path;

use super::language::{Language, Languages};
use super::placeholders::Expansion;
use super::source::Layout;
use super::toolchain::find_toolchain;
use super::{Fail, Remark, Solver, Source, Style, compile, worker};
use crate::error::{Context, Result};
use crate::files;
use crate::process::{self, Command, Limits};
use crate::text::Replacements;
use crate::verdict::Verdict;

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
                let built =
                    compile::by_script(path, &inside)?.map_err(|message| Fail { verdict: Verdict::Ce, message });
                return Ok(built.map(|dir| recipe.program(vec![dir.join("run").into()])));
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
    let built = compile::sources(&words_of, &fallback, &solver.command.env)?;
    let built = built.map_err(|complaint| explain(complaint, &layout, solver.remark));
    Ok(built.and_then(|dir| {
        let own_exe = ["{exe}".to_owned()];
        solver.command.argv = words_of.command(language.run.as_ref().map_or(&own_exe, |run| &run.0), &dir, true);
        solver.renames = layout.renames(&dir);
        if let Some(driver) = language.driver.filter(|_| layout.function) {
            solver.style = Style::Function { reloads: driver.reloads() };
        }
        match Path::new(&solver.command.argv[0]) {
            program if program.is_absolute() => Ok(solver),
            program => Err(Fail::skip(format!("needs {} on the PATH; install it", program.display()))),
        }
    }))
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
