//! JavaScript, under Node.

mod comments;

use super::code::{C_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED};
use super::driver::{Costs, Dialect, Files, Packages, ParameterOrder, Starter, driver_files};
use super::scan;
use super::usual::{self, USUAL};
use crate::text::pattern;

/// A slash starts a regular expression only where a value may start.
const REGEX: &str = r"([=(,:!&|?\[;{]|=>|\breturn)\s*/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/*\\\n\[])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])*/";
const TEMPLATE: &str = r"`(?:\\.|[^`\\])*`";

pub const DIALECT: Dialect = Dialect {
    name: "javascript",
    starters: &[Starter {
        language: "javascript",
        file: "main.js",
        program: include_str!("starter/program.js"),
        function: Some(include_str!("starter/function.js")),
    }],
    hidden: &[C_COMMENT, REGEX, TEMPLATE, DOUBLE_QUOTED, SINGLE_QUOTED],
    definition: r"\bfunction\s+NAME\s*[(<]|(^|[^.\w$]|exports\.)NAME\s*=[^=]",
    reading_stdin: r"\b(stdin|readline|readFileSync)\b",
    scan: |driver, source, code| comments::with_documented_types(source, scan::placed_by_braces(driver, code)),
    heads,
    parameter_order: ParameterOrder::Colon,
    script: Some("rj_driver.cjs"),
    reloads: true,
    runs_without_main: scan::prints_by_itself,
    has_only_doubles: true,
    files,
    costs: Costs { build: 150, run: 40 },
    extended: usual::for_scripts,
    steadying_flags: |runtime| if is_node(runtime) { &["--single-threaded"] } else { &[] },
    interpreting_flags: |runtime| is_node(runtime).then_some(&["--jitless"]),
    packages: Some(Packages {
        sign: "Error: Cannot find module '",
        of_the_site: &["lodash", "@datastructures-js"],
        advice: |module, _| {
            format!("install it with `npm install -g {module}`, and set NODE_PATH to what `npm root -g` prints")
        },
    }),
    ..USUAL
};

fn is_node(runtime: &str) -> bool {
    runtime == "node" || runtime == "nodejs"
}

fn heads(head: &str, is_in_class: bool) -> [&'static str; 2] {
    let assigned = r"(?:(?<owner>\w+)\.prototype\.)?(?<name>[\w$]+)\s*(?::[^=\n]+)?=\s*(?:async\s+)?(?:function\s*\w*\s*)?(?:<[^()]*>\s*)?$";
    let declared =
        if is_in_class { r"#?(?<name>[\w$]+)\s*$" } else { r"\bfunction\s*\*?\s*(?<name>[\w$]+)\s*(?:<[^()]*>\s*)?$" };
    [if pattern(assigned).is_match(head) { assigned } else { declared }, r"^\s*(?::\s*([^{=;]+))?(?:\{|=>)"]
}

fn files(is_function: bool) -> Files {
    // Node looks for the nearest `package.json`, and one above the cache may say that all is a module.
    let mut files = [driver_files!("rj_prelude.cjs"), vec![("package.json", "{}")]].concat();
    if is_function {
        files.extend(driver_files!("rj_driver.cjs", "rj_site.cjs", "rj_linked.cjs", "rj_queues.cjs"));
    }
    files
}
