//! Go, whose driver works by reflection.

mod imports;

use std::time::Duration;

use super::code::{C_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED};
use super::driver::{Complaint, Costs, Dialect, Driver, ParameterOrder, Starter, Wrapping, driver_files};
use super::scan;
use super::signature::Signature;
use super::usual::USUAL;
use crate::interface::NodeKind;
use crate::process::Limits;
use crate::units::Size;
use crate::verdict::Fail;

const HEADS: [&str; 2] = [
    r"\bfunc\s*(?:\(\s*\w*\s*\*?\s*(?<owner>\w+)\s*\))?\s*\b(?<name>\w+)\s*$",
    r"^\s*(?:\(\s*\w+\s+([^(){},]+)\)\s*|([^{\n]*))\{",
];

pub const DIALECT: Dialect = Dialect {
    name: "go",
    starters: &[Starter {
        language: "go",
        file: "main.go",
        program: include_str!("starter/program.go"),
        function: Some(include_str!("starter/function.go")),
    }],
    hidden: &[C_COMMENT, "`[^`]*`", DOUBLE_QUOTED, SINGLE_QUOTED],
    imports: r"import\s*\([^)]*\)|import .*",
    scan,
    heads: |_, _| HEADS,
    parameter_order: ParameterOrder::NameFirst,
    has_classes: false,
    is_void_if_unsaid: true,
    has_conditions_in_brackets: false,
    needs_glue: true,
    main_wins: true,
    exports_by_capital: true,
    may_omit_constructor: false,
    site_types: &[("ListNode", include_str!("site/list.go")), ("TreeNode", include_str!("site/tree.go"))],
    node_type,
    wrap,
    files: |is_function| if is_function { driver_files!("rj_driver.go", "rj_linked.go") } else { Vec::new() },
    excuse,
    costs: Costs { build: 300, run: 2 },
    extended: |limits| Limits {
        time: limits.time + Duration::from_secs(2),
        memory: Size(limits.memory.0 + (512 << 20)),
        ..limits
    },
    ..USUAL
};

fn scan(driver: Driver, source: &str, code: &str) -> Vec<Signature> {
    let mut all = scan::by_braces(driver, source, code);
    // In `a, b int` the type is that of both.
    for params in all.iter_mut().filter_map(|signature| signature.params.as_mut()) {
        for at in (1..params.len()).rev() {
            if params[at - 1].declared.is_empty() {
                params[at - 1].declared = params[at].declared.clone();
            }
        }
    }
    all
}

fn wrap(wrapping: &Wrapping) -> Result<String, Fail> {
    let target = wrapping.target;
    let source = imports::supplied(wrapping);
    let types = wrapping.types.replace("package main\n", "");
    let entry = target.methods.first().map_or(&target.name, |(_, constructor)| &constructor.name);
    let members: String = target.node.into_iter().flat_map(members).map(|member| format!("{member:?}, ")).collect();
    let call = format!("rjServe({entry}, {}, {})", target.is_class(), target.gives_back);
    Ok(format!("{source}\n{types}\nfunc main() {{ rjMembers = []string{{{members}}}; {call} }}\n"))
}

fn members(kind: NodeKind) -> impl Iterator<Item = String> {
    kind.links().iter().map(|link| link[..1].to_uppercase() + &link[1..])
}

fn node_type(kind: NodeKind) -> String {
    let list = if kind.has_list() { "[]" } else { "" };
    format!(
        "type Node struct {{ Val int{} }}\n",
        members(kind).map(|name| format!("; {name} {list}*Node")).collect::<String>()
    )
}

fn excuse(complaint: &Complaint) -> Option<String> {
    let needs_gods = r"emirpasic/gods|undefined: (redblacktree|treemap|treeset|\w+(queue|stack|heap|set))\b";
    let needs_newer = r#"undefined: (min|max|clear|slices|maps|cmp)\b|"(slices|maps|cmp)"|cannot range over"#;
    if complaint.says_of_a_site_source(needs_gods) {
        Some("it needs github.com/emirpasic/gods: put that below $GOPATH/src, and import it in the source".into())
    } else if complaint.is_older_than(r"go1\.(\d+)", 23) && complaint.says_of_a_site_source(needs_newer) {
        Some("it needs a newer Go; the site has 1.23".into())
    } else {
        None
    }
}
