//! Random boards. Only integers and exact arithmetic are used, so a seed gives the same board on
//! every machine.

use ricochet_judge::Rng;

use super::grid::{Cell, Grid};
use super::route::resting_cells;

/// A `side`×`side` board of random density, with `R` and `G` anywhere. Most large ones give -1.
pub fn plain(rng: &mut Rng, side: usize) -> Vec<String> {
    let percent = rng.between(5, 35);
    scattered(rng, side, side, percent)
}

/// A plain board with its goal on the farthest cell where the robot can rest.
pub fn solvable(rng: &mut Rng, side: usize) -> Vec<String> {
    loop {
        let mut board = plain(rng, side);
        if move_goal(rng, &mut board, Goal::Farthest) {
            return board;
        }
    }
}

/// A board from a random family, most often solvable. Its longer side is `side`, at least 3.
pub fn varied(rng: &mut Rng, side: usize) -> Vec<String> {
    // Half are square, since the boards that take longest need all the room there is.
    let other = if rng.chance(0.5) { side } else { rng.between(3, side) };
    let percent = rng.between(2, 40);
    let sketch = match rng.below(16) {
        0 => zigzag(rng, other, side),
        1 => spiral(other, side),
        2 if side >= 7 => rings(rng, side),
        family => {
            let (height, width) = if rng.chance(0.5) { (side, other) } else { (other, side) };
            let mut board = scattered(rng, height, width, percent);
            let pick = match family {
                ..=5 => return board,
                6..=9 => Goal::Anywhere,
                _ => Goal::Farthest,
            };
            move_goal(rng, &mut board, pick);
            return board;
        }
    };
    sketch.oriented(rng)
}

/// A board of two cells or more, each an obstacle with the given chance, with `R` and `G` anywhere.
pub fn scattered(rng: &mut Rng, height: usize, width: usize, percent: usize) -> Vec<String> {
    let cells = height * width;
    let start = rng.below(cells);
    let goal = (start + rng.between(1, cells - 1)) % cells;
    rows(height, width, |row, column| match row * width + column {
        index if index == start => b'R',
        index if index == goal => b'G',
        _ if rng.below(100) < percent => b'D',
        _ => b'.',
    })
}

/// Which resting cell takes the goal.
#[derive(Clone, Copy)]
pub enum Goal {
    Anywhere,
    Farthest,
}

/// Moves `G` to a resting cell. If the robot cannot move, it changes nothing and returns false.
pub fn move_goal(rng: &mut Rng, board: &mut [String], pick: Goal) -> bool {
    let grid = Grid::new(board);
    let stops = &resting_cells(&grid)[1..];
    let goal = match pick {
        Goal::Anywhere => stops.get(rng.below(stops.len())),
        Goal::Farthest => stops.last(),
    };
    let Some(&goal) = goal else { return false };
    for (Cell { row, column }, mark) in [(grid.goal, "."), (goal, "G")] {
        board[row].replace_range(column..=column, mark);
    }
    true
}

/// Square waves, two rows high and joined at alternate ends: about one move for every three cells
/// of the board, which passes 255 from 30×30 on.
fn zigzag(rng: &mut Rng, height: usize, width: usize) -> Corridor {
    let mut corridor = Corridor::new(height, width, 0);
    let longest_run = if rng.chance(0.75) { 2 } else { 4 };
    for (band, top) in (0..height - 1).step_by(3).enumerate() {
        let column = |offset| if band % 2 == 0 { offset } else { width - 1 - offset };
        let mut row = top;
        let mut offset = 0;
        corridor.dig_to(row, column(0));
        loop {
            offset += rng.between(2, longest_run);
            // A turn in the last two columns would touch the way down to the next band.
            if offset + 2 >= width {
                break;
            }
            corridor.dig_to(row, column(offset));
            row = if row == top { top + 1 } else { top };
            corridor.dig_to(row, column(offset));
        }
        corridor.dig_to(row, column(width - 1));
    }
    corridor
}

/// A corridor that winds inwards: few moves, but the longest slides.
fn spiral(height: usize, width: usize) -> Corridor {
    let mut corridor = Corridor::new(height, width, 0);
    for inset in (0..height.min(width).div_ceil(2)).step_by(2) {
        let bottom = height - 1 - inset;
        let right = width - 1 - inset;
        corridor.dig_to(inset, right);
        corridor.dig_to(bottom, right);
        if bottom < inset + 2 || right < inset + 2 {
            break;
        }
        corridor.dig_to(bottom, inset);
        if bottom < inset + 4 {
            break;
        }
        corridor.dig_to(inset + 2, inset);
    }
    corridor
}

/// A chain of rings, each of which doubles the number of shortest routes: 2³⁰ at side 30.
///
/// The robot enters a ring at the middle of a side and stops against its centre. Either way round,
/// two moves take it to a far corner and a third to the exit.
///
/// ```text
/// DD...DDD.D
/// R..D.DDD..   and on to the next ring
/// DD...D...D
/// DDDD...D.D
/// DDDDDD...D
/// ```
fn rings(rng: &mut Rng, side: usize) -> Corridor {
    let mut corridor = Corridor::new(side, side, 1);
    for (band, top) in (0..side - 4).step_by(6).enumerate() {
        let column = |offset| if band % 2 == 0 { offset } else { side - 1 - offset };
        let mut row = top + 1;
        let mut exit = top + 3;
        if rng.chance(0.5) {
            (row, exit) = (exit, row);
        }
        corridor.dig_to(row, column(0));
        for near in (2..side - 4).step_by(4) {
            let far = near + 2;
            corridor.dig_to(row, column(near));
            for side_row in [row - 1, row + 1] {
                corridor.at = (row, column(near));
                corridor.dig_to(side_row, column(near));
                corridor.dig_to(side_row, column(far));
                corridor.dig_to(exit, column(far));
            }
            (row, exit) = (exit, row);
        }
        corridor.dig_to(row, column(side - 1));
    }
    corridor
}

