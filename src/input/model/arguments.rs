//! A function's parameters as a shape, and its arguments as values.

use serde_json::Value;

use super::expr::{Datum, DimId, Expr};
use super::shape::{ROOT, Role, Shape, Tree, ValueKind};
use super::values::Values;
use super::{lines, nodes};
use crate::input::spec::{Function, Index, Relation, Rule, Term};
use crate::interface::Type;

const MOST_COLUMNS: usize = 32;

pub struct Builder<'a> {
    pub shape: Shape,
    pub rules: &'a [Rule],
}

/// The indices that `term` has beyond those of `path`, if both are of one parameter.
fn beyond<'t>(path: &Term, term: &'t Term) -> Option<&'t [Index]> {
    let (Term::Name(parameter, steps), Term::Name(name, indices)) = (path, term) else { return None };
    indices.get(steps.len()..).filter(|_| name.eq_ignore_ascii_case(parameter))
}

fn is_length_of(path: &Term, term: &Term) -> bool {
    term.argument_of(Function::Len).is_some_and(|inner| beyond(path, inner) == Some(&[]))
}

/// `examples` has the arguments of each example.
pub fn shape(params: &[(String, Type)], rules: &[Rule], examples: &[&[Value]]) -> Shape {
    let mut builder = Builder { shape: Shape::new(), rules };
    for (at, (name, kind)) in params.iter().enumerate() {
        let seen = examples.iter().filter_map(|args| args.get(at)).collect();
        builder.add(name, kind, ROOT, seen);
    }
    builder.shape
}

impl Builder<'_> {
    /// A parameter with one value in each row of `dim`. `seen` are its values in the examples.
    pub fn add(&mut self, name: &str, kind: &Type, dim: DimId, seen: Vec<&Value>) {
        let tree = self.tree(kind, Term::name(name), dim, seen);
        self.shape.names.push((name.into(), tree));
    }

    fn list(&mut self, path: &Term, dim: DimId) -> DimId {
        let length = self.shape.add_variable(Some(path.clone().length()), Role::Length, dim, 0);
        self.shape.add_dimension(dim, Expr::Variable(length), false)
    }

    /// As many as the examples have, and enough for the values between its bounds.
    fn decimals(&self, path: &Term, seen: &[&Value]) -> u32 {
        let own_rules =
            self.rules.iter().filter(|rule| rule.names().into_iter().any(|name| Some(name) == path.subject()));
        let bounds = own_rules.flat_map(Rule::parts).filter(|part| matches!(part, Term::Number { .. }));
        let written = seen.iter().map(ToString::to_string).chain(bounds.map(ToString::to_string));
        written.filter_map(|number| Some(number.split_once('.')?.1.len() as u32)).fold(2, u32::max).min(12)
    }

    fn tree(&mut self, kind: &Type, path: Term, dim: DimId, seen: Vec<&Value>) -> Tree {
        let Some(element) = kind.element() else {
            let var = self.shape.add_variable(Some(path.clone()), Role::Written, dim, 0);
            let value_kind = match kind.not_null() {
                Type::Double => ValueKind::Decimal(self.decimals(&path, &seen)),
                Type::Bool => ValueKind::Truth,
                Type::Char | Type::String => ValueKind::Text,
                _ => ValueKind::Integer,
            };
            self.shape.variables[var].nullable = matches!(kind, Type::Nullable(_));
            self.shape.set_kind(var, value_kind);
            return Tree::Leaf(var);
        };
        if *kind.not_null() == Type::TreeNode {
            let list = self.list(&path, dim);
            self.shape.dims[list].depths = Some(self.shape.add_variable(None, Role::Depth, list, 0));
            return Tree::List(list, self.tree(&Type::Int, path.each(), list, Vec::new()).into());
        }
        if let Some(width) = self.columns(&path, &seen) {
            let column = |at: usize| {
                self.tree(element, path.at(Index::At(at)), dim, seen.iter().filter_map(|value| value.get(at)).collect())
            };
            return Tree::Columns((0..width).map(column).collect());
        }
        let list = self.twin(&path).filter(|_| dim == ROOT).unwrap_or_else(|| self.list(&path, dim));
        let items = seen.iter().filter_map(|value| value.as_array()).flatten().collect();
        Tree::List(list, self.tree(element, path.each(), list, items).into())
    }

    fn equalities(&self) -> impl Iterator<Item = (&Term, &Term)> {
        let equal = self.rules.iter().filter_map(|rule| {
            if let Rule::Compare(left, Relation::Equal, right) = rule { Some((left, right)) } else { None }
        });
        equal.flat_map(|(left, right)| [(left, right), (right, left)])
    }

    /// The array's fixed length, if a constraint names one of its positions.
    fn columns(&self, path: &Term, seen: &[&Value]) -> Option<usize> {
        let parts = || self.rules.iter().flat_map(Rule::parts);
        // `len(g[0])` is how statements name the length that all rows share.
        let in_lengths: Vec<&Term> = parts().filter_map(|part| part.argument_of(Function::Len)).collect();
        let is_position = |part: &&Term| {
            matches!(beyond(path, part), Some([Index::At(_), ..]))
                && !(path.indices().is_empty() && in_lengths.contains(part))
        };
        parts().find(is_position)?;
        let stated = self.equalities().find_map(|pair| match pair {
            (length, Term::Number { value, is_decimal: false }) if is_length_of(path, length) => {
                usize::try_from(*value).ok()
            }
            _ => None,
        });
        let shown = || {
            let first = seen.first()?.as_array()?.len();
            let is_fixed = seen.iter().all(|value| value.as_array().map(Vec::len) == Some(first));
            (is_fixed && !parts().any(|part| is_length_of(path, part))).then_some(first)
        };
        stated.or_else(shown).filter(|&width| width <= MOST_COLUMNS)
    }

    /// The dimension of an earlier parameter that is stated to be as long.
    fn twin(&self, path: &Term) -> Option<DimId> {
        let equal_to = |is_it: &dyn Fn(&Term) -> bool| -> Vec<&Term> {
            self.equalities().filter(|(side, _)| is_it(side)).map(|(_, other)| other).collect()
        };
        let near = equal_to(&|term| path.indices().is_empty() && is_length_of(path, term));
        let far = equal_to(&|term| near.contains(&term) && !term.is_constant());
        self.shape.names.iter().find_map(|(name, tree)| match tree {
            Tree::List(dim, _) if self.shape.dims[*dim].depths.is_none() => {
                near.iter().chain(&far).any(|term| is_length_of(&Term::name(name), term)).then_some(*dim)
            }
            _ => None,
        })
    }
}

