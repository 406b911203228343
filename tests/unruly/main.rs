//! A judge whose registered solver misbehaves on request, for the tests of the worker.

mod solutions;

struct Unruly;

impl ricochet_judge::Builtin for Unruly {
    fn id(&self) -> &'static str {
        "unruly"
    }

    fn config(&self) -> &'static str {
        "param = [{ name = 'deed', type = 'string' }]"
    }

    fn solvers(&self) -> ricochet_judge::Registry {
        solutions::registry()
    }
}

fn main() -> std::process::ExitCode {
    ricochet_judge::run(&[&Unruly])
}
