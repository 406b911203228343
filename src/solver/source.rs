//! Laying a program's files out for a build, under plain names and in UTF-8.

use std::fs;
use std::path::{Path, PathBuf};

use super::headers::local_headers;
use super::language::Language;
use crate::decode;
use crate::error::{Context, Result};
use crate::{files, text};

pub struct Layout {
    /// Paths in the build folder, with their content.
    pub files: Vec<(String, Vec<u8>)>,
    /// The file that holds the program's start.
    pub entry: String,
    /// The folder that the sources came from.
    pub origin: PathBuf,
    /// The text of the local headers that stay there.
    pub headers: Vec<String>,
    pub function: bool,
    /// The user's name for `entry`, if that is not its own.
    pub shown: Option<String>,
    /// The first line with a no-break space.
    pub odd_space: Option<usize>,
}

fn read(path: &Path, language: &Language) -> Result<String> {
    let source = decode::read_source(path)?;
    Ok(language.driver.and_then(|driver| driver.declaring_utf8(&source)).unwrap_or(source))
}

impl Layout {
    pub fn of_file(path: &Path, language: &Language, arity: Option<usize>, flags: &[String]) -> Result<Self> {
        let source = read(path, language)?;
        let origin = std::path::absolute(files::folder_of(path)).for_file("find it", path)?;
        let headers =
            if language.headers == Some(true) { local_headers(&[&source], &origin, flags) } else { Vec::new() };
        let caller = language.driver.filter(|driver| arity.is_some() && driver.defines_solution(&source));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let entry = language
            .driver
            .and_then(|driver| driver.required_name(&source))
            .unwrap_or_else(|| format!("rj_source.{extension}"));
        let odd_space = source.lines().position(|line| line.contains('\u{a0}')).map(|at| at + 1);
        let source = caller.map_or_else(|| source.clone(), |driver| driver.wrap(&source, &headers, arity.unwrap_or(1)));
        let files = vec![(entry.clone(), source.into_bytes())];
        Ok(Self {
            files,
            entry,
            origin,
            headers,
            function: caller.is_some(),
            shown: Some(text::show_path(path)),
            odd_space,
        })
    }

    /// A program of several files keeps their names, since they refer to each other. None if
    /// there is no telling where it starts.
    pub fn of_folder(dir: &Path, language: &Language, entry: Option<&str>, flags: &[String]) -> Result<Option<Self>> {
        let origin = std::path::absolute(dir).for_file("find it", dir)?;
        let mut layout = Self {
            files: Vec::new(),
            entry: String::new(),
            origin,
            headers: Vec::new(),
            function: false,
            shown: None,
            odd_space: None,
        };
        layout.add_folder(dir, language)?;
        let sources = layout.sources(language);
        let is_main = |name: &&String| {
            ["main", "__main__"]
                .iter()
                .any(|main| Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(main)))
        };
        let several_scripts =
            sources.len() > 1 && super::language::words(&language.run).iter().any(|word| word == "{source}");
        let stated = sources.iter().find(|name| Some(name.as_str()) == entry);
        let Some(entry) = stated.or(sources.iter().find(is_main)).or(sources.first().filter(|_| !several_scripts))
        else {
            return Ok(None);
        };
        layout.entry = entry.clone();
        if language.headers == Some(true) {
            let texts: Vec<&str> =
                layout.files.iter().filter_map(|(_, content)| str::from_utf8(content).ok()).collect();
            layout.headers = local_headers(&texts, &layout.origin, flags);
        }
        Ok(Some(layout))
    }

    /// Copies a folder's files over those already here.
    pub fn add_folder(&mut self, dir: &Path, language: &Language) -> Result<()> {
        for file in files::sorted(dir, usize::MAX)? {
            let content = match language.reads(&file.path) {
                true => read(&file.path, language)?.into_bytes(),
                false => fs::read(&file.path).for_file("read it", &file.path)?,
            };
            self.files.retain(|(name, _)| *name != file.name);
            self.files.push((file.name, content));
        }
        Ok(())
    }

    pub fn substitute(&mut self, constants: &text::Replacements) {
        for (_, content) in &mut self.files {
            let source = String::from_utf8(std::mem::take(content));
            *content = source.map_or_else(|binary| binary.into_bytes(), |source| constants.apply(source).into_bytes());
        }
    }

    /// Whether its first file has this name before a parenthesis.
    pub fn mentions(&self, function: &str) -> bool {
        let entry = self.files.iter().filter(|(name, _)| *name == self.entry);
        let mut sources = entry.flat_map(|(_, content)| str::from_utf8(content));
        sources.any(|source| source.split(function).skip(1).any(|rest| rest.trim_start().starts_with('(')))
    }

    /// Turns the names that it has in the build folder `dir` into the user's own.
    pub fn renames(&self, dir: &Path) -> text::Replacements {
        let entry = self.shown.clone().map(|shown| (self.entry.clone(), shown));
        text::Replacements([(format!("{}/", dir.display()), String::new())].into_iter().chain(entry).collect())
    }

    /// The files to compile.
    pub fn sources(&self, language: &Language) -> Vec<String> {
        let names = self.files.iter().map(|(name, _)| name);
        names.filter(|name| **name == self.entry || language.reads(Path::new(name))).cloned().collect()
    }
}
