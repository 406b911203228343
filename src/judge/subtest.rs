//! Finding the test that fails, in an input that holds many.
//!
//! Nothing says which lines of an answer belong to which test. So the solver is run on the first so
//! many tests, and what it prints for those shows where they end. That also shows whether the rows
//! are tests at all: if they are, the output for all of them is the outputs of the parts, joined.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::referee::Referee;
use crate::check::{self, Comparison, Mode};
use crate::decode::Content;
use crate::error::Result;
use crate::input::Tests;
use crate::problem::{Case, Data};
use crate::results::Subtest;
use crate::solver::{Isolation, Sessions, Solver};
use crate::verdict::Verdict;
use crate::{describe, text};

/// The search takes some twenty runs, so a slower case is not searched.
const SLOWEST_NS: u64 = 500_000_000;
/// The search holds several outputs as lines, which takes many times their size.
const LARGEST_ANSWER: u64 = 1 << 21;
const MOST_LINES: usize = 200_000;
const SHOWN: usize = 4096;
/// How far on a missing line is looked for, and how much is shown of an answer whose end is unknown.
const NEARBY: usize = 4;

type Lines = Vec<String>;

struct Search<'a> {
    referee: &'a Referee,
    solver: &'a Solver,
    case: &'a Case,
    tests: Tests,
    /// Whether the layout alone shows that these are tests.
    is_sure: bool,
    expected: Lines,
    comparison: Comparison,
}

/// `time_ns` is how long the case took.
pub fn find(
    referee: &Referee,
    solver: &Solver,
    case: &Case,
    verdict: Verdict,
    time_ns: u64,
) -> Result<Option<Subtest>> {
    let problem = &referee.problem;
    let comparison = referee.comparison(case);
    // A checker's answers need not look like the expected ones.
    let is_comparable = problem.helpers.protocol.is_none() && comparison.any_order.0 == 0;
    if case.call().is_some() || !is_comparable || time_ns > SLOWEST_NS {
        return Ok(None);
    }
    let answer = case.expected().bytes(LARGEST_ANSWER)?;
    let line_count = memchr::memchr_iter(b'\n', answer.trim_ascii_end()).count() + 1;
    if answer.len() as u64 >= LARGEST_ANSWER || !(2..=MOST_LINES).contains(&line_count) {
        return Ok(None);
    }
    let tests = describe::tests_in(problem, case).filter(|(tests, _)| (2..=line_count).contains(&tests.count()));
    let Some((tests, is_stated)) = tests else { return Ok(None) };
    let expected = lines(&answer);
    let is_sure = tests.are_blocks && is_stated;
    let search = Search { referee, solver, case, tests, is_sure, expected, comparison };
    if verdict == Verdict::Re { search.crash() } else { search.wrong_answer() }
}

fn lines(output: &[u8]) -> Lines {
    text::show_bytes(output).trim_end().lines().map(|line| line.trim_end().to_owned()).collect()
}

/// A test that runs alone is the first, whatever its number was.
fn unnumbered(line: &str) -> Cow<'_, str> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:(?:case|test|test case|scenario|data set) *#? *|#)\d+").expect("a fixed pattern")
    });
    if line.starts_with(|first: char| first.is_ascii_digit()) { line.into() } else { NUMBER.replace(line, "#") }
}

