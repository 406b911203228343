//! Saying what a check looked at, and what it did not.

use super::stages::{Checked, Stages};
use crate::check::Doubt;
use crate::input::{MOST_TOKENS, Style};
use crate::results::{SlowestRun, Source, Stage, StageName, StageOutcome, StressFailure};
use crate::stress::setup::Setup;
use crate::stress::tester::Excuse;
use crate::stress::{notes, references};
use crate::supply::Wanted;
use crate::verdict::Verdict;
use crate::{text, units};

const NAMES: [StageName; 4] = [StageName::Examples, StageName::Debug, StageName::Small, StageName::Large];
const NOT_REACHED: &str = "not reached";

pub struct Account<'a> {
    pub setup: &'a Setup,
    pub stages: &'a Stages<'a>,
    pub checked: &'a Checked,
}

pub fn of_build_failure() -> Vec<Stage> {
    let stage = |name| match name {
        StageName::Examples => {
            Stage { name, outcome: StageOutcome::Failed, runs: 0, message: "it does not compile".into() }
        }
        _ => Stage { name, outcome: StageOutcome::Skipped, runs: 0, message: NOT_REACHED.into() },
    };
    NAMES.map(stage).into()
}

impl Account<'_> {
    pub fn stages(&self, failed: Option<(StageName, &StressFailure)>) -> Vec<Stage> {
        let stage = |name: StageName| {
            let runs = self.runs(name);
            let (outcome, message) = match (failed, self.obstacle(name)) {
                (Some((stage, failure)), _) if stage == name => (StageOutcome::Failed, failure.verdict.to_string()),
                (_, Some(obstacle)) => (StageOutcome::Skipped, obstacle.into()),
                _ if runs == 0 => (StageOutcome::Skipped, NOT_REACHED.into()),
                _ => (StageOutcome::Passed, self.what_passed(name)),
            };
            Stage { name, outcome, runs, message }
        };
        NAMES.map(stage).into()
    }

    fn runs(&self, name: StageName) -> u64 {
        let checked = self.checked;
        match name {
            StageName::Examples => checked.examples.len() as u64,
            StageName::Debug => checked.debugged + checked.debug.runs,
            StageName::Small => checked.small.runs,
            StageName::Large => checked.large.searched.runs + checked.large_debug.searched.runs,
        }
    }

    fn undecided_examples(&self) -> usize {
        self.checked.examples.iter().filter(|result| result.verdict == Verdict::Skip).count()
    }

    /// Why a stage could tell nothing.
    fn obstacle(&self, name: StageName) -> Option<&'static str> {
        let Self { setup, stages, checked } = self;
        let has_run = self.runs(name) > 0;
        match name {
            StageName::Examples if setup.referee.problem.cases.is_empty() => Some("there are none"),
            StageName::Examples if has_run && self.undecided_examples() == checked.examples.len() => {
                Some("the answers differ, but may be right")
            }
            StageName::Debug if !stages.hunt.trial.solver.program.checks_overflow => {
                Some("this language has no sanitizers")
            }
            StageName::Debug if stages.sanitized.is_none() => Some("it does not build with the sanitizers"),
            StageName::Large if self.lacks_bounds() => Some("no bounds are known"),
            StageName::Large if has_run && checked.large.tried == 0 => {
                Some("no input at the bounds gave a usable result")
            }
            _ => None,
        }
    }

    fn lacks_bounds(&self) -> bool {
        self.stages.hunt.large.as_ref().is_none_or(|large| !large.is_stated)
    }

    fn what_passed(&self, name: StageName) -> String {
        let Self { setup, stages, checked } = self;
        match (name, setup.reference_names(), &checked.large.first) {
            (StageName::Examples, ..) if self.undecided_examples() > 0 => "no wrong answer".into(),
            (StageName::Examples, ..) => "the right answers".into(),
            (StageName::Debug, ..) => "no overflow or bad access".into(),
            (StageName::Small, Some(names), _) => format!("the same answers as {names}"),
            (StageName::Small, ..) if !setup.is_unchecked() => "the interactor accepts them".into(),
            (StageName::Small, ..) if !setup.referee.problem.helpers.checkers.is_empty() => {
                "the checker accepts them".into()
            }
            (StageName::Small, ..) => "no crash; answers not compared".into(),
            (StageName::Large, _, first) => {
                let maker = &stages.hunt.trial.supply.maker;
                let plainly = |wanted: Wanted| Wanted { style: Style::Largest, ..wanted };
                // With nothing to count, the first input has random values, which are at no bound.
                let has_counts = maker.source() == Source::Generator || maker.sizes().1.is_some();
                let first = first.iter().filter(|_| has_counts);
                let sizes = first.map(|(input, wanted)| maker.in_words(input, plainly(*wanted)));
                let inputs = format!("{} at the bounds", checked.large.tried);
                text::list([inputs].into_iter().chain(sizes.filter(|words| !words.is_empty())), ", such as ")
            }
        }
    }

    pub fn slowest(&self) -> Option<SlowestRun> {
        let trial = self.stages.hunt.trial;
        let Checked { examples, large, .. } = self.checked;
        let example = examples
            .iter()
            .max_by_key(|result| result.time_ns)
            .map(|result| (result.time_ns, format!("the case {}", result.name)));
        let generated = large
            .slowest
            .as_ref()
            .filter(|_| !self.lacks_bounds())
            .map(|run| (run.outcome.time_ns, trial.supply.maker.in_words(&run.input, run.origin.wanted)));
        let (time_ns, pattern) = example.into_iter().chain(generated).max()?;
        let limits = trial.solver.program.command.limits;
        Some(SlowestRun {
            time_ns,
            limit_ns: units::nanos(limits.time),
            memory_bytes: examples.iter().filter_map(|result| result.memory_bytes).chain(large.memory_bytes).max(),
            memory_limit_bytes: limits.memory.0,
            pattern,
        })
    }

    /// After a failure or an error, much was not looked at, and only what no further run would mend is worth saying.
    pub fn unchecked(&self, has_ended: bool) -> Vec<String> {
        let Self { setup, stages, checked } = self;
        let supply = stages.hunt.trial.supply;
        let mut all = Vec::from_iter(self.on_answers());
        if has_ended {
            all.extend(self.on_examples());
            all.extend(self.on_limits());
            all.extend(notes::on_large(&checked.large, !setup.references.is_empty()));
            all.extend(self.on_sanitizers());
            all.extend(notes::on_generator(&checked.small, supply).map(|warning| warning.message));
            for searched in [&checked.small, &checked.large.searched] {
                all.extend(notes::on_dropped(searched, supply));
            }
            all.extend(supply.maker.blind_spots(checked.small.step));
        }
        all
    }

    fn on_answers(&self) -> Option<String> {
        let problem = &self.setup.referee.problem;
        let beyond = match (problem.cases.is_empty(), problem.helpers.checkers.is_empty()) {
            (_, false) => {
                "answers beyond the examples were checked only by the checker, with the solver's own as the right one"
            }
            (false, true) => "answers beyond the examples were not checked",
            (true, true) => "no answer was checked",
        };
        match references::has_several_answers(problem) {
            _ if !self.setup.is_unchecked() => None,
            true => Some(format!("{beyond}: {}", Doubt::SEVERAL_ANSWERS)),
            false => Some(format!("{beyond}: add a brute.py, or name a reference")),
        }
    }

    fn on_examples(&self) -> Vec<String> {
        let cases = self.setup.referee.problem.cases.len();
        let results = &self.checked.examples;
        let mut all = Vec::new();
        if cases == 0 {
            all.push("there is no example; `rj add` saves one".into());
        } else if results.len() < cases {
            all.push(format!(
                "there was no time for {} of the {cases} cases; `rj judge` runs them all",
                cases - results.len()
            ));
        }
        let undecided = results.iter().find(|result| result.verdict == Verdict::Skip);
        all.extend(undecided.and_then(|result| result.message.as_deref()).map(String::from));
        all
    }

    fn on_limits(&self) -> Vec<String> {
        let Self { setup, stages, checked } = self;
        let problem = &setup.referee.problem;
        let maker = &stages.hunt.trial.supply.maker;
        let Some(large) = stages.hunt.large.as_ref().filter(|large| large.is_stated) else {
            return vec!["time and memory at the bounds were not checked, since those are not known: save a statement that has them beside the source, or state them with --constraint".into()];
        };
        let mut all = Vec::new();
        if checked.large.tried == 0 {
            all.push(
                "time and memory at the bounds were not checked, since no input of that size gave a usable result"
                    .into(),
            );
        }
        if !problem.has_time_limit {
            all.push(format!(
                "no time limit is stated, so {} was used; --time-limit sets it",
                units::show_time(problem.limits.time)
            ));
        }
        if large.is_cut {
            let millions = MOST_TOKENS / 1_000_000;
            all.push(format!(
                "not every count was at its bound at once, since an input holds at most {millions} million values"
            ));
        }
        if maker.source() == Source::Generator {
            all.push(
                "the large inputs were the generator's, and are only as large and as hard as it makes them".into(),
            );
        }
        all
    }

    fn on_sanitizers(&self) -> Vec<String> {
        let Self { setup, stages, checked } = self;
        let mut all = Vec::new();
        if stages.hunt.trial.solver.program.checks_overflow && stages.sanitized.is_none() {
            all.push(format!(
                "it does not build with the sanitizers; `rj judge {} --debug` says why",
                setup.entry.name
            ));
        }
        let is_compared = !setup.references.is_empty() && checked.large.uncompared == 0;
        if stages.sanitized.is_some() && checked.large_debug.tried == 0 && !self.lacks_bounds() && !is_compared {
            all.push("overflow at the bounds was not checked, since the sanitizers make it too slow there".into());
        }
        // What the other stages have dropped too is told with them.
        if checked.debug.count(Excuse::MayBreakASentence) > 0 && checked.small.suspect.is_empty() {
            let notes = notes::on_dropped(&checked.debug, stages.hunt.trial.supply);
            all.extend(
                notes
                    .into_iter()
                    .filter(|note| note.contains("sentence"))
                    .map(|note| format!("under the sanitizers, {note}")),
            );
        }
        all
    }
}
