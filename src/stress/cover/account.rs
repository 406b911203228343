//! Telling what was found, and what was not looked at.

use std::collections::BTreeSet;

use super::choose::{Chooser, Chosen};
use super::gauge::{self, Extent, Scale};
use super::goal::{self, Goal};
use super::jury::is_over_a_limit;
use super::kinds::AnswerKind;
use super::probe::{Authority, Probe};
use super::select;
use super::words::{self, Words};
use crate::check::Doubt;
use crate::error::Result;
use crate::results::{CoveredRange, CoveredSolver, Gap, GapKind, NewCase, Opinion, Source};
use crate::stress::references;
use crate::text::{self, count};

pub struct Account<'a> {
    pub chooser: &'a Chooser<'a>,
    pub words: &'a Words<'a>,
    pub cases: &'a [Probe],
    pub pool: &'a [Probe],
    /// The gaps that the chosen inputs show.
    pub open: &'a BTreeSet<Goal>,
}

fn show_range(scale: &Scale, low: Option<i128>, high: Option<i128>) -> String {
    match (low.map(|low| scale.show(low)), high.map(|high| scale.show(high))) {
        (Some(low), Some(high)) if low == high => low,
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} or more"),
        (None, Some(high)) => format!("up to {high}"),
        (None, None) => "not stated".into(),
    }
}

fn show_letters(letters: &BTreeSet<char>) -> String {
    let run = |(first, last): (char, char)| if first == last { first.to_string() } else { format!("{first}-{last}") };
    text::cut(&text::list(gauge::runs(letters).into_iter().map(run), " "), 40)
}

