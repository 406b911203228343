//! Timing two solvers back to back, in a random order, so that the machine's drift cancels.

use std::time::{Duration, Instant};

use super::sample::{SampleError, Sampler, Times, Workload};
use super::schedule::{Measured, Meter};
use super::stats::{Question, median};
use crate::error::Result;
use crate::judge::Referee;
use crate::problem::Case;
use crate::rng::Rng;
use crate::solver::{Sessions, Solver};

/// The faster side's sample should last this long, unless the slower side's would pass the longest.
const SAMPLE_NS: f64 = 1e6;
const LONGEST_SAMPLE_NS: f64 = 2e7;
/// A pass of both sides that lasts this long may need no warm-up. One ten times as long has no time for it.
const LONG_PASS_NS: f64 = 1e8;
const MOST_PAIRS: usize = 31;

/// A solver that passed the check.
pub struct Contestant {
    pub solver: Solver,
    /// Whether it needs fresh state for each call.
    pub cold: bool,
    /// Why it could not be timed after all.
    pub failure: Option<String>,
}

impl Contestant {
    /// `pass` is how long its check took.
    pub fn new(solver: &Solver, pass: Duration, cold: bool) -> Self {
        let mut solver = solver.clone();
        // A request holds many calls, and one limit covers them all.
        solver.program.command.limits.time += pass * 4;
        solver.program.command.limits.output.0 = solver.program.command.limits.output.0.saturating_mul(4);
        Self { cold: cold || solver.executor.most_together() == 0, solver, failure: None }
    }

    /// Another build of the same solver, under the same terms.
    pub fn rebuilt_as(&self, solver: &Solver) -> Self {
        let mut solver = solver.clone();
        solver.program.command.limits = self.solver.program.command.limits;
        Self { solver, cold: self.cold, failure: None }
    }

    /// `stays_loaded` is false where each call gets fresh state, and should be timed as a judge would.
    pub fn sampler<'a>(
        &self,
        referee: &'a Referee,
        stays_loaded: bool,
        out_of_time: &'a dyn Fn() -> bool,
    ) -> Sampler<'a> {
        let mut solver = self.solver.clone();
        if stays_loaded {
            solver.program.steady();
        }
        Sampler { referee, solver, sessions: Sessions::default(), out_of_time }
    }
}

/// The subject's time over the baseline's. One that has the same contestant twice only times it.
pub struct Pairing<'a> {
    pub subject: usize,
    pub baseline: usize,
    pub workload: Workload<'a>,
    pub cold: bool,
    rounds: Option<usize>,
    warms_itself: Option<bool>,
    /// The subject's and the baseline's samples.
    pub samples: Vec<[Times; 2]>,
}

impl<'a> Pairing<'a> {
    pub fn new(subject: usize, baseline: usize, workload: Workload<'a>) -> Self {
        Self { subject, baseline, workload, cold: false, rounds: None, warms_itself: None, samples: Vec::new() }
    }
}

/// Who is timed, and against whom.
#[derive(Default)]
pub struct Lineup<'a> {
    pub contestants: Vec<Contestant>,
    /// For each solver, its contestant if it is correct.
    pub places: Vec<Option<usize>>,
    pub pairings: Vec<Pairing<'a>>,
    pub questions: Vec<Question>,
}

impl<'a> Lineup<'a> {
    pub fn pair(
        &mut self,
        subject: usize,
        baseline: usize,
        cases: impl IntoIterator<Item = &'a Case>,
        question: Question,
    ) -> usize {
        self.pairings.push(Pairing::new(subject, baseline, Workload::of(cases)));
        self.questions.push(question);
        self.pairings.len() - 1
    }
}

fn totals(pair: &[Times; 2]) -> [f64; 2] {
    pair.each_ref().map(|times| times.iter().sum())
}

fn log_ratio(pair: &[Times; 2]) -> f64 {
    let [subject, baseline] = totals(pair);
    (subject / baseline).ln()
}

pub struct Bench<'a, 'case> {
    pub referee: &'a Referee,
    pub contestants: &'a mut [Contestant],
    pub pairings: &'a mut [Pairing<'case>],
    pub start: Instant,
    pub deadline: Duration,
    /// How long a block goes on taking pairs.
    pub block_time: Duration,
    pub rng: Rng,
    pub tick: &'a dyn Fn(),
}

