//! A shape with its constraints: the one description that checks, makes, shrinks and mutates inputs.

mod arguments;
pub mod brackets;
mod calls;
pub mod cells;
pub mod constraint;
pub mod expr;
pub mod graph;
pub mod interval;
mod kinds;
mod layout;
pub mod lines;
mod meaning;
pub mod nodes;
pub mod primes;
mod property;
pub mod ranges;
pub mod regex;
mod rows;
pub mod shape;
pub mod split;
mod terms;
pub mod values;

use serde_json::Value;

use self::constraint::{Constraint, compared};
use self::expr::{Datum, Expr, VarId};
use self::interval::{HUGE, Interval};
use self::shape::{Method, ROOT, Role, Shape, Tree, ValueKind, Variable};
use self::values::{Evaluator, Place, Values};

use crate::input::spec::{Function, Index, Relation, Rule, Term};
use crate::interface::Type;

#[derive(Clone, Debug)]
pub enum Form {
    Layout(String),
    Parameters(Vec<(String, Type)>),
    /// A design problem: the arguments of all its methods, and the methods. The constructor comes first in both.
    Calls(Vec<(String, Type)>, Vec<Method>),
}

impl Form {
    pub fn params(&self) -> &[(String, Type)] {
        match self {
            Self::Layout(_) => &[],
            Self::Parameters(params) | Self::Calls(params, _) => params,
        }
    }
}

/// An input as a solver gets it.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Text(String),
    Arguments(Vec<Value>),
}

impl Input {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn arguments(&self) -> Option<&[Value]> {
        if let Self::Arguments(args) = self { Some(args) } else { None }
    }
}

/// What is wrong with a description: with a line of its layout, or with one of its rules. Both count from 0.
#[derive(Debug)]
pub enum Flaw {
    Layout(usize, String),
    Rule(usize, String),
}

#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    pub constraints: Vec<Constraint>,
    /// For each constraint, the position of the rule that it comes from.
    pub origins: Vec<usize>,
    /// What each variable can be, all constraints considered.
    pub ranges: Vec<Interval>,
    /// What each alias stands for.
    aliases: Vec<(VarId, Expr)>,
    parameters: usize,
}

impl Model {
    /// The examples only settle the types that the rules leave open.
    pub fn new(form: &Form, mut rules: Vec<Rule>, examples: &[Input]) -> Result<Self, Flaw> {
        let mut shape = shape_of(form, &rules, examples)?;
        let parameters = shape.names.len();
        let aliases = add_aliases(&mut shape, &mut rules);
        let ranges = ranges::natural(&shape);
        let mut model = Self { shape, constraints: Vec::new(), origins: Vec::new(), ranges, aliases, parameters };
        for (at, rule) in rules.iter().enumerate() {
            model.add(meaning::constraints(&model.shape, rule).map_err(|message| Flaw::Rule(at, message))?, at);
        }
        for (alias, expr) in model.aliases.clone() {
            let definition = compared(&model.shape, Expr::Variable(alias), Relation::Equal, expr);
            model.add(definition.into_iter().collect(), rules.len() - 1);
        }
        model.narrow_ranges()?;
        for at in 0..model.constraints.len() {
            let mut constraint = model.constraints[at].clone();
            let implied = ranges::implied(&model.shape, &mut constraint, &model.constraints, &model.ranges);
            model.constraints[at] = constraint;
            if !implied.is_empty() {
                model.add(implied, model.origins[at]);
                model.narrow_ranges()?;
            }
        }
        Ok(model)
    }

    fn add(&mut self, constraints: Vec<Constraint>, origin: usize) {
        self.constraints.extend(constraints);
        self.origins.resize(self.constraints.len(), origin);
    }

    /// Fails with the first rule that cannot hold together with those before it.
    fn narrow_ranges(&mut self) -> Result<(), Flaw> {
        let before = self.ranges.clone();
        if ranges::propagate(&mut self.ranges, self.constraints.iter()) {
            return Ok(());
        }
        let positions: Vec<usize> = (0..self.constraints.len() - 1).collect();
        let culprit =
            positions.partition_point(|&last| ranges::propagate(&mut before.clone(), self.constraints[..=last].iter()));
        let message = "no input can meet this together with the other constraints; correct one of them";
        Err(Flaw::Rule(self.origins[culprit], message.into()))
    }

