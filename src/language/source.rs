//! What a source file says of how it is built and started.

use super::driver::Driver;
use crate::text::pattern;

impl Driver {
    /// Whether it has a function of this name in the place where Programmers would call it.
    pub(super) fn defines(self, function: &str, code: &str) -> bool {
        let definition = match self {
            Self::Python => r"(?m)^(def\s+NAME\s*\(|NAME\s*(:[^=\n]+)?=[^=])",
            Self::Javascript | Self::Typescript => r"\bfunction\s+NAME\s*[(<]|(^|[^.\w$]|exports\.)NAME\s*=[^=]",
            Self::C | Self::Cpp => r"[\w>&*]\s*\bNAME\s*\(([^;{}]|=\s*\{\})*\)[^;{}()]*\{|\bauto\s+NAME\s*=\s*\[",
            Self::Java => r"[\w>\]]\s*\bNAME\s*\([^;{}()]*\)[\w\s,.\[\]]*\{",
            Self::Rust | Self::Go | Self::Kotlin => r"\b(fn|func|fun)\s+NAME\s*[(<]",
            Self::Csharp => return false,
        };
        code.contains(function) && pattern(&definition.replace("NAME", function)).is_match(code)
    }

    pub(super) fn reads_stdin(self, code: &str) -> bool {
        let reading = match self {
            Self::Python => r"\bstdin\b|(^|[^.\w]|\b(io|os|fileinput|builtins)\.)(input|open)\s*\(",
            Self::Javascript | Self::Typescript => r"\b(stdin|readline|readFileSync)\b",
            Self::C | Self::Cpp => {
                r"\bstdin\b|\bcin\s*(>>|\.get)|\b(scanf|getchar|f?gets|fread|read)\s*\(|\(\s*(std::)?cin\b"
            }
            _ => r"\bSystem\s*\.\s*`?in\b|\b([sS]tdin|readLine|readln|fmt\.Scan\w*)\b",
        };
        // A function or a method of the source's own may have such a name.
        pattern(reading).find_iter(code).any(|found| !code[..found.start()].ends_with("def"))
    }

    /// The source as it is built, if that differs from its `text`. Python obeys a declared encoding
    /// by itself, so a file that is not Unicode goes as it was `saved`, and any other stops declaring one.
    pub fn honouring_declaration(self, saved: &[u8], text: &str) -> Option<Vec<u8>> {
        if self != Self::Python || !text.contains("coding") {
            return None;
        }
        let declaration = pattern(r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)([-\w.]+)");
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
            pattern(r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([^\s<(}]+)").captures(&outside)?;
        Some(format!("{}.java", &public[1]))
    }
}
