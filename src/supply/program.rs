//! Inputs from a generator program, which is called with a seed and a size.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::described::Described;
use super::maker::{Editor, Large, Maker, Wanted};
use crate::compile::Program;
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::judge::{self, Referee};
use crate::problem::{Case, Data};
use crate::results::Source;
use crate::rng::Rng;
use crate::units::Size;
use crate::{describe, process, text};

/// So many of its outputs show what they all have in common.
const SAMPLES: usize = 40;

pub struct GeneratorProgram<'a> {
    referee: &'a Referee,
    path: PathBuf,
    program: Program,
    constraints: &'a [String],
}

impl<'a> GeneratorProgram<'a> {
    /// `written` is its path, which may have arguments after it. The seed and the size follow those.
    pub fn new(referee: &'a Referee, written: &Path, constraints: &'a [String]) -> Result<Self> {
        let words = written.to_str().filter(|_| !written.exists()).and_then(shlex::split).unwrap_or_default();
        let (path, arguments) = match words.split_first() {
            Some((file, arguments)) if Path::new(file).exists() => (PathBuf::from(file), arguments),
            _ => (written.to_owned(), &[][..]),
        };
        let mut program = judge::build_helper(&referee.problem, "generator", &path)?;
        program.command = program.command.with_args(arguments);
        Ok(Self { referee, path, program, constraints })
    }

    fn run(&self, seed: usize, size: usize) -> Result<Case> {
        let problem = &self.referee.problem;
        let fault = |what: String| {
            Error::judge(format!("JE: with the arguments `{seed} {size}`, the generator {}", what.trim_end()))
                .in_file(&self.path)
        };
        let (output, run) =
            process::capture(&self.program.command.with_args([seed, size].map(|number| number.to_string())), None)?;
        if let Some(fail) = self.program.diagnose(&run) {
            return Err(fault(format!("{}\n{}", fail.message, self.program.in_users_terms(run.log))));
        }
        let case = match problem.interface.function() {
            Some(_) => {
                let read = problem.format().read_arguments(&text::show_bytes(&output));
                Case::unsaved(
                    "generated",
                    Data::call(
                        &read.map_err(|error| fault(format!("printed a bad input: {}", error.message)))?.0,
                        serde_json::Value::Null,
                    ),
                )
            }
            None => {
                Case::unsaved("generated", Data::Streams { input: Content::text(output), expected: Content::text("") })
            }
        };
        self.referee.validate(&case)?.map_or(Ok(case), |why| Err(fault(format!("printed a bad input: {why}"))))
    }
}

impl Maker for GeneratorProgram<'_> {
    fn timing_kind(&self) -> &'static str {
        "inputs from the generator"
    }
    fn source(&self) -> Source {
        Source::Generator
    }

    /// Its size is taken to mean what it does in the statement, or under `[input]`.
    fn large(&self, asked: Option<usize>) -> Option<Large> {
        let problem = &self.referee.problem;
        let described = || {
            let description = describe::describe(problem, describe::examples(problem), self.constraints, 1).ok()?;
            Described::new(problem, description).ok()?.stated_size()
        };
        asked.or_else(described).map(Large::of_any_kind)
    }

    fn in_words(&self, case: &Case, wanted: Wanted) -> String {
        let bytes = self.referee.problem.input_of(case).bytes(u64::MAX).map_or(0, |bytes| bytes.len());
        format!("the generator's size {} ({})", text::grouped(wanted.size as i128), Size(bytes as u64))
    }

    fn make(&self, rng: &mut Rng, wanted: Wanted) -> Result<Option<Case>> {
        self.run(rng.below(1 << 31), wanted.size).map(Some)
    }

    fn editor(&self, finding: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>> {
        finding.map_or(Ok(None), |finding| self.editor_in_time(finding, &|| true))
    }

    /// Its rules are unknown, so a finding is edited only within what held in all of its outputs.
    fn editor_in_time(
        &self,
        finding: &Case,
        has_time: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Box<dyn Editor + '_>>> {
        let problem = &self.referee.problem;
        let Some(found) = describe::input_of(problem, finding, 1 << 20) else { return Ok(None) };
        let outputs = (0..SAMPLES)
            .into_par_iter()
            .filter(|_| has_time())
            .map(|seed| self.run(seed, 1 + seed / 2))
            .collect::<Vec<_>>();
        crate::interrupt::check()?;
        if outputs.len() < SAMPLES {
            return Ok(None);
        }
        let mut examples = vec![found];
        for input in outputs.iter().flatten().filter_map(|case| describe::input_of(problem, case, 1 << 16)) {
            if !examples.contains(&input) {
                examples.push(input);
            }
        }
        let count = examples.len();
        let Ok(described) = describe::describe(problem, examples, self.constraints, 1)
            .and_then(|description| Described::new(problem, description))
        else {
            return Ok(None);
        };
        let Some(mut edits) = described.editor_for(Some(finding), 0) else { return Ok(None) };
        edits.assumption = (described.source() != Source::Stated).then(|| {
            format!("it is still valid after shrinking, which followed the layout, ranges and relations of {count} of the generator's outputs; if not, add the rule with --constraint")
        });
        Ok(Some(Box::new(edits)))
    }

    fn why_nothing_is_valid(&self) -> Error {
        Error::judge("the generator made no input").in_file(&self.path)
    }
}
