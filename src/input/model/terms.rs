//! What a constraint's terms stand for in a shape: variables, numbers and values.

use super::expr::{Datum, DimId, Expr, Fold, Total, VarId};
use super::interval::Interval;
use super::shape::{ROOT, Shape, Tree, ValueKind};
use crate::error::suggestion;
use crate::input::spec::{Function, Index, Operator, SCALE, Term};

pub type Meant<T> = Result<T, String>;

/// An expression, and whether it is a multiple of `1 / SCALE`.
pub type Number = (Expr, bool);

pub struct Terms<'a> {
    pub shape: &'a Shape,
    /// The dimension that a bare `i` counts in.
    pub indexed: DimId,
}

pub fn on_one_scale((left, left_scaled): Number, (right, right_scaled): Number) -> (Expr, Expr, bool) {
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

impl Terms<'_> {
    pub fn trees(&self, term: &Term) -> Meant<Vec<&Tree>> {
        let Term::Name(name, indices) = term else { return Err("this takes a name".into()) };
        let known = || self.shape.names.iter().map(|(name, _)| name.as_str());
        let unknown = || {
            format!(
                "`{name}` is not a known name; the names are {}{}",
                crate::text::list(known(), ", "),
                suggestion(name, known())
            )
        };
        let (tree, in_name) = self.shape.find(name).ok_or_else(unknown)?;
        tree.at(&[&in_name[..], indices].concat())
    }

    pub fn variables(&self, term: &Term) -> Meant<Vec<VarId>> {
        Ok(self.trees(term)?.into_iter().flat_map(Tree::leaves).collect())
    }

    pub fn one_variable(&self, term: &Term) -> Meant<VarId> {
        let [only] = self.variables(term)?[..] else { return Err("this takes one column, such as `a[i][0]`".into()) };
        Ok(only)
    }

    pub fn is_text(&self, term: &Term) -> bool {
        self.variables(term).is_ok_and(|all| all.iter().all(|&var| self.shape.variables[var].kind == ValueKind::Text))
    }

    pub fn one_number(&self, term: &Term) -> Meant<Expr> {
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
                    ValueKind::Text => Err(format!("`{name}` is text; bound its length with `len({name})`")),
                    kind => Ok((Expr::Variable(var), matches!(kind, ValueKind::Decimal(_)))),
                };
                self.variables(term)?.into_iter().map(number).collect()
            }
            Term::Bars(inner)
                if self.is_text(inner)
                    || self.trees(inner).is_ok_and(|trees| !matches!(trees[..], [Tree::Leaf(_), ..])) =>
            {
                self.lengths(inner)
            }
            Term::Bars(inner) => self.absolute(inner),
            Term::Binary(operator, left, right) => {
                self.pairs(left, right)?.into_iter().map(|(left, right)| combine(*operator, left, right)).collect()
            }
            Term::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    pub fn pairs(&self, left: &Term, right: &Term) -> Meant<Vec<(Number, Number)>> {
        let lefts = self.numbers(left)?;
        let rights = self.numbers(right)?;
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

    fn absolute(&self, term: &Term) -> Meant<Vec<Number>> {
        Ok(self.numbers(term)?.into_iter().map(|(expr, scaled)| (Expr::Absolute(expr.into()), scaled)).collect())
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Meant<Vec<Number>> {
        let (operator, fold) = match function {
            Function::Min => (Operator::Least, Fold::Least),
            Function::Max => (Operator::Most, Fold::Most),
            _ => (Operator::Add, Fold::Sum),
        };
        let joined = |all: Vec<Number>| {
            let mut all = all.into_iter();
            let first = all.next().ok_or("this has no values")?;
            all.try_fold(first, |left, right| combine(operator, left, right)).map(|number| vec![number])
        };
        match (function, arguments) {
            (Function::Len, [inner]) => self.lengths(inner),
            (Function::Rows, [inner]) => {
                Ok(vec![(self.shape.dims[self.shape.variables[self.one_variable(inner)?].dim].count.clone(), false)])
            }
            (Function::Abs, [inner]) => self.absolute(inner),
            (Function::Sum | Function::Min | Function::Max, [inner]) => joined(
                self.numbers(inner)?
                    .into_iter()
                    .map(|(body, scaled)| Ok((self.total(fold.clone(), body, inner)?, scaled)))
                    .collect::<Meant<_>>()?,
            ),
            (Function::Min | Function::Max, _) => {
                joined(arguments.iter().map(|term| self.numbers(term)).collect::<Meant<Vec<_>>>()?.concat())
            }
            (Function::Count, [inner, wanted]) => {
                let count =
                    |var| Ok((self.total(Fold::Count(self.datum(var, wanted)?), Expr::Variable(var), inner)?, false));
                joined(self.variables(inner)?.into_iter().map(count).collect::<Meant<_>>()?)
            }
            _ => Err(format!("`{}` gives no number from these arguments", function.name())),
        }
    }

    /// `sum(a[i])` of a matrix is each row's, and any other total is over its block.
    fn total(&self, fold: Fold, body: Expr, written: &Term) -> Meant<Expr> {
        let over = self.shape.scope(&body.leaves()).ok_or("these belong to different arrays")?;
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

    pub fn datum(&self, var: VarId, term: &Term) -> Meant<Datum> {
        let kind = self.shape.variables[var].kind;
        match (term, kind) {
            (Term::Text(text), ValueKind::Text) => Ok(Datum::Text(text.clone())),
            (Term::Number { value, is_decimal: false }, ValueKind::Text) => Ok(Datum::Text(value.to_string())),
            (Term::Name(name, _), ValueKind::Truth) if name == "true" || name == "false" => {
                Ok(Datum::Number((name == "true").into()))
            }
            _ => {
                let constant =
                    self.numbers(term).ok().and_then(|mut all| all.pop()).filter(|_| kind != ValueKind::Text);
                let scaled = constant
                    .map(|number| on_one_scale(number, (Expr::Constant(0), matches!(kind, ValueKind::Decimal(_)))));
                let fits = scaled.filter(|(.., is_scaled)| *is_scaled == matches!(kind, ValueKind::Decimal(_)));
                let value = fits.and_then(|(expr, ..)| expr.range(&|_| None)).and_then(Interval::exact);
                value
                    .map(Datum::Number)
                    .ok_or(format!("`{}` cannot have such a value", self.shape.variables[var].name()))
            }
        }
    }
}
