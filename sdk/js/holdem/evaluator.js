// Hand strength as the arena works it out, for where there is no arena to ask.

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

/** @type {(hands: readonly (readonly string[])[], board: readonly string[]) => number[]} */
export function strengths(hands, board) {
  checkRange(hands.length, 0, 1326, "hands");
  const table = boardPlaces(board);
  return hands
    .map(handPlaces)
    .map((hand) => (hand.some((card) => table.includes(card)) ? 0 : valueOf(table.concat(hand))));
}

/** @type {(hole: readonly string[]) => number[]} */
export function handPlaces(hole) {
  if (hole.length !== 2) throw new RangeError(`a hand has 2 hole cards, not ${hole.length}`);
  return placesInDeck(hole);
}

/** @type {(board: readonly string[]) => number[]} */
export function boardPlaces(board) {
  checkRange(board.length, 0, 5, "board cards");
  return placesInDeck(board);
}

/** @type {(number: number, least: number, most: number, what: string) => void} */
export function checkRange(number, least, most, what) {
  if (!Number.isInteger(number) || number < least || number > most) {
    throw new RangeError(`${what} must be from ${least} to ${most}, not ${number}`);
  }
}

/** @type {(cards: readonly string[]) => number[]} */
export function placesInDeck(cards) {
  return cards.map((card, index) => {
    if (!DECK.includes(card)) throw new RangeError(`${card} is not a card such as "As" or "Td"`);
    if (cards.indexOf(card) < index) throw new RangeError(`${card} is given twice`);
    return DECK.indexOf(card);
  });
}

/** @type {(cards: number[]) => number} */
export function valueOf(cards) {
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
