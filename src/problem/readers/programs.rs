//! Telling a program from what lies beside it.

use std::path::Path;

use crate::files;

/// What lies among solutions without being one.
pub const COMPANIONS: [&str; 20] = [
    "", "md", "txt", "h", "hpp", "hh", "inc", "json", "toml", "yaml", "in", "out", "ans", "o", "class", "pyc", "pdf",
    "png", "log", "pdb",
];

/// Those of them that someone may hand in by mistake, in place of a source.
pub const DOCUMENTS: [&str; 7] = ["md", "txt", "pdf", "png", "class", "pyc", "o"];

/// Some disks and archives mark every file executable, notes and headers too.
pub fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    files::is_executable(path)
        && (extension.is_empty()
            || extension == "out"
            || !COMPANIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
