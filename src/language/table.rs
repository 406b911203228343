//! The table of languages: the embedded rows, with those of `judge.toml` on top.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::driver::Driver;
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

/// A list, or one string that is split at spaces outside quotes. No shell ever sees it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(line) => shlex::split(&line).map(Self).ok_or("a quote is left open; close it"),
            list => serde_json::from_value(list).map(Self).map_err(|_| "write a string or a list of strings"),
        }
    }
}

/// One set of flags, or a list of lists to try in turn.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Attempts(Vec<Words>);

impl TryFrom<Value> for Attempts {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let lists = match value {
            Value::Array(items) if items.iter().all(Value::is_array) => items,
            one => vec![one],
        };
        lists.into_iter().map(Words::try_from).collect::<Result<_, _>>().map(Self)
    }
}

macro_rules! language {
    ($($key:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Language {
            #[serde(skip)]
            pub name: String,
            $(pub $key: Option<$kind>,)*
        }

        impl Language {
            pub fn over(mut self, base: &Self) -> Self {
                // Flags that were chosen are not second-guessed by those that they replace.
                if self.flags.is_some() {
                    self.fallback_flags.get_or_insert_default();
                }
                if let Some((own, inherited)) = self.env.as_mut().zip(base.env.as_ref()) {
                    *own = inherited.clone().into_iter().chain(own.clone()).collect();
                }
                Self { name: self.name, $($key: self.$key.or_else(|| base.$key.clone()),)* }
            }
        }
    };
}

language! {
    like: String,
    extensions: Words,
    tool: Words,
    install: String,
    locate: Words,
    version: Words,
    flags: Words,
    fallback_flags: Attempts,
    debug_flags: Words,
    build: Words,
    run: Words,
    env: BTreeMap<String, String>,
    driver: Driver,
    headers: bool,
    out_of_memory: Vec<String>,
}

pub fn words(words: &Option<Words>) -> &[String] {
    words.as_ref().map_or(&[], |words| &words.0)
}

impl Language {
    /// The programs of which one must be installed. Without a `tool`, the first command names it.
    pub fn tools(&self) -> &[String] {
        let first = [&self.build, &self.run].into_iter().find_map(|command| words(command).get(..1));
        self.tool.as_ref().map(|tool| &tool.0[..]).or(first.filter(|word| !word[0].contains('{'))).unwrap_or_default()
    }

    fn endings(&self) -> impl Iterator<Item = &str> {
        words(&self.extensions).iter().map(|known| known.trim_start_matches('.'))
    }

    pub fn reads(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.endings().any(|known| extension == known || extension.to_ascii_lowercase() == known)
    }

    /// The flags and then those to fall back on, with every path in them made to work from the build folder.
    pub fn flags_for(&self, problem_dir: &Path, is_debug: bool) -> Vec<Vec<String>> {
        let added = if is_debug { words(&self.debug_flags) } else { &[] };
        let fallbacks = self.fallback_flags.iter().flat_map(|attempts| &attempts.0).map(|flags| &flags.0[..]);
        let all = [words(&self.flags)].into_iter().chain(fallbacks.filter(|flags| !flags.is_empty()));
        let placed = |flag: &String| flag.replace("{problem}", &problem_dir.to_string_lossy());
        all.map(|flags| Self::anchored(&flags.iter().chain(added).map(placed).collect::<Vec<_>>(), problem_dir))
            .collect()
    }

    /// With every path that it names made to work from anywhere, for a row that is not the problem's own.
    pub fn anchored_at(mut self, dir: &Path) -> Self {
        let fallbacks = self.fallback_flags.iter_mut().flat_map(|attempts| &mut attempts.0);
        for flags in self.flags.iter_mut().chain(&mut self.debug_flags).chain(fallbacks) {
            flags.0 = Self::anchored(&flags.0, dir);
        }
        for (_, paths) in self.env.iter_mut().flatten().filter(|(name, _)| name.ends_with("PATH")) {
            *paths = crate::text::list(paths.split(':').map(|path| dir.join(path).display().to_string()), ":");
        }
        self
    }

    fn anchored(flags: &[String], dir: &Path) -> Vec<String> {
        let anchored = |(at, flag): (usize, &String)| {
            let follows_option = at > 0 && ["-I", "-iquote", "-isystem"].contains(&flags[at - 1].as_str());
            match flag.strip_prefix("-I").filter(|path| !path.is_empty()) {
                _ if flag.contains("{problem}") => flag.clone(),
                Some(path) => format!("-I{}", dir.join(path).display()),
                None if follows_option => dir.join(flag).display().to_string(),
                None => flag.clone(),
            }
        };
        flags.iter().enumerate().map(anchored).collect()
    }

    /// As `NAME=value`.
    pub fn variables(&self) -> Vec<OsString> {
        self.env.iter().flatten().map(|(name, value)| format!("{name}={value}").into()).collect()
    }

    pub fn what_to_install(&self) -> String {
        let tools = crate::text::list(self.tools(), " or ");
        format!("needs {tools} on the PATH; install {}", self.install.as_deref().unwrap_or("it"))
    }
}

/// In the order in which they claim an extension: the user's own come first.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

static EMBEDDED: LazyLock<BTreeMap<String, Language>> =
    LazyLock::new(|| toml::from_str(include_str!("languages.toml")).expect("the embedded table of languages is valid"));

impl Languages {
    /// Fails with the name of the faulty language, and why.
    pub fn with(own: &BTreeMap<String, Language>) -> Result<Self, (String, String)> {
        let claims = |name: &&String| own.get(*name).is_some_and(|row| row.extensions.is_some());
        let mut names: Vec<&String> =
            own.keys().filter(|name| !EMBEDDED.contains_key(*name)).chain(EMBEDDED.keys()).collect();
        names.sort_by_key(|name| !claims(name));
        let rows = names.iter().map(|&name| resolve(name, own, 0).map_err(|fault| (name.clone(), fault)));
        rows.collect::<Result<_, _>>().map(Self)
    }

    pub fn embedded() -> Self {
        Self::with(&BTreeMap::new()).expect("the embedded table of languages is valid")
    }

    pub fn embedded_row(name: &str) -> Option<&'static Language> {
        static ALL: LazyLock<Languages> = LazyLock::new(Languages::embedded);
        ALL.named(name)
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
        let source = crate::decode::read_source(path).unwrap_or_default();
        let program = source.strip_prefix("#!").and_then(|rest| rest.lines().next()?.trim().rsplit(['/', ' ']).next());
        let is_asked = |variant: &&Language| {
            variant.like.as_ref() == Some(&usual.name)
                && program.is_some_and(|program| program.starts_with(&variant.name))
        };
        self.0.iter().find(is_asked).unwrap_or(usual)
    }

    /// The row to use if the tool of this one is not installed.
    pub fn stand_in_for(&self, language: &Language) -> Option<&Language> {
        self.named("tsc").filter(|_| language.name == "typescript")
    }

    /// An extension in capitals is claimed before any that merely ignores case, as `.C` is by C++.
    pub fn for_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension().unwrap_or_default();
        let exactly = self.0.iter().find(|language| language.endings().any(|known| extension == known));
        exactly.or_else(|| self.0.iter().find(|language| language.reads(path)))
    }
}

fn resolve(name: &str, own: &BTreeMap<String, Language>, depth: usize) -> Result<Language, String> {
    let hint = || suggestion(name, EMBEDDED.keys().map(String::as_str));
    let mut row = match (own.get(name), EMBEDDED.get(name)) {
        (Some(row), Some(base)) => row.clone().over(base),
        (Some(row), None) | (None, Some(row)) => row.clone(),
        (None, None) => return Err(format!("there is no language `{name}`{}", hint())),
    };
    row.name = name.to_owned();
    if let Some(like) = row.like.clone() {
        if depth > own.len() + 1 {
            return Err("`like` goes round in a circle".into());
        }
        // A variant is used by choice, unless it lists extensions of its own.
        row.extensions.get_or_insert_default();
        row = row.over(&resolve(&like, own, depth + 1)?);
    }
    if row.extensions.is_none() || (words(&row.build).is_empty() && words(&row.run).is_empty()) {
        return Err(format!("the new language `{name}` needs `extensions`, and `build` or `run`{}", hint()));
    }
    if row.run.as_ref().is_some_and(|run| run.0.iter().all(|word| word == "{flags}")) {
        return Err("`run` names no program; give a command, or leave the key out".into());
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
