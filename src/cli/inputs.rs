//! `rj infer` and `rj generate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{Generate, Infer};
use super::console::{self, Console};
use super::flags::Place;
use super::work;
use crate::error::{Error, Result};
use crate::generate::{Generator, USUAL_SIZE};
use crate::judge::Referee;
use crate::problem::{Builtins, CONFIG_FILE, Overrides, Problem, locate};
use crate::results::Source;
use crate::{decode, files, infer, text};

const USUAL_GENERATED_SIZE: usize = 10;

fn load(path: &Option<PathBuf>, place: &Place, builtins: Builtins) -> Result<Arc<Problem>> {
    let (file, dir) = match path.as_deref() {
        Some(path) if path.is_file() => (Some(path), None),
        path => (None, path.or(place.problem.as_deref())),
    };
    Problem::load_for(&locate::workplace_for(file, dir)?, file, &Overrides { builtins, ..Overrides::default() })
}

pub fn infer(args: &Infer, builtins: Builtins, console: &Console) -> Result<()> {
    let problem = load(&args.path, &args.place, builtins)?;
    let description = infer::describe(&problem, infer::examples(&problem), &args.constraints, USUAL_SIZE)?;
    infer::check_cases(&problem, problem.cases.iter())?.iter().for_each(|warning| console.warn(warning));
    let table = description.table();
    console::print(&text::escape(&table))?;
    if problem.helpers.generator.is_some() || problem.builtin.is_some_and(|builtin| builtin.inputs().is_some()) {
        console.note("this problem has a generator, which `rj stress` uses in place of this table");
    }
    if args.save {
        let path = problem.dir.join(CONFIG_FILE);
        save(&path, &table, problem.input.is_some())?;
        console.note(&format!(
            "saved in {}; check each guess, since what is stated there is taken as true",
            text::show_path(&path)
        ));
    }
    Ok(())
}

/// The rest of the file stays as it is. An old table is kept in comments, since its own may hold more than the new.
fn save(path: &Path, table: &str, has_table: bool) -> Result<()> {
    let mut text = if path.exists() { decode::read_text(path)? } else { String::new() };
    if has_table {
        let span = crate::problem::input_table(&text).ok_or_else(|| {
            Error::new("`input` is not written as an [input] table; paste the new one in its place").in_file(path)
        })?;
        let old: String = text[span.clone()].lines().map(|line| format!("# {line}\n")).collect();
        text.replace_range(span, &format!("{old}{}", table.trim_end()));
    } else {
        text = format!("{}\n\n{table}", text.trim_end()).trim_start().into();
    }
    files::replace(path, |out| out.write_all(text.as_bytes()))
}

pub fn generate(args: &Generate, builtins: Builtins, console: &Console) -> Result<()> {
    let (referee, options) = (Referee::new(load(&args.path, &args.place, builtins)?)?, args.inputs.options());
    let generator = Generator::new(&referee, &options, args.size.unwrap_or(0).max(USUAL_SIZE))?;
    let (size, seed) = (generator.size(args.size, USUAL_GENERATED_SIZE)?, args.seed.unwrap_or_else(work::random_seed));
    let case = generator
        .inputs(seed, size, args.plain, 100)
        .next()
        .ok_or_else(|| generator.supply.why_nothing_is_valid())??;
    if args.seed.is_none() {
        console.note(&format!("the seed is {seed}"));
    }
    if generator.supply.source() == Source::Guessed {
        console.note("this input rests on a guess, which `rj infer` shows");
    }
    console::written(std::io::stdout().write_all(&referee.problem.input_of(&case).bytes(u64::MAX)?))
}
