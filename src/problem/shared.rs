//! `rj.toml`: settings for many problems, such as a contest's or all of a user's.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::config::{CompareChoices, CompareKeys, Config, LimitKeys};
use crate::error::{Error, Result};
use crate::files;
use crate::language::{Language, Languages};

pub const FILE: &str = "rj.toml";

type Rows = BTreeMap<Spanned<String>, Language>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SharedKeys {
    template: Option<Spanned<PathBuf>>,
    limits: LimitKeys,
    pub compare: CompareKeys,
    languages: Rows,
}

/// The files in force for a folder. A later one wins.
pub struct Shared(pub Vec<Config<SharedKeys>>);

/// These files name commands to run, so one that somebody else could have put there does not count.
fn is_users_own(path: &Path) -> bool {
    path.metadata().is_ok_and(|meta| meta.uid() == rustix::process::geteuid().as_raw())
}

impl Shared {
    /// `dir` need not exist yet.
    pub fn around(dir: &Path) -> Result<Self> {
        let dir = std::path::absolute(dir).unwrap_or_default();
        let nearest = dir.ancestors().find_map(|dir| dir.canonicalize().ok()).unwrap_or_default();
        Self::in_folders(nearest.ancestors())
    }

    /// The innermost folder comes first. The user's own file is added.
    pub fn in_folders<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Self> {
        let stated = std::env::var_os("XDG_CONFIG_HOME").filter(|value| !value.is_empty()).map(PathBuf::from);
        let home = stated.or_else(|| Some(std::env::home_dir()?.join(".config")));
        let mut paths: Vec<PathBuf> = folders.map(|dir| dir.join(FILE)).collect();
        paths.retain(|path| is_users_own(path) && is_users_own(files::folder_of(path)));
        if let Some(home) = home {
            let personal = home.join("ricochet-judge").join(FILE);
            if personal.is_file() && !paths.contains(&personal) {
                paths.push(personal);
            }
        }
        paths.into_iter().rev().map(Config::read).collect::<Result<_>>().map(Self)
    }

    pub fn limits(&self) -> LimitKeys {
        self.0.iter().fold(LimitKeys::default(), |outer, file| file.keys.limits.over(outer))
    }

    pub fn compare(&self) -> CompareChoices {
        self.0.iter().fold(CompareChoices::default(), |outer, file| file.keys.compare.choices().over(outer))
    }

    /// The file that each new problem starts from.
    pub fn template(&self) -> Result<Option<PathBuf>> {
        let Some((file, key)) = self.0.iter().rev().find_map(|file| Some((file, file.keys.template.as_ref()?))) else {
            return Ok(None);
        };
        let path = files::folder_of(&file.path).join(key.get_ref());
        if !path.is_file() {
            let message =
                format!("there is no file `{}`; give a path from this file's folder", key.get_ref().display());
            return Err(file.fault(key, message));
        }
        Ok(Some(path))
    }

    /// With the rows of a problem's `judge.toml` on top.
    pub fn languages(&self, config: &Config) -> Result<Languages> {
        let mut rows: BTreeMap<String, Language> = BTreeMap::new();
        let mut add = |name: &Spanned<String>, row: Language| {
            let outer = rows.remove(name.get_ref()).unwrap_or_default();
            rows.insert(name.get_ref().clone(), row.over(&outer));
        };
        for file in &self.0 {
            for (name, row) in &file.keys.languages {
                add(name, row.clone().anchored_at(files::folder_of(&file.path)));
            }
        }
        for (name, row) in &config.keys.languages {
            add(name, row.clone());
        }
        Languages::with(&rows).map_err(|(name, message)| self.fault_in_language(config, &name, &message))
    }

    /// The error points at the innermost table of that language.
    fn fault_in_language(&self, config: &Config, language: &str, message: &str) -> Error {
        let key_in = |rows: &Rows| rows.keys().find(|key| key.get_ref() == language).cloned();
        if let Some(key) = key_in(&config.keys.languages) {
            return config.fault(&key, message);
        }
        for file in self.0.iter().rev() {
            if let Some(key) = key_in(&file.keys.languages) {
                return file.fault(&key, message);
            }
        }
        match config.keys.languages.keys().next() {
            Some(key) => config.fault(key, message),
            None => Error::new(message),
        }
    }
}
