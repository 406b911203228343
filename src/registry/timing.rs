//! The loop that times a registered solver. It uses only `std`, so that it can be precompiled with them.

use std::borrow::Borrow;
use std::hint::black_box;
use std::time::Duration;

#[path = "../language/rust/driver/rj_clock.rs"]
mod clock;

/// Calls `solution` on each of `calls`, and appends what it returns to `results`.
pub fn time_calls<A: ToOwned + ?Sized, R>(solution: fn(&A) -> R, calls: &[A::Owned], results: &mut Vec<R>) -> Duration {
    clock::on_core(|| results.extend(calls.iter().map(|args| black_box(solution(black_box(args.borrow()))))))
}
