//! A shape with its constraints: the one description that checks, makes, shrinks and mutates inputs.

use serde_json::Value;

use super::expr::{Datum, Expr, VarId};
use super::interval::{HUGE, Interval};
use super::rule::{Rule, compared};
use super::shape::{Method, ROOT, Role, Shape, Tree};
use super::syntax::{self, Claim, Index, Relation, Term};
use super::values::{Evaluator, Place, Values};
use super::{arguments, calls, kinds, layout, lines, meaning, ranges};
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

/// What is wrong with a description. Lines count from 0.
#[derive(Debug)]
pub enum Flaw {
    Layout(usize, String),
    Constraint(usize, String),
}

#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    pub rules: Vec<Rule>,
    /// For each rule, the position of the constraint that it comes from.
    pub origins: Vec<usize>,
    /// What each variable can be, all constraints considered.
    pub ranges: Vec<Interval>,
    /// What each alias stands for.
    aliases: Vec<(VarId, Expr)>,
    parameters: usize,
}

impl Model {
    /// The examples only settle the types that the constraints leave open.
    pub fn new(form: &Form, constraints: &[String], examples: &[Input]) -> Result<Self, Flaw> {
        let mut claims = Vec::new();
        for (at, line) in constraints.iter().enumerate() {
            claims.extend(
                syntax::claims(line)
                    .map_err(|message| Flaw::Constraint(at, message))?
                    .into_iter()
                    .map(|claim| (at, claim)),
            );
        }
        let (origins, mut claims): (Vec<usize>, Vec<Claim>) = claims.into_iter().unzip();
        let mut shape = shape_of(form, &claims, examples)?;
        let parameters = shape.names.len();
        let aliases = add_aliases(&mut shape, &mut claims);
        let mut model = Self {
            ranges: ranges::natural(&shape),
            shape,
            rules: Vec::new(),
            origins: Vec::new(),
            aliases,
            parameters,
        };
        for (claim, at) in claims.iter().zip(origins) {
            let rules = meaning::rules(&model.shape, claim).map_err(|message| Flaw::Constraint(at, message))?;
            model.add(rules, at)?;
        }
        for (alias, expr) in model.aliases.clone() {
            model.add(
                compared(&model.shape, Expr::Variable(alias), Relation::Equal, expr).into_iter().collect(),
                model.origins.last().copied().unwrap_or(0),
            )?;
        }
        for at in 0..model.rules.len() {
            let mut rule = model.rules[at].clone();
            let implied = ranges::implied(&model.shape, &mut rule, &model.rules, &model.ranges);
            model.rules[at] = rule;
            model.add(implied, model.origins[at])?;
        }
        Ok(model)
    }

    fn add(&mut self, rules: Vec<Rule>, origin: usize) -> Result<(), Flaw> {
        self.rules.extend(rules);
        self.origins.resize(self.rules.len(), origin);
        let possible = ranges::propagate(&mut self.ranges, self.rules.iter());
        possible.then_some(()).ok_or_else(|| {
            Flaw::Constraint(
                origin,
                "no input can meet this together with the other constraints; correct one of them".into(),
            )
        })
    }

