import js from "@eslint/js";
import ts from "typescript-eslint";

export default [{ ignores: ["out/"] }, js.configs.recommended, ...ts.configs.strict];
