//! Making the new inputs, from which gaps are seen and cases are chosen.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::jury::Hearing;
use super::kinds::{AnswerKind, AnswerKinds};
use super::lab::Lab;
use super::probe::Probe;
use crate::error::Result;
use crate::problem::Case;
use crate::progress::Progress;
use crate::rng::Rng;
use crate::stress::budget::Budget;
use crate::stress::schedule::Schedule;
use crate::supply::Wanted;
use crate::verdict::Verdict;

/// The inputs of one round are made and run on all cores.
const ROUND: u64 = 16;
/// Of so many small inputs, one is a changed copy of an earlier one, once there are enough of those.
const NEIGHBOUR_EVERY: u64 = 3;
const FIRST_NEIGHBOUR: u64 = 8 * ROUND;
/// After so many tries with no new input, there are none left.
const EXHAUSTED: u64 = 400;
/// So many patterns are tried at a middle size before those at the bounds.
const FIRST_MIDDLE: usize = 8;
/// Large inputs are held in memory, up to so many bytes in all.
const MOST_BYTES: usize = 256 << 20;

pub struct Pool<'a> {
    pub probes: Vec<Probe>,
    seen: HashSet<u64>,
    seed: u64,
    progress: &'a dyn Progress,
}

struct Made {
    input: Case,
    assumes: Vec<String>,
    wanted: Wanted,
}

impl<'a> Pool<'a> {
    pub fn new(seed: u64, progress: &'a dyn Progress) -> Self {
        Self { probes: Vec::new(), seen: HashSet::new(), seed, progress }
    }

    /// Gives the number that there was no time for. Those are always the last, so any shorter run tries a part of the same.
    pub fn add_small(&mut self, lab: &Lab, schedule: Schedule, count: u64, budget: Budget) -> Result<usize> {
        self.progress.begin("trying small inputs", count as usize);
        let editor = lab.supply.maker.editor(None)?;
        let hearing = Hearing { is_careful: false, is_large: false, summoned: &[], hears_all: true };
        let mut parents: Vec<Vec<usize>> = Vec::new();
        let mut last_new = 0;
        for first in (0..count).step_by(ROUND as usize) {
            if first > last_new + EXHAUSTED {
                break;
            }
            if first > 0 && !budget.has_time() {
                return Ok((count - first) as usize);
            }
            if first >= FIRST_NEIGHBOUR && first.is_power_of_two() {
                parents = self.by_kind_of_answer();
            }
            let time_outs = lab.unanswered().iter().filter(|miss| miss.verdict == Verdict::Tle).count();
            let make = |number: u64| {
                let mut rng = Rng::stream(self.seed, number);
                let wanted = schedule.wanted(number, &mut rng, time_outs);
                let Some(editor) =
                    editor.as_ref().filter(|_| !parents.is_empty() && number.is_multiple_of(NEIGHBOUR_EVERY))
                else {
                    return usable(lab, rng, wanted);
                };
                // Each kind of answer is as likely as any other, so the border of a rare one is searched most.
                let kind = &parents[rng.below(parents.len())];
                let parent = &self.probes[kind[rng.below(kind.len())]].case;
                let changes = rng.between(1, 2);
                let changed = editor.mutated(&mut rng, parent, changes, wanted.size);
                if_usable(lab, changed, wanted)
            };
            let made = (first..count.min(first + ROUND)).into_par_iter().map(make).collect::<Result<_>>()?;
            let known = self.seen.len();
            self.examine(lab, made, hearing)?;
            if self.seen.len() > known {
                last_new = first;
            }
            self.progress.reach(first as usize);
        }
        Ok(0)
    }

    fn by_kind_of_answer(&self) -> Vec<Vec<usize>> {
        let kinds = AnswerKinds::among(self.probes.iter());
        let mut places: BTreeMap<AnswerKind, Vec<usize>> = BTreeMap::new();
        for (at, probe) in self.probes.iter().enumerate().filter(|(_, probe)| probe.is_small()) {
            kinds.of(probe).into_iter().for_each(|kind| places.entry(kind).or_default().push(at));
        }
        places.into_values().collect()
    }

    /// One in each pattern and size, without the last so many. Gives the number that were left out.
    pub fn add_patterns(&mut self, lab: &Lab, left_out: usize, budget: Budget) -> Result<usize> {
        let Some(large) = lab.supply.maker.large(None) else { return Ok(0) };
        let (first, later) = large.styles.split_at(FIRST_MIDDLE.min(large.styles.len()));
        let all = &large.styles[..];
        let turns =
            [(lab.supply.maker.sizes().0, all), (large.middle, first), (large.bound, all), (large.middle, later)];
        let mut left: usize = turns.iter().map(|(_, styles)| styles.len()).sum();
        self.progress.begin("trying large inputs", left);
        let hearing = Hearing { is_careful: false, is_large: true, summoned: &[], hears_all: true };
        for (size, styles) in turns {
            lab.jury.forgive_time_outs();
            for round in styles.chunks(rayon::current_num_threads()) {
                let bytes: usize = self.probes.iter().map(|probe| probe.bytes).sum();
                if left <= left_out || !budget.has_time() || bytes > MOST_BYTES {
                    return Ok(left);
                }
                // The streams of the small inputs count up from 0, and these down from the top.
                let make = |(at, &style)| {
                    let rng = Rng::stream(self.seed, u64::MAX - (left - at) as u64);
                    usable(lab, rng, Wanted { size, style, step: large.step })
                };
                if lab.jury.can_still_answer() {
                    let made = round.par_iter().enumerate().map(make).collect::<Result<_>>()?;
                    self.examine(lab, made, hearing)?;
                }
                left -= round.len();
                round.iter().for_each(|_| self.progress.advance());
            }
        }
        Ok(0)
    }

    fn examine(&mut self, lab: &Lab, made: Vec<Option<Made>>, hearing: Hearing) -> Result<()> {
        let new: Vec<Made> =
            made.into_iter().flatten().filter(|made| self.seen.insert(lab.supply.digest(&made.input))).collect();
        let examine = |Made { input, assumes, wanted }: Made| {
            let probe = lab.examine(&input, assumes, hearing)?;
            let pattern = lab.supply.maker.pattern_in_words(wanted);
            Ok(probe.map(|probe| {
                let summary = (!probe.is_small()).then(|| lab.supply.maker.in_words(&input, wanted));
                Probe { summary, pattern, ..probe }
            }))
        };
        self.probes.extend(new.into_par_iter().map(examine).collect::<Result<Vec<_>>>()?.into_iter().flatten());
        crate::interrupt::check()
    }
}

/// The input that is wished for. If that is too unlike the examples, one that keeps to all that they have in common.
fn usable(lab: &Lab, mut rng: Rng, wanted: Wanted) -> Result<Option<Made>> {
    match if_usable(lab, lab.supply.maker.make(&mut rng, wanted)?, wanted)? {
        None if wanted.step > 0 => usable(lab, rng, Wanted { step: 0, ..wanted }),
        made => Ok(made),
    }
}

fn if_usable(lab: &Lab, input: Option<Case>, wanted: Wanted) -> Result<Option<Made>> {
    let Some(input) = input else { return Ok(None) };
    let Some(assumes) = lab.assumptions(&input) else { return Ok(None) };
    Ok(lab.is_admitted(&input)?.then_some(Made { input, assumes, wanted }))
}
