var largestLevel = function (root) {
  const sums = [];
  const visit = (node, depth) => {
    if (node !== null) {
      sums[depth] = (sums[depth] ?? 0) + node.val;
      visit(node.left, depth + 1);
      visit(node.right, depth + 1);
    }
  };
  visit(root, 0);
  return Math.max(...sums);
};
