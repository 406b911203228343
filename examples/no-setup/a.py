input()
best = current = 0
for word in input().split():
    current = max(0, current + int(word))
    best = max(best, current)
print(best)
