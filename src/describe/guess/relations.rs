//! Guessing how an input's numbers bear on each other.

use super::evidence::Evidence;
use super::evidence::Strength::{Fair, Slight, Strong, Weak};
use crate::input::spec::{Function, Index, Operator, Property, Rule, Term};
use crate::input::{ROOT, Role, ValueKind, VarId};

/// Pairs of more variables than this would be mostly chance, and slow to try.
const MOST_RELATED: usize = 24;

pub fn guess(evidence: &mut Evidence) {
    let mut numbers = evidence.variables(false);
    numbers.retain(|&var| !evidence.numbers(var).is_empty());
    numbers.truncate(MOST_RELATED);
    for &var in &numbers {
        if evidence.is_length(var) {
            equal_length(evidence, var, &numbers);
        }
    }
    numbers.retain(|&var| !evidence.fixed.contains(&var) && !is_flag(evidence, var));
    let pointers: Vec<(VarId, VarId)> =
        numbers.iter().filter_map(|&var| Some((var, points_into(evidence, var, &numbers)?))).collect();
    for &var in &numbers {
        multiples(evidence, var);
        nonzero(evidence, var);
        if !evidence.is_single(var) && !evidence.is_count(var) {
            arrangement(evidence, var, &numbers);
            below_position(evidence, var);
        }
    }
    for (at, &first) in numbers.iter().enumerate() {
        for (gap, &second) in numbers[at + 1..].iter().enumerate() {
            if evidence.dim(first) == evidence.dim(second) && evidence.are_comparable(first, second) {
                order(evidence, [first, second], gap == 0);
            }
        }
        products(evidence, first, &numbers[..at]);
        shares(evidence, first, &numbers[at + 1..]);
    }
    for pair in pointers.windows(2).filter(|pair| pair[0].1 == pair[1].1) {
        graph(evidence, [pair[0].0, pair[1].0], pair[0].1);
    }
}

fn ends(numbers: &[i128]) -> (i128, i128) {
    (numbers.iter().copied().min().unwrap_or(0), numbers.iter().copied().max().unwrap_or(0))
}

/// A column of zeros and ones is below every other number, which says nothing of a relation.
fn is_flag(evidence: &Evidence, var: VarId) -> bool {
    let seen = evidence.numbers(var);
    !evidence.is_count(var) && seen.len() >= 6 && seen.iter().all(|number| (0..=1).contains(number))
}

/// A length that some other number always gives, and rows that are equally long.
fn equal_length(evidence: &mut Evidence, var: VarId, numbers: &[VarId]) {
    let length = evidence.term(var);
    let seen = evidence.numbers(var);
    let varies = seen.iter().any(|&length| length != seen[0]);
    let is_candidate = |&other: &VarId| {
        let goes_with_it = evidence.is_single(other) || evidence.dim(other) == evidence.dim(var);
        // Of two lengths that are both always 1, neither says anything of the other.
        let is_written = evidence.model.shape.variables[other].role == Role::Written;
        let is_telling = varies || (seen[0] > 1 && (evidence.examples.len() < 3 || is_written));
        // A fixed word is as long as the number of rows, or as another word, only by chance.
        let is_chance = evidence.fixed.contains(&var) && evidence.is_count(other);
        other != var && !evidence.fixed.contains(&other) && goes_with_it && is_telling && !is_chance
    };
    let mut others: Vec<VarId> = numbers.iter().copied().filter(is_candidate).collect();
    // `h w` above a square example: the rows are counted already, so the width is the other.
    others.sort_by_key(|&other| (evidence.is_count(other), other > var));
    for offset in if varies { &[0, -1, 1][..] } else { &[0] } {
        for &other in &others {
            if evidence.observe_if_true(
                length.clone().equals(evidence.term(other).plus(*offset)),
                &[var, other],
                Strong,
            ) {
                return evidence.fixed.push(var);
            }
        }
    }
    let Some(row) = length.argument_of(Function::Len).filter(|row| row.indices() == [Index::every('i')]) else {
        return;
    };
    let rule = length.clone().equals(row.with_indices(&[Index::At(0)]).length());
    let is_of_function = evidence.model.shape.layout.is_none();
    if is_of_function && seen.len() > evidence.examples.len() && evidence.hold_together(std::slice::from_ref(&rule)) {
        evidence.observe(rule, &[var], Strong, Some("rows of one length"));
    }
}

