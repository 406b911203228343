//! A package's solutions, whose tags say which verdicts they should get.

use super::resources;
use super::xml::Element;
use crate::compile::Choices;
use crate::error::Result;
use crate::files;
use crate::language::Languages;
use crate::problem::entry::Entry;
use crate::problem::readers::Reading;
use crate::solver::Source;
use crate::verdict::Expectation;
use crate::verdict::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};

fn expectation(tag: &str) -> Option<Expectation> {
    Some(Expectation::failing(match tag {
        "main" | "accepted" => &[],
        "wrong-answer" | "presentation-error" => &[Wa],
        "time-limit-exceeded" => &[Tle],
        "memory-limit-exceeded" => &[Mle],
        "runtime-error" => &[Re],
        "time-limit-exceeded-or-accepted" => &[Tle, Ac],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[Tle, Mle],
        "rejected" | "incorrect" => &[Wa, Tle, Mle, Ole, Re],
        _ => return None,
    }))
}

/// Its extension tells the language, but not which Python.
pub fn choices(program: Element, root: Element, languages: &Languages) -> Result<Choices> {
    let kind = program.one("source").and_then(|source| source.attribute("type")).unwrap_or_default();
    let variant = match kind {
        "python.2" | "python.pypy2" => languages.named("python2"),
        _ => languages.named("pypy").filter(|_| kind.starts_with("python.pypy")),
    };
    let companions =
        if program.node.has_tag_name("solution") { resources::for_solution(root, kind)? } else { Vec::new() };
    Ok(Choices { language: variant.map(|language| language.name.clone()), companions, ..Choices::default() })
}

pub fn read(root: Element, languages: &Languages) -> Result<Reading> {
    let mut reading = Reading::default();
    for solution in root.all("assets/solutions/solution") {
        let path = solution.source()?;
        let tag = solution.attribute("tag").unwrap_or_default();
        let name = files::file_name(&path);
        let expect = expectation(tag);
        if expect.is_none() {
            reading.notes.push(format!("{name} is not run: its tag `{tag}` is not a verdict that rj can expect"));
        }
        reading.reference = reading.reference.or((tag == "main").then(|| name.clone()));
        let source = Source::Path { path: path.clone(), choices: choices(solution, root, languages)? };
        reading.solvers.push(Entry {
            source,
            listed: expect.is_some(),
            expect: expect.unwrap_or_default(),
            ..Entry::file(name, path)
        });
    }
    Ok(reading)
}
