// Fails if the pages use anything that Chromium 79 lacks, as in smart TVs from 2022 and 2023.
//
//   node .ci/old-browsers.mjs [FOLDER]      by default server/static
//
// ESLint checks the language. Web APIs and CSS are looked up in MDN's compatibility data.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { Linter } from "eslint";
import esX from "eslint-plugin-es-x";
import postcss from "postcss";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const CHROMIUM = 79;
const PHONE_SHEETS = ["play.css", "mending.css", "sheets.css"]; // no TV loads these
// Newer, but used only where a test for them has passed.
const GUARDED = ["audioSession", "canShare", "share", "wakeLock"];
// Newer, but only decoration. flex_gap.js stands in for `gap` in a flex box.
const HARMLESS = ["accent-color", "color-scheme", "text-wrap", "scrollbar-width", "scrollbar-color", ":focus-visible"];
// Without types, a member can only be told by its name. These are the objects that pages hold.
const HELD = /^(Element|HTML\w*Element|Node|Document|Window|Navigator|Crypto|AbortSignal|URL\w*|Response|Blob|Event\w*|Animation)$/;

function isMissing(feature) {
  if (!feature?.__compat) return false;
  const works = ({ version_added: added, version_removed: removed, prefix, alternative_name: alias, flags }) =>
    !prefix && !alias && !flags && parseFloat(String(added).replace("≤", "")) <= CHROMIUM && !(parseFloat(removed) <= CHROMIUM);
  return ![feature.__compat.support.chrome].flat().some(works);
}

function missingMembers() {
  const [missing, present] = [new Set(), new Set(GUARDED)];
  for (const [owner, members] of [...Object.entries(mdn.api), ...Object.entries(mdn.javascript.builtins)]) {
    for (const [key, member] of Object.entries(members)) {
      const name = key.replace(/_static$/, "");
      if (!isMissing(member)) present.add(name);
      else if (HELD.test(owner) && member.__compat.status?.standard_track) missing.add(name);
    }
  }
  return [...missing].filter((name) => !present.has(name));
}

const newer = `is newer than Chromium ${CHROMIUM}`;
const language = esX.configs["flat/restrict-to-es2019"].rules;
const scripts = {
  plugins: { "es-x": esX },
  languageOptions: { ecmaVersion: "latest", sourceType: "module" },
  settings: { "es-x": { aggressive: true } }, // or it would pass `.at()` on a value of unknown type
  rules: {
    // Iterators' and sets' new methods share their names with arrays' old ones.
    ...Object.fromEntries(Object.entries(language).map(([rule, level]) => [rule, /iterator-prototype/.test(rule) ? [level, { aggressive: false }] : level])),
    ...Object.fromEntries(
      ["bigint", "dynamic-import", "export-ns-from", "global-this", "import-meta", "promise-all-settled", "string-prototype-matchall"]
        .map((older) => [`es-x/no-${older}`, "off"]),
    ),
    "no-restricted-globals": ["error", ...Object.keys(mdn.api).filter((name) => isMissing(mdn.api[name])).map((name) => ({ name, message: `It ${newer}.` }))],
    "no-restricted-properties": ["error", ...missingMembers().map((property) => ({ property, message: `It ${newer}.` }))],
  },
};
const oldest = { languageOptions: { ecmaVersion: 5, sourceType: "script" } };

function scriptFaults(file, text) {
  const config = basename(file) === "old_browser.js" ? oldest : scripts;
  return new Linter().verify(text, config).map(({ line, message }) => [line, message]);
}

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const functions = { ...types.color, ...types.image, ...types.gradient, ...types["basic-shape"], ...types };
const NEW_UNITS = /\d([dsl]v(?:h|w|i|b|min|max)|cq(?:h|w|i|b|min|max)|r?lh|v[ib])\b/g;
const found = (text, pattern) => [...text.replace(/"[^"]*"|'[^']*'/g, "").matchAll(pattern)].map((match) => match[1]);

function missingInValue({ prop, value }) {
  return [
    ...found(value, NEW_UNITS),
    ...found(value, /([\w-]+)\(/g).filter((name) => name !== "url" && isMissing(functions[name])),
    ...found(value, /(?<![\w-])([a-z][a-z-]*)(?![\w(-])/g).filter((word) => isMissing(properties[prop]?.[word])),
  ];
}

function missingInDeclaration(declaration) {
  const { prop, parent } = declaration;
  if (HARMLESS.includes(prop)) return [];
  if (isMissing(properties[prop])) return [prop];
  // An old browser drops what it cannot read, and keeps an earlier value of the same property.
  const earlier = parent.nodes.slice(0, parent.index(declaration));
  return earlier.some((other) => other.prop === prop && !missingInValue(other).length) ? [] : missingInValue(declaration);
}

function missingInRule({ selector, selectors: list, parent }) {
  return [
    // One unknown selector drops the whole rule, so a harmless one must stand alone.
    ...found(selector, /(:[a-z-]+)/g).filter((name) => isMissing(selectors[name.slice(1)]) && !(HARMLESS.includes(name) && list.length === 1)),
    ...found(selector, /(:not\([^)]*(?:[ ,>+~]|[\w\]][.#:[])[^)]*\))/g),
    ...(parent.type === "rule" ? ["nesting"] : []),
  ];
}

const missingInAtRule = ({ name, params }) => [...(isMissing(atRules[name]) ? [`@${name}`] : []), ...(name === "media" ? found(params, /([<>]=?)/g) : [])];

function sheetFaults(file, text) {
  const faults = [];
  const checks = { decl: missingInDeclaration, rule: missingInRule, atrule: missingInAtRule, comment: () => [] };
  postcss.parse(text, { from: file }).walk((node) => {
    faults.push(...checks[node.type](node).map((what) => [node.source.start.line, `${what} ${newer}.`]));
  });
  return faults;
}

const folder = process.argv[2] ?? "server/static";
const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(js|css)$/.test(file) && !PHONE_SHEETS.includes(basename(file)));
const faults = files.map((file) => join(folder, file)).flatMap((file) => {
  const check = file.endsWith(".js") ? scriptFaults : sheetFaults;
  return check(file, readFileSync(file, "utf8")).map(([line, message]) => `${file}:${line}: ${message}`);
});
console.log(faults.length ? faults.join("\n") : `${files.length} files use nothing newer than Chromium ${CHROMIUM}.`);
process.exitCode = faults.length || !files.length ? 1 : 0;
