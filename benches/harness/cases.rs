//! Many cases through the five registered solvers.

use crate::stopwatch::{REPO, put, race, rj};

pub fn run() {
    let five =
        "judge --solver naive-shift --solver index-queue --solver deque --solver bidirectional --solver bitboard";
    let shipped = race(&mut [(rj(REPO.as_ref(), five), 0)], 21)[0];
    println!("  shipped cases     {:8.1} ms {:5.0} MB", shipped.milliseconds, shipped.megabytes);

    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "judge.toml", "builtin = 'ricochet'");
    let mut written = 0;
    for count in [10_000, 100_000] {
        for number in written..count {
            for extension in ["in", "out"] {
                let content = std::fs::read(format!("{REPO}/cases/sample/{}.{extension}", number % 2 + 1)).unwrap();
                put(dir.path(), &format!("cases/{}/{number}.{extension}", number / 1000), content);
            }
        }
        written = count;
        let cost = race(&mut [(rj(dir.path(), "judge"), 0)], 3)[0];
        println!("  {count:6} cases      {:8.1} ms {:5.0} MB", cost.milliseconds, cost.megabytes);
    }
}
