//! Small changes to a source, of the kinds that people make by mistake. One that does not compile is simply passed over.

use std::ops::Range;

use super::code::{blanked, closing};
use super::driver::Dialect;
use super::names::in_name;
use crate::text::{self, pattern};

const COMPARISONS: [(&str, &[&str]); 8] = [
    ("<", &["<="]),
    ("<=", &["<"]),
    (">", &[">="]),
    (">=", &[">"]),
    ("==", &["<=", ">="]),
    ("===", &["<=", ">="]),
    ("!=", &["<", ">"]),
    ("!==", &["<", ">"]),
];
const NARROWER: [(&str, &str); 10] = [
    ("long long", "int"),
    ("long", "int"),
    ("ll", "int"),
    ("int64_t", "int32_t"),
    ("uint64_t", "uint32_t"),
    ("int64", "int32"),
    ("i64", "i32"),
    ("u64", "u32"),
    ("i128", "i64"),
    ("Long", "Int"),
];
/// The words at which a condition, or one part of it, begins or ends.
const AROUND_A_CONDITION: [&str; 9] = ["and", "or", "if", "elif", "else", "while", "for", "return", "assert"];
/// A condition that is false in every language.
const NEVER: &str = "1 == 0";
const LONGEST_QUOTED: usize = 40;

pub struct Mutation {
    span: Range<usize>,
    replacement: String,
    /// From 1.
    pub line: usize,
    /// Such as "`<` made `<=`".
    pub words: String,
    /// Whether only a large input may show it.
    pub is_narrowing: bool,
}

impl Mutation {
    pub fn applied_to(&self, source: &str) -> String {
        format!("{}{}{}", &source[..self.span.start], self.replacement, &source[self.span.end..])
    }
}

struct Scanner<'a> {
    source: &'a str,
    /// The source, without its comments, literals and type arguments.
    code: String,
    found: Vec<Mutation>,
}

impl Dialect {
    /// In the order of the source.
    pub fn mutations(&self, source: &str) -> Vec<Mutation> {
        let mut scanner = Scanner { source, code: self.code_alone(source), found: Vec::new() };
        scanner.blank(r"(?m)^\s*(#\s*(include|pragma)|import\b|from\b).*");
        if !self.is_script() {
            scanner.narrow_integers();
            scanner.blank_type_arguments();
        }
        scanner.change_comparisons();
        scanner.change_constants();
        scanner.drop_parts_of_conditions();
        scanner.drop_branches(self.has_conditions_in_brackets);
        scanner.found.sort_by_key(|mutation| mutation.span.start);
        scanner.found
    }
}

