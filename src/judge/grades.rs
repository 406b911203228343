//! A solver's score, and whether it is what the problem's author expects.

use std::collections::HashMap;

use super::prepare::Assignment;
use crate::results::{CaseResult, Grade, GroupScore};
use crate::score::{Condition, Demand, Graded, Mark, Scheme, is_within, rounded};
use crate::text;
use crate::verdict::Verdict;

/// The name of the group that holds every other.
const ALL_CASES: &str = "";

/// Also takes out of `cases` those that the rules leave out, and returns how many those are.
pub fn grade(assignment: &Assignment, cases: &mut Vec<CaseResult>) -> (Grade, usize) {
    let problem = &assignment.referee.problem;
    let Some(scheme) = &problem.scheme else {
        if cases.len() != problem.cases.len() {
            return (Grade::default(), 0);
        }
        let unmet = assignment.entry.demands.iter().find_map(|demand| unmet(demand, cases, None));
        return (Grade { unmet, ..Grade::default() }, 0);
    };
    if assignment.solver.as_ref().is_err_and(|fail| fail.verdict == Verdict::Ce) {
        return (nothing_earned(scheme), 0);
    }
    let mark_of = |case: &CaseResult| Mark { verdict: case.verdict, score: case.score().unwrap_or(0.0) };
    let outcomes: HashMap<&str, Mark> = cases.iter().map(|case| (&*case.name, mark_of(case))).collect();
    let graded = scheme
        .grade(&|name| outcomes.get(name).copied(), &|flags, members| assignment.referee.ask_grader(flags, members));
    // Without all its cases, a group that is required may only seem to have passed.
    let is_whole =
        !graded.is_incomplete && problem.bad_cases.is_empty() && assignment.cases.len() == problem.cases.len();
    cases.retain(|case| !graded.left_out.contains(&case.name));
    let left_out = assignment.cases.iter().filter(|&&at| graded.left_out.contains(&problem.cases[at].name)).count();
    let mark_of_group = |name: &str| if is_whole { graded.groups.get(name) } else { None };
    let known_score =
        |name: &str| mark_of_group(name).filter(|mark| mark.verdict != Verdict::Je).map(|mark| rounded(mark.score));
    let mut grade = nothing_earned(scheme);
    if scheme.is_scored {
        grade.score = known_score(ALL_CASES);
        for shown in &mut grade.groups {
            shown.score = known_score(&shown.name);
            shown.verdict = mark_of_group(&shown.name).map(|mark| mark.verdict);
        }
    }
    if let Some(whole) = mark_of_group(ALL_CASES) {
        let demands = &assignment.entry.demands;
        let is_overall = demands.iter().any(|demand| matches!(demand.condition, Condition::Overall(_)));
        if scheme.forfeits_failures && whole.verdict != Verdict::Ac {
            grade.score = grade.score.map(|_| 0.0);
        }
        if is_overall || whole.verdict == Verdict::Je {
            grade.graded = Some(whole.verdict);
        }
        grade.unmet = graded
            .fault
            .clone()
            .or_else(|| demands.iter().find_map(|demand| unmet(demand, cases, Some((scheme, &graded)))));
    }
    (grade, left_out)
}

fn nothing_earned(scheme: &Scheme) -> Grade {
    if !scheme.is_scored {
        return Grade::default();
    }
    let group = |(name, most): &(String, Option<f64>)| GroupScore {
        name: name.clone(),
        score: Some(0.0),
        max_score: most.map(rounded),
        verdict: None,
    };
    Grade {
        score: Some(0.0),
        max_score: scheme.most.map(rounded),
        groups: scheme.shown.iter().map(group).collect(),
        ..Grade::default()
    }
}

/// How the solver fails this demand, as the rest of a sentence that starts with its name.
fn unmet(
    Demand { scope, condition }: &Demand,
    cases: &[CaseResult],
    graded: Option<(&Scheme, &Graded)>,
) -> Option<String> {
    let mut in_scope = cases.iter().filter(|case| is_within(&case.name, scope));
    let place = if scope.is_empty() { String::new() } else { format!(" on {scope}") };
    let either = |kinds: &[Verdict]| text::list(kinds, " or ");
    let outcome = || graded?.1.groups.get(ALL_CASES);
    match condition {
        Condition::Permitted(kinds) => {
            let case = in_scope.find(|case| !kinds.contains(&case.verdict))?;
            Some(format!("was expected to get {}{place}, and got {} on {}", either(kinds), case.verdict, case.name))
        }
        Condition::Required(kinds) => (!in_scope.any(|case| kinds.contains(&case.verdict)))
            .then(|| format!("was expected to get {}{place}, and did not", either(kinds))),
        Condition::Message(words) => (!in_scope
            .any(|case| case.judge_message().is_some_and(|said| said.contains(words))))
        .then(|| format!("was expected to make the checker say `{words}`{place}, and did not")),
        Condition::Overall(kinds) => {
            let verdict = outcome().map(|graded| graded.verdict).filter(|verdict| !kinds.contains(verdict))?;
            Some(format!("was expected to get {} overall, and got {verdict}", either(kinds)))
        }
        Condition::ShortOfTheBest => {
            let scheme = graded?.0;
            let score = rounded(outcome()?.score);
            let best = scheme.root.range.map(|(low, high)| if scheme.is_lowest_best { low } else { high });
            (best == Some(score)).then(|| format!("was expected to get less than the best score, and got {score}"))
        }
        &Condition::Score(low, high) => {
            let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
            let groups = graded.iter().flat_map(|(_, graded)| &graded.groups);
            let mut scores: Vec<_> =
                groups.filter(|(name, _)| fast_glob::glob_match(scope, name) || *name == scope).collect();
            scores.sort_by_key(|(name, _)| *name);
            if scores.is_empty() {
                return Some(format!("was expected to score {wanted}{place}, which has no score"));
            }
            let allowed = rounded(low)..=rounded(high);
            let score = scores.iter().map(|(_, mark)| rounded(mark.score)).find(|score| !allowed.contains(score))?;
            Some(format!("was expected to score {wanted}{place}, and scored {score}"))
        }
    }
}
