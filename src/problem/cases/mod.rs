//! Cases: finding their files and reading them.

mod arguments;
mod content;
mod json;
mod naming;
mod pairing;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Value;

pub use content::{Content, Opened};
pub use pairing::loose_pairs;

use self::pairing::Pair;
use super::{BadCase, Problem};
use crate::check::Comparison;
use crate::decode;
use crate::error::{Context, Error, Result};
use crate::process::Command;
use crate::{files, text};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: Arc<str>,
    /// The file that holds its input, if it is stored.
    pub path: Option<PathBuf>,
    pub data: Data,
    pub extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug)]
pub enum Data {
    Streams {
        input: Content,
        expected: Content,
    },
    Call {
        /// The JSON array of arguments, in compact form.
        args: String,
        expected: Value,
        /// Whether a program gets the file's own text, and not the arguments written afresh.
        as_written: bool,
    },
}

/// What a problem package can say of single cases.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub comparison: Option<Comparison>,
    pub checker_flags: Vec<String>,
    /// By validator name; the empty name stands for all.
    pub validator_flags: HashMap<String, Vec<String>>,
    pub solver_args: Vec<String>,
    /// Files for the solver's working folder.
    pub files: Option<PathBuf>,
}

/// A case, and a complaint about it that does not stop it from being judged.
type Read = (Case, Option<Error>);

impl Case {
    /// The command with the arguments and files that this case gives to whatever reads its input.
    pub fn applied_to(&self, command: &Command) -> Command {
        match &self.extras {
            Some(extras) => Command { files: extras.files.clone(), ..command.with_args(&extras.solver_args) },
            None => command.clone(),
        }
    }

    pub fn unsaved(name: &str, data: Data) -> Self {
        Self { name: name.into(), path: None, data, extras: None }
    }

    /// Its arguments; none in stdin style.
    pub fn args(&self) -> Vec<Value> {
        match &self.data {
            Data::Call { args, .. } => serde_json::from_str(args).unwrap_or_default(),
            Data::Streams { .. } => Vec::new(),
        }
    }

    pub fn expected(&self) -> Content {
        match &self.data {
            Data::Call { expected, .. } => Content::text(format!("{expected}\n")),
            Data::Streams { expected, .. } => expected.clone(),
        }
    }
}

impl Data {
    pub fn call(args: &[Value], expected: Value) -> Self {
        Self::Call { args: serde_json::to_string(args).unwrap_or_default(), expected, as_written: false }
    }
}

impl Problem {
    /// What a program reads on stdin, and what a `.in` file for this case holds.
    pub fn input_of(&self, case: &Case) -> Content {
        match (&case.data, &case.path) {
            (Data::Streams { input, .. }, _) => input.clone(),
            (Data::Call { as_written: true, .. }, Some(path)) => Content::File(path.clone()),
            (Data::Call { .. }, _) => Content::text(self.write_arguments(&case.args())),
        }
    }

    /// A case with the input in `path`, and as yet no answer.
    pub fn unanswered(&self, name: &str, path: &Path) -> Result<Case> {
        Ok(self.read_pair(&Pair { name: name.into(), input: path.into(), answers: Vec::new() })?.0)
    }

