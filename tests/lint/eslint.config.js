import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // The one global beyond the language's own that both Node.js and the sandbox have.
    languageOptions: { globals: { console: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["arena/league/assets/site/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // These run in Node.js, and hand functions to a page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
