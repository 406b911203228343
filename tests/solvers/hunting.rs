//! The generators and the edits, used together, expose the usual mistakes.

use ricochet_judge::Rng;

use crate::mistakes::{self, Mistake, late_marking_steps};
use crate::oracle;
use crate::ricochet::edit::{mutate, smaller};
use crate::ricochet::generate::{plain, varied};

fn exposes(board: &[String], mistake: Mistake) -> bool {
    mistakes::solve(board, mistake) != oracle::answer(board)
}

fn find(rng: &mut Rng, side: usize, mistake: Mistake) -> Vec<String> {
    let mut boards = std::iter::repeat_with(|| varied(rng, side)).take(10_000);
    let found = boards.find(|board| exposes(board, mistake));
    found.unwrap_or_else(|| panic!("no board exposes {mistake:?}"))
}

fn shrink(mut board: Vec<String>, mistake: Mistake) -> Vec<String> {
    loop {
        let next = smaller(&board).find(|candidate| exposes(candidate, mistake));
        match next {
            Some(next) => board = next,
            None => return board,
        }
    }
}

#[test]
fn wrong_answers_are_found_and_shrunk_to_25_cells() {
    // No board that small takes 256 moves. Meeting mid-level hangs on the order of two queues, which
    // most edits upset, so a greedy shrink may stop at a larger board.
    let exempt = [Mistake::EightBitDistance, Mistake::MeetsMidLevel];
    for mistake in Mistake::ALL.into_iter().filter(|mistake| !exempt.contains(mistake)) {
        for seed in 0..10 {
            let board = shrink(find(&mut Rng::new(seed), 12, mistake), mistake);
            assert!(board.concat().len() <= 25, "{mistake:?}, seed {seed}: {board:#?}");
        }
    }
}

#[test]
fn every_mistake_is_found_at_side_30() {
    for mistake in Mistake::ALL {
        find(&mut Rng::new(1), 30, mistake);
    }
}

#[test]
fn a_climb_makes_late_marking_100_times_slower() {
    for seed in 0..3 {
        let mut rng = Rng::new(seed);
        let boards = (0..20).map(|_| plain(&mut rng, 30));
        let scored = boards.map(|board| (late_marking_steps(&board, usize::MAX), board));
        let (mut steps, mut board) = scored.max().unwrap();
        let target = 100 * steps;
        for _ in 0..20_000 {
            let candidate = mutate(&mut rng, &board);
            let candidate_steps = late_marking_steps(&candidate, target);
            if candidate_steps >= steps {
                (steps, board) = (candidate_steps, candidate);
            }
            if steps == target {
                break;
            }
        }
        assert_eq!(steps, target, "seed {seed}");
    }
}
