//! The commands and their arguments.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand};

use super::flags::{Choice, Inputs, Place, Reports, Running, Subject, positive};
use crate::{language, units};

/// A judge for competitive programming: will it pass, what do the cases miss, is it really faster?
#[derive(Parser)]
#[command(
    name = "rj",
    version,
    max_term_width = 100,
    after_long_help = "Examples:
  rj judge                    check every solver of the problem in this folder
  rj check my.py              will it pass? The examples, then small and large inputs
  rj cover                    what do the cases miss?
  rj judge my.py              run one file on the cases alone
  rj run my.cpp --debug       run it, and name the line of a crash
  rj stress my.py             find the smallest input that breaks it
  rj bench --against main     fail if a solver got slower

Exit codes: 0 success, 1 a solver failed, 2 bad input, 3 the judge failed,
130 interrupted"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    pub color: ColorChoice,
    /// Show more: every case, every failure, each group's times
    #[arg(short, long, global = true, action = clap::ArgAction::Count, help_heading = "Output")]
    pub verbose: u8,
    /// Show only what went wrong, and the last line
    #[arg(short, long, global = true, conflicts_with = "verbose", help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check solvers against cases, and time them
    #[command(after_help = "Examples:
  rj judge                                   every solver on every case
  rj judge my.py --case 'sample/*' --watch   one file, again at each save
  rj judge ~/algorithms                      every problem below a folder")]
    Judge(Judge),
    /// Will it pass? Try the examples, the sanitizers, and small and large inputs
    #[command(after_help = "Save the problem's statement beside the source, and a brute.py if you have one.

Examples:
  rj check a.cpp
  rj check a.cpp slow.py --for 1m     compare with this solver, for longer
  rj check a.py --statement ~/Downloads/A.html")]
    Check(Check),
    /// What do the cases miss? Name the gaps, and add cases that close them
    #[command(after_help = "Examples:
  rj cover                           exit 1 if there is a gap
  rj cover --add                     save up to 25 cases in cases/cover/
  rj cover homework --reference model.py --seed 1")]
    Cover(Cover),
    /// Build one solver and run it, with no answer to compare
    #[command(after_help = "Examples:
  rj run a.cpp                     type the input; Ctrl-D ends it
  rj run a.cpp < big.txt
  rj run a.cpp --case 1 --debug    name the line of a crash")]
    Run(Run),
    /// Compare the speed of correct solvers; gate it in CI
    #[command(after_help = "Examples:
  rj bench old.cpp new.cpp           is the new one really faster?
  rj bench --against origin/main     exit 1 on a confirmed slowdown
  rj bench --history v1..HEAD        which commit made it slower?
  rj bench --sizes 10,30,100         how does the time grow?")]
    Bench(Bench),
    /// Find an input that breaks a solver, and shrink it
    #[command(after_help = "Examples:
  rj stress my.py brute.py                   inputs are guessed from the examples
  rj stress my.py brute.py --generator gen.py --save
  rj stress my.py                            with no reference: crashes and time-outs
  rj stress my.py --slow --size 30 --for 1m")]
    Stress(Stress),
    /// Print the layout and constraints that `stress` would use, to be corrected
    #[command(after_help = "Examples:\n  rj infer\n  rj infer --save")]
    Infer(Infer),
    /// Print one generated input
    #[command(
        after_help = "Examples:\n  rj generate --seed 1 --size 10\n  rj generate --plain --size 100000 > large.in"
    )]
    Generate(Generate),
    /// Save a case, with the answer that you give or that the solvers agree on
    #[command(after_help = "Examples:
  rj add edge/corner < board.txt
  rj add edge/corner --input board.txt --expected 7
  rj add random --generate 20 --seed 1
  rj add found --last
  rj add --fill")]
    Add(Add),
    /// Print a case; for Ricochet Robot, draw the shortest route
    #[command(after_help = "Examples:\n  rj show sample/1\n  rj show sample/1 --svg route.svg")]
    Show(Show),
    /// Make a problem folder from a saved statement, or from Competitive Companion
    #[command(
        after_help = "Examples:\n  rj import page.html\n  rj import - < pasted.txt\n  rj import\n  rj import --once contests"
    )]
    Import(Import),
    /// Start a problem folder that judges at once
    #[command(
        after_help = "Examples:\n  rj init two-sum\n  rj init --function pairs\n  rj init --builtin ricochet robot"
    )]
    Init(Init),
    /// Merge saved JSON reports and render them in any format
    #[command(after_help = "Examples:\n  rj report shard-*.json --report all.html")]
    Report(Merge),
    /// Show the toolchains found, and the limits and isolation enforced here
    #[command(after_help = "Examples:\n  rj doctor")]
    Doctor(Place),
    /// Print shell completions
    #[command(after_help = "Examples:\n  source <(rj completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Judge {
    #[command(flatten)]
    pub choice: Choice,
    /// Judge again each time a file is saved
    #[arg(long, conflicts_with = "shard")]
    pub watch: bool,
    /// Build with sanitizers, overflow checks, assertions and warnings
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: Reports,
}

