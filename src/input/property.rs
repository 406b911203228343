//! The rules that a property, such as `sorted(a)` or `tree(n, u, v)`, stands for.

use super::cells::Cells;
use super::expr::{DimId, Expr, Operator, VarId};
use super::graph::{Graph, Property};
use super::pattern::Pattern;
use super::rule::{Rule, compared};
use super::shape::{Kind, ROOT, Tree};
use super::syntax::{Relation, Term};
use super::terms::{Meant, Terms};
use crate::interface::Chars;

/// The variables, which must be of one dimension, and that dimension.
fn of_one_row(terms: &Terms, columns: &[Term]) -> Meant<(Vec<VarId>, DimId)> {
    let vars = columns.iter().map(|term| terms.variables(term)).collect::<Meant<Vec<_>>>()?.concat();
    let dim = vars
        .first()
        .map(|&var| terms.shape.variables[var].dim)
        .filter(|&dim| vars.iter().all(|&var| terms.shape.variables[var].dim == dim));
    Ok((vars, dim.ok_or("these are not of one row")?))
}

pub fn rules(terms: &Terms, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
    let graph = |property, vertices: Option<&Term>, ends: &[Term]| match of_one_row(terms, ends)? {
        (vars, dim)
            if vars.len() == 2
                && dim != ROOT
                && vars.iter().all(|&var| terms.shape.variables[var].kind == Kind::Integer) =>
        {
            let vertices = vertices.map(|count| terms.one_number(count)).transpose()?;
            Ok(vec![Rule::Graph(Graph { property, vertices, first: 1, ends: [vars[0], vars[1]] })])
        }
        _ => Err(format!("`{name}` takes the two integer columns of the edges last")),
    };
    match (name, arguments) {
        ("chars" | "matches", [subject, Term::Text(text)]) if terms.is_text(subject) => {
            let rule = |var| {
                Ok(if name == "chars" {
                    Rule::Chars(var, Chars::try_from(text.clone())?.all)
                } else {
                    Rule::Matches(var, Pattern::new(text)?)
                })
            };
            terms.variables(subject)?.into_iter().map(rule).collect()
        }
        ("chars" | "matches", _) => Err(format!("`{name}` takes the name of a string, and then a text in quotes")),
        ("distinct_chars", [subject]) if terms.is_text(subject) => {
            Ok(terms.variables(subject)?.into_iter().map(Rule::DistinctChars).collect())
        }
        ("distinct_chars", _) => Err("`distinct_chars` takes the name of a string".into()),
        ("distinct" | "sorted" | "permutation", _) => arrangement(terms, name, arguments),
        ("tree", [count, ends @ ..]) => graph(Property::Tree, Some(count), ends),
        ("connected", [count, ends @ ..]) => graph(Property::Connected, Some(count), ends),
        ("acyclic", [count, ends @ ..]) => graph(Property::Acyclic, Some(count), ends),
        ("simple", ends) => graph(Property::Simple, None, ends),
        ("bst" | "complete" | "full", _) => binary_tree(terms, name, arguments),
        ("parents" | "starts_with" | "ends_with" | "diagonal" | "symmetric", _) => cells(terms, name, arguments),
        _ => Err(format!("`{name}` is a number; compare it with something")),
    }
}

fn binary_tree(terms: &Terms, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
    let (vars, dim) = of_one_row(terms, arguments)?;
    let own = &terms.shape.dims[dim];
    let (&[var], Some(depths)) = (&vars[..], own.depths) else {
        return Err(format!("`{name}` takes one parameter of the type TreeNode"));
    };
    let parity = Expr::binary(Operator::Remainder, own.count.clone(), Expr::Constant(2));
    Ok(match name {
        "bst" => vec![Rule::Sorted { var, descending: false }, Rule::Distinct(vec![var], own.parent)],
        "complete" => vec![Rule::Cells(depths, Cells::Complete)],
        _ => vec![Rule::Cells(depths, Cells::Full), compared(terms.shape, parity, Relation::Equal, Expr::Constant(1))?],
    })
}

fn cells(terms: &Terms, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
    let var = terms.one_variable(&arguments[0])?;
    let variable = &terms.shape.variables[var];
    let dim = &terms.shape.dims[variable.dim];
    if dim.is_block || dim.depths.is_some() || variable.only_in.is_some() {
        return Err(format!("`{name}` takes an array"));
    }
    let cells = match (name, &arguments[1..]) {
        ("starts_with", [value]) => Cells::First(terms.datum(var, value)?),
        ("ends_with", [value]) => Cells::Last(terms.datum(var, value)?),
        ("diagonal", [value]) => Cells::Diagonal(terms.datum(var, value)?),
        ("symmetric", []) => Cells::Symmetric,
        ("parents", []) if variable.kind == Kind::Integer => Cells::Parents,
        ("symmetric" | "parents", _) => return Err(format!("`{name}` takes one array of the right type")),
        _ => return Err(format!("`{name}` takes an array, and then a value")),
    };
    let (own, count, outer) = (Expr::Variable(var), dim.count.clone(), &terms.shape.dims[dim.parent]);
    let implied = match cells {
        Cells::Parents => vec![(Expr::Constant(-1), Relation::AtMost, own.clone()), (own, Relation::Below, count)],
        Cells::Diagonal(_) | Cells::Symmetric if outer.is_block => return Err(format!("`{name}` takes a matrix")),
        Cells::Diagonal(_) | Cells::Symmetric => vec![(count, Relation::Equal, outer.count.clone())],
        _ => Vec::new(),
    };
    let implied = implied.into_iter().map(|(left, relation, right)| compared(terms.shape, left, relation, right));
    implied.chain([Ok(Rule::Cells(var, cells))]).collect()
}

fn arrangement(terms: &Terms, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
    let (vars, dim) = of_one_row(terms, arguments)?;
    let is_one_row = terms.shape.dims[dim].is_block
        || matches!(terms.trees(&arguments[0])?[..], [Tree::Columns(_)] if arguments.len() == 1 && dim == ROOT);
    match (name, &vars[..]) {
        // A few values of one row are compared pair by pair.
        ("distinct" | "sorted", [_, _, ..]) if is_one_row => {
            let pairs = vars.iter().enumerate().flat_map(|(at, &a)| vars[at + 1..].iter().map(move |&b| (a, b)));
            let relation = if name == "sorted" { Relation::AtMost } else { Relation::Unequal };
            let rule = |(a, b): (VarId, VarId)| match terms.shape.variables[a].kind {
                Kind::Text if name == "distinct" => Ok(Rule::Differ(a, b)),
                _ => compared(terms.shape, Expr::Variable(a), relation, Expr::Variable(b)),
            };
            pairs.map(rule).collect()
        }
        _ if dim == ROOT => Err(format!("`{name}` takes an array")),
        ("distinct", _) => {
            let each_list = terms.shape.layout.is_none()
                && terms.shape.depth(dim) > 1
                && matches!(&arguments[0], Term::Name(_, indices) if indices.len() == 1);
            Ok(vec![Rule::Distinct(
                vars,
                if each_list { terms.shape.dims[dim].parent } else { terms.shape.block_around(dim) },
            )])
        }
        ("sorted", [var]) => Ok(vec![Rule::Sorted { var: *var, descending: false }]),
        ("permutation", [var]) if terms.shape.variables[*var].kind == Kind::Integer => {
            Ok(vec![Rule::Permutation { var: *var, first: 1 }])
        }
        _ => Err(format!("`{name}` takes one array or column of the right type")),
    }
}
