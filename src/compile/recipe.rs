//! What a build needs to know of the problem, and the terms that its programs run under.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::access::{Access, named_in};
use super::dependencies;
use super::program::{MadeOf, Program};
use super::relocation::Relocation;
use super::secrets::Secrets;
use crate::error::Result;
use crate::interface::Function;
use crate::language::{Language, Languages, Toolchain, environment, find_libraries, words};
use crate::process::{Command, Confinement, Limits, NamedFiles};
use crate::text::{self, Replacements};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Usual,
    /// With the language's `debug_flags`.
    Debug,
    /// With all of them but `-DLOCAL`.
    DebugWithoutLocal,
}

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub languages: &'a Languages,
    pub problem_dir: &'a Path,
    /// What is called in a source that defines it.
    pub function: Option<&'a Function>,
    /// A folder with a sub-folder for each language, whose files are copied over the source.
    pub overlay: Option<&'a Path>,
    /// Text to replace in every source, as a package's `constants` ask.
    pub constants: &'a Replacements,
    pub limits: Limits,
    /// Whether slower languages get more than those.
    pub extends_limits: bool,
    pub sandboxed: bool,
    /// Present for a solver, and absent for the problem's own programs.
    pub secrets: Option<&'a Secrets>,
    pub relocation: Option<&'a Relocation>,
    pub profile: Profile,
    pub named_files: Option<&'a NamedFiles>,
}

/// What a program that was built from a source runs with.
pub struct Runtime<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    /// Its folder in the cache.
    pub build: &'a Path,
    /// The libraries that it was linked with.
    pub linked: &'a [PathBuf],
}

impl<'a> Recipe<'a> {
    /// For a problem's own programs, which are trusted and so run outside the sandbox.
    pub fn for_tools(
        languages: &'a Languages,
        problem_dir: &'a Path,
        constants: &'a Replacements,
        limits: Limits,
    ) -> Self {
        Self {
            languages,
            problem_dir,
            function: None,
            overlay: None,
            constants,
            limits,
            extends_limits: false,
            sandboxed: false,
            secrets: None,
            relocation: None,
            profile: Profile::Usual,
            named_files: None,
        }
    }

    /// What its compiler is kept from.
    pub(super) fn hidden(&self) -> Option<&'a Secrets> {
        self.secrets.filter(|_| self.sandboxed)
    }

    /// The row with all its variables, and with paths that work from anywhere.
    pub(super) fn settled(&self, row: &Language, toolchain: &Toolchain, problem_dir: &Path) -> Result<Language> {
        let mut language = row.clone();
        let mut variables = environment::inherited(Some(row));
        let stated = Language { env: row.env.clone(), ..Language::default() }.anchored_at(problem_dir).env;
        for (name, value) in stated.unwrap_or_default() {
            variables.insert(name, value.replace("{problem}", &problem_dir.to_string_lossy()));
        }
        // The toolchain finds some folders by itself, through the real home folder or by their paths in the working
        // tree. Where it no longer would, they are added to its search path.
        let search_variable = words(&row.inherit_env).iter().find(|name| name.ends_with("PATH"));
        if let Some(name) = search_variable
            && self.secrets.is_some()
        {
            let home = std::env::home_dir().unwrap_or_default();
            let is_lost = |folder: &PathBuf| {
                folder.starts_with(home.join("Library/Python"))
                    || self.relocation.is_some_and(|relocation| relocation.path(folder) != *folder)
            };
            let lost = find_libraries(row, toolchain)?.into_iter().filter(is_lost);
            let all: Vec<String> =
                variables.remove(name).into_iter().chain(lost.map(|folder| folder.display().to_string())).collect();
            if !all.is_empty() {
                variables.insert(name.clone(), text::list(all, ":"));
            }
        }
        language.env = Some(variables);
        if let Some(relocation) = self.relocation {
            language.rewrite(|word| relocation.text(word));
        }
        Ok(language)
    }

    fn command(&self, argv: Vec<OsString>, variables: &BTreeMap<String, String>, access: &Access) -> Command {
        Command {
            argv,
            env: variables.iter().map(|(name, value)| format!("{name}={value}").into()).collect(),
            named: self.named_files.cloned().unwrap_or_default(),
            limits: self.limits,
            deep_stack: true,
            confinement: if self.sandboxed { Confinement::Run } else { Confinement::None },
            readable: access.readable.clone().into(),
            ..Command::default()
        }
    }

    fn program(&self, argv: Vec<OsString>, variables: &BTreeMap<String, String>, mut access: Access) -> Program {
        for (name, value) in
            variables.iter().filter(|(name, _)| !environment::COMPILERS_FOLDERS.contains(&name.as_str()))
        {
            access.add_variable(name, value);
        }
        dependencies::consult(&access.libraries);
        let command = self.command(argv, variables, &access);
        Program { command, made_of: MadeOf { paths: access.libraries, ..MadeOf::default() }, ..Program::default() }
    }

    /// A file that runs as it is. It may read the folder of its `build`, if it has one.
    pub fn executable(&self, path: &Path, build: Option<&Path>) -> Program {
        let no_secrets = Secrets::default();
        let mut access = Access::new(self.secrets.unwrap_or(&no_secrets), None);
        access.add_executable(path);
        build.into_iter().for_each(|dir| access.readable.add(dir));
        let mut variables = environment::inherited(None);
        if let Some(relocation) = self.relocation {
            variables.values_mut().for_each(|value| *value = relocation.text(value));
        }
        self.program(vec![path.into()], &variables, access)
    }

    pub(super) fn built_program(&self, argv: Vec<OsString>, runtime: &Runtime) -> Result<Program> {
        let no_secrets = Secrets::default();
        let mut access = Access::new(self.secrets.unwrap_or(&no_secrets), Some(runtime.language));
        access.readable.add(runtime.build);
        access.add_tool(&runtime.toolchain.path);
        for path in named_in(&argv).iter().filter(|path| !path.starts_with(runtime.build)) {
            if *path == argv[0] {
                access.add_tool(path);
            }
            access.add_library(path);
        }
        runtime
            .linked
            .iter()
            .filter(|path| super::secrets::is_library(path))
            .for_each(|path| access.readable.add(path));
        if self.secrets.is_some() {
            for folder in find_libraries(runtime.language, runtime.toolchain)? {
                let folder = self.relocation.map_or(folder.clone(), |relocation| relocation.path(&folder));
                // What is open by now is part of the toolchain.
                if !folder.canonicalize().is_ok_and(|real| access.readable.covers(&real)) {
                    access.add_library(&folder);
                }
            }
        }
        Ok(self.program(argv, runtime.language.env.as_ref().unwrap_or(&BTreeMap::new()), access))
    }
}
