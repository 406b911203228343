//! The crate that `script.rs` compiles: the registered solvers, and the loop that times them.

// `solutions/mod.rs` calls the library's macro by its full name, and here reaches the one below.
extern crate self as ricochet_judge;

#[path = "../ricochet"]
pub mod ricochet {
    pub mod grid;
}
#[path = "../../solutions/mod.rs"]
pub mod solutions;
#[path = "../registry/timing.rs"]
mod timing;

/// Functions are handed over as pointers. Called by name, they could be compiled again in the caller.
pub struct Solver {
    pub module: &'static str,
    pub source: &'static str,
    pub solve: fn(&[String]) -> i64,
    pub timed: fn(&[Vec<String>], &mut Vec<i64>) -> std::time::Duration,
}

#[macro_export]
macro_rules! solvers {
    ($($module:ident),* $(,)?) => {
        $(pub mod $module;)*

        pub static LIST_SOURCE: &str = include_str!("mod.rs");
        pub static SOLVERS: &[$crate::Solver] = &[$({
            fn solve(board: &[String]) -> i64 {
                $module::solution(board).into()
            }
            $crate::Solver {
                module: stringify!($module),
                source: include_str!(concat!(stringify!($module), ".rs")),
                solve,
                timed: |calls, results| $crate::timing::time_calls(solve, calls, results),
            }
        }),*];
    };
}
