class Solution {
    public long solution(int[] nums) {
        long sum = 0;
        for (int number : nums) {
            sum += number;
        }
        return sum;
    }
}
