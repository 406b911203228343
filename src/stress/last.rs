//! The last input that was found for each problem. It is kept in the cache, and is never trimmed from it.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::decode::Content;
use crate::digest::Key;
use crate::error::{Context, Error, Result};
use crate::problem::{Case, Data, Problem};
use crate::{files, text};

/// What goes with the input. It holds the input's digest, since a kill may come between the two files.
#[derive(Serialize, Deserialize)]
struct Note {
    digest: String,
    answer: Option<String>,
    named: bool,
    /// The source that it was found for, which tells whose input it is where problems share a folder.
    #[serde(default)]
    source: Option<PathBuf>,
}

fn paths(problem: &Problem) -> Result<[PathBuf; 2]> {
    let mut key = Key::default().add(problem.dir.as_os_str().as_bytes());
    if problem.is_part {
        key = key.add(&problem.name);
    }
    let input = files::cache_dir()?.join("findings").join(key.hex());
    Ok(["in", "json"].map(|extension| input.with_extension(extension)))
}

/// Returns the file that holds the input.
pub fn keep(problem: &Problem, source: Option<&Path>, case: &Case, is_answered: bool) -> Result<PathBuf> {
    let ([input, note], bytes) = (paths(problem)?, problem.input_of(case).bytes(u64::MAX)?);
    let answer = is_answered
        .then(|| case.expected().bytes(u64::MAX))
        .transpose()?
        .and_then(|answer| String::from_utf8(answer).ok());
    let content = Note {
        digest: Key::default().add(&bytes).hex(),
        answer,
        source: source.map(|path| files::file_name(path).into()),
        named: case.call().is_some_and(|call| call.arguments.named),
    };
    std::fs::create_dir_all(files::folder_of(&input)).for_file("write it", &input)?;
    files::replace(&input, |out| out.write_all(&bytes))?;
    files::replace(&note, |out| Ok(serde_json::to_writer(out, &content)?))?;
    Ok(input)
}

/// The case, and whether it has its answer.
pub fn recall(problem: &Problem, name: &str) -> Result<(Case, bool)> {
    let [input, note] = paths(problem)?;
    let nothing = |_| {
        Error::new("`rj stress` has found no input for this problem yet; run it or `rj check` first")
            .in_file(&problem.dir)
    };
    let bytes = std::fs::read(&input).map_err(nothing)?;
    let note = std::fs::read(note).ok().and_then(|text| serde_json::from_slice::<Note>(&text).ok());
    if let Some(source) = note.as_ref().and_then(|note| note.source.as_ref())
        && !problem.parts.would_join(name, source)
    {
        let message = format!(
            "the last input was found for {}, and `{name}` would be a case of another problem",
            source.display()
        );
        return Err(Error::new(message + "; start the name with that source's"));
    }
    let (answer, named) = note
        .filter(|note| note.digest == Key::default().add(&bytes).hex())
        .map_or((None, false), |note| (note.answer, note.named));
    let mut case = Case::unsaved(
        name,
        Data::Streams { input: Content::text(&bytes), expected: Content::text(answer.as_deref().unwrap_or_default()) },
    );
    if problem.interface.function().is_some() {
        let (args, _) =
            problem.format().read_arguments(&text::show_bytes(&bytes)).map_err(|error| error.in_file(&input))?;
        case.data = Data::call(
            &args,
            answer.as_deref().map(|text| problem.format().read_expected(text)).transpose()?.unwrap_or_default(),
        );
        case.keep_names(named);
    }
    Ok((case, answer.is_some()))
}
