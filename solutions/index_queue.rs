//! Breadth-first search over an array that only grows, read through a cursor.
//!
//! The search is that of `naive-shift`: resting cells are nodes and slides are edges. Each cell is
//! queued at most once, so the array never outgrows the board and nothing has to be removed from
//! it. Advancing a cursor takes the place of shifting, and taking the front costs O(1).
//!
//! With V resting cells on an H×W board, this takes O(HW + V(H + W)) time and O(HW) space.

use crate::ricochet::grid::{Direction, Grid};

pub fn solution(board: &[String]) -> i32 {
    let grid = Grid::new(board);
    let mut seen = grid.table(false);
    seen[grid.start] = true;
    let mut queue = vec![(grid.start, 0)];
    let mut cursor = 0;

    while let Some(&(cell, moves)) = queue.get(cursor) {
        cursor += 1;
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
