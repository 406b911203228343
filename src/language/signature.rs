//! What one source says of itself: whether it defines the function, and with which parameters.
//!
//! Types are left to the language: templates, traits and reflection fit the arguments to them. Only
//! what must be known before a build is read here, and whatever is in doubt is left unknown.

use regex_lite::Regex;

use super::driver::Driver;

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub params: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// Whether it is declared as a string or a character.
    pub is_text: bool,
}

impl Driver {
    pub fn defines(self, function: &str, source: &str) -> bool {
        let pattern = match self {
            Self::Python => r"(?m)^(def\s+NAME\s*\(|NAME\s*(:[^=\n]+)?=[^=])",
            Self::Javascript => r"\bfunction\s+NAME\s*\(|(^|[^.\w$]|exports\.)NAME\s*=[^=]",
            Self::Cpp => r"[\w>&*]\s*\bNAME\s*\(([^;{}]|=\s*\{\})*\)[^;{}()]*\{|\bauto\s+NAME\s*=\s*\[",
            Self::Java => r"[\w>\]]\s*\bNAME\s*\([^;{}()]*\)[\w\s,.\[\]]*\{",
            Self::Rust => r"\bfn\s+NAME\s*[(<]",
        };
        source.contains(function) && compile(&pattern.replace("NAME", function)).is_match(&self.code_alone(source))
    }

    /// The definitions of `function` that could be the one that is called. None if any of them
    /// has parameters that are not all plain and required.
    pub fn signatures(self, function: &str, source: &str) -> Option<Vec<Signature>> {
        let opening = match self {
            Self::Python => r"(?m)^(?:def\s+NAME\s*\(|NAME\s*=\s*(lambda\b)?)",
            Self::Javascript => r"\bfunction\s+NAME\s*\(|\bNAME\s*=\s*(?:function\s*\w*\s*)?\(?",
            Self::Rust => r"\bfn\s+NAME\s*(?:<[^()]*>)?\s*\(",
            Self::Cpp | Self::Java => r"(\w+|[>\]&*])\s*\bNAME\s*\(",
        };
        let code = self.code_alone(source);
        let mut lists = Vec::new();
        for found in compile(&opening.replace("NAME", function)).captures_iter(&code) {
            let (head, word) = (found.get(0)?, found.get(1).map(|word| word.as_str()));
            let closing = match word {
                Some("lambda") if self == Self::Python => ':',
                _ if head.as_str().ends_with('(') => ')',
                _ => return None,
            };
            let (parts, rest) = split_list(&code[head.end()..], closing)?;
            let is_definition = match self {
                Self::Cpp | Self::Java => word != Some("return") && compile(r"^[\w\s,.\[\]<>:-]*\{").is_match(rest),
                Self::Javascript if !rest.trim_start().starts_with(['{', '=']) => return None,
                _ => true,
            };
            lists.extend(is_definition.then_some(parts));
        }
        // Without overloading, the last definition replaces the others.
        let first = if matches!(self, Self::Python | Self::Javascript) { lists.len().checked_sub(1)? } else { 0 };
        let signature = |parts: &Vec<&str>| {
            Some(Signature { params: parts.iter().map(|part| self.parameter(part)).collect::<Option<_>>()? })
        };
        lists[first..].iter().map(signature).collect()
    }

    /// The parameters of `solution`, in a source that has no way to start by itself.
    pub fn lone_function(self, source: &str) -> Option<Vec<String>> {
        let starts = compile(r"\b(?:main|stdin|readline|readFileSync)\b|\binput\s*\(|\bopen\s*\(")
            .is_match(&self.code_alone(source));
        let signature =
            self.signatures("solution", source).filter(|_| !starts && self.defines("solution", source))?.pop()?;
        Some(signature.params.into_iter().map(|param| param.name).collect::<Vec<_>>()).filter(|names| !names.is_empty())
    }

    fn parameter(self, text: &str) -> Option<Parameter> {
        if text.contains(['=', '{']) || text.contains("...") || text.trim_start().starts_with(['*', '/', '[', '(']) {
            return None;
        }
        let words = |text: &str| -> Vec<String> {
            let all = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
            all.filter(|word| !["", "const", "final", "mut", "std"].contains(word)).map(String::from).collect()
        };
        let (name, kind) = match self {
            Self::Cpp | Self::Java => {
                let mut kind = words(text);
                (kind.pop()?, kind)
            }
            _ => {
                let (name, kind) = text.split_once(':').unwrap_or((text, ""));
                (words(name).pop()?, words(kind))
            }
        };
        let is_text = matches!(&kind[..], [only] if ["str", "string", "String", "char"].contains(&only.as_str()));
        Some(Parameter { name, is_text: is_text && !text.contains('[') })
    }

