def solution(nums: "list[int]") -> int:
    return sum(nums)
