//! `rj init`.

use std::path::Path;

use super::args::Init;
use super::console;
use crate::error::{Context, Error, Result};
use crate::language::{self, Languages};
use crate::problem::{Builtins, builtin_named, locate};
use crate::{files, text};

macro_rules! starter {
    ($name:literal) => {
        include_str!(concat!("starter/", $name))
    };
}

/// Each language with its extension, its program and its function.
const SOLVERS: [(&str, &str, [&str; 2]); 3] = [
    ("python", "py", [starter!("program.py"), starter!("function.py")]),
    ("cpp", "cpp", [starter!("program.cpp"), starter!("function.cpp")]),
    ("rust", "rs", [starter!("program.rs"), starter!("function.rs")]),
];

pub fn run(args: &Init, builtins: Builtins) -> Result<()> {
    let languages = Languages::embedded();
    let content = match &args.builtin {
        Some(id) => {
            let builtin = builtin_named(builtins, id).map_err(Error::new)?;
            let own = builtin.starter_files().iter().map(|&(name, text)| (name.to_owned(), text.to_owned()));
            own.chain([("judge.toml".into(), format!("builtin = \"{id}\"\n"))]).collect()
        }
        None => sample_problem(args, &languages),
    };
    if let Some(taken) =
        content.iter().map(|(name, _)| args.dir.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Error::new("this already exists, and nothing was written; choose an empty folder").in_file(&taken));
    }
    let has_source = files::children(&args.dir)?.iter().any(|file| languages.for_file(&file.path).is_some());
    if has_source || (args.dir.is_dir() && locate::is_problem(&args.dir)) {
        let message = "this already holds sources or cases, which a sample would hide; use `rj judge` or `rj add --problem` on it";
        return Err(Error::new(message).in_file(&args.dir));
    }
    let mut listed = String::new();
    for (name, text) in &content {
        let path = args.dir.join(name);
        std::fs::create_dir_all(files::folder_of(&path)).for_file("create its folder", &path)?;
        files::replace(&path, |out| out.write_all(text.as_bytes()))?;
        listed += &format!("made {}\n", text::show_path(&path));
    }
    let next = [super::work::program(), vec!["judge".into(), text::show_path(&args.dir)]].concat();
    console::print(&text::escape(&format!("{listed}\nNext: {}\n", text::command_line(&next))))
}

fn sample_problem(args: &Init, languages: &Languages) -> Vec<(String, String)> {
    let installed = |name: &str| {
        languages
            .named(name)
            .is_some_and(|row| language::find_toolchain(row, Path::new(".")).is_ok_and(|found| found.is_some()))
    };
    let chosen = SOLVERS
        .iter()
        .find(|(name, ..)| args.language.as_ref().map_or_else(|| installed(name), |wanted| wanted == name));
    let (_, extension, sources) = chosen.unwrap_or(&SOLVERS[0]);
    let (config, input) =
        if args.function { (starter!("function.toml"), "[1, 2, 3]\n") } else { (starter!("program.toml"), "1 2 3\n") };
    let solver = format!("solutions/main.{extension}");
    let content = [
        ("cases/sample/1.in", input),
        ("cases/sample/1.out", "6\n"),
        (&solver, sources[usize::from(args.function)]),
        ("judge.toml", config),
    ];
    content.map(|(name, text)| (name.to_owned(), text.to_owned())).into()
}
