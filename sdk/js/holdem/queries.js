// Hand strength and equity. During a decision the arena works them out, far faster than JavaScript could.

import * as evaluator from "./evaluator.js";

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
  const answer = read(askArena(JSON.stringify({ query: "strength", cards })));
  return { value: answer.strength, category: answer.category };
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
  if (!askArena) return evaluator.equity(hole, board, opponents, samples, seed);
  const answer = read(askArena(JSON.stringify({ query: "equity", hole, board, opponents, samples, seed })));
  return { share: answer.equity, win: answer.win, tie: answer.tie };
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
 * @param {string} line
 * @returns {Record<string, any>}
 */
function read(line) {
  const answer = JSON.parse(line);
  if (answer.error !== undefined) throw new RangeError(answer.error);
  return answer;
}
