//! `--sizes`: how a solver's time grows with the size of generated inputs.

use std::time::Instant;

use super::Options;
use super::lineup::Contestant;
use super::sample::{SampleError, Workload};
use super::stats::{growth_exponent, median};
use crate::error::Result;
use crate::generate::Generator;
use crate::judge::Referee;
use crate::problem::Case;
use crate::results::{BenchedSolver, Growth};
use crate::solver::{Isolation, Sessions};

const INPUTS: usize = 8;
/// The inputs are the slowest of this many, since a random one often lets a solver stop early.
const CANDIDATES: usize = 16;
const MOST_SAMPLES: usize = 15;

/// Finds out before any timing whether inputs of these sizes can be made.
pub fn check(referee: &Referee, Options { sizes, inputs, .. }: &Options) -> Result<()> {
    let Some(&largest) = sizes.last() else { return Ok(()) };
    let generator = Generator::new(referee, inputs, largest)?;
    [sizes[0], largest].into_iter().try_for_each(|size| generator.for_timing(size, 1).map(drop))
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
    let generator = Generator::new(referee, inputs, largest)?;
    let mut curves: Vec<_> =
        timed.iter().map(|_| Growth { exponent: None, points: Vec::new(), message: None }).collect();
    // Answers come from the reference, or else from the fastest solver, which lasts longest.
    let mut trusted: Vec<usize> = (0..timed.len()).collect();
    trusted.sort_by_key(|&at| (Some(&timed[at].1.name) != referee.problem.reference.as_ref(), timed[at].1.time_ns));
    for (step, &size) in sizes.iter().enumerate() {
        let inputs = generator.for_timing(size, CANDIDATES)?;
        let mut cases = Vec::new();
        for &at in &trusted {
            let mut answers = referee.answer(
                &timed[at].0.solver,
                &inputs.iter().collect::<Vec<_>>(),
                Sessions::default().with(Isolation::Reload),
            )?;
            answers.sort_by_key(|(_, result)| std::cmp::Reverse(result.time_ns));
            cases = answers.into_iter().filter_map(|(case, _)| case).take(INPUTS).collect();
            if cases.len() == inputs.len().min(INPUTS) || Instant::now() > end {
                break;
            }
        }
        let share = end.saturating_duration_since(Instant::now()) / ((sizes.len() - step) * timed.len()).max(1) as u32;
        for ((contestant, _), curve) in timed.iter().zip(&mut curves).filter(|(_, curve)| curve.message.is_none()) {
            tick();
            match time_one(referee, contestant, &cases, Instant::now() + share, end) {
                Ok(time) => curve.points.push((size, time)),
                Err(SampleError::Judge(error)) => return Err(error),
                Err(SampleError::Failed(why)) => curve.message = Some(format!("not timed from size {size} on: {why}")),
                Err(SampleError::OutOfTime) => {
                    curve.message = Some(format!("not timed from size {size} on: time ran out; raise --for"))
                }
            }
        }
    }
    for ((_, row), curve) in timed.iter_mut().zip(curves) {
        row.growth = Some(Growth { exponent: growth_exponent(&curve.points), ..curve });
    }
    Ok(Some(format!("for each size, the slowest {INPUTS} of {CANDIDATES} {}", generator.supply.timing_kind())))
}

/// The median time for one of `cases`.
fn time_one(
    referee: &Referee,
    contestant: &Contestant,
    cases: &[Case],
    enough: Instant,
    end: Instant,
) -> Result<u64, SampleError> {
    if cases.is_empty() {
        return Err(SampleError::Failed("no solver gave an answer within the limits".into()));
    }
    let out_of_time = || Instant::now() > end;
    let (sampler, workload) = (contestant.sampler(referee, !contestant.cold, &out_of_time), Workload::of(cases));
    let mut rounds = (!contestant.cold).then_some(1);
    let mut samples = Vec::new();
    while samples.is_empty() || (samples.len() < MOST_SAMPLES && Instant::now() < enough) {
        match sampler.sample(&workload, rounds) {
            Ok(times) => samples.push(times.iter().sum::<f64>()),
            Err(SampleError::OutOfTime) if !samples.is_empty() => break,
            Err(error) => return Err(error),
        }
        rounds = rounds.map(|_| ((1e6 / samples[samples.len() - 1]) as usize).clamp(1, sampler.most_rounds(&workload)));
    }
    Ok((median(samples).unwrap_or(0.0) / cases.len() as f64).round() as u64)
}
