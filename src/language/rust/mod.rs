//! Rust.

pub mod cargo;
mod glue;

use super::driver::{Dialect, Driver, ParameterOrder, Starter, Wrapping, driver_files};
use super::scan;
use super::signature::Signature;
use super::usual::USUAL;
use crate::text::pattern;
use crate::verdict::Fail;

/// Those of AtCoder and LeetCode that solutions use. Any other name is likelier a slip.
const SITES_CRATES: &str = "ac_library|alga|amplify|ascii|bitset_fixed|bitvec|counter|easy_ext|either|fixedbitset|glidesort\
|hashbrown|im_rc|indexing|indexmap|itertools|itertools_num|lazy_static|libm|maplit|memoise|multimap|nalgebra|ndarray|num\
|num_[a-z]+|once_cell|ordered_float|pathfinding|permutohedron|petgraph|primal|proconio|rand|rand_[a-z]+|regex|rustc_hash\
|smallvec|superslice|tap|text_io|whiteread";

pub const DIALECT: Dialect = Dialect {
    name: "rust",
    starters: &[Starter {
        language: "rust",
        file: "main.rs",
        program: include_str!("starter/program.rs"),
        function: Some(include_str!("starter/function.rs")),
    }],
    imports: "use std::[^;]*;",
    scan,
    heads: |_, _| [r"\bfn\s+(?<name>\w+)\s*(?:<[^()]*>\s*)?$", r"^\s*(?:->\s*([^{]+))?[^{;]*\{"],
    parameter_order: ParameterOrder::Colon,
    is_void_if_unsaid: true,
    has_conditions_in_brackets: false,
    needs_glue: true,
    may_omit_constructor: false,
    site_types: &[("ListNode", include_str!("site/list.rs")), ("TreeNode", include_str!("site/tree.rs"))],
    wrap,
    files: |is_function| {
        if is_function { driver_files!("rj_driver.rs", "rj_clock.rs", "rj_list.rs", "rj_tree.rs") } else { Vec::new() }
    },
    uses_cargo: true,
    excuse: |complaint| {
        let missing =
            format!(r"(?:unresolved import|crate|module or crate|crate or module|crate for) `({SITES_CRATES})\b");
        let name = &pattern(&missing).captures(complaint.text)?[1];
        Some(format!("it needs the crate `{name}`; list that under [dependencies] in a Cargo.toml beside or above it"))
    },
    ..USUAL
};

fn scan(driver: Driver, source: &str, code: &str) -> Vec<Signature> {
    let mut all = scan::by_braces(driver, source, code);
    for params in all.iter_mut().filter_map(|signature| signature.params.as_mut()) {
        params.retain(|param| param.name != "self");
    }
    all
}

fn wrap(&Wrapping { target, source, code, types, .. }: &Wrapping) -> Result<String, Fail> {
    let lacks_its_type = target.owner.is_some() && !target.driver.declares(code, "Solution");
    let source = format!("{source}\n{}{types}", if lacks_its_type { "pub struct Solution;\n" } else { "" });
    Ok(format!("#![no_main] {source}\n{}", glue::glue(target, &source)))
}
