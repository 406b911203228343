//! What to say of a folder that has nothing to judge: what lies there, and the next step.

use std::path::{Path, PathBuf};

use super::readers::{CaseFiles, readme_in};
use crate::error::Error;
use crate::language::Languages;
use crate::{files, page, text};

const MOST_NAMED: usize = 3;
const OTHER_ARCHIVES: [&str; 6] = ["rar", "7z", "tar", "gz", "tgz", "xz"];

fn some_of(paths: &[PathBuf]) -> String {
    let more = (paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED));
    text::list(paths.iter().take(MOST_NAMED).map(|path| files::file_name(path)).chain(more), ", ")
}

pub fn to_judge_in(dir: &Path) -> Error {
    let inside: Vec<PathBuf> = files::children(dir).unwrap_or_default().into_iter().map(|file| file.path).collect();
    let those = |is_one: &dyn Fn(&Path) -> bool| inside.iter().filter(|path| is_one(path)).cloned().collect::<Vec<_>>();
    let ends_in = |path: &Path, endings: &[&str]| {
        path.extension().is_some_and(|extension| endings.iter().any(|end| extension == *end))
    };
    let sources = those(&|path| Languages::embedded_rows().iter().any(|language| language.reads(path)));
    let if_there = |name: &str| Vec::from_iter(Some(dir.join(name)).filter(|path| path.exists()));
    // Each kind of thing, with what is wrong with it and what to do. The likeliest help comes first.
    let seen = [
        (
            CaseFiles::find(dir, &[]).lone_inputs(),
            "with no answer",
            "add NAME.out for each NAME.in, or run `rj add --fill`",
        ),
        (
            those(&|path| ends_in(path, &OTHER_ARCHIVES)),
            "which rj cannot open",
            "unpack it here; only .zip is read as it is",
        ),
        (those(&page::is_picture), "which rj cannot read", "copy the statement's text into statement.txt"),
        (
            if_there(".cph"),
            "which names no source that is here",
            "give the source its old name, or fetch the problem again",
        ),
        (those(&|path| ends_in(path, &["zip"])), "with no cases in it", "add a case with `rj add NAME`"),
        (
            Vec::from_iter(readme_in(dir)),
            "with no examples in it",
            "save the problem's page here, or add a case with `rj add NAME`",
        ),
        (sources, "with no cases", "save the problem's page here, or add a case with `rj add NAME`"),
        (those(&Path::is_dir), "which may be problems", "name a problem's folder, or start one with `rj init`"),
    ];
    let seen: Vec<_> = seen.into_iter().filter(|(paths, ..)| !paths.is_empty()).collect();
    let mut saw = text::list(seen.iter().map(|(paths, fault, _)| format!("{}, {fault}", some_of(paths))), "; ");
    if saw.is_empty() {
        saw = if inside.is_empty() { "no file".into() } else { format!("only {}", some_of(&inside)) };
    }
    let step = seen.first().map_or("name a problem's folder, or start one with `rj init`", |(.., step)| step);
    let place = std::path::absolute(dir).unwrap_or_else(|_| dir.to_owned());
    Error::new(format!("found no statement and no cases in {}\nit has {saw}\nnext: {step}", place.display()))
}
