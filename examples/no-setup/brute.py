n = int(input())
nums = [int(word) for word in input().split()]
print(max(sum(nums[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
