//! The code that is built around a solution so that its function can be called.

use std::collections::BTreeSet;

use serde::Deserialize;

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
    ($($name:literal),*) => { vec![$(($name, include_str!(concat!("drivers/", $name)))),*] };
}

impl Driver {
    /// The files that go beside the source, for a function or for a program.
    pub fn files(self, function: bool) -> Vec<(&'static str, &'static str)> {
        let always = match self {
            Self::Cpp => embedded!("rj_include/bits/stdc++.h"),
            Self::Java => embedded!("rj/Driver.java", "rj/Stopwatch.java", "rj/Decoder.java", "rj/Encoder.java"),
            // Node looks for the nearest `package.json`, and one above the cache may say that all is a module.
            Self::Javascript => [embedded!("rj_prelude.cjs"), vec![("package.json", "{}")]].concat(),
            Self::Python | Self::Rust => Vec::new(),
        };
        let own = match (self, function) {
            // A judge's compiler would not supply a header that a program forgot.
            (Self::Cpp, false) => vec![("rj_lenient.hpp", "")],
            (Self::Java, _) | (_, false) => Vec::new(),
            (Self::Cpp, true) => embedded!("rj_call.hpp", "rj_wire.hpp", "rj_wire.cpp", "rj_lenient.hpp"),
            (Self::Javascript, true) => embedded!("rj_driver.cjs"),
            (Self::Python, true) => embedded!("rj_driver.py"),
            (Self::Rust, true) => embedded!("rj_driver.rs", "rj_clock.rs"),
        };
        [always, own].concat()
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

    /// Whether its driver can copy itself for each call, which is far quicker than a start.
    pub fn forks(self) -> bool {
        self == Self::Python
    }

    /// Flags with which `runtime` compiles a hot function at the same call in every process. In the
    /// background it would do so at a moment that differs, and on the core that is being timed.
    pub fn steadying_flags(self, runtime: &str) -> &'static [&'static str] {
        match (self, runtime) {
            // Inlining the driver's own methods would double the time that a process takes to settle.
            (Self::Java, "java") => &["-Xbatch", "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,rj.*::*"],
            (Self::Javascript, "node" | "nodejs") => &["--single-threaded"],
            _ => &[],
        }
    }

    /// Whether a whole number that it returns may as well be a floating-point one.
    pub fn has_only_doubles(self) -> bool {
        self == Self::Javascript
    }

    /// Hooks the driver into a compiled source, keeping every line's number.
    pub fn wrap(self, source: &str, function: &str, arity: usize) -> Option<String> {
        match self {
            Self::Rust => Some(format!("#![no_main] {source}\nmod rj_driver;\nuse self::{function} as rj_function;\n")),
            Self::Cpp => {
                let types = |prefix: &str| crate::text::list((0..arity).map(|at| format!("{prefix}A{at}")), ", ");
                let (classes, parameters) = (types("class "), types(""));
                let undefs =
                    undefine(&[include_str!("drivers/rj_call.hpp"), include_str!("drivers/rj_wire.hpp"), &classes]);
                Some(format!(
                    "{source}\n\n{undefs}#define RJ_FUNCTION {function}\n#define RJ_TYPES {classes}\n\
                     #define RJ_PARAMETERS {parameters}\n#include \"rj_call.hpp\"\n"
                ))
            }
            _ => None,
        }
    }
}

/// Whatever the solution defined, even `int`, must mean itself again in these texts.
fn undefine(texts: &[&str]) -> String {
    let code = texts.iter().flat_map(|text| text.lines()).filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let names: BTreeSet<_> = words.filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic())).collect();
    names.iter().map(|name| format!("#undef {name}\n")).collect()
}
