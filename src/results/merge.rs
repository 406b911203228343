//! Reading saved reports, and joining shards into the result of the whole run.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{BenchReport, Header, JudgeReport, JudgedProblem, Report, ReportKind, SCHEMA};
use crate::decode::Clean;
use crate::error::{Context, Error, Result};
use crate::text;
use crate::units::Size;
use crate::verdict::Verdict;

const LARGEST: Size = Size::mib(1024);

fn read(path: &Path) -> Result<Report> {
    #[derive(Deserialize)]
    struct Label {
        schema: u32,
        kind: ReportKind,
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(Clean::new)
        .and_then(|mut file| {
            // What does not start like a report is not read to an end that it may not have.
            file.by_ref().take(4096).read_to_end(&mut bytes)?;
            file.take(if bytes.trim_ascii_start().starts_with(b"{") { LARGEST.0 } else { 0 }).read_to_end(&mut bytes)
        })
        .for_file("read it", path)?;
    if bytes.len() as u64 > LARGEST.0 {
        return Err(Error::new(format!("this is larger than the limit of {LARGEST} for a report")).in_file(path));
    }
    let broken = |error: serde_json::Error| {
        Error::new(format!("this is not a report of rj ({error}); make one with `--report FILE.json`"))
            .in_file(path)
            .at(error.line(), error.column())
    };
    let label: Label = serde_json::from_slice(&bytes).map_err(broken)?;
    match label.kind {
        _ if label.schema != SCHEMA => {
            return Err(Error::new(format!("this report has schema {}; use a newer rj", label.schema)).in_file(path));
        }
        ReportKind::Judge => serde_json::from_slice(&bytes).map(Report::Judge),
        ReportKind::Bench => serde_json::from_slice(&bytes).map(Report::Bench),
        ReportKind::Stress => serde_json::from_slice(&bytes).map(Report::Stress),
        ReportKind::Check => serde_json::from_slice(&bytes).map(Report::Check),
        ReportKind::Cover => serde_json::from_slice(&bytes).map(Report::Cover),
    }
    .map_err(broken)
}

pub fn merge(paths: &[PathBuf]) -> Result<Report> {
    let mut reports = paths.iter().map(|path| Ok((read(path)?, path))).collect::<Result<Vec<_>>>()?;
    check_shards(&reports)?;
    reports.sort_by_key(|(report, _)| report.header().shard.map(|shard| shard.index));
    let mut reports = reports.into_iter();
    let (mut whole, _) = reports.next().ok_or_else(|| Error::new("name at least one report"))?;
    let sharded = whole.header_mut().shard.take().is_some();
    for (part, path) in reports {
        join_headers(whole.header_mut(), part.header());
        match (&mut whole, part) {
            (Report::Judge(whole), Report::Judge(part)) => join_judged(whole, part, sharded),
            (Report::Bench(whole), Report::Bench(part)) => join_benched(whole, part, sharded),
            _ => {
                return Err(Error::new(
                    "this cannot be merged with the first; give only judge reports, or only bench reports",
                )
                .in_file(path));
            }
        }
    }
    if let (Report::Judge(whole), true) = (&mut whole, sharded) {
        for solver in whole.problems.iter_mut().flat_map(|problem| &mut problem.solvers) {
            solver.cases.sort_by_key(|case| case.index);
            solver.cases.iter_mut().for_each(|case| case.index = None);
        }
        whole.settle();
    }
    Ok(whole)
}

fn check_shards(reports: &[(Report, &PathBuf)]) -> Result<()> {
    let Some((first, first_path)) = reports.iter().find_map(|(report, path)| Some((report.header().shard?, path)))
    else {
        return Ok(());
    };
    let mut seen = HashSet::new();
    for (report, path) in reports {
        let message = match report.header().shard {
            Some(shard) if (shard.count, shard.plan) != (first.count, first.plan) => {
                format!(
                    "this shard is from another run than {}; give all shards the same solvers, cases and N",
                    text::show_path(first_path)
                )
            }
            Some(shard) if !seen.insert(shard.index) => {
                format!("shard {}/{} is repeated; give each once", shard.index, shard.count)
            }
            Some(_) => continue,
            None => "this is not a shard, and the others are; report it separately".into(),
        };
        return Err(Error::new(message).in_file(path));
    }
    match (1..=first.count).find(|index| !seen.contains(index)) {
        Some(index) => {
            Err(Error::new(format!("shard {index}/{} is missing; give the reports of all shards", first.count)))
        }
        None => Ok(()),
    }
}

fn join_headers(whole: &mut Header, part: &Header) {
    whole.exit_code = whole.exit_code.max(part.exit_code);
    whole.ok = whole.exit_code == 0;
    for (known, more) in [(&mut whole.errors, &part.errors), (&mut whole.warnings, &part.warnings)] {
        let seen: HashSet<_> = known.iter().cloned().collect();
        known.extend(more.iter().filter(|error| !seen.contains(*error)).cloned());
    }
}

fn join_judged(whole: &mut JudgeReport, part: JudgeReport, sharded: bool) {
    whole.elapsed_ns = whole.elapsed_ns.max(part.elapsed_ns);
    if !sharded {
        whole.passed_over.extend(part.passed_over);
        return whole.problems.extend(part.problems);
    }
    // One problem is the same wherever each machine keeps it; in a tree, only its path tells.
    let single = !whole.tree && whole.problems.len() == 1 && part.problems.len() == 1;
    for more in part.problems {
        // A problem is missing from a shard where it could not be prepared.
        let Some(problem) = whole
            .problems
            .iter_mut()
            .find(|problem| (single || problem.path == more.path) && same_solvers(problem, &more))
        else {
            whole.problems.push(more);
            continue;
        };
        problem.adds_scores |= more.adds_scores;
        for (solver, more) in problem.solvers.iter_mut().zip(more.solvers) {
            // All the cases of a solver that is graded are in one shard.
            if more.planned > 0 {
                solver.grade = more.grade;
            }
            if !more.built {
                solver.built = false;
                solver.verdict = more.verdict;
                solver.message = more.message;
            }
            solver.planned += more.planned;
            solver.cases.extend(more.cases);
            // As in one run, a sure failure outweighs a case that could not be judged.
            if solver.verdict == Verdict::Skip && solver.failures().next().is_some() {
                solver.built = true;
            }
        }
    }
}

fn same_solvers(a: &JudgedProblem, b: &JudgedProblem) -> bool {
    a.solvers.iter().map(|solver| &solver.name).eq(b.solvers.iter().map(|solver| &solver.name))
}

fn join_benched(whole: &mut BenchReport, part: BenchReport, sharded: bool) {
    whole.elapsed_ns = whole.elapsed_ns.max(part.elapsed_ns);
    // Machines may keep one problem in different places. Its name guards against a tree of which each shard lost a part.
    let single =
        whole.problems.len() == 1 && part.problems.len() == 1 && whole.problems[0].name == part.problems[0].name;
    for more in part.problems {
        let Some(problem) = whole.problems.iter_mut().find(|problem| sharded && (single || problem.path == more.path))
        else {
            whole.problems.push(more);
            continue;
        };
        problem.solvers.extend(more.solvers);
        problem.solvers.sort_by_key(|solver| solver.index);
        problem.claims.extend(more.claims);
        problem.claims.sort_by_key(|claim| claim.index);
    }
}
