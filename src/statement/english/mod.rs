//! Reads the `Constraints:` list of a function's statement in English, as LeetCode writes it.
//!
//! In that list a pattern covers a whole phrase, so nothing is missed. A reading may be stricter than
//! its line, where the examples bear that out: it then misses some inputs, but blames nobody.

/// One that must match all of a text, in either case.
macro_rules! whole {
    ($($part:expr),+) => { pattern!("(?i)^(?:", $($part),+, ")$") };
}

mod arrays;
mod choices;
mod comparison;
mod description;
mod graphs;
mod guesses;
mod names;
mod predicate;
mod reader;
mod sections;
mod sentence;
mod strings;
mod subject;
#[cfg(test)]
mod tests;

pub use sections::signatures;

use self::reader::Reader;
use super::model::{Line, Subject};

/// None if the page is not of this kind.
pub fn read(html: &str, subjects: &[Subject], holds: &dyn Fn(&str) -> bool) -> Option<Vec<Line>> {
    let (description, mut waiting) = sections::split(html)?;
    let mut reader = Reader::new(subjects, holds, &description.join(" "));
    let mut lines = Vec::new();
    let describe = |reader: &mut Reader, lines: &mut Vec<Line>, read: description::Read| {
        let own = description.iter().map(|text| reader.line(text, |reader| read(reader, text)));
        lines.extend(own.filter(|line| !line.understood || !line.constraints.is_empty()));
    };
    // A line may need a name or a bound from a later one, so those that fail are tried again.
    let round = |reader: &mut Reader, lines: &mut Vec<Line>, waiting: &mut Vec<String>, read: sentence::Read| {
        waiting.retain(|text| {
            let line = reader.line(text, |reader| reader.attempt(|reader| read(reader, text)));
            let understood = line.understood;
            lines.extend(understood.then_some(line));
            !understood
        });
    };
    describe(&mut reader, &mut lines, description::columns);
    round(&mut reader, &mut lines, &mut waiting, comparison::read);
    describe(&mut reader, &mut lines, description::sizes);
    reader.may_solve = true;
    for read in [comparison::read, sentence::read, sentence::read] {
        round(&mut reader, &mut lines, &mut waiting, read);
    }
    let sure = lines.len();
    let unread = waiting.join(" ");
    lines.push(reader.line("", |reader| guesses::names(reader, &description, &unread)));
    for read in [comparison::read, sentence::read] {
        round(&mut reader, &mut lines, &mut waiting, read);
    }
    lines[sure..].iter_mut().for_each(|line| line.sure = false);
    lines.extend(waiting.iter().map(|text| reader.line(text, |reader| sentence::read_partly(reader, text))));
    describe(&mut reader, &mut lines, description::promises);
    Some(lines)
}

/// One line by itself, if it is understood.
pub fn read_line(text: &str, subjects: &[Subject], holds: &dyn Fn(&str) -> bool) -> Option<Line> {
    Some(Reader::new(subjects, holds, "").line(text, |reader| sentence::read(reader, text)))
        .filter(|line| line.understood)
}
