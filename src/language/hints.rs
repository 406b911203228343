//! Causes that can be recognised in what a compiler or a runtime printed.

use std::path::Path;

use super::driver::Driver;
use crate::text::pattern;

/// The C++ and Rust drivers make the compiler say this around a type that they have no code for.
const REFUSAL: &str = "rj_cannot_pass<";

/// Packages whose name differs from that of their module.
const PACKAGES: [(&str, &str); 3] = [("atcoder", "ac-library-python"), ("sklearn", "scikit-learn"), ("yaml", "pyyaml")];

impl Driver {
    /// The type that the driver cannot pass, if that is the first thing that the compiler objects to.
    pub fn refused_type(self, complaint: &str) -> Option<String> {
        let first = complaint.lines().find(|line| line.starts_with("error") || line.contains(" error: "))?;
        let (_, rest) = first.split_once(REFUSAL)?;
        Some(rest[..rest.rfind('>')?].trim().replace("__cxx11::", "").replace("__1::", ""))
    }

    /// Whether the first error is one that no other standard of the language would be without.
    pub fn is_plain_slip(self, complaint: &str) -> bool {
        let first = complaint.lines().find_map(|line| line.split_once(" error: ")).map_or("", |(_, error)| error);
        let first = first.replace(['‘', '’'], "'");
        // No library has added a name this short.
        let is_short = first.split_once("' was not declared").is_some_and(|(name, _)| name.len() <= "'abc".len());
        self == Self::Cpp
            && (is_short
                || ["expected ';'", "expected ',' or ';'", "expected '}' at end"]
                    .iter()
                    .any(|slip| first.starts_with(slip)))
    }

    /// What to do about a build that failed for want of something that LeetCode has.
    pub fn lacks_of_the_site(self, complaint: &str, version: &str) -> Option<String> {
        let has = |sign: &str| pattern(sign).is_match(complaint);
        let is_older = |mark: &str, wanted: u32| {
            pattern(mark).captures(version).is_some_and(|found| found[1].parse().is_ok_and(|own: u32| own < wanted))
        };
        let advice = match self {
            Self::C if has(r"uthash\.h.*(No such|not found)") => {
                "it needs uthash: install it, as with `apt install uthash-dev`"
            }
            Self::Go
                if has(r"emirpasic/gods|undefined: (redblacktree|treemap|treeset|\w+(queue|stack|heap|set))\b") =>
            {
                "it needs github.com/emirpasic/gods: put that below $GOPATH/src, and import it in the source"
            }
            Self::Go
                if is_older(r"go1\.(\d+)", 23)
                    && has(r#"undefined: (min|max|clear)\b|"(slices|maps|cmp)"|cannot range over"#) =>
            {
                "it needs a newer Go; the site has 1.23"
            }
            Self::Java
                if is_older(r"javac (\d+)", 21)
                    && has(r"symbol: +method ((get|add|remove)(First|Last)|reversed|clamp|ceilDiv)\(|pattern") =>
            {
                "it needs a newer JDK; the site has 21"
            }
            Self::Rust if has(r"(crate|import) `(rand|regex|itertools)\b") => {
                "it needs a crate that the site has: build that, and add `--extern` and `-L` to `flags` under [languages.rust]"
            }
            _ => return None,
        };
        Some(advice.into())
    }

    /// What to do about a crash that was for want of a package. `tool` is the interpreter.
    pub fn missing_package(self, log: &str, tool: &Path) -> Option<String> {
        let sign = match self {
            Self::Python => "ModuleNotFoundError: No module named '",
            Self::Javascript | Self::Typescript => "Error: Cannot find module '",
            _ => return None,
        };
        let module = log.split_once(sign)?.1.split(['\'', '.']).next()?;
        if module.is_empty() || !module.chars().all(|c| c.is_alphanumeric() || "_-@/".contains(c)) {
            return None;
        }
        let package = PACKAGES.iter().find(|(own, _)| *own == module).map_or(module, |(_, package)| package);
        let advice = match self {
            Self::Python => format!("install it with `{} -m pip install {package}`", tool.display()),
            _ => format!("install it with `npm install -g {module}`, and set NODE_PATH to what `npm root -g` prints"),
        };
        Some(format!("it needs `{module}`: {advice}, or, if it is a file of your own, paste it in"))
    }
}
