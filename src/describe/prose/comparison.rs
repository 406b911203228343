//! Chains of comparisons in a sentence, and the rules that a statement means by them.

use super::meaning;
use super::phrase::Word;
use super::scope::Scope;
use super::slots::{instances, is_mathematical, open_after};
use crate::input::spec::{self, Function, Index, Operator, Property, Relation, Rule, Term, Token};

const LONGEST_CHAIN: usize = 120;

/// The chain that starts here, and where it ends.
pub fn chain_at(words: &[Word], start: usize) -> Option<(usize, Vec<Rule>)> {
    if start > 0 && words[start - 1].token.is_operator() {
        return None;
    }
    let mut open = 0;
    let mut relations = 0;
    let mut ends = Vec::new();
    for at in start..words.len().min(start + LONGEST_CHAIN) {
        let token = &words[at].token;
        let is_value = matches!(token, Token::Text(_)) && at > start && words[at - 1].text == "==";
        if token.is_relation() && open == 0 {
            relations += 1;
        } else if !(is_mathematical(words, at, open)
            || is_value
            || (token.is_one_of(&[","]) && joins_a_list(words, at, relations)))
        {
            break;
        }
        open = open_after(&words[at], open);
        // `x == 1 or 2` is a choice, and no comparison.
        let goes_on = |next: &Word| {
            next.token.is_operator() || (words[at - 1].text == "==" && ["or", "또"].contains(&&*next.text))
        };
        if relations > 0 && open == 0 && at > start && !words.get(at + 1).is_some_and(goes_on) {
            ends.push(at + 1);
        }
    }
    ends.into_iter().rev().take(6).find_map(|end| {
        let rules: Result<Vec<_>, _> =
            instances(&words[start..end])?.iter().map(|tokens| spec::rules_in(tokens)).collect();
        Some((end, rules.ok()?.concat()))
    })
}

/// The comma of `1 <= n, m <= 9` does. Those of `1 <= n <= 9, m <= n` and `a != b, c != d` end a chain.
fn joins_a_list(words: &[Word], comma: usize, relations: usize) -> bool {
    let is_operand = |word: &&Word| !word.token.is_relation() && word.text != ",";
    let names = |word: &Word| !word.things.is_empty() || word.text == "i" || word.text == "j";
    let before = words[..comma].iter().rev().take_while(is_operand).take(4).any(names);
    let after = words[comma + 1..].iter().take_while(is_operand).take(3).any(names);
    let last_sign = words[..comma].iter().rev().find(|word| word.token.is_relation());
    let is_in_range =
        relations == 0 || (relations == 1 && last_sign.is_some_and(|sign| !sign.token.is_one_of(&["==", "!="])));
    before && after && is_in_range
}

/// The rules that this one stands for, which may be none. None if it says something that no rule can.
pub fn meant(rule: Rule, scope: &Scope) -> Option<Vec<Rule>> {
    match rule {
        Rule::Compare(left, relation, right) => compared(left, relation, right, scope),
        // Edges are drawn in either direction, which those from a parent to its child do not allow.
        Rule::Property(Property::Tree | Property::Connected, _) if scope.is_directed == Some(true) => None,
        // In a graph without directions, 1 2 and 2 1 are the same pair.
        Rule::Property(Property::Distinct, pair)
            if scope.is_directed == Some(false) && meaning::edges(scope).iter().any(|ends| pair == ends) =>
        {
            Some(vec![Property::Simple.of(pair)])
        }
        other => Some(vec![other]),
    }
}

fn compared(left: Term, relation: Relation, right: Term, scope: &Scope) -> Option<Vec<Rule>> {
    if relation == Relation::Equal
        && let Some(rule) = cell(&left, &right, scope).or_else(|| cell(&right, &left, scope))
    {
        return Some(vec![rule]);
    }
    let parts = [left.parts(), right.parts()].concat();
    let is_index = |part: &&Term| [Term::name("i"), Term::name("j")].contains(part) && scope.owner(part).is_none();
    let most_indices = parts.iter().map(|part| part.indices().len()).max().unwrap_or(0);
    // An index that is itself a part of the input picks out one element.
    let picks_one = |index: &Index| {
        index.letter().is_some_and(|letter| letter != 'i' && scope.knows(&letter.to_string()) && !scope.is_stdin())
    };
    if parts.iter().any(|part| part.indices().iter().any(picks_one)) || (parts.iter().any(is_index) && most_indices > 1)
    {
        return None;
    }
    let is_range_of_index = parts.iter().any(is_index) && most_indices == 0;
    if is_range_of_index || (left.is_constant() && right.is_constant()) {
        return Some(Vec::new());
    }
    if with_offset(&left) == with_offset(&right) {
        // A name's own definition says nothing.
        return (relation == Relation::Equal || relation == Relation::AtMost).then(Vec::new);
    }
    if left.subject() == right.subject() && !left.indices().is_empty() && !right.indices().is_empty() {
        return Some(vec![of_neighbours(left, relation, right)]);
    }
    if scope.depth(&left) < 0 && matches!(right, Term::Text(_)) {
        return None;
    }
    // Statements leave out "the length of", and end a series with the element after the last but one.
    let side = |term: &Term, other: &Term| match term.indices() {
        _ if scope.is_text(term) && relation.is_order() && scope.depth(term) >= 0 && !scope.is_text(other) => {
            term.clone().length()
        }
        [Index::Every { letter: 'i', offset: 1 }] => term.with_indices(&[Index::every('i')]),
        _ => with_lengths(term, scope),
    };
    let offset =
        parts.iter().filter_map(|part| scope.owner(part)).map(|owner| owner.offset).find(|&offset| offset != 0);
    let [left, right] = [side(&left, &right), side(&right, &left)].map(|term| counted_from(term, offset.unwrap_or(0)));
    Some(vec![Rule::Compare(left, relation, right)])
}

