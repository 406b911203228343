//! The shipped cases are right, and strong enough to catch every usual mistake.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::mistakes::{self, Mistake};
use crate::ricochet::generate::assert_valid;
use crate::ricochet::grid::Grid;
use crate::{agreement, oracle};

const GROUPS: [&str; 5] = ["sample", "edge", "trap", "large", "hard"];

struct Case {
    name: String,
    board: Vec<String>,
    expected: i32,
}

fn read(name: &str) -> Case {
    let text = |extension| {
        let path = format!("cases/{name}.{extension}");
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
    };
    Case {
        name: name.to_owned(),
        board: text("in").lines().map(String::from).collect(),
        expected: text("out").trim().parse().expect(name),
    }
}

fn read_all() -> Vec<Case> {
    let mut cases = Vec::new();
    for group in GROUPS {
        for entry in fs::read_dir(Path::new("cases").join(group)).expect(group) {
            if let Some(stem) = entry.unwrap().file_name().to_string_lossy().strip_suffix(".in") {
                cases.push(read(&format!("{group}/{stem}")));
            }
        }
    }
    cases
}

#[test]
fn each_is_valid_distinct_and_rightly_answered() {
    let mut names = HashMap::new();
    for Case { name, board, expected } in read_all() {
        assert_valid(&board);
        assert!(board.len() <= 100 && board[0].len() <= 100, "{name} is too large");
        assert_eq!(oracle::answer(&board), expected, "{name}");
        assert!(expected > 0 || !name.starts_with("large/"), "{name} is unsolvable");
        agreement::assert_all_agree(&board);
        assert_eq!(names.insert(board, name.clone()), None, "{name} is a repeat");
    }
}

#[test]
fn each_mistake_is_caught_by_the_case_named_for_it() {
    for mistake in Mistake::ALL {
        let case = read(match mistake {
            Mistake::StopsOverGoal => "trap/stops-over-goal",
            Mistake::GoalIsWall => "trap/goal-as-wall",
            Mistake::StartIsWall => "trap/start-as-wall",
            Mistake::ZeroForUnreachable => "trap/zero-for-unreachable",
            Mistake::SwappedCoordinates => "trap/swapped-coordinates",
            Mistake::SwappedBounds => "trap/swapped-bounds",
            Mistake::EightBitDistance => "trap/eight-bit-distance",
            Mistake::DepthFirst => "trap/depth-first",
            Mistake::QueuesPassedCells => "trap/queues-passed-cells",
            Mistake::EdgeDoesNotStop => "trap/edge-does-not-stop",
            Mistake::BackwardSearchSlides => "trap/backward-search-slides",
            Mistake::MeetsMidLevel => "trap/meets-mid-level",
        });
        assert_ne!(mistakes::solve(&case.board, mistake), case.expected, "{mistake:?}");
    }
}

/// Otherwise a case could be catching some slip in the faulty solvers, and not the mistake.
#[test]
fn the_faulty_solvers_are_right_without_their_mistakes() {
    for Case { name, board, expected } in read_all() {
        let grid = Grid::new(&board);
        assert_eq!(mistakes::from_the_start(&grid, None), expected, "{name}");
        assert_eq!(mistakes::from_both_ends(&grid, None), expected, "{name}");
    }
}

#[test]
fn late_marking_blows_up_on_the_boards_with_many_routes() {
    // A search that marks cells when it queues them takes at most one step for each cell.
    const LIMIT: usize = 1_000_000;
    for name in ["hard/many-routes-18", "hard/many-routes-22", "trap/marks-late"] {
        assert_eq!(mistakes::late_marking_steps(&read(name).board, LIMIT), LIMIT, "{name}");
    }
    assert!(mistakes::late_marking_steps(&read("sample/1").board, LIMIT) < 100);
}
