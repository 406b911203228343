//! The code that is built around a solution so that its function can be called.

use std::time::Duration;

use serde::Deserialize;

use crate::process::Limits;
use crate::units::Size;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    C,
    Cpp,
    Csharp,
    Go,
    Java,
    Javascript,
    Kotlin,
    Python,
    Rust,
    Typescript,
}

/// Rough times, for planning work without a look at the clock.
#[derive(Clone, Copy)]
pub struct Costs {
    pub build: Duration,
    /// Of one run on a small input.
    pub run: Duration,
}

macro_rules! embedded {
    ($($name:literal),*) => { vec![$(($name, include_str!(concat!("drivers/", $name)))),*] };
}

impl Driver {
    /// The files that go beside the source, for a function or for a program.
    pub fn files(self, function: bool) -> Vec<(&'static str, &'static str)> {
        let always = match self {
            Self::Cpp => embedded!("rj_include/bits/stdc++.h"),
            Self::Csharp => embedded!("rj_program.csproj"),
            Self::Java | Self::Kotlin => {
                embedded!(
                    "rj/Driver.java",
                    "rj/Classes.java",
                    "rj/Stopwatch.java",
                    "rj/Decoder.java",
                    "rj/Encoder.java",
                    "rj/Nodes.java"
                )
            }
            // Node looks for the nearest `package.json`, and one above the cache may say that all is a module.
            Self::Javascript | Self::Typescript => [embedded!("rj_prelude.cjs"), vec![("package.json", "{}")]].concat(),
            Self::C | Self::Go | Self::Python | Self::Rust => Vec::new(),
        };
        let own = match (self, function) {
            // A judge's compiler would not supply a header that a program forgot.
            (Self::Cpp, false) => vec![("rj_lenient.hpp", "")],
            (Self::Java | Self::Kotlin | Self::Csharp, _) | (_, false) => Vec::new(),
            (Self::C, true) => embedded!("rj_call.h", "rj_call.c", "rj_wire.h", "rj_wire.c"),
            (Self::Cpp, true) => {
                let wire = ("rj_wire.cpp", include_str!("drivers/rj_wire.c"));
                [embedded!("rj_call.hpp", "rj_wire.h", "rj_lenient.hpp"), vec![wire]].concat()
            }
            (Self::Go, true) => embedded!("rj_driver.go"),
            (Self::Javascript | Self::Typescript, true) => embedded!("rj_driver.cjs", "rj_site.cjs"),
            (Self::Python, true) => embedded!("rj_driver.py", "rj_site.py"),
            (Self::Rust, true) => embedded!("rj_driver.rs", "rj_clock.rs", "rj_list.rs", "rj_tree.rs"),
        };
        [always, own].concat()
    }

    /// The script that runs in the source's place, and is given the source's path.
    pub fn script(self) -> Option<&'static str> {
        match self {
            Self::Javascript | Self::Typescript => Some("rj_driver.cjs"),
            Self::Python => Some("rj_driver.py"),
            _ => None,
        }
    }

    /// Whether its values have no types, so that a driver must be told which are nodes.
    pub fn is_script(self) -> bool {
        self.script().is_some()
    }

    /// Whether each method that may be called must be known before the build.
    pub fn needs_glue(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Rust | Self::Go)
    }

    /// The file that is run, if the build makes it of the `source`.
    pub fn compiled_name(self, source: &str) -> Option<String> {
        Some(source.strip_suffix(".ts").filter(|_| self == Self::Typescript)?.to_owned() + ".js")
    }

    /// Native code needs a new process for fresh globals, and starts quickly enough for that.
    pub fn reloads(self) -> bool {
        !self.needs_glue()
    }

    /// The limits as Baekjoon raises them for a slower language.
    pub fn extended(self, limits: Limits) -> Limits {
        let (time, more_memory) = match self {
            Self::C | Self::Cpp | Self::Rust => return limits,
            Self::Go => {
                return Limits {
                    time: limits.time + Duration::from_secs(2),
                    memory: Size(limits.memory.0 + (512 << 20)),
                    ..limits
                };
            }
            Self::Java | Self::Kotlin | Self::Csharp => (limits.time * 2 + Duration::from_secs(1), 16 << 20),
            Self::Python | Self::Javascript | Self::Typescript => (limits.time * 3 + Duration::from_secs(2), 32 << 20),
        };
        Limits { time, memory: Size(limits.memory.0 * 2 + more_memory), ..limits }
    }

    /// Whether its driver can copy itself for each call, which is far quicker than a start.
    pub fn forks(self) -> bool {
        self == Self::Python
    }

    /// The script that runs a whole program in a copy of a loaded interpreter. It is written for Python 3.
    pub fn fork_server(self, runtime: &str) -> Option<&'static str> {
        if self.forks() && !runtime.starts_with("python2") { Some(include_str!("drivers/rj_fork.py")) } else { None }
    }

    /// Flags with which `runtime` compiles a hot function at the same call in every process. In the
    /// background it would do so at a moment that differs, and on the core that is being timed.
    pub fn steadying_flags(self, runtime: &str) -> &'static [&'static str] {
        match (self, runtime) {
            // Inlining the driver's own methods would double the time that a process takes to settle.
            (Self::Java | Self::Kotlin, "java") => {
                &["-Xbatch", "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,rj.*::*"]
            }
            (Self::Javascript | Self::Typescript, "node" | "nodejs") => &["--single-threaded"],
            _ => &[],
        }
    }

    /// Flags with which `runtime` compiles nothing. None if the code is compiled whatever the flags.
    pub fn interpreting_flags(self, runtime: &str) -> Option<&'static [&'static str]> {
        match (self, runtime) {
            (Self::Java | Self::Kotlin, "java") => Some(&["-Xint"]),
            (Self::Javascript | Self::Typescript, "node" | "nodejs") => Some(&["--jitless"]),
            (Self::Python, _) if runtime.starts_with("pypy") => Some(&["--jit", "off"]),
            (Self::Python, _) => Some(&[]),
            _ => None,
        }
    }

    /// A function stays loaded between its runs, and a program does not.
    pub fn usual_costs(self, is_function: bool) -> Costs {
        let (build, start) = match self {
            Self::Python => (100, 2),
            Self::Javascript | Self::Typescript => (150, 40),
            Self::C | Self::Go => (300, 2),
            Self::Cpp | Self::Rust => (1000, 2),
            Self::Java => (1200, 100),
            Self::Csharp => (5000, 80),
            Self::Kotlin => (10_000, 120),
        };
        Costs { build: Duration::from_millis(build), run: Duration::from_millis(if is_function { 2 } else { start }) }
    }

    pub(super) fn has_fixed_width_integers(self) -> bool {
        !self.is_script()
    }

    /// Whether the condition of an `if` must stand in brackets.
    pub(super) fn has_conditions_in_brackets(self) -> bool {
        !matches!(self, Self::Python | Self::Go | Self::Rust)
    }

    /// Whether a whole number that it returns may as well be a floating-point one.
    pub fn has_only_doubles(self) -> bool {
        matches!(self, Self::Javascript | Self::Typescript)
    }
}
