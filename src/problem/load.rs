//! Loading a problem: the settings, then the interface, then what each reader knows, and one merge.

use std::path::Path;
use std::sync::Arc;

use super::format::Format;
use super::readers::{self, Folder};
use super::settings::{Overrides, Settings};
use super::{Problem, merge};
use crate::error::Result;

impl Problem {
    /// `dir` is canonical.
    pub fn load(dir: &Path, overrides: &Overrides) -> Result<Arc<Self>> {
        let settings = Settings::read(dir, overrides.builtins)?;
        let readers = readers::open(dir);
        let interface = settings.interface(|| readers.iter().find_map(|reader| reader.parameters()))?;
        let folder =
            Folder { dir, settings: &settings, format: Format { interface: &interface, builtin: settings.builtin } };
        let readings = readers.into_iter().map(|reader| reader.read(&folder)).collect::<Result<_>>()?;
        merge::merge(dir, readings, settings, interface, overrides).map(Arc::new)
    }
}
