//! The verdict for a source that does not build. It is CE only if the fault is the source's.

use super::layout::Layout;
use super::placeholders::Expansion;
use super::recipe::Recipe;
use super::refusals;
use crate::language::{self, Complaint};
use crate::verdict::{Fail, Verdict};

const UNCALLABLE: &str = "functions cannot be called in its language, and it has no `main`";

/// Whether it defines the problem's function in a language that has no driver.
fn is_uncallable(build: &Expansion, recipe: &Recipe) -> bool {
    let Some(function) = recipe.function else { return false };
    let has_function = build.layout.mentions(&function.name) || function.conventions.calls_every_source;
    has_function && build.language.driver.is_none()
}

fn cannot_start(build: &Expansion, recipe: &Recipe) -> bool {
    is_uncallable(build, recipe) && !build.layout.mentions("main") && !build.layout.mentions("Main")
}

/// A source that surely cannot start is not worth a build.
pub fn before_building(build: &Expansion, recipe: &Recipe) -> Option<Fail> {
    let is_hopeless = cannot_start(build, recipe) && build.layout.entry_text().contains("class Solution");
    is_hopeless.then(|| Fail::skip(UNCALLABLE))
}

/// For a source that runs as a program in a function-style problem.
pub fn why_it_reads_stdin(build: &Expansion, recipe: &Recipe) -> Option<String> {
    let name = &recipe.function?.name;
    if build.layout.target.is_some() {
        return None;
    }
    Some(if is_uncallable(build, recipe) {
        "functions cannot be called in this language, so it was run as a program that reads stdin".into()
    } else {
        format!("the file defines no function named `{name}`, so it was run as a program that reads stdin")
    })
}

/// The type that the driver says it cannot pass to the function.
fn refused_type(text: &str, layout: &Layout) -> Option<String> {
    layout.caller().and_then(|_| language::refused_type(text))
}

/// Whether other flags cannot help.
pub fn is_final(text: &str, build: &Expansion) -> bool {
    refused_type(text, build.layout).is_some()
        || build.language.driver.is_some_and(|driver| (driver.fails_in_every_standard)(text))
}

pub fn verdict(text: &str, build: &Expansion, recipe: &Recipe) -> Fail {
    let layout = build.layout;
    if cannot_start(build, recipe) {
        return Fail::skip(UNCALLABLE);
    }
    if let Some(kind) = refused_type(text, layout) {
        return Fail::cannot_pass(&kind);
    }
    let complaint = Complaint { text, version: &build.toolchain.version, target: layout.target.as_ref() };
    if let Some(excuse) = build.language.driver.and_then(|driver| (driver.excuse)(&complaint)) {
        return Fail::skip(excuse);
    }

    let mut notes = String::new();
    if let Some(line) = layout.odd_space {
        notes += &format!(
            "note: line {line} has no-break spaces (U+00A0), as code copied from a web page often does; \
             replace them with plain spaces\n"
        );
    }
    let of_sandbox = recipe.hidden().and_then(|_| refusals::of_compiler(text));
    if let Some(remark) = of_sandbox.or_else(|| why_it_reads_stdin(build, recipe)) {
        notes += &format!("note: {remark}\n");
    }
    Fail::new(Verdict::Ce, notes + text.trim_end())
}
