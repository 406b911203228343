//! Gathering what a build is made of: the solver's files, a package's files over them, and their headers.

use std::path::{Path, PathBuf};

use super::headers::Headers;
use super::layout::Layout;
use super::placeholders::Expansion;
use super::recipe::{Profile, Recipe};
use super::{Built, Choices, dependencies};
use crate::error::Result;
use crate::files::{self, Listed};
use crate::language::{Language, guards, words};
use crate::verdict::Fail;

pub const LOCAL: &str = "-DLOCAL";

pub fn sources(
    path: &Path,
    language: &Language,
    tool: &Path,
    choices: &Choices,
    flags: &[String],
    recipe: &Recipe,
) -> Built<Layout> {
    let mut layout = match solvers_files(path, language, tool, choices, recipe)? {
        Ok(layout) => layout,
        Err(fail) => return Ok(Err(fail)),
    };
    let overlay = packages_files(language, choices, recipe)?;
    if !overlay.is_empty() {
        layout.add_overlay(overlay, path, language)?;
    }
    layout.edit(|source| recipe.constants.apply(source));
    if recipe.profile == Profile::Debug && flags.iter().any(|flag| flag == LOCAL) {
        layout.edit(|source| guards::without_local_files(&source));
    }
    if let Some(relocation) = recipe.relocation {
        layout.edit(|source| relocation.text(&source));
    }
    Ok(Ok(layout))
}

fn solvers_files(path: &Path, language: &Language, tool: &Path, choices: &Choices, recipe: &Recipe) -> Built<Layout> {
    let of_file = |file: &Path| Layout::of_file(file, language, tool, choices.edited.as_deref(), recipe.function);
    if !path.is_dir() {
        return of_file(path);
    }
    let called = choices.entry.as_ref().filter(|entry| recipe.function.is_some() && !entry.contains('/'));
    let Some(entry) = called else {
        let layout = Layout::of_folder(path, language, choices.entry.as_deref())?;
        let advice = "cannot tell which file starts it; name that one `main`, with its extension";
        return Ok(layout.ok_or_else(|| Fail::skip(advice)));
    };
    // The file with the function is treated as a lone one, and the others are put beside it.
    let mut layout = match of_file(&path.join(entry))? {
        Ok(layout) => layout,
        Err(fail) => return Ok(Err(fail)),
    };
    let others = files::sorted(path, usize::MAX)?.into_iter().filter(|file| file.name != *entry);
    layout.add_files(others, language)?;
    Ok(Ok(layout))
}

/// A grader, and what the package's `include/` has for this language.
fn packages_files(language: &Language, choices: &Choices, recipe: &Recipe) -> Result<Vec<Listed>> {
    let listed = |file: &PathBuf| Listed { name: files::file_name(file), path: file.clone() };
    let mut overlay: Vec<Listed> = choices.companions.iter().map(listed).collect();
    if let Some(dir) = recipe.overlay {
        // A variant, such as PyPy, has the files of the language that it is like.
        let rows = [&language.name].into_iter().chain(&language.like);
        let names = rows.flat_map(|name| [name.clone(), format!("{name}3")]).chain(["default".into()]);
        if let Some(folder) = names.map(|name| dir.join(name)).find(|folder| folder.is_dir()) {
            overlay.extend(files::sorted(&folder, usize::MAX)?);
        }
    }
    Ok(overlay)
}

pub fn headers(build: &Expansion) -> Headers {
    let Expansion { language, layout, .. } = build;
    let command = build.command(words(&language.build), Path::new(""), false);
    let named: Vec<PathBuf> = dependencies::named(build, command.get(1..).unwrap_or_default());
    // A flag can define a macro that names a header.
    let defined: String =
        build.flags.iter().filter(|flag| flag.starts_with("-D")).map(|flag| format!("#{flag}\n")).collect();
    let sources = layout.files.iter().filter_map(|(_, content)| str::from_utf8(content).ok());
    let may_include = |path: &Path| {
        let is_named = named.iter().any(|file| file.canonicalize().is_ok_and(|real| real == path));
        is_named || build.secrets.is_none_or(|secrets| secrets.may_include(path, language, &layout.origin))
    };
    let headers = Headers::of(&sources.chain([&*defined]).collect::<Vec<_>>(), &layout.origin, &named, &may_include);
    dependencies::consult(headers.paths().chain(&headers.missing));
    headers
}