/// Observes each outer number that bounds the variable, and returns the first that it seems to point into.
fn points_into(evidence: &mut Evidence, var: VarId, numbers: &[VarId]) -> Option<VarId> {
    let mut target = None;
    let mut has_a_bound = false;
    for &other in numbers {
        let is_outer = evidence.dim(other) != evidence.dim(var)
            && evidence.is_single(other)
            && evidence.are_comparable(var, other);
        let pairs = evidence.pairs(var, other);
        if !is_outer || pairs.is_empty() || pairs.iter().any(|(value, most)| value > most) {
            continue;
        }
        let stays_below = pairs.iter().all(|(value, most)| value < most);
        let from_zero = stays_below && pairs.iter().any(|(value, _)| *value == 0);
        let reaches = |gap: i128| pairs.iter().any(|(value, most)| value + gap == *most);
        let comes_near =
            reaches(from_zero.into()) || pairs.iter().filter(|(value, most)| 2 * value > *most).count() >= 3;
        // In `n m` and a few rows of positions up to `n`, a column often stays within `m` by chance.
        let counts_its_rows = evidence.model.shape.dims[evidence.dim(var)].count.variables().contains(&other);
        let may_be_chance = has_a_bound && counts_its_rows && pairs.len() < 8;
        has_a_bound = true;
        let strength = match (comes_near, target) {
            (_, None) if may_be_chance => Weak,
            (true, None) if pairs.len() >= 4 => Strong,
            (true, _) | (_, None) => Fair,
            _ => Weak,
        };
        let below = evidence.term(var).below(evidence.term(other));
        let bound = if from_zero { below.clone() } else { evidence.term(var).at_most(evidence.term(other)) };
        evidence.observe(bound, &[var, other], strength, None);
        if stays_below && !from_zero {
            evidence.observe(below, &[var, other], if comes_near || reaches(1) { Fair } else { Slight }, None);
        }
        if strength == Strong && !evidence.is_count(var) && pairs.iter().all(|(value, _)| *value >= 0) {
            evidence.bounded.push(var);
            target = Some(other);
        }
    }
    target
}

fn multiples(evidence: &mut Evidence, var: VarId) {
    let mut seen = evidence.numbers(var);
    seen.sort_unstable();
    seen.dedup();
    // Statements like round numbers in their examples, so it takes many to prove anything.
    let strength = match seen.len() {
        _ if evidence.kind(var) != ValueKind::Integer => return,
        0..3 => return,
        3..5 => Slight,
        5..7 => Weak,
        7..9 => Fair,
        _ => Strong,
    };
    for (modulus, rest) in [(100, 0), (10, 0), (5, 0), (2, 0), (2, 1)] {
        let rule = evidence.term(var).with(Operator::Remainder, Term::whole(modulus)).equals(Term::whole(rest));
        if evidence.observe_if_true(rule, &[var], strength) {
            return;
        }
    }
}

/// A lone number that the examples give both signs, and never neither.
fn nonzero(evidence: &mut Evidence, var: VarId) {
    let (low, high) = ends(&evidence.numbers(var));
    if evidence.is_single(var) && low < 0 && high > 0 {
        evidence.observe_if_true(evidence.term(var).differs_from(Term::whole(0)), &[var], Fair);
    }
}

