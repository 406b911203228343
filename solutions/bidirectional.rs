//! Breadth-first search from both `R` and `G`, a level at a time, growing the smaller frontier.
//!
//! A slide cannot be reversed, so the two searches differ. A slide in direction d ends on X only if
//! X is blocked in direction d, and then it does so from every free cell on the ray behind X. Those
//! cells are one move before X.
//!
//! # Why the first meeting is a shortest route
//!
//! After a whole levels forward and b backward, the forward set F holds exactly the cells at most a
//! moves from `R`, and the backward set B exactly those at most b moves before `G`.
//!
//! 1. While F and B share no cell, every route has more than a + b moves. On a route with a + b or
//!    fewer, the cell after a moves (or `G`, if it ends sooner) would be in both.
//! 2. If the next forward level finds a cell of B, that cell is a + 1 moves from `R` and at most b
//!    before `G`, which is a route of at most a + b + 1 moves. The backward case is symmetric.
//!
//! So the answer is a + b + 1: the number of levels begun. Step 1 needs whole levels, and fails if
//! the searches take turns cell by cell. If a frontier is empty, its set is complete and does not
//! hold the other end, so there is no route.
//!
//! With V resting cells on an H×W board, this takes O(HW + V(H + W)) time and O(HW) space. The
//! backward half is O(HW) in all, since it walks a run of free cells only from its two ends.

use crate::ricochet::grid::{Cell, Direction, Grid, Table};

pub fn solution(board: &[String]) -> i32 {
    let grid = Grid::new(board);
    let mut forward = Search::new(&grid, grid.start);
    let mut backward = Search::new(&grid, grid.goal);
    let mut moves = 0;

    while !forward.frontier.is_empty() && !backward.frontier.is_empty() {
        moves += 1;
        let met = if forward.frontier.len() <= backward.frontier.len() {
            forward.grow_forward(&grid);
            forward.meets(&backward)
        } else {
            backward.grow_backward(&grid);
            backward.meets(&forward)
        };
        if met {
            return moves;
        }
    }
    -1
}

struct Search {
    seen: Table<bool>,
    frontier: Vec<Cell>,
}

impl Search {
    fn new(grid: &Grid, origin: Cell) -> Self {
        let mut search = Self { seen: grid.table(false), frontier: Vec::new() };
        search.visit(origin);
        search
    }

    fn visit(&mut self, cell: Cell) {
        if !self.seen[cell] {
            self.seen[cell] = true;
            self.frontier.push(cell);
        }
    }

    fn grow_forward(&mut self, grid: &Grid) {
        for cell in std::mem::take(&mut self.frontier) {
            for direction in Direction::ALL {
                self.visit(grid.slide(cell, direction));
            }
        }
    }

    fn grow_backward(&mut self, grid: &Grid) {
        for cell in std::mem::take(&mut self.frontier) {
            for direction in Direction::ALL {
                if grid.step(cell, direction).is_some() {
                    continue;
                }
                let mut behind = cell;
                while let Some(next) = grid.step(behind, direction.opposite()) {
                    self.visit(next);
                    behind = next;
                }
            }
        }
    }

    fn meets(&self, other: &Self) -> bool {
        self.frontier.iter().any(|&cell| other.seen[cell])
    }
}
