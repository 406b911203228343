//! The steps from a source in a known language to a program.

use std::path::Path;
use std::sync::Arc;

use super::assemble::{self, LOCAL};
use super::compiler::{self, Attempts, Build};
use super::crates::Cargo;
use super::layout::Layout;
use super::placeholders::{EXE, Expansion};
use super::program::Program;
use super::recipe::{Profile, Recipe, Runtime};
use super::{Built, Choices, complaint, dependencies, prebuilt};
use crate::decode::Guess;
use crate::error::Context;
use crate::language::{Language, Languages, Toolchain, find_toolchain, guards, site, words};
use crate::verdict::Fail;

/// The flags to try first, and then the sets to fall back on.
type FlagSets = Vec<Vec<String>>;

pub fn build(path: &Path, language: &Language, choices: &Choices, recipe: &Recipe) -> Built<Program> {
    let (language, toolchain) = match installed(language, recipe)? {
        Ok(found) => found,
        Err(fail) => return Ok(Err(fail)),
    };
    let problem_dir = std::path::absolute(recipe.problem_dir).for_file("find it", recipe.problem_dir)?;
    let mut language = recipe.settled(language, &toolchain, &problem_dir)?;
    let mut flags = flags_for(&language, &problem_dir, recipe.profile);
    let mut layout = match assemble::sources(path, &language, &toolchain.path, choices, &flags[0], recipe)? {
        Ok(layout) => layout,
        Err(fail) => return Ok(Err(fail)),
    };
    if language.driver.is_some_and(|driver| driver.uses_cargo) {
        let cargo = Cargo { language: &language, toolchain: &toolchain, secrets: recipe.hidden() };
        match cargo.crates_for(layout.entry_text(), &layout.origin)? {
            Ok(Some(crates)) => crates.add_to(&mut flags),
            Ok(None) => {}
            Err(fail) => return Ok(Err(fail)),
        }
    }
    layout.adapt(&mut language, &toolchain.version);

    let without_layout = Expansion {
        language: &language,
        toolchain: &toolchain,
        layout: &Layout::default(),
        flags: &[],
        problem_dir: &problem_dir,
        secrets: recipe.hidden(),
        limits: recipe.limits,
        is_debug: recipe.profile != Profile::Usual,
        exe: EXE,
        omitted: &[],
    };
    if language.headers == Some(true) {
        layout.headers = assemble::headers(&Expansion { layout: &layout, flags: &flags[0], ..without_layout });
    }
    if without_layout.is_debug {
        allow_policy_trees(&layout, &mut flags);
    }
    if let Some(driver) = language.driver {
        layout.add_driver(driver);
    }

    let expansion = Expansion { layout: &layout, flags: &flags[0], ..without_layout };
    match compile(&expansion, &flags[1..], recipe)? {
        Ok(built) => program(path, &expansion, &flags, built, recipe),
        Err(fail) => Ok(Err(fail)),
    }
}

/// The language with its toolchain, or else a language that can stand in for it.
fn installed<'a>(language: &'a Language, recipe: &Recipe<'a>) -> Built<(&'a Language, Toolchain)> {
    let is_missing = |language: &Language| find_toolchain(language, recipe.problem_dir).map(|found| found.is_none());
    let Some(toolchain) = find_toolchain(language, recipe.problem_dir)? else {
        return match recipe.languages.stand_in_for(language) {
            Some(other) if !is_missing(other)? => installed(other, recipe),
            _ => Ok(Err(Fail::skip(language.what_to_install()))),
        };
    };
    if let Some(other) = language.driver.and_then(|driver| Languages::embedded_row(driver.also_needs?))
        && is_missing(other)?
    {
        return Ok(Err(Fail::skip(other.what_to_install())));
    }
    Ok(Ok((language, toolchain)))
}

fn flags_for(language: &Language, problem_dir: &Path, profile: Profile) -> FlagSets {
    let mut flags = language.flags_for(problem_dir, profile != Profile::Usual);
    if profile == Profile::DebugWithoutLocal {
        for set in &mut flags {
            set.retain(|flag| flag != LOCAL);
        }
    }
    flags
}

