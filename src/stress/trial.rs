//! Trying a real solver on inputs that have no stored answer.

use std::sync::OnceLock;
use std::time::Duration;

use super::answers::AnswerForm;
use super::tester::{Excuse, Failure, Speed, Tester, Tried};
use crate::error::{Error, Result};
use crate::judge::{Referee, Tripwire, is_sanitizers_finding};
use crate::problem::Case;
use crate::results::CaseResult;
use crate::solver::{self, Conditions, Isolation, Sessions, Solver};
use crate::supply::Supply;
use crate::verdict::Verdict;

/// An input that takes a reference longer is dropped. Waiting would use up the search.
pub const PATIENCE: Duration = Duration::from_secs(1);
/// An input of no more tokens than this, none of them longer, is tiny.
const TINY: (usize, usize) = (60, 6);

pub struct Trial<'a> {
    pub referee: &'a Referee,
    pub supply: &'a Supply<'a>,
    pub solver: Solver,
    pub source: &'a solver::Source,
    /// The first gives the answer, and the others must agree with it.
    pub references: Vec<Solver>,
    /// The first one's source, and its build under the sanitizers, which is made at the first wrong answer.
    pub reference_source: Option<&'a solver::Source>,
    sanitized_reference: OnceLock<Option<Tripwire>>,
    /// Whether the solver is built with sanitizers, whose findings are then all that counts.
    pub is_sanitized: bool,
    sessions: Sessions,
    /// What a reference's answer looks like, if the input is allowed.
    answers: AnswerForm,
}

impl Tester for Trial<'_> {
    fn try_all(&self, inputs: &[Case], speed: Speed) -> Result<Vec<Tried>> {
        let hurried = if let Speed::Hurried(time) = speed { Some(self.solver.hurried(time)) } else { None };
        let solver = hurried.as_ref().unwrap_or(&self.solver);
        let Some(first) = self.references.first() else {
            let mut tried: Vec<Tried> = Vec::new();
            for input in inputs {
                if !tried.last().is_some_and(Tried::ends_a_round) {
                    tried.push(self.unchecked(solver, input, speed)?);
                }
            }
            return Ok(tried);
        };
        // None for each input that has its answer, and waits for the solver.
        let mut tried: Vec<Option<Tried>> = Vec::new();
        let mut answered = Vec::new();
        while tried.len() < inputs.len()
            && !tried.last().is_some_and(|last| last.as_ref().is_some_and(Tried::ends_a_round))
        {
            let left: Vec<&Case> = inputs[tried.len()..].iter().collect();
            for (case, result) in self.referee.answer(first, &left, self.conditions(first, speed))? {
                let dissent = match &case {
                    Some(case) => self.dissent(case, speed)?,
                    None => Some(self.without_answer(result)),
                };
                answered.extend(case.filter(|_| dissent.is_none()).map(|case| (tried.len(), case)));
                tried.push(dissent);
            }
        }
        let cases: Vec<&Case> = answered.iter().map(|(_, case)| case).collect();
        self.referee.judge(solver, &cases, self.conditions(solver, speed), &mut |at, result| {
            !tried[answered[at].0].insert(self.ruled(cases[at], result)).ends_a_round()
        })?;
        Ok(tried.into_iter().map_while(|tried| tried).collect())
    }

    fn batch(&self) -> usize {
        let executor = &self.solver.executor;
        if executor.can_stay_loaded() { executor.batch().max(4) } else { 1 }
    }
}

impl<'a> Trial<'a> {
    pub fn new(supply: &'a Supply<'a>, solver: Solver, source: &'a solver::Source, references: Vec<Solver>) -> Self {
        let referee = supply.referee;
        Self {
            referee,
            supply,
            solver,
            source,
            references,
            reference_source: None,
            sanitized_reference: OnceLock::new(),
            is_sanitized: false,
            sessions: Sessions::default(),
            answers: AnswerForm::of(&referee.problem),
        }
    }

    /// The same solver, with nothing to compare its answers with.
    pub fn alone(&self) -> Self {
        Self::new(self.supply, self.solver.clone(), self.source, Vec::new())
    }

    pub fn sanitized(&self, solver: Solver) -> Self {
        Self { is_sanitized: true, ..Self::new(self.supply, solver, self.source, Vec::new()) }
    }

