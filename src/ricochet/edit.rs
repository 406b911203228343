//! Small changes to a valid board that leave it valid: to shrink it, or to search near it.

use std::ops::Range;

use ricochet_judge::Rng;

use super::grid::{Cell, Grid};

const SMALLEST_SIDE: usize = 3;

/// Boards with fewer cells, or as many cells and fewer obstacles, boldest first.
pub fn smaller(board: &[String]) -> impl Iterator<Item = Vec<String>> + use<> {
    let height = board.len();
    let width = board[0].len();
    let can_drop = |count: usize, side: usize| count + SMALLEST_SIDE <= side;
    let cuts = move |count, side| blocks(count, side).filter(move |_| can_drop(count, side));

    let lines = halvings(height.max(width) / 2).flat_map(move |count| {
        let rows = cuts(count, height).map(|rows| (rows, 0..0));
        rows.chain(cuts(count, width).map(|columns| (0..0, columns)))
    });
    // A diagonal pattern survives only if it loses a row and a column at once.
    let crosses = cuts(1, height).flat_map(move |row| cuts(1, width).map(move |column| (row.clone(), column)));
    let obstacles = board.iter().map(|row| row.matches('D').count()).sum();
    let clearings = halvings(obstacles).flat_map(move |count| blocks(count, obstacles));

    let to_cut = board.to_vec();
    let to_clear = board.to_vec();
    let dropped = lines.chain(crosses).map(move |(rows, columns)| drop_lines(&to_cut, rows, columns));
    dropped.chain(clearings.map(move |obstacles| clear(&to_clear, obstacles)))
}

/// `count`, half of it, and so on down to 1.
fn halvings(count: usize) -> impl Iterator<Item = usize> {
    let half = |&count: &usize| (count > 1).then(|| count.div_ceil(2));
    std::iter::successors((count > 0).then_some(count), half)
}

/// Ranges of `count` that cover `0..total`. The last may overlap the one before it.
fn blocks(count: usize, total: usize) -> impl Iterator<Item = Range<usize>> {
    let ends = (0..total).step_by(count).map(move |start| total.min(start + count));
    ends.map(move |end| end.saturating_sub(count)..end)
}

fn drop_lines(board: &[String], rows: Range<usize>, columns: Range<usize>) -> Vec<String> {
    let mut draft = Draft::new(board);
    draft.cells.drain(rows.clone());
    for row in &mut draft.cells {
        row.drain(columns.clone());
    }
    let height = draft.cells.len();
    let width = draft.cells[0].len();
    // A mark on a dropped line lands on the next line, or on the last if there is none.
    let shift = |index: usize, dropped: &Range<usize>, side: usize| {
        (index - (index.clamp(dropped.start, dropped.end) - dropped.start)).min(side - 1)
    };
    for mark in &mut draft.marks {
        mark.row = shift(mark.row, &rows, height);
        mark.column = shift(mark.column, &columns, width);
    }
    let [start, goal] = &mut draft.marks;
    if start == goal {
        start.column = start.column.checked_sub(1).unwrap_or(1);
    }
    draft.finish()
}

/// Clears the obstacles in that range, numbered in reading order.
fn clear(board: &[String], obstacles: Range<usize>) -> Vec<String> {
    let mut draft = Draft::new(board);
    let all = draft.cells.iter_mut().flatten().filter(|blocked| **blocked);
    for blocked in all.take(obstacles.end).skip(obstacles.start) {
        *blocked = false;
    }
    draft.finish()
}

/// A different board of the same shape, a small random change away.
pub fn mutate(rng: &mut Rng, board: &[String]) -> Vec<String> {
    loop {
        let mut draft = Draft::new(board);
        match rng.below(10) {
            0 => draft.move_mark(rng),
            1 => draft.copy_patch(rng),
            2..=4 => draft.move_obstacle(rng),
            5..=6 => draft.toggle(rng, 1),
            _ => {
                let count = rng.between(2, 4);
                draft.toggle(rng, count);
            }
        }
        // Timing an unchanged board would waste a run.
        let changed = draft.finish();
        if changed != board {
            return changed;
        }
    }
}

/// A board being edited. `R` and `G` are kept apart from the obstacles, so no edit can lose them.
struct Draft {
    /// True for an obstacle.
    cells: Vec<Vec<bool>>,
    /// `R`, then `G`.
    marks: [Cell; 2],
}