#[derive(Args)]
pub struct Run {
    /// The solver: a file or a name
    #[arg(value_name = "FILE")]
    pub solver: String,
    /// Read the input from this file [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Take the input of this case
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    pub case: Option<String>,
    /// Build with sanitizers, overflow checks, assertions and warnings
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub choice: Choice,
    /// Compare with this solver [default: the reference, or the first correct]
    #[arg(long, value_name = "NAME", conflicts_with = "against")]
    pub baseline: Option<String>,
    /// Compare each solver with itself at this commit, and fail if it is slower
    #[arg(long, value_name = "GIT_REF")]
    pub against: Option<String>,
    /// Time each solver at each commit of this range that changed it
    #[arg(long, value_name = "A..B", conflicts_with_all = ["against", "baseline", "sizes"])]
    pub history: Option<String>,
    /// Ignore differences up to this
    #[arg(long, value_name = "PERCENT", default_value = "5%", value_parser = units::parse_percent)]
    pub margin: f64,
    /// Also time generated inputs of these sizes, and fit the growth
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = positive(100_000_000))]
    pub sizes: Vec<usize>,
    /// The longest that it may take, not counting builds
    #[arg(long = "for", value_name = "TIME", default_value = "30s", value_parser = units::parse_time)]
    pub time: Duration,
    /// Give every call fresh state, for solvers that remember answers
    #[arg(long)]
    pub cold: bool,
    /// Exit 1 if a comparison stays inconclusive
    #[arg(long)]
    pub fail_inconclusive: bool,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: Reports,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub subject: Subject,
    /// How long it may take, not counting builds [default: 15s]
    #[arg(long = "for", value_name = "TIME", value_parser = units::parse_time)]
    pub time: Option<Duration>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: Reports,
}

#[derive(Args)]
pub struct Cover {
    /// The problem's folder, or a source in it
    pub path: Option<PathBuf>,
    /// Save cases that close the gaps, and then some for variety, in cases/cover/
    #[arg(long)]
    pub add: bool,
    /// The most cases that are saved
    #[arg(long, value_name = "N", default_value = "25", requires = "add", value_parser = positive(10_000))]
    pub max: usize,
    /// The solver that gives the answers [default: `reference` in judge.toml, a single brute.*, or a vote]
    #[arg(long, value_name = "SOLVER")]
    pub reference: Option<String>,
    /// How long it may take, once the solvers are built and judged [default: 60s]
    #[arg(long = "for", value_name = "TIME", value_parser = units::parse_time)]
    pub time: Option<Duration>,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: Reports,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub subject: Subject,
    /// How long to search [default: 10s, unless --runs is given]
    #[arg(long = "for", value_name = "TIME", value_parser = units::parse_time)]
    pub time: Option<Duration>,
    /// How many inputs to try
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// The largest input: an array's length, or a board's side [default: the bounds]
    #[arg(long, value_name = "N", value_parser = positive(100_000_000))]
    pub size: Option<usize>,
    /// Search for the slowest input instead
    #[arg(long)]
    pub slow: bool,
    /// Generate only uniformly random inputs
    #[arg(long)]
    pub plain: bool,
    /// Keep what is found as a case in cases/stress/
    #[arg(long)]
    pub save: bool,
    /// Build the solver with sanitizers, overflow checks and assertions
    #[arg(long, conflicts_with = "slow")]
    pub debug: bool,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: Reports,
}

