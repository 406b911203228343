//! Finding a case's answer: the reference's, or else the one that all solvers that are meant to be right agree on.

use rayon::prelude::*;

use super::referee::Referee;
use super::tripwire::Tripwire;
use crate::error::{Error, Result};
use crate::problem::{Case, Filter};
use crate::solver::{self, Isolation, Sessions, Solver};
use crate::text;

pub struct Panel<'a> {
    referee: &'a Referee,
    /// The reference comes first, since its wording of the answer is the one that is kept.
    solvers: Vec<(String, Solver)>,
    /// Whether the first solver is the reference, whose answer needs no other to confirm it.
    has_reference: bool,
    /// Watches the first solver, where no other confirms its answers.
    tripwire: Option<Tripwire>,
    sessions: Sessions,
    pub left_out: Vec<String>,
}

/// Each thing that was said, with who said it.
pub type Opinions = Vec<(String, Vec<String>)>;

pub struct Agreement {
    /// With its answer.
    pub case: Case,
    /// What the solvers said that differ from the reference.
    pub dissent: Opinions,
}

pub struct Disagreement {
    pub opinions: Opinions,
    /// Whether the first solver, which is trusted most, gave no answer at all.
    pub is_unanswered: bool,
}

impl<'a> Panel<'a> {
    pub fn new(referee: &'a Referee, patterns: &[String]) -> Result<Self> {
        let problem = &referee.problem;
        let reference = problem.reference.as_ref().map(|name| problem.solver_called(name)).transpose()?;
        let mut entries = Vec::from_iter(&reference);
        for entry in &problem.solvers {
            let is_reference = reference.as_ref().is_some_and(|reference| reference.name == entry.name);
            // One that is expected to fail is asked only if a filter picks it.
            if entry.listed && !is_reference && (entry.expect.is_default() || !patterns.is_empty()) {
                entries.push(entry);
            }
        }
        let mut filter = Filter::new("solver", patterns);
        let picked = filter.pick(&entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>());
        filter.check_used(&problem.name)?;

        let chosen = entries.into_par_iter().zip(picked).filter(|(_, picked)| *picked);
        let built = chosen
            .map(|(entry, _)| Ok((entry, solver::build(&entry.source, &referee.recipe())?)))
            .collect::<Result<Vec<_>>>()?;
        let mut panel = Self {
            referee,
            solvers: Vec::new(),
            has_reference: false,
            tripwire: None,
            sessions: Sessions::default(),
            left_out: Vec::new(),
        };
        let first_source = built.iter().find(|(_, solver)| solver.is_ok()).map(|(entry, _)| &entry.source);
        for (entry, solver) in built {
            match solver {
                Ok(solver) => panel.solvers.push((entry.name.clone(), solver)),
                Err(fail) => panel.left_out.push(format!("{} is not asked ({})", entry.name, fail.verdict)),
            }
        }
        let Some(first_source) = first_source else {
            return Err(Error::new("no solver can run, so the answer is unknown; give it with --expected")
                .in_file(&problem.dir));
        };
        panel.has_reference = reference.as_ref().is_some_and(|reference| reference.name == panel.solvers[0].0);
        if panel.has_reference || panel.solvers.len() == 1 {
            panel.tripwire = Tripwire::new(referee, first_source, &panel.solvers[0].1);
        }
        Ok(panel)
    }

    /// The solver whose answers nothing confirms, if there is only one and it is not the reference.
    pub fn lone_solver(&self) -> Option<&str> {
        match &self.solvers[..] {
            [(name, _)] if !self.has_reference => Some(name),
            _ => None,
        }
    }

    pub fn reorders(&self) -> bool {
        self.solvers.iter().any(|(_, solver)| solver.executor.reorders())
    }

    /// Answers are compared in the problem's own way. The inner error has every opinion.
    pub fn ask(&self, input: &Case) -> Result<Result<Agreement, Disagreement>> {
        let ask = |(_, solver): &(String, Solver)| {
            self.referee.answer_one(
                solver,
                input,
                self.sessions.with(solver.executor.isolation_needed(Isolation::Reload)),
            )
        };
        let mut answers = self.solvers.par_iter().map(ask).collect::<Result<Vec<_>>>()?;
        if let Some(tripped) = self.tripwire.as_ref().and_then(|tripwire| tripwire.finding(self.referee, input)) {
            answers[0] = (None, tripped);
        }
        let first = answers[0].0.as_ref();
        let mut opinions = Opinions::new();
        let mut dissent = Opinions::new();
        for ((name, _), (answer, result)) in self.solvers.iter().zip(&answers) {
            let said = match answer {
                Some(case) => text::show_bytes(&case.expected().bytes(u64::MAX)?),
                None => format!("{} ({})", result.verdict, result.message.as_deref().unwrap_or_default()),
            };
            record(&mut opinions, &said, name);
            let agrees = match (first, answer) {
                (Some(first), Some(_)) => {
                    opinions[0].0 == said.trim_end() || self.referee.rule(first, &said)?.is_accepted()
                }
                _ => false,
            };
            if !agrees {
                record(&mut dissent, &said, name);
            }
        }
        Ok(match first {
            Some(case) if self.has_reference || dissent.is_empty() => Ok(Agreement { case: case.clone(), dissent }),
            _ => Err(Disagreement { opinions, is_unanswered: first.is_none() }),
        })
    }
}

fn record(opinions: &mut Opinions, said: &str, name: &str) {
    match opinions.iter_mut().find(|(known, _)| known == said.trim_end()) {
        Some((_, who)) => who.push(name.into()),
        None => opinions.push((said.trim_end().into(), vec![name.into()])),
    }
}
