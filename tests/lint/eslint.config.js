import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The one global beyond the language's own that both Node.js and the sandbox have.
    languageOptions: { globals: { console: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