/// A rule's `i` counts rows from 1, where a statement's may start at 0 or 2.
fn counted_from(term: Term, offset: i128) -> Term {
    match term {
        Term::Binary(operator, left, right) => counted_from(*left, offset).with(operator, counted_from(*right, offset)),
        Term::Bars(inner) => Term::Bars(counted_from(*inner, offset).into()),
        term if term == Term::name("i") => term.plus(offset),
        term => term,
    }
}

/// `x + 3 - 1` as `x` and 2.
fn with_offset(term: &Term) -> (&Term, i128) {
    let Term::Binary(operator @ (Operator::Add | Operator::Subtract), base, number) = term else { return (term, 0) };
    let Some(number) = number.as_whole() else { return (term, 0) };
    let (base, offset) = with_offset(base);
    (base, offset.saturating_add(if *operator == Operator::Add { number } else { -number }))
}

/// `|s|` is a length, where `s` has one. That of a column of numbers is its number of rows.
fn with_lengths(term: &Term, scope: &Scope) -> Term {
    match term {
        Term::Bars(inner) if scope.is_text(inner) => Function::Len.of((**inner).clone()),
        Term::Call(Function::Len, inner) if scope.is_stdin() && !scope.is_text(&inner[0]) => {
            Function::Rows.of(inner[0].clone())
        }
        Term::Binary(operator, left, right) => with_lengths(left, scope).with(*operator, with_lengths(right, scope)),
        Term::Call(function, arguments) => {
            Term::Call(*function, arguments.iter().map(|term| with_lengths(term, scope)).collect())
        }
        other => other.clone(),
    }
}

/// `a[i] < a[j]` is said of `i < j`, and so is the order of neighbours.
fn of_neighbours(left: Term, relation: Relation, right: Term) -> Rule {
    match (left.indices(), right.indices()) {
        ([first, rest @ ..], [second, others @ ..])
            if relation.is_order() && rest == others && [*first, *second] == ['i', 'j'].map(Index::every) =>
        {
            let next = right.with_indices(&[&[Index::Every { letter: 'i', offset: 1 }], rest].concat());
            Rule::Compare(left, relation, next)
        }
        _ => Rule::Compare(left, relation, right),
    }
}

/// `g[0][0] == 0`, `g[m - 1][n - 1] == 0`, `g[i][i] == 1` and `g[i][j] == g[j][i]`.
fn cell(place: &Term, value: &Term, scope: &Scope) -> Option<Rule> {
    let array = place.with_indices(&[]);
    let indices = place.indices();
    let is_whole = !indices.is_empty() && scope.depth(place) == 0 && scope.width(&array).is_none();
    if !is_whole {
        return None;
    }
    if indices.len() == 2 && indices[0] != indices[1] && *value == array.with_indices(&[indices[1], indices[0]]) {
        return Some(Property::Symmetric.of([array]));
    }
    // A function's elements count from 0, and those of an input from 1.
    let first = usize::from(scope.is_stdin());
    let is_last = |index: &Index| matches!(index, Index::Every { letter, offset } if *offset == first as i128 - 1 && scope.knows(&letter.to_string()));
    let property = match indices {
        _ if !value.is_constant() => return None,
        _ if indices.iter().all(|index| *index == Index::At(first)) => Property::StartsWith,
        _ if indices.iter().all(is_last) => Property::EndsWith,
        [row, column] if row == column && row.letter().is_some() => Property::Diagonal,
        _ => return None,
    };
    Some(property.of([array, value.clone()]))
}
