//! A design problem's input: the constructor's arguments, and then a list of calls.
//!
//! A call is a row with one alternative for each method. Methods share the arguments that they
//! name alike, so `sorted(time)` speaks of all calls, and one method is asked for another's keys.

use serde_json::Value;

use super::arguments::{self, Builder};
use super::expr::{Datum, Expr};
use super::shape::{Calls, Method, ROOT, Role, Shape, Tree};
use super::values::Values;
use crate::input::spec::{Rule, Term};
use crate::interface::{Class, Type};

/// The constructor is the first of the `methods`, and its arguments are the first of the `params`.
pub fn shape(params: &[(String, Type)], methods: &[Method], rules: &[Rule], examples: &[&[Value]]) -> Shape {
    let calls: Vec<(&str, &[Value])> = examples.iter().filter_map(|example| Class::calls(example)).flatten().collect();
    let mut builder = Builder { shape: Shape::new(), rules };
    let name = Class::PARAMETERS[0];
    let count = builder.shape.add_variable(Some(Term::name(name).length()), Role::Length, ROOT, 0);
    let dim = builder.shape.add_dimension(ROOT, Expr::Variable(count), false);
    let chooser = builder.shape.add_variable(Some(Term::name(name)), Role::Alternative, dim, 0);
    for (at, (name, kind)) in params.iter().enumerate() {
        let given = |(called, args): &(&str, &'_ [Value])| {
            let method = methods.iter().find(|method| method.name == *called)?;
            method.params.iter().position(|&param| param == at).filter(|&place| place < args.len())
        };
        let seen = calls.iter().filter_map(|call| Some(&call.1[given(call)?])).collect();
        let takers = methods.iter().skip(1).zip(0..).filter(|(method, _)| method.params.contains(&at));
        let takers: Vec<i128> = takers.map(|(_, number)| number).collect();
        let first = builder.shape.variables.len();
        builder.add(name, kind, if takers.is_empty() { ROOT } else { dim }, seen);
        for variable in builder.shape.variables[first..].iter_mut().filter(|_| !takers.is_empty()) {
            variable.only_in = Some((chooser, takers.clone()));
        }
    }
    builder.shape.names.push((name.into(), Tree::List(dim, Tree::Leaf(chooser).into())));
    Shape { calls: Some(Calls { methods: methods.to_vec(), params: params.len(), chooser }), ..builder.shape }
}

pub fn read(shape: &Shape, design: &Calls, input: &[Value]) -> Option<Values> {
    let calls = Class::calls(input)?;
    let mut values = Values::new(shape);
    let dim = shape.variables[design.chooser].dim;
    values.rows[dim].add_list(calls.len() - 1);
    values.set(shape.dims[dim].count.variable()?, 0, Datum::Number(calls.len() as i128 - 1));
    let constructor = design.methods.first()?;
    for (at, (name, args)) in calls.into_iter().enumerate() {
        let number =
            design.methods.iter().position(|method| method.name == name && method.params.len() == args.len())?;
        let method = &design.methods[number];
        let row = at.saturating_sub(1);
        // The constructor is called first, and never again.
        if (number == 0) != (at == 0) {
            return None;
        }
        for (&param, value) in method.params.iter().zip(args) {
            arguments::store(shape, &mut values, &shape.names[param].1, value, row)?;
        }
        if at > 0 {
            values.set(design.chooser, row, Datum::Number(number as i128 - 1));
            for other in (constructor.params.len()..design.params).filter(|param| !method.params.contains(param)) {
                leave_out(&mut values, &shape.names[other].1, row);
            }
        }
    }
    Some(values)
}

fn leave_out(values: &mut Values, tree: &Tree, row: usize) {
    match tree {
        Tree::Leaf(var) => values.set(*var, row, Datum::Absent),
        Tree::List(dim, _) => values.rows[*dim].add_list(0),
        Tree::Columns(columns) => columns.iter().for_each(|column| leave_out(values, column, row)),
    }
}

pub fn write(shape: &Shape, calls: &Calls, values: &Values) -> Vec<Value> {
    let chosen = values.columns[calls.chooser].iter().enumerate();
    let later = chosen.filter_map(|(row, chosen)| Some((calls.methods.get(chosen.number()? as usize + 1)?, row)));
    let call = |(method, row): (&Method, usize)| {
        let args = method.params.iter().map(|&param| arguments::write(shape, values, &shape.names[param].1, row));
        (Value::from(&*method.name), args.collect::<Value>())
    };
    let (names, args): (Vec<_>, Vec<_>) =
        calls.methods.first().map(|first| (first, 0)).into_iter().chain(later).map(call).unzip();
    vec![names.into(), args.into()]
}
