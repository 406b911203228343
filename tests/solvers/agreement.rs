//! Every solver gives the oracle's answer.

use ricochet_judge::Rng;

use crate::oracle;
use crate::ricochet::generate::{Goal, move_goal, scattered, solvable, varied};
use crate::roster::{SOLVERS, bitboard};

pub fn assert_all_agree(board: &[String]) {
    let expected = i64::from(oracle::answer(board));
    for (name, solve) in SOLVERS.iter() {
        assert_eq!(solve(board), expected, "{name} on\n{}", board.join("\n"));
    }
}

fn check_every_board(height: usize, width: usize) {
    let cells = height * width;
    for walls in 0..1u32 << cells {
        let is_free = |index: &usize| walls >> index & 1 == 0;
        for start in (0..cells).filter(is_free) {
            for goal in (0..cells).filter(is_free).filter(|&goal| goal != start) {
                let cell = |index| match index {
                    _ if index == start => 'R',
                    _ if index == goal => 'G',
                    _ if is_free(&index) => '.',
                    _ => 'D',
                };
                let row = |row| (row * width..).take(width).map(cell).collect();
                assert_all_agree(&(0..height).map(row).collect::<Vec<_>>());
            }
        }
    }
}

/// Checks a random board with its goal anywhere, on some resting cell, and on the farthest.
fn check_random_board(rng: &mut Rng, height: usize, width: usize, percent: usize) {
    let mut board = scattered(rng, height, width, percent);
    assert_all_agree(&board);
    for pick in [Goal::Anywhere, Goal::Farthest] {
        move_goal(rng, &mut board, pick);
        assert_all_agree(&board);
    }
}

#[test]
fn on_the_boards_that_growth_is_timed_on_which_all_have_a_route() {
    let mut rng = Rng::new(4);
    for side in 3..70 {
        let board = solvable(&mut rng, side);
        assert!(oracle::answer(&board) > 0 && board.len() == side);
        assert_all_agree(&board);
    }
}

#[test]
fn on_every_3_by_3_board() {
    check_every_board(3, 3);
}

#[test]
fn on_every_3_by_4_board() {
    check_every_board(3, 4);
    check_every_board(4, 3);
}

#[test]
fn on_every_short_single_line() {
    for length in 2..=8 {
        check_every_board(1, length);
        check_every_board(length, 1);
    }
}

#[test]
fn on_varied_boards() {
    let mut rng = Rng::new(1);
    for side in 3..=40 {
        for _ in 0..200 {
            assert_all_agree(&varied(&mut rng, side));
        }
    }
}

#[test]
fn on_sides_around_vector_and_word_sizes() {
    let mut rng = Rng::new(2);
    let sides = [3, 31, 32, 33, 63, 64, 65, 127, 128, 129];
    for height in sides {
        for width in sides {
            for percent in [0, 1, 5, 15, 30] {
                check_random_board(&mut rng, height, width, percent);
            }
        }
    }
}

/// A slide is measured a word at a time, from any bit within a byte.
#[test]
fn on_slides_of_every_length_and_alignment() {
    for length in 0..200 {
        for margin in 0..8 {
            for (from, to) in [('R', 'G'), ('G', 'R')] {
                let line = format!("{}{from}{}{to}", "D".repeat(margin), ".".repeat(length));
                assert_all_agree(&line.chars().map(String::from).collect::<Vec<_>>());
                assert_all_agree(&[line]);
            }
        }
    }
}

#[test]
fn on_long_thin_boards() {
    let mut rng = Rng::new(3);
    for (short, long) in [(1, 2000), (2, 2000), (3, 1920), (130, 2000), (256, 257)] {
        for percent in [0, 1, 20] {
            check_random_board(&mut rng, short, long, percent);
            check_random_board(&mut rng, long, short, percent);
        }
    }
}

#[test]
fn on_the_largest_board() {
    let mut rng = Rng::new(4);
    let mut board = scattered(&mut rng, 2000, 2000, 1);
    move_goal(&mut rng, &mut board, Goal::Farthest);
    assert_all_agree(&board);
}

/// The vector code trusts the width, so a bad board must stop it before any read.
#[test]
#[should_panic(expected = "rows have equal lengths")]
fn bitboard_refuses_ragged_rows() {
    bitboard::solution(&[format!("RG{}", ".".repeat(40)), ".".to_owned()]);
}
