//! The inputs at the bounds, and the growth on the way to a time-out.

use std::time::Duration;

use super::*;
use crate::stress::growth;
use crate::stress::large::{Sweep, Swept};

const RULES: &str = "1 <= n <= 5000; 1 <= a <= 1000";
const LIMIT: Duration = Duration::from_secs(2);

fn sweep(supply: &Supply, compared: Option<&dyn Tester>, alone: &dyn Tester) -> Swept {
    let large = supply.maker.large(None).unwrap();
    let sweep = Sweep { supply, compared, alone, large: &large, seed: 1, progress: &Unwatched };
    sweep.run(Budget::starting_now(None, None), &[]).unwrap()
}

/// A solver that takes so many nanoseconds for `n`.
fn taking(nanos: fn(f64) -> f64) -> impl Tester {
    scripted(move |case, speed| {
        let time_ns = nanos(numbers_of(case)[0] as f64) as u64;
        let limit = if let Speed::Hurried(limit) = speed { limit } else { LIMIT };
        match Duration::from_nanos(time_ns) > limit {
            true => ruled(case, Verdict::Tle),
            false => Tried::Passed(CaseResult { time_ns, ..result(Verdict::Ac) }.into()),
        }
    })
}

#[test]
fn a_reference_that_cannot_finish_is_left_out_and_the_solver_still_gets_every_pattern() {
    let slow = scripted(|_, _| Tried::Unanswered(result(Verdict::Tle).into()));
    let swept = with_supply(LIST, RULES, |supply| sweep(supply, Some(&slow), &taking(|n| n)));
    assert!(swept.tried >= 10 && swept.searched.dropped.is_empty());
    assert_eq!(swept.uncompared as u64, swept.searched.runs);
    assert!(slow.given.lock().unwrap().len() <= rayon::current_num_threads() + 1);
    assert_eq!(swept.slowest.unwrap().outcome.time_ns, 5000);
}

#[test]
fn a_time_out_that_does_not_repeat_is_none() {
    let once = std::sync::Once::new();
    let solver = scripted(|case, _| {
        let mut verdict = Verdict::Ac;
        once.call_once(|| verdict = Verdict::Tle);
        ruled(case, verdict)
    });
    assert!(with_supply(LIST, RULES, |supply| sweep(supply, None, &solver)).searched.failure.is_none());
}

#[test]
fn the_growth_gives_the_time_at_the_bound() {
    let growth_of = |nanos: fn(f64) -> f64| {
        with_supply(LIST, RULES, |supply| {
            let solver = taking(nanos);
            let (origin, _) = sweep(supply, None, &solver).origin.unwrap();
            growth::describe(supply, &solver, origin, 5000, LIMIT, Budget::starting_now(None, None)).unwrap()
        })
    };
    let quadratic = growth_of(|n| 2e7 + 2000.0 * n * n).unwrap();
    assert!(quadratic.contains("like n^2.0") && quadratic.ends_with("about 50.0 s at 5,000"), "{quadratic}");
    let slow_reader = growth_of(|n| 2e7 + 1e5 * n + 100.0 * n * n).unwrap();
    assert!(!slow_reader.contains("like n^1.0") && slow_reader.contains("611 ms at size 2,023"), "{slow_reader}");
    assert!(growth_of(|n| 100.0 * 2f64.powf(n)).unwrap().contains("exponentially"));
    assert_eq!(growth_of(|n| if n > 3000.0 { 1e10 } else { 1e6 }), None);
}
