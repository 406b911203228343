//! The debug build. It is given more time and memory, and the usual build has the last word on both.

use super::build::{Solver, Source, Usual, build};
use crate::compile::{Built, Recipe};
use crate::process::Limits;
use crate::units::Size;
use crate::verdict::{Fail, Verdict};

/// A registered solver has only the one build.
pub fn build_for_debugging(source: &Source, recipe: &Recipe) -> Built<Solver> {
    if !matches!(source, Source::Path { .. }) {
        return build(source, recipe);
    }
    let Limits { time, memory, .. } = recipe.limits;
    // The address sanitizer holds freed memory back, and pads all the rest.
    let limits = Limits {
        time: time * 3,
        memory: Size(memory.0.saturating_mul(2).saturating_add(Size::mib(512).0)),
        ..recipe.limits
    };
    Ok(match build(source, &Recipe { is_debug: true, limits, ..*recipe })? {
        Ok(solver) => {
            Ok(Solver { usual: Some(Usual { source: source.clone(), limits: recipe.limits }.into()), ..solver })
        }
        Err(fail) if fail.verdict == Verdict::Ce => Err(match build(source, recipe)? {
            Ok(_) => Fail::skip(format!("it builds, but not with its `debug_flags`:\n{}", fail.message)),
            Err(usual) => usual,
        }),
        Err(fail) => Err(fail),
    })
}