    /// The source as it is built, if that differs from its `text`. Python obeys a declared encoding
    /// by itself, so a file that is not Unicode goes as it was `saved`, and any other stops declaring one.
    pub fn honouring_declaration(self, saved: &[u8], text: &str) -> Option<Vec<u8>> {
        if self != Self::Python || !text.contains("coding") {
            return None;
        }
        let declaration = compile(r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)([-\w.]+)");
        let declared = declaration.captures(&String::from_utf8_lossy(saved)).map(|found| found[2].to_lowercase());
        let holds = declared.is_some_and(|name| !name.starts_with("utf")) && str::from_utf8(saved).is_err();
        Some(if holds { saved.into() } else { declaration.replace(text, "${1}utf-8").into_owned().into() })
    }

    /// The name that a Java file must have.
    pub fn required_name(self, source: &str) -> Option<String> {
        if self != Self::Java {
            return None;
        }
        let mut depth = 0;
        let outermost = |c: &char| {
            depth += i32::from(*c == '{') - i32::from(*c == '}');
            depth == 0
        };
        let outside: String = self.code_alone(source).chars().filter(outermost).collect();
        let public =
            compile(r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([^\s<(}]+)").captures(&outside)?;
        Some(format!("{}.java", &public[1]))
    }

    /// The source without its comments and literals.
    fn code_alone(self, source: &str) -> String {
        let quoted = r#""(?:\\(?s:.)|[^"\\\n])*""#;
        let regex =
            r"[=(,:!&|?]\s*/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/*\\\n\[])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])*/";
        let (single, c_comment) = (r"'(?:\\.|[^'\\\n])*'", r"//.*|/\*(?s:.*?)\*/");
        let pattern = match self {
            Self::Python => format!(r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|{quoted}|{single}"#),
            Self::Javascript => format!(r"{c_comment}|{regex}|`(?:\\.|[^`\\])*`|{quoted}|{single}"),
            _ => format!(r#"{c_comment}|"""(?s:.*?)"""|{quoted}|'(?:\\.|[^'\\\n])'"#),
        };
        compile(&pattern).replace_all(source, " ").replace('\u{a0}', " ")
    }
}

/// The items of a list, split at commas outside brackets, and the text after its `closing` mark.
fn split_list(text: &str, closing: char) -> Option<(Vec<&str>, &str)> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        match c {
            _ if depth <= 0 && (c == ',' || c == closing) => {
                parts.extend(Some(&text[start..at]).filter(|part| !part.trim().is_empty()));
                start = at + 1;
                if c == closing {
                    return Some((parts, &text[start..]));
                }
            }
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth -= 1,
            ';' if depth <= 0 => break,
            _ => {}
        }
    }
    None
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns above are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(driver: Driver, source: &str) -> Option<String> {
        let show = |param: &Parameter| format!("{}{}", param.name, if param.is_text { "$" } else { "" });
        let one = |signature: &Signature| crate::text::list(signature.params.iter().map(show), " ");
        driver.signatures("solution", source).map(|all| crate::text::list(all.iter().map(one), " / "))
    }

    #[test]
    fn names_and_strings_are_read_however_they_are_spaced() {
        for (driver, source, read_as) in [
            (Driver::Python, "def solution(a:int,b :dict[int,int],\n c: str,)->int: pass", "a b c$"),
            (Driver::Python, "def solution(x): pass\nsolution = lambda b, a: 1", "b a"),
            (Driver::Javascript, "const solution = (a, /* x, */ b) => 1", "a b"),
            (
                Driver::Java,
                "int solution(final String a, String b[], Map<A, B> c) { return solution(a, b); }",
                "a$ b c",
            ),
            (
                Driver::Cpp,
                "int solution(const std::string&a,vector<string>b){ if (x > solution(1)) {} }\nint solution(int z) {}",
                "a$ b / z",
            ),
            (Driver::Rust, "fn solution<'a>(mut a: &str, b: Vec<String>) {}", "a$ b"),
        ] {
            assert_eq!(read(driver, source).as_deref(), Some(read_as), "{source}");
        }
    }

    #[test]
    fn what_is_not_plain_stays_unknown() {
        for source in
            ["def solution(a, b=1): pass", "def solution(*a): pass", "def solution(a): pass\nsolution = wrap(solution)"]
        {
            assert_eq!(read(Driver::Python, source), None, "{source}");
        }
        for source in ["function solution([a, b]) {}", "const solution = (...a) => 1", "const solution = (() => f)()"] {
            assert!(read(Driver::Javascript, source).is_none_or(|names| names.is_empty()), "{source}");
        }
    }
}
