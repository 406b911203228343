//! Guessing how an input's numbers bear on each other.

use super::evidence::{Evidence, Trust};
use crate::input::{Kind, ROOT, Role, VarId};
use crate::text;

/// Pairs of more variables than this would be mostly chance, and slow to try.
const MOST_RELATED: usize = 24;

pub fn guess(evidence: &mut Evidence) {
    let mut numbers = evidence.variables(|kind| matches!(kind, Kind::Integer | Kind::Decimal(_)));
    numbers.retain(|&var| !evidence.numbers(var).is_empty());
    numbers.truncate(MOST_RELATED);
    equal_lengths(evidence, &numbers);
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
    for (at, &a) in numbers.iter().enumerate() {
        for (gap, &b) in numbers[at + 1..].iter().enumerate() {
            if evidence.dim(a) == evidence.dim(b) && evidence.are_comparable(a, b) {
                order(evidence, [a, b], gap == 0);
            }
        }
        products(evidence, a, &numbers);
        shares(evidence, a, &numbers[at + 1..]);
    }
    for pair in pointers.windows(2).filter(|pair| pair[0].1 == pair[1].1) {
        graph(evidence, [pair[0].0, pair[1].0], pair[0].1);
    }
}

/// A column of zeros and ones is below every other number, which says nothing of a relation.
fn is_flag(evidence: &Evidence, var: VarId) -> bool {
    let seen = evidence.numbers(var);
    !evidence.is_count(var) && seen.len() >= 6 && seen.iter().all(|number| (0..=1).contains(number))
}

/// A length that some other number always gives, and rows that are equally long.
fn equal_lengths(evidence: &mut Evidence, numbers: &[VarId]) {
    for &var in
        numbers.iter().filter(|&&var| evidence.model.shape.variables[var].role == Role::Length).collect::<Vec<_>>()
    {
        let (name, seen) = (evidence.name(var).to_owned(), evidence.numbers(var));
        let varies = seen.iter().any(|&length| length != seen[0]);
        let is_candidate = |other: &&VarId| {
            **other != var
                && !evidence.fixed.contains(other)
                && (evidence.is_single(**other) || evidence.dim(**other) == evidence.dim(var))
        };
        // Of two lengths that are both always 1, neither says anything of the other.
        let is_telling = |other: &&VarId| {
            varies
                || (seen[0] > 1
                    && (evidence.examples.len() < 3 || evidence.model.shape.variables[**other].role == Role::Written))
        };
        let mut others: Vec<VarId> = numbers.iter().filter(is_candidate).filter(is_telling).copied().collect();
        // `h w` above a square example: the rows are counted already, so the width is the other.
        others.sort_by_key(|&other| (evidence.is_count(other), other > var));
        let offsets: &[&str] = if varies { &["", " - 1", " + 1"] } else { &[""] };
        let texts = offsets.iter().flat_map(|offset| others.iter().map(move |&other| (other, offset)));
        let found = texts
            .map(|(other, offset)| (other, format!("{name} == {}{offset}", evidence.name(other))))
            .find(|(_, text)| evidence.holds(text));
        if let Some((other, text)) = found {
            evidence.fixed.push(var);
            evidence.suppose(text, &[var, other], Trust::Strong, "");
        } else if let Some(array) =
            name.strip_suffix("[i])").filter(|array| !array.contains('[') && evidence.model.shape.layout.is_none())
        {
            let text = format!("{name} == {array}[0])");
            if seen.len() > evidence.examples.len() && evidence.hold_together(std::slice::from_ref(&text)) {
                evidence.suppose(text, &[var], Trust::Strong, "rows of one length");
            }
        }
    }
}

