//! What each run of a search asks for. It depends only on the run's number, and on how many runs have timed out.

use crate::describe::{STEPS, USUAL_STEP};
use crate::input::Style;
use crate::rng::Rng;
use crate::supply::Wanted;

/// The run at which each step of a guess comes into use. Findings near the examples are the surest, so they come first.
const STEP_STARTS: [u64; STEPS] = [0, 30, 70, 150, 300];
/// The last step mostly gives inputs that are not allowed, so it gets only this share of the runs.
const LAST_STEP_SHARE: f64 = 0.1;
/// The first runs try the corners, in this order.
const CORNERS: [(usize, Style); 4] = [(1, Style::Lowest), (2, Style::Lowest), (1, Style::Highest), (3, Style::Highest)];
/// From this run on, numbers go to the ends of their ranges.
const FIRST_EXTREME: u64 = 12;

/// How a search holds back. A time-out costs as much as hundreds of runs.
struct Caution {
    largest_size: usize,
    extreme_share: f64,
}

/// By the number of time-outs so far.
const CAUTION: [Caution; 5] = [
    Caution { largest_size: usize::MAX, extreme_share: 0.3 },
    Caution { largest_size: usize::MAX, extreme_share: 0.06 },
    Caution { largest_size: 12, extreme_share: 0.02 },
    Caution { largest_size: 6, extreme_share: 0.008 },
    Caution { largest_size: 6, extreme_share: 0.003 },
];

#[derive(Clone, Copy)]
pub struct Schedule {
    pub smallest: usize,
    pub largest: usize,
    pub is_uniform: bool,
}

impl Schedule {
    pub fn wanted(&self, run: u64, rng: &mut Rng, time_outs: usize) -> Wanted {
        let size = self.size(run, rng);
        if self.is_uniform {
            return Wanted::usual(size, Style::Uniform);
        }
        if let Some(&(size, style)) = CORNERS.get(run as usize) {
            return Wanted { size: size.clamp(self.smallest, self.largest), style, step: 0 };
        }
        let step = step(run, rng);
        let caution = &CAUTION[time_outs.min(CAUTION.len() - 1)];
        let is_extreme = run >= FIRST_EXTREME && rng.chance(caution.extreme_share);
        // A few elements show more than one does.
        let size = size.min(caution.largest_size).max(rng.between(2, 6)).clamp(self.smallest, self.largest);
        Wanted { size, style: if is_extreme { Style::Extreme } else { Style::Small }, step }
    }

    /// Small inputs come first, and stay the most frequent, since they are cheap and show most faults.
    fn size(&self, run: u64, rng: &mut Rng) -> usize {
        // The reach grows by one every 4 runs, and also doubles every 16.
        let reach = (run / 4) as usize + (1usize << (run / 16).min(40)) - 1;
        let room = reach.min(self.largest - self.smallest);
        let halvings = rng.below(6);
        self.smallest + if rng.chance(0.25) { room } else { rng.below(room + 1) >> halvings }
    }
}

fn step(run: u64, rng: &mut Rng) -> usize {
    let reached = STEP_STARTS.iter().rposition(|&start| run >= start).unwrap_or(0);
    if reached == STEPS - 1 && rng.chance(LAST_STEP_SHARE) {
        return reached;
    }
    let newest = reached.min(USUAL_STEP + 1);
    if rng.chance(0.5) { newest } else { rng.between(0, newest) }
}
