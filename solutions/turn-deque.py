"""Breadth-first search over (cell, direction) states.

After a slide only the two turns are tried: going on or going back reaches nothing new.
"""

from collections import deque

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solution(board: list[str]) -> int:
    height, width = len(board), len(board[0])
    start = divmod("".join(board).index("R"), width)

    def is_free(row: int, column: int) -> bool:
        return 0 <= row < height and 0 <= column < width and board[row][column] != "D"

    seen = {start}
    queue = deque((start, direction, 1) for direction in DIRECTIONS)
    while queue:
        (row, column), (down, right), moves = queue.popleft()
        while is_free(row + down, column + right):
            row += down
            column += right
        if board[row][column] == "G":
            return moves
        stop = (row, column)
        if stop not in seen:
            seen.add(stop)
            queue.append((stop, (right, down), moves + 1))
            queue.append((stop, (-right, -down), moves + 1))
    return -1
