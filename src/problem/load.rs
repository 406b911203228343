//! Putting a problem together from its layout, `judge.toml` and the command line, in rising rank.

use std::collections::BTreeMap;
use std::path::Path;

use super::config::Config;
use super::{Builtins, Helpers, LimitKeys, Overrides, Problem, cases, package, readme, solvers};
use crate::builtin::Builtin;
use crate::check::{Comparison, Mode, Tolerance};
use crate::error::{Result, suggestion};
use crate::process::Limits;
use crate::signature::{self, Param};
use crate::solver::Languages;
use crate::{files, text};

impl Problem {
    /// `dir` is canonical.
    pub fn load(dir: &Path, overrides: &Overrides) -> Result<Self> {
        let config = Config::read(dir)?;
        let builtin = builtin(dir, &config, overrides.builtins)?;
        let defaults = builtin
            .map(|builtin| Config::parse(builtin.config().into(), builtin.id().into()))
            .transpose()?
            .unwrap_or_default();
        let declared = config.keys.builtin.is_some();
        let name = config.keys.name.clone().or(defaults.keys.name.clone().filter(|_| declared));
        let mut problem = Self {
            name: files::file_name(dir),
            dir: dir.to_owned(),
            builtin,
            params: params(&config, &defaults)?,
            limits: Limits::default(),
            time_rule: None,
            sandboxed: !overrides.no_sandbox,
            comparison: Comparison::default(),
            helpers: Helpers::default(),
            languages: languages(&config)?,
            overlay: None,
            constants: text::Replacements::default(),
            cases: Vec::new(),
            bad_cases: Vec::new(),
            case_dir: dir.join("cases"),
            solvers: Vec::new(),
            reference: config.keys.reference.clone().or(defaults.keys.reference.clone()),
            claims: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            unreadable: None,
        };
        problem.add_helpers(&config)?;
        if package::is_package(dir) {
            if problem.case_dir.is_dir() {
                cases::load(&mut problem)?;
            }
            package::load(&mut problem)?;
        } else {
            solvers::discover(&mut problem, declared)?;
            readme::load(&mut problem);
            cases::load(&mut problem)?;
        }
        problem.name = name.unwrap_or(problem.name);
        solvers::configure(&mut problem, &config)?;
        problem.add_claims(&config)?;
        problem.set(config.keys.limits, config.keys.compare.mode, config.keys.compare.tolerance);
        problem.set(overrides.limits, overrides.mode, overrides.tolerance);
        Ok(problem)
    }

    fn set(&mut self, limits: LimitKeys, mode: Option<Mode>, tolerance: Option<f64>) {
        let Limits { time, memory, output } = self.limits;
        self.limits = Limits {
            time: limits.time.unwrap_or(time),
            memory: limits.memory.unwrap_or(memory),
            output: limits.output.unwrap_or(output),
        };
        self.time_rule = self.time_rule.filter(|_| limits.time.is_none());
        if mode.is_none() && tolerance.is_none() {
            return;
        }
        let own = self
            .cases
            .iter_mut()
            .filter_map(|case| std::sync::Arc::make_mut(case.extras.as_mut()?).comparison.as_mut());
        for comparison in own.chain([&mut self.comparison]) {
            comparison.mode = mode.unwrap_or(comparison.mode);
            comparison.ignore_case &= mode.is_none();
            comparison.tolerance = tolerance.map(Tolerance::either).or(comparison.tolerance);
        }
        self.notes.retain(|note| tolerance.is_none() || note != readme::TOLERANCE_NOTE);
    }

