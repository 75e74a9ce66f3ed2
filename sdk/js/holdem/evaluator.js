// The arena's answers to queries, to the last digit, for where there is no arena to ask.

import { DECK } from "./cards.js";

const CATEGORIES = [
  "high card",
  "pair",
  "two pair",
  "three of a kind",
  "straight",
  "flush",
  "full house",
  "four of a kind",
  "straight flush",
];
const RANK_BITS = 13;

/**
 * @param {readonly string[]} cards
 * @returns {import("./queries.js").Strength}
 */
export function strength(cards) {
  checkRange(cards.length, 1, 7, "cards");
  const value = valueOf(placesInDeck(cards));
  return { value, category: CATEGORIES[value >> (2 * RANK_BITS)] };
}

/**
 * @param {readonly string[]} hole
 * @param {readonly string[]} board
 * @param {number} opponents
 * @param {number} samples
 * @param {number} seed
 * @returns {import("./queries.js").Equity}
 */
export function equity(hole, board, opponents, samples, seed) {
  if (hole.length !== 2) throw new RangeError(`a hand has 2 hole cards, not ${hole.length}`);
  checkRange(board.length, 0, 5, "board cards");
  checkRange(opponents, 1, 9, "opponents");
  checkRange(samples, 1, 1_000_000, "samples");
  checkRange(seed, 0, Number.MAX_SAFE_INTEGER, "seed");
  const dealt = placesInDeck([...hole, ...board]);
  const deck = [...DECK.keys()].filter((card) => !dealt.includes(card));
  const below = pcg64(seed);
  const toCome = 5 - board.length;
  const bestWith = Array(opponents + 1).fill(0);
  for (let sample = 0; sample < samples; sample++) {
    for (let top = 0; top < toCome + 2 * opponents; top++) {
      const chosen = top + below(deck.length - top);
      [deck[top], deck[chosen]] = [deck[chosen], deck[top]];
    }
    const table = dealt.slice(2).concat(deck.slice(0, toCome));
    const mine = valueOf(table.concat(dealt[0], dealt[1]));
    const theirs = Array.from({ length: opponents }, (_, index) =>
      valueOf(table.concat(deck[toCome + 2 * index], deck[toCome + 2 * index + 1])),
    );
    if (mine >= Math.max(...theirs)) bestWith[theirs.filter((value) => value === mine).length]++;
  }
  const pots = bestWith.reduce((sum, deals, others) => sum + (1 / (others + 1)) * deals, 0);
  const ties = bestWith.slice(1).reduce((sum, deals) => sum + deals);
  return { share: pots / samples, win: bestWith[0] / samples, tie: ties / samples };
}

/** @type {(number: number, least: number, most: number, what: string) => void} */
function checkRange(number, least, most, what) {
  if (!Number.isInteger(number) || number < least || number > most) {
    throw new RangeError(`${what} must be from ${least} to ${most}, not ${number}`);
  }
}

/** @type {(cards: readonly string[]) => number[]} */
function placesInDeck(cards) {
  return cards.map((card, index) => {
    if (!DECK.includes(card)) throw new RangeError(`${card} is not a card such as "As" or "Td"`);
    if (cards.indexOf(card) < index) throw new RangeError(`${card} is given twice`);
    return DECK.indexOf(card);
  });
}

/** @type {(cards: number[]) => number} */
function valueOf(cards) {
  const suits = [0, 0, 0, 0];
  for (const card of cards) suits[card & 3] |= 1 << (card >> 2);
  const [c, d, h, s] = suits;
  const ranks = c | d | h | s;
  const pairs = (c & d) | (h & s) | ((c | d) & (h | s));
  const trips = highest(1, (c & d & (h | s)) | (h & s & (c | d)));
  const quads = c & d & h & s;
  // Seven cards that hold a flush have no room for a full house or four of a kind.
  const flush = suits.find((suited) => count(suited) >= 5);
  if (flush) return straightTop(flush) ? packed(8, straightTop(flush), 0) : packed(5, highest(5, flush), 0);
  if (quads) return packed(7, quads, highest(1, ranks ^ quads));
  if (trips && pairs !== trips) return packed(6, trips, highest(1, pairs ^ trips));
  if (straightTop(ranks)) return packed(4, straightTop(ranks), 0);
  if (trips) return packed(3, trips, highest(2, ranks ^ trips));
  const best = highest(2, pairs);
  return packed(count(best), best, highest(5 - 2 * count(best), ranks ^ best));
}

/** @type {(category: number, made: number, kickers: number) => number} */
function packed(category, made, kickers) {
  return (((category << RANK_BITS) | made) << RANK_BITS) | kickers;
}

/** @type {(ranks: number) => number} */
function count(ranks) {
  return ranks && 1 + count(ranks & (ranks - 1));
}

/** @type {(wanted: number, ranks: number) => number} */
function highest(wanted, ranks) {
  for (let extra = count(ranks) - wanted; extra > 0; extra--) ranks &= ranks - 1;
  return ranks;
}

/** @type {(ranks: number) => number} */
function straightTop(ranks) {
  const run = (ranks << 1) | (ranks >> 12); // The ace also counts below the two.
  return highest(1, run & (run >> 1) & (run >> 2) & (run >> 3) & (run >> 4)) << 3;
}

/**
 * @param {number} seed
 * @returns {(bound: number) => number} Draws a number below `bound`, each equally likely.
 */
function pcg64(seed) {
  const multiplier = 0x2360ed051fc65da44385df649fccf645n;
  const increment = 0x14057b7ef767814f5851f42d4c957f2dn;
  let state = (BigInt(seed) + increment) * multiplier + increment;
  return (bound) => {
    for (;;) {
      state = BigInt.asUintN(128, state * multiplier + increment);
      const [word, turn] = [BigInt.asUintN(64, (state >> 64n) ^ state), state >> 122n];
      const product = BigInt.asUintN(64, (word >> turn) | (word << (64n - turn))) * BigInt(bound);
      if (BigInt.asUintN(64, product) >= 2n ** 64n % BigInt(bound)) return Number(product >> 64n);
    }
  };
}
