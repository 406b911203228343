//! The commands. This is the only code that prints, or chooses an exit code.

mod add;
mod args;
mod console;
mod doctor;
mod flags;
mod help;
mod import;
mod init;
mod inputs;
mod output;
mod run;
mod show;
mod starter;
mod watch;
mod work;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::FromArgMatches;
use clap::error::{ContextKind, ContextValue};

use self::args::{Cli, Command};
use self::console::Console;
use self::flags::Reports;
use self::output::Output;
use crate::compile;
use crate::error::{Context, Error, Result};
use crate::problem::Builtins;
use crate::process::{self, launcher};
use crate::report::Format;
use crate::results::{self, Report, ReportKind};
use crate::solver::worker;
use crate::units::Size;

/// Runs the `rj` command line with the given built-in problems. Call it first thing in `main`:
/// the binary is also started again to run solvers, and this is where that is noticed.
pub fn run(builtins: &'static [&'static dyn crate::Builtin]) -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    if let Some(served) = serve_role(&words, builtins) {
        return served.map_or_else(|error| ExitCode::from(Console::default().fail(&error)), |()| ExitCode::SUCCESS);
    }
    let code = match help::command().try_get_matches_from(&words).and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => {
            let console = Console::new(&cli);
            let code = dispatch(cli.command, builtins, &console).unwrap_or_else(|error| console.fail(&error));
            compile::release_cache().unwrap_or_else(|error| console.warn(&error));
            code
        }
        Err(error) => misused(error, &words),
    };
    process::shut_down();
    ExitCode::from(code)
}

fn serve_role(words: &[OsString], builtins: Builtins) -> Option<Result<()>> {
    let word = |at: usize| words.get(at).and_then(|word| word.to_str());
    match word(1)? {
        launcher::ROLE => Some(launcher::serve(Path::new(words.get(2)?), word(3)?).for_judge("launch")),
        worker::ROLE => {
            let registry = builtins.iter().find(|builtin| Some(builtin.id()) == word(2))?.solvers();
            let arity = word(3).and_then(|arity| arity.parse().ok());
            let bytes = word(4).and_then(|bytes| bytes.parse().ok());
            if let (Some(arity), Some(bytes)) = (arity, bytes) {
                return Some(worker::serve(&registry, arity, Size(bytes)).for_judge("call the solver"));
            }
            // Without those, the worker is asked which solvers it has.
            let names: String = registry.solvers.iter().map(|solver| format!("{}\n", solver.name)).collect();
            Some(console::print(&names))
        }
        _ => None,
    }
}

const TAKE_A_SOURCE: [&str; 4] = ["check", "cover", "run", "stress"];

/// A script that asked for JSON gets JSON, even when the rest of its command is wrong.
fn misused(mut error: clap::Error, words: &[OsString]) -> u8 {
    // `judge` and `bench` have this flag, so it is often tried on the others.
    if error.get(ContextKind::InvalidArg) == Some(&ContextValue::String("--solver".into()))
        && let Some(command) = words.iter().filter_map(|word| word.to_str()).find(|word| TAKE_A_SOURCE.contains(word))
    {
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        let tip = format!("name the source without `--solver`, as in `rj {command} my.py`");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    let _ = error.print();
    let wants_json =
        words.windows(2).any(|pair| pair == ["--format", "json"]) || words.iter().any(|word| word == "--format=json");
    if error.use_stderr() && wants_json {
        let kind = words.iter().find_map(|word| serde_json::from_value(word.to_str()?.into()).ok()).unwrap_or_default();
        let message = error.render().to_string();
        let mut report = Report::of_error(
            kind,
            Error::new(message.lines().next().unwrap_or_default().trim_start_matches("error: ")),
        );
        report.header_mut().stamp(std::time::SystemTime::now(), None);
        let _ = output::print(&report, Format::Json, &Console::default());
    }
    error.exit_code() as u8
}

fn dispatch(command: Command, builtins: Builtins, console: &Console) -> Result<u8> {
    let reported = |kind: ReportKind, reports: &Reports, place: Option<&Path>, work: &dyn Fn() -> Result<Report>| {
        Output::new(reports, console).deliver(kind, place, work)
    };
    match command {
        Command::Judge(args) if args.watch => watch::run(&args, builtins, console),
        Command::Judge(args) => {
            let place = args.running.place.or(args.choice.paths.first());
            let judge = || work::judge(&args, &work::scope(&args.choice, &args.running, builtins)?, console);
            reported(ReportKind::Judge, &args.reports, Some(place), &judge)
        }
        Command::Bench(args) => {
            let place = args.running.place.or(args.choice.paths.first());
            reported(ReportKind::Bench, &args.reports, Some(place), &|| work::bench(&args, builtins, console))
        }
        Command::Check(args) => {
            let place = args.running.place.or(Some(&args.subject.solver));
            reported(ReportKind::Check, &args.reports, Some(place), &|| work::check(&args, builtins, console))
        }
        Command::Cover(args) => {
            let place = args.running.place.or(args.path.as_ref());
            reported(ReportKind::Cover, &args.reports, Some(place), &|| work::cover(&args, builtins, console))
        }
        Command::Stress(args) => {
            let place = args.running.place.or(Some(&args.subject.solver));
            reported(ReportKind::Stress, &args.reports, Some(place), &|| work::stress(&args, builtins, console))
        }
        Command::Report(args) => reported(ReportKind::Judge, &args.reports, None, &|| results::merge(&args.saved)),
        Command::Run(args) => run::run(&args, builtins, console),
        Command::Add(args) => add::run(&args, builtins, console),
        Command::Infer(args) => inputs::infer(&args, builtins, console).map(|()| 0),
        Command::Generate(args) => inputs::generate(&args, builtins, console).map(|()| 0),
        Command::Show(args) => show::run(&args, builtins).map(|()| 0),
        Command::Import(args) => import::run(&args, console).map(|()| 0),
        Command::Init(args) => init::run(&args, builtins).map(|()| 0),
        Command::Doctor(place) => doctor::run(&place, builtins).map(|()| 0),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(), "rj", &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| 0)
        }
    }
}
