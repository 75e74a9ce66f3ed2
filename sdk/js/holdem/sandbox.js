// The inside of a Wasm component. `arena bot build` puts this module in the place of command.js.

import { crashReport, session } from "./session.js";

/** @type {(new () => import("./session.js").Bot) | undefined} */
let registered;

// The engine's own would end the instance without a word.
globalThis.fetch = () => {
  throw new TypeError("A sandboxed bot has no network");
};

/** @param {new () => import("./session.js").Bot} BotClass */
export function run(BotClass) {
  registered = BotClass;
}

/** @param {...unknown} values */
export function log(...values) {
  console.error(...values);
}

/**
 * @param {object} host
 * @param {(query: string) => string} host.ask
 * @param {() => void} host.fail Ends the instance.
 * @param {(stack: string) => string} host.locate Puts the author's files and lines into a stack.
 * @returns {(message: string) => string | undefined} The component's `handle`.
 */
export function handler({ ask, fail, locate }) {
  if (!registered) throw new Error("bot.js never calls run; end it with run(MyBot, import.meta)");
  const handle = session(registered, ask, () => ask('{"query":"skip_hand_end"}'));
  return (message) => {
    try {
      return handle(message);
    } catch (error) {
      log(crashReport(error, locate));
      fail();
      return undefined;
    }
  };
}
