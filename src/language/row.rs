//! One language: its commands and flags, as `languages.toml` and `judge.toml` write them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::driver::Driver;

const FOLDER_OPTIONS: [&str; 5] = ["-I", "-iquote", "-isystem", "-idirafter", "-L"];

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
pub struct Fallbacks(Vec<Words>);

impl TryFrom<Value> for Fallbacks {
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
            /// Those of the language that it is `like`.
            #[serde(skip)]
            pub inherited_endings: Vec<String>,
            $(pub $key: Option<$kind>,)*
        }

        impl Language {
            pub fn over(mut self, base: &Self) -> Self {
                // Flags that were chosen are not second-guessed by those that they replace.
                if self.flags.is_some() {
                    self.fallback_flags.get_or_insert_default();
                }
                if let Some((stated, inherited)) = self.env.as_mut().zip(base.env.as_ref()) {
                    *stated = inherited.clone().into_iter().chain(stated.clone()).collect();
                }
                Self { $($key: self.$key.or_else(|| base.$key.clone()),)* ..self }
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
    fallback_flags: Fallbacks,
    debug_flags: Words,
    build: Words,
    run: Words,
    env: BTreeMap<String, String>,
    inherit_env: Words,
    libraries: Words,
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

    pub(super) fn endings(&self) -> impl Iterator<Item = &str> {
        words(&self.extensions).iter().map(|known| known.trim_start_matches('.'))
    }

    /// Whether it can take the file as a source, even if another language is the usual one for it.
    pub fn reads(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        let mut endings = self.endings().chain(self.inherited_endings.iter().map(String::as_str));
        endings.any(|known| extension == known || extension.to_ascii_lowercase() == known)
    }

    /// The flags and then those to fall back on, with every path in them made to work from the build folder.
    pub fn flags_for(&self, problem_dir: &Path, is_debug: bool) -> Vec<Vec<String>> {
        let added = if is_debug { words(&self.debug_flags) } else { &[] };
        let fallbacks = self.fallback_flags.iter().flat_map(|fallbacks| &fallbacks.0).map(|flags| &flags.0[..]);
        let all = [words(&self.flags)].into_iter().chain(fallbacks.filter(|flags| !flags.is_empty()));
        let placed = |flag: &String| flag.replace("{problem}", &problem_dir.to_string_lossy());
        all.map(|flags| Self::anchored(&flags.iter().chain(added).map(placed).collect::<Vec<_>>(), problem_dir))
            .collect()
    }

    /// With every path that it names made to work from anywhere, for a row that is not the problem's own.
    pub fn anchored_at(mut self, dir: &Path) -> Self {
        let fallbacks = self.fallback_flags.iter_mut().flat_map(|fallbacks| &mut fallbacks.0);
        for flags in self.flags.iter_mut().chain(&mut self.debug_flags).chain(fallbacks) {
            flags.0 = Self::anchored(&flags.0, dir);
        }
        for (_, paths) in self.env.iter_mut().flatten().filter(|(name, _)| name.ends_with("PATH")) {
            let anchored = |path: &str| {
                if path.starts_with("{problem}") { path.to_owned() } else { dir.join(path).display().to_string() }
            };
            *paths = crate::text::list(paths.split(':').map(anchored), ":");
        }
        self
    }

    fn anchored(flags: &[String], dir: &Path) -> Vec<String> {
        let mut anchored = Vec::new();
        for (at, flag) in flags.iter().enumerate() {
            let follows_option = at > 0 && FOLDER_OPTIONS.contains(&flags[at - 1].as_str());
            let is_joined = flag.len() > 2 && (flag.starts_with("-I") || flag.starts_with("-L"));
            // `rustc` takes `-L native=DIR`.
            anchored.push(if flag.contains("{problem}") || flag.contains("=/") {
                flag.clone()
            } else if is_joined {
                format!("{}{}", &flag[..2], dir.join(&flag[2..]).display())
            } else if follows_option {
                dir.join(flag).display().to_string()
            } else {
                flag.clone()
            });
        }
        anchored
    }

    /// Changes each word of its commands and flags, and each value of its variables.
    pub fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        let fallbacks = self.fallback_flags.iter_mut().flat_map(|fallbacks| &mut fallbacks.0);
        let lists = [&mut self.flags, &mut self.debug_flags, &mut self.build, &mut self.run].into_iter().flatten();
        let words = lists.chain(fallbacks).flat_map(|list| &mut list.0);
        for word in words.chain(self.env.iter_mut().flat_map(BTreeMap::values_mut)) {
            *word = change(word);
        }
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
