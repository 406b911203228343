//! What `judge.toml` and the statement say of the input.

use serde_json::Value;

use super::description::Description;
use super::{class, layout, queries};
use crate::decode;
use crate::error::{Error, Result};
use crate::input::{self, Flaw, Form, Input, Kind, Model, Role};
use crate::interface::{Bound, Class, Origin, Param, Span, Type};
use crate::problem::{CONFIG_FILE, Problem, WrittenLine};
use crate::statement::{self, Holds, Nodes, Subject};
use crate::text;

/// The description without the statement or any guessed constraint. `extra` lines are from the command line.
pub fn stated(problem: &Problem, examples: Vec<Input>, extra: &[String]) -> Result<Description> {
    let written = problem.input.clone().unwrap_or_default();
    let function = problem.interface.function();
    let (form, names) = match function.and_then(|function| function.class.as_ref()).filter(|_| written.layout.is_none())
    {
        Some(class) => class::form(class, &page(problem)?, &examples).map_err(|method| {
            Error::new(format!("the cases give an argument of `{method}` no one type; write a generator"))
                .in_file(&problem.dir)
        })?,
        None => (
            form(problem, written.layout.as_deref(), &examples)?,
            problem.interface.params().iter().map(|param| param.name.clone()).collect(),
        ),
    };
    let loose = |text: String| WrittenLine { text, number: None };
    let mut lines: Vec<WrittenLine> = problem
        .interface
        .params()
        .iter()
        .flat_map(|param| bounds_of(param, problem.interface.params()))
        .map(loose)
        .collect();
    lines.extend(written.constraints.into_iter().chain(extra.iter().cloned().map(loose)));
    lines.iter_mut().for_each(|line| line.text = input::without_comment(&line.text).trim().into());
    lines.retain(|line| !line.text.is_empty());
    let layout_is_guessed = written.layout.is_none() && matches!(form, Form::Layout(_));
    let mut description = Description {
        form,
        layout_is_guessed,
        names,
        is_thorough: function.is_some_and(|function| function.origin == Origin::Examples),
        stated: Vec::new(),
        read: Vec::new(),
        unread: Vec::new(),
        guesses: Vec::new(),
        examples,
    };
    // A line that is not formal may be one of a statement's phrases, and then its reading takes its place.
    for _ in 0..=lines.len() {
        description.stated.clone_from(&lines);
        match description.model([].iter()) {
            Ok(_) => break,
            Err(Flaw::Layout(at, message)) => {
                return Err(placed(problem, written.layout.iter().flatten().nth(at), message));
            }
            Err(Flaw::Constraint(at, message)) => match phrase(&description, &lines[at].text) {
                Some(formal) => {
                    let number = lines[at].number;
                    lines.splice(at..=at, formal.into_iter().map(|text| WrittenLine { text, number }));
                }
                None => return Err(placed(problem, lines.get(at), message)),
            },
        }
    }
    Ok(description)
}

pub fn placed(problem: &Problem, line: Option<&WrittenLine>, message: String) -> Error {
    match line.map(|line| (line.text.trim(), line.number)) {
        Some((text, Some(number))) => Error::new(format!("`{}`: {message}", text::cut(text, 60)))
            .in_file(&problem.dir.join(CONFIG_FILE))
            .at(number, 1),
        Some((text, None)) => Error::new(format!("`{}`: {message}", text::cut(text, 60))),
        None => Error::new(message).in_file(&problem.dir.join(CONFIG_FILE)),
    }
}

fn form(problem: &Problem, layout: Option<&[WrittenLine]>, examples: &[Input]) -> Result<Form> {
    let params = problem.interface.params();
    match layout {
        Some(lines) if params.is_empty() => Ok(Form::Layout(text::list(lines.iter().map(|line| &line.text), "\n"))),
        Some(lines) => Err(placed(
            problem,
            lines.first(),
            "a layout is for standard input, and this problem has parameters; remove one of them".into(),
        )),
        None if params.is_empty() => {
            let texts: Vec<&str> = examples.iter().filter_map(Input::text).collect();
            let advice = "add an example with `rj add`, write a `layout` under [input] in judge.toml, or put a gen.py beside the source";
            layout::guess(&texts)
                .map(|layout| Form::Layout(queries::split(layout, examples)))
                .ok_or_else(|| Error::new(format!("there is no way to make inputs; {advice}")).in_file(&problem.dir))
        }
        None => {
            let typed = |(at, param): (usize, &Param)| {
                let seen: Vec<&Value> = examples.iter().filter_map(|input| input.arguments()?.get(at)).collect();
                let mixed = || {
                    Error::new(format!("the cases give `{}` no one type; state it under [[param]]", param.name))
                        .in_file(&problem.dir)
                };
                // A case that was added later may need wider numbers than the statement's examples do.
                let nodes = param.likely().filter(|kind| kind.node().is_some());
                let kind = param.kind.as_ref().or(nodes).cloned().or_else(|| Type::of(&seen));
                Ok((formal_name(&param.name, at), kind.ok_or_else(mixed)?))
            };
            params.iter().enumerate().map(typed).collect::<Result<_>>().map(Form::Parameters)
        }
    }
}

/// A table's header may be a phrase with the name in brackets, or no name at all.
fn formal_name(header: &str, at: usize) -> String {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let words = header.split(|c| !is_part(c)).filter(|word| word.starts_with(|c: char| !c.is_numeric()));
    words.max_by_key(|word| (word.is_ascii(), word.len())).map_or_else(|| format!("argument{}", at + 1), String::from)
}

