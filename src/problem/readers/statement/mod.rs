//! The statement of a program that reads standard input: its examples, its limits, and how its answers are compared.

mod find;

use std::path::{Path, PathBuf};

pub use find::by_name;

use self::find::Found;
use super::Reading;
use crate::check::{Comparison, Doubt, Mode, Tolerance};
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::page::{self, Facts};
use crate::problem::case::{Case, Data};
use crate::problem::config::LimitKeys;
use crate::process::NamedFiles;
use crate::{files, text, units};

pub struct Statement {
    pub path: PathBuf,
    /// The stem of the source that it is for, where a folder has several statements.
    pub owner: Option<String>,
    facts: Facts,
    /// The error completes "cannot read the examples: …".
    examples: Result<Vec<(String, String)>, String>,
}

#[derive(Default)]
pub struct Statements {
    /// One for the whole folder, or one for each of its problems.
    all: Vec<Statement>,
    /// Why one that is there was not read.
    unreadable: Option<Error>,
}

/// Whether the folder has a statement with examples, or one that will say why it has none.
pub fn has_examples(dir: &Path) -> bool {
    let Ok(found) = Statements::find(dir, None, &Languages::embedded()) else { return true };
    found.unreadable.is_some() || found.all.iter().any(|statement| statement.examples != Ok(Vec::new()))
}

impl Statements {
    /// `named` is the statement that the user named.
    pub fn find(dir: &Path, named: Option<&Path>, languages: &Languages) -> Result<Statements> {
        if let Some(path) = named.map(Path::to_owned).or_else(|| by_name(dir)) {
            return match page::read(&path) {
                Ok(blocks) => {
                    Ok(Statements { all: vec![Statement::new(Found { path, blocks }, None)], unreadable: None })
                }
                Err(error) if named.is_some() => Err(error),
                Err(error) => Ok(Statements { all: Vec::new(), unreadable: Some(error) }),
            };
        }
        let mut all: Vec<Statement> = Vec::new();
        for found in find::by_content(dir, languages) {
            let owner = found.owner(dir, languages);
            let new = Statement::new(found, owner);
            // A source may have a copy of the page beside it, with or without the examples.
            match all.iter_mut().find(|known| known.is_like(&new)) {
                Some(known) if known.examples == Ok(Vec::new()) => *known = new,
                Some(_) => {}
                None => all.push(new),
            }
        }
        if let [only] = &mut all[..] {
            only.owner.take_if(|owner| !find::is_one_of_a_contest(owner, dir, languages));
        } else if all.iter().any(|statement| statement.owner.is_none()) {
            return Ok(Statements { unreadable: Some(ambiguous(&all)), all: Vec::new() });
        }
        Ok(Statements { all, unreadable: None })
    }

    /// The page that is named like one of these sources, or else the comment in one.
    pub fn of_sources(sources: &[PathBuf]) -> Statements {
        let pages =
            sources.iter().flat_map(|source| ["md", "html", "txt", "tex"].map(|end| source.with_extension(end)));
        let found = pages.filter(|page| page.is_file()).chain(sources.iter().cloned()).find_map(find::looked_at);
        Statements { all: Vec::from_iter(found.map(|found| Statement::new(found, None))), unreadable: None }
    }

    /// Adds their examples to what the other readers found, and returns those that count.
    pub fn usable_with(self, read: &mut Reading, has_interactor: bool) -> Vec<Statement> {
        read.unreadable = self.unreadable.or(read.unreadable.take());
        let stems: Vec<_> =
            read.solvers.iter().filter_map(|entry| entry.path.as_ref()?.file_stem()?.to_str()).collect();
        // One case that is named after no source makes the folder one problem.
        if self.all.len() > 1 && !read.cases.iter().all(|case| stems.iter().any(|stem| case.name.starts_with(stem))) {
            read.unreadable = Some(ambiguous(&self.all));
            return Vec::new();
        }
        for statement in self.all.iter().filter(|_| !has_interactor) {
            match statement.cases(&read.cases) {
                Ok(cases) => drop(read.cases.splice(..0, cases)),
                Err(error) => read.unreadable = Some(error),
            }
        }
        self.all
    }
}

fn ambiguous(all: &[Statement]) -> Error {
    let names = text::list(all.iter().take(5).map(|statement| files::file_name(&statement.path)), ", ");
    Error::new(format!("several files look like statements ({names}); name the right one with --statement"))
        .in_file(files::folder_of(&all[0].path))
}

impl Statement {
    fn new(Found { path, blocks }: Found, owner: Option<String>) -> Self {
        let facts = page::facts(&blocks);
        let examples = if facts.is_interactive {
            Err("the problem is interactive, so they cannot be run".into())
        } else {
            page::examples(&blocks)
        };
        Self { path, owner, facts, examples }
    }

