//! The imports that LeetCode makes for a Go source. Go refuses one that is unused or made twice.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Captures;
use walkdir::WalkDir;

use crate::files;
use crate::language::code::{blanked, package_end};
use crate::language::driver::Wrapping;
use crate::text::pattern;

/// Folders of the standard library that hold nothing to import.
const NO_PACKAGES: [&str; 4] = ["cmd", "internal", "testdata", "vendor"];

/// The source as package `main`, with the packages that it uses. Every line keeps its number.
pub fn supplied(&Wrapping { source, code, tool, .. }: &Wrapping) -> String {
    let root = tool.canonicalize().ok().and_then(|tool| Some(tool.parent()?.parent()?.join("src"))).unwrap_or_default();
    let (body, written) = without_standard_imports(source, code, &root);
    let selected = selections(code);
    let all = if selected.is_empty() { Vec::new() } else { packages(&root) };
    let mut imports = String::new();
    let mut uses = String::new();
    for (name, members) in selected {
        // At the top level, the name of a package cannot stand for anything else.
        if pattern(&format!(r#"(?m)^(?:var|const|type|func) {name}\b|\b{name} +"|"[\w-]+\.[\w./-]+/{name}""#))
            .is_match(&body)
        {
            continue;
        }
        let mut namesakes: Vec<&String> = all.iter().filter(|path| name_of(path) == name).collect();
        // `rand` is that of `math`, unless the source says otherwise.
        namesakes.sort_by_key(|path| (!written.contains(path), path.starts_with("crypto"), path.len()));
        let exports: Vec<Exports> = namesakes.iter().map(|path| Exports::of(&root.join(path))).collect();
        let known = |at: &usize| members.iter().filter(|&&member| exports[*at].names.contains(member)).count();
        let Some(best) = (0..exports.len()).rev().max_by_key(known).filter(|best| known(best) > 0) else { continue };
        imports += &format!("import \"{}\"; ", namesakes[best]);
        // In `heap.Pop()` the name may be a variable's, and then only this uses the package.
        uses.extend(exports[best].plain_function.iter().map(|function| format!("\nvar _ = {name}.{function}")));
    }
    format!("package main; {imports}{body}{uses}")
}

/// For each `name.Member` in the code, the name with all its members.
fn selections(code: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut all: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (_, [name, member]) in pattern(r"\.?\b([a-z][a-z0-9]+)\.([A-Z]\w*)")
        .captures_iter(code)
        .map(|found| found.extract())
        .filter(|(whole, _)| !whole.starts_with('.'))
    {
        all.entry(name).or_default().insert(member);
    }
    all
}

/// The import paths of the toolchain's standard library.
fn packages(root: &Path) -> Vec<String> {
    let walk = WalkDir::new(root).min_depth(1).max_depth(3).sort_by_file_name().into_iter();
    let folders =
        walk.filter_entry(|entry| entry.path().is_dir() && !NO_PACKAGES.iter().any(|name| entry.file_name() == *name));
    folders.flatten().filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_str()?.to_owned())).collect()
}

fn name_of(path: &str) -> &str {
    path.trim_end_matches("/v2").rsplit('/').next().unwrap_or(path)
}

#[derive(Default)]
struct Exports {
    names: BTreeSet<String>,
    /// One that takes no types, and is there on every system.
    plain_function: Option<String>,
}

impl Exports {
    fn of(package: &Path) -> Self {
        let mut exports = Self::default();
        let is_source = |path: &PathBuf| {
            path.extension().is_some_and(|end| end == "go") && !files::file_name(path).contains("_test")
        };
        for path in files::children(package).unwrap_or_default().into_iter().map(|file| file.path).filter(is_source) {
            let text = fs::read_to_string(&path).unwrap_or_default();
            exports.add(&text, !text.contains("//go:build") && !files::file_name(&path).contains('_'));
        }
        exports
    }

    /// The library is formatted by `gofmt`, so the start of a line tells.
    fn add(&mut self, text: &str, is_for_every_system: bool) {
        let mut is_in_group = false;
        for line in text.lines() {
            is_in_group = ["const (", "var (", "type ("].contains(&line) || (is_in_group && line != ")");
            let starts: &[&str] = if is_in_group { &["\t"] } else { &["func ", "type ", "var ", "const "] };
            let declared = starts.iter().find_map(|start| line.strip_prefix(start)).unwrap_or_default();
            let (name, rest) =
                declared.split_at(declared.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(declared.len()));
            if name.starts_with(char::is_uppercase) {
                self.names.insert(name.into());
                if is_for_every_system && line.starts_with("func ") && rest.starts_with('(') {
                    self.plain_function.get_or_insert(name.into());
                }
            }
        }
    }
}

/// The source without its package clause, its own `main`'s name, and its imports of the standard library. Those are
/// given beside it.
fn without_standard_imports(source: &str, code: &str, root: &Path) -> (String, Vec<String>) {
    let start = package_end(code);
    let mut body = blanked(&source[..start]) + &source[start..];
    let mut written = Vec::new();
    for import in pattern(r#"(?m)^\s*import\s*(?:"[\w/]+"|\([^)]*\))"#).find_iter(source) {
        // One that has an alias stays.
        let without_standard = |found: &Captures| {
            if !root.join(&found[3]).is_dir() {
                return found[0].to_owned();
            }
            written.push(found[3].to_owned());
            found[1].to_owned() + &blanked(&found[2])
        };
        let rest = pattern(r#"(?m)(^|[(;]|import)([ \t]*"([\w/]+)")"#).replace_all(import.as_str(), without_standard);
        // Go allows no semicolon where an import has gone.
        let rest = pattern(r"([(;\n])([ \t;]*;)")
            .replace_all(&rest, |found: &Captures| found[1].to_owned() + &blanked(&found[2]));
        body.replace_range(import.range(), &if rest.trim() == "import" { blanked(&rest) } else { rest.into() });
    }
    (pattern(r"(?m)^func main\(").replace(&body, "func rjOwnMain(").into(), written)
}
