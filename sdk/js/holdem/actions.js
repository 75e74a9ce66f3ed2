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
/** @type {Record<string, { player: number, action: Action } | undefined>} Each move such as "3f". */
const WITHOUT_AMOUNT = {};
for (const [letter, action] of Object.entries({ f: FOLD, x: CHECK, c: CALL })) {
  for (let player = 1; player <= 10; player++) WITHOUT_AMOUNT[player + letter] = { player, action };
}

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
  /** @type {Move[]} */
  const moves = [];
  const streets = text.split("/");
  for (let index = 0; index < streets.length; index++) {
    const street = STREETS[index];
    const tokens = streets[index].split(" ");
    for (let nth = 0; nth < tokens.length; nth++) {
      const token = tokens[nth];
      const known = WITHOUT_AMOUNT[token];
      if (known !== undefined) {
        moves.push({ street, player: known.player, action: known.action });
      } else if (token !== "") {
        const parts = token.split("r");
        moves.push({ street, player: +parts[0], action: { kind: "raise", to: +parts[1] } });
      }
    }
  }
  return moves;
}