impl Meter for Bench<'_, '_> {
    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn block(&mut self, comparison: usize) -> Result<Measured> {
        (self.tick)();
        let pairing = &self.pairings[comparison];
        let sides = [pairing.subject, pairing.baseline];
        if sides.iter().any(|&side| self.contestants[side].failure.is_some()) {
            return Ok(Measured::GiveUp);
        }
        if !pairing.cold && sides.iter().any(|&side| self.contestants[side].cold) {
            let pairing = &mut self.pairings[comparison];
            (pairing.cold, pairing.samples) = (true, Vec::new());
            return Ok(Measured::StartOver);
        }
        Ok(match self.take_pairs(comparison, sides) {
            Ok(pairs) => {
                let middle = median(pairs.iter().map(log_ratio)).unwrap_or(0.0);
                self.pairings[comparison].samples.extend(pairs);
                Measured::LogRatio(middle)
            }
            Err((_, SampleError::Judge(error))) => return Err(error),
            Err((_, SampleError::OutOfTime)) => Measured::GiveUp,
            Err((side, SampleError::Failed(why))) if self.pairings[comparison].cold => {
                self.contestants[side].failure = Some(why);
                Measured::GiveUp
            }
            // It passed the check with fresh state, and so that is what it needs.
            Err((side, SampleError::Failed(_))) => {
                self.contestants[side].cold = true;
                Measured::StartOver
            }
        })
    }
}

/// What was measured, or the contestant whose sample failed.
type Taken<T> = Result<T, (usize, SampleError)>;

impl Bench<'_, '_> {
    /// Each block has new processes, so that one lucky memory layout cannot decide the result.
    fn take_pairs(&mut self, comparison: usize, sides: [usize; 2]) -> Taken<Vec<[Times; 2]>> {
        let (start, deadline) = (self.start, self.deadline);
        let out_of_time = move || start.elapsed() > deadline;
        let stays_loaded = !self.pairings[comparison].cold;
        let samplers = sides.map(|side| self.contestants[side].sampler(self.referee, stays_loaded, &out_of_time));

        let (pairing, rng) = (&mut self.pairings[comparison], &mut self.rng);
        let mut pair = |rounds: Option<usize>| -> Taken<[Times; 2]> {
            let first = rng.below(2);
            let mut pair = [Times::new(), Times::new()];
            for at in [first, 1 - first] {
                let twice = at != first && sides[0] == sides[1];
                pair[at] = if twice {
                    pair[first].clone()
                } else {
                    samplers[at].sample(&pairing.workload, rounds).map_err(|error| (sides[at], error))?
                };
            }
            Ok(pair)
        };
        let mut pairs_for = |time: Duration, rounds: Option<usize>| -> Taken<Vec<[Times; 2]>> {
            let (began, mut pairs) = (Instant::now(), Vec::new());
            while pairs.is_empty() || (pairs.len() < MOST_PAIRS && began.elapsed() < time) {
                pairs.push(pair(rounds)?);
            }
            Ok(pairs)
        };
        if pairing.cold {
            return pairs_for(self.block_time, None);
        }
        // The first pass loads the code.
        let (began, mut rounds) = (Instant::now(), pairing.rounds.unwrap_or(1));
        let first = pairs_for(Duration::ZERO, Some(rounds))?;
        let (pass_ns, first_took) = (totals(&first[0]).iter().sum::<f64>(), began.elapsed());
        // A long pass may warm itself up, and then a second would halve the blocks that fit. This is
        // decided once, so that all blocks measure the same thing.
        if pairing.warms_itself.is_none() && (LONG_PASS_NS..10.0 * LONG_PASS_NS).contains(&pass_ns) {
            let second = totals(&pairs_for(Duration::ZERO, Some(rounds))?[0]);
            pairing.warms_itself =
                Some(totals(&first[0]).iter().zip(second).all(|(first, second)| *first < 2.0 * second));
        }
        if *pairing.warms_itself.get_or_insert(pass_ns > LONG_PASS_NS) {
            return Ok(first);
        }
        // A runtime that is slow to start is also slow to settle, and its blocks are slow in any case.
        let start_up = first_took.saturating_sub(Duration::from_nanos(pass_ns as u64 * rounds as u64));
        let block_time = self.block_time.max(start_up / 2);
        // Compilers that work at run time then need some more. The code speeds up as they work, so
        // the first block lengthens the sample until it stops doing so.
        loop {
            let pairs = pairs_for(block_time / 3, Some(rounds))?;
            let wanted = samplers
                .iter()
                .map(|sampler| sampler.most_rounds(&pairing.workload))
                .fold(rounds_for(&pairs), usize::min);
            if pairing.rounds.is_some() || wanted <= rounds {
                pairing.rounds = Some(rounds);
                return pairs_for(block_time, Some(rounds));
            }
            rounds = wanted;
        }
    }
}

/// How often a sample should go over the cases. Noise only adds time, so each side's best pass counts.
fn rounds_for(pairs: &[[Times; 2]]) -> usize {
    let [a, b] = [0, 1].map(|side| pairs.iter().map(|pair| totals(pair)[side]).fold(f64::MAX, f64::min));
    (SAMPLE_NS / a.min(b)).min(LONGEST_SAMPLE_NS / a.max(b)).ceil() as usize
}
