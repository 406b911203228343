//! `rj infer` and `rj generate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{Generate, Infer};
use super::console::{self, Console};
use super::flags::Place;
use super::work;
use crate::error::{Error, Result};
use crate::input::Style;
use crate::judge::{Mode, Referee};
use crate::problem::{Builtins, CONFIG_FILE, Problem, locate};
use crate::results::Source;
use crate::supply::{Supply, USUAL_SIZE, Wanted};
use crate::{decode, describe, files, text};

const USUAL_GENERATED_SIZE: usize = 10;

fn load(path: &Option<PathBuf>, place: &Place, builtins: Builtins) -> Result<Arc<Problem>> {
    let (file, dir) = match path.as_deref() {
        Some(path) if path.is_file() => (Some(path), None),
        path => (None, path.or(place.folder(None::<&PathBuf>))),
    };
    Problem::load_for(&locate::workplace_for(file, dir)?, file, &place.overrides(builtins))
}

pub fn infer(args: &Infer, builtins: Builtins, console: &Console) -> Result<()> {
    let problem = load(&args.path, &args.place, builtins)?;
    let description = describe::describe(&problem, describe::examples(&problem), &args.constraints, USUAL_SIZE)?;
    describe::check_cases(&problem, problem.cases.iter())?.iter().for_each(|warning| console.warn(warning));
    problem.unreadable.iter().for_each(|warning| console.warn(warning));
    problem.statement_note.iter().for_each(|note| console.note(note));
    let table = describe::table(&description);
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
    let referee = Referee::new(load(&args.path, &args.place, builtins)?, Mode::default())?;
    let options = args.inputs.options();
    let supply = Supply::new(&referee, &options, args.size.unwrap_or(0).max(USUAL_SIZE))?;
    let size = supply.size(args.size, USUAL_GENERATED_SIZE)?;
    let seed = args.seed.unwrap_or_else(work::random_seed);
    let styles = if args.plain { [Style::Uniform; 2] } else { [Style::Small, Style::Extreme] };
    let wishes = styles.into_iter().cycle().skip(seed as usize % 2).take(100).map(|style| Wanted::usual(size, style));
    let case = supply.inputs(seed, wishes).next().ok_or_else(|| supply.maker.why_nothing_is_valid())??;
    if args.seed.is_none() {
        console.note(&format!("the seed is {seed}"));
    }
    if supply.maker.source() == Source::Guessed {
        console.note("this input is based on a guess, which `rj infer` shows");
    }
    console::written(std::io::stdout().write_all(&referee.problem.input_of(&case).bytes(u64::MAX)?))
}