#[derive(Args)]
pub struct Add {
    /// The case's path below cases/, such as edge/empty
    #[arg(required_unless_present = "fill")]
    pub name: Option<String>,
    /// Read the input from this file [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The answer [default: what the solvers agree on]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub expected: Option<String>,
    /// Take the last input that `check` or `stress` found for this problem
    #[arg(long, conflicts_with_all = ["input", "fill", "generate"])]
    pub last: bool,
    /// Replace a case of that name
    #[arg(long)]
    pub force: bool,
    /// Write the missing expected file of every input that has none
    #[arg(long, conflicts_with_all = ["name", "input", "expected", "generate"])]
    pub fill: bool,
    /// Save N generated cases, as NAME/1 and on
    #[arg(long, value_name = "N", value_parser = positive(1_000_000), conflicts_with_all = ["input", "expected"])]
    pub generate: Option<usize>,
    /// The seed for --generate [default: random]
    #[arg(long, value_name = "N", requires = "generate")]
    pub seed: Option<u64>,
    /// The size for --generate
    #[arg(long, value_name = "N", requires = "generate", value_parser = positive(100_000_000))]
    pub size: Option<usize>,
    /// Ask only these solvers; repeatable
    #[arg(long = "solver", value_name = "GLOB", conflicts_with = "expected")]
    pub solvers: Vec<String>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Infer {
    /// The problem's folder, or a source in it
    #[arg(conflicts_with = "problem")]
    pub path: Option<PathBuf>,
    /// Write it into judge.toml
    #[arg(long)]
    pub save: bool,
    /// A rule to add, such as 'n >= 2'; repeatable
    #[arg(long = "constraint", value_name = "RULE", allow_hyphen_values = true)]
    pub constraints: Vec<String>,
    #[command(flatten)]
    pub place: Place,
}

#[derive(Args)]
pub struct Generate {
    /// The problem's folder, or a source in it
    #[arg(conflicts_with = "problem")]
    pub path: Option<PathBuf>,
    /// The same seed gives the same input [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The largest that a count or a length may be [default: 10]
    #[arg(long, value_name = "N", value_parser = positive(100_000_000))]
    pub size: Option<usize>,
    /// Make it uniformly random, and of just that size
    #[arg(long)]
    pub plain: bool,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub place: Place,
}

#[derive(Args)]
pub struct Show {
    /// A case's name, group or glob, or an input file
    pub case: String,
    /// Write the drawing to this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub place: Place,
}

#[derive(Args)]
pub struct Import {
    /// A saved statement, or - for a pasted one; or else where Competitive Companion's problems go
    #[arg(default_value = ".", value_name = "FILE|DIR")]
    pub source: PathBuf,
    /// The statement's new folder, or a folder to make that in [default: .]
    pub dir: Option<PathBuf>,
    /// The port on localhost; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    pub port: u16,
    /// Exit after one problem, or one whole contest
    #[arg(long)]
    pub once: bool,
}

#[derive(Args)]
pub struct Init {
    /// The new problem's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Start from a built-in problem, such as ricochet
    #[arg(long, value_name = "ID")]
    pub builtin: Option<String>,
    /// Start a function-style problem, and not one that reads stdin
    #[arg(long, conflicts_with = "builtin")]
    pub function: bool,
    /// The sample solver's language [default: your template, or the first installed]
    #[arg(long, value_parser = language::starters().map(|starter| starter.language).collect::<Vec<_>>(), conflicts_with = "builtin")]
    pub language: Option<String>,
}

#[derive(Args)]
pub struct Merge {
    /// Reports saved with `--report FILE.json`
    #[arg(required = true, value_name = "FILE")]
    pub saved: Vec<PathBuf>,
    #[command(flatten)]
    pub reports: Reports,
}
