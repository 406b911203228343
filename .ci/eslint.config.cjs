const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["solutions/*.js", "examples/leetcode/*.js"], languageOptions: { sourceType: "script" } },
  {
    files: ["src/language/javascript/starter/function.js", "examples/leetcode/*.js"],
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^(solution|largestLevel)$" }] },
  },
];
