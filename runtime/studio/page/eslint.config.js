import js from "@eslint/js";
import typescript from "typescript-eslint";

// The scoring page's scripts are in `records`. They are plain JavaScript, so that the binary builds without npm.
const SCORING = ["figure.js", "page.js"];

export default typescript.config(
  js.configs.recommended,
  {
    files: ["**/*.ts", ...SCORING],
    extends: typescript.configs.recommendedTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
  // tsc finds names that are not defined, and knows the browser's.
  { files: SCORING, languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
);