fn arrangement(evidence: &mut Evidence, var: VarId, numbers: &[VarId]) {
    let lengths = evidence.list_lengths(var);
    if lengths.iter().all(|&length| length < 2) {
        return;
    }
    let (low, high) = ends(&evidence.numbers(var));
    let array = evidence.term(var).array();
    // How many ways the examples' lists could have been ordered, and how many repeats chance would give them.
    let orders: f64 = lengths.iter().flat_map(|&length| 1..=length.min(20)).map(|factor| factor as f64).product();
    let pairs: usize = lengths.iter().map(|&length| length * length.saturating_sub(1) / 2).sum();
    let repeats = pairs as f64 / (high - low + 1) as f64;
    let may_be_ordered = orders >= 6.0 && low < high;
    let is_sorted = may_be_ordered
        && evidence.observe_if_true(
            Property::Sorted.of([array.clone()]),
            &[var],
            if orders >= 50.0 { Strong } else { Weak },
        );

    let permutation = Property::Permutation.of([array.clone()]);
    let is_permutation = (0..=1).contains(&low)
        && may_be_ordered
        && !is_sorted
        && evidence.hold_together(&[Term::whole(low).at_most(evidence.term(var)), permutation.clone()]);
    if is_permutation {
        // A short column of positions is often one by chance.
        let is_column = array == evidence.term(var);
        let is_sure = orders >= if is_column { 2000.0 } else { 20.0 };
        evidence.bounded.extend(is_sure.then_some(var));
        evidence.observe(permutation, &[var], if is_sure { Strong } else { Fair }, Some("permutations"));
    } else {
        let strength = match repeats {
            _ if is_sorted && orders >= 50.0 => Strong,
            3.0.. => Strong,
            1.5.. => Fair,
            0.3.. => Weak,
            _ => Slight,
        };
        evidence.observe_if_true(Property::Distinct.of([array.clone()]), &[var], strength);
    }
    for &other in numbers {
        if evidence.is_single(other) && evidence.examples.len() > 1 {
            evidence.observe_if_true(
                Function::Sum.of(array.clone()).equals(evidence.term(other)),
                &[var, other],
                Strong,
            );
        }
    }
}

/// Two values of one row. `adjacent` ones are more often related.
fn order(evidence: &mut Evidence, vars: [VarId; 2], adjacent: bool) {
    let pairs = evidence.pairs(vars[0], vars[1]);
    if pairs.iter().all(|(a, b)| a == b) {
        return;
    }
    let [first, second] = vars.map(|var| ends(&evidence.numbers(var)));
    let overlap = first.0 <= second.1 && second.0 <= first.1;
    // Ranges this near overlap as soon as they are widened.
    let are_near = first.0 / 2 <= second.1 && second.0 / 2 <= first.1;
    let meet = pairs.iter().any(|(a, b)| a == b);
    let is_row = !evidence.is_single(vars[0]);
    let strength = match pairs.len() {
        6.. if overlap => Strong,
        _ if meet && !is_row => Fair,
        // A number after a count that stays below it is mostly how many of those things to take.
        _ if overlap && (adjacent || evidence.is_count(vars[0])) => Fair,
        2.. if adjacent && are_near => Fair,
        _ if overlap || (adjacent && !is_row) => Weak,
        _ => Slight,
    };
    let strength_of_unequal = match (adjacent && overlap, is_row) {
        (true, true) if pairs.len() >= 8 => Strong,
        (true, true) => Fair,
        (true, false) => Weak,
        (false, _) => Slight,
    };
    let [a, b] = vars.map(|var| evidence.term(var));
    let mut orders = [(a.clone(), b.clone()), (b.clone(), a.clone())].into_iter();
    match orders.find(|(low, high)| evidence.observe_if_true(low.clone().at_most(high.clone()), &vars, strength)) {
        _ if meet => {}
        Some((low, high)) => evidence.observe(low.below(high), &vars, strength.min(strength_of_unequal), None),
        None => evidence.observe(a.clone().differs_from(b.clone()), &vars, strength_of_unequal, None),
    }
    if is_row && adjacent && evidence.list_lengths(vars[0]).iter().any(|&length| length > 2) {
        evidence.observe_if_true(Property::Distinct.of([a, b]), &vars, if pairs.len() >= 8 { Strong } else { Fair });
    }
}

