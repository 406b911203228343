//! How a solver's time grows on the way to a time-out, and what it would be at the bound.

use std::time::Duration;

use super::budget::Budget;
use super::large::Origin;
use super::tester::{Speed, Tester, Tried};
use crate::error::Result;
use crate::supply::Supply;
use crate::{text, units};

/// A shorter time is mostly noise.
const LEAST_TELLING_NS: u64 = 10_000_000;
const MOST_RUNS: usize = 16;
/// How often the two sizes that the estimate rests on are timed again.
const REPEATS: usize = 2;
/// A steeper curve is no power of the size.
const STEEPEST_POWER: f64 = 5.5;

/// A size, and the time that it takes beyond the program's start.
type Point = (usize, u64);

/// `origin` is of an input that timed out under `limit`. None if no growth was seen.
pub fn describe(
    supply: &Supply,
    tester: &dyn Tester,
    origin: Origin,
    bound: usize,
    limit: Duration,
    budget: Budget,
) -> Result<Option<String>> {
    let try_size = |size: usize| -> Result<Option<Tried>> {
        let input = origin.of_size(size).input(supply)?;
        input.map(|input| tester.try_one(&input, Speed::Hurried(limit / 2))).transpose()
    };
    let mut points: Vec<Point> = Vec::new();
    let mut start_ns = None;
    let mut size = supply.maker.sizes().0;
    let mut quick = size;
    let mut slow = origin.wanted.size;
    for _ in (0..MOST_RUNS).take_while(|_| budget.has_time()) {
        match try_size(size)? {
            Some(Tried::Passed(result)) => {
                let start_ns = *start_ns.get_or_insert(result.time_ns);
                let working_ns = result.time_ns.saturating_sub(start_ns);
                points.extend((working_ns > LEAST_TELLING_NS.max(start_ns / 2)).then_some((size, working_ns)));
                quick = size;
            }
            Some(_) => slow = size,
            None => quick = size,
        }
        // In short runs, reading the input can outweigh the loop that is too slow.
        let is_enough = points.last_chunk().is_some_and(|&[first, second]| {
            second.1 > units::nanos(limit) / 8 && in_words(first, second, bound, limit).is_some()
        });
        let halfway = (quick as f64 * slow as f64).sqrt() as usize;
        size = halfway.min(quick * if points.is_empty() { 4 } else { 2 });
        if is_enough || size <= quick {
            break;
        }
    }
    let (Some(&[first, second]), Some(start_ns)) = (points.last_chunk(), start_ns) else { return Ok(None) };
    let time_again = |(size, _): Point| -> Result<Option<Point>> {
        let Some(Tried::Passed(result)) = try_size(size)? else { return Ok(None) };
        Ok(Some((size, result.time_ns.saturating_sub(start_ns).max(1))))
    };
    // A machine that changes speed between the two runs would change the power, so the middle one of several pairs counts.
    let mut pairs = vec![(first, second)];
    for _ in (0..REPEATS).take_while(|_| budget.has_time()) {
        pairs.extend(time_again(first)?.zip(time_again(second)?));
    }
    pairs.sort_by_key(|(first, second)| 1000 * second.1 / first.1);
    let (first, second) = pairs[pairs.len() / 2];
    Ok(in_words(first, second, bound, limit))
}

fn in_words(first: Point, second: Point, bound: usize, limit: Duration) -> Option<String> {
    let power = (second.1 as f64 / first.1 as f64).ln() / (second.0 as f64 / first.0 as f64).ln();
    // Most loops have a whole power, and a little noise in it would make a great error at the bound.
    let power = if (power - power.round()).abs() < 0.25 { power.round() } else { power };
    let estimate_ns = second.1 as f64 * (bound as f64 / second.0 as f64).powf(power);
    // Then something else than the size is the cause.
    if estimate_ns < units::nanos(limit) as f64 / 2.0 {
        return None;
    }
    let [first, second] = [first, second]
        .map(|(size, time)| format!("{} at size {}", units::show_nanos(time), text::grouped(size as i128)));
    let bound = text::grouped(bound as i128);
    let estimate = match estimate_ns / 1e9 {
        _ if power > STEEPEST_POWER => {
            return Some(format!("the time seems to grow exponentially: {first}, and {second}; the bound is {bound}"));
        }
        seconds @ ..300.0 => format!("about {} s", units::show_number(seconds)),
        seconds @ ..18_000.0 => format!("about {:.0} minutes", seconds / 60.0),
        _ => "many hours".into(),
    };
    Some(format!("the time grows like n^{power:.1}: {first}, {second}, and so {estimate} at {bound}"))
}
