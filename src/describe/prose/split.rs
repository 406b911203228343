//! The sentences of a statement that may say something of its input.

use crate::page::{self, Block, Section};

pub struct Sentence {
    pub text: String,
    pub section: Section,
    /// The sentence whose topic it goes on with: the one before it in its line, or the item that it stands below.
    pub follows: Option<usize>,
}

const ABBREVIATIONS: [&str; 7] = ["i.e", "e.g", "i. e", " i", "e. g", " e", "etc"];

/// `is_stdin` says that the input is a text, whose characters a statement sets as code.
pub fn sentences(blocks: &[(Section, Block)], is_stdin: bool) -> Vec<Sentence> {
    let has_formula_as_code = |(_, block): &(Section, Block)| {
        block.line().is_some_and(|line| {
            line.split('`').skip(1).step_by(2).any(|code| code.contains("<=") || code.contains('≤'))
        })
    };
    let quotes_code = is_stdin && !blocks.iter().any(has_formula_as_code);
    let plain =
        |line: &String| if quotes_code { page::plain(&page::with_code_quoted(line)) } else { page::plain(line) };
    let mut all: Vec<Sentence> = Vec::new();
    // The level of each enclosing item, with its last sentence.
    let mut parents: Vec<(usize, usize)> = Vec::new();
    for (section, block) in blocks {
        let (lines, level) = match (section, block) {
            (Section::Story | Section::Input | Section::Constraints, Block::Line(line)) => {
                (vec![line.text.clone()], line.level)
            }
            (Section::Constraints, Block::Table(rows)) => (rows.iter().map(|row| row.join(" ; ")).collect(), 0),
            _ => continue,
        };
        for line in lines.iter().map(plain).filter(|line| line.contains(char::is_alphanumeric)) {
            while parents.pop_if(|(outer, _)| *outer >= level).is_some() {}
            let mut follows =
                parents.last().map(|(_, last)| *last).filter(|&last| level > 0 && all[last].section == *section);
            for text in split(&line) {
                all.push(Sentence { text: text.into(), section: *section, follows });
                follows = Some(all.len() - 1).filter(|_| *section != Section::Story);
            }
            parents.push((level, all.len() - 1));
        }
    }
    all
}

/// Bounds in brackets after a full stop stay with the sentence before them.
fn split(line: &str) -> Vec<&str> {
    let mut all = Vec::new();
    let mut start = 0;
    let mut open = 0usize;
    let mut follows_stop = false;
    for (at, letter) in line.char_indices() {
        let is_quoted = line[..at].ends_with(['\'', '"', '‘', '“'])
            && line[at + letter.len_utf8()..].starts_with(['\'', '"', '’', '”']);
        match letter {
            _ if is_quoted => {}
            '(' => open += 1,
            ')' => open = open.saturating_sub(1),
            ' ' if open == 0 => {
                let before = &line[start..at];
                let is_stop = before.strip_suffix('.').is_some_and(|text| {
                    !text.ends_with('.') && !ABBREVIATIONS.iter().any(|short| text.ends_with(short))
                });
                let ends = is_stop || (follows_stop && before.ends_with(')'));
                follows_stop = ends && line[at..].starts_with(" (");
                if ends && !follows_stop {
                    all.push(before);
                    start = at + 1;
                }
            }
            _ => {}
        }
    }
    all.push(&line[start..]);
    all
}
