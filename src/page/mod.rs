//! A saved statement as lines, tables and blocks of code. This module knows files and markup, and nothing of what
//! a statement means.

mod comment;
mod copied;
mod examples;
mod facts;
mod flattened;
mod forms;
mod html;
mod latex;
mod markdown;
mod math;
mod sections;
mod several;

pub use examples::examples;
pub use facts::{Facts, facts, is_statement};
pub use forms::{blocks, is_page, is_picture, read, text_of};
pub use math::{plain, with_code_quoted};
pub use sections::{Section, sections};
pub use several::allows_several_answers;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Line(Line),
    Table(Vec<Vec<String>>),
    Code(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// With the marks of Markdown and TeX still in it. `plain` takes those out.
    pub text: String,
    /// How deep in lists it is; 0 outside any.
    pub level: usize,
    pub is_heading: bool,
    /// Whether it goes on with the line before, and was only wrapped in the file.
    pub is_wrapped: bool,
}

impl Block {
    pub fn line(&self) -> Option<&str> {
        if let Self::Line(line) = self { Some(&line.text) } else { None }
    }

    /// A line's letters in lower case, which is all that counts of a heading. Other blocks have none.
    pub fn label(&self) -> String {
        let line = self.line().filter(|line| line.len() < 200).unwrap_or_default();
        let letters: String = line.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        letters.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned()
    }
}
