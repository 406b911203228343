//! Rules on what stands where in an array, a square or a tree. Each is a repair, and holds where that changes nothing.

use super::expr::{Datum, DimId, VarId};
use super::nodes;
use super::shape::Shape;

#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    First(Datum),
    Last(Datum),
    Diagonal(Datum),
    Symmetric,
    /// Each is the position of its parent in a tree whose root is the first, which has -1.
    Parents,
    /// Of a tree's depths: every level is filled before the next, from the left.
    Complete,
    /// Of a tree's depths: no node has just one child, if their number is odd.
    Full,
}

impl Cells {
    /// The dimension in each row of which the variable's values are taken together.
    pub fn within(&self, shape: &Shape, var: VarId) -> DimId {
        let dim = shape.variables[var].dim;
        match self {
            Self::Parents | Self::Complete | Self::Full => shape.dims[dim].parent,
            _ => shape.block_around(dim),
        }
    }

    pub fn impose(&self, cells: &mut [Datum]) {
        let side = cells.len().isqrt();
        let numbers = || cells.iter().map(|cell| cell.number().unwrap_or(0));
        let numbers = match self {
            Self::First(value) => return cells.iter_mut().take(1).for_each(|cell| cell.clone_from(value)),
            Self::Last(value) => return cells.iter_mut().rev().take(1).for_each(|cell| cell.clone_from(value)),
            Self::Diagonal(value) => return cells.iter_mut().step_by(side + 1).for_each(|cell| cell.clone_from(value)),
            Self::Symmetric => {
                for (row, column) in (0..side).flat_map(|row| (0..row).map(move |column| (row, column))) {
                    cells[row * side + column] = cells[column * side + row].clone();
                }
                return;
            }
            Self::Parents => rooted(numbers().collect()),
            Self::Complete => nodes::complete(cells.len()),
            // From left to right, leaves and forks take turns.
            Self::Full => {
                let sunk = numbers().enumerate().map(|(at, depth)| if at % 2 == 0 { i128::MAX } else { depth });
                nodes::true_depths(&sunk.collect::<Vec<_>>())
            }
        };
        cells.iter_mut().zip(numbers).for_each(|(cell, number)| *cell = Datum::Number(number));
    }

    pub fn holds(&self, cells: &[Datum]) -> bool {
        let mut imposed = cells.to_vec();
        self.impose(&mut imposed);
        imposed == cells
    }
}

/// A vertex whose way up leads nowhere, or round in a circle, is hung below the last one that was settled.
fn rooted(mut parents: Vec<i128>) -> Vec<i128> {
    // The vertex from which each was first reached.
    let mut reached = vec![usize::MAX; parents.len()];
    parents.iter_mut().zip(&mut reached).take(1).for_each(|(parent, from)| (*parent, *from) = (-1, 0));
    for start in 1..parents.len() {
        let mut vertex = start;
        while reached[vertex] == usize::MAX {
            reached[vertex] = start;
            let above = usize::try_from(parents[vertex]).ok();
            let above = above.filter(|&above| reached.get(above).is_some_and(|&from| from != start));
            parents[vertex] = above.unwrap_or(start - 1) as i128;
            vertex = above.unwrap_or(start - 1);
        }
    }
    parents
}
