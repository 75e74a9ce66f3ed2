// Cards, which are strings such as "As" or "Td".

const RANKS = "23456789TJQKA";

/** @type {readonly string[]} */
export const DECK = Object.freeze([...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit)));

/**
 * @param {string} card
 * @returns {number} From 2 to 14, which is the ace.
 */
export function rank(card) {
  return RANKS.indexOf(card[0]) + 2;
}

/**
 * @param {string} card
 * @returns {string} One of "c", "d", "h" and "s".
 */
export function suit(card) {
  return card[1];
}
