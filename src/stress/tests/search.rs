//! Which inputs a search tries, and when it ends.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use crate::error::Error;
use crate::stress::tester::Excuse;

const RULES: &str = "1 <= n <= 50; -1000 <= a <= 1000";

#[test]
fn runs_count_different_inputs_and_the_corners_are_among_them() {
    let solver = scripted(|case, _| ruled(case, Verdict::Ac));
    let searched = with_supply(LIST, RULES, |supply| search(supply, &solver, 1, 300)).unwrap();
    assert_eq!(searched.runs, 300);
    assert!(searched.failure.is_none());
    let given: HashSet<String> = solver.given.lock().unwrap().iter().map(text_of).collect();
    assert!(given.len() >= 300);
    assert!(given.contains("1\n-1000\n") && given.contains("1\n1000\n"));
}

#[test]
fn it_ends_when_no_new_input_is_left() {
    let solver = scripted(|case, _| ruled(case, Verdict::Ac));
    let searched = with_supply("n", "1 <= n <= 7", |supply| search(supply, &solver, 1, u64::MAX)).unwrap();
    assert_eq!(searched.runs, 7);
}

#[test]
fn a_seed_finds_the_same_however_the_work_is_shared_out() {
    let find = |threads: usize, batch: usize| {
        let solver = Scripted { batch, ..scripted(|case, _| wrong_if(numbers_of(case)[0] > 20, case)) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let searched = pool.install(|| with_supply(LIST, RULES, |supply| search(supply, &solver, 5, 5000))).unwrap();
        (searched.runs, text_of(&searched.failure.unwrap().case))
    };
    let alone = find(1, 1);
    assert_eq!(find(4, 1), alone);
    assert_eq!(find(3, 7), alone);
}

#[test]
fn inputs_that_tell_nothing_are_counted_and_the_shortest_doubt_is_kept() {
    let solver = scripted(|case, _| match numbers_of(case)[0] {
        1 | 2 => Tried::Disputed,
        3 => Tried::Unanswered(result(Verdict::Re).into()),
        9.. => {
            let mut doubt = failure(case, Verdict::Wa);
            doubt.result.evidence.get_or_insert_default().input = text_of(case);
            Tried::Excused(Excuse::BreaksAPromise, doubt.into())
        }
        _ => ruled(case, Verdict::Ac),
    });
    let searched = with_supply("n", "1 <= n <= 12", |supply| search(supply, &solver, 1, 100)).unwrap();
    let counts = [Excuse::Disputed, Excuse::Unanswered, Excuse::BreaksAPromise].map(|why| searched.count(why));
    assert_eq!(counts, [2, 1, 4]);
    assert!(searched.failure.is_none());
    assert_eq!(searched.doubt.unwrap().excerpt(), "9\n");
}

#[test]
fn a_reference_that_times_out_makes_the_inputs_smaller() {
    let solver = scripted(|case, _| match numbers_of(case)[0] {
        9.. => Tried::Unanswered(result(Verdict::Tle).into()),
        _ => ruled(case, Verdict::Ac),
    });
    let searched = with_supply(LIST, RULES, |supply| search(supply, &solver, 1, 500)).unwrap();
    assert_eq!((searched.runs, searched.time_outs), (500, 3));
}

#[test]
fn a_failure_on_the_second_try_of_an_input_is_not_lost() {
    let calls = AtomicUsize::new(0);
    let solver = scripted(|case, _| wrong_if(calls.fetch_add(1, Relaxed) == 1, case));
    let searched = with_supply("n", "n == 1", |supply| search(supply, &solver, 1, 100)).unwrap();
    assert!(searched.failure.is_some());
    assert_eq!(searched.runs, 1);
}

#[test]
fn a_broken_reference_ends_it_with_an_error() {
    let solver = scripted(|_, _| Tried::Broken(Error::judge("the reference failed")));
    assert!(with_supply(LIST, RULES, |supply| search(supply, &solver, 1, 100)).is_err());
}
