//! The code that is built around a solution so that its function can be called.

use std::collections::BTreeSet;

use regex_lite::Regex;
use serde::Deserialize;

use super::headers::directives;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    Cpp,
    Java,
    Javascript,
    Python,
    Rust,
}

macro_rules! embedded {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("drivers/", $name)))),*] };
}

impl Driver {
    /// The files that go beside the source.
    pub fn files(self, function: bool) -> &'static [(&'static str, &'static str)] {
        match (self, function) {
            (Self::Java, _) => embedded!("rj/Driver.java", "rj/Json.java"),
            (Self::Javascript, false) => embedded!("rj_prelude.cjs"),
            (_, false) => &[],
            (Self::Javascript, true) => embedded!("rj_prelude.cjs", "rj_driver.cjs"),
            (Self::Cpp, true) => embedded!("rj_call.hpp", "rj_wire.hpp", "rj_wire.cpp"),
            (Self::Python, true) => embedded!("rj_driver.py"),
            (Self::Rust, true) => embedded!("rj_driver.rs"),
        }
    }

    /// The script that runs in the source's place, and is given the source's path.
    pub fn script(self) -> Option<&'static str> {
        match self {
            Self::Javascript => Some("rj_driver.cjs"),
            Self::Python => Some("rj_driver.py"),
            _ => None,
        }
    }

    /// Native code needs a new process for fresh globals, and starts quickly enough for that.
    pub fn reloads(self) -> bool {
        !matches!(self, Self::Cpp | Self::Rust)
    }

    /// Hooks the driver into a compiled source, keeping every line's number.
    pub fn wrap(self, source: &str, headers: &[String], arity: usize) -> String {
        match self {
            Self::Rust => format!("#![no_main] {source}\nmod rj_driver;\n"),
            Self::Cpp => {
                // Whatever the solution defined, even `int`, means itself again in the driver.
                let defined =
                    headers.iter().map(String::as_str).chain([source]).flat_map(|text| directives(text, "define"));
                let names: BTreeSet<_> =
                    defined.filter_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect();
                let undefs: String =
                    names.iter().filter(|name| !name.is_empty()).map(|name| format!("#undef {name}\n")).collect();
                let types = |prefix: &str| crate::text::list((0..arity).map(|at| format!("{prefix}A{at}")), ", ");
                let shape = format!("#define RJ_TYPES {}\n#define RJ_PARAMETERS {}\n", types("class "), types(""));
                format!("{source}\n\n{undefs}{shape}#include \"rj_call.hpp\"\n")
            }
            _ => source.to_owned(),
        }
    }

    /// Sources are built in UTF-8, so one that declares another encoding must stop doing so.
    pub fn declaring_utf8(self, source: &str) -> Option<String> {
        let declaration = r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+";
        (self == Self::Python && source.contains("coding"))
            .then(|| compile(declaration).replace(source, "${1}utf-8").into_owned())
    }

    pub fn defines_solution(self, source: &str) -> bool {
        let pattern = match self {
            Self::Python => r"(?m)^(def\s+solution\s*\(|solution\s*(:[^=\n]+)?=[^=])",
            Self::Javascript => r"\bfunction\s+solution\s*\(|(^|[^.\w$]|exports\.)solution\s*=[^=]",
            Self::Cpp => r"[\w>&*]\s*\bsolution\s*\(([^;{}]|=\s*\{\})*\)[^;{}()]*\{|\bauto\s+solution\s*=\s*\[",
            Self::Java => r"[\w>\]]\s*\bsolution\s*\([^;{}()]*\)[\w\s,.\[\]]*\{",
            Self::Rust => r"\bfn\s+solution\s*[(<]",
        };
        source.contains("solution") && compile(pattern).is_match(&self.code_alone(source))
    }

    /// The names of `solution`'s parameters, where they are all plain and required.
    pub fn parameter_names(self, source: &str) -> Option<Vec<String>> {
        let pattern = match self {
            Self::Python => r"(?m)^def\s+solution\s*\(([^()]*)\)",
            Self::Javascript => r"(?:function\s+solution|solution\s*=\s*(?:function)?)\s*\(([^()]*)\)",
            Self::Rust => r"fn\s+solution\s*\(([^()]*)\)",
            Self::Cpp | Self::Java => r"[\w>\]&]\s+solution\s*\(([^()]*)\)[\w\s,.]*\{",
        };
        let code = self.code_alone(source);
        let list = compile(pattern).captures_iter(&code).last()?.get(1)?.as_str();
        let bare = compile(r"<[^<>]*>|\[\]").replace_all(list, " ");
        let name = |parameter: &str| {
            Some(parameter.split(": ").next()?.split([' ', '&', '>', '\n']).rfind(|word| !word.is_empty())?.to_owned())
        };
        (!bare.contains(['=', '*', '.', '{', '['])).then(|| bare.split(',').filter_map(name).collect())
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

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns above are valid")
}
