//! The constraints that a property, such as `sorted(a)` or `tree(n, u, v)`, stands for.

use super::cells::Cells;
use super::constraint::{Constraint, compared};
use super::expr::{DimId, Expr, VarId};
use super::graph::{Graph, GraphProperty};
use super::regex::Regex;
use super::rows::RowOrder;
use super::shape::{ROOT, Tree, ValueKind};
use super::terms::{Meant, Terms};
use crate::input::spec::{Operator, Property, Relation, Term};
use crate::interface::Chars;

pub fn constraints(terms: &Terms, property: Property, arguments: &[Term]) -> Meant<Vec<Constraint>> {
    let call = Call { terms, name: property.name(), arguments };
    match property {
        Property::Chars => {
            let letters = Chars::try_from(call.text()?.to_owned())?.all;
            call.for_each_string(2, |var| Constraint::Chars(var, letters.clone()))
        }
        Property::Matches => {
            let pattern = Regex::new(call.text()?)?;
            call.for_each_string(2, |var| Constraint::Matches(var, pattern.clone()))
        }
        Property::DistinctChars => call.for_each_string(1, Constraint::DistinctChars),
        Property::Balanced => {
            let mut all = call.for_each_string(1, Constraint::Balanced)?;
            let length = terms.one_number(&arguments[0].clone().length())?;
            let parity = Expr::binary(Operator::Remainder, length, Expr::Constant(2));
            all.push(compared(terms.shape, parity, Relation::Equal, Expr::Constant(0))?);
            Ok(all)
        }
        Property::Prime => call.primes(),
        Property::Distinct | Property::Sorted | Property::Permutation => call.arrangement(property),
        Property::DistinctRows => call.rows(RowOrder::Distinct),
        Property::SortedRows => call.rows(RowOrder::Sorted),
        Property::Tree => call.graph(GraphProperty::Tree),
        Property::Connected => call.graph(GraphProperty::Connected),
        Property::Acyclic => call.graph(GraphProperty::Acyclic),
        Property::Simple => call.graph(GraphProperty::Simple),
        Property::Bst | Property::Complete | Property::Full => call.binary_tree(property),
        Property::Parents | Property::StartsWith | Property::EndsWith | Property::Diagonal | Property::Symmetric => {
            call.cells(property)
        }
    }
}

struct Call<'a> {
    terms: &'a Terms<'a>,
    name: &'static str,
    /// Never empty.
    arguments: &'a [Term],
}

