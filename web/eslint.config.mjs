import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

// A test runs in Node.js, and sends parts of itself to a page.
const scripts = { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } };

export default [{ ignores: ["out/"] }, js.configs.recommended, ...ts.configs.strict, scripts];
