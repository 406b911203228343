"""Slow on purpose: it marks a cell when it leaves the queue, not when it enters.

A cell is then queued once for each shortest route to it. The answers are right and
random boards are quick, but a board with many equal routes takes exponential time.
"""

from collections import deque

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solution(board: list[str]) -> int:
    height, width = len(board), len(board[0])
    start = divmod("".join(board).index("R"), width)

    def is_free(row: int, column: int) -> bool:
        return 0 <= row < height and 0 <= column < width and board[row][column] != "D"

    seen: set[tuple[int, int]] = set()
    queue = deque([(start, 0)])
    while queue:
        cell, moves = queue.popleft()
        if board[cell[0]][cell[1]] == "G":
            return moves
        seen.add(cell)  # The flaw: copies of this cell may be in the queue already.
        for down, right in DIRECTIONS:
            row, column = cell
            while is_free(row + down, column + right):
                row += down
                column += right
            if (row, column) not in seen:
                queue.append(((row, column), moves + 1))
    return -1
