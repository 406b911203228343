//! Building in another checkout of a repository, where every path into the working tree must lead into that checkout.

use std::path::{Path, PathBuf};

pub struct Relocation {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Relocation {
    pub fn path(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.from) {
            Ok(inside) if !path.starts_with(&self.to) => self.to.join(inside),
            _ => path.into(),
        }
    }

    /// For a flag, a list of folders or a source, which may have paths anywhere in it.
    pub fn text(&self, text: &str) -> String {
        let from = self.from.to_string_lossy();
        let to = self.to.to_string_lossy();
        let is_in_a_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let mut moved = String::new();
        let mut copied = 0;
        for (at, _) in text.match_indices(&*from) {
            // `/a/repo` is no start of `/a/repo2`, and no end of `/tmp/a/repo`.
            let before = text[..at].rsplit(|c: char| !is_in_a_name(c) && c != '/').next().unwrap_or_default();
            let is_whole = !before.contains('/') && !text[at + from.len()..].starts_with(is_in_a_name);
            if is_whole && !text[at..].starts_with(&*to) {
                moved += &text[copied..at];
                moved += &to;
                copied = at + from.len();
            }
        }
        moved + &text[copied..]
    }
}
