//! The groups of flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};

use crate::check::{AnyOrder, Mode};
use crate::error::{Error, Result};
use crate::judge::{self, Sandbox};
use crate::problem::{Builtins, CompareChoices, LimitKeys, Overrides};
use crate::report::Format;
use crate::results::Shard;
use crate::units::{self, Size};

pub fn positive(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

#[derive(Args, Clone)]
pub struct Place {
    /// The problem's folder [default: found from the solver, or from here]
    #[arg(long, value_name = "DIR")]
    pub problem: Option<PathBuf>,
    /// The problem's statement [default: found in its folder]
    #[arg(long, value_name = "FILE")]
    pub statement: Option<PathBuf>,
}

impl Place {
    pub fn overrides(&self, builtins: Builtins) -> Overrides {
        Overrides { builtins, statement: self.statement.clone(), ..Overrides::default() }
    }

    /// The problem's folder, if that is known without a search. With a statement, any folder is one.
    pub fn folder<'a>(&'a self, typed: Option<&'a impl AsRef<Path>>) -> Option<&'a Path> {
        let beside = |path: &'a Path| if path.is_dir() { path } else { crate::files::folder_of(path) };
        self.problem.as_deref().or(self.statement.as_ref().map(|_| beside(self.or(typed))))
    }

    /// That folder, or else a path that was typed, or else this folder.
    pub fn or<'a>(&'a self, typed: Option<&'a impl AsRef<Path>>) -> &'a Path {
        self.problem.as_deref().or(typed.map(AsRef::as_ref)).unwrap_or(Path::new("."))
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CompareMode {
    Lines,
    Tokens,
    Exact,
}

/// How solvers are run. These win over `judge.toml`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Running")]
pub struct Running {
    #[command(flatten)]
    pub place: Place,
    /// How many solvers run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = positive(4096))]
    pub jobs: Option<usize>,
    /// CPU time for each case, such as 500ms
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub time_limit: Option<Duration>,
    /// Peak resident memory, such as 256MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    pub memory_limit: Option<Size>,
    /// Output for each case, such as 1MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    pub output_limit: Option<Size>,
    /// How a program's output is compared
    #[arg(long, value_name = "MODE")]
    pub compare: Option<CompareMode>,
    /// Accept decimals within this error, absolute or relative
    #[arg(long, value_name = "E", value_parser = units::parse_tolerance)]
    pub tolerance: Option<f64>,
    /// Accept `Yes` for `YES`
    #[arg(long)]
    pub ignore_case: bool,
    /// Accept lines or elements in any order; with =2, inside each too
    #[arg(long, value_name = "LEVELS", num_args = 0..=1, require_equals = true, default_missing_value = "1", value_parser = clap::value_parser!(u8).range(0..=2))]
    pub any_order: Option<u8>,
    /// Let solvers use your files, the network and your environment
    #[arg(long)]
    pub no_sandbox: bool,
    /// Fail if solvers cannot be stopped from reading the answers
    #[arg(long, conflicts_with = "no_sandbox")]
    pub sealed: bool,
}

impl Running {
    pub fn overrides(&self, builtins: Builtins) -> Overrides {
        let limits = LimitKeys { time: self.time_limit, memory: self.memory_limit, output: self.output_limit };
        let mode = self.compare.map(|mode| match mode {
            CompareMode::Lines => Mode::Lines,
            CompareMode::Tokens => Mode::Tokens,
            CompareMode::Exact => Mode::Exact,
        });
        let ignore_case = self.ignore_case.then_some(true);
        let any_order = self.any_order.map(AnyOrder);
        let compare = CompareChoices { mode, tolerance: self.tolerance, ignore_case, any_order };
        Overrides { limits, compare, ..self.place.overrides(builtins) }
    }

    pub fn mode(&self, debugs: bool, is_verbose: bool) -> judge::Mode {
        let sandbox = match (self.no_sandbox, self.sealed) {
            (true, _) => Sandbox::Off,
            (_, true) => Sandbox::Sealed,
            _ => Sandbox::On,
        };
        judge::Mode { sandbox, debugs, tells_all: debugs || is_verbose }
    }

    /// The flags that can change a verdict, as they would be typed again.
    pub fn repeated(&self) -> Vec<String> {
        let size = |size: Size| {
            if size.0.is_multiple_of(1 << 20) { format!("{}MiB", size.0 >> 20) } else { format!("{}B", size.0) }
        };
        let flags = [
            ("--statement", self.place.statement.as_deref().map(crate::text::show_path)),
            ("--time-limit", self.time_limit.map(|time| format!("{time:?}"))),
            ("--memory-limit", self.memory_limit.map(size)),
            ("--output-limit", self.output_limit.map(size)),
            ("--compare", self.compare.and_then(|mode| Some(mode.to_possible_value()?.get_name().into()))),
            ("--tolerance", self.tolerance.map(|amount| format!("{amount:e}"))),
        ];
        let words = flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        let switches =
            [(self.ignore_case, "--ignore-case"), (self.no_sandbox, "--no-sandbox"), (self.sealed, "--sealed")];
        let switches = switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.into());
        words.chain(switches).chain(self.any_order.map(|levels| format!("--any-order={levels}"))).collect()
    }
}

#[derive(Args, Clone)]
pub struct Choice {
    /// Solver files, problem folders, or trees of problems
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only these solvers: a name, a folder or a glob; repeatable
    #[arg(long = "solver", value_name = "GLOB")]
    pub solvers: Vec<String>,
    /// Only these cases: a name, a group or a glob; repeatable
    #[arg(long = "case", value_name = "GLOB")]
    pub cases: Vec<String>,
    /// Stop at the first unexpected failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Exit 2 if a solver is skipped or a README cannot be read
    #[arg(long)]
    pub strict: bool,
    /// Do only part I of N, counting from 1; `rj report` merges the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct Reports {
    /// What goes to standard output
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Also write a .json, .xml, .md, .html or .csv file; repeatable
    #[arg(long = "report", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write GitHub's step summary, and annotate failures
    #[arg(long)]
    pub github: bool,
}

/// The solver that a search is to break, and those that it trusts.
#[derive(Args)]
pub struct Subject {
    /// The solver to try: a name or a file
    pub solver: String,
    /// The solvers to trust [default: `reference` in judge.toml, or a single brute.*]
    #[arg(value_name = "REFERENCE")]
    pub references: Vec<String>,
    /// A solver to trust; repeatable
    #[arg(long, value_name = "SOLVER")]
    pub reference: Vec<String>,
    /// Leave the brute.* or the `reference` out, and compare no answers
    #[arg(long, conflicts_with_all = ["references", "reference"])]
    pub no_reference: bool,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

/// Where generated inputs come from.
#[derive(Args)]
pub struct Inputs {
    /// A program that prints an input, given a seed and a size after any arguments of its own
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// A rule that generated inputs must follow, such as 'n >= 2'; repeatable
    #[arg(long = "constraint", value_name = "RULE", allow_hyphen_values = true)]
    pub constraints: Vec<String>,
}

impl Inputs {
    /// They would be ignored without the `flag` that asks for inputs.
    pub fn need(&self, flag: &str, is_given: bool) -> Result<()> {
        if is_given || (self.generator.is_none() && self.constraints.is_empty()) {
            Ok(())
        } else {
            Err(Error::new(format!("--generator and --constraint are for generated inputs; add {flag}")))
        }
    }

    pub fn options(&self) -> crate::supply::Options {
        crate::supply::Options { generator: self.generator.clone(), constraints: self.constraints.clone() }
    }
}
