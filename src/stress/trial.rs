//! Trying a solver on inputs that have no stored answer.

use super::answers::AnswerForm;
use crate::error::{Error, Result};
use crate::generate::Generator;
use crate::judge::Referee;
use crate::problem::Case;
use crate::results::{CaseResult, Source};
use crate::solver::{self, Conditions, Isolation, Sessions, Solver};
use crate::verdict::Verdict;

pub struct Trial<'a> {
    pub referee: &'a Referee,
    pub generator: &'a Generator<'a>,
    pub solver: Solver,
    pub source: &'a solver::Source,
    /// The first gives the answer, and the others must agree with it.
    pub references: Vec<Solver>,
    pub sessions: Sessions,
    /// What a reference's answer to a guessed input must look like.
    pub answers: AnswerForm,
}

/// An input, with its answer if that is known, on which the solver failed.
#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub result: CaseResult,
    /// The size that it was generated for.
    pub size: usize,
}

/// What came of one input.
pub enum Tried {
    Passed,
    /// The references disagree on it.
    Disputed,
    /// A reference gave no answer, on an input that may be invalid or merely too large for it.
    Unanswered(Box<CaseResult>),
    /// The solver ran out of time or memory, on an input that nothing shows to be allowed.
    TooBold,
    /// The solver failed, on a guessed input whose answer suggests that it is not allowed.
    OddlyAnswered,
    /// The solver failed, on a guessed input that breaks this likely rule.
    Doubtful(Box<Failure>, String),
    Failed(Box<Failure>),
    /// A reference or the checker failed, which says nothing of the solver.
    Broken(Error),
}

#[derive(Clone, Copy)]
pub enum Speed {
    /// With as little isolation as each solver needs.
    Quick,
    /// With a new process for each run.
    Careful,
}

