//! From findings to the rows of a report.

use super::Options;
use super::lineup::{Lineup, Pairing, Remembers};
use super::schedule::Finding;
use super::stats::median;
use crate::problem::Claim;
use crate::results::{BenchedSolver, ClaimResult, GroupTime, JudgedSolver, Outcome};
use crate::verdict::Verdict;

/// A solver's row as the check leaves it.
pub fn checked(index: usize, check: &JudgedSolver) -> BenchedSolver {
    let row = BenchedSolver {
        name: check.name.clone(),
        path: check.path.clone(),
        index,
        ok: check.ok,
        ..BenchedSolver::default()
    };
    if check.verdict == Verdict::Ac {
        let memory_bytes = check.cases.iter().filter_map(|case| case.memory_bytes).max();
        return BenchedSolver { outcome: Outcome::Baseline, time_ns: Some(check.total_ns()), memory_bytes, ..row };
    }
    let failures = JudgedSolver { cases: check.failures().take(100).cloned().collect(), ..check.clone() };
    let message = check.message.clone().filter(|_| check.verdict == Verdict::Skip);
    BenchedSolver { outcome: Outcome::Failed, message, check: Some(failures), ..row }
}

pub fn mark_unchanged(row: &mut BenchedSolver) {
    row.outcome = Outcome::Same;
    row.unchanged = true;
    [row.ratio, row.ratio_low, row.ratio_high] = [Some(1.0); 3];
}

/// The median time of one side for a pass over the cases.
pub fn time_of(pairing: &Pairing, side: usize) -> Option<u64> {
    median(pairing.samples.iter().map(|pair| pair[side].iter().sum())).map(|time| time.round() as u64)
}

pub fn fill(row: &mut BenchedSolver, lineup: &Lineup, at: usize, finding: &Finding, options: &Options) {
    let pairing = &lineup.pairings[at];
    let gate = lineup.questions[at].gate;
    let is_baseline = lineup.places[row.index] == Some(pairing.baseline);
    let alone = is_baseline || pairing.subject == pairing.baseline;
    let side = usize::from(is_baseline);
    let samples = || pairing.samples.iter();
    row.time_ns = time_of(pairing, side).or(row.time_ns);
    row.cold = pairing.cold;
    row.blocks = finding.blocks;
    let group = |(at, (name, _)): (usize, &(String, _))| {
        let ratio = median(samples().map(|pair| pair[0][at] / pair[1][at])).filter(|_| !alone);
        Some(GroupTime {
            name: name.clone(),
            time_ns: median(samples().map(|pair| pair[side][at]))?.round() as u64,
            ratio,
        })
    };
    row.groups = pairing.workload.groups.iter().enumerate().filter_map(group).collect();
    if alone {
        if !gate {
            [row.ratio, row.ratio_low, row.ratio_high] = [Some(1.0); 3];
        }
        return;
    }
    let interval = finding.estimate.and_then(|estimate| estimate.interval);
    [row.ratio, row.ratio_low, row.ratio_high] = finding.ratios();
    row.outcome = finding.outcome;
    row.ok = !(gate && finding.outcome == Outcome::Slower || options.fail_inconclusive && finding.open);
    row.message = match (&lineup.contestants[pairing.baseline].failure, finding.outcome) {
        (Some(why), _) => {
            Some(format!("not compared, since {} failed: {why}", if gate { "its old version" } else { "the baseline" }))
        }
        (_, Outcome::Slower) if gate => Some("confirmed to be slower than at that commit, beyond the margin".into()),
        (_, Outcome::Inconclusive) if interval.is_some_and(|(low, _)| low > lineup.questions[at].same.1) => {
            Some("SLOWER in one run, but time ran out before a second could confirm it; raise --for".into())
        }
        (_, Outcome::Inconclusive) if interval.is_none() => {
            Some("too slow for an interval in this time; raise --for, or pick fewer cases".into())
        }
        (_, Outcome::Inconclusive) if !row.ok => {
            Some("it is not clear whether the difference is within the margin".into())
        }
        _ if lineup.contestants[pairing.subject].remembers > Remembers::Nothing => {
            Some("it remembers its answers, so each call is timed with fresh state".into())
        }
        _ => None,
    };
}

/// `finding` is absent with the reason why the claim could not be measured.
pub fn of_claim(index: usize, claim: &Claim, finding: Result<&Finding, String>, options: &Options) -> ClaimResult {
    let ratios = finding.as_ref().map_or([None; 3], |finding| finding.ratios());
    let [speedup, speedup_high, speedup_low] = ratios.map(|ratio| ratio.map(f64::recip));
    let outcome = finding.as_ref().map_or(Outcome::Failed, |finding| finding.outcome);
    let Claim { solver, faster_than, by, cases } = claim.clone();
    let ok = outcome == Outcome::Faster || (outcome != Outcome::Slower && !options.fail_inconclusive);
    let message = finding.err();
    ClaimResult { solver, faster_than, by, cases, speedup, speedup_low, speedup_high, outcome, ok, index, message }
}
