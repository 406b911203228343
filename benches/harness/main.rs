//! What the harness itself costs, measured through the real binary:
//!
//! ```text
//! cargo bench --bench harness                  # all but the calibration
//! cargo bench --bench harness -- calibration   # the speed gate's error rates
//! ```

mod calibration;
mod cases;
mod edits;
mod programs;
mod stopwatch;
mod stress;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [role, program, dir, jobs] = &wanted[..]
        && role == programs::BARE
    {
        return programs::bare_loop(program.as_ref(), dir.as_ref(), jobs.parse().unwrap());
    }
    let parts: [(&str, fn()); 5] = [
        ("cases", cases::run),
        ("programs", programs::run),
        ("edits", edits::run),
        ("stress", stress::run),
        ("calibration", calibration::run),
    ];
    for (name, run) in parts {
        if wanted.iter().any(|word| word == name) || (wanted.is_empty() && name != "calibration") {
            println!("\n{name}");
            run();
        }
    }
}
