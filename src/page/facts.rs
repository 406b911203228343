//! What a statement says of how a program is run, and of how its answers are compared.

use std::time::Duration;

use super::sections::{Section, sections};
use super::several::sentence_on_several_answers;
use super::{Block, plain};
use crate::text::{self, pattern};
use crate::units::Size;

const TIME: &str = r"(?:time limit|시간 ?제한)(?: per test)?[\s:：*|]*([\d.]+) ?(ms|milli|s|초)";
const MEMORY: &str = r"(?:memory limit|메모리 ?제한)(?: per test)?[\s:：*|]*([\d.]+) ?([kmg])";
/// Baekjoon's table of limits, once it is text: a line of titles, and then one of values.
const TABLE: &str = r"시간 ?제한[\s|]*메모리 ?제한[^\d]*([\d.]+) ?초[^\d]*(\d+) ?mb";
const INPUT_FILE: &str = r"(?:(?m:^)input(?: file)?[\s:]*|input format \(file )(\w+\.(?:in|txt))\b";
const OUTPUT_FILE: &str = r"(?:(?m:^)output(?: file)?[\s:]*|output format \(file )(\w+\.(?:out|txt))\b";
const ERROR: &str = r"(?:error|precision|오차|differ)[^.]*?(?:10 ?\^ ?[{(]? ?[-−–] ?(\d+)|1e-(\d+)|\b0\.(0*1)\b)";
const ERROR_FIRST: &str = r"(?:10 ?\^ ?[{(]? ?[-−–] ?(\d+)|1e-(\d+)|\b0\.(0*1)\b)[^.]{0,40}(?:error|precision|오차)";
const ANY_CASE: &str = concat!(
    r"in (any|arbitrary|either) (letter )?(case|register)\b[^,]|case[- ]insensitive|(upper|lower)(case)? or (upper|lower)(case)?\)",
    r"|대소문자[를는]? (구분|구별)하지 않"
);
const INTERACTIVE: &str = r"this is an interactive (problem|task)|this (problem|task) is interactive|인터랙티브 문제";
/// Words of the sites whose judges ignore all white space.
const TOKEN_SITES: &str = r"time limit per test|input-specification|(from|to) standard input in the following format";

#[derive(Default)]
pub struct Facts {
    pub time: Option<Duration>,
    pub memory: Option<Size>,
    /// Whether the site gives slower languages more of both.
    pub extends_limits: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub tolerance: Option<f64>,
    pub is_tolerance_relative: bool,
    pub ignores_case: bool,
    pub ignores_spacing: bool,
    /// The sentence that allows them, in lower case.
    pub several_answers: Option<String>,
    pub is_interactive: bool,
}

fn text_of<'a>(blocks: impl Iterator<Item = &'a Block>) -> String {
    let text = |block: &Block| match block {
        Block::Line(line) => plain(&line.text),
        // A title goes with its value, whether it stands above it or beside it.
        Block::Table(rows) if rows.len() == 2 && rows[0].len() > 1 && rows[0][1].contains(char::is_alphabetic) => {
            text::list(rows[0].iter().zip(&rows[1]).map(|(title, value)| format!("{title} {value}")), "\n")
        }
        Block::Table(rows) => rows.concat().join("\n"),
        Block::Code(_) => String::new(),
    };
    text::list(blocks.map(text), "\n").to_lowercase()
}

pub fn facts(blocks: &[Block]) -> Facts {
    let placed = sections(blocks);
    let all = text_of(blocks.iter());
    let within = |wanted: &[Section]| {
        text_of(placed.iter().filter(|(section, _)| wanted.contains(section)).map(|(_, block)| block))
    };
    let output = within(&[Section::Output]);
    let on_answers = within(&[Section::Story, Section::Output, Section::Examples]);
    let file = |words: &str| Some(pattern(words).captures(&all)?[1].to_owned());
    let (time, memory) = limits(&all);
    Facts {
        time,
        memory,
        extends_limits: all.contains("시간 제한") && !all.contains("추가 시간 없음"),
        input_file: file(INPUT_FILE),
        output_file: file(OUTPUT_FILE),
        tolerance: tolerance(&output),
        is_tolerance_relative: !pattern("absolute|절대").is_match(&output)
            || pattern("relative|상대").is_match(&output),
        ignores_case: pattern(ANY_CASE).is_match(&output),
        ignores_spacing: pattern(TOKEN_SITES).is_match(&all),
        several_answers: sentence_on_several_answers(&output, &on_answers),
        is_interactive: pattern(INTERACTIVE).is_match(&all)
            || blocks.iter().any(|block| block.label() == "interaction"),
    }
}

fn limits(text: &str) -> (Option<Duration>, Option<Size>) {
    let amount = |written: &str, unit: f64| {
        written.parse::<f64>().ok().map(|amount| amount * unit).filter(|amount| (0.01..1e6).contains(amount))
    };
    let in_table = pattern(TABLE).captures(text);
    let seconds = match pattern(TIME).captures(text) {
        Some(found) => amount(&found[1], if found[2].starts_with('m') { 0.001 } else { 1.0 }),
        None => in_table.as_ref().and_then(|found| amount(&found[1], 1.0)),
    };
    let mebibytes = match pattern(MEMORY).captures(text) {
        Some(found) => match &found[2] {
            "k" => amount(&found[1], 1.0 / 1024.0),
            "g" => amount(&found[1], 1024.0),
            _ => amount(&found[1], 1.0),
        },
        None => in_table.as_ref().and_then(|found| amount(&found[2], 1.0)),
    };
    // Every process holds some megabytes before it has done anything.
    (seconds.map(Duration::from_secs_f64), mebibytes.map(|amount| Size::mib(amount.max(16.0) as u64)))
}

fn tolerance(text: &str) -> Option<f64> {
    let found = pattern(ERROR).captures(text).or_else(|| pattern(ERROR_FIRST).captures(text))?;
    let digits = match found.get(1).or(found.get(2)) {
        Some(exponent) => exponent.as_str().parse().ok()?,
        None => found.get(3)?.as_str().len(),
    };
    format!("1e-{digits}").parse().ok().filter(|_| digits > 0)
}

/// Whether a text that nobody named as a statement is one. A tool's README may also have an Input and an Output.
pub fn is_statement(blocks: &[Block]) -> bool {
    let placed = sections(blocks);
    let has = |wanted: Section| placed.iter().any(|(section, _)| *section == wanted);
    if !(has(Section::Input) || has(Section::Constraints)) || !(has(Section::Output) || has(Section::Examples)) {
        return false;
    }
    let on_input = placed.iter().filter(|(section, _)| matches!(section, Section::Input | Section::Constraints));
    let on_input = text_of(on_input.map(|(_, block)| block));
    pattern(r"[≤≦]|\d ?<=? ?\w|주어|(first|only|single|one) (input )?line|standard input in").is_match(&on_input)
        || limits(&text_of(blocks.iter())).0.is_some()
        || blocks.iter().any(|block| ["sampleinput", "예제입력"].contains(&block.label().as_str()))
}
