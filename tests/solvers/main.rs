//! The Ricochet solvers against an oracle, and the shipped cases against the usual mistakes.

mod agreement;
mod cases;
mod hunting;
mod mistakes;
mod oracle;

#[path = "../../solutions"]
mod solutions {
    pub mod bidirectional;
    pub mod bitboard;
    pub mod deque;
    pub mod index_queue;
    pub mod naive_shift;
}

#[path = "../../src/ricochet"]
mod ricochet {
    pub mod edit;
    pub mod generate;
    pub mod grid;
    pub mod route;
}
