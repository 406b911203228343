//! The kind of each variable of a layout: from the constraints, else from the examples, else an integer.

use super::expr::VarId;
use super::lines;
use super::shape::{Role, Shape, Tree, ValueKind};
use super::values::{Place, Values};
use crate::input::spec::{Function, Property, Rule, Term, scaled};

/// Where the examples show none.
const USUAL_DECIMALS: u32 = 3;

pub fn settle(shape: &mut Shape, rules: &[Rule], examples: &[&str]) {
    let counts: Vec<VarId> = shape.dims.iter().flat_map(|dim| dim.count.variables()).collect();
    let open: Vec<VarId> = (0..shape.variables.len())
        .filter(|var| shape.variables[*var].role == Role::Written && !counts.contains(var))
        .collect();
    let mut as_text = shape.clone();
    open.iter().for_each(|&var| as_text.variables[var].kind = ValueKind::Text);
    let layout = as_text.layout.as_deref().unwrap_or_default();
    let read: Vec<_> = examples.iter().filter_map(|text| lines::read(&as_text, layout, text).ok()).collect();
    for var in open {
        let tokens: Vec<&str> =
            read.iter().flat_map(|values| &values.columns[var]).filter_map(|datum| datum.text()).collect();
        let tied_lengths = (0..var).any(|count| is_as_long_as(shape, &read, var, count));
        let shown = shown_by(&tokens, tied_lengths);
        let decimals = tokens.iter().filter_map(|token| Some(token.split_once('.')?.1.len() as u32)).max();
        let decimal = ValueKind::Decimal(decimals.unwrap_or(USUAL_DECIMALS).min(12));
        let kind = match rules
            .iter()
            .filter_map(|rule| stated_by(shape, rule, var))
            .max_by_key(|kind| *kind != ValueKind::Integer)
        {
            Some(ValueKind::Text) => ValueKind::Text,
            Some(ValueKind::Decimal(_)) => decimal,
            _ if matches!(shown, ValueKind::Decimal(_)) => decimal,
            Some(_) => ValueKind::Integer,
            None => shown,
        };
        shape.set_kind(var, kind);
    }
}

/// Digits are a string if an earlier value always gives their number, as in `5` above `10110`.
fn is_as_long_as(shape: &Shape, read: &[Values], var: VarId, count: VarId) -> bool {
    let dim = shape.variables[var].dim;
    let outer = shape.variables[count].dim;
    let pairs = read.iter().flat_map(|values| {
        values.columns[var].iter().enumerate().map(move |(row, datum)| {
            let above = values.row_in(shape, outer, Place { dim, row });
            (
                datum.text().map_or(0, str::len) as i128,
                above.and_then(|row| {
                    Some(values.get(count, row)).and_then(|value| value.number().or_else(|| value.text()?.parse().ok()))
                }),
            )
        })
    });
    pairs.clone().all(|(length, count)| Some(length) == count) && pairs.clone().any(|(length, _)| length > 2)
}

fn shown_by(tokens: &[&str], tied_lengths: bool) -> ValueKind {
    let is_integer =
        |token: &&str| token.len() <= 20 && token.parse::<i128>().is_ok_and(|number| number.to_string() == **token);
    let is_decimal =
        |token: &&str| token.contains('.') && token.ends_with(|c: char| c.is_ascii_digit()) && scaled(token).is_some();
    let is_binary = tokens.iter().all(|token| token.len() > 2 && token.bytes().all(|digit| b"01".contains(&digit)))
        && tokens.iter().any(|token| token[1..].contains('1'));
    match (tokens.iter().all(is_integer), tokens.iter().all(|token| is_integer(token) || is_decimal(token))) {
        (true, _) if tied_lengths || is_binary => ValueKind::Text,
        (true, _) => ValueKind::Integer,
        (_, true) => ValueKind::Decimal(0),
        _ => ValueKind::Text,
    }
}

fn stated_by(shape: &Shape, rule: &Rule, var: VarId) -> Option<ValueKind> {
    let tree = |term: &Term| match term {
        Term::Name(name, indices) => shape
            .find(name)
            .filter(|(tree, _)| tree.leaves() == [var])
            .map(|(tree, more)| (tree, indices.len() + more.len())),
        _ => None,
    };
    let is_it = |term: &Term| tree(term).is_some();
    let is_text = |term: &Term| matches!(term, Term::Text(_));
    // The length of an array says nothing of its elements.
    let is_one_value =
        |term: &Term| tree(term).is_some_and(|(tree, indices)| matches!(tree, Tree::Leaf(_)) || indices > 0);
    let takes_as_text = |part: &&Term| match part {
        Term::Call(Function::Len, arguments) => is_one_value(&arguments[0]),
        Term::Call(Function::Count, arguments) => is_it(&arguments[0]) && arguments.iter().any(is_text),
        _ => false,
    };
    let parts = rule.parts();
    let has_decimal = parts.iter().any(|part| matches!(part, Term::Number { is_decimal: true, .. }));
    let number = if has_decimal { ValueKind::Decimal(0) } else { ValueKind::Integer };
    match rule {
        _ if parts.iter().any(takes_as_text) => Some(ValueKind::Text),
        Rule::Property(
            Property::Chars | Property::Matches | Property::DistinctChars | Property::Balanced,
            arguments,
        ) if is_it(&arguments[0]) => Some(ValueKind::Text),
        // An example such as `101` would otherwise be taken for a string of bits.
        Rule::Property(Property::Prime, arguments) if arguments.iter().any(is_it) => Some(ValueKind::Integer),
        Rule::OneOf(subject, values) if is_it(subject) => {
            Some(if values.iter().any(is_text) { ValueKind::Text } else { number })
        }
        Rule::Compare(left, _, right) if (is_it(left) || is_it(right)) && (is_text(left) || is_text(right)) => {
            Some(ValueKind::Text)
        }
        Rule::Compare(left, _, right)
            if [(left, right), (right, left)].iter().any(|(side, other)| is_it(side) && other.is_constant()) =>
        {
            Some(number)
        }
        // With no example, `1 <= |s|` can only be a length.
        Rule::Compare(least, _, Term::Bars(inner))
            if is_one_value(inner) && matches!(least, Term::Number { value: 1.., .. }) =>
        {
            Some(ValueKind::Text)
        }
        _ => None,
    }
}
