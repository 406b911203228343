//! The table of languages: the embedded rows, with those of `judge.toml` on top.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

use super::row::{Language, words};
use crate::error::suggestion;

const PLACEHOLDERS: [&str; 15] = [
    "assertions",
    "tool",
    "bin",
    "flags",
    "source",
    "sources",
    "source_dir",
    "dir",
    "exe",
    "problem",
    "style",
    "memory_mb",
    "heap_mb",
    "nursery_mb",
    "stack_kb",
];

/// In the order in which they claim an extension: the user's own come first.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

static EMBEDDED: LazyLock<BTreeMap<String, Language>> =
    LazyLock::new(|| toml::from_str(include_str!("languages.toml")).expect("the embedded table of languages is valid"));

impl Languages {
    /// Fails with the name of the faulty language, and why.
    pub fn with(stated: &BTreeMap<String, Language>) -> Result<Self, (String, String)> {
        let claims = |name: &&String| stated.get(*name).is_some_and(|row| row.extensions.is_some());
        let mut names: Vec<&String> =
            stated.keys().filter(|name| !EMBEDDED.contains_key(*name)).chain(EMBEDDED.keys()).collect();
        names.sort_by_key(|name| !claims(name));
        let rows = names.iter().map(|&name| resolve(name, stated, 0).map_err(|fault| (name.clone(), fault)));
        rows.collect::<Result<_, _>>().map(Self)
    }

    pub fn embedded() -> Self {
        Self::with(&BTreeMap::new()).expect("the embedded table of languages is valid")
    }

    pub fn embedded_rows() -> &'static [Language] {
        static ALL: LazyLock<Languages> = LazyLock::new(Languages::embedded);
        ALL.all()
    }

    pub fn embedded_row(name: &str) -> Option<&'static Language> {
        Self::embedded_rows().iter().find(|language| language.name == name)
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    /// Problem packages call Python 3 `python3`, and otherwise use the same names.
    pub fn by_package_code(&self, code: &str) -> Option<&Language> {
        self.named(code).or_else(|| self.named(code.strip_suffix('3')?))
    }

    /// The variant of `usual` that the file's `#!` line asks for, such as PyPy, or else `usual`.
    pub fn by_first_line<'a>(&'a self, path: &Path, usual: &'a Language) -> &'a Language {
        let mut variants = self.0.iter().filter(|variant| variant.like.as_ref() == Some(&usual.name)).peekable();
        let source = variants.peek().and_then(|_| crate::decode::read_source(path).ok()).unwrap_or_default();
        let program = source.strip_prefix("#!").and_then(|rest| rest.lines().next()?.trim().rsplit(['/', ' ']).next());
        variants.find(|variant| program.is_some_and(|program| program.starts_with(&variant.name))).unwrap_or(usual)
    }

    /// The row to use if the tool of this one is not installed.
    pub fn stand_in_for(&self, language: &Language) -> Option<&Language> {
        self.named(language.driver.filter(|driver| driver.name == language.name)?.stand_in?)
    }

    /// The row that often runs the same sources faster, as PyPy does Python's.
    pub fn faster_than(&self, language: &Language) -> Option<&Language> {
        self.named(language.driver.filter(|driver| driver.name == language.name)?.faster_variant?)
    }

    /// An extension in capitals is claimed before any that merely ignores case, as `.C` is by C++.
    pub fn for_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension().unwrap_or_default();
        let claiming =
            |extension: &OsStr| self.0.iter().find(|language| language.endings().any(|known| extension == known));
        claiming(extension).or_else(|| claiming(&extension.to_ascii_lowercase()))
    }
}

fn resolve(name: &str, stated: &BTreeMap<String, Language>, depth: usize) -> Result<Language, String> {
    let hint = || suggestion(name, EMBEDDED.keys().map(String::as_str));
    let mut row = match (stated.get(name), EMBEDDED.get(name)) {
        (Some(row), Some(base)) => row.clone().over(base),
        (Some(row), None) | (None, Some(row)) => row.clone(),
        (None, None) => return Err(format!("there is no language `{name}`{}", hint())),
    };
    row.name = name.to_owned();
    if let Some(like) = row.like.clone() {
        if depth > stated.len() + 1 {
            return Err("`like` forms a cycle".into());
        }
        // A variant is used by choice, unless it lists extensions of its own.
        row.extensions.get_or_insert_default();
        let base = resolve(&like, stated, depth + 1)?;
        row.inherited_endings = base.endings().map(String::from).chain(base.inherited_endings.clone()).collect();
        row = row.over(&base);
    }
    if row.extensions.is_none() || (words(&row.build).is_empty() && words(&row.run).is_empty()) {
        return Err(format!("the new language `{name}` needs `extensions`, and `build` or `run`{}", hint()));
    }
    if row.run.as_ref().is_some_and(|run| run.0.iter().all(|word| word == "{flags}")) {
        return Err("`run` names no program; give a command, or leave the key out".into());
    }
    let is_part = |word: &&String| ["{flags}", "{sources}"].iter().any(|list| word.contains(list) && word != list);
    if let Some(word) = words(&row.build).iter().chain(words(&row.run)).find(is_part) {
        return Err(format!(
            "`{word}` has a list inside a word; write `{{flags}}` and `{{sources}}` as words of their own"
        ));
    }
    let marks = words(&row.build).iter().chain(words(&row.run)).flat_map(|word| word.split('{').skip(1));
    let mut names = marks
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .filter(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_'));
    if let Some(name) = names.find(|name| !PLACEHOLDERS.contains(name)) {
        return Err(format!("there is no placeholder `{{{name}}}`{}", suggestion(name, PLACEHOLDERS)));
    }
    Ok(row)
}
