// Breadth-first search over the cells where the robot can rest, with shift() as the queue.

const DIRECTIONS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/* exported solution */
function solution(board) {
  const height = board.length;
  const width = board[0].length;
  const isFree = (row, column) =>
    row >= 0 && row < height && column >= 0 && column < width && board[row][column] !== "D";

  const startRow = board.findIndex((line) => line.includes("R"));
  const startColumn = board[startRow].indexOf("R");
  const seen = board.map(() => new Array(width).fill(false));
  seen[startRow][startColumn] = true;
  const queue = [[startRow, startColumn, 0]];

  while (queue.length > 0) {
    const [row, column, moves] = queue.shift();
    if (board[row][column] === "G") return moves;

    for (const [down, right] of DIRECTIONS) {
      let r = row;
      let c = column;
      while (isFree(r + down, c + right)) {
        r += down;
        c += right;
      }
      if (!seen[r][c]) {
        seen[r][c] = true;
        queue.push([r, c, moves + 1]);
      }
    }
  }
  return -1;
}
