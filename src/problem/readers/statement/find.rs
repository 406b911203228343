//! Where a folder keeps its statement.

use std::path::{Path, PathBuf};

use crate::files;
use crate::language::Languages;
use crate::page::{self, Block};
use crate::problem::parts::{is_letter, stem};

/// A file with one of these stems is a statement, whatever it holds.
const STEMS: [&str; 2] = ["statement", "problem"];
/// Where packages keep theirs.
const FOLDERS: [&str; 5] =
    ["statement", "problem_statement", "statements/english", "statements/korean", "statements/.html/english"];
/// A larger text is data, and is not even looked at.
const LARGEST_TEXT: u64 = 256 << 10;

pub struct Found {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
}

fn files_in(dir: &Path) -> Vec<PathBuf> {
    files::children(dir).unwrap_or_default().into_iter().map(|file| file.path).filter(|path| path.is_file()).collect()
}

/// The file that its name shows to be the statement. A text is preferred to a picture.
pub fn by_name(dir: &Path) -> Option<PathBuf> {
    let is_named = |path: &PathBuf| {
        let stem = stem(path).to_lowercase();
        let stem = stem.strip_suffix(".en").or(stem.strip_suffix(".ko")).unwrap_or(&stem);
        STEMS.contains(&stem) && path.extension().is_some() && (page::is_page(path) || page::is_picture(path))
    };
    let folders = [dir.to_owned()].into_iter().chain(FOLDERS.map(|folder| dir.join(folder)));
    folders.flat_map(|folder| files_in(&folder)).filter(is_named).min_by_key(|path| page::is_picture(path))
}

/// The pages, texts and comments that look like a statement. The pages come first.
pub fn by_content(dir: &Path, languages: &Languages) -> Vec<Found> {
    let is_source = |path: &PathBuf| languages.for_file(path).is_some();
    let beside = files_in(dir);
    let pages = beside.iter().filter(|path| page::is_page(path) && path.extension().is_some());
    let sources = beside.iter().cloned().chain(files_in(&dir.join("solutions"))).filter(is_source);
    pages.cloned().chain(sources).filter_map(looked_at).collect()
}

pub fn looked_at(path: PathBuf) -> Option<Found> {
    let is_text = path.extension().is_some_and(|extension| extension == "txt");
    if is_text && path.metadata().ok()?.len() > LARGEST_TEXT {
        return None;
    }
    let text = page::text_of(&path).ok()?;
    // Most files are ruled out without being parsed.
    if !["nput", "NPUT", "입력"].iter().any(|word| text.contains(word)) {
        return None;
    }
    let blocks = page::blocks(&text);
    page::is_statement(&blocks).then_some(Found { path, blocks })
}

impl Found {
    /// The stem of the source that it is for, if it is for one.
    pub fn owner(&self, dir: &Path, languages: &Languages) -> Option<String> {
        let is_its_source = |path: &PathBuf| stem(path) == stem(&self.path) && languages.for_file(path).is_some();
        let is_beside = files::folder_of(&self.path) == dir;
        let has_source = !page::is_page(&self.path) || files_in(dir).iter().any(is_its_source);
        (is_beside && has_source).then(|| stem(&self.path))
    }
}

/// Whether the name is a letter, and some source in the folder is named by another.
pub fn is_one_of_a_contest(name: &str, dir: &Path, languages: &Languages) -> bool {
    let is_other = |path: &PathBuf| languages.for_file(path).is_some() && is_letter(&stem(path)) && stem(path) != name;
    is_letter(name) && files_in(dir).iter().any(is_other)
}
