//! The Rust solvers as plain functions, for these tests and for the benchmark.

#[path = "../../solutions"]
pub mod solutions {
    pub mod bidirectional;
    pub mod bitboard;
    pub mod deque;
    pub mod index_queue;
    pub mod naive_shift;
}

use solutions::{bidirectional, bitboard, deque, index_queue, naive_shift};

type Solver = fn(&[String]) -> i32;

/// The first is the benchmark's baseline.
pub const SOLVERS: [(&str, Solver); 6] = [
    ("naive-shift", naive_shift::solution),
    ("index-queue", index_queue::solution),
    ("deque", deque::solution),
    ("bidirectional", bidirectional::solution),
    ("bitboard", bitboard::solution),
    ("bitboard, portable", bitboard::portable),
];