/// Supposes each outer number that bounds the variable, and returns the first that it seems to point into.
fn points_into(evidence: &mut Evidence, var: VarId, numbers: &[VarId]) -> Option<VarId> {
    let mut target = None;
    let outer: Vec<VarId> = numbers
        .iter()
        .copied()
        .filter(|&other| evidence.dim(other) != evidence.dim(var) && evidence.is_single(other))
        .filter(|&other| evidence.are_comparable(var, other))
        .collect();
    for other in outer {
        let pairs = evidence.pairs(var, other);
        if pairs.is_empty() || pairs.iter().any(|(own, most)| own > most) {
            continue;
        }
        let from_zero = pairs.iter().any(|(own, _)| *own == 0) && pairs.iter().all(|(own, most)| own < most);
        let comes_near = pairs.iter().any(|(own, most)| own + i128::from(from_zero) == *most)
            || pairs.iter().filter(|(own, most)| 2 * own > *most).count() >= 3;
        let trust = if comes_near && pairs.len() >= 4 && target.is_none() {
            Trust::Strong
        } else if comes_near || target.is_none() {
            Trust::Fair
        } else {
            Trust::Weak
        };
        let (name, most) = (evidence.name(var).to_owned(), evidence.name(other).to_owned());
        evidence.suppose(format!("{name} {} {most}", if from_zero { "<" } else { "<=" }), &[var, other], trust, "");
        if !from_zero && pairs.iter().all(|(own, most)| own < most) {
            evidence.suppose(
                format!("{name} < {most}"),
                &[var, other],
                if comes_near || pairs.iter().any(|(own, most)| own + 1 == *most) {
                    Trust::Fair
                } else {
                    Trust::Slight
                },
                "",
            );
        }
        if trust == Trust::Strong && !evidence.is_count(var) && pairs.iter().all(|(own, _)| *own >= 0) {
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
    if evidence.model.shape.variables[var].kind != Kind::Integer || seen.len() < 3 {
        return;
    }
    // Statements like round numbers in their examples, so those prove less than odd ones.
    let found = [(100, 0), (10, 0), (5, 0), (2, 0), (2, 1)]
        .into_iter()
        .find(|&(modulus, rest)| seen.iter().all(|number| number.rem_euclid(modulus) == rest));
    if let Some((modulus, rest)) = found {
        let trust = [Trust::Slight, Trust::Weak, Trust::Fair, Trust::Strong][((seen.len() - 3) / 2).min(3)];
        evidence.suppose(format!("{} % {modulus} == {rest}", evidence.name(var)), &[var], trust, "");
    }
}

/// A lone number that the examples give both signs, and never neither.
fn nonzero(evidence: &mut Evidence, var: VarId) {
    let seen = evidence.numbers(var);
    if evidence.is_single(var) && seen.iter().any(|&number| number < 0) && seen.iter().any(|&number| number > 0) {
        evidence.suppose_if_true(format!("{} != 0", evidence.name(var)), &[var], Trust::Fair);
    }
}

fn arrangement(evidence: &mut Evidence, var: VarId, numbers: &[VarId]) {
    let (name, seen, lengths) = (evidence.name(var).to_owned(), evidence.numbers(var), evidence.list_lengths(var));
    let (low, high) = (seen.iter().copied().min().unwrap_or(0), seen.iter().copied().max().unwrap_or(0));
    if lengths.iter().all(|&length| length < 2) {
        return;
    }
    // How many ways the examples' lists could have been ordered, and how many repeats chance would give them.
    let orders: f64 = lengths.iter().flat_map(|&length| 1..=length.min(20)).map(|factor| factor as f64).product();
    let repeats = lengths.iter().map(|&length| (length * length.saturating_sub(1)) as f64 / 2.0).sum::<f64>()
        / (high - low + 1) as f64;
    let whole = name.strip_suffix("[i]").unwrap_or(&name).to_owned();
    let is_sorted = orders >= 6.0
        && low < high
        && evidence.suppose_if_true(
            format!("sorted({whole})"),
            &[var],
            if orders >= 50.0 { Trust::Strong } else { Trust::Weak },
        );
    let permutation = [format!("{low} <= {name}"), format!("permutation({whole})")];
    if (0..=1).contains(&low) && orders >= 6.0 && !is_sorted && evidence.hold_together(&permutation) {
        evidence.bounded.push(var);
        evidence.suppose(format!("permutation({whole})"), &[var], Trust::Strong, "permutations");
    } else {
        let trust = if repeats >= 3.0 || is_sorted {
            Trust::Strong
        } else if repeats >= 1.5 {
            Trust::Fair
        } else if repeats >= 0.3 {
            Trust::Weak
        } else {
            Trust::Slight
        };
        evidence.suppose_if_true(format!("distinct({whole})"), &[var], trust);
    }
    for &other in
        numbers.iter().filter(|&&other| evidence.is_single(other) && evidence.examples.len() > 1).collect::<Vec<_>>()
    {
        evidence.suppose_if_true(format!("sum({whole}) == {}", evidence.name(other)), &[var, other], Trust::Strong);
    }
}

/// Two values of one row. `adjacent` ones are more often related.
fn order(evidence: &mut Evidence, vars: [VarId; 2], adjacent: bool) {
    let pairs = evidence.pairs(vars[0], vars[1]);
    if pairs.is_empty() || pairs.iter().all(|(a, b)| a == b) {
        return;
    }
    let [a, b] = vars.map(|var| evidence.name(var).to_owned());
    let ends =
        |numbers: Vec<i128>| (numbers.iter().copied().min().unwrap_or(0), numbers.iter().copied().max().unwrap_or(0));
    let [first, second] = vars.map(|var| ends(evidence.numbers(var)));
    let overlap = first.0 <= second.1 && second.0 <= first.1;
    // Ranges this near overlap as soon as they are widened.
    let are_near = first.0 / 2 <= second.1 && second.0 / 2 <= first.1;
    let meet = pairs.iter().any(|(a, b)| a == b);
    let is_row = !evidence.is_single(vars[0]);
    let trust = match pairs.len() {
        6.. if overlap => Trust::Strong,
        _ if meet && !is_row => Trust::Strong,
        // A number after a count that stays below it is mostly how many of those things to take.
        2.. if overlap
            && evidence.is_count(vars[0])
            && !evidence.is_count(vars[1])
            && pairs.iter().all(|(a, b)| b < a) =>
        {
            Trust::Strong
        }
        _ if overlap && (adjacent || evidence.is_count(vars[0])) => Trust::Fair,
        2.. if adjacent && are_near => Trust::Fair,
        _ if overlap || (adjacent && !is_row) => Trust::Weak,
        _ => Trust::Slight,
    };
    let ordered = [(&a, &b), (&b, &a)]
        .into_iter()
        .find(|(low, high)| evidence.suppose_if_true(format!("{low} <= {high}"), &vars, trust));
    let unlike = if is_row && adjacent && overlap {
        Trust::Strong
    } else if adjacent && overlap {
        Trust::Weak
    } else {
        Trust::Slight
    };
    match ordered {
        _ if meet => {}
        Some((low, high)) => {
            evidence.suppose(format!("{low} < {high}"), &vars, if unlike < trust { unlike } else { trust }, "")
        }
        None => evidence.suppose(format!("{a} != {b}"), &vars, unlike, ""),
    }
    if is_row && adjacent && evidence.list_lengths(vars[0]).iter().any(|&length| length > 2) {
        let trust = if pairs.len() >= 8 { Trust::Strong } else { Trust::Fair };
        evidence.suppose_if_true(format!("distinct({a}, {b})"), &vars, trust);
    }
}

/// A number that stays within the product of the two before it, as the marked cells of a grid do.
fn products(evidence: &mut Evidence, var: VarId, numbers: &[VarId]) {
    let earlier: Vec<VarId> = numbers
        .iter()
        .copied()
        .take_while(|&other| other != var)
        .filter(|&other| evidence.dim(other) == ROOT)
        .collect();
    if let ([a, b], ROOT) = (&earlier[..], evidence.dim(var)) {
        let text = format!("{} <= {} * {}", evidence.name(var), evidence.name(*a), evidence.name(*b));
        evidence.suppose_if_true(text, &[var, *a, *b], Trust::Weak);
    }
}

/// The numbers that follow `whole` on its line, if together they reach it and never pass it.
fn shares(evidence: &mut Evidence, whole: VarId, later: &[VarId]) {
    let line = |var: VarId| (evidence.dim(var), evidence.model.shape.variables[var].line);
    let parts: Vec<VarId> = later.iter().copied().filter(|&var| line(var) == line(whole)).collect();
    let sum = text::list(parts.iter().map(|&var| evidence.name(var)), " + ");
    let name = evidence.name(whole).to_owned();
    if parts.len() > 1 && evidence.numbers(whole).len() > 1 && !evidence.holds(&format!("{sum} < {name}")) {
        evidence.suppose_if_true(format!("{sum} <= {name}"), &[&parts[..], &[whole]].concat(), Trust::Strong);
    }
}

/// Elements that point to earlier ones, as each vertex of a tree does to its parent.
fn below_position(evidence: &mut Evidence, var: VarId) {
    let (name, seen) = (evidence.name(var).to_owned(), evidence.numbers(var));
    let (Some(&low @ (-1..=1)), Some(&high)) = (seen.iter().min(), seen.iter().max()) else { return };
    // How likely values from `low` to `high` are to keep below their places by chance.
    let places = evidence.list_lengths(var).into_iter().flat_map(|length| 1..=length as i128);
    let chance: f64 = places.map(|place| (place as f64 / (high - low + 1) as f64).min(1.0)).product();
    let only_counts_up = seen.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair[1] == low);
    if chance < 0.002 && !only_counts_up {
        let whole = name.strip_suffix("[i]").unwrap_or(&name);
        let _ = ["<", "<="]
            .iter()
            .any(|sign| evidence.suppose_if_true(format!("{whole}[i] {sign} i"), &[var], Trust::Strong));
    }
}

fn graph(evidence: &mut Evidence, ends: [VarId; 2], vertices: VarId) {
    if evidence.dim(ends[0]) != evidence.dim(ends[1]) || evidence.is_single(ends[0]) {
        return;
    }
    let ([u, v], n) = (ends.map(|end| evidence.name(end).to_owned()), evidence.name(vertices).to_owned());
    let first = i128::from(!ends.iter().any(|&end| evidence.numbers(end).contains(&0)));
    let holds =
        |evidence: &Evidence, text: &String| evidence.hold_together(&[format!("{first} <= {u}, {v}"), text.clone()]);
    let tree = format!("tree({n}, {u}, {v})");
    if holds(evidence, &tree) {
        evidence.guesses.retain(|guess| ![format!("{u} != {v}"), format!("distinct({u}, {v})")].contains(&guess.text));
        return evidence.suppose(tree, &ends, Trust::Strong, "trees");
    }
    for (text, trust, seen) in [
        (format!("simple({u}, {v})"), Trust::Strong, "no loop and no repeated edge"),
        (format!("connected({n}, {u}, {v})"), Trust::Fair, "connected graphs"),
    ] {
        if holds(evidence, &text) {
            evidence.suppose(text, &ends, trust, seen);
        }
    }
}
