public class Solution
{
    public long solution(int[] numbers)
    {
        return numbers.Sum(number => (long)number);
    }
}
