//! A package's cases, with the settings that each inherits from its groups.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::folders::{DataFolder, Item};
use crate::check::Comparison;
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::problem::case::{BadCase, Case, Data, Extras};
use crate::problem::helpers::Helpers;
use crate::problem::readers::Reading;
use crate::problem::readers::yaml::{self, Yaml};
use crate::text::Replacements;

/// `yaml` is the package's `problem.yaml`.
pub fn read(data: &DataFolder, yaml: &Yaml, helpers: &Helpers, constants: Replacements) -> Result<Reading> {
    let walker = Walker {
        common_flags: yaml.words("validator_flags").unwrap_or_default(),
        constants,
        default_validator: helpers.protocol.is_none(),
        needs_answers: helpers.interactor.is_none(),
    };
    let start = walker.with_checker_flags(Extras::default(), Vec::new(), yaml, "validator_flags")?;
    let mut reading = Reading { comparison: start.comparison, ..Reading::default() };
    walker.add_folder(&mut reading, data, start)?;
    Ok(reading)
}

struct Walker {
    common_flags: Vec<String>,
    constants: Replacements,
    default_validator: bool,
    needs_answers: bool,
}

impl Walker {
    fn add_folder(&self, reading: &mut Reading, folder: &DataFolder, inherited: Extras) -> Result<()> {
        let extras = Arc::new(folder.settings.iter().try_fold(inherited, |extras, yaml| self.apply(yaml, extras))?);
        for item in &folder.items {
            match item {
                Item::Folder(inner) => self.add_folder(reading, inner, (*extras).clone())?,
                Item::Input(name, path) => self.add_case(reading, path, name.clone(), extras.clone())?,
                Item::LoneAnswer(name, path) => {
                    let error =
                        Error::new("this answer has no .in file; add one, or delete this").in_file(path).at(1, 1);
                    reading.bad_cases.push(BadCase { name: name.clone(), error, lone: None });
                }
            }
        }
        Ok(())
    }

    fn add_case(&self, reading: &mut Reading, input: &Path, name: String, mut extras: Arc<Extras>) -> Result<()> {
        let [answer, settings_file, files] = ["ans", "yaml", "files"].map(|extension| input.with_extension(extension));
        if !answer.exists() && self.needs_answers {
            let error =
                Error::new("this input has no .ans file; add one, or run `rj add --fill`").in_file(input).at(1, 1);
            reading.bad_cases.push(BadCase { name, error, lone: Some((input.into(), answer)) });
            return Ok(());
        }
        if settings_file.is_file() || files.is_dir() {
            extras = Arc::new(Extras {
                files: Some(files).filter(|dir| dir.is_dir()),
                ..self.apply(&Yaml::read_with(&settings_file, &self.constants)?, (*extras).clone())?
            });
        }
        let expected = if answer.exists() { Content::File(answer) } else { Content::text("") };
        let data = Data::Streams { input: Content::File(input.into()), expected };
        reading.cases.push(Case { extras: Some(extras), ..Case::stored(&name, input.into(), data) });
        Ok(())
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
        match ["output_validator_args", "output_validator_flags"].into_iter().find_map(|key| {
            Some((
                key,
                yaml.words(&format!("{key}/flags"))
                    .or(yaml.get(key).filter(|flags| !flags.is_object()).map(yaml::words))?,
            ))
        }) {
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
