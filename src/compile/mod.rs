//! From a source to a program: choose the language, build through the cache, and form the command.

mod access;
mod cache;
mod compiler;
mod crates;
mod dependencies;
mod headers;
mod installation;
mod layout;
mod placeholders;
mod prebuilt;
mod program;
mod reads;
mod recipe;
mod refusals;
mod relocation;
mod secrets;
mod trim;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cache::entry as cache_entry;
pub use dependencies::{consult, consulted};
pub use program::Program;
pub use recipe::{Profile, Recipe};
pub use relocation::Relocation;
pub use secrets::{Secrets, is_library};
pub use trim::{PROJECTS, cache_bound, release_cache};

use self::compiler::Attempts;
use self::crates::Cargo;
use self::headers::Headers;
use self::layout::Layout;
use self::placeholders::{EXE, Expansion};
use self::recipe::Runtime;
use crate::decode::Guess;
use crate::error::{Context, Result};
use crate::files::{self, Listed};
use crate::language::{Complaint, Language, Languages, find_toolchain, guards, site, words};
use crate::verdict::{Fail, Verdict};

const LOCAL: &str = "-DLOCAL";
const UNCALLABLE: &str = "functions cannot be called in its language, and it has no `main`";

/// The inner failure is the source's own: CE, or SKIP.
pub type Built<T> = Result<Result<T, Fail>>;

/// What is stated of a source, and so is not guessed.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub language: Option<String>,
    /// The file of a folder where the program starts.
    pub entry: Option<String>,
    /// The text that is built in place of a lone file's own.
    pub edited: Option<String>,
    /// Files that are built with it, such as a grader.
    pub companions: Vec<PathBuf>,
    /// Whether its language's faster variant is tried first, as PyPy is on Kattis.
    pub prefers_faster: bool,
}

/// `path` is a source file, a folder of them, or an executable.
pub fn build(path: &Path, choices: &Choices, recipe: &Recipe) -> Built<Program> {
    let inside = if path.is_dir() { files::sorted(path, usize::MAX)? } else { Vec::new() };
    if inside.iter().any(|file| file.name == "build" || file.name == "run") {
        return Ok(match compiler::by_script(path, &inside, recipe.constants, recipe.hidden())? {
            Ok(dir) => {
                let mut program = recipe.executable(&dir.join("run"), Some(&dir));
                program.made_of.paths.push(std::path::absolute(path).for_file("find it", path)?);
                Ok(program.built_in(dir, true))
            }
            Err(complaint) => Err(Fail::new(Verdict::Ce, complaint)),
        });
    }
    match language_of(path, choices, recipe.languages)? {
        Some(language) => {
            let driver = language.driver.filter(|_| recipe.extends_limits);
            let limits = driver.map_or(recipe.limits, |driver| (driver.extended)(recipe.limits));
            build_source(path, language, choices, &Recipe { limits, ..*recipe })
        }
        None if files::is_executable(path) => {
            let path = std::path::absolute(path).for_file("find it", path)?;
            let mut program = recipe.executable(&path, None);
            program.made_of.paths.push(path);
            Ok(Ok(program))
        }
        None => Ok(Err(Fail::skip(
            "no language is known for it; add one under [languages] in judge.toml, or make it executable",
        ))),
    }
}

pub fn language_of<'a>(path: &Path, choices: &Choices, languages: &'a Languages) -> Result<Option<&'a Language>> {
    let inside = if path.is_dir() { files::sorted(path, usize::MAX)? } else { Vec::new() };
    let mut names = choices.entry.iter().map(Path::new).chain(inside.iter().map(|file| &*file.path)).chain([path]);
    let by_extension = names.find_map(|file| languages.for_file(file));
    let stated = choices.language.as_ref().and_then(|name| languages.named(name));
    Ok(stated.or_else(|| Some(languages.by_first_line(path, by_extension?))))
}