impl Draft {
    fn new(board: &[String]) -> Self {
        let grid = Grid::new(board);
        let obstacles = |row: &String| row.bytes().map(|cell| cell == b'D').collect();
        Self { cells: board.iter().map(obstacles).collect(), marks: [grid.start, grid.goal] }
    }

    fn finish(self) -> Vec<String> {
        let symbol = |&blocked: &bool| if blocked { 'D' } else { '.' };
        let text = |row: &Vec<bool>| row.iter().map(symbol).collect();
        let mut board: Vec<String> = self.cells.iter().map(text).collect();
        for (Cell { row, column }, mark) in self.marks.into_iter().zip(["R", "G"]) {
            board[row].replace_range(column..=column, mark);
        }
        board
    }

    fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell { row: rng.below(self.cells.len()), column: rng.below(self.cells[0].len()) }
    }

    fn near(&self, rng: &mut Rng, cell: Cell) -> Cell {
        let mut nudge = |index: usize, side: usize| rng.between(index.saturating_sub(1), (index + 1).min(side - 1));
        Cell { row: nudge(cell.row, self.cells.len()), column: nudge(cell.column, self.cells[0].len()) }
    }

    fn move_mark(&mut self, rng: &mut Rng) {
        let cell = self.any_cell(rng);
        if !self.marks.contains(&cell) {
            self.marks[rng.below(2)] = cell;
        }
    }

    fn toggle(&mut self, rng: &mut Rng, count: usize) {
        for _ in 0..count {
            let Cell { row, column } = self.any_cell(rng);
            self.cells[row][column] ^= true;
        }
    }

    /// Exchanges two neighbouring cells, which moves an obstacle if just one of them holds it.
    fn move_obstacle(&mut self, rng: &mut Rng) {
        let from = self.any_cell(rng);
        let to = self.near(rng, from);
        let moved = self.cells[from.row][from.column];
        self.cells[from.row][from.column] = std::mem::replace(&mut self.cells[to.row][to.column], moved);
    }

    /// A pattern that is slow in one place may be slow again in another.
    fn copy_patch(&mut self, rng: &mut Rng) {
        let from = self.any_cell(rng);
        let to = self.any_cell(rng);
        let height = rng.between(2, 5);
        let width = rng.between(2, 5);
        let source = self.cells.clone();
        let rows = self.cells[to.row..].iter_mut().zip(&source[from.row..]);
        for (target, source) in rows.take(height) {
            let cells = target[to.column..].iter_mut().zip(&source[from.column..]);
            for (target, source) in cells.take(width) {
                *target = *source;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::generate::{assert_valid, varied};
    use super::*;

    fn size(board: &[String]) -> (usize, usize) {
        let text = board.concat();
        (text.len(), text.matches('D').count())
    }

    #[test]
    fn every_candidate_is_valid_and_strictly_smaller() {
        let mut rng = Rng::new(1);
        for side in 3..=12 {
            for _ in 0..30 {
                let board = varied(&mut rng, side);
                for candidate in smaller(&board) {
                    assert_valid(&candidate);
                    assert!(size(&candidate) < size(&board), "{board:?} to {candidate:?}");
                }
            }
        }
    }

    #[test]
    fn the_first_candidate_halves_the_board_and_keeps_the_marks() {
        let board = ["R..", "...", "...", ".D.", "...", "..G"].map(String::from);
        assert_eq!(smaller(&board).next().unwrap(), ["RD.", "...", "..G"]);
    }

    #[test]
    fn nothing_is_smaller_than_an_empty_3_by_3_board() {
        assert_eq!(smaller(&["R..", "...", "..G"].map(String::from)).count(), 0);
    }

    #[test]
    fn a_mutation_is_valid_different_and_of_the_same_shape() {
        let mut rng = Rng::new(2);
        for side in 3..=12 {
            let mut board = varied(&mut rng, side);
            for _ in 0..300 {
                let next = mutate(&mut rng, &board);
                assert_valid(&next);
                assert_ne!(next, board);
                assert_eq!((next.len(), next[0].len()), (board.len(), board[0].len()));
                board = next;
            }
        }
    }
}
