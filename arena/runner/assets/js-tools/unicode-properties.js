// The sandbox's engine has no tables for `\p{...}` in a regular expression. Node.js has, so they are spelled out.

import { runInNewContext } from "node:vm";

/** What esbuild makes of a literal that uses them, and of the same call in the source. */
const CONSTRUCTOR_CALL = /new RegExp\((("|'|`)(?:(?!\2|\$\{)[^\\\n]|\\.)*\2), "([a-z]*[uv][a-z]*)"\)/g;
const LAST_CODE_POINT = 0x10ffff;

/** @type {Map<string, string>} */
const knownRanges = new Map();

/**
 * The same code, line for line, with a class of characters in the place of each property.
 * @type {(code: string) => string}
 */
export function withoutUnicodeProperties(code) {
  return code.replace(CONSTRUCTOR_CALL, (call, literal, _quote, flags) => {
    if (!/\\[pP]\{/.test(literal)) return call;
    try {
      return String(new RegExp(spelledOut(runInNewContext(literal), flags), flags));
    } catch {
      // The engine then reports it, with the author's line.
      return call;
    }
  });
}

/** @type {(pattern: string, flags: string) => string} */
function spelledOut(pattern, flags) {
  let isInClass = false;
  return pattern.replace(/\\[pP]\{[^}]*\}|\\.|[[\]]/gs, (token) => {
    if (token === "[" || token === "]") isInClass = token === "[";
    if (token.length <= 2) return token;
    const ranges = knownRanges.get(token) ?? rangesOf(token);
    knownRanges.set(token, ranges);
    // Only the v flag lets classes nest.
    return isInClass && !flags.includes("v") ? ranges : `[${ranges}]`;
  });
}

/** @type {(property: string) => string} */
function rangesOf(property) {
  const test = new RegExp(property, "u");
  const has = (/** @type {number} */ point) => point <= LAST_CODE_POINT && test.test(String.fromCodePoint(point));
  let ranges = "";
  for (let point = 0; point <= LAST_CODE_POINT; point++) {
    if (!has(point)) continue;
    const first = point;
    while (has(point + 1)) point++;
    ranges += `\\u{${first.toString(16)}}-\\u{${point.toString(16)}}`;
  }
  return ranges;
}
