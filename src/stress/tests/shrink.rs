//! What shrinking keeps to.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::decode::Content;

const RULES: &str = "1 <= n <= 50; 1 <= a <= 1000";

fn found(verdict: Verdict) -> Failure {
    let data = Data::Streams { input: Content::text("6\n5 40 300 301 800 999\n"), expected: Content::text("") };
    failure(&Case::unsaved("found", data), verdict)
}

fn shrunk(rules: &str, solver: &dyn Tester, verdict: Verdict) -> Option<String> {
    let shrunk = with_supply(LIST, rules, |supply| shrinker(supply, solver, 1).shrink(&found(verdict)).unwrap());
    shrunk.map(|shrunk| text_of(&shrunk.failure.case))
}

#[test]
fn every_candidate_meets_the_rules() {
    let solver = scripted(|case, _| wrong_if(numbers_of(case)[0] >= 3, case));
    let least = shrunk("2 <= n <= 50; 4 <= a <= 1000; sorted(a); distinct(a)", &solver, Verdict::Wa);
    assert_eq!(least.unwrap(), "3\n4 5 6\n");
    for numbers in solver.given.lock().unwrap().iter().map(numbers_of) {
        assert!(numbers[0] >= 2 && numbers[1] >= 4 && numbers[1..].is_sorted_by(|a, b| a < b), "{numbers:?}");
    }
}

#[test]
fn the_verdict_stays_the_same() {
    let solver = scripted(|case, _| ruled(case, if numbers_of(case)[0] >= 4 { Verdict::Wa } else { Verdict::Re }));
    assert_eq!(shrunk(RULES, &solver, Verdict::Wa).unwrap(), "4\n1 1 1 1\n");
}

#[test]
fn a_smaller_input_must_fail_in_a_fresh_process_too() {
    let solver = scripted(|case, speed| wrong_if(speed == Speed::Quick, case));
    assert_eq!(shrunk(RULES, &solver, Verdict::Wa), None);
}

#[test]
fn a_failure_that_misses_one_repeat_is_not_confirmed() {
    let calls = AtomicUsize::new(0);
    let solver = scripted(|case, _| wrong_if(calls.fetch_add(1, Relaxed) != 2, case));
    with_supply(LIST, RULES, |supply| {
        let is_confirmed = || shrinker(supply, &solver, 1).confirm(&found(Verdict::Wa)).unwrap().is_some();
        assert!(!is_confirmed());
        assert!(is_confirmed());
    });
}

#[test]
fn a_time_out_is_shrunk_under_a_short_limit_and_gets_the_whole_limit_once() {
    let whole_limits = AtomicUsize::new(0);
    let solver = scripted(|case, speed| {
        if !matches!(speed, Speed::Hurried(_)) {
            whole_limits.fetch_add(1, Relaxed);
        }
        ruled(case, if numbers_of(case)[0] >= 2 { Verdict::Tle } else { Verdict::Ac })
    });
    assert_eq!(shrunk(RULES, &solver, Verdict::Tle).unwrap(), "2\n1 1\n");
    assert_eq!(whole_limits.load(Relaxed), 1);
}

#[test]
fn a_time_out_by_sleeping_costs_the_wall_limit() {
    let solver = scripted(|case, _| ruled(case, Verdict::Tle));
    with_supply(LIST, RULES, |supply| {
        let budget = Budget::starting_now(Some(supply.referee.problem.limits.wall()), None);
        assert!(Shrinker { budget, ..shrinker(supply, &solver, 1) }.confirm(&found(Verdict::Tle)).unwrap().is_some());
    });
    assert!(solver.given.lock().unwrap().is_empty());
}

#[test]
fn a_time_out_that_costs_more_than_the_time_left_is_not_run_again() {
    let solver = scripted(|case, _| ruled(case, Verdict::Tle));
    let hour = Duration::from_secs(3600);
    let mut slow = found(Verdict::Tle);
    slow.result.time_ns = crate::units::nanos(2 * hour);
    with_supply(LIST, RULES, |supply| {
        let shrinker = Shrinker { budget: Budget::starting_now(Some(hour), None), ..shrinker(supply, &solver, 1) };
        assert!(shrinker.confirm(&slow).unwrap().is_some());
        assert!(shrinker.shrink(&slow).unwrap().is_none());
    });
    assert!(solver.given.lock().unwrap().is_empty());
}
