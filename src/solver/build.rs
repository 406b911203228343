//! From a solver's source to something that can be run.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::binding::Binding;
use super::executor::Executor;
use super::forked::Forked;
use super::function::{Driven, Registered};
use super::session::Callee;
use super::{stdio, worker};
use crate::compile::{self, Built, Choices, Program, Recipe};
use crate::error::{Context, Error, Result};
use crate::interface::Function;
use crate::process::{self, Command, Limits, NamedFiles};
use crate::text;
use crate::verdict::Fail;

/// A shorter time limit could stop a runtime while it loads the solver.
const LEAST_LIMIT: Duration = Duration::from_millis(200);

/// Where a solver comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A source file, a folder of them, or an executable.
    Path { path: PathBuf, choices: Choices },
    /// Compiled into `host`, or into this binary if there is none.
    Registered { problem: &'static str, name: String, host: Option<PathBuf> },
    /// Registered, but edited since this binary was built.
    Stale(Error),
}

impl Source {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self::Path { path: path.into(), choices: Choices::default() }
    }
}

#[derive(Clone)]
pub struct Solver {
    pub program: Program,
    pub executor: Arc<dyn Executor>,
    /// Present if this is a debug build.
    pub plainer: Option<Arc<Plainer>>,
    /// The same source under its usual interpreter, if it runs under a faster one that it may not have been written for.
    pub fallback: Option<Arc<Solver>>,
}

impl Solver {
    fn new(program: Program, executor: impl Executor + 'static) -> Self {
        Self { program, executor: Arc::new(executor), plainer: None, fallback: None }
    }

    /// The same solver, stopped once it has used this much time.
    pub fn hurried(&self, time: Duration) -> Self {
        let mut solver = Self { plainer: None, ..self.clone() };
        let limit = &mut solver.program.command.limits.time;
        *limit = time.max(LEAST_LIMIT).min(*limit);
        solver
    }
}

/// What a debug build stands in for. Each other build is made when it is first needed.
pub struct Plainer {
    pub(super) source: Source,
    /// The problem's own, which a debug build is given more than.
    pub limits: Limits,
    pub(super) usual: OnceLock<Result<Option<Solver>>>,
    pub(super) without_local: OnceLock<Result<Option<Solver>>>,
}

pub fn build(source: &Source, recipe: &Recipe) -> Built<Solver> {
    match source {
        Source::Stale(error) => Err(error.clone()),
        Source::Registered { problem, name, host } => registered(problem, name, host.as_deref(), recipe).map(Ok),
        Source::Path { path, choices } if choices.prefers_faster => build_faster(path, choices, recipe),
        Source::Path { path, choices } => {
            Ok(compile::build(path, choices, recipe)?.and_then(|program| with_executor(program, recipe)))
        }
    }
}

fn with_executor(mut program: Program, recipe: &Recipe) -> Result<Solver, Fail> {
    let (Some(target), Some(function)) = (program.target.clone(), recipe.function) else {
        let can_fork = program.forking_command().is_some();
        return Ok(if can_fork { Solver::new(program, Forked) } else { Solver::new(program, stdio::Stdio) });
    };
    let binding = Binding::new(function, &target)?;
    program.command = Command { named: NamedFiles::default(), ..program.command.with_args(binding.flags()) };
    let callee = Callee {
        function: target.name.clone(),
        name: text::list(target.owner.iter().chain([&target.name]), "."),
        arity: Some(function.params.len()),
        reloads: target.driver.reloads,
        forks: target.driver.forks,
        queues: false,
    };
    Ok(Solver::new(program, Driven { callee, binding }))
}

/// Under a faster interpreter of its language if there is one, such as PyPy.
fn build_faster(path: &Path, choices: &Choices, recipe: &Recipe) -> Built<Solver> {
    let under = |language: Option<String>| {
        let choices = Choices { language, prefers_faster: false, ..choices.clone() };
        build(&Source::Path { path: path.into(), choices }, recipe)
    };
    let usual = under(choices.language.clone())?;
    let Some(faster) = compile::language_of(path, choices, recipe.languages)?
        .and_then(|language| recipe.languages.faster_than(language))
    else {
        return Ok(usual);
    };
    match under(Some(faster.name.clone()))? {
        Ok(solver) => Ok(Ok(Solver { fallback: usual.ok().map(Arc::new), ..solver })),
        Err(_) => Ok(usual),
    }
}

/// The solver whose file is at `path`, with this text in that file's place.
pub fn build_edited(source: &Source, path: &Path, text: String, recipe: &Recipe) -> Built<Solver> {
    match source {
        Source::Path { choices, .. } => build(
            &Source::Path { path: path.into(), choices: Choices { edited: Some(text), ..choices.clone() } },
            recipe,
        ),
        _ => build_registered_alone(path, &Choices { edited: Some(text), ..Choices::default() }, recipe),
    }
}

/// A registered solver's source that needs nothing else, called as it would be in its project.
pub fn build_registered_alone(source: &Path, choices: &Choices, recipe: &Recipe) -> Built<Solver> {
    let function =
        recipe.function.map(|function| Function { name: "solution".into(), is_named: true, ..function.clone() });
    let built = compile::build(source, choices, &Recipe { function: function.as_ref(), ..*recipe })?;
    let binding = Binding::in_one_tuple(function.is_some_and(|function| function.params.len() > 1));
    let callee = Callee::registered("solution", false);
    Ok(built.map(|program| Solver::new(program, Registered(Driven { callee, binding }))))
}

fn registered(problem: &str, name: &str, host: Option<&Path>, recipe: &Recipe) -> Result<Solver> {
    let host = host.map_or_else(process::own_program, |host| Ok(host.into())).for_judge("find rj itself")?;
    let arity = recipe.function.map_or(1, |function| function.params.len());
    let mut program = recipe.executable(&host, None);
    let args = [worker::ROLE.into(), problem.into(), arity.to_string(), recipe.limits.memory.0.to_string()];
    program.command = program.command.with_args(args);
    program.command.named = NamedFiles::default();
    program.made_of.recipe = host.display().to_string();
    program.out_of_memory = vec!["memory allocation of".into()];
    let callee = Callee::registered(name, true);
    Ok(Solver::new(program, Registered(Driven { callee, binding: Binding::default() })))
}
