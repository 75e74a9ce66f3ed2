// Turns the arena's messages into calls of a bot, with a fresh bot for each game.

import { CALL, CHECK, FOLD } from "./actions.js";
import { whileAsking } from "./queries.js";
import { seedRandom } from "./random.js";
import { GameStart, HandEnd, View } from "./views.js";

/**
 * A poker player. One instance plays one game, so its fields are its memory for that game.
 * @typedef {object} Bot
 * @property {(game: GameStart) => void} [gameStart] Called before the first hand.
 * @property {(view: View) => import("./actions.js").Action} act Called when the bot is due.
 * @property {(hand: HandEnd) => void} [handEnd] Called after every hand that the bot was dealt into.
 */

/**
 * @param {new () => Bot} BotClass
 * @param {(query: string) => string} ask
 * @param {() => void} [onIgnoredHandEnd]
 * @returns {(line: string) => string | undefined} Takes a message, and gives the reply if it needs one.
 */
export function session(BotClass, ask, onIgnoredHandEnd) {
  if (typeof BotClass !== "function") throw new TypeError("run takes the class and not an instance");
  /** @type {Bot} */
  let bot;
  return (line) => {
    if (line.startsWith('{"type":"hand_end"') && !bot.handEnd) return void onIgnoredHandEnd?.();
    const message = JSON.parse(line);
    if (message.type === "act") return reply(whileAsking(ask, () => bot.act(new View(message))));
    if (message.type === "hand_end") bot.handEnd?.(new HandEnd(message));
    if (message.type === "game_start") {
      seedRandom(message.seed);
      bot = new BotClass();
      bot.gameStart?.(new GameStart(message));
    }
    return undefined;
  };
}

/**
 * @param {import("./actions.js").Action} action
 * @returns {string}
 */
function reply(action) {
  if (action === FOLD) return '{"action":"fold"}';
  if (action === CHECK) return '{"action":"check"}';
  if (action === CALL) return '{"action":"call"}';
  if (typeof action?.kind !== "string") {
    const given = action instanceof Promise ? "a promise" : JSON.stringify(action);
    throw new TypeError(`act must return an action, such as CALL or raiseTo(100), not ${given}`);
  }
  return JSON.stringify({ action: action.kind, to: action.to });
}

/**
 * The stack comes first, since the arena quotes a bot's last line as its fault.
 * @param {unknown} error
 * @param {(stack: string) => string} [locate]
 * @returns {string}
 */
export function crashReport(error, locate = (stack) => stack) {
  if (!(error instanceof Error)) return `Uncaught ${JSON.stringify(error)}`;
  const frames = locate(error.stack ?? "").split("\n").filter((line) => /^\s+at .*:\d+\)?$/.test(line));
  const own = frames.filter((frame) => !/node:|holdem[\\/]\w+\.js:/.test(frame)).slice(0, 30);
  const report = [...own, `${error.name}: ${error.message}`].join("\n");
  return error.cause ? `${crashReport(error.cause, locate)}\nThat led to another error:\n${report}` : report;
}
