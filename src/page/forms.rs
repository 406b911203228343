//! From a file to blocks, whichever form its statement has.

use std::path::Path;

use super::{Block, comment, copied, html, latex, markdown};
use crate::error::{Error, Result};
use crate::{decode, text};

/// A statement is refused beyond this. A saved page with its scripts is far smaller.
const LARGEST: u64 = 8 << 20;
const PAGES: [&str; 7] = ["md", "markdown", "html", "htm", "txt", "tex", ""];
const PICTURES: [&str; 6] = ["pdf", "png", "jpg", "jpeg", "docx", "hwp"];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether its name says that it is a text, and not a source.
pub fn is_page(path: &Path) -> bool {
    PAGES.contains(&extension(path).as_str())
}

pub fn is_picture(path: &Path) -> bool {
    PICTURES.contains(&extension(path).as_str())
}

/// The text of a page, or of the comment at the top of a source.
pub fn text_of(path: &Path) -> Result<String> {
    let unreadable = || {
        let message = "rj cannot read a PDF or a picture; copy its text out, and save that as statement.txt";
        Err(Error::new(message).in_file(path))
    };
    if is_picture(path) {
        return unreadable();
    }
    if path.metadata().is_ok_and(|meta| meta.len() > LARGEST) {
        return Err(Error::new("a statement may have at most 8 MiB; save only its text").in_file(path));
    }
    let text = decode::read_source(path)?;
    if text.starts_with("%PDF-") {
        return unreadable();
    }
    Ok(if is_page(path) { text } else { comment::at_top(&text) })
}

pub fn read(path: &Path) -> Result<Vec<Block>> {
    text_of(path).map(|text| blocks(&text))
}

/// The text may be HTML, Markdown, both at once, LaTeX, or what a browser put on the clipboard.
pub fn blocks(text: &str) -> Vec<Block> {
    let text = text::nfc(text).replace("\r\n", "\n").replace('\r', "\n");
    // A collection of solutions has its own words after the statement.
    let ends = ["<!-- description:end", "\n## Solution"];
    let statement = ends.iter().fold(&*text, |text, end| text.split(end).next().unwrap_or(text));
    let says = |words: &[&str]| words.iter().any(|word| statement.contains(word));
    if says(&["\\section", "\\begin{problem}", "\\problemname", "\\InputFile", "\\begin{Input}"]) {
        html::blocks(&latex::as_html(statement))
    } else if says(&["</p>", "</pre>", "</div>", "</li>", "</table>", "<br", "```"]) {
        html::blocks(&markdown::as_html(statement))
    } else {
        copied::blocks(statement)
    }
}
