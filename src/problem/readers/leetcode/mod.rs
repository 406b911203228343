//! A LeetCode statement, as LeetHub, LeetSync, leetcode-sync, leetgo and the plug-in for VS Code save it.

mod wording;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use self::wording::Wording;

use super::reading::not_judged;
use super::{Folder, Reader, Reading, Single};
use crate::check::{AnyOrder, Comparison, Tolerance};
use crate::error::{Error, Result};
use crate::interface::{self, Answer, Class, Conventions, Function, Linked, Param, Type};
use crate::language::Languages;
use crate::page::{self, Block, Section};
use crate::problem::case::{Case, Data};
use crate::problem::config::LimitKeys;
use crate::problem::example::{self, Example};
use crate::problem::parts::stem;
use crate::{decode, files, text};

/// A collection may keep the English statement beside a translation.
const NAMES: [&str; 5] = ["README_EN.md", "README.md", "readme.md", "Readme.md", "question.md"];
/// leetgo's cases, to which its user may have added.
const CASES: &str = "testcases.txt";
/// The same tools save database problems, and those of GeeksforGeeks.
const OTHERS: [&str; 4] = ["+-----", "geeksforgeeks", "Your Task", "Expected Time Complexity"];
pub const TOLERANCE: f64 = 1e-5;

pub struct Statement {
    path: PathBuf,
    title: String,
    wording: Wording,
    /// The cases that cannot be read, where leetgo's file has others.
    unread: Vec<String>,
    /// The error completes "cannot read the examples: …".
    examples: Result<Vec<Example>, String>,
}

/// Each source whose statement is in its own header, or in a page of the same name. Editors' plug-ins keep many in a folder.
pub fn singles<'a>(dir: &'a Path, languages: &'a Languages) -> impl Iterator<Item = Single> + 'a {
    let has_own_statement = dir.join(CASES).is_file() || Statement::find(dir, None).is_some();
    let mut by_stem: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for file in files::children(dir).unwrap_or_default().into_iter().filter(|_| !has_own_statement) {
        if languages.for_file(&file.path).is_some() {
            by_stem.entry(stem(&file.path)).or_default().push(file.path);
        }
    }
    by_stem.into_iter().filter_map(|(name, sources)| {
        let page = Some(sources[0].with_extension("md")).filter(|page| page.is_file());
        let statement = page.iter().chain(&sources).find_map(|path| Statement::read(path, None, &name))?;
        Some(Single { name, sources, reader: Some(Box::new(statement)) })
    })
}

impl Statement {
    /// `named` is looked at in place of the usual files.
    pub fn find(dir: &Path, named: Option<&Path>) -> Option<Self> {
        let own_cases = decode::read_text(&dir.join(CASES)).ok().filter(|text| text.contains("input:"));
        let usual = || NAMES.iter().map(|name| dir.join(name)).find(|path| path.is_file());
        // Without a page, leetgo puts the statement at the top of the source.
        let is_solution = |path: &PathBuf| !page::is_page(path) && stem(path).eq_ignore_ascii_case("solution");
        let in_source = || files::children(dir).ok()?.into_iter().map(|file| file.path).find(is_solution);
        let without_page = || own_cases.as_ref().map(|_| in_source().unwrap_or(dir.join(CASES)));
        let path = named.map(Path::to_owned).or_else(usual).or_else(without_page)?;
        Self::read(&path, own_cases, &files::file_name(dir))
    }

    fn read(path: &Path, own_cases: Option<String>, title: &str) -> Option<Self> {
        let saved = if path.ends_with(CASES) { String::new() } else { page::text_of(path).ok()? };
        let page = ["<!-- description:end", "\n## Solution"]
            .iter()
            .fold(&*saved, |page, end| page.split(end).next().unwrap_or(page));
        let has_marked_label = ["Input", "输入"].iter().any(|label| page.contains(&format!(">{label}")));
        let names_the_site = ["leetcode.c", "leetcode-cn.c", "@lc app="].iter().any(|mark| page.contains(mark));
        if !(has_marked_label || own_cases.is_some() || names_the_site)
            || OTHERS.iter().any(|mark| page.contains(mark))
            || title.ends_with("GFG")
        {
            return None;
        }
        let blocks = page::blocks(page);
        // Other sites have an Input too, as a section of the statement.
        let has_input_section = page::sections(&blocks).iter().any(|(section, _)| *section == Section::Input);
        if !names_the_site && has_input_section && page::is_statement(&blocks) {
            return None;
        }
        let text = example::tidied(&plain_text(blocks));
        let shown = example::labelled(&text);
        // A repository's own README may quote an example, and has the problems below it.
        let is_index = || {
            !has_marked_label
                && own_cases.is_none()
                && page::is_page(path)
                && !text.contains("Example 1")
                && !text.contains("示例")
        };
        if (shown.is_empty() && own_cases.is_none()) || is_index() {
            return None;
        }
        let mut unread = Vec::new();
        let examples = examples(&shown, own_cases.as_deref(), &mut unread);
        Some(Self { path: path.into(), title: title.into(), wording: Wording::of(&text), examples, unread })
    }
}

fn plain_text(blocks: Vec<Block>) -> String {
    let text = |block: Block| match block {
        Block::Line(line) => Some(line.text),
        Block::Code(text) => Some(text),
        Block::Table(_) => None,
    };
    text::list(blocks.into_iter().filter_map(text), "\n")
}

