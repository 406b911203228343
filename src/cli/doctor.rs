//! `rj doctor`.

use std::fmt::Write;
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
    let languages =
        problem.map_or_else(|| shared.languages(&Config::default()), |problem| Ok(problem.languages.clone()))?;
    let describe = |language: &Language| {
        let found = language::find_toolchain(language, dir.as_deref().unwrap_or(Path::new(".")))?;
        let line = found.map_or_else(
            || format!("missing: {}", language.what_to_install()),
            |found| {
                format!(
                    "{}\n{:13}{}",
                    text::shorten(found.version.lines().next().unwrap_or("found"), 66),
                    "",
                    found.path.display()
                )
            },
        );
        Ok(format!("  {:10} {line}\n", language.name))
    };
    let mut report =
        format!("Toolchains\n{}\nLimits\n", languages.all().par_iter().map(describe).collect::<Result<String>>()?);
    for (what, how) in process::abilities() {
        let _ = writeln!(report, "  {what:10} {how}");
    }

    // What the kernel grants shows only when a sandbox is really set up.
    let own = process::own_program().for_judge("find rj itself")?;
    let readable = Readable { paths: vec![own.clone()], ..Readable::default() }.into();
    let command = Command::tool(vec![own.into(), "--version".into()]);
    process::capture(&Command { confinement: Confinement::Run, readable, ..command }, None)?;
    report += "\nSandbox\n";
    for action in process::SANDBOX_STOPS {
        let _ = writeln!(
            report,
            "  solvers {} {action}",
            if process::sandbox_gaps().contains(&action) { "CAN" } else { "cannot" }
        );
    }
    let _ = writeln!(
        report,
        "  solvers and their compilers do not get your environment\n\nBuild cache\n  {}, up to {}",
        files::cache_dir()?.display(),
        crate::compile::cache_bound()?
    );
    report += if shared.0.is_empty() {
        "\nSettings\n  no rj.toml applies here\n"
    } else {
        "\nSettings (a later file overrides an earlier one)\n"
    };
    report.extend(shared.0.iter().map(|file| format!("  {}\n", file.path.display())));
    console::print(&text::escape(&report))
}
