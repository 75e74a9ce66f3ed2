// Makes a component of a JavaScript bot: node build.js BOT_FOLDER, in a scratch folder that holds bot.wit.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";

import { componentize } from "@bytecodealliance/componentize-js";
import { decode } from "@jridgewell/sourcemap-codec";
import * as esbuild from "esbuild";

import { useFasterBindings } from "./bindings.js";
import { withoutUnicodeProperties } from "./unicode-properties.js";

const folder = process.argv[2];

const ENTRY = `
import ask from "ask";
import { exit } from "wasi:cli/exit@0.2.10";
import { handler } from "./holdem/sandbox.js";
import "./bot.js";
export const handle = handler({ ask, fail: () => exit({ tag: "err" }), locate: holdemLocate });
`;

const UNICODE_ADVICE =
  "The sandbox has \\p{...} only for single characters, in a regular expression that is written out in full, " +
  "such as /\\p{Lu}/u. Write it so, or list the characters, as in [A-Z].";

const EXIT_WIT = "package wasi:cli@0.2.10 { interface exit { exit: func(status: result); } }";

/**
 * Where each part of each line of the bundle came from.
 * @typedef {{ files: string[], lines: [column: number, file: number, line: number][][] }} Origins
 */

/**
 * Puts the author's files and lines into a stack. Its text is also copied into the bundle.
 * @type {(origins: Origins, stack: string) => string}
 */
function locate({ files, lines }, stack) {
  return stack.replace(/^ *(.*)@.*?([^/\n]+):(\d+):(\d+)$\n?/gm, (_, name, source, line, column) => {
    const parts = source === "bundle.js" ? (lines[line - 2] ?? []) : [];
    const part = parts.findLast(([start]) => start < column) ?? parts[0];
    if (!part || files[part[1]] === "<stdin>") return "";
    return `    at ${name || "<top level>"} (${files[part[1]]}:${part[2] + 1})\n`;
  });
}

/** @returns {Promise<{ code: string, origins: Origins }>} */
async function bundle() {
  const { outputFiles } = await esbuild.build({
    stdin: { contents: ENTRY, resolveDir: folder },
    absWorkingDir: folder,
    outfile: "bundle.js",
    write: false,
    bundle: true,
    format: "esm",
    conditions: ["holdem-sandbox"],
    external: ["ask", "wasi:*"],
    // The engine has no `import.meta`, and fails without a word where it is used.
    define: { "import.meta": "{}" },
    supported: { "regexp-unicode-property-escapes": false },
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
  });
  const [map, code] = outputFiles.map((file) => file.text);
  const { sources, mappings } = JSON.parse(map);
  const lines = decode(mappings).map((segments) =>
    segments
      .flatMap((segment) => (segment.length === 1 ? [] : [segment]))
      .filter(([, file, line], index, all) => file !== all[index - 1]?.[1] || line !== all[index - 1]?.[2])
      .map(([column, file, line]) => /** @type {[number, number, number]} */ ([column, file, line])),
  );
  return { code: withoutUnicodeProperties(code), origins: { files: sources.map(decodeURIComponent), lines } };
}

/** @type {(message: esbuild.Message) => esbuild.Message} */
function withAdvice(message) {
  if (!message.text.startsWith("Could not resolve") || message.text.includes('".')) return message;
  const text = message.notes.some((note) => note.text.includes("built into node"))
    ? "The sandbox has no Node.js modules. Import data as JSON, or enter a command bot: README.md says how."
    : "Install the package in the bot's folder with npm.";
  return { ...message, notes: [{ text, location: null }] };
}

/** @type {(report: string) => never} */
function refuse(report) {
  writeFileSync(".build-error", /SyntaxError: invalid (class )?property name/.test(report) ? `${report}\n${UNICODE_ADVICE}` : report);
  process.exit(1);
}

const { code, origins } = await bundle().catch(async (/** @type {esbuild.BuildFailure} */ failure) => {
  if (!failure.errors) throw failure;
  refuse((await esbuild.formatMessages(failure.errors.map(withAdvice), { kind: "error" })).join(""));
});

// The table takes one line, which `locate` allows for.
const table = `const holdemOrigins = ${JSON.stringify(origins)};`;
const locator = `function holdemLocate(stack) { return (${locate})(holdemOrigins, stack); }`;
writeFileSync("bundle.js", [table, code, locator].join("\n"));

const world = readFileSync("bot.wit", "utf8").replace("world bot {", "$& import wasi:cli/exit@0.2.10;");
await useFasterBindings();
const { component } = await componentize({
  sourcePath: resolve("bundle.js"),
  witWorld: `${world}\n${EXIT_WIT}`,
  worldName: "bot",
  disableFeatures: ["http", "fetch-event"],
}).catch((/** @type {Error} */ failure) => {
  const thrown = failure.message.match(/^bundle\.js:\d+:\d+ ([^]*?)^Additionally,[^]*?^Stack:\n([^]*)/m);
  if (thrown) refuse(locate(origins, thrown[2]) + thrown[1]);
  // Syntax that esbuild takes and the engine does not has a place, but no stack.
  const unparsed = failure.message.match(/^(bundle\.js:\d+:\d+) (.*?):?$/m);
  refuse(unparsed ? locate(origins, `@${unparsed[1]}`) + unparsed[2] : failure.message);
});
writeFileSync("bot.wasm", component);