fn examples(
    shown: &[(&str, Option<&str>)],
    own_cases: Option<&str>,
    unread: &mut Vec<String>,
) -> Result<Vec<Example>, String> {
    let answered = shown.iter().filter(|(_, output)| output.is_some());
    // A word with its top bit set is negative in some languages, and not in others.
    let has_top_bit = |text: &str| text::pattern(r"\b1[01]{31}\b(?:\)|$)").is_match(text);
    let answered = answered.filter(|(input, output)| !has_top_bit(input) && !output.is_some_and(has_top_bit));
    let mut all = Vec::new();
    for ((input, output), number) in answered.zip(1..) {
        match Example::read(input, *output) {
            Ok(example) => all.push(example),
            // leetgo's file has the examples too, so the problem can still be judged.
            Err(_) if own_cases.is_some() => unread.push(format!("example {number} of the statement")),
            Err(why) => return Err(why),
        }
    }
    for (case, number) in own_cases.into_iter().flat_map(|text| text.split("input:").skip(1)).zip(1..) {
        let Some((input, output)) = case.split_once("output:").filter(|(_, output)| !output.trim().is_empty()) else {
            continue;
        };
        let Ok(example) = Example::read(input, Some(output.trim())) else {
            unread.push(format!("case {number} of {CASES}"));
            continue;
        };
        if !all.iter().any(|known| known.args == example.args) {
            all.push(example);
        }
    }
    let first = all.first().ok_or("no input has an output")?;
    match all.iter().position(|other| other.args.len() != first.args.len()) {
        Some(at) => Err(format!("example {} has a different number of arguments from the first", at + 1)),
        None => Ok(all),
    }
}

impl Statement {
    /// None unless every example is one structure of the nodes that the task speaks of.
    fn linked(&self) -> Option<Linked> {
        let linked = self.wording.linked()?;
        let is_one = |example: &Example| matches!(&example.args[..], [only] if linked.kind.table_of(only).is_some());
        self.examples.as_ref().ok()?.iter().all(is_one).then_some(linked)
    }
}

impl Reader for Statement {
    fn function(&self) -> Option<Function> {
        let examples = self.examples.as_ref().ok()?;
        let param = |(at, name): (usize, &String)| {
            let values: Vec<&Value> = examples.iter().map(|example| &example.args[at]).collect();
            let seen = Param::seen(name, &values, &self.wording.task);
            if self.linked().is_some() { Param { seems: Type::of(&values), ..seen } } else { seen }
        };
        let params: Vec<Param> = examples[0].names.iter().enumerate().map(param).collect();
        let takes_nodes = params.first().and_then(Param::likely).and_then(Type::node).is_some();
        let answer = match examples[0].is_prefix {
            true => Answer::Prefix,
            false if examples[0].expected.as_ref().is_none_or(Value::is_array) => {
                self.wording.place_of_answer(takes_nodes)
            }
            false => Answer::Result,
        };
        let mut answers = examples.iter().filter_map(|example| example.expected.as_ref());
        let are_flat_arrays = answers.all(|answer| answer.is_array() && !answer[0].is_array());
        Some(Function {
            returns_a_node: are_flat_arrays && self.wording.asks_for_a_node(),
            title: self.title.clone(),
            answer,
            linked: self.linked(),
            seems_to_return: Type::of(
                &examples.iter().filter_map(|example| example.expected.as_ref()).collect::<Vec<_>>(),
            ),
            class: Class::of(
                examples.iter().filter_map(|example| Some((&example.args[..], example.expected.as_ref()?))),
            ),
            ..Function::new(params, Conventions::LEETCODE)
        })
    }

    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let limits = LimitKeys { time: Some(Duration::from_secs(10)), ..LimitKeys::default() };
        let mut reading = Reading { limits, statement: Some(self.path.clone()), ..Reading::default() };
        reading.notes.extend(not_judged(self.unread.clone(), "it is not written as values"));
        let cases = self.examples.and_then(|examples| {
            let is_prefix = examples[0].is_prefix;
            Ok((cases(examples, folder.format.interface.params(), &self.path)?, is_prefix))
        });
        let is_prefix;
        (reading.cases, is_prefix) = match cases {
            Ok(read) => read,
            Err(why) => {
                let message = format!("cannot read the examples: {why}; write the cases with `rj add`");
                return Ok(Reading { unreadable: Some(Error::new(message).in_file(&self.path)), ..reading });
            }
        };
        let values: Vec<Value> = reading.cases.iter().filter_map(|case| Some(case.call()?.expected.value())).collect();
        let answers: Vec<&Value> = values.iter().collect();
        let is_design = folder.format.interface.function().is_some_and(|function| function.class.is_some());
        let is_linked = folder.format.interface.function().is_some_and(|function| function.linked.is_some());
        let any_order = self.wording.any_order(&answers, is_prefix, is_design);
        let has_fraction = answers.iter().copied().any(interface::has_fraction);
        let tolerance = has_fraction.then(|| Tolerance { on_integers: true, ..Tolerance::either(TOLERANCE) });
        reading.comparison = Some(Comparison { tolerance, any_order, ..Comparison::default() });
        reading.tolerance_note =
            has_fraction.then(|| format!("floating-point results are accepted within {TOLERANCE:e}"));
        reading.notes.extend((any_order != AnyOrder::default()).then(|| "a result may come in any order".into()));
        reading.doubt = self.wording.doubt(is_prefix, is_design, is_linked);
        Ok(reading)
    }
}

fn cases(examples: Vec<Example>, params: &[Param], path: &Path) -> Result<Vec<Case>, String> {
    let case = |(Example { mut args, expected, .. }, number): (Example, usize)| {
        if args.len() != params.len() {
            return Err(format!(
                "they have {}, and judge.toml states {}",
                text::count(args.len(), "argument"),
                params.len()
            ));
        }
        interface::check_types(params, &mut args).map_err(|fault| fault.message)?;
        Ok(Case::stored(&format!("example/{number}"), path.into(), Data::call(&args, expected.unwrap_or_default())))
    };
    examples.into_iter().zip(1..).map(case).collect()
}
