def solution(nums: list[int]) -> list[int]:
    return sorted(nums)