impl Search<'_> {
    /// What the solver prints for these tests, unless it fails to end well.
    fn output(&self, tests: Range<usize>) -> Result<Option<Lines>> {
        if tests.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let data = Data::Streams { input: Content::text(self.tests.input_with(tests)), expected: Content::text("") };
        let part = Case { data, ..self.case.clone() };
        let (answered, _) =
            self.referee.answer_one(self.solver, &part, Sessions::default().with(Isolation::Process))?;
        answered.map(|case| case.expected().bytes(LARGEST_ANSWER).map(|output| lines(&output))).transpose()
    }

    fn agree(&self, expected: &[String], actual: &[String]) -> bool {
        let [expected, actual] =
            [expected, actual].map(|lines| text::list(lines.iter().map(|line| unnumbered(line)), "\n"));
        let comparison = Comparison {
            mode: if self.comparison.mode == Mode::Exact { Mode::Lines } else { self.comparison.mode },
            ..self.comparison
        };
        check::streams_agree(expected.as_bytes(), actual.as_bytes(), comparison)
    }

    fn starts_right(&self, output: &[String]) -> bool {
        self.expected.get(..output.len()).is_some_and(|start| self.agree(start, output))
    }

    /// The first test, from 0, with which the output is no longer `fine`, and the output for those before it.
    fn first_unlike(&self, is_fine: impl Fn(Option<&Lines>) -> bool) -> Result<(usize, Lines)> {
        let mut good = 0;
        let mut bad = self.tests.count();
        let mut before = Vec::new();
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            match self.output(0..middle)? {
                output if is_fine(output.as_ref()) => (good, before) = (middle, output.unwrap_or_default()),
                _ => bad = middle,
            }
        }
        Ok((good, before))
    }

    /// The expected lines of a test that start at `from`, if it is known where they end. `after` is the output for the later tests.
    fn expected_part(&self, at: usize, from: usize, after: Option<&Lines>) -> Option<&[String]> {
        let count = self.tests.count();
        let all = self.expected.len();
        let end = after.and_then(|after| {
            all.checked_sub(after.len()).filter(|&end| end > from && self.agree(&self.expected[end..], after))
        });
        // With no more lines than tests, each has one.
        let even_end = (all == count && from == at).then_some(from + 1);
        even_end.or(end).map(|end| &self.expected[from..end])
    }

    fn found(
        &self,
        at: usize,
        from: usize,
        expected: Option<&[String]>,
        actual: &[String],
        passes_alone: bool,
    ) -> Subtest {
        let shown = |lines: &[String]| text::cut(&(lines.join("\n") + "\n"), SHOWN);
        let start = || shown(&self.expected[from..self.expected.len().min(from + actual.len().clamp(1, NEARBY))]) + "…";
        Subtest {
            index: at + 1,
            count: self.tests.count(),
            input: text::cut(&self.tests.input_with(at..at + 1), SHOWN),
            expected: expected.map_or_else(start, shown),
            actual: if actual.is_empty() { String::new() } else { shown(actual) },
            passes_alone,
        }
    }

    fn crash(&self) -> Result<Option<Subtest>> {
        let (at, before) = self.first_unlike(|output| output.is_some())?;
        let alone = self.output(at..at + 1)?;
        let after = self.output(at + 1..self.tests.count())?;
        let expected = self.expected_part(at, before.len(), after.as_ref());
        let passes_alone = alone.as_ref().zip(expected).is_some_and(|(alone, expected)| self.agree(expected, alone));
        // A solver that crashes on every input shows nothing of what the rows are.
        let is_borne_out = before.len() >= at
            && self.starts_right(&before)
            && (at > 0 || after.is_some_and(|after| !after.is_empty() && expected.is_some()));
        let is_clear =
            (self.is_sure || is_borne_out) && (alone.is_none() || passes_alone) && before.len() < self.expected.len();
        Ok(is_clear.then(|| self.found(at, before.len(), expected, &[], passes_alone)))
    }

    /// With four tests, of which the third is wrong, the solver is run on the first two (`before`), the first three,
    /// the third alone, the fourth (`after`), and all four. A test is named only if those outputs fit together.
    fn wrong_answer(&self) -> Result<Option<Subtest>> {
        let count = self.tests.count();
        let (at, before) = self.first_unlike(|output| output.is_some_and(|output| self.starts_right(output)))?;
        let outputs =
            [self.output(0..count)?, self.output(0..at + 1)?, self.output(at..at + 1)?, self.output(at + 1..count)?];
        let [Some(whole), Some(up_to_it), Some(alone), Some(after)] = outputs else { return Ok(None) };
        let from = before.len();
        if !whole.starts_with(&up_to_it) || !up_to_it.starts_with(&before) || from < at || from >= self.expected.len() {
            return Ok(None);
        }
        let actual = &up_to_it[from..];
        let expected = self.expected_part(at, from, Some(&after));
        let passes_alone = match expected {
            Some(expected) => self.agree(expected, &alone),
            None => {
                !alone.is_empty()
                    && self.expected[from..].get(..alone.len()).is_some_and(|start| self.agree(start, &alone))
            }
        };
        let is_same_alone = self.agree(actual, &alone);
        let is_independent =
            self.tests.are_blocks || passes_alone || (is_same_alone && self.agree(&whole[up_to_it.len()..], &after));
        let is_in_doubt = actual.is_empty() || (is_same_alone && passes_alone);
        let is_clear = is_independent && !is_in_doubt && !self.may_lack_lines_before(at, from, actual);
        Ok(is_clear.then(|| self.found(at, from, expected, actual, passes_alone)))
    }

    /// Whether the test before may have printed too few lines, which would show only at this one.
    fn may_lack_lines_before(&self, at: usize, from: usize, actual: &[String]) -> bool {
        if at == 0 || self.expected.len() == self.tests.count() {
            return false;
        }
        let is_word = |line: &String| line.starts_with(|first: char| first.is_alphabetic() || first == '#');
        let first = &self.expected[0];
        let next = &self.expected[from];
        if next.is_empty() || (is_word(first) && is_word(&actual[0])) {
            return !is_word(next);
        }
        self.expected[from + 1..].windows(actual.len()).take(NEARBY).any(|later| self.agree(later, actual))
    }
}
