//! The imports that LeetCode makes for a Go source. Go refuses one that is unused or made twice.

use regex_lite::Captures;

use crate::language::code::{blanked, in_name, package_end};
use crate::language::driver::Wrapping;
use crate::text::pattern;

/// Each with one of its functions.
const PACKAGES: [(&str, &str); 22] = [
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("reflect", "TypeOf"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("time", "Now"),
    ("unicode", "IsDigit"),
];

/// The source as package `main`, with the packages that it seems to use. Every line keeps its number.
pub fn supplied(&Wrapping { target, source, code, .. }: &Wrapping) -> String {
    let mut imports = String::new();
    let mut uses = String::new();
    for (path, function) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_selected = |(at, _): (usize, &str)| {
            !code[..at].ends_with(|c| in_name(c) || c == '.')
                && code[at + name.len() + 1..].starts_with(|c: char| c.is_ascii_uppercase())
        };
        if code.match_indices(&format!("{name}.")).any(is_selected) && !target.driver.declares(code, name) {
            imports += &format!("import \"{path}\"; ");
            // In `list.Next` the name may be a variable's, and then only this uses the package.
            uses += &format!("\nvar _ = {name}.{function}");
        }
    }
    format!("package main; {imports}{}{uses}", body(source, code))
}

/// Without its package clause, its own `main`'s name, and the imports that are made for it.
fn body(source: &str, code: &str) -> String {
    let start = package_end(code);
    let mut body = blanked(&source[..start]) + &source[start..];
    // One that has an alias stays.
    let without_supplied = |found: &Captures| match PACKAGES.iter().any(|(path, _)| *path == &found[3]) {
        true => found[1].to_owned() + &blanked(&found[2]),
        false => found[0].to_owned(),
    };
    for import in pattern(r#"(?m)^\s*import\s*(?:"[\w/]+"|\([^)]*\))"#).find_iter(source) {
        let rest = pattern(r#"(?m)(^|[(;]|import)([ \t]*"([\w/]+)")"#).replace_all(import.as_str(), without_supplied);
        body.replace_range(import.range(), &if rest.trim() == "import" { blanked(&rest) } else { rest.into() });
    }
    pattern(r"(?m)^func main\(").replace(&body, "func rjOwnMain(").into()
}
