//! Reading files as people save them: in any usual encoding, and with any line ends.

mod clean;
mod content;
mod guess;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use clean::Clean;
pub use content::{Content, Opened};
pub use guess::Guess;

use crate::error::{Context, Error, Result};
use crate::units::Size;

/// The most that is read into memory from one file. Stdin-style cases stream, and have no limit.
const LARGEST_TEXT: Size = Size::mib(64);

pub const BINARY_HINT: &str =
    "holds NUL bytes, so it is not text; if it is UTF-16 with no byte order mark, save it as UTF-8";

fn too_large() -> Error {
    Error::new(format!("the file is larger than the limit of {LARGEST_TEXT}; split or shrink it"))
}

fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut source = source.take(LARGEST_TEXT.0 + 1);
    let mut bytes = Vec::new();
    Clean::new(&mut source)
        .and_then(|mut clean| clean.read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read it", &cause))?;
    if source.limit() == 0 { Err(too_large()) } else { Ok(bytes) }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).for_file("read it", path)?;
    read_all(file).map_err(|error| error.in_file(path))
}

/// Data, in which every character matters.
pub fn text(bytes: Vec<u8>) -> Result<String> {
    let fault = |offset: usize, bytes: &[u8], message: String| {
        let before = String::from_utf8_lossy(&bytes[..offset]);
        Error::new(message).at_offset(&before, before.len())
    };
    if let Some(offset) = memchr::memchr(0, &bytes) {
        return Err(fault(offset, &bytes, format!("this {BINARY_HINT}")));
    }
    String::from_utf8(bytes).map_err(|error| {
        let message = "this mixes two encodings; save the file as UTF-8".into();
        fault(error.utf8_error().valid_up_to(), error.as_bytes(), message)
    })
}

pub fn read_text(path: &Path) -> Result<String> {
    text(read_file(path)?).map_err(|error| error.in_file(path))
}

/// Source code or prose, where a stray byte is nearly always harmless.
pub fn read_source(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_file(path)?).into_owned())
}
