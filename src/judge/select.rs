//! From paths and filters to the problems, solvers and cases of a run.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::mode::Mode;
use crate::error::{Error, Result};
use crate::problem::locate::{self, NO_SOURCE, Target};
use crate::problem::{Entry, Filter, Overrides, Problem, lacks_cases};
use crate::results::{Complaints, PassedOver, Shard};
use crate::solver::Source;
use crate::{describe, interrupt, text};

/// What the user asked to have judged.
#[derive(Clone, Default)]
pub struct Scope {
    pub paths: Vec<PathBuf>,
    pub problem: Option<PathBuf>,
    pub solvers: Vec<String>,
    pub cases: Vec<String>,
    pub overrides: Overrides,
    pub mode: Mode,
    pub strict: bool,
    pub shard: Option<Shard>,
}

pub struct Selection {
    pub problem: Arc<Problem>,
    pub mode: Mode,
    pub entries: Vec<Entry>,
    /// Positions in `problem.cases`.
    pub cases: Vec<usize>,
    /// The serial number of its first solver × case, which decides the shards whatever fails later.
    pub first_serial: usize,
}

/// All that is known before anything is built.
pub struct Selected {
    pub selections: Vec<Selection>,
    pub complaints: Complaints,
    pub passed_over: Vec<PassedOver>,
    pub is_tree: bool,
    /// With the digest of the whole work.
    pub shard: Option<Shard>,
}

pub fn select(scope: &Scope) -> Result<Selected> {
    let scope = scope.clone();
    interrupt::abandonable(move || find_and_load(&scope))
}

fn find_and_load(scope: &Scope) -> Result<Selected> {
    let located = locate::locate(&scope.paths, scope.problem.as_deref())?;
    let passed_over =
        located.passed_over.into_iter().map(|(dir, reason)| PassedOver { path: text::show_path(&dir), reason });
    let loaded: Vec<_> =
        located.targets.par_iter().map(|target| Problem::load_all(&target.dir, &scope.overrides)).collect();
    let mut chooser = Chooser {
        scope,
        solvers: Filter::new("solver", &scope.solvers),
        cases: Filter::new("case", &scope.cases),
        complaints: Complaints { errors: located.errors, warnings: Vec::new() },
        passed_over: passed_over.collect(),
    };
    let mut selections = Vec::new();
    for (target, problems) in located.targets.iter().zip(loaded) {
        let is_owned = |path: &&PathBuf| problems.iter().flatten().any(|problem| problem.may_own(path));
        let strays = target.named.iter().filter(|path| problems.is_ok() && !is_owned(path));
        chooser.complaints.errors.extend(strays.map(|path| lacks_cases(&Entry::file(String::new(), path.clone()))));
        let chosen = problems
            .and_then(|all| all.into_iter().map(|problem| chooser.choose(problem, target)).collect::<Result<Vec<_>>>());
        match chosen {
            Ok(chosen) => selections.extend(chosen.into_iter().flatten()),
            Err(error) => chooser.complaints.errors.push(error),
        }
    }
    let Chooser { solvers, cases, mut complaints, passed_over, .. } = chooser;
    if complaints.errors.is_empty() || !selections.is_empty() {
        let looked_in = match &located.targets[..] {
            [only] => only.dir.display().to_string(),
            _ => "these problems".into(),
        };
        solvers.check_used(&looked_in)?;
        cases.check_used(&looked_in)?;
    }
    if selections.is_empty() && complaints.errors.is_empty() {
        let place = text::list(scope.paths.iter().map(|path| path.display()), ", ");
        complaints.errors.push(Error::new(format!(
            "found nothing to judge in {}",
            if place.is_empty() { "the current folder" } else { &place }
        )));
    }
    let mut serial = 0;
    for selection in &mut selections {
        selection.first_serial = serial;
        serial += selection.entries.len() * selection.cases.len();
    }
    let shard = scope.shard.map(|shard| Shard { plan: digest(&selections), ..shard });
    Ok(Selected { selections, complaints, passed_over, is_tree: located.is_tree, shard })
}

/// Names alone go in, since shards run in different folders.
fn digest(selections: &[Selection]) -> u32 {
    let mut hasher = DefaultHasher::new();
    for Selection { problem, entries, cases, .. } in selections {
        entries.iter().for_each(|entry| entry.name.hash(&mut hasher));
        cases.iter().for_each(|&at| problem.cases[at].name.hash(&mut hasher));
    }
    hasher.finish() as u32
}

struct Chooser<'a> {
    scope: &'a Scope,
    solvers: Filter,
    cases: Filter,
    complaints: Complaints,
    passed_over: Vec<PassedOver>,
}

