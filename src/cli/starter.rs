//! The solvers that a new problem starts with.

use std::fs;
use std::path::Path;

use crate::error::{Context, Result};
use crate::files;
use crate::problem::Shared;

macro_rules! starter {
    ($name:literal) => {
        include_str!(concat!("starter/", $name))
    };
}

pub const PROGRAM_CONFIG: &str = starter!("program.toml");
pub const FUNCTION_CONFIG: &str = starter!("function.toml");

/// Each language with its file, its program, and its function if one can be called.
pub const LANGUAGES: [(&str, &str, &str, Option<&str>); 12] = [
    ("python", "main.py", starter!("program.py"), Some(starter!("function.py"))),
    ("cpp", "main.cpp", starter!("program.cpp"), Some(starter!("function.cpp"))),
    ("rust", "main.rs", starter!("program.rs"), Some(starter!("function.rs"))),
    ("java", "Main.java", starter!("Main.java"), Some(starter!("Solution.java"))),
    ("javascript", "main.js", starter!("program.js"), Some(starter!("function.js"))),
    ("c", "main.c", starter!("program.c"), Some(starter!("function.c"))),
    ("go", "main.go", starter!("program.go"), Some(starter!("function.go"))),
    ("typescript", "main.ts", starter!("program.ts"), Some(starter!("function.ts"))),
    ("kotlin", "Main.kt", starter!("program.kt"), Some(starter!("function.kt"))),
    ("csharp", "Program.cs", starter!("program.cs"), None),
    (
        "pypy",
        "main.py",
        concat!("#!/usr/bin/env pypy3\n", starter!("program.py")),
        Some(concat!("#!/usr/bin/env pypy3\n", starter!("function.py"))),
    ),
    ("python2", "main.py", concat!("#!/usr/bin/env python2\n", starter!("program.py")), None),
];

/// The name and the content of the user's template for problems in `dir`.
pub fn template(dir: &Path) -> Result<Option<(String, Vec<u8>)>> {
    let read = |path: &Path| Ok((files::file_name(path), fs::read(path).for_file("read it", path)?));
    Shared::around(dir)?.template()?.as_deref().map(read).transpose()
}
