// Checks the scripts against the browser list in package.json.
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

import { unsupportedDomMethods, unsupportedStaticMembers } from "./unsupported.mjs";

const POLYFILLED = ["showPopover", "hidePopover", "togglePopover"];
const message = "A supported browser lacks this.";
const methods = unsupportedDomMethods.filter((name) => !POLYFILLED.includes(name));

export default [
  compat.configs["flat/recommended"],
  // The newest JavaScript that every browser on the list has.
  esX.configs["flat/restrict-to-es2023"],
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "script", globals: globals.browser },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    settings: { lintAllEsApis: true },
    rules: {
      "no-restricted-properties": ["error", ...unsupportedStaticMembers.map((each) => ({ ...each, message }))],
      // An optional call, such as `element.method?.()`, is safe where the method is missing.
      "no-restricted-syntax": ["error", {
        selector: `CallExpression[optional=false] > MemberExpression.callee > Identifier.property[name=/^(${methods.join("|")})$/]`,
        message,
      }],
    },
  },
];
