//! A solver's score, and whether it is what the problem's author expects.

use std::collections::{HashMap, HashSet};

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
    let demands = &assignment.entry.demands;
    let Some(scheme) = &problem.scheme else {
        let unmet = if cases.len() == problem.cases.len() {
            demands.iter().find_map(|demand| unmet(demand, cases, None))
        } else {
            unmet_by_some_cases(demands, cases)
        };
        return (Grade { unmet, ..Grade::default() }, 0);
    };
    if assignment.solver.as_ref().is_err_and(|fail| fail.verdict == Verdict::Ce) {
        return (nothing_earned(scheme), 0);
    }
    let mark_of = |case: &CaseResult| Mark { verdict: case.verdict, score: case.score().unwrap_or(0.0) };
    let outcomes: HashMap<&str, Mark> = cases.iter().map(|case| (&*case.name, mark_of(case))).collect();
    let mut graded = scheme
        .grade(&|name| outcomes.get(name).copied(), &|flags, members| assignment.referee.ask_grader(flags, members));
    // Without all its cases, a group that is required may only seem to have passed.
    let is_whole =
        !graded.is_incomplete && problem.bad_cases.is_empty() && assignment.cases.len() == problem.cases.len();
    cases.retain(|case| !graded.left_out.contains(&case.name));
    let left_out = assignment.cases.iter().filter(|&&at| graded.left_out.contains(&problem.cases[at].name)).count();
    if !is_whole {
        return (Grade { unmet: unmet_by_some_cases(demands, cases), ..nothing_earned(scheme).unknown() }, left_out);
    }

    let mut grade = with_scores(scheme, &graded);
    let Some(whole) = graded.groups.get_mut(ALL_CASES) else { return (grade, left_out) };
    if scheme.forfeits_failures && whole.verdict != Verdict::Ac {
        grade.score = grade.score.map(|_| 0.0);
    }
    if whole.verdict == Verdict::Ac && !may_fail_cases(demands) {
        whole.verdict = first_failure_outside(scheme, cases).unwrap_or(Verdict::Ac);
    }
    let is_overall = demands.iter().any(|demand| matches!(demand.condition, Condition::Overall(_)));
    if is_overall || whole.verdict == Verdict::Je {
        grade.graded = Some(whole.verdict);
    }
    let first_unmet = || demands.iter().find_map(|demand| unmet(demand, cases, Some((scheme, &graded))));
    grade.unmet = graded.fault.clone().or_else(first_unmet);
    (grade, left_out)
}

fn with_scores(scheme: &Scheme, graded: &Graded) -> Grade {
    let score_of = |group: &str| {
        let mark = graded.groups.get(group)?;
        if mark.verdict == Verdict::Je { None } else { Some(rounded(mark.score)) }
    };
    let mut grade = nothing_earned(scheme);
    if scheme.is_scored {
        grade.score = score_of(ALL_CASES);
        for shown in &mut grade.groups {
            shown.score = score_of(&shown.name);
            shown.verdict = graded.groups.get(&shown.name).map(|mark| mark.verdict);
        }
    }
    grade
}

/// A partial solution is accepted overall although it fails some cases.
fn may_fail_cases(demands: &[Demand]) -> bool {
    demands.iter().any(|demand| matches!(demand.condition, Condition::ShortOfTheBest))
}

fn is_failure(case: &&CaseResult) -> bool {
    ![Verdict::Ac, Verdict::Skip].contains(&case.verdict)
}

/// A case that was added to a package is in none of its groups. It earns nothing, and still counts for the verdict.
fn first_failure_outside(scheme: &Scheme, cases: &[CaseResult]) -> Option<Verdict> {
    let inside: HashSet<&str> = scheme.root.cases().into_iter().map(|name| &**name).collect();
    let failure = cases.iter().filter(is_failure).find(|case| !inside.contains(&*case.name))?;
    Some(failure.verdict)
}

/// Where cases were left out, only what one failure can break is known.
fn unmet_by_some_cases(demands: &[Demand], cases: &[CaseResult]) -> Option<String> {
    demands.iter().find_map(|demand| match &demand.condition {
        Condition::Permitted(_) => unmet(demand, cases, None),
        Condition::Overall(kinds) if *kinds == [Verdict::Ac] && !may_fail_cases(demands) => {
            let case = cases.iter().find(is_failure)?;
            Some(format!("was expected to get AC, and got {} on {}", case.verdict, case.name))
        }
        _ => None,
    })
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
            let case = in_scope.find(|case| !kinds.contains(&case.verdict) && case.verdict != Verdict::Skip)?;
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