    /// The same, with no fixed upper bound on these variables.
    pub fn without_ceilings(&self, vars: &[VarId]) -> Self {
        let is_ceiling = |constraint: &Constraint| {
            constraint.comparison().is_some_and(|bound| {
                let is_of_one =
                    bound.left.variable().is_some_and(|var| vars.contains(&var) && self.ranges[var].exact().is_none());
                bound.relation.is_order() && is_of_one && bound.right.leaves().is_empty()
            })
        };
        let kept = self
            .constraints
            .iter()
            .cloned()
            .zip(self.origins.iter().copied())
            .filter(|(constraint, _)| !is_ceiling(constraint));
        let (constraints, origins): (Vec<_>, Vec<_>) = kept.unzip();
        let mut ranges = ranges::natural(&self.shape);
        ranges::propagate(&mut ranges, constraints.iter());
        Self { constraints, origins, ranges, ..self.clone() }
    }

    /// Meets the rules on whole rows, which values that are drawn column by column cannot.
    pub fn arrange_rows(&self, input: &mut Input) {
        let Input::Arguments(args) = input else { return };
        for constraint in &self.constraints {
            if let Constraint::Rows(at, order) = constraint {
                order.impose(&mut args[*at]);
            }
        }
    }

    /// Fails with the line of the input, from 0, and how it departs from the shape.
    pub fn read(&self, input: &Input) -> Result<Values, (usize, String)> {
        let mut values = match (input, &self.shape.layout, &self.shape.calls) {
            (Input::Text(text), Some(layout), _) => lines::read(&self.shape, layout, text)?,
            (Input::Arguments(args), _, Some(calls)) => calls::read(&self.shape, calls, args)
                .ok_or((0, "its calls are not those of the examples' methods".to_owned()))?,
            (Input::Arguments(args), None, _) if args.len() == self.parameters => {
                arguments::read(&self.shape, args).map_err(|message| (0, message))?
            }
            _ => return Err((0, "it is for another kind of problem".into())),
        };
        for (alias, expr) in &self.aliases {
            let dim = self.shape.variables[*alias].dim;
            let scope = self.shape.scope(&expr.leaves()).unwrap_or(ROOT);
            let evaluator = Evaluator::new(&self.shape, &values, &[]);
            let first =
                |mut rows: std::ops::Range<usize>| evaluator.number(expr, Place { dim: scope, row: rows.next()? });
            let column = values
                .groups(&self.shape, dim, scope)
                .into_iter()
                .map(|rows| first(rows).map_or(Datum::Absent, Datum::Number));
            values.columns[*alias] = column.collect();
        }
        Ok(values)
    }

    pub fn write(&self, values: &Values) -> Input {
        if let Some(calls) = &self.shape.calls {
            return Input::Arguments(calls::write(&self.shape, calls, values));
        }
        let Some(layout) = &self.shape.layout else {
            return Input::Arguments(
                self.shape.names[..self.parameters]
                    .iter()
                    .map(|(_, tree)| arguments::write(&self.shape, values, tree, 0))
                    .collect(),
            );
        };
        let mut text = String::new();
        lines::write(&self.shape, values, layout, 0, &mut text);
        Input::Text(text)
    }

    /// Whether it is all whole numbers, in lines whose counts are written. Nothing can then be mistaken for another thing.
    pub fn reads_back_as_written(&self) -> bool {
        let is_plain = |variable: &Variable| variable.role == Role::Written && variable.kind == ValueKind::Integer;
        self.shape.layout.is_some() && self.shape.variables.iter().all(is_plain)
    }