    fn add_helpers(&mut self, config: &Config) -> Result<()> {
        let compare = &config.keys.compare;
        if let (Some(key), None) = (compare.checker.as_ref().or(compare.interactor.as_ref()), compare.protocol) {
            return Err(
                config.fault(key, "say how it is called: add `protocol = \"testlib\"` or `protocol = \"kattis\"`")
            );
        }
        self.helpers = Helpers {
            checkers: config.program(&compare.checker)?.into_iter().collect(),
            interactor: config.program(&compare.interactor)?,
            protocol: compare.protocol,
            validators: config.program(&config.keys.validator)?.into_iter().collect(),
            generator: config.program(&config.keys.generator)?,
            ..Helpers::default()
        };
        match &compare.interactor {
            Some(key) if self.is_function_style() => {
                Err(config.fault(key, "an interactor talks to programs; remove it, or the parameters"))
            }
            _ => Ok(()),
        }
    }

    fn add_claims(&mut self, config: &Config) -> Result<()> {
        for written in &config.keys.claim {
            let claim = written.get_ref();
            let names = || self.solvers.iter().map(|entry| entry.name.as_str());
            if let Some(name) =
                [&claim.solver, &claim.faster_than].into_iter().find(|name| !names().any(|known| known == *name))
            {
                return Err(config.fault(
                    written,
                    format!("this claim names `{name}`, which is no solver{}", suggestion(name, names())),
                ));
            }
            if !(claim.by > 0.0 && claim.by.is_finite()) {
                return Err(config.fault(written, "`by` must be a positive number, such as 5"));
            }
            self.claims.push(claim.clone());
        }
        Ok(())
    }
}

fn builtin(dir: &Path, config: &Config, builtins: Builtins) -> Result<Option<&'static dyn Builtin>> {
    let Some(id) = &config.keys.builtin else {
        let number = files::file_name(dir).split_once('.').and_then(|(number, _)| number.parse().ok());
        return Ok(builtins.iter().copied().find(|builtin| number.is_some() && builtin.programmers_number() == number));
    };
    builtin_named(builtins, id.get_ref()).map(Some).map_err(|message| config.fault(id, message))
}

pub fn builtin_named(builtins: Builtins, id: &str) -> Result<&'static dyn Builtin, String> {
    let known = || text::list(builtins.iter().map(|builtin| builtin.id()), ", ");
    let unknown = || format!("there is no built-in problem `{id}`; this rj has: {}", known());
    builtins.iter().copied().find(|builtin| builtin.id() == id).ok_or_else(unknown)
}

/// A built-in problem fixes its parameters, and `judge.toml` may only change their bounds.
fn params(config: &Config, defaults: &Config) -> Result<Vec<Param>> {
    let mut params: Vec<Param> = defaults.keys.param.iter().map(|param| param.get_ref().clone()).collect();
    let fixed = !params.is_empty();
    for written in &config.keys.param {
        let param = written.get_ref().clone();
        match params.iter_mut().find(|base| fixed && base.name == param.name) {
            Some(base) if param.kind.is_none_or(|kind| Some(kind) == base.kind) => *base = param.over(base),
            _ if fixed => {
                let own = text::list(
                    params.iter().filter_map(|param| Some(format!("`{}` of type {}", param.name, param.kind?))),
                    ", ",
                );
                return Err(
                    config.fault(written, format!("the built-in problem takes {own}; only the bounds can be changed"))
                );
            }
            _ => params.push(param),
        }
    }
    if let Err((at, message)) = signature::dependency_order(&params) {
        let written = config.keys.param.iter().rfind(|written| written.get_ref().name == params[at].name);
        return Err(
            written.map_or_else(|| crate::error::Error::new(&message), |written| config.fault(written, &message))
        );
    }
    Ok(params)
}

fn languages(config: &Config) -> Result<Languages> {
    let own: BTreeMap<_, _> =
        config.keys.languages.iter().map(|(name, row)| (name.get_ref().clone(), row.clone())).collect();
    Languages::with(&own).map_err(|(name, message)| {
        let keys = || config.keys.languages.keys();
        let written = keys().find(|key| *key.get_ref() == name).or(keys().next());
        written.map_or_else(|| crate::error::Error::new(&message), |key| config.fault(key, &message))
    })
}
