var largestLevel = function (root) {
  let best = 0;
  for (let level = [root]; level.length > 0; level = level.flatMap((node) => [node.left, node.right]).filter(Boolean)) {
    best = Math.max(best, level.reduce((sum, node) => sum + node.val, 0));
  }
  return best;
};
