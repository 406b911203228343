//! Giving a claim's names their meaning in a shape.

use super::cells::Cells;
use super::expr::{Datum, DimId, Expr, Fold, Operator, SCALE, Total, VarId};
use super::graph::{Graph, Property};
use super::interval::Interval;
use super::pattern::Pattern;
use super::rule::{Comparison, Rule};
use super::shape::{Kind, ROOT, Shape, Tree};
use super::syntax::{Claim, Index, Relation, Term};
use crate::error::suggestion;
use crate::interface::Chars;

type Meant<T> = Result<T, String>;

/// An expression, and whether it is a multiple of `1 / SCALE`.
type Number = (Expr, bool);

pub struct Meaning<'a> {
    shape: &'a Shape,
    /// The dimension that a bare `i` counts in.
    indexed: DimId,
}

pub fn rules(shape: &Shape, claim: &Claim) -> Meant<Vec<Rule>> {
    let named = claim
        .parts()
        .into_iter()
        .filter_map(|part| if let Term::Name(name, _) = part { shape.find(name) } else { None });
    let dims = named.flat_map(|(tree, _)| tree.leaves()).map(|var| shape.variables[var].dim);
    let meaning = Meaning { shape, indexed: dims.max_by_key(|&dim| shape.depth(dim)).unwrap_or(ROOT) };
    match claim {
        Claim::Compare(left, relation, right) => meaning.compare(left, *relation, right),
        Claim::OneOf(subject, values) => meaning.one_of(subject, values),
        Claim::Member(subject, pool) => {
            let pool = meaning.one_variable(pool)?;
            let within = shape.block_around(shape.variables[pool].dim);
            let member = |var: VarId| {
                shape.is_within(shape.variables[var].dim, within).then_some(Rule::Member(var, pool, within))
            };
            meaning
                .variables(subject)?
                .into_iter()
                .map(member)
                .collect::<Option<_>>()
                .ok_or("these are not of one block".into())
        }
        Claim::Property(name, arguments) => meaning.property(name, arguments),
    }
}

/// The one number that a term stands for.
pub fn number(shape: &Shape, term: &Term) -> Meant<Expr> {
    Meaning { shape, indexed: ROOT }.one_number(term)
}

pub fn compared(shape: &Shape, left: Expr, relation: Relation, right: Expr) -> Meant<Rule> {
    if let Some(scope) = shape.scope(&[left.leaves(), right.leaves()].concat()) {
        return Ok(Rule::Compare(Comparison { left, relation, right, scope }));
    }
    // Of two arrays that do not run side by side, every element is compared with every other.
    let over = shape.scope(&right.leaves()).filter(|_| relation.is_order());
    let over = over
        .filter(|&over| shape.scope(&left.leaves()).is_some_and(|own| shape.is_within(own, shape.block_around(over))));
    let over = over.ok_or("these are of different arrays, whose rows do not go together")?;
    compared(
        shape,
        left,
        relation,
        Expr::Total(Total { fold: Fold::Least, body: right, over, within: shape.block_around(over) }.into()),
    )
}

fn on_one_scale((left, left_scaled): Number, (right, right_scaled): Number) -> (Expr, Expr, bool) {
    let scale = |expr: Expr, needed: bool| {
        if needed { Expr::binary(Operator::Multiply, expr, Expr::Constant(SCALE)) } else { expr }
    };
    (scale(left, right_scaled && !left_scaled), scale(right, left_scaled && !right_scaled), left_scaled || right_scaled)
}

fn combine(operator: Operator, left: Number, right: Number) -> Meant<Number> {
    let plain = |is_scaled: bool| (Expr::binary(operator, left.0.clone(), right.0.clone()), is_scaled);
    match (operator, left.1, right.1) {
        (_, false, false) => Ok(plain(false)),
        (Operator::Multiply, true, false) | (Operator::Multiply, false, true) | (Operator::Divide, true, false) => {
            Ok(plain(true))
        }
        (Operator::Multiply | Operator::Divide | Operator::Power, ..) => {
            Err("decimals can be multiplied and divided only by whole numbers".into())
        }
        _ => {
            let (left, right, _) = on_one_scale(left, right);
            Ok((Expr::binary(operator, left, right), true))
        }
    }
}

