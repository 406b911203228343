//! Looking at a source without parsing it.

use regex_lite::Captures;

use super::driver::Dialect;
use crate::text::pattern;

pub const C_COMMENT: &str = r"//.*|/\*(?s:.*?)\*/";
pub const DOUBLE_QUOTED: &str = r#""(?:\\(?s:.)|[^"\\\n])*""#;
pub const TRIPLE_QUOTED: &str = r#""""(?s:.*?)""""#;
pub const SINGLE_QUOTED: &str = r"'(?:\\.|[^'\\\n])*'";
pub const CHARACTER: &str = r"'(?:\\.|[^'\\\n])'";

/// Spaces in place of the text, so that every line and offset stays.
pub fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

impl Dialect {
    /// The source with its comments and literals blanked.
    pub(super) fn code_alone(&self, source: &str) -> String {
        let blank = |found: &Captures| {
            let kept = found.get(1).map_or("", |mark| mark.as_str());
            kept.to_owned() + &blanked(&found[0][kept.len()..])
        };
        pattern(&self.hidden.join("|")).replace_all(source, blank).replace('\u{a0}', "  ")
    }

    /// Whether it has a function of this name in the place where Programmers would call it.
    pub(super) fn defines(&self, function: &str, code: &str) -> bool {
        code.contains(function) && pattern(&self.definition.replace("NAME", function)).is_match(code)
    }

    pub(super) fn reads_stdin(&self, code: &str) -> bool {
        // A function or a method of the source's own may have such a name.
        pattern(self.reading_stdin).find_iter(code).any(|found| !code[..found.start()].ends_with("def"))
    }

    /// Whether the code has a class, a type or a function of this name at its top level.
    pub(super) fn declares(&self, code: &str, name: &str) -> bool {
        let declaration = r"\b(?:class|struct|record|type|enum|interface|typealias|using|func|var|const)\s+NAME\b\s*";
        let depth = |at: usize| code[..at].matches('{').count().saturating_sub(code[..at].matches('}').count());
        code.contains(name)
            && pattern(&(declaration.replace("NAME", name) + self.after_declared_name))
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
