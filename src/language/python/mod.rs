//! Python, under CPython or PyPy.

mod scan;

use std::path::Path;

use super::code::{DOUBLE_QUOTED, SINGLE_QUOTED, TRIPLE_QUOTED};
use super::driver::{Costs, Dialect, Packages, ParameterOrder, Starter, driver_files};
use super::usual::{self, USUAL};
use crate::text::pattern;

/// Packages whose name differs from that of their module.
const PACKAGES: [(&str, &str); 3] = [("atcoder", "ac-library-python"), ("sklearn", "scikit-learn"), ("yaml", "pyyaml")];

const STARTERS: [Starter; 3] = [
    Starter {
        language: "python",
        file: "main.py",
        program: include_str!("starter/program.py"),
        function: Some(include_str!("starter/function.py")),
    },
    Starter {
        language: "pypy",
        file: "main.py",
        program: concat!("#!/usr/bin/env pypy3\n", include_str!("starter/program.py")),
        function: Some(concat!("#!/usr/bin/env pypy3\n", include_str!("starter/function.py"))),
    },
    Starter {
        language: "python2",
        file: "main.py",
        program: concat!("#!/usr/bin/env python2\n", include_str!("starter/program.py")),
        function: None,
    },
];

pub const DIALECT: Dialect = Dialect {
    name: "python",
    starters: &STARTERS,
    hidden: &["#.*", TRIPLE_QUOTED, "'''(?s:.*?)'''", DOUBLE_QUOTED, SINGLE_QUOTED],
    definition: r"(?m)^(def\s+NAME\s*\(|NAME\s*(:[^=\n]+)?=[^=])",
    reading_stdin: r"\bstdin\b|(^|[^.\w]|\b(io|os|fileinput|builtins)\.)(input|open)\s*\(",
    // The site is not sent an import of the user's own helpers, so only its own modules are kept.
    imports: concat!(
        r"(?:from|import) (?:abc|array|bisect|collections|copy|dataclasses|datetime|decimal|enum|fractions|functools|graphlib",
        r"|heapq|itertools|json|math|numpy|operator|queue|random|re|sortedcontainers|statistics|string|sys|typing)\b",
        r"(?:\([^)]*\)|\\\n|.)*"
    ),
    scan: scan::scan,
    parameter_order: ParameterOrder::Colon,
    has_conditions_in_brackets: false,
    script: Some("rj_driver.py"),
    reloads: true,
    runs_without_main: |_| true,
    is_older: is_python2,
    files: |is_function| {
        if is_function { driver_files!("rj_driver.py", "rj_site.py", "rj_linked.py") } else { Vec::new() }
    },
    encoded,
    faster_variant: Some("pypy"),
    excuse: |complaint| {
        let is_python2 =
            complaint.target.is_some_and(|target| target.is_older) && complaint.says("Missing parentheses");
        is_python2.then(|| "it is written in Python 2, whose functions rj cannot call".into())
    },
    costs: Costs { build: 100, run: 2 },
    extended: usual::for_scripts,
    forks: true,
    // It is written for Python 3.
    fork_server: |runtime| (!runtime.starts_with("python2")).then_some(include_str!("driver/rj_fork.py")),
    interpreting_flags: |runtime| Some(if runtime.starts_with("pypy") { &["--jit", "off"] } else { &[] }),
    packages: Some(Packages {
        sign: "ModuleNotFoundError: No module named '",
        of_the_site: &["sortedcontainers", "numpy", "pandas", "scipy"],
        advice,
    }),
    ..USUAL
};

/// The site's template for its Python 2, where `/` rounds down and `range` is a list.
fn is_python2(code: &str) -> bool {
    pattern(r"(?m)^class \w+\(object\):").is_match(code)
        && !pattern(r"(?m)^\s*def \w+\([^)]*(?:\w: ?\w|\)\s*->)").is_match(code)
}

/// Python obeys a declared encoding by itself, so a file that is not Unicode goes as it was `saved`, and any other
/// stops declaring one.
fn encoded(saved: &[u8], text: &str) -> Option<Vec<u8>> {
    if !text.contains("coding") {
        return None;
    }
    let declaration = pattern(r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)([-\w.]+)");
    let declared = declaration.captures(&String::from_utf8_lossy(saved)).map(|found| found[2].to_lowercase());
    let holds = declared.is_some_and(|name| !name.starts_with("utf")) && str::from_utf8(saved).is_err();
    Some(if holds { saved.into() } else { declaration.replace(text, "${1}utf-8").into_owned().into() })
}

fn advice(module: &str, interpreter: &Path) -> String {
    let package = PACKAGES.iter().find(|(known, _)| *known == module).map_or(module, |(_, package)| package);
    format!("install it with `{} -m pip install {package}`", interpreter.display())
}