fn build_source(path: &Path, language: &Language, choices: &Choices, recipe: &Recipe) -> Built<Program> {
    let is_missing = |language: &Language| find_toolchain(language, recipe.problem_dir).map(|found| found.is_none());
    let Some(toolchain) = find_toolchain(language, recipe.problem_dir)? else {
        return match recipe.languages.stand_in_for(language) {
            Some(other) if !is_missing(other)? => build_source(path, other, choices, recipe),
            _ => Ok(Err(Fail::skip(language.what_to_install()))),
        };
    };
    if let Some(other) = language.driver.and_then(|driver| Languages::embedded_row(driver.also_needs?))
        && is_missing(other)?
    {
        return Ok(Err(Fail::skip(other.what_to_install())));
    }
    let problem_dir = std::path::absolute(recipe.problem_dir).for_file("find it", recipe.problem_dir)?;
    let mut language = recipe.settled(language, &toolchain, &problem_dir)?;
    let is_debug = recipe.profile != Profile::Usual;
    let mut flags = language.flags_for(&problem_dir, is_debug);
    if recipe.profile == Profile::DebugWithoutLocal {
        flags.iter_mut().for_each(|set| set.retain(|flag| flag != LOCAL));
    }
    let mut layout = match lay_out(path, &language, &toolchain.path, choices, &flags[0], recipe)? {
        Ok(layout) => layout,
        Err(fail) => return Ok(Err(fail)),
    };
    if language.driver.is_some_and(|driver| driver.uses_cargo) {
        let cargo = Cargo { language: &language, toolchain: &toolchain, secrets: recipe.hidden() };
        match cargo.crates_for(layout.entry_text(), &layout.origin)? {
            Ok(crates) => crates.iter().for_each(|crates| crates.add_to(&mut flags)),
            Err(fail) => return Ok(Err(fail)),
        }
    }
    layout.adapt(&mut language, &toolchain.version);
    let language = &language;
    let without_layout = Expansion {
        language,
        toolchain: &toolchain,
        layout: &Layout::default(),
        flags: &[],
        problem_dir: &problem_dir,
        secrets: recipe.hidden(),
        limits: recipe.limits,
        is_debug,
        exe: EXE,
        omitted: &[],
    };
    if language.headers == Some(true) {
        layout.headers = find_headers(&Expansion { layout: &layout, flags: &flags[0], ..without_layout });
    }
    if layout.holds("pb_ds") || layout.holds("__gnu_pbds") {
        // The checked containers refuse `less_equal`, which is the usual way to make a multiset of these trees.
        for flag in flags.iter_mut().flatten().filter(|flag| is_debug && *flag == "-D_GLIBCXX_DEBUG") {
            *flag = "-D_GLIBCXX_ASSERTIONS".into();
        }
    }
    if let Some(driver) = language.driver {
        layout.add_driver(driver);
    }
    let expansion = Expansion { layout: &layout, flags: &flags[0], ..without_layout };
    let function = recipe.function.filter(|_| layout.target.is_none()).map(|function| function.name.as_str());
    let has_function =
        |name: &str| layout.mentions(name) || recipe.function.is_some_and(|own| own.conventions.calls_every_source);
    let uncallable = language.driver.is_none() && function.is_some_and(has_function);
    let remark = function.map(|name| {
        if uncallable {
            "functions cannot be called in this language, so it was run as a program that reads stdin".into()
        } else {
            format!("the file defines no function named `{name}`, so it was run as a program that reads stdin")
        }
    });

    let refused_type = |complaint: &str| layout.caller().and(crate::language::refused_type(complaint));
    let is_final = |complaint: &str| {
        refused_type(complaint).is_some() || language.driver.is_some_and(|driver| (driver.is_plain_slip)(complaint))
    };
    let attempts =
        Attempts { fallbacks: &flags[1..], is_final: &is_final, shortcuts: &|| prebuilt::shortcuts(&expansion) };
    let cannot_start = uncallable && !layout.mentions("main") && !layout.mentions("Main");
    // Such a file is not worth a build.
    if cannot_start && layout.entry_text().contains("class Solution") {
        return Ok(Err(Fail::skip(UNCALLABLE)));
    }
    let built = match compiler::sources(&expansion, &attempts)? {
        Ok(built) => built,
        Err(_) if cannot_start => {
            return Ok(Err(Fail::skip(UNCALLABLE)));
        }
        Err(complaint) => {
            let whole = Complaint { text: &complaint, version: &toolchain.version, target: layout.target.as_ref() };
            let lack = language.driver.and_then(|driver| (driver.excuse)(&whole));
            let refusal = refused_type(&complaint).map(|kind| Fail::cannot_pass(&kind));
            let refusal = refusal.or(lack.map(Fail::skip));
            let hidden = recipe.hidden().and_then(|_| refusals::of_compiler(&complaint));
            return Ok(Err(refusal.unwrap_or_else(|| with_notes(&complaint, &layout, hidden.or(remark)))));
        }
    };
    let dir = built.dir.clone();
    let own_exe = ["{exe}".to_owned()];
    let argv = expansion.command(language.run.as_ref().map_or(&own_exe, |run| &run.0), &dir, true);
    if Path::new(&argv[0]).is_relative() {
        return Ok(Err(Fail::skip(format!("needs {} on the PATH; install it", argv[0].display()))));
    }
    let runtime = Runtime { language, toolchain: &toolchain, build: &dir, linked: &built.libraries };
    let mut program = recipe.built_program(argv, &runtime)?;
    let reported = built.reads.paths(&layout.origin);
    dependencies::consult(&reported);
    program.made_of.paths.extend(layout.headers.paths().chain(&built.libraries).cloned().chain(reported));
    program.made_of.recipe = describe(&expansion, &flags);
    let debugs_with = |start: &str| words(&language.debug_flags).iter().any(|flag| flag.starts_with(start));
    Ok(Ok(Program {
        target: layout.target.clone().map(Arc::new),
        remark,
        // What is said only of the driver is not the user's concern.
        warnings: Some(built.warnings())
            .filter(|said| said.contains(&layout.entry) || said.contains(site::AS_WRITTEN))
            .map(|said| layout.renames(&dir).apply(said))
            .unwrap_or_default(),
        opens: guards::opened_file(layout.entry_text()),
        guess: guards::has_wide_string(layout.entry_text()).then(|| Guess::about(path)).flatten(),
        has_sanitizers: debugs_with("-fsanitize"),
        checks_overflow: debugs_with("-fsanitize") || debugs_with("overflow-checks"),
        has_local_code: is_debug && flags[0].iter().any(|flag| flag == LOCAL) && layout.holds("LOCAL"),
        traced: if is_debug { layout.users_names(language) } else { Vec::new() },
        out_of_memory: language.out_of_memory.clone().unwrap_or_default(),
        runtime: language.driver.map(|driver| (driver, toolchain.path.clone())),
        renames: layout.renames(&dir),
        ..program
    }
    .built_in(dir, layout.brings_files)))
}

