//! Following `#include` lines, for a language whose row says `headers = true` because its compiler
//! does not report what it reads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files;

/// The text after each `#directive` in `source`. One in a comment or a dead branch does no harm.
fn directives<'a>(source: &'a str, directive: &'a str) -> impl Iterator<Item = &'a str> {
    source
        .lines()
        .filter_map(move |line| Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(directive)?.trim()))
}

/// `#define` is read too, since a header can be included through a macro.
fn named_files(source: &str) -> impl Iterator<Item = &str> {
    let lines = directives(source, "include").chain(directives(source, "define"));
    lines.filter_map(|line| line.split(['"', '<', '>']).nth(1))
}

/// The text of every file that `sources` reach from `dir` or through the paths among `flags`.
pub fn local_headers(sources: &[&str], dir: &Path, flags: &[String]) -> Vec<String> {
    let named = flags
        .iter()
        .map(|flag| ["-I", "-iquote", "-isystem"].iter().find_map(|option| flag.strip_prefix(option)).unwrap_or(flag));
    let folders: Vec<PathBuf> =
        named.map(PathBuf::from).filter(|path| path.is_absolute()).chain([dir.to_owned()]).collect();
    let mut texts: Vec<(String, PathBuf)> = sources.iter().map(|&source| (source.to_owned(), dir.to_owned())).collect();
    // A header can also be forced in by a flag.
    let forced = folders.iter().filter(|path| path.is_file());
    texts.extend(
        forced.filter_map(|path| Some((crate::decode::read_source(path).ok()?, files::folder_of(path).to_owned()))),
    );
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some((text, own_dir)) = texts.get(next) {
        let paths =
            named_files(text).flat_map(|name| folders.iter().chain([own_dir]).map(move |folder| folder.join(name)));
        let new = paths.filter(|path| path.is_file() && path.canonicalize().is_ok_and(|real| seen.insert(real)));
        let read =
            new.filter_map(|path| Some((crate::decode::read_source(&path).ok()?, files::folder_of(&path).to_owned())));
        texts.extend(read.collect::<Vec<_>>());
        next += 1;
    }
    texts.into_iter().skip(sources.len()).map(|(text, _)| text).collect()
}