    fn is_like(&self, other: &Self) -> bool {
        let tokens = |statement: &Self| {
            let inputs = statement.examples.iter().flatten().map(|(input, _)| input);
            inputs.flat_map(|input| input.split_whitespace()).map(String::from).collect::<Vec<_>>()
        };
        let is_for_all = self.owner.is_none() || other.owner.is_none() || self.owner == other.owner;
        let [these, others] = [self, other].map(tokens);
        if these.is_empty() || others.is_empty() { is_for_all } else { these == others }
    }

    /// Its examples, but for those that `stored` cases have already.
    fn cases(&self, stored: &[Case]) -> Result<Vec<Case>, Error> {
        let examples = self.examples.as_ref().map_err(|why| {
            let advice =
                if self.facts.is_interactive { "name an interactor in judge.toml" } else { "add them with `rj add`" };
            Error::new(format!("cannot read the examples: {why}; {advice}")).in_file(&self.path)
        })?;
        let prefix = self.owner.as_ref().map_or("example/".into(), |owner| format!("{owner}_example"));
        let is_taken = |name: &String| stored.iter().any(|case| *case.name == *name);
        let names = (1..).map(|number| format!("{prefix}{number}")).filter(|name| !is_taken(name));
        let mut cases: Vec<Case> = Vec::new();
        let is_own = |case: &&Case| self.owner.as_ref().is_none_or(|owner| case.name.starts_with(owner));
        let known: Vec<&Case> = stored.iter().filter(is_own).take(MOST_COMPARED).collect();
        let is_new = |(input, _): &&(String, String)| !known.iter().any(|case| has_input(case, input));
        for ((input, output), name) in examples.iter().filter(is_new).zip(names) {
            if !cases.iter().any(|case| has_input(case, input)) {
                let data = Data::Streams { input: Content::text(input), expected: Content::text(output) };
                cases.push(Case::stored(&name, self.path.clone(), data));
            }
        }
        Ok(cases)
    }

    /// All that it says but its examples.
    pub fn reading(&self) -> Reading {
        let facts = &self.facts;
        let tolerance = facts.tolerance.map(|amount| Tolerance {
            absolute: amount,
            relative: if facts.is_tolerance_relative { amount } else { 0.0 },
            on_integers: true,
        });
        let mode = if facts.ignores_spacing { Mode::Tokens } else { Mode::default() };
        let comparison = Comparison { mode, tolerance, ignore_case: facts.ignores_case, ..Comparison::default() };
        let named_files = NamedFiles { input: facts.input_file.clone(), output: facts.output_file.clone() };
        Reading {
            statement: Some(self.path.clone()),
            statement_note: Some(self.note()),
            limits: LimitKeys { time: facts.time, memory: facts.memory, output: None },
            extends_limits: facts.extends_limits,
            comparison: Some(comparison).filter(|read| *read != Comparison::default()),
            doubt: facts.several_answers.is_some().then_some(Doubt::SeveralAnswers),
            named_files: Some(named_files).filter(|names| *names != NamedFiles::default()),
            ..Reading::default()
        }
    }

    /// Which file was read, and what was taken from it.
    fn note(&self) -> String {
        let facts = &self.facts;
        let said = [
            self.examples
                .as_ref()
                .ok()
                .filter(|examples| !examples.is_empty())
                .map(|examples| text::count(examples.len(), "example")),
            facts.time.map(units::show_time),
            facts.memory.map(|memory| memory.to_string()),
            facts.extends_limits.then(|| "more of both for slower languages".into()),
            facts.input_file.as_ref().map(|name| format!("input in {name}")),
            facts.output_file.as_ref().map(|name| format!("output in {name}")),
            facts.tolerance.map(|amount| format!("an error of {amount:e}")),
            facts.ignores_case.then(|| "any case".into()),
            facts.several_answers.as_ref().map(|sentence| format!("several right answers (“{}”)", quoted(sentence))),
        ];
        let place = if page::is_page(&self.path) { "" } else { "the comment in " };
        let said = text::list(said.into_iter().flatten(), ", ");
        format!(
            "the statement is {place}{}{}{said}",
            files::file_name(&self.path),
            if said.is_empty() { "" } else { ": " }
        )
    }
}

fn quoted(sentence: &str) -> String {
    const LONGEST: usize = 100;
    text::escape_line(&text::shorten(sentence.trim().trim_end_matches('.'), LONGEST))
}

/// So many stored cases are compared with an example, which keeps a large folder quick.
const MOST_COMPARED: usize = 200;

fn has_input(case: &Case, input: &str) -> bool {
    let Data::Streams { input: stored, .. } = &case.data else { return false };
    let stored = stored.bytes(2 * input.len() as u64 + 16).unwrap_or_default();
    String::from_utf8_lossy(&stored).split_whitespace().eq(input.split_whitespace())
}
