//! The arguments of a design problem's methods: named by the statement, and typed by the examples.

use serde_json::Value;

use crate::input::{Form, Input, Method};
use crate::interface::{Class, Type};
use crate::page::{self, Block, Section};
use crate::text::pattern;

/// The type and the name that the story gives each argument of a method, or none.
fn declared(page: &[(Section, Block)], method: &str, count: usize) -> Vec<(String, String)> {
    let story = page.iter().filter(|(section, _)| *section == Section::Story).filter_map(|(_, block)| block.line());
    let argument = |text: &str| {
        let found = pattern(r"^ *(?:(.*?)[ *&]+)?([A-Za-z_]\w*)(?:\[\])* *$").captures(text)?;
        Some((found.get(1).map_or("", |kind| kind.as_str()).to_owned(), found[2].to_owned()))
    };
    let mut lists: Vec<Vec<(String, String)>> = Vec::new();
    for line in story.map(page::plain) {
        for call in
            pattern(r"(\w+) ?\(([^()]*)\)").captures_iter(&line).filter(|call| call[1].eq_ignore_ascii_case(method))
        {
            lists.extend(call[2].split(',').map(argument).collect::<Option<Vec<_>>>());
        }
    }
    // A declaration has types, and a mention in passing has none.
    lists.into_iter().filter(|list| list.len() == count).min_by_key(|list| list[0].0.is_empty()).unwrap_or_default()
}

/// The form, and what the statement calls each of its parameters. Fails with a method whose arguments have no one type.
pub fn form(class: &Class, page: &[(Section, Block)], examples: &[Input]) -> Result<(Form, Vec<String>), String> {
    let calls: Vec<_> = examples.iter().filter_map(|input| Class::calls(input.arguments()?)).flatten().collect();
    let mut params = Vec::<(String, Type)>::new();
    let mut written = Vec::<String>::new();
    let mut methods = Vec::<Method>::new();
    for (name, count) in &class.methods {
        let declared = declared(page, name, *count);
        let mut positions = Vec::new();
        for at in 0..*count {
            let seen: Vec<&Value> =
                calls.iter().filter(|(called, _)| called == name).filter_map(|(_, args)| args.get(at)).collect();
            let (kind, word) = declared.get(at).cloned().unwrap_or((String::new(), format!("{name}_{}", at + 1)));
            let fits = |kind: &Type| seen.iter().all(|value| kind.fit(value).is_some());
            let node = Type::try_from(kind).ok().filter(|kind| kind.node().is_some() && fits(kind));
            let kind = node.or_else(|| Type::of(&seen)).ok_or(name)?;
            // The constructor's arguments have one value, and the others one in each call, so they are never shared.
            let mut shareable =
                methods.first().map_or(params.len(), |constructor| constructor.params.len())..params.len();
            let shared = shareable
                .find(|other| written[*other] == word && params[*other].1 == kind && !positions.contains(other));
            positions.push(shared.unwrap_or(params.len()));
            if shared.is_none() {
                let is_taken = written.contains(&word) || word == Class::PARAMETERS[0];
                params.push((if is_taken { format!("{name}_{word}") } else { word.clone() }, kind));
                written.push(word);
            }
        }
        methods.push(Method { name: name.clone(), params: positions });
    }
    Ok((Form::Calls(params, methods), written))
}
