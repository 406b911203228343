//! What the user states: `judge.toml` over the built-in problem's defaults, and the command line.

use std::collections::BTreeMap;
use std::path::Path;

use super::config::{Config, LimitKeys};
use super::helpers::Helpers;
use crate::builtin::Builtin;
use crate::check::Mode;
use crate::error::{Error, Result};
use crate::interface::{self, Function, Interface, Origin, Param};
use crate::language::Languages;
use crate::{files, text};

pub type Builtins = &'static [&'static dyn Builtin];

/// What the command line says, which wins over the files.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub builtins: Builtins,
    pub limits: LimitKeys,
    pub mode: Option<Mode>,
    pub tolerance: Option<f64>,
    pub no_sandbox: bool,
}

pub struct Settings {
    pub config: Config,
    pub builtin: Option<&'static dyn Builtin>,
    pub name: Option<String>,
    pub reference: Option<String>,
    pub params: Vec<Param>,
    pub helpers: Helpers,
    pub languages: Languages,
}

impl Settings {
    pub fn read(dir: &Path, builtins: Builtins) -> Result<Self> {
        let config = Config::read(dir)?;
        let builtin = builtin(dir, &config, builtins)?;
        let defaults = builtin.map(|builtin| Config::parse(builtin.config().into(), builtin.id().into()));
        let defaults = defaults.transpose()?.unwrap_or_default();
        let is_declared = config.keys.builtin.is_some();
        let params = params(&config, &defaults)?;
        Ok(Self {
            builtin,
            name: config.keys.name.clone().or(defaults.keys.name.filter(|_| is_declared)),
            reference: config.keys.reference.clone().or(defaults.keys.reference),
            languages: languages(&config)?,
            helpers: helpers(&config, &params)?,
            params,
            config,
        })
    }

    /// `found` gives the parameters that the folder's own files show, if it comes to that.
    pub fn interface(&self, found: impl FnOnce() -> Option<(Vec<Param>, Origin)>) -> Result<Interface> {
        let stated = Some((self.params.clone(), Origin::Stated)).filter(|(params, _)| !params.is_empty());
        let Some((params, origin)) = stated.or_else(found) else { return Ok(Interface::Stdio) };
        let keys = &self.config.keys.function;
        let is_identifier = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if let Some(name) = keys.name.as_ref().filter(|name| !is_identifier(name.get_ref())) {
            return Err(self.config.fault(name, "write the function's name alone, such as \"twoSum\""));
        }
        let name = keys.name.as_ref().map_or("solution", |name| name.get_ref()).to_owned();
        Ok(Interface::Function(Function { name, params, returns: keys.returns.clone(), origin }))
    }
}

fn helpers(config: &Config, params: &[Param]) -> Result<Helpers> {
    let compare = &config.keys.compare;
    if let (Some(key), None) = (compare.checker.as_ref().or(compare.interactor.as_ref()), compare.protocol) {
        return Err(config.fault(key, "say how it is called: add `protocol = \"testlib\"` or `protocol = \"kattis\"`"));
    }
    if let Some(key) = compare.interactor.as_ref().filter(|_| !params.is_empty()) {
        return Err(config.fault(key, "an interactor talks to programs; remove it, or the parameters"));
    }
    Ok(Helpers {
        checkers: config.program(&compare.checker)?.into_iter().collect(),
        interactor: config.program(&compare.interactor)?,
        protocol: compare.protocol,
        validators: config.program(&config.keys.validator)?.into_iter().collect(),
        generator: config.program(&config.keys.generator)?,
        ..Helpers::default()
    })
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
            Some(base) if param.kind.is_none() || param.kind == base.kind => *base = param.over(base),
            _ if fixed => {
                let own = text::list(
                    params
                        .iter()
                        .filter_map(|param| Some(format!("`{}` of type {}", param.name, param.kind.as_ref()?))),
                    ", ",
                );
                return Err(
                    config.fault(written, format!("the built-in problem takes {own}; only the bounds can be changed"))
                );
            }
            _ => params.push(param),
        }
    }
    if let Err((at, message)) = interface::dependency_order(&params) {
        let written = config.keys.param.iter().rfind(|written| written.get_ref().name == params[at].name);
        return Err(written.map_or_else(|| Error::new(&message), |written| config.fault(written, &message)));
    }
    Ok(params)
}

fn languages(config: &Config) -> Result<Languages> {
    let own: BTreeMap<_, _> =
        config.keys.languages.iter().map(|(name, row)| (name.get_ref().clone(), row.clone())).collect();
    Languages::with(&own).map_err(|(name, message)| {
        let keys = || config.keys.languages.keys();
        let written = keys().find(|key| *key.get_ref() == name).or(keys().next());
        written.map_or_else(|| Error::new(&message), |key| config.fault(key, &message))
    })
}
