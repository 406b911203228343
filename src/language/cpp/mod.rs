//! C++. Its driver shares C's code for reading and writing.

mod glue;

use super::c::{self, WIRE_HEADER, WIRE_SOURCE};
use super::driver::{Dialect, Files, Part, Product, Starter, driver_files};
use super::usual::USUAL;
use crate::interface::NodeKind;
use crate::text::pattern;

const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";
const WIRE: [(&str, &str); 2] = [("rj_wire.cpp", WIRE_SOURCE), ("rj_wire.h", WIRE_HEADER)];

pub const DIALECT: Dialect = Dialect {
    name: "cpp",
    starters: &[Starter {
        language: "cpp",
        file: "main.cpp",
        program: include_str!("starter/program.cpp"),
        function: Some(include_str!("starter/function.cpp")),
    }],
    definition: c::DIALECT.definition,
    after_declared_name: c::DIALECT.after_declared_name,
    reading_stdin: c::DIALECT.reading_stdin,
    imports: c::DIALECT.imports,
    starts_private: true,
    needs_glue: true,
    site_types: &[("ListNode", include_str!("site/list.hpp")), ("TreeNode", include_str!("site/tree.hpp"))],
    wrap: |wrapping| Ok(c::between(PRELUDE, wrapping, &glue::glue(wrapping.target, wrapping.function))),
    node_type,
    files,
    parts,
    fails_in_every_standard,
    excuse: |complaint| {
        let is_too_old =
            complaint.is_older_than(r"^[^\n]*\) (\d+)\.", 14) || complaint.is_older_than(r"clang version (\d+)", 18);
        (is_too_old && complaint.says(r"\(\s*this\s+(const\s+)?auto"))
            .then(|| "`this auto` needs GCC 14 or Clang 18".into())
    },
    ..USUAL
};

fn node_type(kind: NodeKind) -> String {
    let member = if kind.has_list() { "std::vector<Node *>" } else { "Node *" };
    let each = |text: &dyn Fn(&str) -> String| kind.links().iter().map(|link| text(link)).collect::<String>();
    let fields = each(&|link| format!("{member} {link}; "));
    let parameters = each(&|link| format!(", {member} {link} = {{}}"));
    let initialisers = each(&|link| format!(", {link}({link})"));
    format!("class Node {{ public: int val; {fields}Node(int val = 0{parameters}) : val(val){initialisers} {{}} }};\n")
}

fn files(is_function: bool) -> Files {
    let needed = if is_function {
        [driver_files!("rj_call.hpp", "rj_linked.hpp", "rj_lenient.hpp"), WIRE.into()].concat()
    } else {
        vec![("rj_lenient.hpp", "")]
    };
    [driver_files!("rj_include/bits/stdc++.h"), needed].concat()
}

fn parts(source: &str, is_function: bool, version: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    // Clang's precompiled headers do not outlive the move into the cache.
    if starts_with_all_headers(source) && !version.contains("clang") {
        parts.push(Part {
            files: vec![("rj_all.h", "#include <cassert>\n#include <bits/stdc++.h>\n")],
            flags: &["-c", "-x", "c++-header"],
            product: Product::Header("rj_all.h.gch"),
            built_by: None,
        });
    }
    if is_function {
        parts.push(Part { files: WIRE.into(), flags: &["-c"], product: Product::Object("rj_wire.o"), built_by: None });
    }
    parts
}

/// Whether all that comes before `#include <bits/stdc++.h>` is comments and blank lines.
fn starts_with_all_headers(source: &str) -> bool {
    let start =
        r#"^(?:\s|//(?:[^\n]*[^\\\n])?\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]"#;
    source.contains("bits/stdc++.h") && pattern(start).is_match(&source[..source.floor_char_boundary(1 << 14)])
}

fn fails_in_every_standard(complaint: &str) -> bool {
    let first = complaint.lines().find_map(|line| line.split_once(" error: ")).map_or("", |(_, error)| error);
    let first = first.replace(['‘', '’'], "'");
    // No library has added a name this short.
    let is_short = first.split_once("' was not declared").is_some_and(|(name, _)| name.len() <= "'abc".len());
    is_short
        || ["expected ';'", "expected ',' or ';'", "expected '}' at end"].iter().any(|slip| first.starts_with(slip))
}