/// The keys of a `[[param]]` as constraints.
fn bounds_of(param: &Param, params: &[Param]) -> Vec<String> {
    let name = &param.name;
    let bound = |bound: &Bound| match bound {
        Bound::Whole(number) => number.to_string(),
        Bound::Real(number) => format!("{number:?}"),
        Bound::Tied(other, offset) => {
            let has_length =
                params.iter().any(|own| own.name == *other && own.kind.as_ref().is_some_and(|kind| kind.levels() > 0));
            (if has_length { format!("len({other})") } else { other.clone() })
                + &if *offset == 0 { String::new() } else { format!(" + {offset}") }
        }
    };
    let chain = |subject: String, span: &Option<Span>| {
        span.as_ref().map(|span| match span.low == span.high {
            true => format!("{subject} == {}", bound(&span.low)),
            false => format!("{} <= {subject} <= {}", bound(&span.low), bound(&span.high)),
        })
    };
    let each = |depth: usize| format!("{name}{}", "[i]".repeat(depth));
    let kind = param.kind.as_ref().unwrap_or(&Type::Int);
    let properties = [(param.distinct, "distinct"), (param.sorted, "sorted"), (param.permutation, "permutation")];
    let lines = [
        chain(format!("len({name})"), &param.len),
        chain(name.clone(), &param.range),
        param.chars.as_ref().map(|chars| format!("chars({name}, {})", Value::from(&*chars.written))),
        param.values.as_ref().map(|values| format!("{name} in {{{}}}", text::list(values, ", "))),
        param.rectangular.then(|| format!("len({name}[i]) == len({name}[0])")),
        (*kind.leaf() == Type::Char).then(|| format!("len({}) == 1", each(kind.depth()))),
    ];
    let inner = (1..kind.levels()).filter_map(|depth| chain(format!("len({})", each(depth)), &param.item_len));
    let properties =
        properties.into_iter().filter(|(is_stated, _)| *is_stated).map(|(_, property)| format!("{property}({name})"));
    lines.into_iter().flatten().chain(inner).chain(properties).collect()
}

fn subjects(description: &Description) -> Vec<Subject> {
    let Ok(Model { shape, .. }) = Model::new(&description.form, &[], &description.examples) else { return Vec::new() };
    let subject = |(at, (formal, tree)): (usize, &(String, input::Tree))| {
        let variable = &shape.variables[*tree.leaves().first()?];
        let holds = match variable.kind {
            Kind::Text => Holds::Text,
            Kind::Truth => Holds::Truths,
            _ => Holds::Numbers,
        };
        let name = description.names.get(at).unwrap_or(formal).clone();
        let kind = description.form.params().get(at).map(|(_, kind)| kind);
        let nodes =
            kind.and_then(Type::node).map(|node| if *node == Type::TreeNode { Nodes::Tree } else { Nodes::List });
        let line = shape.layout.as_ref().map(|_| variable.line);
        (variable.role == Role::Written || (shape.calls.is_some() && formal == Class::PARAMETERS[0])).then(|| Subject {
            name,
            formal: formal.clone(),
            holds,
            depth: kind.map_or(shape.depth(variable.dim), Type::depth),
            nodes,
            line,
        })
    };
    shape.names.iter().enumerate().filter_map(subject).collect()
}

fn phrase(description: &Description, line: &str) -> Option<Vec<String>> {
    let parses = |formal: &str| Model::new(&description.form, &lines_of(formal), &description.examples).is_ok();
    let read = statement::read_lines(&[line], &subjects(description), &parses).pop()?;
    // A formal line with a slip in it must not pass for a phrase.
    let is_prose =
        line.split_whitespace().filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1).count() > 2
            || line.contains(|c| ('가'..='힣').contains(&c));
    Some(read.constraints).filter(|formal| {
        is_prose && read.understood && read.sure && !formal.is_empty() && !formal.iter().any(|own| own == line)
    })
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

/// The statement, or nothing.
fn page(problem: &Problem) -> Result<String> {
    problem.statement.as_ref().map_or(Ok(String::new()), |path| Ok(text::nfc(&decode::read_source(path)?).to_string()))
}

pub fn all_hold(description: &Description, lines: &[String]) -> bool {
    Model::new(&description.form, lines, &description.examples)
        .is_ok_and(|model| description.examples.iter().all(|input| model.admit(input).is_some()))
}

/// Adds what the README says, as far as the examples and the stated constraints agree with it.
pub fn add_statement(problem: &Problem, description: &mut Description) -> Result<()> {
    if problem.statement.is_none() {
        return Ok(());
    }
    let holds = |lines: &str| all_hold(description, &lines_of(lines));
    let lines = statement::read(&page(problem)?, &subjects(description), &holds);
    let Ok(stated) = description.model([].iter()) else { return Ok(()) };
    for line in lines {
        let mut understood = line.understood;
        let is_sure = line.sure && line.understood;
        for text in line.constraints.into_iter().filter(|text| !stated.overrules(text)) {
            let known = description.known();
            if !all_hold(description, &[&known[..], std::slice::from_ref(&text)].concat()) {
                understood = false;
            } else if !known.contains(&text) {
                description.read.push((text, is_sure));
            }
        }
        let why =
            line.contradicted.first().map_or(String::new(), |reading| format!(" (an example contradicts `{reading}`)"));
        let unread = text::cut(&line.text, 300) + &why;
        description.unread.extend((!understood && !description.unread.contains(&unread)).then_some(unread));
    }
    Ok(())
}