/// A solid board being dug out, from `R` in the first column to `G` where the digging stops.
struct Corridor {
    height: usize,
    width: usize,
    cells: Vec<u8>,
    start: (usize, usize),
    at: (usize, usize),
}

impl Corridor {
    fn new(height: usize, width: usize, start_row: usize) -> Self {
        Self { height, width, cells: vec![b'D'; height * width], start: (start_row, 0), at: (start_row, 0) }
    }

    /// Digs straight on to a cell in the same row or column.
    fn dig_to(&mut self, row: usize, column: usize) {
        let span = |from: usize, to: usize| from.min(to)..=from.max(to);
        for row in span(self.at.0, row) {
            self.cells[row * self.width..][span(self.at.1, column)].fill(b'.');
        }
        self.at = (row, column);
    }

    /// The board in one of its eight rotations and reflections.
    fn oriented(mut self, rng: &mut Rng) -> Vec<String> {
        let height = self.height;
        let width = self.width;
        for ((row, column), mark) in [(self.start, b'R'), (self.at, b'G')] {
            self.cells[row * width + column] = mark;
        }
        let [upside_down, mirrored, transposed] = [(); 3].map(|()| rng.chance(0.5));
        let cell = |row, column| {
            let row = if upside_down { height - 1 - row } else { row };
            let column = if mirrored { width - 1 - column } else { column };
            self.cells[row * width + column]
        };
        if transposed { rows(width, height, |row, column| cell(column, row)) } else { rows(height, width, cell) }
    }
}

fn rows(height: usize, width: usize, mut cell: impl FnMut(usize, usize) -> u8) -> Vec<String> {
    (0..height)
        .map(|row| (0..width).map(|column| cell(row, column)).collect())
        .map(|bytes| String::from_utf8(bytes).expect("cells are ASCII"))
        .collect()
}

/// Panics unless the board is one that the statement allows, whatever its largest size.
#[cfg(test)]
pub fn assert_valid(board: &[String]) {
    let text = board.concat();
    let valid = board.len() >= 3
        && board.iter().all(|row| row.len() >= 3 && row.len() == board[0].len())
        && text.chars().all(|cell| ".DRG".contains(cell))
        && ['R', 'G'].iter().all(|&mark| text.matches(mark).count() == 1);
    assert!(valid, "not a valid board: {board:#?}");
}

#[cfg(test)]
mod tests {
    use super::super::grid::Direction;
    use super::super::route::shortest;
    use super::*;

    fn moves(board: &[String]) -> Option<usize> {
        shortest(&Grid::new(board)).map(|route| route.len())
    }

    fn count_shortest_routes(board: &[String]) -> u64 {
        let grid = Grid::new(board);
        let mut reached = grid.table((usize::MAX, 0));
        reached[grid.start] = (0, 1);
        for cell in resting_cells(&grid) {
            let (moves, routes) = reached[cell];
            for direction in Direction::ALL {
                let stop = &mut reached[grid.slide(cell, direction)];
                if stop.0 > moves {
                    *stop = (moves + 1, stop.1 + routes);
                }
            }
        }
        reached[grid.goal].1
    }

    #[test]
    fn boards_are_valid_and_of_the_size_asked_for() {
        let mut rng = Rng::new(1);
        for side in (3..=40).chain([100]) {
            for _ in 0..100 {
                let board = varied(&mut rng, side);
                assert_valid(&board);
                assert_eq!(board.len().max(board[0].len()), side);
            }
            let board = plain(&mut rng, side);
            assert_valid(&board);
            assert_eq!((board.len(), board[0].len()), (side, side));
        }
    }

    #[test]
    fn most_varied_boards_are_solvable_and_some_are_long() {
        let mut rng = Rng::new(2);
        let answers: Vec<_> = (0..500).map(|_| moves(&varied(&mut rng, 30))).collect();
        let solvable = answers.iter().flatten().count();
        assert!((350..475).contains(&solvable), "{solvable} of 500");
        assert!(answers.iter().flatten().any(|&moves| moves > 255));
    }

    #[test]
    fn corridors_of_every_shape_lead_to_the_goal() {
        let mut rng = Rng::new(3);
        for width in 3..=24 {
            for height in 3..=width {
                for corridor in [zigzag(&mut rng, height, width), spiral(height, width)] {
                    let board = corridor.oriented(&mut rng);
                    assert!(moves(&board).is_some(), "{board:#?}");
                }
            }
        }
    }

    #[test]
    fn each_ring_doubles_the_shortest_routes() {
        let mut rng = Rng::new(4);
        for side in 7..=40 {
            let board = rings(&mut rng, side).oriented(&mut rng);
            let count = (side + 1) / 6 * ((side - 3) / 4);
            assert_eq!(count_shortest_routes(&board), 1 << count, "{board:#?}");
        }
    }

    #[test]
    fn a_seed_always_gives_the_same_boards() {
        assert_eq!(plain(&mut Rng::new(7), 4), ["..R.", "D...", "....", ".G.."]);
        // A checksum over enough boards to take in every family.
        let mut rng = Rng::new(7);
        let text: String = (0..200).flat_map(|_| varied(&mut rng, 12)).collect();
        let mix = |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(u32::from(byte));
        assert_eq!(text.bytes().fold(0, mix), 2_656_396_656);
    }
}
