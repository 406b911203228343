//! Loading a problem: the settings, then the interface, then what each reader knows, and one merge.

use std::path::Path;
use std::sync::Arc;

use super::example::Example;
use super::format::Format;
use super::readers::{self, Folder, Reading, Statements};
use super::settings::{Overrides, Settings};
use super::{Problem, merge, parts};
use crate::decode;
use crate::error::{Context, Result};
use crate::interface::{Conventions, Function, Param};

impl Problem {
    /// `dir` is canonical.
    pub fn load(dir: &Path, overrides: &Overrides) -> Result<Arc<Self>> {
        Self::read(dir, overrides, None).map(Arc::new)
    }

    /// Each problem of a folder that holds several side by side, or else its one.
    pub fn load_all(dir: &Path, overrides: &Overrides) -> Result<Vec<Arc<Self>>> {
        Ok(parts::split(Self::read(dir, overrides, None)?).into_iter().map(Arc::new).collect())
    }

    /// The problem in `dir` that this source is for.
    pub fn load_for(dir: &Path, source: Option<&Path>, overrides: &Overrides) -> Result<Arc<Self>> {
        Ok(parts::narrowed_for(Self::read(dir, overrides, None)?, source).into())
    }

    /// As `load_for`. Where nothing else tells the style, a source that is only a function does.
    pub fn load_to_run(dir: &Path, source: Option<&Path>, overrides: &Overrides) -> Result<Arc<Self>> {
        let problem = Self::load_for(dir, source, overrides)?;
        let params = source
            .filter(|_| problem.cases.is_empty() && problem.interface.function().is_none())
            .and_then(|path| problem.lone_function(path));
        params.map_or(Ok(problem), |names| {
            Self::read(
                dir,
                overrides,
                Some(Function::new(names.iter().map(|name| Param::named(name)).collect(), Conventions::KEYS)),
            )
            .map(Arc::new)
        })
    }

    /// The problem that this input is the first example of, if it is one and the sources are functions.
    pub fn with_first_example(
        self: Arc<Self>,
        input: &[u8],
        source: Option<&Path>,
        overrides: &Overrides,
    ) -> Result<Arc<Self>> {
        let is_function = |path: &Path| self.lone_function(path).is_some();
        let mut sources = source.into_iter().chain(self.solvers.iter().filter_map(|entry| entry.path.as_deref()));
        let example = self.cases.is_empty().then(|| Example::pasted(&decode::text(input.into()).ok()?)?.ok()).flatten();
        match example.filter(|_| sources.any(is_function)) {
            Some(example) => {
                let problem = Self::read(&self.dir, overrides, Some(example.function()))?;
                Ok(Arc::new(Self { parts: self.parts.clone(), ..problem }))
            }
            None => Ok(self),
        }
    }

    fn lone_function(&self, source: &Path) -> Option<Vec<String>> {
        let driver = self.languages.for_file(source)?.driver?;
        driver.lone_function(&driver.submitted_part(&decode::read_source(source).ok()?))
    }

    fn read(dir: &Path, overrides: &Overrides, function: Option<Function>) -> Result<Self> {
        let settings = Settings::read(dir, overrides.builtins)?;
        let in_config = settings.config.program(&settings.config.keys.statement)?;
        let on_command_line = overrides.statement.as_deref().map(|path| path.canonicalize().for_file("open it", path));
        let named = on_command_line.transpose()?.or(in_config);
        let readers = readers::open(dir, named.as_deref(), &settings.config.keys.skip);
        let found = || readers.iter().find_map(|reader| reader.function()).or(function);
        let interface = settings.interface(found)?;
        let folder =
            Folder { dir, settings: &settings, format: Format { interface: &interface, builtin: settings.builtin } };
        let mut readings: Vec<Reading> =
            readers.into_iter().map(|reader| reader.read(&folder)).collect::<Result<_>>()?;
        // A package has its own cases and limits, and so has a page of LeetCode or Programmers.
        let has_examples = |reading: &Reading| reading.statement.is_some() && !reading.cases.is_empty();
        let statements = if readers::is_package(dir) {
            readings
                .push(Reading { statement: named.or_else(|| readers::statement_by_name(dir)), ..Reading::default() });
            Statements::default()
        } else if interface.function().is_some() || readings.iter().any(has_examples) {
            Statements::default()
        } else {
            Statements::find(dir, named.as_deref(), &settings.languages)?
        };
        merge::merge(dir, readings, statements, settings, interface, overrides)
    }
}