    pub fn conditions(&self, solver: &Solver, speed: Speed) -> Conditions<'_> {
        self.sessions.with(match speed {
            Speed::Quick | Speed::Hurried(_) => solver.executor.quickest(),
            Speed::Careful => Isolation::Process,
        })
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
            _ => !self.supply.is_certain(),
        };
        if is_excused { Tried::Unanswered(result.into()) } else { Tried::Broken(self.blame_reference(&result)) }
    }

    /// With no reference, an interactor can still rule, and a checker can by being given the solver's own answer.
    fn unchecked(&self, solver: &Solver, input: &Case, speed: Speed) -> Result<Tried> {
        let helpers = &self.referee.problem.helpers;
        let conditions = self.conditions(solver, speed);
        if helpers.interactor.is_some() {
            return Ok(self.ruled(input, self.referee.judge_one(solver, input, conditions)?));
        }
        let mut result = match self.referee.answer_one(solver, input, conditions)? {
            (Some(answered), _) if !helpers.checkers.is_empty() => {
                self.referee.judge_one(solver, &answered, conditions)?
            }
            (_, result) => result,
        };
        if let Some(evidence) = &mut result.evidence {
            evidence.expected.clear();
        }
        Ok(self.ruled(input, result))
    }

    fn ruled(&self, case: &Case, result: CaseResult) -> Tried {
        match result.verdict {
            Verdict::Ac => return Tried::Passed(result.into()),
            Verdict::Je => return Tried::Broken(blame("judging", &result)),
            Verdict::Skip if self.referee.problem.doubt.is_some_and(|doubt| doubt.about_crashes().is_none()) => {
                return Tried::Excused(Excuse::Undecided, Box::new(Failure { case: case.clone(), result, size: 0 }));
            }
            Verdict::Skip => return Tried::Broken(Error::new(format!("SKIP: {}", result.message.unwrap_or_default()))),
            _ if self.is_sanitized && !is_sanitizers_finding(&result) => return Tried::Unanswered(result.into()),
            _ => {}
        }
        let standing = self.supply.maker.standing(case);
        let ran_out = matches!(result.verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole);
        let verdict = result.verdict;
        let failure = Box::new(Failure { case: case.clone(), result, size: 0 });
        let is_unvouched = standing.has_unread && self.references.is_empty() && verdict != Verdict::Wa;
        if ran_out && standing.is_beyond_examples {
            Tried::Excused(Excuse::BeyondExamples, failure)
        } else if standing.may_be_forbidden && !self.references.is_empty() && !self.answers.fits(case) {
            Tried::Excused(Excuse::OddlyAnswered, failure)
        } else if standing.broken_promise.is_some() {
            Tried::Excused(Excuse::BreaksAPromise, failure)
        } else if is_unvouched && is_tiny(failure.excerpt()) {
            Tried::Excused(Excuse::MayBreakASentence, failure)
        } else if verdict == Verdict::Wa && self.reference_trips(case) {
            Tried::Excused(Excuse::ReferenceTrips, failure)
        } else {
            Tried::Failed(failure)
        }
    }

    /// A brute force is written for small inputs. On others it may overflow, or run off an array, and still print something.
    fn reference_trips(&self, case: &Case) -> bool {
        let build = || Tripwire::new(self.referee, self.reference_source?, &self.references[0].hurried(PATIENCE));
        let tripwire = self.sanitized_reference.get_or_init(build).as_ref();
        tripwire.is_some_and(|tripwire| tripwire.finding(self.referee, case).is_some())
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
        if all_read_stdin && !advice.is_empty() && result.verdict != Verdict::Tle {
            return Error::new(format!("the reference failed on its arguments as JSON ({}){advice}", result.verdict));
        }
        blame("the reference", result)
    }
}

fn is_tiny(input: &str) -> bool {
    let tokens = || {
        input.split(|letter: char| letter.is_whitespace() || "[],".contains(letter)).filter(|token| !token.is_empty())
    };
    tokens().count() <= TINY.0 && tokens().all(|token| token.len() <= TINY.1)
}

fn blame(culprit: &str, result: &CaseResult) -> Error {
    let evidence = result.evidence.clone().unwrap_or_default();
    let advice = if result.verdict == Verdict::Tle { "; lower --size, or raise --time-limit" } else { "" };
    let input = crate::text::cut(evidence.input.trim_end(), 500);
    let why = result.message.as_deref().unwrap_or_default();
    let message =
        format!("JE: {culprit} failed ({}: {why}){advice}\ninput:\n{input}\n{}", result.verdict, evidence.stderr);
    Error::judge(message.trim_end())
}
