//! Making inputs: by a generator program, by the built-in problem, or from the parameters' bounds.

mod edit;
mod params;

use serde_json::Value;

use self::params::FromBounds;
use crate::builtin::Inputs;
use crate::compile::Program;
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::interface::{self, Bound};
use crate::judge::{self, Referee};
use crate::problem::{Case, Data};
use crate::rng::Rng;
use crate::{process, text};

const NAME: &str = "generated";

pub struct Generator<'a> {
    referee: &'a Referee,
    program: Option<Program>,
    bounds: FromBounds<'a>,
    /// The sizes that the parameters' lengths allow, as far as they say.
    pub smallest: usize,
    pub largest: Option<usize>,
}

impl<'a> Generator<'a> {
    pub fn new(referee: &'a Referee) -> Result<Self> {
        let problem = &referee.problem;
        let program = problem
            .helpers
            .generator
            .as_ref()
            .map(|path| judge::build_helper(problem, "generator", path))
            .transpose()?;
        let bounds = FromBounds::new(problem.interface.params());
        let typed = problem.interface.function().is_some()
            && problem.interface.params().iter().all(|param| param.kind.is_some());
        if program.is_none() && !typed {
            let mut message =
                "there is no way to make inputs; in judge.toml, name a program that prints one (generator = \"gen.py\")".to_owned();
            if problem.interface.function().is_some() {
                let calls: Vec<_> = problem.cases.iter().take(100).map(Case::args).collect();
                message += ", or start it with this line and put in the statement's bounds:\n";
                message += &interface::sketch(problem.interface.params(), &calls);
            }
            return Err(Error::new(message).in_file(&problem.dir));
        }
        let fixed = |bound: &Bound| if let Bound::Whole(length) = bound { usize::try_from(*length).ok() } else { None };
        let lengths = || bounds.size_spans().filter(|_| program.is_none());
        let smallest = lengths().filter_map(|span| fixed(&span.low)).max().unwrap_or(1).max(1);
        let largest = lengths().filter_map(|span| fixed(&span.high)).max().map(|largest| largest.max(smallest));
        Ok(Self { referee, program, bounds, smallest, largest })
    }

    /// The size that was asked for, or else `usual`, as far as the bounds allow.
    pub fn size(&self, asked: Option<usize>, usual: usize) -> Result<usize> {
        let (least, most) = (self.smallest, self.largest.unwrap_or(1_000_000_000));
        match asked {
            Some(size) if size < least => {
                Err(Error::new(format!("--size {size} is below this problem's least of {least}; raise it")))
            }
            Some(size) => Ok(size.min(most)),
            None => Ok(usual.clamp(least, most)),
        }
    }

    /// What edits inputs. A generator program's rules are unknown, so its inputs are left alone.
    pub fn editor(&self) -> Option<&dyn Inputs> {
        self.program.is_none().then(|| self.inputs())
    }

    fn inputs(&self) -> &dyn Inputs {
        self.referee.problem.builtin.and_then(|builtin| builtin.inputs()).unwrap_or(&self.bounds)
    }

    /// A case without an answer, if the arguments are valid.
    pub fn admit(&self, args: &[Value]) -> Result<Option<Case>> {
        if self.referee.problem.format().check_arguments(args).is_err() {
            return Ok(None);
        }
        let case = Case::unsaved(NAME, Data::call(args, Value::Null));
        Ok(self.referee.validate(&case)?.is_none().then_some(case))
    }

    /// One input of at most `size`, or of just that size if `plain`. None if it came out invalid.
    pub fn make(&self, rng: &mut Rng, size: usize, plain: bool) -> Result<Option<Case>> {
        match &self.program {
            Some(program) => self.run(program, rng.below(1 << 31), size).map(Some),
            None if plain => self.admit(&self.inputs().plain(rng, size)),
            None => self.admit(&self.inputs().varied(rng, size)),
        }
    }

    /// The same plain inputs in every run. Their size may pass the bounds, to show a trend.
    pub fn of_size(&self, size: usize, count: u64) -> Result<Vec<Case>> {
        if size < self.smallest {
            return Err(Error::new(format!(
                "size {size} is below this problem's least of {}; raise it",
                self.smallest
            )));
        }
        let beyond = |rng: &mut Rng| match self.referee.problem.builtin.and_then(|builtin| builtin.inputs()) {
            Some(inputs) => inputs.plain(rng, size),
            None => self.bounds.stretched(rng, size),
        };
        let mut cases = Vec::new();
        for mut rng in (0..count * 20).map(|index| Rng::stream(0, index)) {
            if self.largest.is_some_and(|largest| size > largest) {
                let args = beyond(&mut rng);
                let refused = self.referee.problem.builtin.and_then(|builtin| builtin.check_input(&args).err());
                refused
                    .map_or(Ok(()), |fault| Err(Error::new(format!("size {size} is too large: {}", fault.message))))?;
                cases.push(Case::unsaved(NAME, Data::call(&args, Value::Null)));
            } else {
                cases.extend(self.make(&mut rng, size, true)?);
            }
            if cases.len() as u64 == count {
                break;
            }
        }
        if cases.is_empty() { Err(self.nothing_valid()) } else { Ok(cases) }
    }

    pub fn nothing_valid(&self) -> Error {
        let why =
            self.referee.problem.format().check_arguments(&self.inputs().varied(&mut Rng::new(0), self.smallest)).err();
        let why = why.map_or("the validator refused them all; write a generator program".into(), |fault| {
            format!("the bounds may contradict each other, as in: {}", fault.message)
        });
        Error::new(format!("no generated input was valid: {why}")).in_file(&self.referee.problem.dir)
    }

    fn run(&self, program: &Program, seed: usize, size: usize) -> Result<Case> {
        let problem = &self.referee.problem;
        let fault = |what: String| {
            let error =
                Error::judge(format!("JE: with the arguments `{seed} {size}`, the generator {}", what.trim_end()));
            error.in_file(problem.helpers.generator.as_deref().unwrap_or(&problem.dir))
        };
        let (output, run) =
            process::capture(&program.command.with_args([seed, size].map(|number| number.to_string())), None)?;
        if let Some(fail) = program.diagnose(&run) {
            return Err(fault(format!("{}\n{}", fail.message, program.in_users_terms(run.log))));
        }
        let data = if problem.interface.function().is_some() {
            let (args, _) = problem
                .format()
                .read_arguments(&text::show_bytes(&output))
                .map_err(|error| fault(format!("printed a bad input: {}", error.message)))?;
            Data::call(&args, Value::Null)
        } else {
            Data::Streams { input: Content::text(output), expected: Content::text("") }
        };
        let case = Case::unsaved(NAME, data);
        self.referee.validate(&case)?.map_or(Ok(case), |why| Err(fault(format!("printed a bad input: {why}"))))
    }
}
