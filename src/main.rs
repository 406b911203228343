//! `rj`: the harness, with Ricochet Robot and its solvers built in.

mod ricochet;
#[path = "../solutions/mod.rs"]
mod solutions;

fn main() -> std::process::ExitCode {
    ricochet_judge::run(&[&ricochet::Ricochet { solvers: solutions::registry }])
}
