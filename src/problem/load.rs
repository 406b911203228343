//! The ways to ask for the problems of a folder.

use std::path::Path;
use std::sync::Arc;

use super::example::Example;
use super::loader::Loader;
use super::settings::Overrides;
use super::singles::Singles;
use super::{Problem, parts};
use crate::decode;
use crate::error::Result;
use crate::interface::{Conventions, Function, Param};

impl Problem {
    /// The folder as a whole. `dir` is canonical.
    pub fn load(dir: &Path, overrides: &Overrides) -> Result<Arc<Self>> {
        Self::load_for(dir, None, overrides)
    }

    /// Each problem of a folder that holds several side by side, or else its one.
    pub fn load_all(dir: &Path, overrides: &Overrides) -> Result<Vec<Arc<Self>>> {
        let loader = Loader::new(dir, overrides)?;
        let whole = loader.shared(None, None)?;
        let all = match loader.singles() {
            singles if singles.is_empty() => parts::split(whole),
            singles => Singles::new(&loader, whole, singles).all()?,
        };
        Ok(all.into_iter().map(Arc::new).collect())
    }

    /// The problem in `dir` that this source is for.
    pub fn load_for(dir: &Path, source: Option<&Path>, overrides: &Overrides) -> Result<Arc<Self>> {
        let loader = Loader::new(dir, overrides)?;
        let whole = loader.shared(None, None)?;
        Ok(Arc::new(match loader.singles() {
            singles if singles.is_empty() => parts::narrowed_for(whole, source),
            singles => Singles::new(&loader, whole, singles).one_for(source)?,
        }))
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

    /// With this function, unless the folder shows one of its own.
    fn read(dir: &Path, overrides: &Overrides, function: Option<Function>) -> Result<Self> {
        Loader::new(dir, overrides)?.shared(None, function)
    }
}
