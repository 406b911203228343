"""Wrong on purpose: it counts sliding over the goal as reaching it.

The robot has to come to rest on G, so this answers too few moves, or finds a route
where there is none.
"""

from collections import deque

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solution(board: list[str]) -> int:
    height, width = len(board), len(board[0])
    start = divmod("".join(board).index("R"), width)

    def is_free(row: int, column: int) -> bool:
        return 0 <= row < height and 0 <= column < width and board[row][column] != "D"

    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        cell, moves = queue.popleft()
        for down, right in DIRECTIONS:
            row, column = cell
            while is_free(row + down, column + right):
                row += down
                column += right
                if board[row][column] == "G":  # The flaw: the slide may not be over.
                    return moves + 1
            if (row, column) not in seen:
                seen.add((row, column))
                queue.append(((row, column), moves + 1))
    return -1
