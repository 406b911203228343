//! Matching input files with their answers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::naming::{self, Half, Role};
use crate::error::{Error, Result};
use crate::problem::case::BadCase;
use crate::problem::readers::reading::namesakes;
use crate::{files, text};

/// What is kept among cases without being half of one: pictures, hints, settings, and the programs that made them.
const NO_CASES: &str =
    "png jpg jpeg gif svg pdf html tex hint desc yaml yml toml py c cc cpp h hpp java js rs go sh log";

pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Paired {
    pub pairs: Vec<Pair>,
    pub json: Vec<files::Listed>,
    pub archives: Vec<files::Listed>,
    pub bad: Vec<BadCase>,
    pub warnings: Vec<Error>,
}

impl Paired {
    /// Where a name is taken, the other's case has that of its `folder` put before it.
    pub fn extend(&mut self, mut other: Self, folder: &str) {
        let taken: HashSet<&String> = self.pairs.iter().map(|pair| &pair.name).collect();
        for pair in other.pairs.iter_mut().filter(|pair| taken.contains(&pair.name)) {
            pair.name = format!("{folder}/{}", pair.name);
        }
        self.pairs.extend(other.pairs);
        self.bad.extend(other.bad);
        self.warnings.extend(other.warnings);
    }
}

type Groups = HashMap<String, Vec<(Role, String, files::Listed)>>;

/// In `cases/` itself, which is `strict`, a lone answer is an error and a stray file gets a warning.
pub fn pair_up(walked: impl Iterator<Item = Result<files::Listed>>, strict: bool) -> Paired {
    let mut found = Paired::default();
    let mut groups = Groups::new();
    let mut left = Vec::new();
    let join = |groups: &mut Groups, half: Half, file| {
        groups.entry(half.name).or_default().push((half.role, half.partner, file))
    };
    for file in walked {
        match file {
            Err(error) => found.bad.push(BadCase { name: String::new(), error, lone: None }),
            Ok(file) if has_extension(&file.path, "json") => found.json.push(file),
            Ok(file) if has_extension(&file.path, "zip") => found.archives.push(file),
            Ok(file) if is_note(&file.name) || is_compiled(&file.path) => {}
            Ok(file) => match naming::by_file_name(&file.name) {
                Some(half) => join(&mut groups, half, file),
                None => left.push(file),
            },
        }
    }
    // A folder called `output` may be an ordinary group, so folders count only for what is still unpaired.
    let whole = |halves: &[(Role, String, files::Listed)]| halves.iter().any(|half| half.0 != halves[0].0);
    left.extend(groups.extract_if(|_, halves| !whole(halves)).flat_map(|(_, halves)| halves).map(|(.., file)| file));
    for file in left {
        match naming::by_folder(&file.name).or_else(|| naming::by_file_name(&file.name)) {
            Some(half) => join(&mut groups, half, file),
            None if strict && !NO_CASES.split(' ').any(|ending| has_extension(&file.path, ending)) => {
                found.warnings.push(
                    Error::new("this is ignored; to make it a case, name it NAME.in or NAME.out").in_file(&file.path),
                );
            }
            None => {}
        }
    }
    for (name, mut halves) in groups {
        halves.sort_by(|a, b| (a.0, &a.2.path).cmp(&(b.0, &b.2.path)));
        let answers = halves.split_off(halves.partition_point(|half| half.0 == Role::Input));
        let answers: Vec<PathBuf> = answers.into_iter().map(|(.., file)| file.path).collect();
        match (&halves[..], answers.first()) {
            ([(.., input)], Some(_)) => found.pairs.push(Pair { name, input: input.path.clone(), answers }),
            ([(_, partner, input)], None) => found.bad.push(lone_input(name, input, partner)),
            ([(.., first), (.., second), ..], _) => found.bad.push(namesakes(&name, &first.path, &second.path)),
            ([], Some(answer)) if strict => {
                let error = Error::new("this expected file has no input file; add one, or delete this")
                    .in_file(answer)
                    .at(1, 1);
                found.bad.push(BadCase { name, error, lone: None });
            }
            ([], _) => {}
        }
    }
    found
}

fn lone_input(name: String, input: &files::Listed, partner: &str) -> BadCase {
    // The part that both names share comes from the disk, where it may be spelt in another normal form.
    let depth = input.name.split('/').zip(partner.split('/')).take_while(|(a, b)| a == b).count();
    let shared = input.path.ancestors().nth(input.name.split('/').count() - depth).unwrap_or(Path::new(""));
    let answer = shared.join(partner.split('/').skip(depth).collect::<PathBuf>());
    let message = format!("this input has no expected file; add {}, or run `rj add --fill`", text::show_path(&answer));
    BadCase { name, error: Error::new(message).in_file(&input.path).at(1, 1), lone: Some((input.path.clone(), answer)) }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_note(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    let stem = file.strip_suffix(".txt").unwrap_or(file);
    file.ends_with(".md") || ["readme", "notes", "license"].iter().any(|note| stem.eq_ignore_ascii_case(note))
}

/// `g++ a.cpp` leaves an `a.out` that is no answer to `a.in`.
fn is_compiled(path: &Path) -> bool {
    let mut magic = [0; 4];
    let mut read = || std::fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut magic));
    path.ends_with("a.out") && read().is_ok() && [*b"\x7fELF", [0xcf, 0xfa, 0xed, 0xfe]].contains(&magic)
}
