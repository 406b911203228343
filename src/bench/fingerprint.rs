//! Telling whether two versions of a solver are made of the same things.

use std::collections::BTreeSet;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::compile::{Program, Relocation, is_library};
use crate::digest::Key;
use crate::files;

/// The files that a program depends on, by where they lie. All paths are from the repository's top.
#[derive(Default)]
pub struct Ingredients {
    /// In the tree that it was built from.
    versioned: BTreeSet<PathBuf>,
    /// In the working tree, though it was built from another.
    strayed: BTreeSet<PathBuf>,
    /// Compiled libraries that git ignores, so that every version has today's.
    pub prebuilt: Vec<PathBuf>,
}

impl Ingredients {
    /// `tree` leads from the working tree to the one that the program was built from.
    pub fn of(program: &Program, tree: &Relocation, ignored: &[PathBuf]) -> Self {
        let mut all = Self::default();
        for real in program.made_of.paths.iter().filter_map(|path| path.canonicalize().ok()) {
            let Ok(inside) = real.strip_prefix(&tree.to).or(real.strip_prefix(&tree.from)) else { continue };
            let is_checked_out = tree.to != tree.from && real.starts_with(&tree.to);
            if !is_checked_out && ignored.iter().any(|path| inside.starts_with(path)) {
                all.prebuilt.extend(is_library(&real).then(|| inside.into()));
            } else if real.starts_with(&tree.to) {
                all.versioned.insert(inside.into());
            } else {
                all.strayed.insert(inside.into());
            }
        }
        all
    }

    pub fn fingerprint(&self, program: &Program, tree: &Relocation) -> String {
        let recipe = program.made_of.recipe.replace(&*tree.to.to_string_lossy(), &tree.from.to_string_lossy());
        let mut key = Key::default().add(recipe);
        for path in self.versioned.union(&self.strayed) {
            key = key.add(path.as_os_str().as_bytes()).add(content_of(&tree.to.join(path)));
        }
        key.hex()
    }

    /// A file of the working tree that an old version reached by its full path, and that has changed since.
    pub fn changed_stray(&self, tree: &Relocation) -> Option<&PathBuf> {
        self.strayed.iter().find(|path| content_of(&tree.from.join(path)) != content_of(&tree.to.join(path)))
    }
}

/// A digest of a file, or of all below a folder.
fn content_of(path: &Path) -> String {
    let read = |file: &Path| std::fs::read(file).unwrap_or_default();
    if !path.is_dir() {
        return Key::default().add(read(path)).hex();
    }
    let inside = files::sorted(path, usize::MAX).unwrap_or_default();
    inside.iter().fold(Key::default(), |key, file| key.add(&file.name).add(read(&file.path))).hex()
}
