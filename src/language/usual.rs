//! What holds of a language unless its own folder says otherwise. The syntax is that of the C family.

use std::time::Duration;

use super::code::{C_COMMENT, CHARACTER, DOUBLE_QUOTED, TRIPLE_QUOTED};
use super::driver::{Costs, Dialect, ParameterOrder};
use super::scan;
use crate::process::Limits;
use crate::units::Size;

pub const USUAL: Dialect = Dialect {
    name: "",
    starters: &[],

    hidden: &[C_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER],
    definition: r"\b(fn|func|fun)\s+NAME\s*[(<]",
    after_declared_name: "",
    reading_stdin: r"\bSystem\s*\.\s*`?in\b|\b([sS]tdin|readLine|readln|fmt\.Scan\w*)\b",
    imports: "",
    scan: scan::by_braces,
    heads: |_, _| {
        [r"^(?<returns>[^=]*?)(?:(?<owner>\w+)::)?\b(?<name>\w+)\s*$", r"^[\w\s,.\[\]]*(?:->\s*([^{;]+))?(?:\{|:[^:])"]
    },
    parameter_order: ParameterOrder::TypeFirst,
    main: "main",
    has_classes: true,
    starts_private: false,
    is_void_if_unsaid: false,
    has_conditions_in_brackets: true,

    script: None,
    needs_glue: false,
    reloads: false,
    runs_without_main: |_| false,
    main_wins: false,
    exports_by_capital: false,
    has_prefixed_methods: false,
    may_omit_constructor: true,
    counts_arguments: false,
    overload: |_| String::new(),
    has_only_doubles: false,
    lengths: None,
    is_older: |_| false,
    site_types: &[],
    node_type: |_| String::new(),
    wrap: |wrapping| Ok(wrapping.source.into()),

    files: |_| Vec::new(),
    parts: |_, _, _| Vec::new(),
    encoded: |_, _| None,
    modernised: |_| None,
    adapt: |_, _, _| Vec::new(),
    required_name: |_| None,
    compiled_name: |_| None,
    uses_cargo: false,
    also_needs: None,
    stand_in: None,
    faster_variant: None,
    fails_in_every_standard: |_| false,
    excuse: |_| None,

    costs: Costs { build: 1000, run: 2 },
    extended: |limits| limits,
    forks: false,
    fork_server: |_| None,
    steadying_flags: |_| &[],
    interpreting_flags: |_| None,
    starts_slowly: false,
    packages: None,
};

/// Baekjoon's limits for a language that is interpreted.
pub fn for_scripts(limits: Limits) -> Limits {
    Limits { time: limits.time * 3 + Duration::from_secs(2), memory: Size(limits.memory.0 * 2 + (32 << 20)), ..limits }
}

/// Baekjoon's limits for a language that runs on a virtual machine.
pub fn for_virtual_machines(limits: Limits) -> Limits {
    Limits { time: limits.time * 2 + Duration::from_secs(1), memory: Size(limits.memory.0 * 2 + (16 << 20)), ..limits }
}
