//! Imports go one way: down the groups that `src/lib.rs` declares, and never round a circle of files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// The first name of each path in `source` that starts at `root`, as in `root::a::b` or `root::{a, b}`.
fn named_below(root: &str, source: &str) -> BTreeSet<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let paths = Regex::new(&format!(r"[^$\w]{root}::(?:\{{([^}}]*)\}}|(\w+))")).unwrap();
    let lists = paths.captures_iter(&code).filter_map(|found| found.get(1).or(found.get(2)));
    lists
        .flat_map(|list| list.as_str().split(','))
        .filter_map(|path| path.trim().split("::").next())
        .map(String::from)
        .collect()
}

fn sources(path: &Path) -> impl Iterator<Item = (std::path::PathBuf, String)> {
    let files = [path.to_owned(), path.with_extension("rs")].into_iter().flat_map(WalkDir::new).flatten();
    let rust = files.map(|file| file.into_path()).filter(|path| path.extension().is_some_and(|end| end == "rs"));
    rust.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn a_module_imports_only_from_the_groups_below_its_own() {
    let library = fs::read_to_string("src/lib.rs").unwrap();
    let mut levels = BTreeMap::new();
    for (level, group) in library.split("\n\n").enumerate() {
        levels.extend(group.lines().filter_map(|line| Some((line.strip_prefix("mod ")?.strip_suffix(';')?, level))));
    }
    let mut imports = 0;
    for (module, level) in &levels {
        for (path, source) in sources(&Path::new("src").join(module)) {
            for used in named_below("crate", &source).iter().filter(|used| used != module) {
                imports += 1;
                assert!(
                    levels.get(used.as_str()).is_none_or(|theirs| theirs > level),
                    "{} uses `{used}`",
                    path.display()
                );
            }
        }
    }
    assert!(levels.len() > 20 && imports > 200, "the modules were not found");
}

#[test]
fn the_files_of_a_module_import_each_other_in_no_circle() {
    let mut uses = BTreeMap::new();
    for (path, source) in sources(Path::new("src")).filter(|(path, _)| !path.ends_with("mod.rs")) {
        let siblings = named_below("super", &source).into_iter().map(|name| path.with_file_name(name + ".rs"));
        uses.insert(path.clone(), siblings.filter(|sibling| sibling.exists()).collect::<Vec<_>>());
    }
    assert!(uses.values().flatten().count() > 50, "the imports were not found");
    // Whatever imports nothing that is left can go, and only a circle then remains.
    while let Some(leaf) = uses.keys().find(|file| !uses[*file].iter().any(|used| uses.contains_key(used))).cloned() {
        uses.remove(&leaf);
    }
    assert!(uses.is_empty(), "{uses:#?}");
}
