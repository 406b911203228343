//! Filling in the placeholders of a language's commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::layout::Layout;
use super::secrets::Secrets;
use crate::files;
use crate::language::{Language, Toolchain, find_program};
use crate::process::Limits;

pub const EXE: &str = "rj_program";
/// What Java or Node holds beside its heap.
const RUNTIME_MB: u64 = 48;
const LEAST_HEAP_MB: u64 = 8;

#[derive(Clone, Copy)]
pub struct Expansion<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub layout: &'a Layout,
    pub flags: &'a [String],
    pub problem_dir: &'a Path,
    /// What the compiler is kept from, unless it is trusted.
    pub secrets: Option<&'a Secrets>,
    pub limits: Limits,
    pub is_debug: bool,
    /// The name of the file that the build makes.
    pub exe: &'a str,
    /// Sources that are built already.
    pub omitted: &'a [&'a str],
}

impl Expansion<'_> {
    /// A build works in `dir` and so uses plain names; a run works elsewhere.
    pub fn command(&self, template: &[String], dir: &Path, to_run: bool) -> Vec<OsString> {
        let file = |name: &str| if to_run { dir.join(name) } else { PathBuf::from(name) }.into_os_string();
        let script = self.layout.caller().and_then(|driver| driver.script).filter(|_| to_run);
        let compiled =
            self.language.driver.filter(|_| to_run).and_then(|driver| (driver.compiled_name)(&self.layout.entry));
        let mut argv: Vec<OsString> = Vec::new();
        for word in template {
            match word.as_str() {
                "{flags}" => argv.extend(self.flags.iter().map(OsString::from)),
                "{sources}" => {
                    let sources = self.layout.sources(self.language);
                    argv.extend(
                        sources.iter().filter(|name| !self.omitted.contains(&name.as_str())).map(|name| file(name)),
                    );
                }
                "{source}" => {
                    argv.extend(script.into_iter().chain([compiled.as_deref().unwrap_or(&self.layout.entry)]).map(file))
                }
                _ => argv.push(self.word(word, dir)),
            }
        }
        if let Some(program) = argv.first_mut()
            && let Some(found) = program.to_str().and_then(|name| find_program(name, self.problem_dir))
        {
            *program = found.into();
        }
        argv
    }

    fn word(&self, word: &str, dir: &Path) -> OsString {
        let memory = self.limits.memory.0;
        let value = |name: &str| -> Option<OsString> {
            Some(match name {
                "tool" => self.toolchain.path.clone().into(),
                "bin" => files::folder_of(&self.toolchain.path.canonicalize().ok()?).into(),
                "dir" => dir.into(),
                "exe" => dir.join(self.exe).into(),
                "source" => dir.join(&self.layout.entry).into(),
                "source_dir" => self.layout.origin.clone().into(),
                "problem" => self.problem_dir.into(),
                "style" => if self.layout.target.is_some() { "function" } else { "program" }.into(),
                "assertions" => if self.is_debug { "-ea" } else { "-da" }.into(),
                "memory_mb" => (memory >> 20).max(16).to_string().into(),
                // A collector must start its work before the runtime as a whole passes the limit.
                "heap_mb" => (memory >> 20).saturating_sub(RUNTIME_MB).max(LEAST_HEAP_MB).to_string().into(),
                "nursery_mb" => (memory >> 25).clamp(1, 16).to_string().into(),
                // A runtime must see the end of its stack coming before the kernel does, and Java allows 1 GiB.
                "stack_kb" => (self.limits.stack().0 / 1024 * 9 / 10).clamp(256, 1 << 20).to_string().into(),
                _ => return None,
            })
        };
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
                Some((value, rest)) => filled.extend([value.as_os_str(), rest.as_ref()]),
                None => filled.push(format!("{{{piece}")),
            }
        }
        filled
    }
}