    /// Fails with the line of the input, from 0, and how it departs from the shape.
    pub fn read(&self, input: &Input) -> Result<Values, (usize, String)> {
        let mut values = match (input, &self.shape.layout, &self.shape.calls) {
            (Input::Text(text), Some(layout), _) => lines::read(&self.shape, layout, text)?,
            (Input::Arguments(args), _, Some(own)) => calls::read(&self.shape, own, args)
                .ok_or((0, "its calls are not those of the examples' methods".to_owned()))?,
            (Input::Arguments(args), None, _) if args.len() == self.parameters => {
                arguments::read(&self.shape, args).map_err(|message| (0, message))?
            }
            _ => return Err((0, "it is of another style".into())),
        };
        for (alias, expr) in &self.aliases {
            let (dim, scope) = (self.shape.variables[*alias].dim, self.shape.scope(&expr.leaves()).unwrap_or(ROOT));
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
        if let Some(own) = &self.shape.calls {
            return Input::Arguments(calls::write(&self.shape, own, values));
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

    /// The position of each constraint that the values break, with the values at fault if they are few.
    pub fn broken<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = (usize, Option<String>)> + 'a {
        let evaluator = Evaluator::new(&self.shape, values, &[]);
        self.rules.iter().zip(&self.origins).filter_map(move |(rule, &origin)| {
            let place = rule.broken_at(&evaluator)?;
            let vars = match rule {
                Rule::Compare(comparison) => comparison.leaves().into_iter().filter_map(Expr::variable).collect(),
                Rule::OneOf(var, _) | Rule::Chars(var, _) | Rule::Matches(var, _) | Rule::DistinctChars(var) => {
                    vec![*var]
                }
                _ => Vec::new(),
            };
            let shown = vars.into_iter().filter_map(|var| {
                let variable = &self.shape.variables[var];
                let value =
                    lines::show(variable.kind, values.get(var, values.row_in(&self.shape, variable.dim, place)?));
                Some(format!("{} = {}", variable.name, crate::text::cut(&value, 30)))
            });
            Some((origin, Some(crate::text::list(shown, ", ")).filter(|shown| !shown.is_empty())))
        })
    }

    /// The values of an input that has the shape and meets every constraint.
    pub fn admit(&self, input: &Input) -> Option<Values> {
        self.read(input).ok().filter(|values| self.broken(values).next().is_none())
    }

    /// What the constraints alone say of each variable, without what its kind implies.
    pub fn stated_ranges(&self) -> Vec<Interval> {
        let mut ranges = vec![Interval::ANY; self.ranges.len()];
        ranges::propagate(&mut ranges, self.rules.iter());
        ranges
    }

    /// Whether the constraint only puts fixed bounds on variables that have both of theirs already.
    pub fn overrules(&self, constraint: &str) -> bool {
        let stated = self.stated_ranges();
        let is_closed = |var: &VarId| stated[*var].low > -HUGE && stated[*var].high < HUGE;
        let is_settled = |rule: &Rule| match rule {
            Rule::Compare(own) => {
                own.relation.is_order() && matches!(own.leaves()[..], [Expr::Variable(var)] if is_closed(var))
            }
            Rule::Chars(var, _) => self.rules.iter().any(|rule| matches!(rule, Rule::Chars(own, _) if own == var)),
            _ => false,
        };
        self.rules_of(constraint).is_some_and(|rules| rules.iter().all(is_settled))
    }

    /// The rules of a further constraint, on this model's shape.
    pub fn rules_of(&self, constraint: &str) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        for claim in syntax::claims(constraint).ok()? {
            rules.extend(meaning::rules(&self.shape, &claim).ok()?);
        }
        Some(rules)
    }
}

fn shape_of(form: &Form, claims: &[Claim], examples: &[Input]) -> Result<Shape, Flaw> {
    let arguments: Vec<&[Value]> = examples.iter().filter_map(Input::arguments).collect();
    match form {
        Form::Layout(text) => {
            let mut shape = layout::parse(text).map_err(|(line, message)| Flaw::Layout(line, message))?;
            let texts: Vec<&str> = examples.iter().filter_map(Input::text).collect();
            kinds::settle(&mut shape, claims, &texts);
            Ok(shape)
        }
        Form::Parameters(params) => Ok(arguments::shape(params, claims, &arguments)),
        Form::Calls(params, methods) => Ok(calls::shape(params, methods, claims, &arguments)),
    }
}

/// Makes a variable of each new name that is said to equal something, and of `len(g[0])`, which is
/// how statements name the length that all rows share.
fn add_aliases(shape: &mut Shape, claims: &mut [Claim]) -> Vec<(VarId, Expr)> {
    let mut aliases = Vec::new();
    let mut declare = |shape: &mut Shape, name: &str, meaning: &Term| {
        let Some(expr) =
            meaning::number(shape, meaning).ok().filter(|expr| !expr.leaves().is_empty() && shape.find(name).is_none())
        else {
            return;
        };
        let scope = shape.scope(&expr.leaves()).unwrap_or(ROOT);
        let alias = shape.add_variable(
            name.into(),
            Role::Alias,
            if shape.dims[scope].is_block { scope } else { shape.block_around(scope) },
            0,
        );
        shape.names.push((name.into(), Tree::Leaf(alias)));
        aliases.push((alias, expr));
    };
    for claim in claims.iter_mut() {
        let Claim::Compare(left, _, right) = claim else { continue };
        let mut sides = vec![right, left];
        while let Some(side) = sides.pop() {
            if let Term::Call(function, arguments) = side
                && let [Term::Name(name, indices)] = &arguments[..]
                && function == "len"
                && indices[..] == [Index::At(0)]
                && matches!(shape.find(name), Some((Tree::List(..), _)))
            {
                let (alias, each) = (
                    format!("len({name}[0])"),
                    Term::Name(name.clone(), vec![Index::Every { letter: 'i', offset: 0 }]),
                );
                declare(shape, &alias, &Term::Call("len".into(), vec![each]));
                *side = Term::Name(alias, Vec::new());
            }
            match side {
                Term::Binary(_, left, right) => sides.extend([&mut **right, &mut **left]),
                Term::Call(_, arguments) => sides.extend(arguments),
                _ => {}
            }
        }
    }
    for claim in claims.iter() {
        let Claim::Compare(left, Relation::Equal, right) = claim else { continue };
        for (own, other) in [(left, right), (right, left)] {
            if let Term::Name(name, indices) = own
                && indices.is_empty()
                && name != "i"
            {
                declare(shape, name, other);
            }
        }
    }
    aliases
}
