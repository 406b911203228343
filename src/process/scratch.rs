//! A child's working folder, which its launcher fills before the start and empties after the end.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use super::wire::Order;

/// Standard input, output and error.
const STANDARD_FDS: usize = 3;

/// The file that a program writes in place of standard output.
pub struct NamedOutput {
    path: PathBuf,
    judges_copy: File,
}

impl NamedOutput {
    /// A program that left no plain file there has printed nothing.
    pub fn hand_over(mut self) -> io::Result<()> {
        // The launcher can read more than its child, so a link could lead to the answer. A pipe would block it.
        let opened = File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(&self.path);
        if let Ok(mut file) = opened
            && file.metadata()?.is_file()
        {
            io::copy(&mut file, &mut self.judges_copy)?;
        }
        self.judges_copy.rewind()
    }
}

/// Puts the files that the child expects into its folder. The descriptors for named files are taken out of the order.
pub fn furnish(scratch: &Path, order: &mut Order) -> io::Result<Option<NamedOutput>> {
    if let Some(files) = &order.files {
        copy_files(files, scratch)?;
    }
    let mut output = None;
    if order.input_file.is_some() || order.output_file.is_some() {
        let mut named = order.fds.split_off(STANDARD_FDS).into_iter().map(File::from);
        if let (Some(name), Some(mut input)) = (&order.input_file, named.next()) {
            io::copy(&mut input, &mut File::create(scratch.join(name))?)?;
        }
        if let (Some(name), Some(judges_copy)) = (&order.output_file, named.next()) {
            output = Some(NamedOutput { path: scratch.join(name), judges_copy });
        }
    }
    for entry in order.linked.iter().filter_map(|dir| fs::read_dir(dir).ok()).flatten().flatten() {
        let link = scratch.join(entry.file_name());
        if output.as_ref().is_none_or(|output| output.path != link) {
            // What is there already is the case's own, and wins.
            let _ = std::os::unix::fs::symlink(entry.path(), link);
        }
    }
    Ok(output)
}

fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    for file in crate::files::walk(from, usize::MAX).flatten() {
        crate::files::put(&to.join(&file.name), fs::read(&file.path)?)?;
    }
    Ok(())
}

pub fn empty(dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path())? } else { fs::remove_file(entry.path())? }
    }
    Ok(())
}
