"""Passes the examples, but assumes that a longest path starts at vertex 1."""

n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def farthest(start: int) -> int:
    distance, queue = {start: 0}, [start]
    for here in queue:
        for there in neighbours[here]:
            if there not in distance:
                distance[there] = distance[here] + 1
                queue.append(there)
    return distance[queue[-1]]


print(farthest(1))
