import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/static/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // Written before the linter came, and not rewritten since.
  { files: ["web/games/comet_race/static/boards/{draft,editor}.js"], rules: { "no-sequences": "off" } },
];
