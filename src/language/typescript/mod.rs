//! TypeScript, which is turned into JavaScript and then run as that.

use super::driver::{Dialect, Files, Starter};
use super::javascript;
use super::usual::USUAL;
use crate::text::pattern;

pub const DIALECT: Dialect = Dialect {
    name: "typescript",
    starters: &[Starter {
        language: "typescript",
        file: "main.ts",
        program: include_str!("starter/program.ts"),
        function: Some(include_str!("starter/function.ts")),
    }],
    scan: USUAL.scan,
    compiled_name: |source| Some(source.strip_suffix(".ts")?.to_owned() + ".js"),
    adapt,
    stand_in: Some("tsc"),
    ..javascript::DIALECT
};

fn adapt(command: &mut Vec<String>, source: &str, version: &str) -> Files {
    // From version 6, `tsc` refuses to be given files where there is a tsconfig.json above.
    if pattern(r"^Version ([6-9]|\d\d)\.").is_match(version) {
        command.push("--ignoreConfig".into());
    }
    if !awaits_at_top_level(source) {
        return Vec::new();
    }
    for word in command.iter_mut() {
        match word.as_str() {
            "--format=cjs" => *word = "--format=esm".into(),
            "commonjs" => *word = "es2022".into(),
            _ => {}
        }
    }
    vec![("package.json", r#"{"type": "module"}"#)]
}

/// Only a module may do that.
fn awaits_at_top_level(source: &str) -> bool {
    if !source.contains("await") {
        return false;
    }
    let code = DIALECT.code_alone(source);
    // For each open brace, whether it is inside an `async` function.
    let mut open = vec![false];
    let mut is_async_coming = false;
    for word in pattern(r"\b(async|await)\b|[{};]").find_iter(&code) {
        let is_inside = is_async_coming || open[open.len() - 1];
        match word.as_str() {
            "await" if !is_inside => return true,
            "async" => is_async_coming = true,
            "{" => open.push(is_inside),
            "}" => open.truncate((open.len() - 1).max(1)),
            _ => {}
        }
        is_async_coming &= matches!(word.as_str(), "async" | "await");
    }
    false
}
