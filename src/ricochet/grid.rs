//! A parsed board, and how the robot moves on it.

use std::ops::{Index, IndexMut};

/// A position, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[allow(dead_code, reason = "the solvers use all of it, and are compiled apart")]
impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The two directions at right angles to this one.
    pub fn turns(self) -> [Self; 2] {
        match self {
            Self::Up | Self::Down => [Self::Left, Self::Right],
            Self::Left | Self::Right => [Self::Up, Self::Down],
        }
    }
}

/// One value for each cell of a board.
pub struct Table<T> {
    width: usize,
    values: Vec<T>,
}

impl<T> Index<Cell> for Table<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.row * self.width + cell.column]
    }
}

impl<T> IndexMut<Cell> for Table<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.row * self.width + cell.column]
    }
}

/// A view of the rows that knows where `R` and `G` are.
pub struct Grid<'a> {
    rows: &'a [String],
    pub height: usize,
    pub width: usize,
    pub start: Cell,
    pub goal: Cell,
}

impl<'a> Grid<'a> {
    /// Reads a valid board: rows of equal length that hold one `R` and one `G`.
    pub fn new(rows: &'a [String]) -> Self {
        let find = |mark: char| {
            let mut lines = rows.iter().enumerate();
            lines.find_map(|(row, line)| line.find(mark).map(|column| Cell { row, column }))
        };
        Self {
            rows,
            start: find('R').expect("a board has an R"),
            goal: find('G').expect("a board has a G"),
            height: rows.len(),
            width: rows[0].len(),
        }
    }

    /// A table of this board's shape with `value` in every cell.
    pub fn table<T: Clone>(&self, value: T) -> Table<T> {
        Table { width: self.width, values: vec![value; self.height * self.width] }
    }

    /// The neighbour of `cell`, unless an obstacle or the edge is there.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = match direction {
            Direction::Up => (-1, 0),
            Direction::Down => (1, 0),
            Direction::Left => (0, -1),
            Direction::Right => (0, 1),
        };
        // Off the top or the left, the index wraps and `get` refuses it like any other edge.
        let row = cell.row.wrapping_add_signed(down);
        let column = cell.column.wrapping_add_signed(right);
        let byte = *self.rows.get(row)?.as_bytes().get(column)?;
        (byte != b'D').then_some(Cell { row, column })
    }

    /// Where the robot comes to rest: `cell` itself if it cannot move that way.
    #[inline]
    pub fn slide(&self, mut cell: Cell, direction: Direction) -> Cell {
        while let Some(next) = self.step(cell, direction) {
            cell = next;
        }
        cell
    }
}
