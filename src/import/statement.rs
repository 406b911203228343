//! A problem folder from a statement that was saved or pasted.

use std::path::{Path, PathBuf};

use super::folder::{place, slug};
use crate::error::{Error, Result};
use crate::files;
use crate::page::{self, Block, Section};

/// `target` becomes the folder if it is not there yet, and else gets a new one inside it. Returns the folder, and
/// whether it is new.
pub fn from_statement(text: &str, origin: &Path, target: &Path) -> Result<(PathBuf, bool)> {
    let blocks = page::blocks(text);
    let fault = |message: String| Error::new(message).in_file(origin);
    let has_part = |wanted: Section| page::sections(&blocks).iter().any(|(section, _)| *section == wanted);
    if ![Section::Input, Section::Constraints, Section::Examples].into_iter().any(has_part) {
        return Err(fault("this has no Input, Constraints or Examples; save or copy the whole statement".into()));
    }
    let is_page = origin.is_file() && page::is_page(origin);
    let extension = origin
        .extension()
        .filter(|_| is_page)
        .map_or("txt".into(), |extension| extension.to_string_lossy().to_lowercase());
    // The examples and the limits are read from it at each run, so a correction needs to be made only there.
    let content = [(format!("statement.{extension}"), text.to_owned())];
    if target.symlink_metadata().is_err() {
        return place(&content, files::folder_of(target), &files::file_name(target));
    }
    let heading = |block: &Block| matches!(block, Block::Line(line) if line.is_heading);
    let is_title = |block: &&Block| !page::sections(&[(*block).clone()]).is_empty();
    let title = blocks.iter().find(|block| heading(block)).or(blocks.first()).filter(is_title).and_then(Block::line);
    let stem = origin.file_stem().filter(|stem| origin.is_file() && *stem != "statement" && *stem != "problem");
    let name = stem.map(|stem| stem.to_string_lossy()).or(title.map(Into::into)).unwrap_or_default();
    place(&content, target, &slug(&name))
}
