//! `rj show`.

use std::path::Path;
use std::sync::Arc;

use super::args::Show;
use super::console;
use crate::error::{Error, Result};
use crate::problem::{Builtins, Case, Filter, Overrides, Problem, locate, protect};
use crate::{files, text};

pub fn run(args: &Show, builtins: Builtins) -> Result<()> {
    let file = Some(Path::new(&args.case)).filter(|path| path.is_file());
    let dir = locate::problem_for(None, args.place.problem.as_deref()).or_else(|_| locate::problem_for(file, None))?;
    let (problem, pattern) = problem_of(&args.case, &dir, &args.place.overrides(builtins))?;
    let cases = find(&problem, pattern, file)?;
    if let Some(path) = &args.svg {
        let [(case, _)] = &cases[..] else {
            return Err(Error::new(format!("--svg draws one case, and `{}` matches {}", args.case, cases.len())));
        };
        let svg = problem.builtin.and_then(|builtin| builtin.svg(&case.args()));
        let svg = svg.ok_or_else(|| Error::new("only a built-in problem's cases can be drawn; leave out --svg"))?;
        protect::check_output(path, |text| text.lines().next().is_some_and(|line| is_same_kind(line, &svg)))?;
        return files::replace(path, |out| out.write_all(svg.as_bytes()));
    }
    let mut shown = Vec::new();
    for (case, answered) in &cases {
        let body = match problem.picture(case) {
            whole if problem.builtin.is_some() && !whole.is_empty() => whole,
            trees => format!("{}\n{trees}", text::show_bytes(&problem.input_of(case).bytes(u64::MAX)?)),
        };
        let expected = text::show_bytes(&case.expected().bytes(u64::MAX)?);
        let gap = if expected.trim_end().contains('\n') { "\n" } else { " " };
        let expected = if *answered { format!("\nexpected:{gap}{}\n", expected.trim_end()) } else { String::new() };
        shown.push(text::escape(&format!("{}\n\n{}\n{expected}", case.name, body.trim_end())));
    }
    console::print(&shown.join("\n"))
}

/// Where a tool keeps cases for each source, their names repeat, so the problem's goes first: `a/sample1`.
fn problem_of<'a>(pattern: &'a str, dir: &Path, overrides: &Overrides) -> Result<(Arc<Problem>, &'a str)> {
    let whole = Problem::load(dir, overrides)?;
    let has = |problem: &Problem, pattern: &str| {
        Filter::new("case", &[pattern.into()]).pick(&problem.case_names()).contains(&true)
    };
    if has(&whole, pattern) {
        return Ok((whole, pattern));
    }
    let parts = Problem::load_all(dir, overrides)?;
    for part in &parts {
        if let Some(rest) = pattern.strip_prefix(&format!("{}/", part.name))
            && part.is_part
        {
            return Ok((part.clone(), rest));
        }
    }
    match parts.iter().find(|part| has(part, pattern)) {
        Some(part) => {
            Err(Error::new(format!("this folder has several problems; name one, as in {}/{pattern}", part.name)))
        }
        None => Ok((whole, pattern)),
    }
}

/// Drawings of one problem start alike but for their numbers.
fn is_same_kind(first_line: &str, drawing: &str) -> bool {
    let without_numbers = |line: &str| line.replace(|c: char| c.is_ascii_digit(), "");
    without_numbers(first_line) == without_numbers(drawing.lines().next().unwrap_or_default())
}

/// The cases, and whether each has an answer.
fn find(problem: &Problem, pattern: &str, file: Option<&Path>) -> Result<Vec<(Case, bool)>> {
    let mut filter = Filter::new("case", &[pattern.to_owned()]);
    let picked = filter.pick(&problem.case_names());
    if let Some(file) = file
        && !picked.contains(&true)
    {
        let real = file.canonicalize().ok();
        let stored: Vec<_> =
            problem.cases.iter().filter(|case| case.path == real).map(|case| (case.clone(), true)).collect();
        return if stored.is_empty() { Ok(vec![(problem.unanswered(pattern, file)?, false)]) } else { Ok(stored) };
    }
    filter.check_used(&problem.dir.display().to_string())?;
    let good =
        problem.cases.iter().zip(&picked).filter(|(_, picked)| **picked).map(|(case, _)| Ok((case.clone(), true)));
    let bad = problem.bad_cases.iter().zip(&picked[problem.cases.len()..]).filter(|(_, picked)| **picked);
    let bad = bad.map(|(bad, _)| Ok((problem.lone_input(bad)?, false)));
    good.chain(bad).collect()
}
