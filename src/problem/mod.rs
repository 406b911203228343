//! Reading a problem from a folder: its interface, settings, cases and solvers.

mod build_settings;
mod bundles;
mod case;
mod config;
mod entry;
mod example;
mod format;
mod groups;
mod helpers;
mod json_place;
mod load;
mod loader;
pub mod locate;
mod merge;
mod nothing;
mod parts;
pub mod protect;
mod readers;
mod save;
mod select;
mod settings;
mod shared;
mod singles;
mod solvers;
mod terms;
mod tree;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use build_settings::BuildSettings;
pub use case::{BadCase, COVER_GROUP, Call, Case, Data, Extras, Pass};
pub use config::{
    Claim, CompareChoices, Config, FILE as CONFIG_FILE, LimitKeys, StatedInput, WrittenLine, input_table,
};
pub use entry::{Entry, LIST};
#[cfg(test)]
pub use example::Example;
pub use format::Format;
pub use helpers::Helpers;
pub use parts::lacks_cases;
pub use readers::{SITE_TOLERANCE, TimeRule};
pub use select::{Filter, matches};
pub use settings::{Builtins, Overrides, builtin_named};
pub use shared::{FILE as SHARED_FILE, Shared};

use self::parts::Parts;
use crate::builtin::Builtin;
use crate::check::{Comparison, Doubt};
use crate::compile::{Recipe, Secrets};
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::interface::{Interface, Param, Type, drawn_tree};
use crate::language::Languages;
use crate::process::{Limits, NamedFiles};
use crate::score::Scheme;
use crate::text::{self, Replacements};

/// It is complete when it is loaded, and is only ever lent out after that.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub dir: PathBuf,
    /// Whether it shares its folder with others.
    pub is_part: bool,
    pub parts: Arc<Parts>,
    pub builtin: Option<&'static dyn Builtin>,
    pub interface: Interface,
    /// What `[input]` states, if there is such a table.
    pub input: Option<StatedInput>,
    /// The file that holds the statement, which may state constraints.
    pub statement: Option<PathBuf>,
    /// Says which it is, and what was taken from it.
    pub statement_note: Option<String>,
    /// By the name of each problem in the folder that has a statement of its own. The empty name is for the others.
    terms_of_parts: Arc<BTreeMap<String, terms::Terms>>,
    pub limits: Limits,
    /// Whether anything states the time limit, which is otherwise the default.
    pub has_time_limit: bool,
    /// Whether slower languages get more time and memory, as on Baekjoon.
    pub extends_limits: bool,
    /// If the time limit is to be derived from the accepted solvers, how.
    pub time_rule: Option<TimeRule>,

    pub secrets: Arc<Secrets>,

    pub comparison: Comparison,
    /// Present where a result other than the expected one need not be wrong, and no checker can tell.
    pub doubt: Option<Doubt>,
    pub helpers: Helpers,
    pub named_files: NamedFiles,
    /// The only `gen.*` or `generator.*` beside the sources, which serves if nothing else is stated.
    pub lone_generator: Option<PathBuf>,
    pub languages: Languages,
    /// A package's `include/` folder.
    pub overlay: Option<PathBuf>,
    pub constants: Replacements,
    /// How its cases come to a score, or to a verdict by other rules than "all must pass".
    pub scheme: Option<Scheme>,
    pub cases: Vec<Case>,
    pub bad_cases: Vec<BadCase>,
    /// The folder that holds the case files, or would.
    pub case_dir: PathBuf,
    /// The inputs of pairs that may be a solver's leftovers, and count only because there is no other case.
    pub stopgaps: Vec<PathBuf>,
    pub solvers: Vec<Entry>,
    pub reference: Option<String>,
    pub claims: Vec<Claim>,
    /// How it is judged, where that is not obvious. These go into the report.
    pub notes: Vec<String>,
    pub warnings: Vec<Error>,
    /// Why a README's examples cannot be read.
    pub unreadable: Option<Error>,
}

impl Problem {
    pub fn format(&self) -> Format<'_> {
        Format { interface: &self.interface, builtin: self.builtin }
    }

    /// The cases that show what inputs are like. Those that `rj cover` made of them show nothing more.
    pub fn examples(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| !case.is_from_cover())
    }

    /// The names of the cases, and then of the bad ones.
    pub fn case_names(&self) -> Vec<&str> {
        self.cases.iter().map(|case| &*case.name).chain(self.bad_cases.iter().map(|bad| bad.name.as_str())).collect()
    }

    /// What a program reads on stdin, and what a `.in` file for this case holds.
    pub fn input_of(&self, case: &Case) -> Content {
        match (&case.data, &case.path) {
            (Data::Streams { input, .. }, _) => input.clone(),
            (Data::Call(call), Some(path)) if call.as_written => Content::File(path.clone()),
            (Data::Call(call), _) if !self.interface.takes_lines() => {
                Content::text(call.arguments.texts().into_iter().flat_map(|text| [text, "\n"]).collect::<String>())
            }
            (Data::Call(_), _) => Content::text(self.format().write_arguments(&case.args())),
        }
    }

    /// A case with the input in `path`, and as yet no answer.
    pub fn unanswered(&self, name: &str, path: &Path) -> Result<Case> {
        Ok(self.format().read_pair(name, path, &[])?.0)
    }

    /// The same for an input that is in memory, and came from `origin` or from standard input.
    pub fn typed_case(&self, name: &str, input: Vec<u8>, origin: Option<&Path>) -> Result<Case> {
        if self.interface.function().is_none() {
            return Ok(Case::unsaved(name, Data::Streams { input: Content::text(input), expected: Content::text("") }));
        }
        let placed = |error: Error| error.in_file(origin.unwrap_or(Path::new("standard input")));
        let text = crate::decode::text(input).map_err(placed)?;
        let (args, _) = self.format().read_arguments(&text).map_err(placed)?;
        let mut case = Case::unsaved(name, Data::call(&args, serde_json::Value::Null));
        case.keep_names(self.format().names_arguments(&text));
        Ok(case)
    }

    /// The input of a case whose only fault is to have no answer. Any other fault is the error.
    pub fn lone_input(&self, bad: &BadCase) -> Result<Case> {
        match &bad.lone {
            Some((input, _)) => self.unanswered(&bad.name, input),
            None => Err(bad.error.clone()),
        }
    }

    pub fn helper_recipe(&self) -> Recipe<'_> {
        let usual = Limits { time: (self.limits.time * 2).max(std::time::Duration::from_secs(5)), ..Limits::TOOL };
        let limits = self.helpers.limits.unwrap_or(usual);
        Recipe::for_tools(&self.languages, &self.dir, &self.constants, limits)
    }

    /// The built-in problem's drawing of a case, or that of its trees, or nothing.
    pub fn picture(&self, case: &Case) -> String {
        if let Some(picture) = self.builtin.and_then(|builtin| builtin.picture(&case.args())) {
            return picture;
        }
        let params = self.interface.params();
        let is_tree = |param: &Param| param.likely() == Some(&Type::TreeNode);
        if !params.iter().any(is_tree) {
            return String::new();
        }
        let trees = params.iter().zip(case.args()).filter(|(param, _)| is_tree(param));
        text::list(trees.filter_map(|(param, value)| drawn_tree(&param.name, &value)), "\n")
    }
}
