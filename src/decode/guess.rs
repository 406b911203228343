//! A guess at a file's encoding that rests on too little text to be trusted.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::clean::Clean;

/// A word or two fit many code pages, and a few sentences only one.
const ENOUGH_BYTES: usize = 100;
const MOST_READ: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Guess {
    pub path: PathBuf,
    pub encoding: &'static str,
}

impl Guess {
    /// None if the file is Unicode, or has enough text beyond ASCII to tell its code page.
    pub fn about(path: &Path) -> Option<Self> {
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(MOST_READ).read_to_end(&mut bytes).ok()?;
        if bytes.is_ascii() || bytes.iter().filter(|byte| !byte.is_ascii()).count() >= ENOUGH_BYTES {
            return None;
        }
        let mut clean = Clean::new(&bytes[..]).ok()?;
        io::copy(&mut clean, &mut io::sink()).ok()?;
        Some(Self { path: path.into(), encoding: clean.code_page()? })
    }
}
