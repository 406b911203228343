//! The tests that a test set lists.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::xml::Element;
use crate::decode::Content;
use crate::error::Result;
use crate::problem::case::{Case, Data, Extras};
use crate::text;

const MOST_TESTS: f64 = 1e5;

pub struct Test<'a> {
    pub name: Arc<str>,
    /// Its `test`, or the set itself if that only counts them.
    pub element: Element<'a>,
    pub input: PathBuf,
    pub answer: PathBuf,
}

pub fn read(set: Element) -> Result<Vec<Test>> {
    let mut elements = set.all("tests/test");
    if elements.is_empty() {
        let count = Some(set.number("test-count")?.unwrap_or(0.0)).filter(|&count| count <= MOST_TESTS);
        elements =
            vec![set; count.ok_or_else(|| set.fault(format!("there are more than {MOST_TESTS} tests")))? as usize];
    }
    let path = |key: &str, usual: &str, number: usize| {
        let pattern = set.text(key).unwrap_or(usual);
        let wrong = || set.fault(format!("`{key}` needs a number's place, as in `{usual}`"));
        let (whole, [width]) = text::pattern(r"%0?(\d?)d").captures(pattern).ok_or_else(wrong)?.extract();
        Ok(pattern.replacen(whole, &format!("{number:0width$}", width = width.parse().unwrap_or(0)), 1))
    };
    let test = |(element, number)| {
        let name: Result<String> = path("input-path-pattern", "tests/%02d", number);
        let name = name?;
        let answer = path("answer-path-pattern", "tests/%02d.a", number)?;
        Ok(Test { input: set.inside(&name)?, answer: set.inside(&answer)?, name: name.into(), element })
    };
    elements.into_iter().zip(1..).map(test).collect()
}

impl Test<'_> {
    pub fn case(&self, set: Element) -> Case {
        let flags = [("--testset", set.attribute("name")), ("--group", self.element.attribute("group"))];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag, value?].map(String::from))).flatten();
        let extras = Extras { validator_flags: HashMap::from([(String::new(), flags.collect())]), ..Extras::default() };
        let data =
            Data::Streams { input: Content::File(self.input.clone()), expected: Content::File(self.answer.clone()) };
        Case { extras: Some(extras.into()), ..Case::stored(&self.name, self.input.clone(), data) }
    }
}
