//! What the files of the working tree were called at some commit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Commit, Repository, paths};
use crate::error::Result;
use crate::files;

const ONLY_RENAMES: [&str; 5] = ["--find-renames", "--diff-filter=R", "--name-status", "--no-ext-diff", "-z"];

struct Rename {
    old: PathBuf,
    new: PathBuf,
}

/// All paths are from the repository's top.
pub struct Renames {
    /// Between the commit and the working tree.
    direct: Vec<Rename>,
    /// Step by step, newest first. These hold even if a file was rewritten after it was moved.
    steps: Vec<Rename>,
}

/// Each rename is a status and two paths.
fn parse(output: &[u8]) -> Vec<Rename> {
    let fields: Vec<PathBuf> = paths(output).into_iter().filter(|field| field != Path::new("\n")).collect();
    fields.as_chunks::<3>().0.iter().map(|[_, old, new]| Rename { old: old.clone(), new: new.clone() }).collect()
}

impl Repository {
    pub fn renames_since(&self, commit: &Commit) -> Result<Renames> {
        // A file that was moved without telling git is found only once it is in an index.
        let scratch = files::scratch()?;
        let index = scratch.path().join("index");
        self.ask_with_index(&index, &["read-tree", "HEAD"])?;
        // This fails on a repository that lies inside this one with no commit, and adds the rest.
        let _ = self.ask_with_index(&index, &["add", "--intent-to-add", "--all", "--ignore-errors"]);
        let to_working_tree = |id: &str| self.ask_with_index(&index, &[&["diff", id], &ONLY_RENAMES[..]].concat());
        let range = format!("{}..HEAD", commit.id);
        let log = ["log", "--first-parent", "-m", "--no-show-signature", "--format=", &range];
        let mut steps = parse(&to_working_tree("HEAD")?);
        steps.extend(parse(&self.ask(&[&["diff-index", "--cached", "HEAD"], &ONLY_RENAMES[..]].concat())?));
        steps.extend(parse(&self.ask(&[&log[..], &ONLY_RENAMES].concat())?));
        Ok(Renames { direct: parse(&to_working_tree(&commit.id)?), steps })
    }
}

impl Renames {
    /// The other names that a file may have had, the likeliest at that commit first.
    pub fn earlier_names(&self, path: &Path) -> Vec<PathBuf> {
        let mut names: Vec<PathBuf> = Vec::new();
        for step in &self.steps {
            if step.new == names.last().map_or(path, PathBuf::as_path) {
                names.push(step.old.clone());
            }
        }
        names.extend(self.direct.iter().find(|rename| rename.new == path).map(|rename| rename.old.clone()));
        names.reverse();
        names
    }

    /// The folder that most of the files in this one came from.
    pub fn earlier_folder(&self, dir: &Path) -> Option<PathBuf> {
        let mut votes: HashMap<&Path, usize> = HashMap::new();
        for Rename { old, new } in &self.direct {
            let Some(inside) = new.strip_prefix(dir).ok().filter(|inside| old.ends_with(inside)) else { continue };
            *votes.entry(old.ancestors().nth(inside.components().count())?).or_default() += 1;
        }
        votes.into_iter().max_by_key(|&(folder, count)| (count, folder)).map(|(folder, _)| folder.into())
    }
}
