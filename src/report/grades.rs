//! The tables of scores: solver × group for a problem, and solver × problem for several.

use std::collections::BTreeSet;

use super::outline::{Block, Span, Table, Tone, plain, span};
use crate::results::{JudgedProblem, JudgedSolver};
use crate::score::rounded;
use crate::text;
use crate::verdict::Verdict;

fn points(score: Option<f64>, most: Option<f64>) -> Span {
    match score {
        None => span(Tone::Faint, "?"),
        Some(score) if Some(score) == most => span(Tone::Good, score),
        Some(score) => plain(score),
    }
}

fn title(name: &str, most: Option<f64>) -> String {
    format!(">{name}{}", most.map_or(String::new(), |most| format!(" /{most}")))
}

/// `verdict` gives a solver's cell in that column.
pub fn of_problem(problem: &JudgedProblem, verdict: fn(&JudgedSolver) -> Span) -> Block {
    let first = problem.solvers.first().map(|solver| solver.grade.clone()).unwrap_or_default();
    // One group would only repeat the total.
    let shown = if first.groups.len() > 1 { first.groups.len() } else { 0 };
    let groups = first.groups[..shown]
        .iter()
        .map(|group| title(group.name.strip_prefix("secret/").unwrap_or(&group.name), group.max_score));
    let titles: Vec<String> =
        ["Solver".into(), title("Score", first.max_score), "Verdict".into()].into_iter().chain(groups).collect();
    let row = |solver: &JudgedSolver| {
        let groups = solver.grade.groups.iter().take(shown).map(|group| match group.verdict {
            Some(Verdict::Skip) => span(Tone::Faint, "not run"),
            Some(failure) if failure != Verdict::Ac => {
                span(Tone::Bad, format!("{failure} {}", points(group.score, None).text))
            }
            _ => points(group.score, group.max_score),
        });
        [plain(&solver.name), points(solver.grade.score, first.max_score), verdict(solver)]
            .into_iter()
            .chain(groups)
            .collect()
    };
    Table::block(&titles, problem.solvers.iter().map(row).collect())
}

/// Solvers of one name make one row. A total that rests on an unknown score says so.
pub fn across(problems: &[JudgedProblem]) -> Option<Block> {
    let scored: Vec<&JudgedProblem> = problems.iter().filter(|problem| problem.is_scored()).collect();
    let most = |problem: &JudgedProblem| problem.solvers.first()?.grade.max_score;
    let total = scored.iter().map(|problem| most(problem)).sum::<Option<f64>>().map(rounded);
    let is_unique = |name: &str| scored.iter().filter(|other| other.name == name).count() == 1;
    let columns = scored
        .iter()
        .map(|problem| title(if is_unique(&problem.name) { &problem.name } else { &problem.path }, most(problem)));
    let titles: Vec<String> = ["Solver".into(), title("Total", total)].into_iter().chain(columns).collect();
    let names: BTreeSet<&String> =
        scored.iter().flat_map(|problem| &problem.solvers).map(|solver| &solver.name).collect();
    let mut names = Vec::from_iter(names);
    names.sort_by(|a, b| text::natural(a, b));
    let row = |name: &String| {
        let solvers: Vec<Option<&JudgedSolver>> =
            scored.iter().map(|problem| problem.solvers.iter().find(|solvers| solvers.name == *name)).collect();
        let scores = || solvers.iter().flatten().map(|solver| solver.grade.score);
        let mut sum = points(Some(rounded(scores().flatten().sum())), total);
        sum.text += if scores().any(|score| score.is_none()) { " + ?" } else { "" };
        let cell = |solver: &Option<&JudgedSolver>| {
            solver.map_or(span(Tone::Faint, "-"), |judged| points(judged.grade.score, judged.grade.max_score))
        };
        [plain(name), sum].into_iter().chain(solvers.iter().map(cell)).collect()
    };
    (problems.len() > 1 && !scored.is_empty()).then(|| Table::block(&titles, names.into_iter().map(row).collect()))
}
