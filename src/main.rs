//! `rj`: the harness, with Ricochet Robot and its solvers built in.

mod ricochet;

// Clippy is given the sources, so that it sees them.
#[cfg(any(not(precompiled), clippy))]
#[path = "../solutions/mod.rs"]
mod solutions;

#[cfg(all(precompiled, not(clippy)))]
mod solutions {
    extern crate ricochet_solvers;

    use ricochet_judge::Registry;
    use ricochet_solvers::solutions::{LIST_SOURCE, SOLVERS};

    pub fn registry() -> Registry {
        let empty = Registry::listed_in(LIST_SOURCE);
        SOLVERS.iter().fold(empty, |registry, solver| registry.with_timed(solver.module, solver.source, solver.timed))
    }
}

fn main() -> std::process::ExitCode {
    ricochet_judge::run(&[&ricochet::Ricochet { solvers: solutions::registry }])
}
