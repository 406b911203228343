//! Breadth-first search as it is most often written, with `queue.shift()`.
//!
//! The cells where the robot can rest are the nodes of a graph, and each slide is an edge that
//! costs one move. A breadth-first search meets nodes in order of distance, so the first time it
//! takes the goal from the queue it has the answer. A cell is marked when it is queued, which keeps
//! it from being queued once for each route to it.
//!
//! The queue is an array whose front is removed by moving the rest down, as JavaScript's `shift()`
//! is specified.
//!
//! With V resting cells on an H×W board and at most Q of them queued at once, this takes
//! O(HW + V(H + W) + VQ) time and O(HW) space.

use crate::ricochet::grid::{Direction, Grid};

pub fn solution(board: &[String]) -> i32 {
    let grid = Grid::new(board);
    let mut seen = grid.table(false);
    seen[grid.start] = true;
    let mut queue = vec![(grid.start, 0)];

    while !queue.is_empty() {
        let (cell, moves) = queue.remove(0);
        if cell == grid.goal {
            return moves;
        }
        for direction in Direction::ALL {
            let stop = grid.slide(cell, direction);
            if !seen[stop] {
                seen[stop] = true;
                queue.push((stop, moves + 1));
            }
        }
    }
    -1
}
