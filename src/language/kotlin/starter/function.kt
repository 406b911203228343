class Solution {
    fun solution(numbers: IntArray): Long = numbers.sumOf { it.toLong() }
}
