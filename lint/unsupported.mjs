// Names from MDN's data that a browser on the list in package.json lacks. The lint plugins know
// nothing of newer CSS functions, or of methods that are called on an element.
import { createRequire } from "node:module";

import browserslist from "browserslist";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios" };
const DOM_INTERFACES = /^(Document|Element|Node|Navigator|Event|HTML\w*Element)$/;

const browsers = browserslist().map((entry) => {
  const [name, version] = entry.split(" ");
  return { name: MDN_NAMES[name] ?? name, version: parseFloat(version) };
});

const versionIn = (text) => parseFloat(String(text).replace("≤", ""));

function isSupported(feature) {
  return browsers.every(({ name, version }) => [feature.__compat.support[name]].flat().some(
    (support) => !support.flags && !support.prefix && !support.alternative_name
      && versionIn(support.version_added) <= version
      && !(versionIn(support.version_removed) <= version),
  ));
}

const partsOf = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const allBelow = (feature) => partsOf(feature).flatMap((part) => [part, ...allBelow(part[1])]);

// The lint sees only a name, so a name passes if anything that has it is supported.
function unsupportedAmong(candidates, namesakes) {
  const supported = new Set(namesakes.filter(([, feature]) => isSupported(feature)).map(([name]) => name));
  return [...new Set(candidates.map(([name]) => name))].filter((name) => !supported.has(name));
}

const cssFunctions = allBelow(data.css.types).flatMap(([, feature]) => {
  const name = feature.__compat?.description?.match(/^<code>([\w-]+)\(\)<\/code>$/)?.[1];
  return name ? [[name, feature]] : [];
});
export const unsupportedCssFunctions = unsupportedAmong(cssFunctions, cssFunctions);

const interfaces = Object.entries({ ...data.api, ...data.javascript.builtins });
const membersOf = (some) => some.flatMap(([, each]) => partsOf(each)).filter(([, member]) => member.__compat);

export const unsupportedDomMethods = unsupportedAmong(
  membersOf(interfaces.filter(([name]) => DOM_INTERFACES.test(name))),
  membersOf(interfaces),
).filter((name) => /^[a-z][a-zA-Z]*$/.test(name));

export const unsupportedStaticMembers = interfaces.flatMap(([object, each]) => partsOf(each)
  .filter(([name, member]) => name.endsWith("_static") && !isSupported(member))
  .map(([name]) => ({ object, property: name.replace(/_static$/, "") })));
