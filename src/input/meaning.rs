//! The rules that a claim stands for in a shape.

use super::expr::{DimId, Expr, Operator, VarId};
use super::property;
use super::rule::{Rule, compared};
use super::shape::{ROOT, Shape};
use super::syntax::{Claim, Index, Relation, Term};
use super::terms::{Meant, Terms, on_one_scale};

pub fn rules(shape: &Shape, claim: &Claim) -> Meant<Vec<Rule>> {
    let named = claim
        .parts()
        .into_iter()
        .filter_map(|part| if let Term::Name(name, _) = part { shape.find(name) } else { None });
    let dims = named.flat_map(|(tree, _)| tree.leaves()).map(|var| shape.variables[var].dim);
    let terms = &Terms { shape, indexed: dims.max_by_key(|&dim| shape.depth(dim)).unwrap_or(ROOT) };
    match claim {
        Claim::Compare(left, relation, right) => compare(terms, left, *relation, right),
        Claim::OneOf(subject, values) => one_of(terms, subject, values),
        Claim::Member(subject, pool) => {
            let pool = terms.one_variable(pool)?;
            let within = shape.block_around(shape.variables[pool].dim);
            let member = |var: VarId| {
                shape.is_within(shape.variables[var].dim, within).then_some(Rule::Member(var, pool, within))
            };
            terms
                .variables(subject)?
                .into_iter()
                .map(member)
                .collect::<Option<_>>()
                .ok_or("these are not of one block".into())
        }
        Claim::Property(name, arguments) => property::rules(terms, name, arguments),
    }
}

/// The one number that a term stands for.
pub fn number(shape: &Shape, term: &Term) -> Meant<Expr> {
    Terms { shape, indexed: ROOT }.one_number(term)
}

fn one_of(terms: &Terms, subject: &Term, values: &[Term]) -> Meant<Vec<Rule>> {
    let rule = |var| Ok(Rule::OneOf(var, values.iter().map(|value| terms.datum(var, value)).collect::<Meant<_>>()?));
    let vars = match subject {
        Term::Call(name, _) if name == "len" => {
            vec![terms.one_number(subject)?.variable().ok_or("this length is fixed already")?]
        }
        _ => terms.variables(subject)?,
    };
    vars.into_iter().map(rule).collect()
}

fn compare(terms: &Terms, left: &Term, relation: Relation, right: &Term) -> Meant<Vec<Rule>> {
    if let (Term::Name(a, own), Term::Name(b, other)) = (left, right)
        && let (Some(Index::Every { letter: i, offset: x }), Some(Index::Every { letter: j, offset: y })) =
            (own.first(), other.first())
        && a == b
        && own[1..] == other[1..]
        && (i, x) != (j, y)
    {
        // `a[i] < a[i+1]` and `a[i] != a[j]` speak of the whole array.
        let mut rules = if relation == Relation::AtMost {
            Vec::new()
        } else {
            property::rules(terms, "distinct", std::slice::from_ref(left))?
        };
        match relation {
            Relation::AtMost | Relation::Below if i == j && x.abs_diff(*y) == 1 => {
                rules.push(Rule::Sorted { var: terms.one_variable(left)?, descending: x > y })
            }
            Relation::Unequal if i != j => {}
            _ => return Err("neighbours can only be put in order, as in `a[i] < a[i+1]`".into()),
        }
        return Ok(rules);
    }
    check_letters(terms.shape, [left, right])?;
    let divides = |side: &Term| side.parts().iter().any(|part| matches!(part, Term::Binary(Operator::Divide, ..)));
    match relation {
        Relation::Equal if matches!(right, Term::Text(_)) => one_of(terms, left, std::slice::from_ref(right)),
        Relation::Unequal if terms.is_text(left) && terms.is_text(right) => {
            let [a, b] = [terms.one_variable(left)?, terms.one_variable(right)?];
            let of_one_row = terms.shape.variables[a].dim == terms.shape.variables[b].dim;
            of_one_row.then(|| vec![Rule::Differ(a, b)]).ok_or("these are not of one row".into())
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

/// A rule holds row by row, so letters that ask for other pairs, as in `g[i][j] == g[j][i]`, would be misread.
fn check_letters(shape: &Shape, sides: [&Term; 2]) -> Meant<()> {
    let parts = sides.map(Term::parts).concat();
    let is_total = |part: &&Term| matches!(part, Term::Call(name, own) if name == "count" || (own.len() == 1 && ["sum", "min", "max"].contains(&&**name)));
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
        if seen.iter().any(|(other, own)| *other == dim && own.len() == letters.len() && *own != letters) {
            return Err("values are compared row by row, so use the same index letters throughout; for other pairs, \
                write `max(a) < min(b)`, `distinct(a)` or `symmetric(g)`"
                .into());
        }
        seen.push((dim, letters));
    }
    Ok(())
}