impl Call<'_> {
    fn takes<T>(&self, what: &str) -> Meant<T> {
        Err(format!("`{}` takes {what}", self.name))
    }

    fn kind(&self, var: VarId) -> ValueKind {
        self.terms.shape.variables[var].kind
    }

    /// The variables, which must be of one dimension, and that dimension.
    fn of_one_row(&self, columns: &[Term]) -> Meant<(Vec<VarId>, DimId)> {
        let vars = columns.iter().map(|term| self.terms.variables(term)).collect::<Meant<Vec<_>>>()?.concat();
        let dims: Vec<DimId> = vars.iter().map(|&var| self.terms.shape.variables[var].dim).collect();
        match dims.first() {
            Some(&dim) if dims.iter().all(|&other| other == dim) => Ok((vars, dim)),
            _ => Err("these are not in the same row".into()),
        }
    }

    fn text(&self) -> Meant<&str> {
        match self.arguments {
            [_, Term::Text(text)] => Ok(text),
            _ => self.takes("the name of a string, and then a text in quotes"),
        }
    }

    fn for_each_string(&self, arity: usize, constraint: impl Fn(VarId) -> Constraint) -> Meant<Vec<Constraint>> {
        if self.arguments.len() != arity || !self.terms.is_text(&self.arguments[0]) {
            return self.takes("the name of a string");
        }
        Ok(self.terms.variables(&self.arguments[0])?.into_iter().map(constraint).collect())
    }

    fn primes(&self) -> Meant<Vec<Constraint>> {
        let vars = self.arguments.iter().map(|term| self.terms.variables(term)).collect::<Meant<Vec<_>>>()?.concat();
        if vars.iter().any(|&var| self.kind(var) != ValueKind::Integer) {
            return self.takes("whole numbers, or arrays of them");
        }
        Ok(vars.into_iter().map(Constraint::Prime).collect())
    }

    fn rows(&self, order: RowOrder) -> Meant<Vec<Constraint>> {
        let shape = self.terms.shape;
        let is_of_function = shape.layout.is_none() && shape.calls.is_none();
        let position = shape.names.iter().position(|(name, _)| self.arguments == [Term::name(name)]);
        match position.filter(|&at| is_of_function && matches!(shape.names[at].1, Tree::List(..))) {
            Some(at) => Ok(vec![Constraint::Rows(at, order)]),
            None => self.takes("one parameter that is an array"),
        }
    }

    fn graph(&self, property: GraphProperty) -> Meant<Vec<Constraint>> {
        let (count, ends) = self.arguments.split_at(usize::from(property != GraphProperty::Simple));
        let (vars, dim) = self.of_one_row(ends)?;
        if vars.len() != 2 || dim == ROOT || vars.iter().any(|&var| self.kind(var) != ValueKind::Integer) {
            return self.takes("the two integer columns of the edges last");
        }
        let vertices = count.first().map(|count| self.terms.one_number(count)).transpose()?;
        Ok(vec![Constraint::Graph(Graph { property, vertices, first: 1, ends: [vars[0], vars[1]] })])
    }

    fn binary_tree(&self, property: Property) -> Meant<Vec<Constraint>> {
        let shape = self.terms.shape;
        let (vars, dim) = self.of_one_row(self.arguments)?;
        let nodes = &shape.dims[dim];
        let (&[var], Some(depths)) = (&vars[..], nodes.depths) else {
            return self.takes("one parameter of the type TreeNode");
        };
        Ok(match property {
            Property::Bst => {
                vec![Constraint::Sorted { var, descending: false }, Constraint::Distinct(vec![var], nodes.parent)]
            }
            Property::Complete => vec![Constraint::Cells(depths, Cells::Complete)],
            _ => {
                let parity = Expr::binary(Operator::Remainder, nodes.count.clone(), Expr::Constant(2));
                vec![
                    Constraint::Cells(depths, Cells::Full),
                    compared(shape, parity, Relation::Equal, Expr::Constant(1))?,
                ]
            }
        })
    }

    fn cells(&self, property: Property) -> Meant<Vec<Constraint>> {
        let shape = self.terms.shape;
        let var = self.terms.one_variable(&self.arguments[0])?;
        let dim = &shape.dims[shape.variables[var].dim];
        if dim.is_block || dim.depths.is_some() || shape.variables[var].only_in.is_some() {
            return self.takes("an array");
        }
        let cells = match (property, &self.arguments[1..]) {
            (Property::StartsWith, [value]) => Cells::First(self.terms.datum(var, value)?),
            (Property::EndsWith, [value]) => Cells::Last(self.terms.datum(var, value)?),
            (Property::Diagonal, [value]) => Cells::Diagonal(self.terms.datum(var, value)?),
            (Property::Symmetric, []) => Cells::Symmetric,
            (Property::Parents, []) if self.kind(var) == ValueKind::Integer => Cells::Parents,
            (Property::Symmetric | Property::Parents, _) => return self.takes("one array of the right type"),
            _ => return self.takes("an array, and then a value"),
        };
        let outer = &shape.dims[dim.parent];
        let mut all = match cells {
            Cells::Parents => vec![
                compared(shape, Expr::Constant(-1), Relation::AtMost, Expr::Variable(var))?,
                compared(shape, Expr::Variable(var), Relation::Below, dim.count.clone())?,
            ],
            Cells::Diagonal(_) | Cells::Symmetric if outer.is_block => return self.takes("a matrix"),
            Cells::Diagonal(_) | Cells::Symmetric => {
                vec![compared(shape, dim.count.clone(), Relation::Equal, outer.count.clone())?]
            }
            _ => Vec::new(),
        };
        all.push(Constraint::Cells(var, cells));
        Ok(all)
    }

    fn arrangement(&self, property: Property) -> Meant<Vec<Constraint>> {
        let shape = self.terms.shape;
        let (vars, dim) = self.of_one_row(self.arguments)?;
        let is_tuple =
            self.arguments.len() == 1 && matches!(self.terms.trees(&self.arguments[0])?[..], [Tree::Columns(_)]);
        let are_side_by_side = vars.len() > 1 && (shape.dims[dim].is_block || (is_tuple && dim == ROOT));
        match (property, &vars[..]) {
            (Property::Distinct | Property::Sorted, _) if are_side_by_side => self.pair_by_pair(property, &vars),
            _ if dim == ROOT => self.takes("an array"),
            (Property::Distinct, _) => {
                let is_of_each_row =
                    shape.layout.is_none() && shape.depth(dim) > 1 && self.arguments[0].indices().len() == 1;
                let within = if is_of_each_row { shape.dims[dim].parent } else { shape.block_around(dim) };
                Ok(vec![Constraint::Distinct(vars, within)])
            }
            (Property::Sorted, &[var]) => Ok(vec![Constraint::Sorted { var, descending: false }]),
            (Property::Permutation, &[var]) if self.kind(var) == ValueKind::Integer => {
                Ok(vec![Constraint::Permutation { var, first: 1 }])
            }
            _ => self.takes("one array or column of the right type"),
        }
    }

    /// For a few values of one row.
    fn pair_by_pair(&self, property: Property, vars: &[VarId]) -> Meant<Vec<Constraint>> {
        let relation = if property == Property::Sorted { Relation::AtMost } else { Relation::Unequal };
        let mut all = Vec::new();
        for (at, &first) in vars.iter().enumerate() {
            for &second in &vars[at + 1..] {
                all.push(if self.kind(first) == ValueKind::Text && property == Property::Distinct {
                    Constraint::Differ(first, second)
                } else {
                    compared(self.terms.shape, Expr::Variable(first), relation, Expr::Variable(second))?
                });
            }
        }
        Ok(all)
    }
}