fn find_headers(build: &Expansion) -> Headers {
    let Expansion { language, layout, .. } = build;
    let command = build.command(words(&language.build), Path::new(""), false);
    let named: Vec<PathBuf> = dependencies::named(build, command.get(1..).unwrap_or_default());
    // A flag can define a macro that names a header.
    let defined: String =
        build.flags.iter().filter(|flag| flag.starts_with("-D")).map(|flag| format!("#{flag}\n")).collect();
    let sources = layout.files.iter().filter_map(|(_, content)| str::from_utf8(content).ok());
    let may_include = |path: &Path| {
        let is_named = named.iter().any(|own| own.canonicalize().is_ok_and(|own| own == path));
        is_named || build.secrets.is_none_or(|secrets| secrets.may_include(path, language, &layout.origin))
    };
    let headers = Headers::of(&sources.chain([&*defined]).collect::<Vec<_>>(), &layout.origin, &named, &may_include);
    dependencies::consult(headers.paths().chain(&headers.missing));
    headers
}

/// The sources and the settings, as one text.
fn describe(build: &Expansion, flags: &[Vec<String>]) -> String {
    let Expansion { language, toolchain, layout, .. } = build;
    // The search paths count through the files that lie there.
    let variables: Vec<_> = language.env.iter().flatten().filter(|(name, _)| !name.ends_with("PATH")).collect();
    let settings = format!("{toolchain:?} {:?} {:?} {flags:?} {variables:?}", language.build, language.run);
    layout.files.iter().fold(settings, |text, (name, content)| format!("{text}\0{name}\0{}", content.escape_ascii()))
}

fn lay_out(
    path: &Path,
    language: &Language,
    tool: &Path,
    choices: &Choices,
    flags: &[String],
    recipe: &Recipe,
) -> Built<Layout> {
    let of_file = |file: &Path| Layout::of_file(file, language, tool, choices.edited.as_deref(), recipe.function);
    let called = choices.entry.as_ref().filter(|entry| recipe.function.is_some() && !entry.contains('/'));
    let layout = match (path.is_dir(), called) {
        (true, Some(entry)) => of_file(&path.join(entry))?,
        (true, None) => Layout::of_folder(path, language, choices.entry.as_deref())?
            .ok_or_else(|| Fail::skip("cannot tell which file starts it; name that one `main`, with its extension")),
        (false, _) => of_file(path)?,
    };
    let Ok(mut layout) = layout else { return Ok(layout) };
    if let Some(entry) = called.filter(|_| path.is_dir()) {
        layout.add_files(files::sorted(path, usize::MAX)?.into_iter().filter(|file| file.name != *entry), language)?;
    }
    let mut overlay: Vec<Listed> =
        choices.companions.iter().map(|file| Listed { name: files::file_name(file), path: file.clone() }).collect();
    if let Some(dir) = recipe.overlay {
        // A variant, such as PyPy, has the files of the language that it is like.
        let rows = [&language.name].into_iter().chain(&language.like);
        let names = rows.flat_map(|name| [name.clone(), format!("{name}3")]).chain(["default".into()]);
        if let Some(own) = names.map(|name| dir.join(name)).find(|own| own.is_dir()) {
            overlay.extend(files::sorted(&own, usize::MAX)?);
        }
    }
    if !overlay.is_empty() {
        layout.add_overlay(overlay, path, language)?;
    }
    layout.edit(|source| recipe.constants.apply(source));
    if recipe.profile == Profile::Debug && flags.iter().any(|flag| flag == LOCAL) {
        layout.edit(|source| guards::without_local_files(&source));
    }
    if let Some(relocation) = recipe.relocation {
        layout.edit(|source| relocation.text(&source));
    }
    Ok(Ok(layout))
}

fn with_notes(complaint: &str, layout: &Layout, remark: Option<String>) -> Fail {
    let odd_space = layout.odd_space.map(|line| {
        format!("line {line} has no-break spaces (U+00A0), as code copied from a web page often does; replace them with plain spaces")
    });
    let notes: String = odd_space.into_iter().chain(remark).map(|note| format!("note: {note}\n")).collect();
    Fail::new(Verdict::Ce, notes + complaint.trim_end())
}
