//! Spending the time: which comparison gets the next block, and when each has had enough.

use std::time::Duration;

use super::stats::{Estimate, LOOKS, Question, median};
use crate::error::Result;
use crate::results::Outcome;

/// This many blocks, each this many times beyond a gate, are more than noise can do.
const GROSS: [(usize, f64); 3] = [(3, 2.0), (5, 1.5), (8, 1.25)];
/// A gate that looks tripped gets this many times the time of another comparison, since it needs a second run.
const SUSPECTS_SHARE: u32 = 4;

/// The measuring, behind a trait so that the decisions can be tested against a scripted clock.
pub trait Meter {
    fn elapsed(&self) -> Duration;
    fn block(&mut self, comparison: usize) -> Result<Measured>;
}

pub enum Measured {
    /// For each block that was taken, the median log ratio of its pairs.
    LogRatios(Vec<f64>),
    /// It is measured in another way from now on, so its earlier blocks are void.
    StartOver,
    /// It cannot be measured, or time ran out.
    GiveUp,
}

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub estimate: Option<Estimate>,
    pub outcome: Outcome,
    /// The question was not answered either way.
    pub open: bool,
    pub blocks: usize,
}

impl Finding {
    /// The estimate, and the two ends of its interval.
    pub fn ratios(&self) -> [Option<f64>; 3] {
        let (low, high) = self.estimate.and_then(|estimate| estimate.interval).unzip();
        [self.estimate.map(|estimate| estimate.ratio), low, high]
    }
}

#[derive(Default)]
struct Trial {
    blocks: Vec<f64>,
    /// A run that found a gate tripped, which `blocks` must now confirm.
    alarm: Option<Vec<f64>>,
    done: bool,
    last_cost: Duration,
}

impl Trial {
    fn add(&mut self, log_ratio: f64, question: &Question) {
        if self.done {
            return;
        }
        self.blocks.push(log_ratio);
        if !LOOKS.iter().any(|(count, _)| *count == self.blocks.len()) {
            return;
        }
        let estimate = Estimate::of(&self.blocks);
        match question.outcome(estimate) {
            Outcome::Slower if question.gate && self.alarm.is_none() => {
                self.alarm = Some(std::mem::take(&mut self.blocks))
            }
            Outcome::Inconclusive => self.done = self.blocks.len() == LOOKS[LOOKS.len() - 1].0,
            _ => self.done = true,
        }
    }

    fn looks_slower(&self, question: &Question) -> bool {
        let middle = median(self.blocks.iter().copied());
        question.gate && (self.alarm.is_some() || middle.is_some_and(|middle| middle.exp() > question.same.1))
    }

    fn finding(self, question: &Question) -> Finding {
        let blocks = self.blocks.len() + self.alarm.as_ref().map_or(0, Vec::len);
        // The worst slowdowns leave no time for the usual proof, and must not pass for that reason.
        let all = || self.blocks.iter().chain(self.alarm.iter().flatten()).map(|block| block.exp());
        let least = all().fold(f64::MAX, f64::min);
        let most = all().fold(0.0, f64::max);
        let is_gross = GROSS.iter().any(|&(count, times)| blocks >= count && least > times * question.same.1);
        if question.gate && self.blocks.len() < LOOKS[0].0 && is_gross {
            let estimate = median(all()).map(|ratio| Estimate { ratio, interval: Some((least, most)) });
            return Finding { estimate, outcome: Outcome::Slower, open: false, blocks };
        }
        match self.alarm {
            Some(alarm) if self.blocks.len() < LOOKS[0].0 => {
                Finding { estimate: Estimate::of(&alarm), outcome: Outcome::Inconclusive, open: true, blocks }
            }
            _ => {
                let estimate = Estimate::of(&self.blocks);
                Finding { estimate, outcome: question.outcome(estimate), open: question.is_open(estimate), blocks }
            }
        }
    }
}

