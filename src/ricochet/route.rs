//! Where the robot can rest, and a shortest route to the goal.

use super::grid::{Cell, Direction, Grid};

/// One slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub direction: Direction,
    pub to: Cell,
}

/// Every cell where the robot can rest, nearest first, beginning with the start.
pub fn resting_cells(grid: &Grid) -> Vec<Cell> {
    let stops = explore(grid).into_iter().map(|slide| slide.to);
    std::iter::once(grid.start).chain(stops).collect()
}

/// The moves of a shortest route, if the robot can rest on the goal.
pub fn shortest(grid: &Grid) -> Option<Vec<Move>> {
    let mut route = Vec::new();
    let mut cell = grid.goal;
    // A move comes after the one that reached its origin, so one backward pass finds them all.
    for slide in explore(grid).into_iter().rev() {
        if slide.to == cell {
            route.push(slide);
            cell = slide.from;
        }
    }
    route.reverse();
    (cell == grid.start).then_some(route)
}

/// The move that first reaches each resting cell, in breadth-first order.
fn explore(grid: &Grid) -> Vec<Move> {
    let mut seen = grid.table(false);
    seen[grid.start] = true;
    let mut moves = Vec::with_capacity(grid.height + grid.width);
    let mut from = grid.start;
    for next in 0.. {
        for direction in Direction::ALL {
            let to = grid.slide(from, direction);
            if !std::mem::replace(&mut seen[to], true) {
                moves.push(Move { from, direction, to });
            }
        }
        match moves.get(next) {
            Some(slide) => from = slide.to,
            None => break,
        }
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_route_of_the_first_example_is_seven_joined_slides() {
        let board = ["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."].map(String::from);
        let grid = Grid::new(&board);
        let route = shortest(&grid).unwrap();
        assert_eq!(route.len(), 7);
        let mut cell = grid.start;
        for slide in route {
            assert_eq!(slide.from, cell);
            cell = grid.slide(cell, slide.direction);
            assert_eq!(slide.to, cell);
        }
        assert_eq!(cell, grid.goal);
    }

    #[test]
    fn an_open_board_rests_only_in_corners() {
        let board = ["R..", ".G.", "..."].map(String::from);
        let grid = Grid::new(&board);
        assert_eq!(shortest(&grid), None);
        let cells = resting_cells(&grid);
        let cells: Vec<_> = cells.iter().map(|cell| (cell.row, cell.column)).collect();
        assert_eq!(cells, [(0, 0), (2, 0), (0, 2), (2, 2)]);
    }
}