/// A number that stays within the product of the two before it, as the marked cells of a grid do.
fn products(evidence: &mut Evidence, var: VarId, earlier: &[VarId]) {
    let earlier: Vec<VarId> = earlier.iter().copied().filter(|&other| evidence.dim(other) == ROOT).collect();
    if let (&[a, b], ROOT) = (&earlier[..], evidence.dim(var)) {
        let product = evidence.term(a).with(Operator::Multiply, evidence.term(b));
        evidence.observe_if_true(evidence.term(var).at_most(product), &[var, a, b], Weak);
    }
}

/// The numbers that follow `whole` on its line, if together they reach it and never pass it.
fn shares(evidence: &mut Evidence, whole: VarId, later: &[VarId]) {
    let line = |var: VarId| (evidence.dim(var), evidence.model.shape.variables[var].line);
    let parts: Vec<VarId> = later.iter().copied().filter(|&var| line(var) == line(whole)).collect();
    let Some(sum) = parts.iter().map(|&var| evidence.term(var)).reduce(|sum, part| sum.with(Operator::Add, part))
    else {
        return;
    };
    let total = evidence.term(whole);
    if parts.len() > 1 && evidence.numbers(whole).len() > 1 && !evidence.holds(&sum.clone().below(total.clone())) {
        evidence.observe_if_true(sum.at_most(total), &[&parts[..], &[whole]].concat(), Fair);
    }
}

/// Elements that point to earlier ones, as each vertex of a tree does to its parent.
fn below_position(evidence: &mut Evidence, var: VarId) {
    let seen = evidence.numbers(var);
    let (low, high) = ends(&seen);
    // How likely values from `low` to `high` are to keep below their places by chance.
    let places = evidence.list_lengths(var).into_iter().flat_map(|length| 1..=length as i128);
    let chance: f64 = places.map(|place| (place as f64 / (high - low + 1) as f64).min(1.0)).product();
    let only_counts_up = seen.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair[1] == low);
    if (-1..=1).contains(&low) && chance < 0.002 && !only_counts_up {
        let element = evidence.term(var).array().each();
        if !evidence.observe_if_true(element.clone().below(Term::name("i")), &[var], Strong) {
            evidence.observe_if_true(element.at_most(Term::name("i")), &[var], Strong);
        }
    }
}

fn graph(evidence: &mut Evidence, ends: [VarId; 2], vertices: VarId) {
    if evidence.dim(ends[0]) != evidence.dim(ends[1]) || evidence.is_single(ends[0]) {
        return;
    }
    let [u, v, n] = [ends[0], ends[1], vertices].map(|var| evidence.term(var));
    let first = Term::whole(if ends.iter().any(|&end| evidence.numbers(end).contains(&0)) { 0 } else { 1 });
    let holds = |evidence: &Evidence, rule: &Rule| {
        evidence.hold_together(&[first.clone().at_most(u.clone()), first.clone().at_most(v.clone()), rule.clone()])
    };
    let tree = Property::Tree.of([n.clone(), u.clone(), v.clone()]);
    if holds(evidence, &tree) {
        let implied = [u.clone().differs_from(v.clone()), Property::Distinct.of([u.clone(), v.clone()])];
        evidence.observations.retain(|observation| !implied.contains(observation.rule()));
        return evidence.observe(tree, &ends, Strong, Some("trees"));
    }
    let simple = Property::Simple.of([u.clone(), v.clone()]);
    if holds(evidence, &simple) {
        let strength = if evidence.numbers(ends[0]).len() >= 8 { Strong } else { Fair };
        evidence.observe(simple, &ends, strength, Some("no loop and no repeated edge"));
    }
    let connected = Property::Connected.of([n, u.clone(), v.clone()]);
    if holds(evidence, &connected) {
        evidence.observe(connected, &ends, Fair, Some("connected graphs"));
    }
}
