//! Making one problem of all that is known. Lists add up. Otherwise flags win over `judge.toml`,
//! that over the readers, a later reader over an earlier one, any of them over `rj.toml`, and that over the defaults.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Problem;
use super::case::{Case, Data};
use super::config::{Claim, CompareChoices, Config};
use super::entry::Entry;
use super::helpers::Helpers;
use super::readers::{Reading, Statements};
use super::settings::{Overrides, Settings};
use super::terms::Terms;
use super::{groups, select};
use crate::compile::Secrets;
use crate::decode::Content;
use crate::error::{Result, suggestion};
use crate::interface::Interface;
use crate::language::Languages;
use crate::solver::Source;
use crate::verdict::Expectation;
use crate::{files, text};

pub fn merge(
    dir: &Path,
    readings: Vec<Reading>,
    statements: Statements,
    settings: &Settings,
    interface: Interface,
    flags: &Overrides,
) -> Result<Problem> {
    let mut read = readings.into_iter().fold(Reading::default(), |earlier, later| later.over(earlier));
    let config = &settings.config;
    let helpers = settings.helpers.clone().over(std::mem::take(&mut read.helpers)).over(settings.shared_helpers()?);
    let terms_of = |read: &Reading| Terms::of(read, settings, flags, !helpers.checkers.is_empty());
    let statements = statements.usable_with(&mut read, helpers.interactor.is_some());
    let mut terms_of_parts = BTreeMap::new();
    for statement in &statements {
        if let Some(owner) = &statement.owner {
            terms_of_parts.insert(owner.clone(), terms_of(&statement.reading()));
            terms_of_parts.insert(String::new(), terms_of(&Reading::default()));
        }
    }
    if let [only] = &statements[..] {
        read = only.reading().over(read);
    }
    let terms = terms_of(&read);
    read.refuse_namesakes();

    let choices = flags.compare.over(config.keys.compare.choices());
    if choices != CompareChoices::default() {
        for extras in read.cases.iter_mut().filter_map(|case| case.extras.as_mut()) {
            Arc::make_mut(extras).comparison = extras.comparison.map(|comparison| choices.applied_to(comparison));
        }
    }
    let tolerance_note = read.tolerance_note.filter(|_| choices.tolerance.is_none());

    let solvers = with_tables(read.solvers, dir, config, &settings.languages)?;
    Ok(Problem {
        name: settings.name.clone().or(read.name).unwrap_or_else(|| files::file_name(dir)),
        dir: dir.to_owned(),
        is_part: false,
        parts: Default::default(),
        builtin: settings.builtin,
        interface,
        input: config.input(),
        statement: terms.statement,
        statement_note: terms.statement_note,
        terms_of_parts: Arc::new(terms_of_parts),
        limits: terms.limits,
        has_time_limit: terms.has_time_limit,
        extends_limits: terms.extends_limits,
        time_rule: read.time_rule.filter(|_| flags.limits.over(config.keys.limits).time.is_none()),
        secrets: Arc::new(secrets(dir, &read.cases, &solvers, &helpers)),
        comparison: terms.comparison,
        doubt: terms.doubt,
        helpers,
        named_files: terms.named_files,
        lone_generator: read.lone_generator,
        overlay: read.overlay,
        constants: read.constants.unwrap_or_default(),
        scheme: groups::scheme(config, &read.cases)?.or(read.scheme),
        cases: read.cases,
        bad_cases: read.bad_cases,
        case_dir: read.case_dir.unwrap_or_else(|| dir.join("cases")),
        stopgaps: read.stopgaps,
        claims: claims(config, &solvers)?,
        solvers,
        reference: settings.reference.clone().or(read.reference),
        notes: read.notes.into_iter().chain(tolerance_note).collect(),
        warnings: read.warnings,
        unreadable: read.unreadable,
        languages: settings.languages.clone(),
    })
}

fn secrets(dir: &Path, cases: &[Case], solvers: &[Entry], helpers: &Helpers) -> Secrets {
    let mut folders = HashSet::from([dir.as_os_str()]);
    for case in cases {
        let answer = match &case.data {
            Data::Streams { expected: Content::File(path), .. } => Some(path),
            _ => None,
        };
        folders.extend(answer.or(case.path.as_ref()).map(|path| files::folder_of(path).as_os_str()));
    }
    let programs = solvers.iter().filter_map(|entry| entry.path.as_ref()).chain(helpers.all());
    Secrets::new(folders.into_iter().map(Path::new), programs.map(PathBuf::as_path))
}

/// Applies the `[solvers]` tables. A key is a solver filter, or a path from the problem's folder.
fn with_tables(mut solvers: Vec<Entry>, dir: &Path, config: &Config, languages: &Languages) -> Result<Vec<Entry>> {
    let mut tables: Vec<_> = config.keys.solvers.iter().collect();
    tables.sort_by_key(|(key, _)| key.span().start);
    for (key, keys) in tables {
        let names: Vec<&str> = solvers.iter().map(|entry| entry.name.as_str()).collect();
        let mut picked = select::matches(key.get_ref(), &names);
        if !picked.contains(&true) {
            let unknown = config
                .fault(key, format!("there is no solver `{}`{}", key.get_ref(), suggestion(key.get_ref(), names)));
            let path = Some(dir.join(key.get_ref())).filter(|path| path.is_file()).ok_or(unknown)?;
            picked = solvers.iter().map(|entry| entry.path.as_ref() == Some(&path)).collect();
            if !picked.contains(&true) {
                solvers.push(Entry { listed: false, ..Entry::file(key.get_ref().clone(), path) });
                picked.push(true);
            }
        }
        if let Some(name) = keys.language.as_ref().filter(|name| languages.named(name.get_ref()).is_none()) {
            let known = text::list(languages.all().iter().map(|language| &language.name), ", ");
            return Err(config.fault(name, format!("there is no language `{}`; use one of {known}", name.get_ref())));
        }
        for (entry, _) in solvers.iter_mut().zip(picked).filter(|(_, picked)| *picked) {
            if let Some(kinds) = &keys.expect {
                entry.expect = Expectation::failing(kinds);
                entry.demands.clear();
            }
            if let (Some(chosen), Source::Path { choices, .. }) = (&keys.language, &mut entry.source) {
                choices.language = Some(chosen.get_ref().clone());
                choices.prefers_faster = false;
            }
        }
    }
    Ok(solvers)
}

fn claims(config: &Config, solvers: &[Entry]) -> Result<Vec<Claim>> {
    let names = || solvers.iter().map(|entry| entry.name.as_str());
    for written in &config.keys.claim {
        let claim = written.get_ref();
        if let Some(name) =
            [&claim.solver, &claim.faster_than].into_iter().find(|name| !names().any(|known| known == *name))
        {
            return Err(config.fault(
                written,
                format!("this claim names `{name}`, which is not a solver{}", suggestion(name, names())),
            ));
        }
        if !(claim.by > 0.0 && claim.by.is_finite()) {
            return Err(config.fault(written, "`by` must be a positive number, such as 5"));
        }
    }
    Ok(config.keys.claim.iter().map(|written| written.get_ref().clone()).collect())
}