impl Scanner<'_> {
    fn spans(&self, of: &str) -> Vec<Range<usize>> {
        pattern(of).find_iter(&self.code).map(|found| found.range()).collect()
    }

    fn blank(&mut self, unwanted: &str) -> bool {
        let spans = self.spans(unwanted);
        for span in &spans {
            self.code.replace_range(span.clone(), &blanked(&self.code[span.clone()]));
        }
        !spans.is_empty()
    }

    /// The brackets of `vector<pair<int, int>>` are no comparisons. The innermost go first.
    fn blank_type_arguments(&mut self) {
        while self.blank(r"<[\w \t,:.*?\[\]]*>") {}
    }

    fn quoted(&self, span: &Range<usize>) -> String {
        text::cut(&text::list(self.source[span.clone()].split_whitespace(), " "), LONGEST_QUOTED)
    }

    fn add(&mut self, span: Range<usize>, replacement: &str, words: String) {
        let line = 1 + self.code[..span.start].matches('\n').count();
        self.found.push(Mutation { span, replacement: replacement.into(), line, words, is_narrowing: false });
    }

    fn replace(&mut self, span: &Range<usize>, replacement: &str) {
        self.add(span.clone(), replacement, format!("`{}` made `{replacement}`", self.quoted(span)));
    }

    fn narrow_integers(&mut self) {
        for span in self.spans(r"\blong long\b|\b\w+\b") {
            if let Some((_, narrower)) = NARROWER.iter().find(|(wide, _)| *wide == &self.code[span.clone()]) {
                self.replace(&span, narrower);
                self.found.last_mut().into_iter().for_each(|added| added.is_narrowing = true);
            }
        }
    }

    fn change_comparisons(&mut self) {
        // The longer operators are matched so that no comparison is seen inside them.
        for span in self.spans(r"<<=?|>>+=?|->|=>|<=>|[=!]==?|[<>]=?") {
            let comparison = COMPARISONS.iter().find(|(operator, _)| *operator == &self.code[span.clone()]);
            for other in comparison.into_iter().flat_map(|(_, others)| *others) {
                self.replace(&span, other);
            }
        }
    }

    fn change_constants(&mut self) {
        for span in self.spans(r"[\w$]+(\.\d\w*)?") {
            let Ok(number) = self.code[span.clone()].parse::<u32>() else { continue };
            for other in [number.checked_add(1), number.checked_sub(1)].into_iter().flatten() {
                self.replace(&span, &other.to_string());
            }
        }
    }

    fn drop_parts_of_conditions(&mut self) {
        for joint in self.spans(r"&&|\|\||\b(and|or)\b") {
            let left = self.start_of_operand(joint.start)..joint.start;
            let right = joint.end..self.end_of_operand(joint.end, true);
            if self.source[left.clone()].trim().is_empty() || self.source[right.clone()].trim().is_empty() {
                continue;
            }
            self.add(left.start..joint.end, "", format!("the condition `{}` dropped", self.quoted(&left)));
            self.add(joint.start..right.end, " ", format!("the condition `{}` dropped", self.quoted(&right)));
        }
    }

    fn drop_branches(&mut self, has_brackets: bool) {
        for word in self.spans(r"\b(if|elif)\b\s*") {
            let condition = match has_brackets {
                true if self.code[word.end..].starts_with('(') => word.end + 1..closing(&self.code, word.end),
                true => continue,
                false => word.end..self.end_of_operand(word.end, false),
            };
            let words = format!("the branch for `{}` dropped", self.quoted(&condition));
            self.add(condition, &format!(" {NEVER} "), words);
        }
    }

    /// The keyword that starts at this place, if it is one that borders a condition.
    fn keyword_at(&self, at: usize) -> Option<&'static str> {
        let is_there = |word: &&str| self.code[at..].strip_prefix(word).is_some_and(|rest| !rest.starts_with(in_name));
        AROUND_A_CONDITION.into_iter().find(is_there).filter(|_| !self.code[..at].ends_with(in_name))
    }

    /// With `is_one_part`, it also ends at the next "and" or "or".
    fn end_of_operand(&self, start: usize, is_one_part: bool) -> usize {
        let mut depth = 0;
        for (offset, letter) in self.code[start..].char_indices() {
            let rest = &self.code[start + offset..];
            let keyword = self.keyword_at(start + offset);
            let is_joint = rest.starts_with("&&") || rest.starts_with("||") || matches!(keyword, Some("and" | "or"));
            let is_end = if is_joint { is_one_part } else { keyword.is_some() || ")]{}:;,?\n".contains(letter) };
            if depth == 0 && is_end {
                return start + offset;
            }
            depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        }
        self.code.len()
    }

    fn start_of_operand(&self, end: usize) -> usize {
        let mut depth = 0;
        let mut start = 0;
        for (at, letter) in self.code[..end].char_indices().rev() {
            let is_assignment =
                letter == '=' && !self.code[..at].ends_with(['=', '!', '<', '>']) && !self.code[at..].starts_with("==");
            let border = match self.keyword_at(at) {
                Some(keyword) => keyword.len(),
                None if self.code[at..].starts_with("&&") || self.code[at..].starts_with("||") => 2,
                None => usize::from(is_assignment || "([{}:;,?\n".contains(letter)),
            };
            if depth == 0 && border > 0 {
                start = (at + border).min(end);
                break;
            }
            depth += i32::from(")]".contains(letter)) - i32::from("([".contains(letter));
        }
        // Indentation must stay.
        end - self.source[start..end].trim_start().len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::driver_named;

    fn mutants(language: &str, source: &str) -> Vec<String> {
        let driver = driver_named(language).unwrap();
        let tidy = |mutation: &Mutation| text::list(mutation.applied_to(source).split_whitespace(), " ");
        driver.mutations(source).iter().map(tidy).collect()
    }

    #[test]
    fn each_kind_of_slip_is_made_and_comments_and_strings_are_left() {
        assert_eq!(
            mutants("python", "if a < f(b, c) and s: t = 'x < 1' # y > 2"),
            [
                "if s: t = 'x < 1' # y > 2",
                "if 1 == 0 : t = 'x < 1' # y > 2",
                "if a <= f(b, c) and s: t = 'x < 1' # y > 2",
                "if a < f(b, c) : t = 'x < 1' # y > 2",
            ]
        );
        assert_eq!(mutants("python", "x1 = 0 + 2.5 + 7"), ["x1 = 1 + 2.5 + 7", "x1 = 0 + 2.5 + 8", "x1 = 0 + 2.5 + 6"]);
    }

    #[test]
    fn type_arguments_and_shifts_are_no_comparisons() {
        assert_eq!(
            mutants("cpp", "#include <map>\nvector<pair<int, long long>> v; cout << p->x; b = x >= y || z;"),
            [
                "#include <map> vector<pair<int, int>> v; cout << p->x; b = x >= y || z;",
                "#include <map> vector<pair<int, long long>> v; cout << p->x; b = z;",
                "#include <map> vector<pair<int, long long>> v; cout << p->x; b = x > y || z;",
                "#include <map> vector<pair<int, long long>> v; cout << p->x; b = x >= y ;",
            ]
        );
    }

    #[test]
    fn any_text_can_be_mutated() {
        let pieces =
            ["if", " ", "(", ")", "and", "&&", "é", "\u{a0}", "'", "\"", "<", ">", "1", "\n", "long", "#", "="];
        let mut rng = crate::rng::Rng::new(1);
        for round in 0..2000 {
            let source: String = (0..rng.below(12)).map(|_| pieces[rng.below(pieces.len())]).collect();
            for mutation in driver_named(["python", "cpp"][round % 2]).unwrap().mutations(&source) {
                assert_ne!(mutation.applied_to(&source), source);
            }
        }
    }
}
