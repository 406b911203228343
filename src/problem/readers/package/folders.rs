//! The tree of a package's `data/`, with each group's own settings.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use crate::problem::readers::yaml::Yaml;
use crate::text::{self, Replacements};

/// Groups may share a folder through links, so one can be visited many times.
const MOST_FOLDERS: usize = 2000;

/// Those of a group, in either format.
const KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score \
    range scoring max_score score_aggregation require_pass static_validation_score static_validator_args args \
    input_validator_args output_validator_args input_visualizer_args output_visualizer_args full_feedback";

pub struct DataFolder {
    /// From `data/`, whose own is empty.
    pub name: String,
    /// Packages in the wild mix the two formats' names for this file, so both are read.
    pub settings: Vec<Yaml>,
    /// Whether it has the file that makes it a group in the newer format.
    pub is_group: bool,
    pub items: Vec<Item>,
}

pub enum Item {
    /// A case's name, and its `.in` file.
    Input(String, PathBuf),
    LoneAnswer(String, PathBuf),
    Folder(DataFolder),
}

pub struct Walker<'a> {
    pub constants: &'a Replacements,
    /// The newer format has files of other names ignored.
    pub checks_names: bool,
    pub warnings: Vec<Error>,
    /// The real folders that the walk is inside.
    pub above: Vec<PathBuf>,
    pub visited: usize,
}

impl Walker<'_> {
    pub fn folder(&mut self, dir: &Path, name: &str) -> Result<DataFolder> {
        self.visited += 1;
        if self.visited > MOST_FOLDERS {
            return Err(Error::new(format!(
                "there are more than {MOST_FOLDERS} folders of data; look for links that multiply them"
            ))
            .in_file(&self.above[0]));
        }
        let files = ["testdata.yaml", "test_group.yaml"].map(|file| dir.join(file));
        let settings: Vec<_> = files.iter().map(|file| Yaml::read_with(file, self.constants)).collect::<Result<_>>()?;
        self.warnings.extend(settings.iter().flat_map(|yaml| yaml.unknown_keys("", KEYS)));
        let mut entries = files::children(dir)?;
        entries.retain(|entry| {
            if name.is_empty() { ["sample", "secret"].contains(&&*entry.name) } else { !entry.name.starts_with('-') }
        });
        entries.sort_by_cached_key(|entry| entry.name.strip_suffix(".in").unwrap_or(&entry.name).to_owned());
        self.above.push(dir.canonicalize().unwrap_or_default());
        let mut items = Vec::new();
        for files::Listed { path, name: file_name } in entries {
            crate::interrupt::check()?;
            let full = |file_name: &str| format!("{name}/{file_name}").trim_start_matches('/').to_owned();
            let loops =
                || path.canonicalize().is_ok_and(|real| self.above.iter().any(|above| above.starts_with(&real)));
            if self.checks_names && !text::pattern(r"^\w[\w.-]*$").is_match(&file_name) {
                let advice =
                    "this is ignored, as the format asks; use only ASCII letters, digits, `_`, `.` and `-` in its name";
                self.warnings
                    .extend((file_name.ends_with(".in") || path.is_dir()).then(|| Error::new(advice).in_file(&path)));
            } else if path.is_dir() && !file_name.ends_with(".files") && !loops() {
                items.push(Item::Folder(self.folder(&path, &full(&file_name))?));
            } else if let Some(stem) = file_name.strip_suffix(".in") {
                items.push(Item::Input(full(stem), path));
            } else if let Some(stem) = file_name.strip_suffix(".ans")
                && !path.with_extension("in").exists()
            {
                items.push(Item::LoneAnswer(full(stem), path));
            }
        }
        self.above.pop();
        Ok(DataFolder { name: name.into(), settings, is_group: files[1].is_file(), items })
    }
}

impl DataFolder {
    /// The file of its own that sets the key.
    pub fn stating(&self, key: &str) -> Option<&Yaml> {
        self.settings.iter().rfind(|yaml| yaml.get(key).is_some())
    }

    pub fn states_anywhere(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.stating(key).is_some()) || self.folders().any(|inner| inner.states_anywhere(keys))
    }

    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| if let Item::Folder(folder) = item { Some(folder) } else { None })
    }

    /// The names of the cases at any depth.
    pub fn cases(&self) -> Vec<std::sync::Arc<str>> {
        let below = |item: &Item| match item {
            Item::Input(name, _) => vec![name.as_str().into()],
            Item::Folder(folder) => folder.cases(),
            Item::LoneAnswer(..) => Vec::new(),
        };
        self.items.iter().flat_map(below).collect()
    }
}
