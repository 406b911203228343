//! The reference answer. It shares no code and no method with the solvers: a slide is a binary
//! search among a line's obstacles, and distances come from Dijkstra's algorithm.

use std::collections::BTreeSet;

pub fn answer(board: &[String]) -> i32 {
    let (height, width) = (board.len() as i32, board[0].len() as i32);
    let mut walls_in_row = vec![vec![-1]; board.len()];
    let mut walls_in_column = vec![vec![-1]; board[0].len()];
    let mut open = BTreeSet::new();
    for (y, row) in (0..).zip(board) {
        for (x, cell) in (0..).zip(row.chars()) {
            if cell == 'D' {
                walls_in_row[y as usize].push(x);
                walls_in_column[x as usize].push(y);
            } else if cell == 'R' {
                open.insert((0, y, x));
            }
        }
    }

    let mut settled = BTreeSet::new();
    while let Some((distance, y, x)) = open.pop_first() {
        if board[y as usize].as_bytes()[x as usize] == b'G' {
            return distance;
        }
        if settled.insert((y, x)) {
            let across = ends(&walls_in_row[y as usize], x, width).map(|x| (y, x));
            let down = ends(&walls_in_column[x as usize], y, height).map(|y| (y, x));
            open.extend(across.into_iter().chain(down).map(|(y, x)| (distance + 1, y, x)));
        }
    }
    -1
}

/// The first and last free places around `place`, on a line whose sorted walls begin with -1.
fn ends(walls: &[i32], place: i32, length: i32) -> [i32; 2] {
    let next = walls.partition_point(|&wall| wall < place);
    [walls[next - 1] + 1, walls.get(next).unwrap_or(&length) - 1]
}

#[test]
fn gives_the_official_answers() {
    let first = ["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."];
    let second = [".D.R", "....", ".G..", "...D"];
    assert_eq!(answer(&first.map(String::from)), 7);
    assert_eq!(answer(&second.map(String::from)), -1);
}
