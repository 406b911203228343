function solution(nums) {
  return nums.reduce((sum, number) => sum + number, 0);
}
