//! What the user states: `judge.toml` over the built-in problem's defaults, and the command line.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::config::{self, CompareChoices, CompareKeys, Config, LimitKeys};
use super::helpers::Helpers;
use super::shared::Shared;
use crate::builtin::Builtin;
use crate::error::{Error, Result};
use crate::interface::{self, Conventions, Function, Interface, Param};
use crate::language::Languages;
use crate::process::NamedFiles;
use crate::{files, text};

pub type Builtins = &'static [&'static dyn Builtin];

/// What the command line says, which wins over the files.
#[derive(Clone, Default)]
pub struct Overrides {
    pub builtins: Builtins,
    pub statement: Option<PathBuf>,
    pub limits: LimitKeys,
    pub compare: CompareChoices,
}

pub struct Settings {
    pub config: Config,
    pub shared: Shared,
    pub named_files: NamedFiles,
    pub builtin: Option<&'static dyn Builtin>,
    pub name: Option<String>,
    pub reference: Option<String>,
    pub params: Vec<Param>,
    pub helpers: Helpers,
    pub languages: Languages,
}

impl Settings {
    pub fn read(dir: &Path, builtins: Builtins) -> Result<Self> {
        let config = Config::read(dir.join(config::FILE))?;
        let shared = Shared::around(dir)?;
        let builtin = builtin(dir, &config, builtins)?;
        let defaults = builtin.map(|builtin| Config::parse(builtin.config().into(), builtin.id().into()));
        let defaults: Config = defaults.transpose()?.unwrap_or_default();
        // A folder that is known only by its number on Programmers keeps its name.
        let default_name = if config.keys.builtin.is_some() { defaults.keys.name.clone() } else { None };
        let params = params(&config, &defaults)?;
        Ok(Self {
            builtin,
            name: config.keys.name.clone().or(default_name),
            reference: config.keys.reference.clone().or(defaults.keys.reference),
            languages: shared.languages(&config)?,
            helpers: helpers(&config, &params)?,
            named_files: named_files(&config)?,
            params,
            config,
            shared,
        })
    }

    /// The checker or interactor of the innermost `rj.toml` that names one.
    pub fn shared_helpers(&self) -> Result<Helpers> {
        let mut helpers = Helpers::default();
        for file in &self.shared.0 {
            helpers = judges(file, &file.keys.compare)?.over(helpers);
        }
        Ok(helpers)
    }

    /// `found` gives the function that the folder's own files show, if it comes to that.
    pub fn interface(&self, found: impl FnOnce() -> Option<Function>) -> Result<Interface> {
        let stated = (!self.params.is_empty()).then(|| Function::new(self.params.clone(), Conventions::STATED));
        let Some(function) = stated.or_else(found) else { return Ok(Interface::Stdio) };
        let keys = &self.config.keys.function;
        let is_identifier = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if let Some(name) = keys.name.as_ref().filter(|name| !is_identifier(name.get_ref())) {
            return Err(self.config.fault(name, "write the function's name alone, such as \"twoSum\""));
        }
        let name = keys.name.as_ref().map_or("solution", |name| name.get_ref()).to_owned();
        Ok(Interface::Function(Function {
            name,
            is_named: keys.name.is_some(),
            returns: keys.returns.clone(),
            ..function
        }))
    }
}

fn judges<Keys: Default + DeserializeOwned>(config: &Config<Keys>, compare: &CompareKeys) -> Result<Helpers> {
    let Some(key) = compare.checker.as_ref().or(compare.interactor.as_ref()) else { return Ok(Helpers::default()) };
    if compare.protocol.is_none() {
        return Err(config.fault(key, "say how it is called: add `protocol = \"testlib\"` or `protocol = \"kattis\"`"));
    }
    Ok(Helpers {
        checkers: config.program(&compare.checker)?.into_iter().collect(),
        interactor: config.program(&compare.interactor)?,
        protocol: compare.protocol,
        ..Helpers::default()
    })
}

fn helpers(config: &Config, params: &[Param]) -> Result<Helpers> {
    let judges = judges(config, &config.keys.compare)?;
    if let Some(key) = &config.keys.compare.interactor
        && !params.is_empty()
    {
        return Err(config.fault(key, "an interactor talks to programs; remove it, or the parameters"));
    }
    Ok(Helpers {
        validators: config.program(&config.keys.validator)?.into_iter().collect(),
        generator: config.program(&config.keys.generator)?,
        ..judges
    })
}

fn named_files(config: &Config) -> Result<NamedFiles> {
    let keys = &config.keys;
    let name = |key: &Option<Spanned<String>>| {
        let Some(key) = key else { return Ok(None) };
        if !NamedFiles::is_plain(key.get_ref()) {
            return Err(config.fault(key, "write a file's name without a folder, such as \"herd.in\""));
        }
        if keys.compare.interactor.is_some() {
            return Err(config.fault(key, "an interactor uses standard input and output; remove one of them"));
        }
        if keys.input_file == keys.output_file {
            return Err(config.fault(key, "the input and the output need a file each; rename one"));
        }
        Ok(Some(key.get_ref().clone()))
    };
    Ok(NamedFiles { input: name(&keys.input_file)?, output: name(&keys.output_file)? })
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
    let is_builtin = !params.is_empty();
    for written in &config.keys.param {
        let param = written.get_ref().clone();
        if !is_builtin {
            params.push(param);
            continue;
        }
        let is_same = |base: &Param| base.name == param.name && (param.kind.is_none() || param.kind == base.kind);
        let Some(at) = params.iter().position(is_same) else {
            let with_type = |param: &Param| Some(format!("`{}` of type {}", param.name, param.kind.as_ref()?));
            let taken = text::list(params.iter().filter_map(with_type), ", ");
            let message = format!("the built-in problem takes {taken}; only the bounds can be changed");
            return Err(config.fault(written, message));
        };
        params[at] = param.over(&params[at]);
    }
    if let Err((at, message)) = interface::dependency_order(&params) {
        let written = config.keys.param.iter().rfind(|written| written.get_ref().name == params[at].name);
        return Err(written.map_or_else(|| Error::new(&message), |written| config.fault(written, &message)));
    }
    Ok(params)
}
