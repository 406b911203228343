//! Looking at a source without parsing it.

use regex_lite::Captures;

use super::driver::Driver;
use crate::text::pattern;

pub fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !in_name(c)).filter(|word| !word.is_empty())
}

pub fn mentions(code: &str, name: &str) -> bool {
    code.contains(name) && words(code).any(|word| word == name)
}

/// Spaces in place of the text, so that every line and offset stays.
pub fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

impl Driver {
    /// The source with its comments and literals blanked.
    pub(super) fn code_alone(self, source: &str) -> String {
        let quoted = r#""(?:\\(?s:.)|[^"\\\n])*""#;
        let regex = r"([=(,:!&|?\[;{]|=>|\breturn)\s*/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/*\\\n\[])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])*/";
        let single = r"'(?:\\.|[^'\\\n])*'";
        let c_comment = r"//.*|/\*(?s:.*?)\*/";
        let hidden = match self {
            Self::Python => format!(r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|{quoted}|{single}"#),
            Self::Javascript | Self::Typescript => format!(r"{c_comment}|{regex}|`(?:\\.|[^`\\])*`|{quoted}|{single}"),
            Self::Go => format!(r"{c_comment}|`[^`]*`|{quoted}|{single}"),
            _ => format!(r#"{c_comment}|"""(?s:.*?)"""|{quoted}|'(?:\\.|[^'\\\n])'"#),
        };
        let blank = |found: &Captures| {
            let kept = found.get(1).map_or("", |mark| mark.as_str());
            kept.to_owned() + &blanked(&found[0][kept.len()..])
        };
        pattern(&hidden).replace_all(source, blank).replace('\u{a0}', "  ")
    }

    /// Whether the code has a class, a type or a function of this name at its top level.
    pub(super) fn declares(self, code: &str, name: &str) -> bool {
        let declaration = r"\b(?:class|struct|record|type|enum|interface|typealias|using|func|var|const)\s+NAME\b\s*";
        let end = if matches!(self, Self::C | Self::Cpp) { "[{:=]" } else { "" };
        let depth = |at: usize| code[..at].matches('{').count().saturating_sub(code[..at].matches('}').count());
        code.contains(name)
            && pattern(&(declaration.replace("NAME", name) + end))
                .find_iter(code)
                .any(|found| depth(found.start()) == 0)
    }
}

/// The position of the bracket that closes the one at `open`, or else the end.
pub fn closing(code: &str, open: usize) -> usize {
    let bytes = code.as_bytes();
    let mut depth = 0;
    let (left, right) = if bytes[open] == b'(' { (b'(', b')') } else { (b'{', b'}') };
    let closes = |&at: &usize| {
        depth += i64::from(bytes[at] == left) - i64::from(bytes[at] == right);
        depth == 0
    };
    (open..bytes.len()).find(closes).unwrap_or(bytes.len())
}

/// The spans of a list's items, between the commas outside brackets.
pub fn items(list: &str) -> Vec<std::ops::Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, c) in list.char_indices() {
        match c {
            ',' if depth <= 0 => spans.push(std::mem::replace(&mut start, at + 1)..at),
            '(' | '[' | '{' | '<' => depth += 1,
            '>' if list[..at].ends_with(['=', '-']) => {}
            ')' | ']' | '}' | '>' => depth -= 1,
            _ => {}
        }
    }
    spans.push(start..list.len());
    spans.retain(|span| !list[span.clone()].trim().is_empty());
    spans
}

/// Where the `package` clause ends, if there is one.
pub fn package_end(code: &str) -> usize {
    pattern(r"^\s*package\s+[\w.]+[ \t]*;?").find(code).map_or(0, |clause| clause.end())
}
