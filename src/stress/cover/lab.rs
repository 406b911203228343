//! From an input to a probe: whether it may be used, who fails on it, and how it measures.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::gauge::Gauge;
use super::jury::{Heard, Hearing, Jury, is_over_a_limit};
use super::probe::{Authority, Miss, Probe};
use crate::error::Result;
use crate::problem::{Case, Problem};
use crate::stress::answers::AnswerForm;
use crate::supply::Supply;

pub struct Lab<'a> {
    pub supply: &'a Supply<'a>,
    pub jury: Jury<'a>,
    pub gauge: Gauge,
    answers: AnswerForm,
    /// Why each input that got no answer was dropped.
    unanswered: Mutex<Vec<Miss>>,
    /// By digest. The same small inputs come up again and again, and a validator takes a process for each.
    admitted: Mutex<HashMap<u64, bool>>,
}

impl<'a> Lab<'a> {
    pub fn new(supply: &'a Supply<'a>, jury: Jury<'a>, gauge: Gauge) -> Self {
        Self {
            supply,
            jury,
            gauge,
            answers: AnswerForm::of(&supply.referee.problem),
            unanswered: Mutex::default(),
            admitted: Mutex::default(),
        }
    }

    pub fn problem(&self) -> &'a Problem {
        &self.supply.referee.problem
    }

    pub fn has_validator(&self) -> bool {
        !self.problem().helpers.validators.is_empty()
    }

    pub fn is_admitted(&self, input: &Case) -> Result<bool> {
        let known = || self.admitted.lock().unwrap_or_else(PoisonError::into_inner);
        let digest = self.supply.digest(input);
        if let Some(&is_admitted) = known().get(&digest) {
            return Ok(is_admitted);
        }
        let is_admitted = self.supply.admit(input.clone())?.is_some();
        known().insert(digest, is_admitted);
        Ok(is_admitted)
    }

    /// What it rests on that this input is allowed. None if that is too doubtful for a case.
    pub fn assumptions(&self, input: &Case) -> Option<Vec<String>> {
        if self.has_validator() {
            return Some(Vec::new());
        }
        let standing = self.supply.maker.standing(input);
        (!standing.is_unlike_examples).then_some(standing.assumptions)
    }

    pub fn stored(&self, case: &Case, failures: Vec<Miss>) -> Result<Probe> {
        self.probe(case.clone(), Authority::Stored, failures, Vec::new())
    }

    /// None if the input tells nothing.
    pub fn examine(&self, input: &Case, assumes: Vec<String>, hearing: Hearing) -> Result<Option<Probe>> {
        let heard = self.jury.hear(input, hearing)?;
        if let Heard::Failed(failures) = &heard
            && let Some(first) = failures.first()
        {
            self.note_unanswered(first.clone());
        }
        self.of_heard(input, assumes, heard)
    }

    /// The same for an edited input, which is not counted if it gets no answer.
    pub fn examine_quietly(&self, input: &Case, assumes: Vec<String>, hearing: Hearing) -> Result<Option<Probe>> {
        self.of_heard(input, assumes, self.jury.hear(input, hearing)?)
    }

    fn of_heard(&self, input: &Case, assumes: Vec<String>, heard: Heard) -> Result<Option<Probe>> {
        match heard {
            Heard::Answered { case, .. } if !assumes.is_empty() && !self.answers.fits(&case) => Ok(None),
            Heard::Answered { case, authority, failures } => self.probe(case, authority, failures, assumes).map(Some),
            Heard::Failed(failures) => self.without_answer(input, failures),
        }
    }

    /// A crash on an input that is surely allowed is a gap. On any other, it is the best sign that the input is not.
    pub fn without_answer(&self, input: &Case, mut failures: Vec<Miss>) -> Result<Option<Probe>> {
        failures.retain(|failure| !is_over_a_limit(failure.verdict));
        if failures.is_empty() || !(self.supply.is_certain() || self.has_validator()) {
            return Ok(None);
        }
        self.probe(input.clone(), Authority::Nobody, failures, Vec::new()).map(Some)
    }

    pub fn note_unanswered(&self, failure: Miss) {
        self.unanswered.lock().unwrap_or_else(PoisonError::into_inner).push(failure);
    }

    pub fn unanswered(&self) -> Vec<Miss> {
        self.unanswered.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn probe(&self, case: Case, authority: Authority, failures: Vec<Miss>, assumes: Vec<String>) -> Result<Probe> {
        Ok(Probe {
            bytes: self.problem().input_of(&case).bytes(u64::MAX)?.len(),
            reading: self.gauge.read(self.problem(), &case).unwrap_or_default(),
            case,
            authority,
            failures,
            kills: Vec::new(),
            assumes,
            summary: None,
            pattern: None,
            is_confirmed: false,
        })
    }
}
