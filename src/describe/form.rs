//! What an input is made of, before any rule: a layout of lines, or parameters with their types.

use serde_json::Value;

use super::description::Description;
use super::{class, layout};
use crate::error::{Error, Result};
use crate::input::{Form, Input};
use crate::interface::{Conventions, Param, Type};
use crate::page::{Block, Section};
use crate::problem::{CONFIG_FILE, Problem, WrittenLine};
use crate::text;

/// An error about a line that the user wrote.
pub fn placed(problem: &Problem, line: Option<&WrittenLine>, message: String) -> Error {
    let config = problem.dir.join(CONFIG_FILE);
    let Some(line) = line else { return Error::new(message).in_file(&config) };
    let error = Error::new(format!("`{}`: {message}", text::cut(line.text.trim(), 60)));
    line.number.map_or(error.clone(), |number| error.in_file(&config).at(number, 1))
}

/// A description that has no claim yet.
pub fn describe(problem: &Problem, page: &[(Section, Block)], examples: Vec<Input>) -> Result<Description> {
    let layout = problem.input.as_ref().and_then(|input| input.layout.as_ref());
    let Some(function) = problem.interface.function() else {
        if let Some(lines) = layout {
            let form = Form::Layout(text::list(lines.iter().map(|line| &line.text), "\n"));
            return Ok(Description::new(form, Vec::new(), Conventions::NONE, examples));
        }
        let read = layout::read(page, &examples).ok_or_else(|| nothing_to_go_by(problem))?;
        let mut description = Description::new(Form::Layout(read.text), Vec::new(), Conventions::NONE, examples);
        description.layout_is_guessed = !read.is_sure;
        description.fields = read.fields;
        description.layout_rules = read.rules;
        return Ok(description);
    };
    if let Some(lines) = layout {
        let message = "a layout is for standard input, and this problem has parameters; remove one of them";
        return Err(placed(problem, lines.first(), message.into()));
    }
    let (form, names) = match &function.class {
        Some(class) => class::form(class, page, &examples).map_err(|method| {
            Error::new(format!("an argument of `{method}` has different types in the cases; write a generator"))
                .in_file(&problem.dir)
        })?,
        None => {
            let typed = function.params.iter().enumerate().map(|(at, param)| typed(param, at, &examples));
            let typed = typed.collect::<Result<_>>().map_err(|error| error.in_file(&problem.dir))?;
            (Form::Parameters(typed), function.params.iter().map(|param| param.name.clone()).collect())
        }
    };
    Ok(Description::new(form, names, function.conventions, examples))
}

fn nothing_to_go_by(problem: &Problem) -> Error {
    if let Some(cause) = &problem.unreadable {
        return cause.clone();
    }
    let first_step = if problem.cases.is_empty() { "add an example" } else { "add a case of under 64 KiB" };
    let advice = format!(
        "{first_step} with `rj add`, write a `layout` under [input] in judge.toml, or put a gen.py beside the source"
    );
    Error::new(format!("there is no way to make inputs; {advice}")).in_file(&problem.dir)
}

fn typed(param: &Param, at: usize, examples: &[Input]) -> Result<(String, Type)> {
    let seen: Vec<&Value> = examples.iter().filter_map(|input| input.arguments()?.get(at)).collect();
    // A case that was added later may need wider numbers than the statement's examples do.
    let nodes = param.likely().filter(|kind| kind.node().is_some());
    match param.kind.as_ref().or(nodes).cloned().or_else(|| Type::of(&seen)) {
        Some(kind) => Ok((formal_name(&param.name, at), kind)),
        None => Err(Error::new(format!("`{}` has different types in the cases; state it under [[param]]", param.name))),
    }
}

/// A table's header may be a phrase with the name in brackets, or no name at all.
pub fn formal_name(header: &str, at: usize) -> String {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let words = header.split(|c| !is_part(c)).filter(|word| word.starts_with(|c: char| !c.is_numeric()));
    words.max_by_key(|word| (word.is_ascii(), word.len())).map_or_else(|| format!("argument{}", at + 1), String::from)
}
