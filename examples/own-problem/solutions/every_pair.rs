//! Tries every pair, in O(n²).

pub fn solution((nums, target): &(Vec<i32>, i32)) -> usize {
    nums.iter().enumerate().map(|(at, a)| nums[..at].iter().filter(|&b| a + b == *target).count()).sum()
}
