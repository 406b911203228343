//! The debug build, and the plainer builds that have the last word on a failure that it may have caused itself.

use std::sync::{Arc, OnceLock};

use super::build::{Plainer, Solver, Source, build};
use crate::compile::{Built, Profile, Recipe};
use crate::error::Result;
use crate::process::Limits;
use crate::units::Size;
use crate::verdict::{Fail, Verdict};

impl Plainer {
    pub fn usual(&self, recipe: &Recipe) -> Result<Option<Solver>> {
        let recipe = Recipe { limits: self.limits, ..*recipe };
        self.usual.get_or_init(|| Ok(build(&self.source, &recipe)?.ok())).clone()
    }

    /// The debug build, without the code that the source keeps under `#ifdef LOCAL`.
    pub fn without_local(&self, recipe: &Recipe) -> Result<Option<Solver>> {
        let recipe = Recipe { limits: self.limits, ..*recipe };
        let make = || Ok(build_checked(&self.source, &recipe, Profile::DebugWithoutLocal)?.ok());
        self.without_local.get_or_init(make).clone()
    }
}

/// A registered solver has only the one build.
pub fn build_for_debugging(source: &Source, recipe: &Recipe) -> Built<Solver> {
    if !matches!(source, Source::Path { .. }) {
        return build(source, recipe);
    }
    let complaint = match build_checked(source, recipe, Profile::Debug)? {
        Err(fail) if fail.verdict == Verdict::Ce => fail.message,
        built => return Ok(built),
    };
    if let Err(fail) = build(source, recipe)? {
        return Ok(Err(fail));
    }
    let Ok(mut solver) = build_checked(source, recipe, Profile::DebugWithoutLocal)? else {
        return Ok(Err(Fail::skip(format!("it builds, but not with its `debug_flags`:\n{complaint}"))));
    };
    solver.program.warnings = format!("note: it is built without -DLOCAL, since with that:\n{complaint}");
    Ok(Ok(solver))
}

/// The code that the site would run, under the sanitizers. No plainer build has a say in its results.
pub fn build_sanitized(source: &Source, recipe: &Recipe) -> Built<Solver> {
    Ok(build_checked(source, recipe, Profile::DebugWithoutLocal)?.map(|solver| Solver { plainer: None, ..solver }))
}

fn build_checked(source: &Source, recipe: &Recipe, profile: Profile) -> Built<Solver> {
    // The address sanitizer holds freed memory back, and pads all the rest.
    let memory = Size(recipe.limits.memory.0.saturating_mul(2).saturating_add(Size::mib(512).0));
    let limits = Limits { time: recipe.limits.time * 3, memory, ..recipe.limits };
    let plainer = Plainer {
        source: source.clone(),
        limits: recipe.limits,
        usual: OnceLock::new(),
        without_local: OnceLock::new(),
    };
    let built = build(source, &Recipe { profile, limits, ..*recipe })?;
    Ok(built.map(|solver| Solver { plainer: Some(Arc::new(plainer)), ..solver }))
}
