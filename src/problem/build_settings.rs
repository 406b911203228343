//! What the files of a checkout say of how a problem's solvers are built.

use std::path::Path;

use super::config::{self, Config};
use super::select;
use super::shared::Shared;
use crate::compile::Relocation;
use crate::error::Result;
use crate::language::Languages;

pub struct BuildSettings {
    pub languages: Languages,
    config: Config,
}

impl BuildSettings {
    /// `dir` is the problem's folder in that checkout. The `rj.toml` files above the repository hold for it too.
    pub fn read(dir: &Path, checkout: &Relocation) -> Result<Self> {
        let inside = dir.ancestors().take_while(|folder| folder.starts_with(&checkout.to));
        let shared = Shared::in_folders(inside.chain(checkout.from.ancestors().skip(1)))?;
        let config = Config::read(dir.join(config::FILE))?;
        Ok(Self { languages: shared.languages(&config)?, config })
    }

    /// The language that `[solvers]` gives to the solver at this path from the problem's folder.
    pub fn language_of(&self, path: &Path) -> Option<String> {
        let name = path.strip_prefix("solutions").unwrap_or(path).to_string_lossy();
        let mut tables: Vec<_> = self.config.keys.solvers.iter().filter(|(_, keys)| keys.language.is_some()).collect();
        tables.retain(|(key, _)| select::matches(key.get_ref(), &[&name])[0] || path == key.get_ref());
        let (_, keys) = tables.into_iter().max_by_key(|(key, _)| key.span().start)?;
        Some(keys.language.as_ref()?.get_ref().clone())
    }
}
