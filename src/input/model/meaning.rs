//! The constraints that a rule stands for in a shape.

use super::constraint::{Constraint, compared};
use super::expr::{DimId, Expr, VarId};
use super::property;
use super::shape::{ROOT, Shape};
use super::terms::{Meant, Terms, on_one_scale};
use crate::input::spec::{Function, Index, Operator, Property, Relation, Rule, Term};

pub fn constraints(shape: &Shape, rule: &Rule) -> Meant<Vec<Constraint>> {
    let named = rule
        .parts()
        .into_iter()
        .filter_map(|part| if let Term::Name(name, _) = part { shape.find(name) } else { None });
    let dims = named.flat_map(|(tree, _)| tree.leaves()).map(|var| shape.variables[var].dim);
    let terms = &Terms { shape, indexed: dims.max_by_key(|&dim| shape.depth(dim)).unwrap_or(ROOT) };
    match rule {
        Rule::Compare(left, relation, right) => compare(terms, left, *relation, right),
        Rule::OneOf(subject, values) => one_of(terms, subject, values),
        Rule::Member(subject, pool) => {
            let pool = terms.one_variable(pool)?;
            let within = shape.block_around(shape.variables[pool].dim);
            let member = |var: VarId| {
                shape.is_within(shape.variables[var].dim, within).then_some(Constraint::Member(var, pool, within))
            };
            terms
                .variables(subject)?
                .into_iter()
                .map(member)
                .collect::<Option<_>>()
                .ok_or("these are not in the same block".into())
        }
        Rule::Property(which, arguments) => property::constraints(terms, *which, arguments),
    }
}

/// The one number that a term stands for.
pub fn number(shape: &Shape, term: &Term) -> Meant<Expr> {
    Terms { shape, indexed: ROOT }.one_number(term)
}

fn one_of(terms: &Terms, subject: &Term, values: &[Term]) -> Meant<Vec<Constraint>> {
    let constraint =
        |var| Ok(Constraint::OneOf(var, values.iter().map(|value| terms.datum(var, value)).collect::<Meant<_>>()?));
    let vars = match subject {
        Term::Call(Function::Len, _) => {
            vec![terms.one_number(subject)?.variable().ok_or("this length is fixed already")?]
        }
        _ => terms.variables(subject)?,
    };
    vars.into_iter().map(constraint).collect()
}

fn compare(terms: &Terms, left: &Term, relation: Relation, right: &Term) -> Meant<Vec<Constraint>> {
    if let (Term::Name(a, indices), Term::Name(b, other)) = (left, right)
        && let (Some(Index::Every { letter: i, offset: x }), Some(Index::Every { letter: j, offset: y })) =
            (indices.first(), other.first())
        && a == b
        && indices[1..] == other[1..]
        && (i, x) != (j, y)
    {
        // `a[i] < a[i+1]` and `a[i] != a[j]` speak of the whole array.
        let mut constraints = if relation == Relation::AtMost {
            Vec::new()
        } else {
            property::constraints(terms, Property::Distinct, std::slice::from_ref(left))?
        };
        match relation {
            Relation::AtMost | Relation::Below if i == j && x.abs_diff(*y) == 1 => {
                constraints.push(Constraint::Sorted { var: terms.one_variable(left)?, descending: x > y })
            }
            Relation::Unequal if i != j => {}
            _ => return Err("neighbours can only be put in order, as in `a[i] < a[i+1]`".into()),
        }
        return Ok(constraints);
    }
    check_letters(terms.shape, [left, right])?;
    let divides = |side: &Term| side.parts().iter().any(|part| matches!(part, Term::Binary(Operator::Divide, ..)));
    match relation {
        Relation::Equal if matches!(right, Term::Text(_)) => one_of(terms, left, std::slice::from_ref(right)),
        Relation::Unequal if terms.is_text(left) && terms.is_text(right) => {
            let [a, b] = [terms.one_variable(left)?, terms.one_variable(right)?];
            let of_one_row = terms.shape.variables[a].dim == terms.shape.variables[b].dim;
            of_one_row.then(|| vec![Constraint::Differ(a, b)]).ok_or("these are not in the same row".into())
        }
        _ => {
            let pairs = terms.pairs(left, right)?;
            if pairs.iter().any(|(a, b)| a.1 != b.1 && divides(if a.1 { right } else { left })) {
                return Err(
                    "whole numbers divide to a whole number; beside a decimal, write 0.5 for 1/2, or `2*p <= n`".into(),
                );
            }
            let sides = pairs.into_iter().map(|(left, right)| on_one_scale(left, right));
            sides.map(|(left, right, _)| compared(terms.shape, left, relation, right)).collect()
        }
    }
}

/// A constraint holds row by row, so letters that ask for other pairs, as in `g[i][j] == g[j][i]`, would be misread.
fn check_letters(shape: &Shape, sides: [&Term; 2]) -> Meant<()> {
    let parts = sides.map(Term::parts).concat();
    let is_total = |part: &&Term| match part {
        Term::Call(Function::Count, _) => true,
        Term::Call(Function::Sum | Function::Min | Function::Max, arguments) => arguments.len() == 1,
        _ => false,
    };
    if parts.iter().any(is_total) {
        return Ok(());
    }
    let mut seen: Vec<(DimId, Vec<char>)> = Vec::new();
    for part in parts {
        let Term::Name(name, indices) = part else { continue };
        let Some((tree, in_name)) = shape.find(name) else { continue };
        let Some(dim) = tree.leaves().first().map(|&var| shape.variables[var].dim) else { continue };
        let letters: Vec<char> = in_name.iter().chain(indices).filter_map(Index::letter).collect();
        if (1..letters.len()).any(|at| letters[..at].contains(&letters[at])) {
            return Err(format!("an index cannot be repeated; for a diagonal, write `diagonal({name}, 0)`"));
        }
        if seen.iter().any(|(other, known)| *other == dim && known.len() == letters.len() && *known != letters) {
            return Err("values are compared row by row, so use the same index letters throughout; for other pairs, \
                write `max(a) < min(b)`, `distinct(a)` or `symmetric(g)`"
                .into());
        }
        seen.push((dim, letters));
    }
    Ok(())
}
