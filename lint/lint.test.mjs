// The lint fails on what Safari 16.4 or Firefox 115 lacks, and passes what both have.
import assert from "node:assert/strict";
import test from "node:test";

import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint({ overrideConfigFile: "lint/eslint.config.mjs" });

async function findingsInCss(code) {
  const { results } = await stylelint.lint({
    code,
    codeFilename: "static/css/sample.css",
    configFile: "lint/stylelint.config.mjs",
  });
  assert.ok(results[0].warnings.every(({ rule }) => rule !== "CssSyntaxError"), code);
  return results[0].warnings;
}

async function findingsInScript(code) {
  const [result] = await eslint.lintText(code, { filePath: "static/js/sample.js" });
  assert.equal(result.fatalErrorCount, 0, code);
  return result.messages;
}

test("newer CSS fails", async () => {
  for (const code of [
    "a { color: light-dark(red, blue); }",
    ":root { --text: light-dark(red, blue); }",
    "a { color: oklch(from red 0.7 0.1 h); }",
    "a { width: round(1px, 2px); }",
    "a { field-sizing: content; }",
    "a:has(b) { color: red; }",
    "a { b { color: red; } }",
    'a::before { content: "#" / ""; }',
    "@media (scripting: enabled) { a { color: red; } }",
  ]) assert.notDeepEqual(await findingsInCss(code), [], code);
});

test("older or guarded CSS passes", async () => {
  for (const code of [
    "a { color: color-mix(in srgb, red 9%, blue); }",
    'a::before { content: "/" var(--unspoken); }',
    "@supports selector(:has(a)) { a:has(b) { color: red; } }",
  ]) assert.deepEqual(await findingsInCss(code), [], code);
});

test("newer script APIs fail", async () => {
  for (const code of [
    "requestIdleCallback(draw);",
    "Object.groupBy(rows, kindOf);",
    "AbortSignal.any(signals);",
    "URL.canParse(text);",
    "document.startViewTransition(draw);",
    "button.checkVisibility();",
  ]) assert.notDeepEqual(await findingsInScript(code), [], code);
});

test("older, polyfilled or guarded script APIs pass", async () => {
  for (const code of [
    "AbortSignal.timeout(5);",
    "rows.findLast(isOpen);",
    "menu.hidePopover();",
    "button.checkVisibility?.();",
  ]) assert.deepEqual(await findingsInScript(code), [], code);
});
