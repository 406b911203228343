//! Every registered solver as a plain, optimised function, for these tests and for the benchmark.

extern crate ricochet_solvers;

use std::sync::LazyLock;

pub use ricochet_solvers::ricochet::grid;
#[allow(unused_imports, reason = "the benchmark has no use for it")]
pub use ricochet_solvers::solutions::bitboard;

type Solver = fn(&[String]) -> i64;

/// In the order of `solutions/mod.rs`, whose first is the benchmark's baseline.
pub static SOLVERS: LazyLock<Vec<(String, Solver)>> = LazyLock::new(|| {
    let registered = ricochet_solvers::solutions::SOLVERS.iter();
    let portable: Solver = |board| bitboard::portable(board).into();
    let named = registered.map(|solver| (solver.module.replace('_', "-"), solver.solve));
    named.chain([("bitboard, portable".into(), portable)]).collect()
});
