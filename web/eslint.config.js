import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["eslint.config.js", "test-results"] },
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: ["error", "smart"],
      // Users' text stays text.
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Render text, not markup.",
        },
      ],
    },
  },
);