    fn read_pair(&self, pair: &Pair) -> Result<Read> {
        let mut warning = None;
        let data = if self.is_function_style() {
            let (args, beyond_bounds) =
                self.read_arguments(&decode::read_text(&pair.input)?).map_err(|error| error.in_file(&pair.input))?;
            warning = beyond_bounds.map(|error| error.in_file(&pair.input));
            let read =
                |path: &PathBuf| self.read_expected(&decode::read_text(path)?).map_err(|error| error.in_file(path));
            let answers = pair.answers.iter().map(read).collect::<Result<Vec<_>>>()?;
            if let Some(at) = answers.iter().position(|other| !crate::check::same_value(&answers[0], other, None)) {
                return Err(disagreement(pair, at, 1));
            }
            let args = serde_json::to_string(&args).unwrap_or_default();
            Data::Call {
                args,
                expected: answers.into_iter().next().unwrap_or_default(),
                as_written: !crate::signature::takes_lines(&self.params),
            }
        } else {
            for path in pair.answers.iter().chain([&pair.input]) {
                rustix::fs::access(path, rustix::fs::Access::READ_OK).for_file("read it", path)?;
            }
            let answers: Vec<_> = pair.answers.iter().cloned().map(Content::File).collect();
            for (at, other) in answers.iter().enumerate().skip(1) {
                answers[0].first_line_unlike(other)?.map_or(Ok(()), |line| Err(disagreement(pair, at, line)))?;
            }
            Data::Streams {
                input: Content::File(pair.input.clone()),
                expected: answers.into_iter().next().unwrap_or_else(|| Content::text("")),
            }
        };
        Ok((Case { name: pair.name.as_str().into(), path: Some(pair.input.clone()), data, extras: None }, warning))
    }

    fn admit(&mut self, name: String, read: Result<Read>) {
        match read {
            Ok((case, warning)) => {
                self.cases.push(case);
                self.warnings.extend(warning);
            }
            Err(error) => self.bad_cases.push(BadCase { name, error, lone: None }),
        }
    }
}

fn disagreement(pair: &Pair, other: usize, line: usize) -> Error {
    let message = format!("this disagrees with {}; delete the one that is wrong", text::show_path(&pair.answers[0]));
    Error::new(message).in_file(&pair.answers[other]).at(line, 1)
}

pub fn load(problem: &mut Problem) -> Result<()> {
    let mut found = pairing::Found::default();
    let own = problem.case_dir.is_dir();
    if own {
        found = pairing::pair_up(files::walk(&problem.case_dir, usize::MAX), true);
    }
    // A folder of another tool keeps its own cases when `rj add` gives it a `cases/`.
    if let Some((dir, loose)) =
        (!(own && problem.dir.join("solutions").is_dir())).then(|| loose_pairs(&problem.dir)).flatten()
    {
        found.extend(loose);
        if !own {
            problem.case_dir = dir;
        }
    }
    if problem.helpers.interactor.is_some() {
        let lone = found.bad.extract_if(.., |bad| bad.lone.is_some());
        found
            .pairs
            .extend(lone.filter_map(|bad| Some(Pair { name: bad.name, input: bad.lone?.0, answers: Vec::new() })));
    }
    problem.bad_cases.extend(found.bad);
    problem.warnings.extend(found.warnings);

    found.json.sort_by(|a, b| text::natural(&a.name, &b.name));
    if !problem.is_function_style() {
        problem.params = json::infer_params(problem, &found.json);
    }
    let from_json: Vec<_> = found.json.par_iter().flat_map_iter(|file| json::read(problem, file)).collect();
    let from_pairs: Vec<_> = found.pairs.into_par_iter().map(|pair| (problem.read_pair(&pair), pair.name)).collect();
    for (read, name) in from_json.into_iter().chain(from_pairs) {
        problem.admit(name, read);
    }
    problem.cases.par_sort_by(|a, b| text::natural(&a.name, &b.name).then_with(|| a.path.cmp(&b.path)));
    refuse_namesakes(problem);
    problem.bad_cases.sort_by(|a, b| text::natural(&a.name, &b.name));
    Ok(())
}

fn refuse_namesakes(problem: &mut Problem) {
    let mut refused = std::collections::HashSet::new();
    for twins in problem.cases.windows(2).filter(|twins| twins[0].name == twins[1].name) {
        let [first, second] = [0, 1].map(|at| twins[at].path.as_deref().unwrap_or(&problem.dir));
        problem.bad_cases.push(pairing::namesakes(&twins[0].name, first, second));
        refused.insert(twins[0].name.clone());
    }
    problem.cases.retain(|case| refused.is_empty() || !refused.contains(&case.name));
}
