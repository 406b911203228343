//! Matching input files with their answers.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::naming::{self, Half, Role};
use crate::error::{Error, Result};
use crate::problem::case::BadCase;
use crate::problem::readers::reading::namesakes;
use crate::{files, text};

/// What is kept among cases without being half of one: pictures, hints, settings, and the programs that made them.
const NO_CASES: &str =
    "png jpg jpeg gif svg pdf html tex hint desc yaml yml toml py c cc cpp h hpp java js rs go sh log";

#[derive(Default)]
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
    /// The names of answers that have no input, where that is no error.
    pub lone_answers: Vec<String>,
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
        self.lone_answers.extend(other.lone_answers.iter().map(|name| format!("{folder}/{name}")));
    }
}

/// One of a case's files.
struct Member {
    case: String,
    role: Role,
    file: files::Listed,
}

impl Member {
    /// Gives the file back if `naming` finds no case in its name.
    fn of(file: files::Listed, naming: fn(&str) -> Option<Half>) -> Result<Self, files::Listed> {
        match naming(&file.name) {
            Some(half) => Ok(Self { case: half.name, role: half.role, file }),
            None => Err(file),
        }
    }
}

fn by_any_part(name: &str) -> Option<Half> {
    naming::by_folder(name).or_else(|| naming::by_file_name(name))
}

/// Each case's files come together, with its inputs first.
fn sort(members: &mut [Member]) {
    members.par_sort_unstable_by(|a, b| {
        text::natural(&a.case, &b.case).then(a.role.cmp(&b.role)).then_with(|| a.file.path.cmp(&b.file.path))
    });
}

/// In `cases/` itself, which is `strict`, a lone answer is an error and a stray file gets a warning.
pub fn pair_up(walked: impl Iterator<Item = Result<files::Listed>>, strict: bool) -> Paired {
    let mut found = Paired::default();
    let mut members = Vec::new();
    let mut left = Vec::new();
    for file in walked {
        match file {
            Err(error) => found.bad.push(BadCase { name: String::new(), error, lone: None }),
            Ok(file) if has_extension(&file.name, "json") => found.json.push(file),
            Ok(file) if has_extension(&file.name, "zip") => found.archives.push(file),
            Ok(file) if is_note(&file.name) || is_compiled(&file) => {}
            Ok(file) => match Member::of(file, naming::by_file_name) {
                Ok(member) => members.push(member),
                Err(file) => left.push(file),
            },
        }
    }
    sort(&mut members);
    // A folder called `output` may be an ordinary group, so folders count only for what is still unpaired.
    let cases = members.chunk_by(|a, b| a.case == b.case);
    let unpaired: HashSet<String> = cases
        .filter(|case| case.iter().all(|member| member.role == case[0].role))
        .map(|case| case[0].case.clone())
        .collect();
    left.extend(members.extract_if(.., |member| unpaired.contains(&member.case)).map(|member| member.file));
    let sorted = members.len();
    for file in left {
        match Member::of(file, by_any_part) {
            Ok(member) => members.push(member),
            Err(file) if strict && !NO_CASES.split(' ').any(|ending| has_extension(&file.name, ending)) => {
                let message = "this is ignored; to make it a case, name it NAME.in or NAME.out";
                found.warnings.push(Error::new(message).in_file(&file.path));
            }
            Err(_) => {}
        }
    }
    if members.len() > sorted {
        sort(&mut members);
    }
    for case in members.chunk_by_mut(|a, b| a.case == b.case) {
        found.add(case, strict);
    }
    found
}

impl Paired {
    /// Takes the names and paths out of one case's sorted members.
    fn add(&mut self, members: &mut [Member], strict: bool) {
        let name = std::mem::take(&mut members[0].case);
        let take_path = |member: &mut Member| std::mem::take(&mut member.file.path);
        match members.split_at_mut(members.partition_point(|member| member.role == Role::Input)) {
            ([input], []) => self.bad.push(lone_input(name, &input.file)),
            ([input], answers) => {
                self.pairs.push(Pair {
                    name,
                    input: take_path(input),
                    answers: answers.iter_mut().map(take_path).collect(),
                });
            }
            ([first, second, ..], _) => self.bad.push(namesakes(&name, &first.file.path, &second.file.path)),
            ([], [answer, ..]) if strict => {
                let error = Error::new("this expected file has no input file; add one, or delete this");
                self.bad.push(BadCase { name, error: error.in_file(&answer.file.path).at(1, 1), lone: None });
            }
            ([], answers) => self.lone_answers.extend(answers.iter().map(|answer| answer.file.name.clone())),
        }
    }
}

fn lone_input(name: String, input: &files::Listed) -> BadCase {
    let partner = by_any_part(&input.name).map(|half| half.partner).unwrap_or_default();
    // The part that both names share comes from the disk, where it may be spelt in another normal form.
    let depth = input.name.split('/').zip(partner.split('/')).take_while(|(a, b)| a == b).count();
    let shared = input.path.ancestors().nth(input.name.split('/').count() - depth).unwrap_or(Path::new(""));
    let answer = shared.join(partner.split('/').skip(depth).collect::<PathBuf>());
    let message = format!("this input has no expected file; add {}, or run `rj add --fill`", text::show_path(&answer));
    BadCase { name, error: Error::new(message).in_file(&input.path).at(1, 1), lone: Some((input.path.clone(), answer)) }
}

fn has_extension(name: &str, wanted: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

fn is_note(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    let stem = file.strip_suffix(".txt").unwrap_or(file);
    file.ends_with(".md") || ["readme", "notes", "license"].iter().any(|note| stem.eq_ignore_ascii_case(note))
}

/// `g++ a.cpp` leaves an `a.out` that is no answer to `a.in`.
fn is_compiled(file: &files::Listed) -> bool {
    let mut magic = [0; 4];
    let mut read = || File::open(&file.path).and_then(|mut opened| opened.read_exact(&mut magic));
    file.name.rsplit('/').next() == Some("a.out")
        && read().is_ok()
        && [*b"\x7fELF", [0xcf, 0xfa, 0xed, 0xfe]].contains(&magic)
}