impl Meaning<'_> {
    fn trees(&self, term: &Term) -> Meant<Vec<&Tree>> {
        let Term::Name(name, indices) = term else { return Err("this takes a name".into()) };
        let known = || self.shape.names.iter().map(|(name, _)| name.as_str());
        let unknown = || {
            format!(
                "`{name}` is not among the names, which are {}{}",
                crate::text::list(known(), ", "),
                suggestion(name, known())
            )
        };
        let (tree, in_name) = self.shape.find(name).ok_or_else(unknown)?;
        tree.at(&[&in_name[..], indices].concat())
    }

    fn variables(&self, term: &Term) -> Meant<Vec<VarId>> {
        Ok(self.trees(term)?.into_iter().flat_map(Tree::leaves).collect())
    }

    fn one_variable(&self, term: &Term) -> Meant<VarId> {
        let [only] = self.variables(term)?[..] else { return Err("this takes one column, such as `a[i][0]`".into()) };
        Ok(only)
    }

    fn is_text(&self, term: &Term) -> bool {
        self.variables(term).is_ok_and(|all| all.iter().all(|&var| self.shape.variables[var].kind == Kind::Text))
    }

    fn one_number(&self, term: &Term) -> Meant<Expr> {
        let [(only, false)] = &self.numbers(term)?[..] else { return Err("this takes one whole number".into()) };
        Ok(only.clone())
    }

    /// One for each column that the term ranges over.
    fn numbers(&self, term: &Term) -> Meant<Vec<Number>> {
        match term {
            Term::Number { value, is_decimal } => Ok(vec![(Expr::Constant(*value), *is_decimal)]),
            Term::Text(text) => Err(format!("\"{text}\" is no number")),
            Term::Name(name, _) if name == "i" && self.indexed != ROOT && self.shape.find(name).is_none() => {
                // Statements count a function's elements from 0, and the lines of an input from 1.
                Ok(vec![(Expr::Position(self.indexed).plus(self.shape.layout.is_some().into()), false)])
            }
            Term::Name(name, indices)
                if indices.iter().any(|index| matches!(index, Index::Every { offset, .. } if *offset != 0)) =>
            {
                Err(format!("neighbours can only be put in order, as in `{name}[i] < {name}[i+1]`"))
            }
            Term::Name(name, _) => {
                let number = |var: VarId| match self.shape.variables[var].kind {
                    Kind::Text => Err(format!("`{name}` is text; bound its length with `len({name})`")),
                    kind => Ok((Expr::Variable(var), matches!(kind, Kind::Decimal(_)))),
                };
                self.variables(term)?.into_iter().map(number).collect()
            }
            Term::Bars(inner)
                if self.is_text(inner)
                    || self.trees(inner).is_ok_and(|trees| !matches!(trees[..], [Tree::Leaf(_), ..])) =>
            {
                self.lengths(inner)
            }
            Term::Bars(inner) => Ok(self
                .numbers(inner)?
                .into_iter()
                .map(|(expr, scaled)| (Expr::Absolute(expr.into()), scaled))
                .collect()),
            Term::Binary(operator, left, right) => {
                self.pairs(left, right)?.into_iter().map(|(left, right)| combine(*operator, left, right)).collect()
            }
            Term::Call(name, arguments) => self.call(name, arguments),
        }
    }

    fn pairs(&self, left: &Term, right: &Term) -> Meant<Vec<(Number, Number)>> {
        let (lefts, rights) = (self.numbers(left)?, self.numbers(right)?);
        if lefts.len() * rights.len() > 1024 {
            return Err("this ranges over too many columns; name them".into());
        }
        Ok(lefts.iter().flat_map(|left| rights.iter().map(|right| (left.clone(), right.clone()))).collect())
    }

    fn lengths(&self, term: &Term) -> Meant<Vec<Number>> {
        let length = |tree: &Tree| match tree {
            Tree::Columns(columns) => Ok(Expr::Constant(columns.len() as i128)),
            Tree::List(dim, _) => Ok(self.shape.dims[*dim].count.clone()),
            Tree::Leaf(var) => {
                self.shape.variables[*var].length.map(Expr::Variable).ok_or("a number has no length".to_owned())
            }
        };
        self.trees(term)?.into_iter().map(|tree| Ok((length(tree)?, false))).collect()
    }

    fn call(&self, name: &str, arguments: &[Term]) -> Meant<Vec<Number>> {
        let operator = if name == "min" {
            Operator::Least
        } else if name == "max" {
            Operator::Most
        } else {
            Operator::Add
        };
        let joined = |all: Vec<Number>| {
            let mut all = all.into_iter();
            let first = all.next().ok_or("this has no values")?;
            all.try_fold(first, |left, right| combine(operator, left, right)).map(|number| vec![number])
        };
        match (name, arguments) {
            ("len", [inner]) => self.lengths(inner),
            ("rows", [inner]) => {
                Ok(vec![(self.shape.dims[self.shape.variables[self.one_variable(inner)?].dim].count.clone(), false)])
            }
            ("abs", [inner]) => Ok(self
                .numbers(inner)?
                .into_iter()
                .map(|(expr, scaled)| (Expr::Absolute(expr.into()), scaled))
                .collect()),
            ("sum" | "min" | "max", [inner]) => {
                let fold = [("min", Fold::Least), ("max", Fold::Most)]
                    .into_iter()
                    .find(|(own, _)| *own == name)
                    .map_or(Fold::Sum, |(_, fold)| fold);
                joined(
                    self.numbers(inner)?
                        .into_iter()
                        .map(|(body, scaled)| Ok((self.total(fold.clone(), body, inner)?, scaled)))
                        .collect::<Meant<_>>()?,
                )
            }
            ("min" | "max", _) => {
                joined(arguments.iter().map(|term| self.numbers(term)).collect::<Meant<Vec<_>>>()?.concat())
            }
            ("count", [inner, wanted]) => {
                let count =
                    |var| Ok((self.total(Fold::Count(self.datum(var, wanted)?), Expr::Variable(var), inner)?, false));
                joined(self.variables(inner)?.into_iter().map(count).collect::<Meant<_>>()?)
            }
            _ => Err(format!("`{name}` gives no number from these arguments")),
        }
    }

    /// `sum(a[i])` of a matrix is each row's, and any other total is over its block.
    fn total(&self, fold: Fold, body: Expr, written: &Term) -> Meant<Expr> {
        let over = self.shape.scope(&body.leaves()).ok_or("these are of different arrays")?;
        let is_indexed =
            matches!(written, Term::Name(_, indices) if !indices.is_empty()) && self.shape.layout.is_none();
        let within = match self.trees(written).ok().and_then(|trees| trees.first().copied()) {
            Some(Tree::List(dim, _)) if is_indexed => self.shape.dims[*dim].parent,
            Some(Tree::Columns(_)) if is_indexed => over,
            // One string of a test is counted by itself.
            _ if matches!(fold, Fold::Count(Datum::Text(_))) && self.shape.dims[over].is_block => over,
            _ => self.shape.block_around(over),
        };
        Ok(Expr::Total(Total { fold, body, over, within }.into()))
    }

    fn datum(&self, var: VarId, term: &Term) -> Meant<Datum> {
        let kind = self.shape.variables[var].kind;
        match (term, kind) {
            (Term::Text(text), Kind::Text) => Ok(Datum::Text(text.clone())),
            (Term::Number { value, is_decimal: false }, Kind::Text) => Ok(Datum::Text(value.to_string())),
            (Term::Name(name, _), Kind::Truth) if name == "true" || name == "false" => {
                Ok(Datum::Number((name == "true").into()))
            }
            _ => {
                let constant = self.numbers(term).ok().and_then(|mut all| all.pop()).filter(|_| kind != Kind::Text);
                let scaled =
                    constant.map(|number| on_one_scale(number, (Expr::Constant(0), matches!(kind, Kind::Decimal(_)))));
                let fits = scaled.filter(|(.., is_scaled)| *is_scaled == matches!(kind, Kind::Decimal(_)));
                let value = fits.and_then(|(expr, ..)| expr.range(&|_| None)).and_then(Interval::exact);
                value.map(Datum::Number).ok_or(format!("`{}` cannot have such a value", self.shape.variables[var].name))
            }
        }
    }

    fn one_of(&self, subject: &Term, values: &[Term]) -> Meant<Vec<Rule>> {
        let rule = |var| Ok(Rule::OneOf(var, values.iter().map(|value| self.datum(var, value)).collect::<Meant<_>>()?));
        let vars = match subject {
            Term::Call(name, _) if name == "len" => {
                vec![self.one_number(subject)?.variable().ok_or("this length is fixed already")?]
            }
            _ => self.variables(subject)?,
        };
        vars.into_iter().map(rule).collect()
    }

    fn compare(&self, left: &Term, relation: Relation, right: &Term) -> Meant<Vec<Rule>> {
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
                self.property("distinct", std::slice::from_ref(left))?
            };
            match relation {
                Relation::AtMost | Relation::Below if i == j => {
                    rules.push(Rule::Sorted { var: self.one_variable(left)?, descending: x > y })
                }
                Relation::Unequal if i != j => {}
                _ => return Err("neighbours can only be put in order, as in `a[i] < a[i+1]`".into()),
            }
            return Ok(rules);
        }
        match relation {
            Relation::Equal if matches!(right, Term::Text(_)) => self.one_of(left, std::slice::from_ref(right)),
            Relation::Unequal if self.is_text(left) && self.is_text(right) => {
                let [a, b] = [self.one_variable(left)?, self.one_variable(right)?];
                let of_one_row = self.shape.variables[a].dim == self.shape.variables[b].dim;
                of_one_row.then(|| vec![Rule::Differ(a, b)]).ok_or("these are not of one row".into())
            }
            _ => {
                let sides = self.pairs(left, right)?.into_iter().map(|(left, right)| on_one_scale(left, right));
                sides.map(|(left, right, _)| compared(self.shape, left, relation, right)).collect()
            }
        }
    }

    /// The variables, which must be of one dimension, and that dimension.
    fn of_one_row(&self, terms: &[Term]) -> Meant<(Vec<VarId>, DimId)> {
        let vars = terms.iter().map(|term| self.variables(term)).collect::<Meant<Vec<_>>>()?.concat();
        let dim = vars
            .first()
            .map(|&var| self.shape.variables[var].dim)
            .filter(|&dim| vars.iter().all(|&var| self.shape.variables[var].dim == dim));
        Ok((vars, dim.ok_or("these are not of one row")?))
    }

    fn property(&self, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
        let graph = |property, vertices: Option<&Term>, ends: &[Term]| match self.of_one_row(ends)? {
            (vars, dim)
                if vars.len() == 2
                    && dim != ROOT
                    && vars.iter().all(|&var| self.shape.variables[var].kind == Kind::Integer) =>
            {
                let vertices = vertices.map(|count| self.one_number(count)).transpose()?;
                Ok(vec![Rule::Graph(Graph { property, vertices, first: 1, ends: [vars[0], vars[1]] })])
            }
            _ => Err(format!("`{name}` takes the two integer columns of the edges last")),
        };
        match (name, arguments) {
            ("chars" | "matches", [subject, Term::Text(text)]) if self.is_text(subject) => {
                let rule = |var| {
                    Ok(if name == "chars" {
                        Rule::Chars(var, Chars::try_from(text.clone())?.all)
                    } else {
                        Rule::Matches(var, Pattern::new(text)?)
                    })
                };
                self.variables(subject)?.into_iter().map(rule).collect()
            }
            ("chars" | "matches", _) => Err(format!("`{name}` takes the name of a string, and then a text in quotes")),
            ("distinct_chars", [subject]) if self.is_text(subject) => {
                Ok(self.variables(subject)?.into_iter().map(Rule::DistinctChars).collect())
            }
            ("distinct_chars", _) => Err("`distinct_chars` takes the name of a string".into()),
            ("distinct" | "sorted" | "permutation", _) => self.arrangement(name, arguments),
            ("tree", [count, ends @ ..]) => graph(Property::Tree, Some(count), ends),
            ("connected", [count, ends @ ..]) => graph(Property::Connected, Some(count), ends),
            ("acyclic", [count, ends @ ..]) => graph(Property::Acyclic, Some(count), ends),
            ("simple", ends) => graph(Property::Simple, None, ends),
            ("bst" | "complete" | "full", _) => self.binary_tree(name, arguments),
            ("parents" | "starts_with" | "ends_with" | "diagonal" | "symmetric", _) => self.cells(name, arguments),
            _ => Err(format!("`{name}` is a number; compare it with something")),
        }
    }

    fn binary_tree(&self, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
        let (vars, dim) = self.of_one_row(arguments)?;
        let own = &self.shape.dims[dim];
        let (&[var], Some(depths)) = (&vars[..], own.depths) else {
            return Err(format!("`{name}` takes one parameter of the type TreeNode"));
        };
        let parity = Expr::binary(Operator::Remainder, own.count.clone(), Expr::Constant(2));
        Ok(match name {
            "bst" => vec![Rule::Sorted { var, descending: false }, Rule::Distinct(vec![var], own.parent)],
            "complete" => vec![Rule::Cells(depths, Cells::Complete)],
            _ => vec![
                Rule::Cells(depths, Cells::Full),
                compared(self.shape, parity, Relation::Equal, Expr::Constant(1))?,
            ],
        })
    }

    fn cells(&self, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
        let var = self.one_variable(&arguments[0])?;
        let variable = &self.shape.variables[var];
        let dim = &self.shape.dims[variable.dim];
        if dim.is_block || dim.depths.is_some() || variable.only_in.is_some() {
            return Err(format!("`{name}` takes an array"));
        }
        let cells = match (name, &arguments[1..]) {
            ("starts_with", [value]) => Cells::First(self.datum(var, value)?),
            ("ends_with", [value]) => Cells::Last(self.datum(var, value)?),
            ("diagonal", [value]) => Cells::Diagonal(self.datum(var, value)?),
            ("symmetric", []) => Cells::Symmetric,
            ("parents", []) if variable.kind == Kind::Integer => Cells::Parents,
            ("symmetric" | "parents", _) => return Err(format!("`{name}` takes one array of the right type")),
            _ => return Err(format!("`{name}` takes an array, and then a value")),
        };
        let (own, count, outer) = (Expr::Variable(var), dim.count.clone(), &self.shape.dims[dim.parent]);
        let implied = match cells {
            Cells::Parents => vec![(Expr::Constant(-1), Relation::AtMost, own.clone()), (own, Relation::Below, count)],
            Cells::Diagonal(_) | Cells::Symmetric if outer.is_block => return Err(format!("`{name}` takes a matrix")),
            Cells::Diagonal(_) | Cells::Symmetric => vec![(count, Relation::Equal, outer.count.clone())],
            _ => Vec::new(),
        };
        let implied = implied.into_iter().map(|(left, relation, right)| compared(self.shape, left, relation, right));
        implied.chain([Ok(Rule::Cells(var, cells))]).collect()
    }

    fn arrangement(&self, name: &str, arguments: &[Term]) -> Meant<Vec<Rule>> {
        let (vars, dim) = self.of_one_row(arguments)?;
        let is_one_row = self.shape.dims[dim].is_block
            || matches!(self.trees(&arguments[0])?[..], [Tree::Columns(_)] if arguments.len() == 1 && dim == ROOT);
        match (name, &vars[..]) {
            // A few values of one row are compared pair by pair.
            ("distinct" | "sorted", [_, _, ..]) if is_one_row => {
                let pairs = vars.iter().enumerate().flat_map(|(at, &a)| vars[at + 1..].iter().map(move |&b| (a, b)));
                let relation = if name == "sorted" { Relation::AtMost } else { Relation::Unequal };
                let rule = |(a, b): (VarId, VarId)| match self.shape.variables[a].kind {
                    Kind::Text if name == "distinct" => Ok(Rule::Differ(a, b)),
                    _ => compared(self.shape, Expr::Variable(a), relation, Expr::Variable(b)),
                };
                pairs.map(rule).collect()
            }
            _ if dim == ROOT => Err(format!("`{name}` takes an array")),
            ("distinct", _) => {
                let each_list = self.shape.layout.is_none()
                    && self.shape.depth(dim) > 1
                    && matches!(&arguments[0], Term::Name(_, indices) if indices.len() == 1);
                Ok(vec![Rule::Distinct(
                    vars,
                    if each_list { self.shape.dims[dim].parent } else { self.shape.block_around(dim) },
                )])
            }
            ("sorted", [var]) => Ok(vec![Rule::Sorted { var: *var, descending: false }]),
            ("permutation", [var]) if self.shape.variables[*var].kind == Kind::Integer => {
                Ok(vec![Rule::Permutation { var: *var, first: 1 }])
            }
            _ => Err(format!("`{name}` takes one array or column of the right type")),
        }
    }
}