impl Account<'_> {
    /// A row for each variable, and one for the answer.
    pub fn ranges(&self) -> Vec<CoveredRange> {
        let gauge = self.words.gauge;
        let mut rows = Vec::new();
        for (at, (scale, extent)) in gauge.scales.iter().zip(goal::extents(gauge, self.cases.iter())).enumerate() {
            let missing = self.open.iter().filter_map(|goal| match goal {
                Goal::Bound(scale, mark) if *scale == at => Some(self.words.of_mark(at, *mark)),
                _ => None,
            });
            let shown = |Extent { range, letters, .. }| {
                if scale.is_letters() {
                    show_letters(&letters)
                } else {
                    show_range(scale, Some(range.low), Some(range.high))
                }
            };
            rows.push(CoveredRange {
                name: scale.name.clone(),
                allowed: if scale.alphabet.is_empty() {
                    show_range(scale, scale.least, scale.greatest)
                } else {
                    show_letters(&scale.alphabet)
                },
                cases: extent.map_or("none".into(), shown),
                missing: missing.collect(),
            });
        }
        let kinds_in = |probes: &[Probe]| -> BTreeSet<AnswerKind> {
            probes.iter().flat_map(|probe| self.chooser.goals.kinds.of(probe)).collect()
        };
        let stored = kinds_in(self.cases);
        let all: BTreeSet<AnswerKind> = kinds_in(self.pool).union(&stored).cloned().collect();
        if all.len() > 1 {
            let missing = all.iter().filter(|kind| self.open.contains(&Goal::Answer((*kind).clone())));
            rows.push(CoveredRange {
                name: "the answer".into(),
                allowed: text::list(all.iter().map(words::short_kind), ", "),
                cases: if stored.is_empty() {
                    "none".into()
                } else {
                    text::list(stored.iter().map(words::short_kind), ", ")
                },
                missing: missing.map(words::short_kind).collect(),
            });
        }
        rows
    }

    pub fn solvers(&self) -> Vec<CoveredSolver> {
        let jury = self.words.jury;
        let row = |at: usize| CoveredSolver {
            name: jury.name(at).into(),
            is_reference: jury.has_reference && at == 0,
            rejected_by: self
                .cases
                .iter()
                .find(|case| case.failure_of(at).is_some())
                .map(|case| case.case.name.to_string()),
            failures: self.pool.iter().filter(|probe| probe.failure_of(at).is_some()).count(),
            is_gap: self.open.contains(&Goal::Solver(at)) || self.is_unrefuted(at),
        };
        (0..jury.members.len()).map(row).collect()
    }

    /// Whether it is meant to fail, and neither a case nor a new input makes it.
    fn is_unrefuted(&self, solver: usize) -> bool {
        let is_meant_to_fail = !self.words.jury.members[solver].entry.expect.required.is_empty();
        let is_rejected = self.cases.iter().any(|case| case.failure_of(solver).is_some());
        is_meant_to_fail && !is_rejected && !self.open.contains(&Goal::Solver(solver))
    }

    fn path_of(&self, solver: usize) -> Option<String> {
        self.words.jury.members[solver].entry.path.as_deref().map(text::show_path)
    }

    /// The gaps for which no input was found.
    pub fn unshown_gaps(&self) -> Vec<Gap> {
        let jury = self.words.jury;
        let gap = |at: usize| Gap {
            kind: GapKind::Solver,
            message: format!(
                "{} is expected to fail, but passes every case and every new input; write a case for it, or raise --for",
                jury.name(at)
            ),
            input: None,
            case: None,
            path: self.path_of(at),
            line: None,
            closed: false,
        };
        (0..jury.members.len()).filter(|&at| self.is_unrefuted(at)).map(gap).collect()
    }

    pub fn gaps(&self, chosen: &Chosen, new: &NewCase) -> Result<Vec<Gap>> {
        let input = text::show_bytes(&self.chooser.lab.problem().input_of(&chosen.probe.case).bytes(u64::MAX)?);
        let gap = |goal: &Goal| {
            let (kind, solver, line) = match goal {
                Goal::Solver(at) => (GapKind::Solver, Some(*at), None),
                Goal::Bound(..) => (GapKind::Bound, None, None),
                Goal::Answer(_) => (GapKind::Answer, None, None),
                Goal::Mutant(at) => {
                    let mutant = &self.chooser.mutants.all[*at];
                    (GapKind::Mutant, Some(mutant.of), Some(mutant.mutation.line))
                }
            };
            Gap {
                kind,
                message: self.words.of_gap(goal, &chosen.probe),
                input: Some(input.clone()),
                case: Some(new.name.clone()),
                path: solver.and_then(|at| self.path_of(at)),
                line,
                closed: new.saved,
            }
        };
        Ok(chosen.gaps.iter().map(gap).collect())
    }

    pub fn new_case(&self, probe: &Probe, name: String, saved: bool) -> NewCase {
        let jury = self.words.jury;
        let answer_by: &[usize] = match &probe.authority {
            Authority::Reference => &[0],
            Authority::Vote(voters) => voters,
            _ => &[],
        };
        let mut failing: Vec<Opinion> = Vec::new();
        for miss in &probe.failures {
            let result = format!("{} ({})", miss.verdict, miss.message.lines().next().unwrap_or_default());
            match failing.iter_mut().find(|known| known.result == result) {
                Some(known) => known.solvers.push(jury.name(miss.who).into()),
                None => failing.push(Opinion { result, solvers: vec![jury.name(miss.who).into()] }),
            }
        }
        NewCase {
            name,
            saved,
            input: jury.referee.problem.input_of(&probe.case).excerpt(),
            summary: probe.summary.clone(),
            expected: probe.has_answer().then(|| probe.case.expected().excerpt()),
            answer_by: answer_by.iter().map(|&at| jury.name(at).into()).collect(),
            failing,
            assumes: probe.assumes.clone(),
        }
    }

    /// The cases that do nothing which the others do not. Examples teach, and `cover` made its own for their variety.
    pub fn redundant(&self) -> Vec<String> {
        let traits =
            |case: &Probe| self.chooser.traits(case).into_iter().collect::<BTreeSet<u64>>().into_iter().collect();
        let sets: Vec<Vec<u64>> = self.cases.iter().map(traits).collect();
        let may_go = |at: usize| {
            let Probe { case, reading, .. } = &self.cases[at];
            let is_example = ["example", "sample"].iter().any(|start| case.name.starts_with(start));
            // What a large case does to a slow solver cannot be seen without one.
            let has_twin = self.words.jury.referee.problem.twin_of(case).is_some();
            let is_measured = self.cases[at].is_small() && !reading.extents.is_empty() && !case.is_from_cover();
            !is_example && (is_measured || has_twin)
        };
        select::needless(&sets, may_go).into_iter().map(|at| self.cases[at].case.name.to_string()).collect()
    }

    pub fn unchecked(&self) -> Vec<String> {
        let Chooser { lab, mutants, .. } = self.chooser;
        let mut notes = lab.jury.left_out.clone();
        if references::has_several_answers(lab.problem()) {
            notes.push(format!("wrong answers cannot be detected, since {}", Doubt::SEVERAL_ANSWERS));
        }
        let is_guessed = lab.supply.maker.source() == Source::Guessed && !lab.has_validator();
        if is_guessed || self.pool.iter().any(|probe| !probe.assumes.is_empty()) {
            notes.push("not every rule of the input is known, so only inputs like the examples were tried; `rj infer --save` lets you state the rules".into());
        }
        notes.extend(self.unmeasured());
        let unanswered = lab.unanswered();
        for is_slow in [true, false] {
            let misses: Vec<_> = unanswered.iter().filter(|miss| is_over_a_limit(miss.verdict) == is_slow).collect();
            let Some(first) = misses.first() else { continue };
            let why =
                if is_slow { "is too slow for them".into() } else { format!("fails on them with {}", first.verdict) };
            notes.push(format!(
                "{} got no answer, since {} {why}",
                count(misses.len(), "new input"),
                lab.jury.name(first.who)
            ));
        }
        if mutants.all.is_empty() && mutants.untried == 0 {
            notes
                .push("no mutant was tried; that needs a right solver in one source file, and time to build it".into());
        }
        notes
    }

    /// The cases that could not be measured, and the bounds that no input reached.
    fn unmeasured(&self) -> Vec<String> {
        let gauge = self.words.gauge;
        if gauge.scales.is_empty() {
            return vec!["bounds were not checked, since the layout of the input is not known".into()];
        }
        let mut notes = Vec::new();
        if let Some(odd) = self.cases.iter().find(|case| case.reading.extents.is_empty()) {
            notes.push(format!(
                "the table leaves out {}, which does not follow the layout that `rj infer` shows",
                odd.case.name
            ));
        }
        let reached = goal::extents(gauge, self.cases.iter().chain(self.pool));
        let mut unreached = Vec::new();
        for (scale, reached) in gauge.scales.iter().zip(reached) {
            let least = scale.least.filter(|&least| reached.as_ref().is_none_or(|extent| extent.range.low > least));
            let greatest =
                scale.greatest.filter(|&greatest| reached.as_ref().is_none_or(|extent| extent.range.high < greatest));
            unreached
                .extend(least.into_iter().chain(greatest).map(|end| format!("{} = {}", scale.name, scale.show(end))));
        }
        if !unreached.is_empty() {
            notes.push(format!(
                "no case has these, and no input with an answer was found for them: {}",
                unreached.join("; ")
            ));
        }
        notes
    }
}
