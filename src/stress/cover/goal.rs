//! What a set of cases should do. A gap is a goal that some new input meets, and no case does.

use std::collections::BTreeSet;

use super::gauge::{self, Extent, Gauge};
use super::kinds::{AnswerKind, AnswerKinds};
use super::probe::Probe;

/// The weightier kinds come first. Each number is a place: in the jury, among the scales, or among the mutants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Solver(usize),
    Bound(usize, Mark),
    Answer(AnswerKind),
    Mutant(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Least,
    Greatest,
    /// At least this. It stands in for a greatest value that no input was found to have.
    AtLeast(i128),
    Zero,
    Letter(char),
}

pub struct Goals {
    marks: Vec<(usize, Mark, i128)>,
    pub kinds: AnswerKinds,
}

/// How far each scale goes in all of these inputs together.
pub fn extents<'a>(gauge: &Gauge, probes: impl Iterator<Item = &'a Probe>) -> Vec<Option<Extent>> {
    let mut all: Vec<Option<Extent>> = vec![None; gauge.scales.len()];
    for probe in probes.filter(|probe| probe.has_answer()) {
        for (joined, extent) in all.iter_mut().zip(&probe.reading.extents) {
            *joined = joined.iter().chain(extent).cloned().reduce(Extent::join);
        }
    }
    all
}

impl Goals {
    /// The goals rest on the new inputs alone, so that adding cases never brings further ones.
    pub fn new(gauge: &Gauge, pool: &[Probe]) -> Self {
        let mut marks = Vec::new();
        for (at, (scale, reached)) in gauge.scales.iter().zip(extents(gauge, pool.iter())).enumerate() {
            let Some(reached) = reached else { continue };
            marks.extend(scale.least.map(|least| (at, Mark::Least, least)));
            let ends = gauge::runs(&scale.alphabet).into_iter().flat_map(|(first, last)| [first, last]);
            marks.extend(ends.map(|letter| (at, Mark::Letter(letter), 0)));
            match scale.greatest {
                Some(greatest) if reached.range.high >= greatest => marks.push((at, Mark::Greatest, greatest)),
                Some(_) if reached.range.high >= 10 => {
                    let round = 10i128.pow(reached.range.high.ilog10());
                    marks.push((at, Mark::AtLeast(round), round));
                }
                _ => {}
            }
            if scale.least.is_some_and(|least| least < 0) && scale.greatest.is_none_or(|greatest| greatest > 0) {
                marks.push((at, Mark::Zero, 0));
            }
        }
        Self { marks, kinds: AnswerKinds::among(pool.iter()) }
    }

    pub fn met_by(&self, probe: &Probe) -> BTreeSet<Goal> {
        let is_met = |&&(at, mark, value): &&(usize, Mark, i128)| {
            let extent = probe.reading.extents.get(at).and_then(Option::as_ref).filter(|_| probe.has_answer());
            extent.is_some_and(|extent| match mark {
                Mark::Least => extent.range.low <= value,
                Mark::Greatest | Mark::AtLeast(_) => extent.range.high >= value,
                Mark::Zero => extent.has_zero,
                Mark::Letter(letter) => extent.letters.contains(&letter),
            })
        };
        let bounds = self.marks.iter().filter(is_met).map(|&(at, mark, _)| Goal::Bound(at, mark));
        let answers = self.kinds.of(probe).into_iter().filter(|kind| *kind != AnswerKind::Other).map(Goal::Answer);
        let solvers = probe.failures.iter().map(|miss| Goal::Solver(miss.who));
        solvers.chain(bounds).chain(answers).chain(probe.kills.iter().map(|miss| Goal::Mutant(miss.who))).collect()
    }
}
