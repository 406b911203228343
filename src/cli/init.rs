//! `rj init`.

use std::path::Path;

use super::args::Init;
use super::{console, starter};
use crate::error::{Context, Error, Result};
use crate::language::{self, Languages, Starter};
use crate::problem::{Builtins, builtin_named, locate, protect};
use crate::{files, text};

/// Each file's path below the problem's folder, with its content.
type Content = Vec<(String, Vec<u8>)>;

pub fn run(args: &Init, builtins: Builtins) -> Result<()> {
    let languages = Languages::embedded();
    let template = if args.builtin.is_none() && args.language.is_none() && !args.function {
        starter::template(&args.dir)?
    } else {
        None
    };
    let has_cases = template.is_none();
    let content: Content = match (&args.builtin, template) {
        (Some(id), _) => {
            let builtin = builtin_named(builtins, id).map_err(Error::new)?;
            let starters = builtin.starter_files().iter().map(|&(name, text)| (name.to_owned(), text.into()));
            starters.chain([("judge.toml".into(), format!("builtin = \"{id}\"\n").into())]).collect()
        }
        (_, Some(template)) => vec![template, ("judge.toml".into(), starter::PROGRAM_CONFIG.into())],
        _ => sample_problem(args, &languages)?,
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
    protect::check_new_problem(&args.dir)?;
    let mut listed = String::new();
    for (name, text) in &content {
        let path = args.dir.join(name);
        std::fs::create_dir_all(files::folder_of(&path)).for_file("create its folder", &path)?;
        files::replace(&path, |out| out.write_all(text))?;
        listed += &format!("made {}\n", text::show_path(&path));
    }
    let command: &[&str] = if has_cases { &["judge"] } else { &["add", "1", "--problem"] };
    let mut next = super::work::program();
    next.extend(command.iter().map(|&word| word.into()));
    next.push(text::show_path(&args.dir));
    console::print(&text::escape(&format!("{listed}\nNext: {}\n", text::command_line(&next))))
}

fn sample_problem(args: &Init, languages: &Languages) -> Result<Content> {
    let installed = |name: &str| {
        languages
            .named(name)
            .is_some_and(|row| language::find_toolchain(row, Path::new(".")).is_ok_and(|found| found.is_some()))
    };
    let is_wanted = |name: &str| args.language.as_ref().map_or_else(|| installed(name), |wanted| wanted == name);
    let chosen = language::starters().find(|starter| is_wanted(starter.language));
    let &Starter { language: name, file, program, function } = chosen.unwrap_or(&language::DRIVERS[0].starters[0]);
    let uncallable = || {
        Error::new(format!("functions cannot be called in {name}; leave out --function, or choose another language"))
    };
    let (config, input, source) = if args.function {
        (starter::FUNCTION_CONFIG, "[1, 2, 3]\n", function.ok_or_else(uncallable)?)
    } else {
        (starter::PROGRAM_CONFIG, "1 2 3\n", program)
    };
    let content = [
        ("cases/sample/1.in", input),
        ("cases/sample/1.out", "6\n"),
        (&format!("solutions/{file}"), source),
        ("judge.toml", config),
    ];
    Ok(content.map(|(name, text)| (name.to_owned(), text.into())).into())
}
