//! Reading one problem: the settings, then the interface, then what each reader knows, and one merge.

use std::path::{Path, PathBuf};

use super::format::Format;
use super::readers::{self, CaseFiles, Folder, Reader, Reading, Single, Statements};
use super::settings::{Overrides, Settings};
use super::{Problem, merge};
use crate::error::{Context, Result};
use crate::interface::Function;

pub struct Loader<'a> {
    dir: &'a Path,
    overrides: &'a Overrides,
    settings: Settings,
    /// The statement that the user named.
    named: Option<PathBuf>,
}

impl<'a> Loader<'a> {
    pub fn new(dir: &'a Path, overrides: &'a Overrides) -> Result<Self> {
        let settings = Settings::read(dir, overrides.builtins)?;
        let in_config = settings.config.program(&settings.config.keys.statement)?;
        let on_command_line = overrides.statement.as_deref().map(|path| path.canonicalize().for_file("open it", path));
        Ok(Self { dir, overrides, named: on_command_line.transpose()?.or(in_config), settings })
    }

    pub fn singles(&self) -> Vec<Single> {
        readers::singles(self.dir, &self.settings.languages)
    }

    pub fn case_files(&self) -> CaseFiles {
        CaseFiles::find(self.dir, &self.settings.config.keys.skip)
    }

    /// The folder as one problem. `tool` knows more of it, and `function` serves if nothing else shows one.
    pub fn shared(&self, tool: Option<Box<dyn Reader>>, function: Option<Function>) -> Result<Problem> {
        let named = self.named.as_deref();
        let readers = tool.into_iter().chain(readers::open(self.dir, named, &self.settings.config.keys.skip));
        self.read(readers.collect(), function, || Statements::find(self.dir, named, &self.settings.languages))
    }

    pub fn single(&self, single: Single, case_files: CaseFiles) -> Result<Problem> {
        let statements = || match &self.named {
            Some(named) => Statements::find(self.dir, Some(named), &self.settings.languages),
            None => Ok(Statements::of_sources(&single.sources)),
        };
        let sources: Box<dyn Reader> = Box::new(readers::OwnSources(single.sources.clone()));
        let readers = [sources].into_iter().chain(single.reader).chain([Box::new(case_files) as Box<dyn Reader>]);
        self.read(readers.collect(), None, statements)
    }

    fn read(
        &self,
        readers: Vec<Box<dyn Reader>>,
        function: Option<Function>,
        statements: impl FnOnce() -> Result<Statements>,
    ) -> Result<Problem> {
        let Self { dir, settings, .. } = self;
        let interface = settings.interface(|| readers.iter().find_map(|reader| reader.function()).or(function))?;
        let folder = Folder { dir, settings, format: Format { interface: &interface, builtin: settings.builtin } };
        let mut readings: Vec<Reading> =
            readers.into_iter().map(|reader| reader.read(&folder)).collect::<Result<_>>()?;
        // A package has its own cases and limits, and so has a page of LeetCode or Programmers.
        let has_examples = |reading: &Reading| {
            reading.statement.is_some() && (!reading.cases.is_empty() || reading.unreadable.is_some())
        };
        let statements = if readers::is_package(dir) {
            let statement = self.named.clone().or_else(|| readers::statement_by_name(dir));
            readings.push(Reading { statement, ..Reading::default() });
            Statements::default()
        } else if interface.function().is_some() || readings.iter().any(has_examples) {
            Statements::default()
        } else {
            statements()?
        };
        merge::merge(dir, readings, statements, settings, interface, self.overrides)
    }
}
