//! TypeScript, which is turned into JavaScript and then run as that.

use super::driver::{Dialect, Starter};
use super::javascript;
use super::usual::USUAL;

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
    stand_in: Some("tsc"),
    ..javascript::DIALECT
};
