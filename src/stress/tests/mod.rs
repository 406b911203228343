//! The search and the shrinker, with scripted solvers. No process is started, and nothing depends on a clock.

mod classic;
mod large;
mod search;
mod shrink;

use std::sync::Mutex;

use super::budget::Budget;
use super::schedule::Schedule;
use super::search::{Search, Searched};
use super::shrink::Shrinker;
use super::tester::{Failure, Speed, Tester, Tried};
use crate::error::Result;
use crate::judge::{Mode, Referee};
use crate::problem::{Case, Data, Overrides, Problem};
use crate::progress::Progress;
use crate::results::CaseResult;
use crate::supply::{self, Supply, USUAL_SIZE};
use crate::verdict::Verdict;

const LIST: &str = "n; a[n]";

/// Lends out the inputs of a problem that states this. Lines are separated by semicolons.
fn with_supply<T>(layout: &str, rules: &str, work: impl FnOnce(&Supply) -> T) -> T {
    let dir = tempfile::tempdir().unwrap();
    let config = format!("[input]\nlayout = '''{layout}'''\nconstraints = '''{rules}'''").replace("; ", "\n");
    std::fs::write(dir.path().join("judge.toml"), config).unwrap();
    let problem = Problem::load(dir.path(), &Overrides::default()).unwrap();
    let referee = Referee::new(problem, Mode::default()).unwrap();
    let options = supply::Options::default();
    work(&Supply::new(&referee, &options, USUAL_SIZE).unwrap())
}

fn text_of(case: &Case) -> String {
    let Data::Streams { input, .. } = &case.data else { panic!("the input is not text") };
    String::from_utf8(input.bytes(u64::MAX).unwrap().to_vec()).unwrap()
}

fn numbers_of(case: &Case) -> Vec<i64> {
    text_of(case).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn result(verdict: Verdict) -> CaseResult {
    serde_json::from_value(serde_json::json!({"name": "scripted", "verdict": verdict, "time_ns": 0})).unwrap()
}

fn failure(case: &Case, verdict: Verdict) -> Failure {
    Failure { case: case.clone(), result: result(verdict), size: 0 }
}

fn ruled(case: &Case, verdict: Verdict) -> Tried {
    match verdict {
        Verdict::Ac => Tried::Passed(result(verdict).into()),
        _ => Tried::Failed(failure(case, verdict).into()),
    }
}

fn wrong_if(is_wrong: bool, case: &Case) -> Tried {
    ruled(case, if is_wrong { Verdict::Wa } else { Verdict::Ac })
}

/// A solver whose outcome is a function of the input.
struct Scripted<F> {
    script: F,
    batch: usize,
    /// Every input that it was given.
    given: Mutex<Vec<Case>>,
}

fn scripted<F: Fn(&Case, Speed) -> Tried + Sync>(script: F) -> Scripted<F> {
    Scripted { script, batch: 1, given: Mutex::default() }
}

impl<F: Fn(&Case, Speed) -> Tried + Sync> Tester for Scripted<F> {
    fn try_all(&self, inputs: &[Case], speed: Speed) -> Result<Vec<Tried>> {
        let mut tried = Vec::new();
        for input in inputs {
            self.given.lock().unwrap().push(input.clone());
            tried.push((self.script)(input, speed));
            if tried.last().is_some_and(Tried::ends_a_round) {
                break;
            }
        }
        Ok(tried)
    }

    fn batch(&self) -> usize {
        self.batch
    }
}

struct Unwatched;

impl Progress for Unwatched {
    fn begin(&self, _: &str, _: usize) {}
    fn reach(&self, _: usize) {}
    fn advance(&self) {}
    fn tell(&self, _: &str) {}
}

fn search(supply: &Supply, tester: &dyn Tester, seed: u64, runs: u64) -> Result<Searched> {
    let largest = supply.size(None, USUAL_SIZE)?;
    let schedule = Schedule { smallest: 1, largest, is_uniform: false };
    let budget = Budget::starting_now(None, Some(runs));
    let mut searched = Searched::default();
    Search { supply, tester, schedule, budget, seed, progress: &Unwatched }.run(&mut searched)?;
    Ok(searched)
}

fn shrinker<'a>(supply: &'a Supply, tester: &'a dyn Tester, seed: u64) -> Shrinker<'a> {
    Shrinker { supply, tester, budget: Budget::starting_now(None, None), seed }
}
