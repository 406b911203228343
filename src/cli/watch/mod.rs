//! `rj judge --watch`.

mod affected;
mod watcher;

use std::path::PathBuf;
use std::time::SystemTime;

use self::watcher::Watcher;
use super::args::Judge;
use super::console::Console;
use super::output::Output;
use super::work;
use crate::error::Result;
use crate::judge::Scope;
use crate::problem::Builtins;
use crate::results::ReportKind;
use crate::{interrupt, text};

/// How many of the changed files are named.
const MOST_NAMED: usize = 3;

pub fn run(args: &Judge, builtins: Builtins, console: &Console) -> Result<u8> {
    let whole = work::scope(&args.choice, &args.running, builtins)?;
    let place = args.running.place.or(args.choice.paths.first());
    let mut watcher = Watcher::new(&whole, &args.reports.files)?;
    let mut scope = whole.clone();
    let mut changed: Vec<PathBuf> = Vec::new();
    loop {
        let started = SystemTime::now();
        let console = &console.for_one_screen();
        if !changed.is_empty() {
            let names = text::list(changed.iter().take(MOST_NAMED).map(|path| text::show_path(path)), ", ");
            console.note(&format!("changed: {names}"));
        }
        Output::new(&args.reports, console)
            .deliver(ReportKind::Judge, Some(place), &|| work::judge(args, &scope, console))?;
        interrupt::check()?;
        crate::compile::release_cache()?;

        console.note("watching for changes; Ctrl-C stops");
        watcher.add_what_was_used(&whole, started);
        (changed, scope) = next_run(&mut watcher, &whole, console)?;
        // A report file is of the whole run.
        if !args.reports.files.is_empty() {
            scope = whole.clone();
        }
    }
}

/// Waits for a change that matters, and gives the files with what is to be judged again.
fn next_run(watcher: &mut Watcher, whole: &Scope, console: &Console) -> Result<(Vec<PathBuf>, Scope)> {
    loop {
        let changed = watcher.wait()?;
        if let Some(scope) = affected::scope(whole, &changed, console)? {
            return Ok((changed, scope));
        }
    }
}