    /// The position of each rule that the values break, with the values at fault if they are few.
    pub fn broken<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = (usize, Option<String>)> + 'a {
        let evaluator = Evaluator::new(&self.shape, values, &[]);
        self.constraints.iter().zip(&self.origins).filter_map(move |(constraint, &origin)| {
            let place = constraint.broken_at(&evaluator)?;
            let vars = match constraint {
                Constraint::Compare(comparison) => comparison.leaves().into_iter().filter_map(Expr::variable).collect(),
                Constraint::OneOf(var, _)
                | Constraint::Chars(var, _)
                | Constraint::Matches(var, _)
                | Constraint::Balanced(var)
                | Constraint::Prime(var)
                | Constraint::DistinctChars(var) => {
                    vec![*var]
                }
                _ => Vec::new(),
            };
            let shown = vars.into_iter().filter_map(|var| {
                let variable = &self.shape.variables[var];
                let value =
                    lines::show(variable.kind, values.get(var, values.row_in(&self.shape, variable.dim, place)?));
                Some(format!("{} = {}", variable.name(), crate::text::cut(&value, 30)))
            });
            Some((origin, Some(crate::text::list(shown, ", ")).filter(|shown| !shown.is_empty())))
        })
    }

    /// The values of an input that has the shape and meets every constraint.
    pub fn admit(&self, input: &Input) -> Option<Values> {
        self.read(input).ok().filter(|values| self.broken(values).next().is_none())
    }

    /// What the first so many rules say of each variable, without what its kind implies.
    pub fn ranges_by_rules(&self, count: usize) -> Vec<Interval> {
        let mut ranges = vec![Interval::ANY; self.ranges.len()];
        let early = self.constraints.iter().zip(&self.origins).filter(|(_, origin)| **origin < count);
        ranges::propagate(&mut ranges, early.map(|(constraint, _)| constraint));
        ranges
    }

    /// Whether the rule only puts fixed bounds on variables that have both of theirs already.
    pub fn overrules(&self, rule: &Rule) -> bool {
        let stated = self.ranges_by_rules(usize::MAX);
        let is_closed = |var: &VarId| stated[*var].low > -HUGE && stated[*var].high < HUGE;
        let is_settled = |constraint: &Constraint| match constraint {
            Constraint::Compare(comparison) => {
                comparison.relation.is_order()
                    && matches!(comparison.leaves()[..], [Expr::Variable(var)] if is_closed(var))
            }
            Constraint::Chars(var, _) => self
                .constraints
                .iter()
                .any(|constraint| matches!(constraint, Constraint::Chars(comparison, _) if comparison == var)),
            _ => false,
        };
        self.constraints_of(rule).is_some_and(|constraints| constraints.iter().all(is_settled))
    }

    /// What a further rule would mean in this model's shape.
    pub fn constraints_of(&self, rule: &Rule) -> Option<Vec<Constraint>> {
        meaning::constraints(&self.shape, rule).ok()
    }
}

fn shape_of(form: &Form, rules: &[Rule], examples: &[Input]) -> Result<Shape, Flaw> {
    let arguments: Vec<&[Value]> = examples.iter().filter_map(Input::arguments).collect();
    match form {
        Form::Layout(text) => {
            let mut shape = layout::parse(text).map_err(|(line, message)| Flaw::Layout(line, message))?;
            let texts: Vec<&str> = examples.iter().filter_map(Input::text).collect();
            kinds::settle(&mut shape, rules, &texts);
            Ok(shape)
        }
        Form::Parameters(params) => Ok(arguments::shape(params, rules, &arguments)),
        Form::Calls(params, methods) => Ok(calls::shape(params, methods, rules, &arguments)),
    }
}

/// Makes a variable of each new name that is said to equal something, and of `len(g[0])`, which is
/// how statements name the length that all rows share.
fn add_aliases(shape: &mut Shape, rules: &mut [Rule]) -> Vec<(VarId, Expr)> {
    let mut aliases = Vec::new();
    let mut declare = |shape: &mut Shape, name: &str, meaning: &Term| {
        let Some(expr) =
            meaning::number(shape, meaning).ok().filter(|expr| !expr.leaves().is_empty() && shape.find(name).is_none())
        else {
            return;
        };
        let scope = shape.scope(&expr.leaves()).unwrap_or(ROOT);
        let alias = shape.add_variable(
            Some(Term::name(name)),
            Role::Alias,
            if shape.dims[scope].is_block { scope } else { shape.block_around(scope) },
            0,
        );
        shape.names.push((name.into(), Tree::Leaf(alias)));
        aliases.push((alias, expr));
    };
    for rule in rules.iter_mut() {
        let Rule::Compare(left, _, right) = rule else { continue };
        let mut sides = vec![right, left];
        while let Some(side) = sides.pop() {
            if let Some(Term::Name(name, indices)) = side.argument_of(Function::Len)
                && indices[..] == [Index::At(0)]
                && matches!(shape.find(name), Some((Tree::List(..), _)))
            {
                let alias = side.to_string();
                declare(shape, &alias, &Term::name(name).each().length());
                *side = Term::Name(alias, Vec::new());
            }
            match side {
                Term::Binary(_, left, right) => sides.extend([&mut **right, &mut **left]),
                Term::Call(_, arguments) => sides.extend(arguments),
                _ => {}
            }
        }
    }
    for rule in rules.iter() {
        let Rule::Compare(left, Relation::Equal, right) = rule else { continue };
        for (side, other) in [(left, right), (right, left)] {
            if let Term::Name(name, indices) = side
                && indices.is_empty()
                && name != "i"
            {
                declare(shape, name, other);
            }
        }
    }
    aliases
}
