// Ranges: the hands that a player may hold, each with a weight.

import { DECK, rank } from "./cards.js";

/**
 * All 1,326 hands, in the order of a range's weights.
 * @type {readonly (readonly string[])[]}
 */
export const HANDS = Object.freeze(
  DECK.flatMap((low, place) => DECK.slice(place + 1).map((high) => Object.freeze([low, high]))),
);

/** @type {[RegExp, string][]} */
const PLAIN = [
  [/[♣♧]/g, "c"],
  [/[♦♢]/g, "d"],
  [/[♥♡❤]/g, "h"],
  [/[♠♤]/g, "s"],
  [/[–—−]/g, "-"],
  [/\ufe0e|\ufe0f/g, ""],
];
const PLACES = new Map(DECK.map((card, place) => [card.toUpperCase(), place]));
const ACE = 12;

/**
 * The high rank and the low, from 0 for a two, and "S" for suited, "O" for offsuit or "" for both.
 * @typedef {{ high: number, low: number, kind: string }} HandClass
 */

/**
 * The weight of each of `HANDS` in a range such as "QQ+,AKs,A5s-A2s:0.5".
 * @param {string} text
 * @returns {number[]}
 * @throws {RangeError} If the text is not a range.
 */
export function rangeWeights(text) {
  const weights = Array(HANDS.length).fill(0);
  for (const term of termsOf(text)) {
    const [written, ...number] = term.split(":");
    const weight = number.length > 0 ? weightOf(number.join(":")) : 1;
    const hands = written.replaceAll("10", "T").toUpperCase();
    if (["ANY", "RANDOM", "XX"].includes(hands)) {
      weights.fill(weight);
      continue;
    }
    const pairs = pairsOf(hands);
    if (pairs.length === 0) {
      throw new RangeError(`"${term}" is not part of a range, such as QQ+, AKs, A5s-A2s, KQo:0.5 or AhKh`);
    }
    for (const [high, low] of pairs) weights[(low * (101 - low)) / 2 + high - 1] = weight;
  }
  return weights;
}

/**
 * The terms, without the spaces that may stand around a sign or between the two cards of a hand.
 * @type {(text: string) => string[]}
 */
function termsOf(text) {
  const plain = PLAIN.reduce((plain, [letters, letter]) => plain.replace(letters, letter), text);
  /** @type {string[]} */
  const terms = [];
  for (const word of plain.match(/[^ ,;\t\r\n\xa0]+/g) ?? []) {
    const last = terms.at(-1);
    if (last && (/^[-:+%]/.test(word) || /[-:]$|^(.|10)[cdhs]$/i.test(last))) terms[terms.length - 1] += word;
    else terms.push(word);
  }
  return terms;
}

/** @type {(text: string) => number} */
function weightOf(text) {
  const [, number, percent] = text.match(/^((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)$/i) ?? [];
  const weight = Number(number) / (percent ? 100 : 1);
  if (weight <= 1) return weight;
  throw new RangeError(`"${text}" is not a weight from 0 to 1, such as 0.5, or a percentage, such as 50%`);
}

/**
 * The places in the deck of each hand's cards, the later one first. A bad term has no hands.
 * @type {(term: string) => number[][]}
 */
function pairsOf(term) {
  const [one, other] = [PLACES.get(term.slice(0, 2)), PLACES.get(term.slice(2))];
  if (one !== undefined && other !== undefined && one !== other) {
    return [[Math.max(one, other), Math.min(one, other)]];
  }
  const pairs = [];
  for (const { high, low, kind } of classesOf(term)) {
    for (let first = 4 * high; first < 4 * high + 4; first++) {
      for (let second = 4 * low; second < Math.min(4 * low + 4, first); second++) {
        if (kind !== (first % 4 === second % 4 ? "O" : "S")) pairs.push([first, second]);
      }
    }
  }
  return pairs;
}

/** @type {(term: string) => HandClass[]} */
function classesOf(term) {
  const ends = term.split("-");
  const isAnyKicker = /^[3-9TJQKA]X[SO]?$/.test(term);
  const isOpen = isAnyKicker || (ends.length === 1 && term.endsWith("+"));
  const first = classOf(isAnyKicker ? term.replace("X", "2") : isOpen ? term.slice(0, -1) : ends[0]);
  if (!first || ends.length > 2) return [];
  const { high, low, kind } = first;
  const top = high === low ? { high: ACE, low: ACE, kind } : { high, low: high - 1, kind };
  const last = isOpen ? top : classOf(ends[ends.length - 1]);
  if (!last || last.kind !== kind) return [];
  const lows = Array.from({ length: Math.abs(low - last.low) + 1 }, (_, step) => Math.min(low, last.low) + step);
  if (high === last.high && !lows.includes(high)) return lows.map((kicker) => ({ high, low: kicker, kind }));
  if (high - low !== last.high - last.low) return [];
  return lows.map((lower) => ({ high: lower + high - low, low: lower, kind }));
}

/** @type {(text: string) => HandClass | undefined} */
function classOf(text) {
  if (!/^[2-9TJQKA]{2}[SO]?$/.test(text) || (text[0] === text[1] && text[2])) return undefined;
  const ranks = [rank(text[0]) - 2, rank(text[1]) - 2];
  return { high: Math.max(...ranks), low: Math.min(...ranks), kind: text.slice(2) };
}
