//! A solver's score, and whether it is what the problem's author expects.

use std::collections::HashMap;

use super::prepare::Assignment;
use crate::results::{CaseResult, Grade, GroupScore};
use crate::score::{Condition, Demand, Graded, Mark, Scheme, is_within, rounded};
use crate::text;
use crate::verdict::Verdict;

/// Also takes out of `cases` those that the rules leave out, and returns how many those are.
pub fn grade(assignment: &Assignment, cases: &mut Vec<CaseResult>) -> (Grade, usize) {
    let problem = &assignment.referee.problem;
    let Some(scheme) = &problem.scheme else {
        let is_whole = cases.len() == problem.cases.len();
        let unmet = assignment.entry.demands.iter().filter(|_| is_whole).find_map(|own| unmet(own, cases, None));
        return (Grade { unmet, ..Grade::default() }, 0);
    };
    let outcomes: HashMap<&str, Mark> = match assignment.solver {
        Err(fail) if fail.verdict == Verdict::Ce => return (nothing_earned(scheme), 0),
        _ => cases
            .iter()
            .map(|case| (&*case.name, Mark { verdict: case.verdict, score: case.score().unwrap_or(0.0) }))
            .collect(),
    };
    let graded = scheme
        .grade(&|name| outcomes.get(name).copied(), &|flags, members| assignment.referee.ask_grader(flags, members));
    // Without all its cases, a group that is required may only seem to have passed.
    let is_whole =
        !graded.is_incomplete && problem.bad_cases.is_empty() && assignment.cases.len() == problem.cases.len();
    cases.retain(|case| !graded.left_out.contains(&case.name));
    let left_out = assignment.cases.iter().filter(|&&at| graded.left_out.contains(&problem.cases[at].name)).count();
    let whole = graded.groups.get("").filter(|_| is_whole);
    let mut grade = Grade::default();
    if scheme.is_scored {
        grade = nothing_earned(scheme);
        grade.score = whole.filter(|own| own.verdict != Verdict::Je).map(|own| rounded(own.score));
        for shown in &mut grade.groups {
            let outcome = graded.groups.get(&shown.name).filter(|_| is_whole);
            shown.score = outcome.filter(|own| own.verdict != Verdict::Je).map(|own| rounded(own.score));
            shown.verdict = outcome.map(|own| own.verdict);
        }
    }
    if let Some(whole) = whole {
        let demands = &assignment.entry.demands;
        let is_overall = demands.iter().any(|own| matches!(own.condition, Condition::Overall(_)));
        if scheme.forfeits_failures && whole.verdict != Verdict::Ac {
            grade.score = grade.score.map(|_| 0.0);
        }
        grade.graded = Some(whole.verdict).filter(|&verdict| is_overall || verdict == Verdict::Je);
        grade.unmet =
            graded.fault.clone().or_else(|| demands.iter().find_map(|own| unmet(own, cases, Some((scheme, &graded)))));
    }
    (grade, left_out)
}

fn nothing_earned(scheme: &Scheme) -> Grade {
    let group = |(name, most): &(String, Option<f64>)| GroupScore {
        name: name.clone(),
        score: Some(0.0),
        max_score: most.map(rounded),
        verdict: None,
    };
    let scored = || Grade {
        score: Some(0.0),
        max_score: scheme.most.map(rounded),
        groups: scheme.shown.iter().map(group).collect(),
        ..Grade::default()
    };
    scheme.is_scored.then(scored).unwrap_or_default()
}

/// Completes the solver's name.
fn unmet(
    Demand { scope, condition }: &Demand,
    cases: &[CaseResult],
    graded: Option<(&Scheme, &Graded)>,
) -> Option<String> {
    let mut own = cases.iter().filter(|case| is_within(&case.name, scope));
    let place = if scope.is_empty() { String::new() } else { format!(" on {scope}") };
    let either = |kinds: &[Verdict]| text::list(kinds, " or ");
    let outcome = || graded?.1.groups.get("");
    match condition {
        Condition::Permitted(kinds) => {
            let case = own.find(|case| !kinds.contains(&case.verdict))?;
            Some(format!("was expected to get {}{place}, and got {} on {}", either(kinds), case.verdict, case.name))
        }
        Condition::Required(kinds) => (!own.any(|case| kinds.contains(&case.verdict)))
            .then(|| format!("was expected to get {}{place}, and did not", either(kinds))),
        Condition::Message(words) => (!own.any(|case| case.judge_message().is_some_and(|said| said.contains(words))))
            .then(|| format!("was expected to make the checker say `{words}`{place}, and did not")),
        Condition::Overall(kinds) => {
            let verdict = outcome().map(|own| own.verdict).filter(|verdict| !kinds.contains(verdict))?;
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
            match scores
                .iter()
                .map(|(_, own)| rounded(own.score))
                .find(|score| !(rounded(low)..=rounded(high)).contains(score))
            {
                _ if scores.is_empty() => Some(format!("was expected to score {wanted}{place}, which has no score")),
                score => score.map(|score| format!("was expected to score {wanted}{place}, and scored {score}")),
            }
        }
    }
}
