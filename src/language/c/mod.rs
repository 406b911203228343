//! C, whose functions take each array with its length.

mod glue;
mod parameters;

use super::driver::{Costs, Dialect, Lengths, Starter, Wrapping, driver_files};
use super::names::mentions;
use super::site::AS_WRITTEN;
use super::usual::USUAL;
use crate::verdict::Fail;

const HEADERS: [&str; 10] =
    ["assert", "ctype", "float", "limits", "math", "stdbool", "stdint", "stdio", "stdlib", "string"];
pub const WIRE_SOURCE: &str = include_str!("driver/rj_wire.c");
pub const WIRE_HEADER: &str = include_str!("driver/rj_wire.h");

pub const DIALECT: Dialect = Dialect {
    name: "c",
    starters: &[Starter {
        language: "c",
        file: "main.c",
        program: include_str!("starter/program.c"),
        function: Some(include_str!("starter/function.c")),
    }],
    definition: r"[\w>&*]\s*\bNAME\s*\(([^;{}]|=\s*\{\})*\)[^;{}()]*\{|\bauto\s+NAME\s*=\s*\[",
    after_declared_name: "[{:=]",
    reading_stdin: r"\bstdin\b|\bcin\s*(>>|\.get)|\b(scanf|getchar|f?gets|fread|read)\s*\(|\(\s*(std::)?cin\b",
    imports: "#include <.*>",
    has_classes: false,
    needs_glue: true,
    main_wins: true,
    has_prefixed_methods: true,
    may_omit_constructor: false,
    lengths: Some(Lengths { values: parameters::values, unmeasured_levels: parameters::unmeasured_levels }),
    site_types: &[("ListNode", include_str!("site/list.h")), ("TreeNode", include_str!("site/tree.h"))],
    wrap,
    files: |is_function| {
        if is_function { driver_files!("rj_call.h", "rj_call.c", "rj_wire.h", "rj_wire.c") } else { Vec::new() }
    },
    excuse: |complaint| {
        let lacks_uthash = complaint.says_of_a_site_source(r"uthash\.h.*(No such|not found)");
        lacks_uthash.then(|| "it needs uthash: install it, as with `apt install uthash-dev`".into())
    },
    costs: Costs { build: 300, run: 2 },
    ..USUAL
};

fn wrap(wrapping: &Wrapping) -> Result<String, Fail> {
    let library = mentions(wrapping.code, "UT_hash_handle").then_some("uthash");
    let headers: String = HEADERS.into_iter().chain(library).map(|name| format!("#include <{name}.h>\n")).collect();
    Ok(between(&headers, wrapping, &glue::glue(wrapping.target)?))
}

/// The source after the site's `prelude` and types, and before the glue. The compiler is told where each begins.
pub fn between(prelude: &str, wrapping: &Wrapping, glue: &str) -> String {
    let mut before = wrapping.if_site_style(prelude).to_owned() + wrapping.types;
    if !before.is_empty() {
        before += &format!("#line 1 \"{AS_WRITTEN}\"\n");
    }
    format!("{before}{}\n\n#line 1 \"rj_glue\"\n{glue}", wrapping.source)
}
