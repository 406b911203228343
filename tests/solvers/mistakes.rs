//! The usual mistakes, each as a faulty solver.

use std::collections::VecDeque;

use crate::ricochet::grid::{Cell, Direction, Grid};

/// A mistake that gives wrong answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    StopsOverGoal,
    GoalIsWall,
    StartIsWall,
    ZeroForUnreachable,
    /// The goal is recorded as (column, row).
    SwappedCoordinates,
    /// Rows are bounded by the width, and columns by the height.
    SwappedBounds,
    EightBitDistance,
    DepthFirst,
    QueuesPassedCells,
    EdgeDoesNotStop,
    /// The search from the goal slides as the one from the start does.
    BackwardSearchSlides,
    /// The two searches take turns cell by cell, and stop at their first meeting.
    MeetsMidLevel,
}

use Mistake::*;

impl Mistake {
    pub const ALL: [Self; 12] = [
        StopsOverGoal,
        GoalIsWall,
        StartIsWall,
        ZeroForUnreachable,
        SwappedCoordinates,
        SwappedBounds,
        EightBitDistance,
        DepthFirst,
        QueuesPassedCells,
        EdgeDoesNotStop,
        BackwardSearchSlides,
        MeetsMidLevel,
    ];
}

/// Solves the board with that one mistake.
pub fn solve(board: &[String], mistake: Mistake) -> i32 {
    let grid = Grid::new(board);
    match mistake {
        BackwardSearchSlides | MeetsMidLevel => from_both_ends(&grid, Some(mistake)),
        _ => from_the_start(&grid, Some(mistake)),
    }
}

pub fn from_the_start(grid: &Grid, mistake: Option<Mistake>) -> i32 {
    let mut goal = grid.goal;
    if mistake == Some(SwappedCoordinates) {
        (goal.row, goal.column) = (goal.column, goal.row);
    }
    let mut seen = grid.table(false);
    seen[grid.start] = true;
    let mut queue = VecDeque::from([(grid.start, 0)]);
    while let Some((cell, moves)) = match mistake {
        Some(DepthFirst) => queue.pop_back(),
        _ => queue.pop_front(),
    } {
        if cell == goal {
            return if mistake == Some(EightBitDistance) { moves % 256 } else { moves };
        }
        for direction in Direction::ALL {
            for stop in stops(grid, cell, direction, mistake) {
                if !std::mem::replace(&mut seen[stop], true) {
                    queue.push_back((stop, moves + 1));
                }
            }
        }
    }
    if mistake == Some(ZeroForUnreachable) { 0 } else { -1 }
}

/// The cells that the faulty solver believes one move can end on.
fn stops(grid: &Grid, from: Cell, direction: Direction, mistake: Option<Mistake>) -> Vec<Cell> {
    let can_enter = |cell: &Cell| match mistake {
        Some(GoalIsWall) => *cell != grid.goal,
        Some(StartIsWall) => *cell != grid.start,
        Some(SwappedBounds) => cell.row < grid.width && cell.column < grid.height,
        _ => true,
    };
    let passed: Vec<Cell> = ray(grid, from, direction).take_while(can_enter).collect();
    let Some(&last) = passed.last() else { return Vec::new() };
    let at_edge = match direction {
        Direction::Up => last.row == 0,
        Direction::Down => last.row == grid.height - 1,
        Direction::Left => last.column == 0,
        Direction::Right => last.column == grid.width - 1,
    };
    match mistake {
        Some(QueuesPassedCells) => passed,
        Some(StopsOverGoal) if passed.contains(&grid.goal) => vec![grid.goal],
        Some(EdgeDoesNotStop) if at_edge => Vec::new(),
        _ => vec![last],
    }
}

fn ray(grid: &Grid, from: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |&cell| grid.step(cell, direction)).skip(1)
}

pub fn from_both_ends(grid: &Grid, mistake: Option<Mistake>) -> i32 {
    let mut queues = [grid.start, grid.goal].map(|origin| VecDeque::from([(origin, 0)]));
    let mut distances = [grid.table(None), grid.table(None)];
    distances[0][grid.start] = Some(0);
    distances[1][grid.goal] = Some(0);

    for side in [0, 1].into_iter().cycle() {
        let slides = side == 0 || mistake == Some(BackwardSearchSlides);
        let turn = if mistake == Some(MeetsMidLevel) { 1 } else { queues[side].len() };
        if queues[side].is_empty() {
            break;
        }
        for (cell, moves) in queues[side].drain(..turn).collect::<Vec<_>>() {
            for direction in Direction::ALL {
                let neighbours = match grid.step(cell, direction) {
                    _ if slides => vec![grid.slide(cell, direction)],
                    None => ray(grid, cell, direction.opposite()).collect(),
                    Some(_) => Vec::new(),
                };
                for next in neighbours {
                    if let Some(rest) = distances[1 - side][next] {
                        return moves + 1 + rest;
                    }
                    if distances[side][next].is_none() {
                        distances[side][next] = Some(moves + 1);
                        queues[side].push_back((next, moves + 1));
                    }
                }
            }
        }
    }
    -1
}

/// How many cells a search takes from its queue if it marks them only then, counted up to `limit`.
/// Its answers are right, so only its work gives it away.
pub fn late_marking_steps(board: &[String], limit: usize) -> usize {
    let grid = Grid::new(board);
    let mut seen = grid.table(false);
    let mut queue = VecDeque::from([grid.start]);
    let mut steps = 0;
    while let Some(cell) = queue.pop_front() {
        steps += 1;
        if cell == grid.goal || steps == limit {
            break;
        }
        seen[cell] = true;
        let stops = Direction::ALL.map(|direction| grid.slide(cell, direction));
        queue.extend(stops.into_iter().filter(|&stop| !seen[stop]));
    }
    steps
}
