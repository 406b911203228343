//! Timing two solvers back to back, in a random order, so that the machine's drift cancels.

use std::time::{Duration, Instant};

use super::lineup::{Contestant, Pairing, Remembers};
use super::remembering;
use super::sample::{SampleError, Sampler, Times, Workload};
use super::schedule::{Measured, Meter};
use super::stats::median;
use crate::error::Result;
use crate::judge::Referee;
use crate::rng::Rng;
use crate::solver::Isolation;

/// The faster side's sample should last this long, unless the slower side's would pass the longest.
pub const SAMPLE_NS: f64 = 1e6;
const LONGEST_SAMPLE_NS: f64 = 2e7;
/// A pass of both sides that lasts this long may need no warm-up. One ten times as long has no time for it.
const LONG_PASS_NS: f64 = 1e8;
const MOST_PAIRS: usize = 31;
/// A block takes this many even on a crowded core, unless its solvers are slow themselves.
const ENOUGH_PAIRS: usize = 15;
/// A runtime that is slow to start serves this many blocks, with its solver loaded afresh for each.
const BLOCKS_IN_A_SLOW_RUNTIME: usize = 4;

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
        for side in sides {
            self.ask_about_memory(side)?;
        }
        let pairing = &self.pairings[comparison];
        if !pairing.cold && sides.iter().any(|&side| self.contestants[side].cold) {
            let pairing = &mut self.pairings[comparison];
            pairing.cold = true;
            pairing.samples = Vec::new();
            return Ok(Measured::StartOver);
        }
        Ok(match self.take_blocks(comparison, sides) {
            Ok(blocks) => {
                let middles = blocks.iter().filter_map(|pairs| median(pairs.iter().map(log_ratio))).collect();
                self.pairings[comparison].samples.extend(blocks.concat());
                Measured::LogRatios(middles)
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

type Pairs = Vec<[Times; 2]>;

/// The processes of a pairing's two sides.
struct Duel<'a> {
    samplers: [Sampler<'a>; 2],
    sides: [usize; 2],
    workload: &'a Workload<'a>,
    rng: &'a mut Rng,
}

impl Duel<'_> {
    fn pair(&mut self, rounds: Option<usize>) -> Taken<[Times; 2]> {
        let first = self.rng.below(2);
        let mut pair = [Times::new(), Times::new()];
        for at in [first, 1 - first] {
            pair[at] = if at != first && self.sides[0] == self.sides[1] {
                pair[first].clone()
            } else {
                self.samplers[at].sample(self.workload, rounds).map_err(|error| (self.sides[at], error))?
            };
        }
        Ok(pair)
    }

    /// Takes pairs for `time`, and then on until there are `enough` or the solvers themselves have used twice that.
    fn pairs(&mut self, time: Duration, enough: usize, rounds: Option<usize>) -> Taken<Pairs> {
        let began = Instant::now();
        let mut pairs = Vec::new();
        let mut used_ns = 0.0;
        loop {
            pairs.push(self.pair(rounds)?);
            used_ns += totals(&pairs[pairs.len() - 1]).iter().sum::<f64>() * rounds.unwrap_or(1) as f64;
            let has_enough = pairs.len() >= enough || used_ns >= 2.0 * time.as_nanos() as f64;
            if pairs.len() == MOST_PAIRS || (has_enough && began.elapsed() >= time) {
                return Ok(pairs);
            }
        }
    }
}

impl Bench<'_, '_> {
    fn ask_about_memory(&mut self, side: usize) -> Result<()> {
        let contestant = &mut self.contestants[side];
        if contestant.remembers == Remembers::Unknown {
            contestant.remembers = remembering::of(contestant, self.referee, &|| self.start.elapsed() > self.deadline)?;
            contestant.cold |= contestant.remembers != Remembers::Nothing;
        }
        Ok(())
    }

    /// Starts new processes, so that one lucky memory layout cannot decide the result.
    fn take_blocks(&mut self, comparison: usize, sides: [usize; 2]) -> Taken<Vec<Pairs>> {
        let start = self.start;
        let deadline = self.deadline;
        let block_time = self.block_time;
        let out_of_time = move || start.elapsed() > deadline;
        let Pairing { workload, cold, rounds: settled, warms_itself, .. } = &mut self.pairings[comparison];
        let mut samplers = sides.map(|side| self.contestants[side].sampler(self.referee, !*cold, &out_of_time));
        if samplers.iter().any(|sampler| sampler.fresh == Isolation::Process) {
            samplers.iter_mut().for_each(|sampler| sampler.fresh = Isolation::Process);
        }
        let mut duel = Duel { samplers, sides, workload, rng: &mut self.rng };
        if *cold {
            return Ok(vec![duel.pairs(block_time, 1, None)?]);
        }
        // The first pass loads the code.
        let mut rounds = settled.unwrap_or(1);
        let first = duel.pair(Some(rounds))?;
        let pass_ns: f64 = totals(&first).iter().sum();
        // A long pass may warm itself up, and then a second would halve the blocks that fit. This is
        // decided once, so that all blocks measure the same thing.
        if warms_itself.is_none() && (LONG_PASS_NS..10.0 * LONG_PASS_NS).contains(&pass_ns) {
            let second = totals(&duel.pair(Some(rounds))?);
            *warms_itself = Some(totals(&first).iter().zip(second).all(|(first, second)| *first < 2.0 * second));
        }
        if *warms_itself.get_or_insert(pass_ns > LONG_PASS_NS) {
            return Ok(vec![vec![first]]);
        }
        // Code speeds up as it is compiled at run time, so the first block lengthens the sample until that stops.
        let mut warm_up = duel.pairs(block_time / 3, 3, Some(rounds))?;
        while settled.is_none() {
            let most = duel.samplers.iter().map(|sampler| sampler.most_rounds(workload));
            match most.fold(rounds_for(&warm_up), usize::min) {
                wanted if wanted <= rounds => *settled = Some(rounds),
                wanted => (rounds, warm_up) = (wanted, duel.pairs(block_time / 3, 3, Some(wanted))?),
            }
        }
        let mut blocks = vec![duel.pairs(block_time, ENOUGH_PAIRS, Some(rounds))?];
        let starts_slowly = duel.samplers.iter().any(|sampler| sampler.solver.program.starts_slowly());
        while starts_slowly && blocks.len() < BLOCKS_IN_A_SLOW_RUNTIME {
            duel.samplers.iter().for_each(Sampler::load_afresh);
            let block = duel
                .pairs(block_time / 3, 3, Some(rounds))
                .and_then(|_| duel.pairs(block_time, ENOUGH_PAIRS, Some(rounds)));
            match block {
                Err((_, SampleError::OutOfTime)) => break,
                block => blocks.push(block?),
            }
        }
        Ok(blocks)
    }
}

/// How often a sample should go over the cases. Noise only adds time, so each side's best pass counts.
fn rounds_for(pairs: &[[Times; 2]]) -> usize {
    let [a, b] = [0, 1].map(|side| pairs.iter().map(|pair| totals(pair)[side]).fold(f64::MAX, f64::min));
    (SAMPLE_NS / a.min(b)).min(LONGEST_SAMPLE_NS / a.max(b)).ceil() as usize
}
