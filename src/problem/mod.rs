//! Reading a problem from a folder: its settings, cases and solvers.

pub mod cases;
mod config;
mod load;
pub mod locate;
mod package;
mod readme;
mod save;
mod select;
mod solvers;

use std::path::{Path, PathBuf};

pub use cases::{Case, Data};
pub use config::{Claim, LimitKeys};
pub use load::builtin_named;
pub use select::{Filter, matches};
pub use solvers::Entry;

use crate::builtin::Builtin;
use crate::check::{Comparison, Mode, Protocol};
use crate::error::Error;
use crate::process::Limits;
use crate::signature::Param;
use crate::solver::{Languages, Recipe};
use crate::text::Replacements;

pub type Builtins = &'static [&'static dyn Builtin];

/// What the command line says, which wins over the files.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub builtins: Builtins,
    pub limits: LimitKeys,
    pub mode: Option<Mode>,
    pub tolerance: Option<f64>,
    pub no_sandbox: bool,
}

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub dir: PathBuf,
    pub builtin: Option<&'static dyn Builtin>,
    /// Empty in stdin style.
    pub params: Vec<Param>,
    pub limits: Limits,
    /// Set while the time limit is still to be derived from the accepted solvers.
    pub time_rule: Option<TimeRule>,
    pub sandboxed: bool,
    pub comparison: Comparison,
    pub helpers: Helpers,
    pub languages: Languages,
    /// A package's `include/` folder.
    pub overlay: Option<PathBuf>,
    pub constants: Replacements,
    pub cases: Vec<Case>,
    pub bad_cases: Vec<BadCase>,
    /// The folder that holds the case files, or would.
    pub case_dir: PathBuf,
    pub solvers: Vec<Entry>,
    pub reference: Option<String>,
    pub claims: Vec<Claim>,
    /// How it is judged, where that is not obvious. These go into the report.
    pub notes: Vec<String>,
    pub warnings: Vec<Error>,
    /// Why a README's examples cannot be read.
    pub unreadable: Option<Error>,
}

#[derive(Clone)]
pub struct BadCase {
    pub name: String,
    pub error: Error,
    /// If its only fault is to have no expected file: the input, and where that file belongs.
    pub lone: Option<(PathBuf, PathBuf)>,
}

/// The programs that a problem brings, beside its solvers.
#[derive(Clone, Default)]
pub struct Helpers {
    /// All must accept.
    pub checkers: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub validators: Vec<PathBuf>,
    /// A package's validators accept with exit code 42 alone. Others may also use 0.
    pub package_validators: bool,
    pub generator: Option<PathBuf>,
    pub limits: Option<Limits>,
}

/// The slowest accepted time, times `multiplier`, rounded up to `resolution` seconds.
#[derive(Clone, Copy)]
pub struct TimeRule {
    pub multiplier: f64,
    pub resolution: f64,
}

impl Problem {
    pub fn is_function_style(&self) -> bool {
        !self.params.is_empty()
    }

    /// The names of the cases, and then of the bad ones.
    pub fn case_names(&self) -> Vec<&str> {
        self.cases.iter().map(|case| &*case.name).chain(self.bad_cases.iter().map(|bad| bad.name.as_str())).collect()
    }

    pub fn recipe(&self) -> Recipe<'_> {
        Recipe {
            languages: &self.languages,
            problem_dir: &self.dir,
            arity: self.is_function_style().then_some(self.params.len()),
            overlay: self.overlay.as_deref(),
            constants: &self.constants,
            limits: self.limits,
            sandboxed: self.sandboxed,
        }
    }

    /// Helpers are the problem's own and are trusted, so they run outside the sandbox.
    pub fn helper_recipe(&self) -> Recipe<'_> {
        let usual = Limits { time: (self.limits.time * 2).max(std::time::Duration::from_secs(5)), ..Limits::TOOL };
        Recipe {
            arity: None,
            overlay: None,
            limits: self.helpers.limits.unwrap_or(usual),
            sandboxed: false,
            ..self.recipe()
        }
    }

    /// The built-in problem's drawing of a case, or nothing.
    pub fn picture(&self, case: &Case) -> String {
        self.builtin.and_then(|builtin| builtin.picture(&case.args())).unwrap_or_default()
    }

    pub fn is_helper(&self, path: &Path) -> bool {
        let Helpers { checkers, interactor, validators, generator, .. } = &self.helpers;
        let mut all = checkers.iter().chain(interactor).chain(validators).chain(generator).peekable();
        all.peek().is_some() && path.canonicalize().is_ok_and(|path| all.any(|helper| *helper == path))
    }
}
