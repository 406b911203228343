//! Kotlin, which is called through Java's driver.

use super::driver::{Costs, Dialect, ParameterOrder, Part, Product, Starter};
use super::java;
use super::usual::USUAL;

const IMPORTS: &str = "import java.util.*; import kotlin.math.*; ";

pub const DIALECT: Dialect = Dialect {
    name: "kotlin",
    starters: &[Starter {
        language: "kotlin",
        file: "Main.kt",
        program: include_str!("starter/program.kt"),
        function: Some(include_str!("starter/function.kt")),
    }],
    definition: USUAL.definition,
    imports: r"import (java|kotlin)\..*",
    heads: |_, _| [r"\bfun\s+(?:<[^()]*>\s*)?(?<name>\w+)\s*$", r"^\s*(?::\s*([^{=]+))?[{=]"],
    parameter_order: ParameterOrder::Colon,
    is_void_if_unsaid: true,
    main_wins: true,
    site_types: &[("ListNode", include_str!("site/list.kt")), ("TreeNode", include_str!("site/tree.kt"))],
    wrap: |wrapping| Ok(java::with_imports(wrapping, IMPORTS)),
    // Its compiler cannot build the driver. Any later Java can run this build of it.
    parts: |_, _, _| {
        vec![Part {
            files: java::driver(),
            flags: &["--release", "11"],
            product: Product::Classes,
            built_by: Some("java"),
        }]
    },
    required_name: USUAL.required_name,
    also_needs: Some("java"),
    excuse: USUAL.excuse,
    costs: Costs { build: 10_000, run: 120 },
    ..java::DIALECT
};
