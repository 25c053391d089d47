import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "crates/gezi/site/", "**/test-results/", "**/playwright-report/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/web/assets/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, wasm_bindgen: "readonly" } },
  },
  {
    // Tests run in Node.js and hand functions to the page.
    ignores: ["crates/web/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