impl Chooser<'_> {
    fn choose(&mut self, problem: Arc<Problem>, target: &Target) -> Result<Option<Selection>> {
        let complaints = &mut self.complaints;
        let named: Vec<PathBuf> = target.named.iter().filter(|path| problem.may_own(path)).cloned().collect();
        if named.is_empty() && !target.named.is_empty() {
            return Ok(None);
        }
        complaints.warnings.extend_from_slice(&problem.warnings);
        match problem.unreadable.clone() {
            Some(error) if self.scope.strict || (!target.in_tree && !problem.is_part && problem.cases.is_empty()) => {
                complaints.errors.push(error)
            }
            unreadable => complaints.warnings.extend(unreadable),
        }
        let mut entries = if target.named.is_empty() { problem.solvers.clone() } else { problem.solvers_at(&named)? };
        let is_named = |entry: &Entry| !target.named.is_empty() || self.scope.solvers.contains(&entry.name);
        entries.retain(|entry| entry.listed || (is_named(entry) && !problem.is_part));
        let has_cases = !(problem.cases.is_empty() && problem.bad_cases.is_empty());
        if problem.is_part && (entries.is_empty() || problem.cases.is_empty()) {
            self.explain_empty_part(&problem, &entries);
            return Ok(None);
        }
        if !has_cases || entries.is_empty() {
            let reason = self.why_nothing_runs(&problem, has_cases, target.in_tree)?;
            self.passed_over.push(PassedOver { path: text::show_path(&problem.dir), reason: reason.into() });
            return Ok(None);
        }
        let entries = self.pick_solvers(entries)?;
        let cases = self.pick_cases(&problem)?;
        if entries.is_empty() || cases.is_empty() {
            return Ok(None);
        }
        Ok(Some(Selection { problem, mode: self.scope.mode, entries, cases, first_serial: 0 }))
    }

    /// For one of several problems in a folder, which has no solver or no good case.
    fn explain_empty_part(&mut self, problem: &Problem, entries: &[Entry]) {
        if entries.is_empty() {
            return;
        }
        self.complaints.errors.extend(problem.bad_cases.iter().map(|bad| bad.error.clone()));
        // What is wrong with a problem's own files has more to say than their lack.
        if problem.unreadable.is_none() && problem.bad_cases.is_empty() {
            self.complaints.warnings.extend(entries.iter().map(lacks_cases));
        }
    }

    /// In a tree such a folder is passed over, for this reason. If it was asked for by itself, it is an error.
    fn why_nothing_runs(&mut self, problem: &Problem, has_cases: bool, in_tree: bool) -> Result<&'static str> {
        if !has_cases && problem.unreadable.is_some() {
            return Ok("the examples in the README cannot be read");
        }
        if in_tree {
            return Ok(if has_cases { NO_SOURCE } else { "no cases" });
        }
        if !has_cases {
            let message = "found no cases here; add NAME.in with NAME.out, or run `rj add NAME`";
            return Err(Error::new(message).in_file(&problem.case_dir));
        }
        self.complaints.errors.extend(problem.bad_cases.iter().map(|bad| bad.error.clone()));
        let message = "found no solvers here; put a source in solutions/, or name one: `rj judge FILE` \
            (files named like a generator, checker or validator are ignored)";
        Err(Error::new(message).in_file(&problem.dir))
    }

    fn pick_solvers(&mut self, entries: Vec<Entry>) -> Result<Vec<Entry>> {
        let names: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
        let picked = self.solvers.pick(&names);
        let mut chosen = Vec::new();
        for (entry, _) in entries.into_iter().zip(picked).filter(|(_, is_picked)| *is_picked) {
            if let Source::Stale(error) = entry.source {
                return Err(error);
            }
            chosen.push(entry);
        }
        Ok(chosen)
    }

    /// Gives positions in `problem.cases`. A bad case that is picked becomes an error.
    fn pick_cases(&mut self, problem: &Problem) -> Result<Vec<usize>> {
        let picked = self.cases.pick(&problem.case_names());
        let (of_good, of_bad) = picked.split_at(problem.cases.len());
        for (bad, &is_picked) in problem.bad_cases.iter().zip(of_bad) {
            if is_picked || bad.name.is_empty() {
                self.complaints.errors.push(bad.error.clone());
            }
        }
        let cases: Vec<usize> = (0..of_good.len()).filter(|&at| of_good[at]).collect();
        self.complaints.warnings.extend(describe::check_cases(problem, cases.iter().map(|&at| &problem.cases[at]))?);
        Ok(cases)
    }
}
