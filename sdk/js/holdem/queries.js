// Hand strength and equity. During a decision the arena works them out, far faster than JavaScript could.

import * as local from "./equity.js";
import * as evaluator from "./evaluator.js";
import { HANDS } from "./ranges.js";

const MAX_QUERY_BYTES = 512 << 10;

/**
 * How good a hand is. The greater value wins, and equal ones split.
 * @typedef {object} Strength
 * @property {number} value
 * @property {string} category Such as "high card", "two pair" or "straight flush".
 */

/**
 * How a hand fares if no more is bet. Each figure is from 0 to 1.
 * @typedef {object} Equity
 * @property {number} share The mean share of the pot.
 * @property {number} win How often the hand wins alone.
 * @property {number} tie How often it splits the pot.
 */

/**
 * An `Equity` among ranges, with the standard error of its share, and whether every deal was counted.
 * @typedef {Equity & { stderr: number, exact: boolean }} RangeEquity
 */

/**
 * Text such as "QQ+,AKs,A5s-A2s:0.5", the two cards of one hand, or a weight for each of `HANDS`.
 * @typedef {string | readonly string[] | ArrayLike<number>} Range
 */

/** @type {((query: string) => string) | undefined} */
let askArena;

/**
 * The strength of the best five of 1 to 7 cards.
 * @param {readonly string[]} cards
 * @returns {Strength}
 * @throws {RangeError} If the cards are impossible.
 */
export function strength(cards) {
  if (!askArena) return evaluator.strength(cards);
  const answer = answerTo(askArena, { query: "strength", cards });
  return { value: answer.strength, category: answer.category };
}

/**
 * The strength's value of each hand on `board`, or 0 for one that shares a card with it.
 * @param {readonly (readonly string[])[]} hands It is quickest for `HANDS`.
 * @param {readonly string[]} board
 * @returns {number[]}
 * @throws {RangeError} If the cards are impossible.
 */
export function strengths(hands, board) {
  if (!askArena) return evaluator.strengths(hands, board);
  return answerTo(askArena, { query: "strengths", hands: hands === HANDS ? undefined : hands, board }).strengths;
}

/**
 * The equity of `hole` against 1 to 9 random hands, over `samples` random deals.
 * @param {readonly string[]} hole
 * @param {readonly string[]} board
 * @param {number} opponents
 * @param {number} samples
 * @param {number} [seed] Of the deals. It is drawn from `Math.random` unless given.
 * @returns {Equity}
 * @throws {RangeError} If the question is impossible.
 */
export function equity(hole, board, opponents, samples, seed = Math.floor(Math.random() * 2 ** 53)) {
  if (!askArena) return local.equity(hole, board, opponents, samples, seed);
  const answer = answerTo(askArena, { query: "equity", hole, board, opponents, samples, seed, sampler: 2 });
  return { share: answer.equity, win: answer.win, tie: answer.tie };
}

/**
 * The equity of a hand or range against ranges. It is exact if that takes no longer than `samples` random deals.
 * @param {Range} own
 * @param {readonly string[]} board
 * @param {readonly Range[] | string} opponents A range for each of 1 to 9 opponents, such as ["QQ+,AKs"].
 * @param {number} samples
 * @param {number} [seed] Of the deals. It is drawn from `Math.random` unless given.
 * @returns {RangeEquity}
 * @throws {RangeError} If the question is impossible.
 */
export function rangeEquity(own, board, opponents, samples, seed = Math.floor(Math.random() * 2 ** 53)) {
  // JSON would write a typed array as an object.
  const ranges = [own]
    .concat(opponents)
    .map((range) => (ArrayBuffer.isView(range) ? Array.from(/** @type {Float64Array} */ (range)) : range));
  if (!askArena) return local.rangeEquity(ranges, board, samples, seed);
  const answer = answerTo(askArena, { query: "range_equity", ranges, board, samples, seed });
  return { share: answer.equity, win: answer.win, tie: answer.tie, stderr: answer.stderr, exact: answer.exact };
}

/**
 * Sends the queries of `decide` to the arena.
 * @template T
 * @param {(query: string) => string} ask
 * @param {() => T} decide
 * @returns {T}
 */
export function whileAsking(ask, decide) {
  askArena = ask;
  try {
    return decide();
  } finally {
    askArena = undefined;
  }
}

/**
 * @param {(query: string) => string} ask
 * @param {object} query
 * @returns {Record<string, any>}
 */
function answerTo(ask, query) {
  const line = JSON.stringify(query);
  if (line.length > MAX_QUERY_BYTES) throw new RangeError("a query may be at most 512 KiB long");
  const answer = JSON.parse(ask(line));
  if (answer.error !== undefined) throw new RangeError(answer.error);
  return answer;
}