/// Comparisons take turns by the time that they have used, so that a spell of noise falls on all
/// of them and a slow one cannot starve the rest.
pub fn compare(meter: &mut impl Meter, questions: &[Question], deadline: Duration) -> Result<Vec<Finding>> {
    let mut trials: Vec<(Trial, Duration)> = questions.iter().map(|_| Default::default()).collect();
    loop {
        let now = meter.elapsed();
        let waiting =
            trials.iter_mut().enumerate().filter(|(_, (trial, _))| !trial.done && now + trial.last_cost < deadline);
        let Some((at, (trial, used))) = waiting.min_by_key(|(_, (_, used))| *used) else { break };
        match meter.block(at)? {
            Measured::LogRatios(blocks) => blocks.into_iter().for_each(|block| trial.add(block, &questions[at])),
            Measured::StartOver => *trial = Trial::default(),
            Measured::GiveUp => trial.done = true,
        }
        trial.last_cost = meter.elapsed() - now;
        *used += trial.last_cost / if trial.looks_slower(&questions[at]) { SUSPECTS_SHARE } else { 1 };
    }
    Ok(trials.into_iter().zip(questions).map(|((trial, _), question)| trial.finding(question)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// Each block takes a second, and has the ratio that the script gives for that moment.
    struct Scripted<F>(u64, F);

    impl<F: FnMut(u64) -> f64> Meter for Scripted<F> {
        fn elapsed(&self) -> Duration {
            Duration::from_secs(self.0)
        }

        fn block(&mut self, _: usize) -> Result<Measured> {
            self.0 += 1;
            Ok(Measured::LogRatios(vec![(self.1)(self.0).ln()]))
        }
    }

    fn gate(seconds: u64, script: impl FnMut(u64) -> f64) -> (Outcome, usize) {
        let finding = compare(&mut Scripted(0, script), &[Question::within(0.05, true)], Duration::from_secs(seconds))
            .unwrap()
            .remove(0);
        (finding.outcome, finding.blocks)
    }

    #[test]
    fn a_gate_trips_only_when_a_second_run_agrees() {
        assert_eq!(gate(100, |_| 1.15), (Outcome::Slower, 20));
        assert_eq!(gate(100, |second| if second <= 10 { 1.15 } else { 1.0 }), (Outcome::Same, 20));
        assert_eq!(gate(15, |_| 1.15), (Outcome::Inconclusive, 14));
    }

    #[test]
    fn a_gross_slowdown_trips_the_gate_even_if_time_runs_out() {
        assert_eq!(gate(5, |_| 50.0), (Outcome::Slower, 4));
        assert_eq!(gate(3, |_| 50.0), (Outcome::Inconclusive, 2));
        assert_eq!(gate(5, |second| if second == 2 { 1.5 } else { 50.0 }), (Outcome::Inconclusive, 4));
    }

    #[test]
    fn a_smaller_slowdown_needs_more_blocks_for_that() {
        assert_eq!(gate(5, |_| 1.9), (Outcome::Inconclusive, 4));
        assert_eq!(gate(6, |_| 1.9), (Outcome::Slower, 5));
        assert_eq!(gate(8, |_| 1.4), (Outcome::Inconclusive, 7));
        assert_eq!(gate(9, |_| 1.4), (Outcome::Slower, 8));
    }

    #[test]
    fn measuring_stops_at_an_answer_or_at_the_last_look() {
        assert_eq!(gate(100, |_| 1.0), (Outcome::Same, 10));
        assert_eq!(gate(100, |second| if second == 3 { 2.0 } else { 1.0 }), (Outcome::Same, 20));
        assert_eq!(gate(100, |second| if second % 2 == 0 { 1.2 } else { 1.0 }), (Outcome::Inconclusive, 40));
    }

    #[test]
    fn noise_raises_no_alarm_and_hides_few_slowdowns() {
        let mut rng = Rng::new(5);
        let mut alarms = |truth: f64| {
            (0..500).filter(|_| gate(100, |_| truth * (0.85 + 0.3 * rng.unit())).0 == Outcome::Slower).count()
        };
        assert_eq!(alarms(1.0), 0);
        assert!(alarms(1.2) > 450);
    }
}
