//! Breadth-first search over (cell, direction) states in a ring buffer, trying only turns.
//!
//! After a slide the robot cannot go on, and going back ends where the opposite slide from the
//! previous cell ends, which was reached a move sooner. So only the two turns can reach anything
//! new, and half of the slides are saved. A state is a resting cell and a direction to try from it.
//!
//! One mark for each cell is still enough. A second arrival along the other axis would add the
//! slides along the first arrival's line, and both ends of that line have been reached already.
//!
//! With V resting cells on an H×W board, this takes O(HW + V(H + W)) time and O(HW) space.

use std::collections::VecDeque;

use crate::ricochet::grid::{Direction, Grid};

pub fn solution(board: &[String]) -> i32 {
    let grid = Grid::new(board);
    let mut seen = grid.table(false);
    seen[grid.start] = true;
    let mut queue = VecDeque::from(Direction::ALL.map(|direction| (grid.start, direction, 1)));

    while let Some((cell, direction, moves)) = queue.pop_front() {
        let stop = grid.slide(cell, direction);
        if stop == grid.goal {
            return moves;
        }
        if !seen[stop] {
            seen[stop] = true;
            for turn in direction.turns() {
                queue.push_back((stop, turn, moves + 1));
            }
        }
    }
    -1
}
