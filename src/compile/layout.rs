//! Laying a program's files out for a build, under plain names and in UTF-8.

use std::fs;
use std::path::{Path, PathBuf};

use super::headers::Headers;
use crate::decode;
use crate::error::{Context, Result};
use crate::files::{self, Listed};
use crate::interface::Function;
use crate::language::{Driver, Language, Target, site, words};
use crate::text;
use crate::verdict::Fail;

#[derive(Default)]
pub struct Layout {
    /// Paths in the build folder, with their content.
    pub files: Vec<(String, Vec<u8>)>,
    /// The file that holds the program's start.
    pub entry: String,
    /// The folder that the sources came from.
    pub origin: PathBuf,
    /// The headers that stay where they are, if the language has them followed.
    pub headers: Headers,
    /// What is called in it, unless it runs as a program.
    pub target: Option<Target>,
    /// The user's name for `entry`, if that is not its own.
    pub shown: Option<String>,
    /// Whether it has files of its own beside the sources, which a run may open.
    pub brings_files: bool,
    /// The first line with a no-break space.
    pub odd_space: Option<usize>,
}

/// A source's text, and its bytes for the build.
fn read(path: &Path, language: &Language, edited: Option<&str>) -> Result<(String, Vec<u8>)> {
    let (text, saved) = match edited {
        Some(text) => (text.to_owned(), text.into()),
        None => (decode::read_source(path)?, fs::read(path).for_file("read it", path)?),
    };
    let declared = language.driver.and_then(|driver| (driver.encoded)(&saved, &text));
    let bytes = declared.unwrap_or_else(|| text.clone().into());
    Ok((text, bytes))
}

fn is_main(name: &str) -> bool {
    ["main", "__main__"]
        .iter()
        .any(|main| Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(main)))
}

