//! `rj doctor`.

use std::path::Path;

use rayon::prelude::*;

use super::console;
use super::flags::Place;
use crate::error::{Context, Result};
use crate::language::{self, Language};
use crate::problem::{Builtins, Config, Problem, Shared, locate};
use crate::process::{self, Command, Confinement, Readable};
use crate::{files, text};

pub fn run(place: &Place, builtins: Builtins) -> Result<()> {
    let dir = match locate::problem_for(None, place.problem.as_deref()) {
        Err(_) if place.problem.is_none() => None,
        dir => Some(dir?),
    };
    let problem = dir.as_ref().map(|dir| Problem::load(dir, &place.overrides(builtins))).transpose()?;
    let shared = Shared::around(dir.as_deref().unwrap_or(Path::new(".")))?;
    let languages = match problem {
        Some(problem) => problem.languages.clone(),
        None => shared.languages(&Config::default())?,
    };
    let describe = |language| toolchain(language, dir.as_deref().unwrap_or(Path::new(".")));
    let toolchains: String = languages.all().par_iter().map(describe).collect::<Result<_>>()?;
    let limits: String = process::abilities().iter().map(|(what, how)| format!("  {what:10} {how}\n")).collect();
    let cache = format!("  {}, up to {}\n", files::cache_dir()?.display(), crate::compile::cache_bound()?);
    let sections = [
        format!("Toolchains\n{toolchains}"),
        format!("Limits\n{limits}"),
        format!("Sandbox\n{}", sandbox()?),
        format!("Build cache\n{cache}"),
        settings(&shared),
    ];
    console::print(&text::escape(&sections.join("\n")))
}

fn toolchain(language: &Language, dir: &Path) -> Result<String> {
    let name = &language.name;
    let Some(found) = language::find_toolchain(language, dir)? else {
        return Ok(format!("  {name:10} missing: {}\n", language.what_to_install()));
    };
    let version = text::shorten(found.version.lines().next().unwrap_or("found"), 66);
    Ok(format!("  {name:10} {version}\n  {:10} {}\n", "", found.path.display()))
}

fn sandbox() -> Result<String> {
    // What the kernel grants shows only when a sandbox is really set up.
    let rj = process::own_program().for_judge("find rj itself")?;
    let readable = Readable { paths: vec![rj.clone()], ..Readable::default() }.into();
    let command = Command::tool(vec![rj.into(), "--version".into()]);
    process::capture(&Command { confinement: Confinement::Run, readable, ..command }, None)?;

    let mut lines = String::new();
    for action in process::SANDBOX_STOPS {
        let can = if process::sandbox_gaps().contains(&action) { "CAN" } else { "cannot" };
        lines += &format!("  solvers {can} {action}\n");
    }
    Ok(lines + "  solvers and their compilers do not get your environment\n")
}

fn settings(shared: &Shared) -> String {
    if shared.0.is_empty() {
        return "Settings\n  no rj.toml applies here\n".into();
    }
    let files: String = shared.0.iter().map(|file| format!("  {}\n", file.path.display())).collect();
    format!("Settings (a later file overrides an earlier one)\n{files}")
}
