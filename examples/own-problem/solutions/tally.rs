//! Counts the earlier numbers that complete each one, in O(n).

use std::collections::HashMap;

pub fn solution((nums, target): &(Vec<i32>, i32)) -> usize {
    let mut seen = HashMap::new();
    let mut pairs = 0;
    for &number in nums {
        pairs += seen.get(&(target - number)).unwrap_or(&0);
        *seen.entry(number).or_insert(0) += 1;
    }
    pairs
}
