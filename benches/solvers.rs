//! Times the solvers on solvable boards: `cargo bench --bench solvers`.
//!
//! The solvers take turns within each round, in a random order, so that drift in the machine's speed
//! reaches them all alike. A turn goes over many boards, since a branch predictor learns a single one.

use std::hint::black_box;
use std::time::Instant;

use ricochet_judge::Rng;

use ricochet::generate::{Goal, move_goal, scattered};
use roster::SOLVERS;

#[path = "../tests/solvers/roster.rs"]
mod roster;

// Only a part of each file is used here, and their unit tests are compiled without the tests.
#[allow(dead_code, unused_imports)]
#[path = "../src/ricochet"]
mod ricochet {
    pub mod generate;
    pub use crate::roster::grid;
    pub mod route;
}

const OBSTACLE_PERCENTS: [usize; 3] = [5, 15, 30];
const SIDE: usize = 100;
const SMALLER_SIDES: [usize; 12] = [5, 6, 8, 10, 12, 15, 16, 20, 31, 32, 50, 70];
const BOARDS: usize = 200;
const ROUNDS: usize = 31;

fn main() {
    let mut rng = Rng::new(1);
    let mut times_at = |side: usize| {
        OBSTACLE_PERCENTS.map(|percent| {
            let boards = solvable_boards(&mut rng, side, percent);
            check_answers(&boards);
            measure(&mut rng, &boards)
        })
    };
    let times = times_at(SIDE);

    println!("Time for one solvable {SIDE}×{SIDE} board, and speed relative to naive-shift");
    println!("(medians of {ROUNDS} rounds over {BOARDS} boards)\n");
    print!("{:18}", "obstacles");
    for percent in OBSTACLE_PERCENTS {
        print!("{percent:>18}%");
    }
    println!("  geometric mean");
    for (solver, (name, _)) in SOLVERS.iter().enumerate() {
        print!("{name:18}");
        let mut product = 1.0;
        for rounds in &times {
            let micros = median(rounds.iter().map(|round| round[solver]));
            let ratio = median(rounds.iter().map(|round| round[0] / round[solver]));
            print!("{micros:9.2} µs {ratio:5.1}×");
            product *= ratio;
        }
        println!("{:15.1}×", product.powf(1.0 / times.len() as f64));
    }

    let boards = solvable_boards(&mut Rng::new(2), SIDE, OBSTACLE_PERCENTS[1]);
    println!("{:18}{:9.2} µs", "reading the rows", median((0..ROUNDS).map(|_| time_for_each(&boards, read_rows))));

    println!("\nSpeed of bitboard relative to deque, and of its portable path, on smaller boards\n");
    let place = |wanted: &str| SOLVERS.iter().position(|(name, _)| name == wanted).unwrap();
    for side in SMALLER_SIDES {
        print!("{:18}", format!("{side}×{side}"));
        for rounds in times_at(side) {
            let [tuned, portable] = ["bitboard", "bitboard, portable"]
                .map(|name| median(rounds.iter().map(|round| round[place("deque")] / round[place(name)])));
            print!("{tuned:11.1}× {portable:5.1}×");
        }
        println!();
    }
}

fn solvable_boards(rng: &mut Rng, side: usize, percent: usize) -> Vec<Vec<String>> {
    let attempts = std::iter::repeat_with(|| {
        let mut board = scattered(rng, side, side, percent);
        move_goal(rng, &mut board, Goal::Anywhere).then_some(board)
    });
    attempts.flatten().take(BOARDS).collect()
}

fn check_answers(boards: &[Vec<String>]) {
    for board in boards {
        let expected = SOLVERS[0].1(board);
        assert!(expected > 0, "unsolvable: {board:#?}");
        for (name, solve) in SOLVERS.iter() {
            assert_eq!(solve(board), expected, "{name} on {board:#?}");
        }
    }
}

/// For each round, each solver's mean time for a board in microseconds.
fn measure(rng: &mut Rng, boards: &[Vec<String>]) -> [Vec<f64>; ROUNDS] {
    let mut order: Vec<usize> = (0..SOLVERS.len()).collect();
    std::array::from_fn(|_| {
        let mut round = vec![0.0; SOLVERS.len()];
        rng.shuffle(&mut order);
        for &solver in &order {
            round[solver] = time_for_each(boards, SOLVERS[solver].1);
        }
        round
    })
}

/// In microseconds.
fn time_for_each(boards: &[Vec<String>], solve: fn(&[String]) -> i64) -> f64 {
    let began = Instant::now();
    for board in boards {
        black_box(solve(black_box(board)));
    }
    began.elapsed().as_secs_f64() * 1e6 / boards.len() as f64
}

/// The floor for any solver: one look at each cell, 16 at a time.
fn read_rows(board: &[String]) -> i64 {
    let read = |row: &String| {
        let (chunks, rest) = row.as_bytes().as_chunks::<16>();
        let seen = chunks.iter().fold(0, |seen, chunk| seen | u128::from_le_bytes(*chunk));
        rest.iter().fold(seen, |seen, &cell| seen | u128::from(cell))
    };
    board.iter().map(read).fold(0, |all, row| all | row).count_ones().into()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
