//! A package's cases, with the settings that each inherits from its groups.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::yaml::{self, Yaml};
use crate::check::Comparison;
use crate::error::{Error, Result};
use crate::files;
use crate::problem::cases::{Content, Extras};
use crate::problem::{BadCase, Case, Data, Problem};
use crate::text::Replacements;

pub fn load(problem: &mut Problem, common_flags: Vec<String>) -> Result<()> {
    let data = problem.case_dir.clone();
    let reader = Reader {
        common_flags,
        constants: problem.constants.clone(),
        default_validator: problem.helpers.protocol.is_none(),
    };
    let start = reader.with_checker_flags(
        Extras::default(),
        Vec::new(),
        &Yaml::read(&problem.dir.join(super::FILE))?,
        "validator_flags",
    )?;
    problem.comparison = start.comparison.unwrap_or_default();
    let root = reader.group(&data, start)?;
    for name in ["sample", "secret"] {
        reader.add_group(problem, &data.join(name), name, &root)?;
    }
    Ok(())
}

struct Reader {
    common_flags: Vec<String>,
    constants: Replacements,
    default_validator: bool,
}

impl Reader {
    fn add_group(&self, problem: &mut Problem, dir: &Path, group: &str, inherited: &Extras) -> Result<()> {
        let extras = Arc::new(self.group(dir, inherited.clone())?);
        let mut entries = files::children(dir)?;
        entries.sort_by_cached_key(|entry| entry.name.strip_suffix(".in").unwrap_or(&entry.name).to_owned());
        for files::Found { path, name } in entries.into_iter().filter(|entry| !entry.name.starts_with('-')) {
            let loops = || {
                path.canonicalize().is_ok_and(|real| {
                    dir.ancestors().any(|above| above.canonicalize().is_ok_and(|above| above == real))
                })
            };
            if path.is_dir() && !name.ends_with(".files") && !loops() {
                self.add_group(problem, &path, &format!("{group}/{name}"), &extras)?;
            } else if let Some(stem) = name.strip_suffix(".in") {
                self.add_case(problem, &path, format!("{group}/{stem}"), extras.clone())?;
            } else if let Some(stem) = name.strip_suffix(".ans").filter(|_| !path.with_extension("in").exists()) {
                let error = Error::new("this answer has no .in file; add one, or delete this").in_file(&path).at(1, 1);
                problem.bad_cases.push(BadCase { name: format!("{group}/{stem}"), error, lone: None });
            }
        }
        Ok(())
    }

    fn add_case(&self, problem: &mut Problem, input: &Path, name: String, mut extras: Arc<Extras>) -> Result<()> {
        let [answer, own, files] = ["ans", "yaml", "files"].map(|extension| input.with_extension(extension));
        if !answer.exists() && problem.helpers.interactor.is_none() {
            let error =
                Error::new("this input has no .ans file; add one, or run `rj add --fill`").in_file(input).at(1, 1);
            problem.bad_cases.push(BadCase { name, error, lone: Some((input.into(), answer)) });
            return Ok(());
        }
        if own.is_file() || files.is_dir() {
            extras = Arc::new(Extras {
                files: Some(files).filter(|dir| dir.is_dir()),
                ..self.apply(&Yaml::read_with(&own, &self.constants)?, (*extras).clone())?
            });
        }
        let expected = if answer.exists() { Content::File(answer) } else { Content::text("") };
        let data = Data::Streams { input: Content::File(input.into()), expected };
        problem.cases.push(Case { name: name.into(), path: Some(input.into()), data, extras: Some(extras) });
        Ok(())
    }

    /// Packages in the wild mix the two formats' names, so both are read.
    fn group(&self, dir: &Path, inherited: Extras) -> Result<Extras> {
        ["testdata.yaml", "test_group.yaml"]
            .iter()
            .try_fold(inherited, |extras, name| self.apply(&Yaml::read_with(&dir.join(name), &self.constants)?, extras))
    }

    fn apply(&self, yaml: &Yaml, mut extras: Extras) -> Result<Extras> {
        if let Some(flags) = yaml.get("input_validator_args").or(yaml.get("input_validator_flags")) {
            extras.validator_flags = match (flags.as_object(), flags["name"].as_str()) {
                (Some(_), Some(name)) => HashMap::from([(name.into(), yaml::words(&flags["flags"]))]),
                (Some(by_name), None) => {
                    by_name.iter().map(|(name, flags)| (name.clone(), yaml::words(flags))).collect()
                }
                (None, _) => HashMap::from([(String::new(), yaml::words(flags))]),
            };
        }
        extras.solver_args = yaml.words("args").unwrap_or(extras.solver_args);
        match ["output_validator_args", "output_validator_flags"]
            .into_iter()
            .find_map(|key| Some((key, yaml.words(key)?)))
        {
            Some((key, flags)) => self.with_checker_flags(extras, flags, yaml, key),
            None => Ok(extras),
        }
    }

    fn with_checker_flags(&self, extras: Extras, flags: Vec<String>, yaml: &Yaml, key: &str) -> Result<Extras> {
        let checker_flags = [self.common_flags.clone(), flags].concat();
        let comparison = self.default_validator.then(|| Comparison::from_package_flags(&checker_flags));
        Ok(Extras {
            comparison: comparison.transpose().map_err(|message| yaml.fault(key, message))?,
            checker_flags,
            ..extras
        })
    }
}
