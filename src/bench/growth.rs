//! `--sizes`: how a solver's time grows with the size of generated inputs.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Options;
use super::lineup::Contestant;
use super::pairs::SAMPLE_NS;
use super::sample::{SampleError, Workload};
use super::stats::{growth_exponent, median};
use crate::error::Result;
use crate::judge::Referee;
use crate::problem::Case;
use crate::results::{BenchedSolver, Growth};
use crate::solver::{Isolation, Sessions, Solver};
use crate::supply::Supply;

const INPUTS: usize = 8;
/// The inputs are the slowest of this many, since a random one often lets a solver stop early.
const CANDIDATES: usize = 16;
const MOST_SAMPLES: usize = 15;

/// Finds out before any timing whether inputs of these sizes can be made.
pub fn check(referee: &Referee, Options { sizes, inputs, .. }: &Options) -> Result<()> {
    let Some(&largest) = sizes.last() else { return Ok(()) };
    let supply = Supply::new(referee, inputs, largest)?;
    supply.for_timing(sizes[0], 1)?.next().ok_or_else(|| supply.maker.why_nothing_is_valid())??;
    let mut of_largest = supply.for_timing(largest, 1)?;
    // Making a large input takes long, but within the bounds it is known to be possible.
    if supply.maker.sizes().1.is_some_and(|most| largest > most) {
        of_largest.next().transpose()?;
    }
    Ok(())
}

/// Says which inputs it used.
pub fn measure(
    referee: &Referee,
    mut timed: Vec<(&Contestant, &mut BenchedSolver)>,
    Options { sizes, inputs, .. }: &Options,
    end: Instant,
    tick: &dyn Fn(),
) -> Result<Option<String>> {
    let Some(&largest) = sizes.last() else { return Ok(None) };
    let supply = Supply::new(referee, inputs, largest)?;
    // The quick ones come first, so that a slow one cannot use up their time.
    timed.sort_by_key(|(_, row)| row.time_ns);
    let mut curves: Vec<_> =
        timed.iter().map(|_| Growth { exponent: None, points: Vec::new(), message: None }).collect();
    let left = || end.saturating_duration_since(Instant::now());
    // What making one input took, for each unit of its size.
    let mut making = Duration::ZERO;
    let mut fewest = CANDIDATES;
    for (step, &size) in sizes.iter().enumerate() {
        let mut running: Vec<usize> = (0..timed.len()).filter(|&at| curves[at].message.is_none()).collect();
        let share = left() / (sizes.len() - step) as u32;
        let mut cases = Vec::new();
        if !running.is_empty() && making.mul_f64(size as f64) < left() / 2 {
            // Answers come from the reference, or else from the fastest solver.
            let mut trusted = running.clone();
            trusted.sort_by_key(|&at| Some(&timed[at].1.name) != referee.problem.reference.as_ref());
            let trusted: Vec<&Solver> = trusted.iter().map(|&at| &timed[at].0.solver).collect();
            let candidates = candidates(referee, &supply, size, trusted, share / 2)?;
            making = candidates.making.div_f64(size as f64);
            if !candidates.slowest.is_empty() {
                fewest = fewest.min(candidates.count);
            }
            cases = candidates.slowest;
        }
        while !running.is_empty() {
            tick();
            let enough = Instant::now() + share / 2 / timed.len() as u32;
            let latest = Instant::now() + left() / running.len() as u32;
            let at = running.remove(0);
            let why = match time_one(referee, timed[at].0, &cases, enough, latest) {
                Ok(time) => {
                    curves[at].points.push((size, time));
                    continue;
                }
                Err(SampleError::Judge(error)) => return Err(error),
                Err(SampleError::Failed(why)) => why,
                Err(SampleError::OutOfTime) => "time ran out; raise --for".into(),
            };
            curves[at].message = Some(format!("not timed from size {size} on: {why}"));
        }
    }
    for ((_, row), curve) in timed.iter_mut().zip(curves) {
        row.growth = Some(Growth { exponent: growth_exponent(&curve.points), ..curve });
    }
    let fewer = if fewest < CANDIDATES { "; fewer where time was short" } else { "" };
    Ok(Some(format!("for each size, the slowest {INPUTS} of {CANDIDATES} {}{fewer}", supply.maker.timing_kind())))
}

struct Candidates {
    /// With their answers.
    slowest: Vec<Case>,
    count: usize,
    /// How long the last one took to make.
    making: Duration,
}

/// Makes and answers inputs for about this `time`. A solver that gives no answer in it is not asked again.
fn candidates(
    referee: &Referee,
    supply: &Supply,
    size: usize,
    trusted: Vec<&Solver>,
    time: Duration,
) -> Result<Candidates> {
    let start = Instant::now();
    let sessions = Sessions::default();
    let mut trusted: VecDeque<Solver> = trusted.into_iter().map(|solver| solver.hurried(time)).collect();
    let mut inputs = supply.for_timing(size, CANDIDATES)?;
    let mut answered = Vec::new();
    let mut making = Duration::ZERO;
    while !trusted.is_empty() && (answered.is_empty() || start.elapsed() < time) {
        let before = Instant::now();
        let Some(input) = inputs.next().transpose()? else { break };
        making = before.elapsed();
        while let Some(solver) = trusted.front() {
            if let (Some(case), result) = referee.answer_one(solver, &input, sessions.with(Isolation::Reload))? {
                answered.push((case, result.time_ns));
                break;
            }
            trusted.pop_front();
            if start.elapsed() > time * 2 {
                trusted.clear();
            }
        }
    }
    answered.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
    let count = answered.len();
    Ok(Candidates {
        slowest: answered.into_iter().take(count.div_ceil(2)).map(|(case, _)| case).collect(),
        count,
        making,
    })
}

/// The median time for one of `cases`.
fn time_one(
    referee: &Referee,
    contestant: &Contestant,
    cases: &[Case],
    enough: Instant,
    end: Instant,
) -> Result<u64, SampleError> {
    let out_of_time = || Instant::now() > end;
    if cases.is_empty() {
        return Err(SampleError::Failed("no input of that size was made and answered in time; raise --for".into()));
    }
    let mut sampler = contestant.sampler(referee, !contestant.cold, &out_of_time);
    sampler.solver = sampler.solver.hurried(end.saturating_duration_since(Instant::now()));
    let workload = Workload::of(cases);
    let mut rounds = (!contestant.cold).then_some(1);
    let mut samples = Vec::new();
    while samples.is_empty() || (samples.len() < MOST_SAMPLES && Instant::now() < enough) {
        match sampler.sample(&workload, rounds) {
            Ok(times) => samples.push(times.iter().sum::<f64>()),
            Err(SampleError::OutOfTime | SampleError::Failed(_)) if out_of_time() && !samples.is_empty() => break,
            Err(SampleError::Failed(_)) if out_of_time() => return Err(SampleError::OutOfTime),
            Err(error) => return Err(error),
        }
        if !contestant.cold {
            let wanted = (SAMPLE_NS / samples[samples.len() - 1]) as usize;
            rounds = Some(wanted.clamp(1, sampler.most_rounds(&workload)));
        }
    }
    Ok((median(samples).unwrap_or(0.0) / cases.len() as f64).round() as u64)
}