/// The checked containers refuse `less_equal`, which is the usual way to make a multiset of GCC's policy-based trees.
fn allow_policy_trees(layout: &Layout, flags: &mut FlagSets) {
    if !layout.holds("pb_ds") && !layout.holds("__gnu_pbds") {
        return;
    }
    for flag in flags.iter_mut().flatten() {
        if flag == "-D_GLIBCXX_DEBUG" {
            *flag = "-D_GLIBCXX_ASSERTIONS".into();
        }
    }
}

fn compile(build: &Expansion, fallbacks: &[Vec<String>], recipe: &Recipe) -> Built<Build> {
    if let Some(fail) = complaint::before_building(build, recipe) {
        return Ok(Err(fail));
    }
    let attempts = Attempts {
        fallbacks,
        is_final: &|text| complaint::is_final(text, build),
        shortcuts: &|| prebuilt::shortcuts(build),
    };
    let built = compiler::sources(build, &attempts)?;
    Ok(built.map_err(|text| complaint::verdict(&text, build, recipe)))
}

fn program(path: &Path, build: &Expansion, flags: &FlagSets, built: Build, recipe: &Recipe) -> Built<Program> {
    let Expansion { language, toolchain, layout, is_debug, .. } = *build;
    let run_directly = ["{exe}".to_owned()];
    let argv = build.command(language.run.as_ref().map_or(&run_directly, |run| &run.0), &built.dir, true);
    if Path::new(&argv[0]).is_relative() {
        return Ok(Err(Fail::skip(format!("needs {} on the PATH; install it", argv[0].display()))));
    }
    let runtime = Runtime { language, toolchain, build: &built.dir, linked: &built.libraries };
    let mut program = recipe.built_program(argv, &runtime)?;

    let reported = built.reads.paths(&layout.origin);
    dependencies::consult(&reported);
    program.made_of.paths.extend(layout.headers.paths().chain(&built.libraries).cloned().chain(reported));
    program.made_of.recipe = describe(build, flags);

    let debugs_with = |start: &str| words(&language.debug_flags).iter().any(|flag| flag.starts_with(start));
    let program = Program {
        target: layout.target.clone().map(Arc::new),
        remark: complaint::why_it_reads_stdin(build, recipe),
        warnings: users_warnings(&built, layout),
        opens: guards::opened_file(layout.entry_text()),
        guess: if guards::has_wide_string(layout.entry_text()) { Guess::about(path) } else { None },
        has_sanitizers: debugs_with("-fsanitize"),
        checks_overflow: debugs_with("-fsanitize") || debugs_with("overflow-checks"),
        has_local_code: is_debug && build.flags.iter().any(|flag| flag == LOCAL) && layout.holds("LOCAL"),
        traced: if is_debug { layout.users_names(language) } else { Vec::new() },
        out_of_memory: language.out_of_memory.clone().unwrap_or_default(),
        runtime: language.driver.map(|driver| (driver, toolchain.path.clone())),
        renames: layout.renames(&built.dir),
        ..program
    };
    Ok(Ok(program.built_in(built.dir, layout.brings_files)))
}

/// What is said only of the driver is not the user's concern.
fn users_warnings(built: &Build, layout: &Layout) -> String {
    let said = built.warnings();
    if said.contains(&layout.entry) || said.contains(site::AS_WRITTEN) {
        layout.renames(&built.dir).apply(said)
    } else {
        String::new()
    }
}

/// The sources and the settings, as one text.
fn describe(build: &Expansion, flags: &[Vec<String>]) -> String {
    let Expansion { language, toolchain, layout, .. } = build;
    // The search paths count through the files that lie there.
    let variables: Vec<_> = language.env.iter().flatten().filter(|(name, _)| !name.ends_with("PATH")).collect();
    let settings = format!("{toolchain:?} {:?} {:?} {flags:?} {variables:?}", language.build, language.run);
    layout.files.iter().fold(settings, |text, (name, content)| format!("{text}\0{name}\0{}", content.escape_ascii()))
}
