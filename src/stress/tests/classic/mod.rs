//! Classic bugs must be found, and shrunk to the least input that shows them.

mod bugs;

use self::bugs::{BUGS, Bug, Input};
use super::*;
use crate::error::Error;

const SEEDS: u64 = 20;
const MOST_RUNS: u64 = 5000;

fn read(case: &Case) -> Input {
    let text = text_of(case);
    let (head, body) = text.split_once('\n').unwrap();
    let head: Vec<i64> = head.split(' ').map(|word| word.parse().unwrap()).collect();
    let values =
        |word: &str| word.parse().map_or_else(|_| word.bytes().map(i64::from).collect(), |number| vec![number]);
    Input { n: head[0] as usize, k: head[head.len() - 1], a: body.split_whitespace().flat_map(values).collect() }
}

/// Ends the shrinking with an error at the least size. Most of its time would go into proving that nothing is smaller.
struct UntilLeast<'a> {
    solver: &'a dyn Tester,
    least: usize,
}

impl Tester for UntilLeast<'_> {
    fn try_all(&self, inputs: &[Case], speed: Speed) -> Result<Vec<Tried>> {
        let tried = self.solver.try_all(inputs, speed)?;
        if let [Tried::Failed(failure)] = &tried[..]
            && read(&failure.case).n <= self.least
        {
            assert_eq!(read(&failure.case).n, self.least, "the table's least is too high");
            return Err(Error::new("the least size is reached"));
        }
        Ok(tried)
    }
}

/// The `n` that shrinking reaches, if the bug is found.
fn size_reached(bug: &Bug, supply: &Supply, seed: u64) -> Option<usize> {
    let solver = scripted(|case, _| wrong_if((bug.shows)(&read(case)), case));
    let found = search(supply, &solver, seed, MOST_RUNS).unwrap().failure?;
    if read(&found.case).n == bug.least {
        return Some(bug.least);
    }
    match shrinker(supply, &UntilLeast { solver: &solver, least: bug.least }, seed).shrink(&found) {
        Ok(shrunk) => Some(read(&shrunk.map_or(found, |shrunk| shrunk.failure).case).n),
        Err(error) => {
            assert_eq!(error.message, "the least size is reached");
            Some(bug.least)
        }
    }
}

#[test]
fn each_is_shrunk_to_its_least_size_for_nine_seeds_in_ten() {
    // With one thread, each failing candidate that the solver sees is one that the shrinker takes.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut short = Vec::new();
    for bug in BUGS {
        let sizes: Vec<Option<usize>> = with_supply(bug.layout, bug.rules, |supply| {
            pool.install(|| (0..SEEDS).map(|seed| size_reached(bug, supply, seed)).collect())
        });
        let hits = sizes.iter().filter(|&&size| size == Some(bug.least)).count() as u64;
        println!("{hits:2} of {SEEDS}: {}", bug.name);
        if 10 * hits < 9 * SEEDS {
            short.push(format!("{}: {sizes:?}", bug.name));
        }
    }
    assert!(short.is_empty(), "{}", short.join("\n"));
}
