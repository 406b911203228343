//! The folders that a compiler or a runtime is installed in, all of which it may need to read.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::secrets::Secrets;
use crate::files;
use crate::language::find_program;

/// Compilers and runtimes start these, and a link on the PATH may lead to one that is installed elsewhere.
const COMPANIONS: [&str; 3] = ["cc", "java", "node"];

/// Each set of folders marks the top of an installation: a prefix, Go, a version manager, .NET.
const LAYOUTS: [[&str; 2]; 7] = [
    ["bin", "lib"],
    ["bin", "libexec"],
    ["bin", "conda-meta"],
    ["bin", "pkg/tool"],
    ["shims", "versions"],
    ["shims", "installs"],
    ["host", "shared"],
];

/// These hold programs and libraries beside much of the user's own.
fn is_shared_prefix(dir: &Path) -> bool {
    ["/", "/usr", "/usr/local", "/opt", "/var", "/tmp"].iter().any(|shared| dir == Path::new(shared))
        || dir.ends_with(".local")
}

/// What the program at this path, or each program in this folder, belongs to.
fn around(path: &Path, secrets: &Secrets) -> Vec<PathBuf> {
    let mut parts = Vec::new();
    for dir in path.ancestors() {
        let is_top = dir.ends_with("node_modules")
            || LAYOUTS.iter().any(|layout| layout.iter().all(|part| dir.join(part).is_dir()));
        let Some(real) = is_top.then(|| dir.canonicalize().ok()).flatten() else { continue };
        if !is_shared_prefix(&real) && !secrets.is_mixed(&real) && !real.join(".git").exists() {
            parts.push(real);
        } else if path.starts_with(dir.join("bin")) || path.starts_with(dir.join("shims")) {
            // Version managers are git checkouts too.
            let inside = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg", "shims", "versions", "plugins"];
            let inside = inside.iter().filter_map(|part| real.join(part).canonicalize().ok());
            parts.extend(inside.filter(|part| !secrets.is_mixed(part)));
        }
    }
    parts
}

/// The program, its installation, and that of the interpreter on its `#!` line.
pub fn of_tool(program: &Path, secrets: &Secrets) -> Vec<PathBuf> {
    let Ok(real) = program.canonicalize() else { return Vec::new() };
    let mut parts = [around(program, secrets), around(&real, secrets), of_interpreter(&real, secrets)].concat();
    parts.push(real);
    parts
}

pub fn of_interpreter(script: &Path, secrets: &Secrets) -> Vec<PathBuf> {
    let mut start = Vec::new();
    let _ = File::open(script).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let line = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let mut parts = Vec::new();
    // With `env`, the interpreter is a later word.
    for program in line.split_whitespace().filter_map(|word| find_program(word, Path::new("/"))).take(2) {
        let real = program.canonicalize().unwrap_or_default();
        parts.extend([around(&program, secrets), around(&real, secrets), vec![real]].concat());
        if !program.ends_with("env") {
            break;
        }
    }
    parts
}

/// What a program needs in order to start others by their names.
pub fn of_search_path(secrets: &Secrets) -> Vec<PathBuf> {
    let mut parts = Vec::new();
    let folders = std::env::var_os("PATH").unwrap_or_default();
    for folder in std::env::split_paths(&folders).filter(|folder| folder.is_absolute()) {
        let Ok(real) = folder.canonicalize() else { continue };
        if crate::process::system_folders().iter().any(|open| real.starts_with(open)) {
            continue;
        }
        parts.extend(around(&real, secrets));
        if ["bin", "sbin", "shims", ".bin"].contains(&&*files::file_name(&real)) && !secrets.is_mixed(&real) {
            parts.push(real);
        }
    }
    for program in COMPANIONS.iter().filter_map(|name| find_program(name, Path::new("/"))) {
        parts.extend(of_tool(&program, secrets));
    }
    parts
}
