//! A judge of your own, with your problem and your Rust solvers compiled in:
//!
//! ```text
//! cargo run --release --example own-problem -- init --builtin count-pairs pairs
//! cargo run --release --example own-problem -- judge pairs
//! ```

mod solutions;

use ricochet_judge::{Builtin, Registry};

struct CountPairs;

impl Builtin for CountPairs {
    fn id(&self) -> &'static str {
        "count-pairs"
    }

    fn config(&self) -> &'static str {
        r#"
        name = "Count the pairs that add up to a target"
        reference = "every-pair"
        param = [
            { name = "nums", type = "int[]", len = [0, 5000], range = [-1000, 1000] },
            { name = "target", type = "int", range = [-2000, 2000] },
        ]
        "#
    }

    fn starter_files(&self) -> &'static [(&'static str, &'static str)] {
        &[("cases/sample.json", include_str!("sample.json"))]
    }

    fn solvers(&self) -> Registry {
        solutions::registry()
    }
}

fn main() -> std::process::ExitCode {
    ricochet_judge::run(&[&CountPairs])
}
