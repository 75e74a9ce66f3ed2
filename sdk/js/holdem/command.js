// Playing in Node.js, over standard input and output, as a command bot.

import { Buffer } from "node:buffer";
import { randomInt } from "node:crypto";
import { readSync, realpathSync, writeSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import { format } from "node:util";

import { seedRandom } from "./random.js";
import { crashReport, session } from "./session.js";

const chunk = Buffer.alloc(1 << 16);
const pause = new Int32Array(new SharedArrayBuffer(4));
let unread = "";

/**
 * Plays each game with a fresh instance of the class, unless the module was only imported, as by a test.
 * @param {new () => import("./session.js").Bot} BotClass
 * @param {ImportMeta} module The caller's `import.meta`.
 */
export function run(BotClass, module) {
  if (!module?.url) throw new TypeError("run takes the class and import.meta: run(MyBot, import.meta)");
  if (!isMain(fileURLToPath(module.url))) return;
  claimStdout();
  // Otherwise each wait for the arena is a nap of a millisecond. Node.js has no public way to ask this.
  Reflect.get(process.stdin, "_handle")?.setBlocking?.(true);
  if (isatty(0)) log("This bot waits for the arena's messages. README.md says how to play it.");
  try {
    const handle = session(BotClass, (query) => {
      write(1, `${query}\n`);
      return readLine() ?? process.exit();
    });
    for (let line; (line = readLine()) !== undefined; ) {
      const reply = handle(line);
      if (reply !== undefined) write(1, `${reply}\n`);
    }
  } catch (error) {
    log(crashReport(error));
    process.exit(1);
  }
}

/**
 * Adds a line to the bot's file in the run's `logs` folder. In the arena, `console.log` does so too.
 * @param {...unknown} values
 */
export function log(...values) {
  write(2, `${format(...values)}\n`);
}

/** @type {(path: string) => boolean} */
function isMain(path) {
  // Node.js also takes a script without its extension.
  return [process.argv[1], `${process.argv[1]}.js`].some((script) => {
    try {
      return realpathSync(script) === realpathSync(path);
    } catch {
      return false;
    }
  });
}

/** Keeps the real output for replies. The streams would hold text back, as the event loop never turns. */
function claimStdout() {
  process.stdout.write = process.stderr.write = (/** @type {string | Uint8Array} */ text) => {
    write(2, text);
    return true;
  };
}

/** @returns {string | undefined} Nothing once the input has ended. */
function readLine() {
  while (!unread.includes("\n")) {
    const length = patiently(() => readSync(0, chunk));
    if (length === 0) return undefined;
    unread += chunk.toString("utf8", 0, length);
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
}

/** @type {(descriptor: number, text: string | Uint8Array) => void} */
function write(descriptor, text) {
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(descriptor, bytes, done));
}

/**
 * Node.js makes its pipes non-blocking, so a transfer may have to be tried again.
 * @type {(transfer: () => number) => number}
 */
function patiently(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

// Until a game starts, `Math.random` differs from run to run, as scripts that import the kit expect.
seedRandom(randomInt(2 ** 47));

// A bot may print before it calls `run`. Tests and other scripts that import the kit keep their output.
if (basename(process.argv[1] ?? "") === "bot.js") claimStdout();
