//! What a new problem starts with.

use std::fs;
use std::path::Path;

use crate::error::{Context, Result};
use crate::files;
use crate::problem::Shared;

pub const PROGRAM_CONFIG: &str = include_str!("starter/program.toml");
pub const FUNCTION_CONFIG: &str = include_str!("starter/function.toml");

/// The name and the content of the user's template for problems in `dir`.
pub fn template(dir: &Path) -> Result<Option<(String, Vec<u8>)>> {
    let read = |path: &Path| Ok((files::file_name(path), fs::read(path).for_file("read it", path)?));
    Shared::around(dir)?.template()?.as_deref().map(read).transpose()
}
