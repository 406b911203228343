//! Making the inputs and answers that a package leaves out. They are kept in the cache, and never in the package.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::solutions;
use super::testset::Test;
use super::xml::Element;
use crate::compile::{self, Program, Recipe};
use crate::decode::Content;
use crate::digest::Key;
use crate::error::{Context, Error, Result};
use crate::files;
use crate::language::Languages;
use crate::problem::readers::Reading;
use crate::process::{self, Command, Finished, Limits};
use crate::text::{self, Replacements};
use crate::verdict::Verdict;

const MAIN: &str = "the main solution";
const INTERACTOR: &str = "the interactor";

fn words(test: &Test) -> Result<Vec<String>> {
    // Quotes join words, but no shell reads this, so `#` and `\` stand for themselves.
    let word = |found: regex_lite::Match| {
        text::pattern(r#""([^"]*)"|'([^']*)'"#).replace_all(found.as_str(), "$1$2").into_owned()
    };
    let split = |line: &str| text::pattern(r#"(?:"[^"]*"|'[^']*'|\S)+"#).find_iter(line).map(word).collect::<Vec<_>>();
    let line = test.element.attribute("cmd").map(split).filter(|words| !words.is_empty());
    line.ok_or_else(|| {
        test.element.fault(format!("{} is missing, and no `cmd` makes it; download the whole package", test.name))
    })
}

/// Points each test whose files are missing to the ones that were made for it.
pub fn make(tests: &mut [Test], root: Element, reading: &Reading, languages: &Languages) -> Result<()> {
    let mut lacking: Vec<&mut Test> =
        tests.iter_mut().filter(|test| !test.input.is_file() || !test.answer.is_file()).collect();
    if lacking.is_empty() {
        return Ok(());
    }
    let programs = programs(&lacking, root, reading, languages)?;
    // A program's command holds the folder of its build, and so stands for all that went into it.
    let commands: BTreeSet<String> =
        programs.iter().map(|(name, program)| format!("{name} {:?}", program.command)).collect();
    let mut key = Key::default().add(format!("polygon {commands:?}"));
    for test in &lacking {
        key = key
            .add(format!("{} {:?}", test.name, test.element.node.attributes()))
            .add(fs::read(&test.input).unwrap_or_default());
    }
    let fill = |dir: &Path| {
        let mut by_command = HashMap::<_, Vec<_>>::new();
        for (at, test) in lacking.iter().enumerate().filter(|(_, test)| !test.input.is_file()) {
            let [input, _] = placed(test, dir, at);
            by_command.entry(words(test)?).or_default().push((&**test, input));
        }
        by_command.par_iter().try_for_each(|(words, tests)| make_inputs(words, tests, &programs))?;
        lacking.par_iter().enumerate().try_for_each(|(at, test)| make_answer(test, placed(test, dir, at), &programs))
    };
    let Ok(dir) = compile::cache_entry(key, |dir| fill(dir).map(Ok::<(), std::convert::Infallible>))?;
    for (at, test) in lacking.iter_mut().enumerate() {
        [test.input, test.answer] = placed(test, &dir, at);
    }
    Ok(())
}

fn placed(test: &Test, dir: &Path, at: usize) -> [PathBuf; 2] {
    [(&test.input, "in"), (&test.answer, "a")]
        .map(|(stored, end)| if stored.is_file() { stored.clone() } else { dir.join(format!("{at}.{end}")) })
}

/// By the name that a `cmd` has for it, or by its role.
fn programs(
    lacking: &[&mut Test],
    root: Element,
    reading: &Reading,
    languages: &Languages,
) -> Result<HashMap<String, Program>> {
    let mut wanted = HashMap::new();
    for test in lacking.iter().filter(|test| !test.input.is_file()) {
        let name = words(test)?.swap_remove(0);
        let is_it =
            |element: &Element| element.source().is_ok_and(|path| path.file_stem().is_some_and(|stem| *stem == *name));
        let unknown = || test.element.fault(format!("there is no generator `{name}` among the executables"));
        wanted.insert(
            name.clone(),
            root.all("files/executables/executable").into_iter().find(is_it).ok_or_else(unknown)?,
        );
    }
    if lacking.iter().any(|test| !test.answer.is_file()) {
        let main =
            root.all("assets/solutions/solution").into_iter().find(|element| element.attribute("tag") == Some("main"));
        let main = main.filter(|_| reading.helpers.passes.is_none());
        let advice =
            "answers are missing, which only a main solution that runs once can make; download the full package";
        wanted.insert(MAIN.into(), main.ok_or_else(|| root.fault(advice))?);
        wanted.extend(root.one("assets/interactor").map(|element| (INTERACTOR.into(), element)));
    }
    let constants = Replacements::default();
    let build = |(name, element): (String, Element)| {
        let recipe = Recipe {
            named_files: reading.named_files.as_ref().filter(|_| name == MAIN),
            ..Recipe::for_tools(languages, files::folder_of(root.file), &constants, Limits::TOOL)
        };
        let path = element.source()?;
        let mut choices = solutions::choices(element, root, languages)?;
        choices.companions.extend(reading.helpers.modules_for(&path).into_iter().filter(|_| name != MAIN));
        match compile::build(&path, &choices, &recipe)? {
            Ok(program) => Ok((name, program)),
            Err(fail) if fail.verdict == Verdict::Skip => {
                Err(Error::new(format!("the tests cannot be made: this {}", fail.message)).in_file(&path))
            }
            Err(fail) => {
                Err(Error::judge(format!("JE: this makes the tests, and does not compile:\n{}", fail.message))
                    .in_file(&path))
            }
        }
    };
    wanted.into_par_iter().map(build).collect()
}

fn check_end(name: &str, run: &Finished, test: &Test) -> Result<()> {
    if run.end.code() == Some(0) {
        return Ok(());
    }
    let how = format!("{name} {} on {}", run.end.describe(&Limits::TOOL), test.name);
    Err(Error::judge(format!("JE: {how}\n{}", text::cut(run.log.trim(), 500)).trim_end()).in_file(test.element.file))
}

/// One run of a generator may write several tests, each to a file.
fn make_inputs(words: &[String], tests: &[(&Test, PathBuf)], programs: &HashMap<String, Program>) -> Result<()> {
    let scratch = files::scratch()?;
    let command = Command { dir: Some(scratch.path().into()), ..programs[&words[0]].command.with_args(&words[1..]) };
    let (printed, run) = process::capture(&command, None)?;
    check_end(&words[0], &run, tests[0].0)?;
    for (test, input) in tests {
        match test.element.attribute("from-file").map(|name| scratch.path().join(name)) {
            Some(path) => fs::copy(&path, input).map(drop).for_file("copy what the generator wrote", &path)?,
            None => fs::write(input, &printed).for_file("write it", input)?,
        }
    }
    Ok(())
}

fn make_answer(test: &Test, [input, answer]: [PathBuf; 2], programs: &HashMap<String, Program>) -> Result<()> {
    let checked = |name: &str, run: &Finished| check_end(name, run, test);
    if answer.is_file() {
        return Ok(());
    }
    let given = Content::File(input).open()?;
    if let Some(interactor) = programs.get(INTERACTOR) {
        fs::write(&answer, "").for_file("write it", &answer)?;
        let talk =
            process::converse(&programs[MAIN].command, &interactor.command.with_args([&given.path, &answer]), |_| {
                false
            })?;
        return checked(INTERACTOR, &talk.partner).and(checked(MAIN, &talk.solver));
    }
    let (printed, run) = process::capture(&programs[MAIN].command, Some(&given.file))?;
    checked(MAIN, &run).and_then(|()| fs::write(&answer, printed).for_file("write it", &answer))
}
