//! What a reader knows of a problem.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use crate::check::{Comparison, Doubt};
use crate::error::Error;
use crate::problem::case::{BadCase, Case};
use crate::problem::config::LimitKeys;
use crate::problem::entry::Entry;
use crate::problem::helpers::Helpers;
use crate::process::NamedFiles;
use crate::score::Scheme;
use crate::text::{self, Replacements};

/// The fields are those of `Problem`, but any may be left unsaid.
#[derive(Default)]
pub struct Reading {
    pub name: Option<String>,
    pub statement: Option<PathBuf>,
    pub statement_note: Option<String>,
    pub limits: LimitKeys,
    pub extends_limits: bool,
    /// Whether standard error counts against the output limit.
    pub counts_errors: bool,
    pub named_files: Option<NamedFiles>,
    pub scheme: Option<Scheme>,
    pub time_rule: Option<TimeRule>,
    pub comparison: Option<Comparison>,
    /// A note on the tolerance in `comparison`, which is void if the user states another.
    pub tolerance_note: Option<String>,
    pub doubt: Option<Doubt>,
    pub helpers: Helpers,
    pub lone_generator: Option<PathBuf>,
    pub overlay: Option<PathBuf>,
    pub constants: Option<Replacements>,
    pub cases: Vec<Case>,
    /// Whether these cases and those before them are to run in the order of their names.
    pub orders_by_name: bool,
    pub bad_cases: Vec<BadCase>,
    pub case_dir: Option<PathBuf>,
    pub stopgaps: Vec<PathBuf>,
    pub solvers: Vec<Entry>,
    pub reference: Option<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<Error>,
    pub unreadable: Option<Error>,
}

/// The slowest time of a submission that must keep the limit, times `multiplier`, rounded up to `resolution` seconds.
#[derive(Clone, Copy)]
pub struct TimeRule {
    pub multiplier: f64,
    pub resolution: f64,
}

fn joined<T>(mut first: Vec<T>, mut second: Vec<T>) -> Vec<T> {
    if first.is_empty() {
        return second;
    }
    first.append(&mut second);
    first
}

impl Reading {
    /// For a tool's file that is broken. It is only a bad case, so that the folder's other problems are still judged.
    pub fn of_broken_file(error: Error) -> Self {
        Self { bad_cases: vec![BadCase { name: String::new(), error, lone: None }], ..Self::default() }
    }

    /// Takes whatever this one leaves unsaid from `base`, and puts its lists after those of `base`.
    pub fn over(self, base: Self) -> Self {
        let orders_by_name = self.orders_by_name;
        let mut cases = joined(base.cases, self.cases);
        let order = |a: &Case, b: &Case| text::natural(&a.name, &b.name).then_with(|| a.path.cmp(&b.path));
        // Sorting takes room for a copy of them all.
        if orders_by_name && !cases.is_sorted_by(|a, b| order(a, b).is_le()) {
            cases.par_sort_by(order);
        }
        Self {
            name: self.name.or(base.name),
            statement: self.statement.or(base.statement),
            statement_note: self.statement_note.or(base.statement_note),
            limits: self.limits.over(base.limits),
            extends_limits: self.extends_limits || base.extends_limits,
            counts_errors: self.counts_errors || base.counts_errors,
            named_files: self.named_files.or(base.named_files),
            scheme: self.scheme.or(base.scheme),
            time_rule: self.time_rule.or(base.time_rule),
            comparison: self.comparison.or(base.comparison),
            tolerance_note: self.tolerance_note.or(base.tolerance_note),
            doubt: self.doubt.or(base.doubt),
            helpers: self.helpers.over(base.helpers),
            lone_generator: self.lone_generator.or(base.lone_generator),
            overlay: self.overlay.or(base.overlay),
            constants: self.constants.or(base.constants),
            cases,
            orders_by_name,
            bad_cases: joined(base.bad_cases, self.bad_cases),
            case_dir: self.case_dir.or(base.case_dir),
            stopgaps: joined(base.stopgaps, self.stopgaps),
            solvers: joined(base.solvers, self.solvers),
            reference: self.reference.or(base.reference),
            notes: joined(base.notes, self.notes),
            warnings: joined(base.warnings, self.warnings),
            unreadable: self.unreadable.or(base.unreadable),
        }
    }

    /// Makes a bad case of each name that two cases have.
    pub fn refuse_namesakes(&mut self) {
        let mut refused: HashMap<Arc<str>, BadCase> = HashMap::new();
        for twins in self.cases.windows(2).filter(|twins| twins[0].name == twins[1].name) {
            let [first, second] = [0, 1].map(|at| twins[at].path.clone().unwrap_or_default());
            refused.insert(twins[0].name.clone(), namesakes(&twins[0].name, &first, &second));
        }
        self.cases.retain(|case| refused.is_empty() || !refused.contains_key(&case.name));
        self.bad_cases.extend(refused.into_values());
        self.bad_cases.sort_by(|a, b| text::natural(&a.name, &b.name));
    }
}

/// One note for all the files that are left out for one reason.
pub fn not_judged(names: impl IntoIterator<Item = String>, why: &str) -> Option<String> {
    const MOST_NAMED: usize = 20;
    let mut names: Vec<String> = names.into_iter().collect();
    names.sort_by(|a, b| text::natural(a, b));
    let more = match names.len().saturating_sub(MOST_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    names.truncate(MOST_NAMED);
    (!names.is_empty()).then(|| format!("not judged: {}{more}; {why}", names.join(", ")))
}

pub fn namesakes(name: &str, first: &Path, second: &Path) -> BadCase {
    let message = format!("this and {} are both the case `{name}`; rename one", text::show_path(first));
    BadCase { name: name.into(), error: Error::new(message).in_file(second).at(1, 1), lone: None }
}
