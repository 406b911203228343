//! Kotlin, which is called through Java's driver.

use super::driver::{Costs, Dialect, ParameterOrder, Part, Product, Starter, Wrapping};
use super::java;
use super::usual::USUAL;
use crate::interface::NodeKind;
use crate::text::pattern;
use crate::verdict::Fail;

const IMPORTS: &str = "import java.util.*; import kotlin.math.*; ";

/// Kotlin 2 refuses these, which the sites' Kotlin 1 takes.
const RETIRED: &str =
    r"\b(toLowerCase|toUpperCase|capitalize|decapitalize|sumBy|sumByDouble|appendln|toChar|readBytes)\b";
/// What only Java's `ArrayDeque` has.
const JAVAS_MEMBERS: &str =
    r"(?:push|pop|poll\w*|peek\w*|offer\w*|element|descendingIterator|(?:first|last)\s*[^\s({\w])";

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
    node_type,
    wrap,
    modernised,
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
    excuse: |complaint| {
        let version = pattern(r"kotlinc\S* (\d[\d.]*)").captures(complaint.version)?;
        let advice = format!("it uses a function that Kotlin {} no longer has; build it with Kotlin 1.9", &version[1]);
        complaint.says(r"error: .*is deprecated").then_some(advice)
    },
    costs: Costs { build: 10_000, run: 120 },
    ..java::DIALECT
};

fn node_type(kind: NodeKind) -> String {
    let member = match kind {
        NodeKind::Nary => "List<Node?> = listOf()",
        NodeKind::Graph => "ArrayList<Node?> = ArrayList()",
        NodeKind::Random | NodeKind::Next => "Node? = null",
    };
    let members: String = kind.links().iter().map(|link| format!("var {link}: {member}; ")).collect();
    format!("class Node(var `val`: Int) {{ {members}}}\n")
}

fn wrap(wrapping: &Wrapping) -> Result<String, Fail> {
    let import = if means_kotlins_deque(wrapping) { "import kotlin.collections.ArrayDeque; " } else { "" };
    Ok(java::with_imports(wrapping, &format!("{IMPORTS}{import}")))
}

/// Both libraries have an `ArrayDeque`, and importing all of Java's hides Kotlin's.
fn means_kotlins_deque(&Wrapping { code, .. }: &Wrapping) -> bool {
    let is_used_as_javas = |name: &str| pattern(&format!(r"\b{name}\s*\.\s*{JAVAS_MEMBERS}")).is_match(code);
    let declaration = pattern(r"(\w+)\s*(?::[^=\n]*)?[:=]\s*ArrayDeque\b");
    code.contains("ArrayDeque")
        && !pattern(r"import java\.util\.(\*|ArrayDeque)|import kotlin\.collections\.ArrayDeque|\b(Queue|Deque)<")
            .is_match(code)
        && !declaration.captures_iter(code).any(|found| is_used_as_javas(&found[1]))
}

fn modernised(source: &str) -> Option<String> {
    let needs_it = pattern(RETIRED).is_match(source) && !source.contains("@file:Suppress") && !source.starts_with("#!");
    needs_it.then(|| format!("@file:Suppress(\"DEPRECATION_ERROR\") {source}"))
}
