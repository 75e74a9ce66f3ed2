// What players do in a hand.

/** @typedef {"preflop" | "flop" | "turn" | "river"} Street */

/**
 * A bot's answer: `FOLD`, `CHECK`, `CALL`, `ALL_IN` or `raiseTo(total)`.
 * @typedef {object} Action
 * @property {"fold" | "check" | "call" | "raise" | "all_in"} kind
 * @property {number} [to] A raise's total for the street.
 */

/**
 * An action as it was played: never `ALL_IN`, and a call only if it cost chips.
 * @typedef {object} Move
 * @property {Street} street
 * @property {number} player The player's position, from 1.
 * @property {Action} action
 */

/** @type {Action} */
export const FOLD = Object.freeze({ kind: "fold" });
/** @type {Action} */
export const CHECK = Object.freeze({ kind: "check" });
/** @type {Action} */
export const CALL = Object.freeze({ kind: "call" });
/** @type {Action} */
export const ALL_IN = Object.freeze({ kind: "all_in" });

/** @type {Street[]} */
const STREETS = ["preflop", "flop", "turn", "river"];
/** @type {Record<string, Action>} */
const BY_LETTER = { f: FOLD, x: CHECK, c: CALL };

/**
 * A bet or raise. `View.raiseOrCall` makes one that is sure to be legal.
 * @param {number} total For the street.
 * @returns {Action}
 */
export function raiseTo(total) {
  return { kind: "raise", to: total };
}

/**
 * @param {string} text A hand's actions, such as "3r60 1c 2c/1x".
 * @returns {Move[]}
 */
export function parseMoves(text) {
  return text.split("/").flatMap((tokens, index) =>
    tokens
      .split(" ")
      .filter(Boolean)
      .map((token) => {
        const total = token.split("r")[1];
        const action = total ? raiseTo(Number(total)) : BY_LETTER[token.slice(-1)];
        return { street: STREETS[index], player: parseInt(token, 10), action };
      }),
  );
}
