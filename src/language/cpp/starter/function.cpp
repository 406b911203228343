#include <numeric>
#include <vector>

long long solution(std::vector<int> nums) {
    return std::accumulate(nums.begin(), nums.end(), 0LL);
}
