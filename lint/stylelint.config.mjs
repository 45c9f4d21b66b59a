// Checks the CSS against the browser list in package.json.
import { unsupportedCssFunctions } from "./unsupported.mjs";

// A page is still right in a browser that ignores these.
const HARMLESS = [
  "at-rules.page", // For paper, which the PDF's typesetter lays out.
  "at-rules.page.size",
  "properties.corner-shape",
  "properties.resize",
  "properties.scrollbar-width",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-details-marker",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    // It passes a property or a selector inside an `@supports` that tests for it.
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    "function-disallowed-list": unsupportedCssFunctions,
    // Neither of those sees nesting, relative colours, or the text that stands in for `content`.
    "max-nesting-depth": [0, { ignoreAtRules: ["container", "layer", "media", "supports", /^(top|bottom)-/] }],
    "declaration-property-value-disallowed-list": { "/./": [/\(from /], content: [/\/\s*"[^"]*"$/] },
  },
};