pub fn read(shape: &Shape, args: &[Value]) -> Result<Values, String> {
    let mut values = Values::new(shape);
    for ((name, tree), value) in shape.names.iter().zip(args) {
        store(shape, &mut values, tree, value, 0)
            .ok_or_else(|| format!("`{name}` does not have the stated type or length"))?;
    }
    Ok(values)
}

pub fn store(shape: &Shape, values: &mut Values, tree: &Tree, value: &Value, row: usize) -> Option<()> {
    match tree {
        Tree::Leaf(var) => {
            let variable = &shape.variables[*var];
            let datum = match (value, variable.kind) {
                (Value::Null, _) => Datum::Absent,
                (Value::Bool(truth), ValueKind::Truth) => Datum::Number((*truth).into()),
                (Value::String(text), ValueKind::Text) => Datum::Text(text.clone()),
                (Value::Number(number), ValueKind::Integer | ValueKind::Decimal(_)) => {
                    lines::datum(variable.kind, number.as_str())?
                }
                _ => return None,
            };
            if let Some((length, text)) = variable.length.zip(datum.text()) {
                values.set(length, row, Datum::Number(text.chars().count() as i128));
            }
            values.set(*var, row, datum);
        }
        Tree::Columns(columns) => {
            let items = value.as_array().filter(|items| items.len() == columns.len())?;
            columns.iter().zip(items).try_for_each(|(column, item)| store(shape, values, column, item, row))?;
        }
        Tree::List(dim, element) => {
            let items = if value.is_null() { &[][..] } else { value.as_array()? };
            let (items, depths): (Vec<&Value>, Vec<i128>) = match shape.dims[*dim].depths {
                Some(_) => nodes::read(items)?.into_iter().unzip(),
                None => (items.iter().collect(), Vec::new()),
            };
            if values.rows[*dim].lists() == row {
                values.rows[*dim].add_list(items.len());
                values.set(shape.dims[*dim].count.variable()?, row, Datum::Number(items.len() as i128));
            }
            let rows = Some(values.rows[*dim].list(row)).filter(|rows| rows.len() == items.len())?;
            if let Some(var) = shape.dims[*dim].depths {
                rows.clone().zip(depths).for_each(|(row, depth)| values.set(var, row, Datum::Number(depth)));
            }
            rows.zip(items).try_for_each(|(row, item)| store(shape, values, element, item, row))?;
        }
    }
    Some(())
}

pub fn write(shape: &Shape, values: &Values, tree: &Tree, row: usize) -> Value {
    match tree {
        Tree::Columns(columns) => columns.iter().map(|column| write(shape, values, column, row)).collect(),
        Tree::List(dim, element) => {
            let rows = values.rows[*dim].list(row);
            let item = |row| write(shape, values, element, row);
            let Some(var) = shape.dims[*dim].depths else { return rows.map(item).collect() };
            let depths: Vec<i128> = rows.clone().map(|row| values.get(var, row).number().unwrap_or(0)).collect();
            nodes::level_order(&depths)
                .into_iter()
                .map(|node| node.map_or(Value::Null, |at| item(rows.start + at)))
                .collect()
        }
        Tree::Leaf(var) => match (values.get(*var, row), shape.variables[*var].kind) {
            (Datum::Absent, _) => Value::Null,
            (Datum::Text(text), _) => text.as_str().into(),
            (Datum::Number(number), ValueKind::Truth) => (*number != 0).into(),
            (Datum::Number(number), ValueKind::Integer) => serde_json::Number::from_i128(*number).into(),
            (decimal, kind) => lines::show(kind, decimal).parse::<f64>().ok().into(),
        },
    }
}