impl Trial<'_> {
    pub fn conditions(&self, solver: &Solver, speed: Speed) -> Conditions<'_> {
        self.sessions.with(match speed {
            Speed::Quick => solver.executor.enough(Isolation::Reload),
            Speed::Careful => Isolation::Process,
        })
    }

    /// Tries the inputs in order, as far as the first that ends the search.
    pub fn try_all(&self, inputs: &[Case], speed: Speed) -> Result<Vec<Tried>> {
        let (mut tried, mut answered) = (Vec::new(), Vec::new());
        while tried.len() < inputs.len() && !matches!(tried.last(), Some(Tried::Broken(_))) {
            let Some(first) = self.references.first() else {
                return inputs.iter().map(|input| self.unchecked(input, speed)).collect();
            };
            for (case, result) in self.referee.answer(
                first,
                &inputs[tried.len()..].iter().collect::<Vec<_>>(),
                self.conditions(first, speed),
            )? {
                let dissent = match &case {
                    Some(case) => self.dissent(case, speed)?,
                    None => Some(self.without_answer(result)),
                };
                answered.extend(case.filter(|_| dissent.is_none()).map(|case| (tried.len(), case)));
                tried.push(dissent.unwrap_or(Tried::Passed));
            }
        }
        let (cases, mut end) = (answered.iter().map(|(_, case)| case).collect::<Vec<_>>(), tried.len());
        self.referee.judge(&self.solver, &cases, self.conditions(&self.solver, speed), &mut |at, result| {
            let place = answered[at].0;
            tried[place] = self.ruled(cases[at], result);
            let ends = matches!(tried[place], Tried::Failed(_) | Tried::Broken(_));
            end = if ends { place + 1 } else { end };
            !ends
        })?;
        tried.truncate(end);
        Ok(tried)
    }

    /// What the further references make of the first one's answer, unless they all accept it.
    fn dissent(&self, case: &Case, speed: Speed) -> Result<Option<Tried>> {
        for other in &self.references[1..] {
            let result = self.referee.judge_one(other, case, self.conditions(other, speed))?;
            match result.verdict {
                Verdict::Ac => {}
                Verdict::Wa => return Ok(Some(Tried::Disputed)),
                _ => return Ok(Some(self.without_answer(result))),
            }
        }
        Ok(None)
    }

    fn without_answer(&self, result: CaseResult) -> Tried {
        let is_excused = match result.verdict {
            Verdict::Je | Verdict::Skip => false,
            Verdict::Tle | Verdict::Mle | Verdict::Ole => true,
            _ => self.generator.supply.source() != Source::Stated,
        };
        match self.generator.is_described && is_excused {
            true => Tried::Unanswered(result.into()),
            false => Tried::Broken(self.blame_reference(&result)),
        }
    }

    /// With no reference, an interactor can still rule, and a checker can by being given the solver's own answer.
    fn unchecked(&self, input: &Case, speed: Speed) -> Result<Tried> {
        let (helpers, conditions) = (&self.referee.problem.helpers, self.conditions(&self.solver, speed));
        if helpers.interactor.is_some() {
            return Ok(self.ruled(input, self.referee.judge_one(&self.solver, input, conditions)?));
        }
        let mut result = match self.referee.answer_one(&self.solver, input, conditions)? {
            (Some(answered), _) if !helpers.checkers.is_empty() => {
                self.referee.judge_one(&self.solver, &answered, conditions)?
            }
            (_, result) => result,
        };
        result.evidence.iter_mut().for_each(|evidence| evidence.expected.clear());
        Ok(self.ruled(input, result))
    }

    fn ruled(&self, case: &Case, result: CaseResult) -> Tried {
        match result.verdict {
            Verdict::Ac => Tried::Passed,
            Verdict::Je => Tried::Broken(blame("judging", &result)),
            Verdict::Skip => Tried::Broken(Error::new(format!("SKIP: {}", result.message.unwrap_or_default()))),
            Verdict::Tle | Verdict::Mle | Verdict::Ole if self.generator.supply.goes_beyond_examples(case) => {
                Tried::TooBold
            }
            _ if !self.references.is_empty() && !self.answers.fits(case) => Tried::OddlyAnswered,
            _ => {
                let failure = Failure { case: case.clone(), result, size: 0 }.into();
                match self.generator.supply.broken_promise(case) {
                    Some(rule) => Tried::Doubtful(failure, rule),
                    None => Tried::Failed(failure),
                }
            }
        }
    }

    /// The failure on `input`, if it is of this kind.
    pub fn fails_with(&self, verdict: Verdict, input: &Case, speed: Speed) -> Result<Option<Failure>> {
        Ok(match self.try_all(std::slice::from_ref(input), speed)?.pop() {
            Some(Tried::Failed(failure)) if failure.result.verdict == verdict => Some(*failure),
            _ => None,
        })
    }

    /// The input with the reference's answer.
    pub fn answered(&self, input: &Case) -> Result<Case> {
        let Some(reference) = self.references.first() else { return Ok(input.clone()) };
        let (case, result) = self.referee.answer_one(reference, input, self.conditions(reference, Speed::Careful))?;
        case.ok_or_else(|| self.blame_reference(&result))
    }

    pub fn blame_reference(&self, result: &CaseResult) -> Error {
        let advice = self.referee.problem.format().stdin_advice();
        let all_read_stdin = self.references.iter().chain([&self.solver]).all(|solver| solver.program.remark.is_some());
        match all_read_stdin && !advice.is_empty() && result.verdict != Verdict::Tle {
            true => Error::new(format!("the reference failed on its arguments as JSON ({}){advice}", result.verdict)),
            false => blame("the reference", result),
        }
    }
}

fn blame(culprit: &str, result: &CaseResult) -> Error {
    let evidence = result.evidence.clone().unwrap_or_default();
    let advice = if result.verdict == Verdict::Tle { "; lower --size, or raise --time-limit" } else { "" };
    let (input, printed) = (crate::text::cut(evidence.input.trim_end(), 500), evidence.stderr.trim_end());
    let why = result.message.as_deref().unwrap_or_default();
    Error::judge(
        format!("JE: {culprit} failed ({}: {why}){advice}\ninput:\n{input}\n{printed}", result.verdict).trim_end(),
    )
}