impl Layout {
    /// The inner failure says why its function cannot be called.
    pub fn of_file(
        path: &Path,
        language: &Language,
        tool: &Path,
        edited: Option<&str>,
        function: Option<&Function>,
    ) -> Result<Result<Self, Fail>> {
        let (source, mut bytes) = read(path, language, edited)?;
        let origin = std::path::absolute(files::folder_of(path)).for_file("find it", path)?;
        let mut target = None;
        if let Some((driver, function)) = language.driver.zip(function) {
            let mut submitted = driver.submitted_part(&source);
            if function.conventions.has_pasted_sources {
                // An older LeetHub copied the code from the page, where these stood for spaces.
                submitted = submitted.replace('\u{a0}', " ").replace('\u{200b}', "");
            }
            if let Some(found) = driver.target(function, &submitted) {
                let wrapped = found.and_then(|found| Ok((found.wrap(&submitted, function, tool)?, found)));
                let (text, found) = match wrapped {
                    Ok(wrapped) => wrapped,
                    Err(fail) => return Ok(Err(fail)),
                };
                if text != source {
                    bytes = text.into_bytes();
                }
                target = Some(found);
            }
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let required_name =
            language.driver.and_then(|driver| (driver.required_name)(str::from_utf8(&bytes).unwrap_or(&source)));
        let entry = required_name.unwrap_or_else(|| format!("rj_source.{extension}"));
        let is_renamed = str::from_utf8(&bytes).is_ok_and(|text| text.contains(site::AS_WRITTEN));
        let as_written = is_renamed.then(|| (site::AS_WRITTEN.into(), source.clone().into_bytes()));
        Ok(Ok(Self {
            files: [(entry.clone(), bytes)].into_iter().chain(as_written).collect(),
            entry,
            origin,
            headers: Headers::default(),
            target,
            brings_files: false,
            shown: Some(text::show_path(path)),
            odd_space: source.lines().position(|line| line.contains('\u{a0}')).map(|at| at + 1),
        }))
    }

    /// Makes the source and the build command fit each other, and the toolchain's `version`.
    pub fn adapt(&mut self, language: &mut Language, version: &str) {
        let Some((driver, command)) = language.driver.zip(language.build.as_mut()) else { return };
        let added = (driver.adapt)(&mut command.0, self.entry_text(), version);
        if let Some(text) = (driver.modernised)(self.entry_text())
            && let Some((_, content)) = self.files.iter_mut().find(|(name, _)| *name == self.entry)
        {
            *content = text.into();
        }
        self.files.extend(added.into_iter().map(|(name, text)| (name.into(), text.into())));
    }

    /// Adds the driver's files, apart from any of which the program brings its own.
    pub fn add_driver(&mut self, driver: Driver) {
        for (name, content) in (driver.files)(self.target.is_some()) {
            if !self.files.iter().any(|(known, _)| known == name) {
                self.files.push((name.into(), content.into()));
            }
        }
    }

    /// A program of several files keeps their names, since they refer to each other. None if
    /// there is no telling where it starts.
    pub fn of_folder(dir: &Path, language: &Language, entry: Option<&str>) -> Result<Option<Self>> {
        let origin = std::path::absolute(dir).for_file("find it", dir)?;
        let mut layout = Self { origin, ..Self::default() };
        layout.add_files(files::sorted(dir, usize::MAX)?, language)?;
        let sources = layout.sources(language);
        let several_scripts = sources.len() > 1 && words(&language.run).iter().any(|word| word == "{source}");
        let stated = sources.iter().find(|name| Some(name.as_str()) == entry);
        let main = sources.iter().find(|name| is_main(name));
        let first = if several_scripts { None } else { sources.first() };
        let Some(entry) = stated.or(main).or(first) else { return Ok(None) };
        layout.entry = entry.clone();
        Ok(Some(layout))
    }

    /// A package's own files go over the submission at `path`. They know it by its name, and may start the program.
    pub fn add_overlay(&mut self, overlay: Vec<Listed>, path: &Path, language: &Language) -> Result<()> {
        let own_name = files::file_name(path);
        if self.entry.starts_with("rj_source.") && !own_name.starts_with('-') {
            self.files[0].0 = own_name.clone();
            self.entry = own_name;
            self.shown = None;
        }
        let starts =
            |file: &&Listed| language.reads(&file.path) && (is_main(&file.name) || file.name.starts_with("grader."));
        let start = overlay.iter().find(starts).map(|file| file.name.clone());
        // Polygon's grader for a script imports it under this name.
        if start.as_ref().is_some_and(|name| !is_main(name)) && language.driver.is_some_and(|driver| driver.is_script())
        {
            let name =
                Path::new(&self.entry).with_file_name("solution").with_extension(path.extension().unwrap_or_default());
            self.files.push((name.to_string_lossy().into(), self.entry_text().into()));
        }
        self.add_files(overlay, language)?;
        self.entry = start.unwrap_or(self.entry.clone());
        Ok(())
    }

    /// Copies these over the files that are already here.
    pub fn add_files(&mut self, added: impl IntoIterator<Item = Listed>, language: &Language) -> Result<()> {
        self.brings_files = true;
        for file in added {
            let content = if language.reads(&file.path) {
                read(&file.path, language, None)?.1
            } else {
                fs::read(&file.path).for_file("read it", &file.path)?
            };
            self.files.retain(|(name, _)| *name != file.name);
            self.files.push((file.name, content));
        }
        Ok(())
    }

    pub fn edit(&mut self, edited: impl Fn(String) -> String) {
        for (_, content) in &mut self.files {
            let source = String::from_utf8(std::mem::take(content));
            *content = source.map_or_else(|binary| binary.into_bytes(), |source| edited(source).into_bytes());
        }
    }

    /// Whether its first file has this name before a parenthesis.
    pub fn mentions(&self, function: &str) -> bool {
        self.entry_text().split(function).skip(1).any(|rest| rest.trim_start().starts_with('('))
    }

    /// Whether this text is in one of its files or of their headers.
    pub fn holds(&self, text: &str) -> bool {
        let headers = self.headers.found.iter().map(|(_, text)| text.as_bytes());
        let mut all = self.files.iter().map(|(_, content)| &content[..]).chain(headers);
        all.any(|content| memchr::memmem::find(content, text.as_bytes()).is_some())
    }

    pub fn entry_text(&self) -> &str {
        let entry = self.files.iter().find(|(name, _)| *name == self.entry);
        entry.and_then(|(_, content)| str::from_utf8(content).ok()).unwrap_or_default()
    }

    pub fn caller(&self) -> Option<Driver> {
        self.target.as_ref().map(|target| target.driver)
    }

    /// The names by which the user knows its sources.
    pub fn users_names(&self, language: &Language) -> Vec<String> {
        self.shown.clone().map_or_else(|| self.sources(language), |shown| vec![shown])
    }

    /// Turns the names that it has in the build folder `dir` into the user's own.
    pub fn renames(&self, dir: &Path) -> text::Replacements {
        let entry = self
            .shown
            .iter()
            .flat_map(|shown| [&*self.entry, site::AS_WRITTEN].map(|built| (built.into(), shown.clone())));
        text::Replacements([(format!("{}/", dir.display()), String::new())].into_iter().chain(entry).collect())
    }

    /// The files to compile. One that another includes is compiled as a part of that.
    pub fn sources(&self, language: &Language) -> Vec<String> {
        let names = self.files.iter().map(|(name, _)| name);
        let is_included = |name: &str| language.headers == Some(true) && self.holds(&format!("include \"{name}\""));
        names
            .filter(|name| **name == self.entry || (language.reads(Path::new(name)) && !is_included(name)))
            .cloned()
            .collect()
    }
}
