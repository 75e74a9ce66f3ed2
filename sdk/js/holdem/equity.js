// Equity as the arena works it out, step for step, for where there is no arena to ask.

import { DECK } from "./cards.js";
import { boardPlaces, checkRange, handPlaces, placesInDeck, valueOf } from "./evaluator.js";
import { HANDS, rangeWeights } from "./ranges.js";

const COUNTED_DEALS_PER_SAMPLE = 4;
const COLLISIONS_PER_SAMPLE = 50;
const FEW_SAMPLES = 1000;
const LEAST_DEALS = 100;
const COLLIDING = "the ranges need the same cards, so they can never or almost never be dealt together";
const HAND_PLACES = HANDS.map(handPlaces);

/**
 * A hand of a range. Its cards are places in the deck.
 * @typedef {{ cards: number[], weight: number }} Holding
 */

/**
 * At index `n`, the weight of the deals that were won with `n` others. The last is of those that were lost.
 * @typedef {number[]} Tally
 */

/**
 * @param {readonly string[]} hole
 * @param {readonly string[]} board
 * @param {number} opponents
 * @param {number} samples
 * @param {number} seed
 * @returns {import("./queries.js").Equity}
 */
export function equity(hole, board, opponents, samples, seed) {
  checkQuestion(opponents, samples, seed);
  const [own, table] = [handPlaces(hole), boardPlaces(board)];
  const tally = Array(opponents + 2).fill(0);
  for (const cards of deals(undealt([own], table), 5 - table.length + 2 * opponents, samples, seed)) {
    const fullBoard = table.concat(cards.splice(0, 5 - table.length));
    tally[outcome([own, ...Array.from({ length: opponents }, () => cards.splice(0, 2))], fullBoard)]++;
  }
  const { share, win, tie } = figures(tally, false);
  return { share, win, tie };
}

/**
 * @param {readonly import("./queries.js").Range[]} ranges
 * @param {readonly string[]} board
 * @param {number} samples
 * @param {number} seed
 * @returns {import("./queries.js").RangeEquity}
 */
export function rangeEquity(ranges, board, samples, seed) {
  checkQuestion(ranges.length - 1, samples, seed);
  const table = boardPlaces(board);
  const given = ranges.map(holdingsOf);
  const known = given.map((hands) => (hands.length === 1 ? hands[0].cards : []));
  const deck = undealt(known, table);
  const players = given.map((hands, index) => unblocked(index + 1, hands, deck));
  const boards = choose(52 - table.length - 2 * players.length, 5 - table.length);
  if (players.reduce((deals, hands) => deals * hands.length, boards) <= COUNTED_DEALS_PER_SAMPLE * samples) {
    return figures(count(players, table, deck), true);
  }
  const weighted = [...players.entries()].filter(
    ([player, hands]) =>
      known[player].length === 0 &&
      (hands.length < choose(deck.length, 2) || hands.some(({ weight }) => weight < 1)),
  );
  return figures(sample(known, weighted, table, deck, samples, seed), false);
}

/** @type {(opponents: number, samples: number, seed: number) => void} */
function checkQuestion(opponents, samples, seed) {
  checkRange(opponents, 1, 9, "opponents");
  checkRange(samples, 1, 1_000_000, "samples");
  checkRange(seed, 0, Number.MAX_SAFE_INTEGER, "seed");
}

/** @type {(known: number[][], table: number[]) => number[]} */
function undealt(known, table) {
  const dealt = placesInDeck([...known.flat(), ...table].map((card) => DECK[card]));
  return [...DECK.keys()].filter((card) => !dealt.includes(card));
}

/** @type {(range: import("./queries.js").Range) => Holding[]} */
function holdingsOf(range) {
  /** @type {any[]} */
  const items = typeof range === "string" ? rangeWeights(range) : Array.from(/** @type {any} */ (range));
  if (typeof items[0] === "string") return [{ cards: handPlaces(items), weight: 1 }];
  if (items.length !== HANDS.length) throw new RangeError(`a range has 1,326 weights, not ${items.length}`);
  if (!items.every((weight) => Number.isFinite(weight) && weight >= 0)) {
    throw new RangeError("a weight must be a finite number, 0 or more");
  }
  return items.flatMap((weight, index) => (weight > 0 ? [{ cards: HAND_PLACES[index], weight }] : []));
}

/** @type {(number: number, hands: Holding[], deck: number[]) => Holding[]} */
function unblocked(number, hands, deck) {
  if (hands.length === 0) throw new RangeError(`range ${number} has no hands`);
  const left = hands.filter(({ cards }) => hands.length === 1 || cards.every((card) => deck.includes(card)));
  if (left.length === 0) {
    throw new RangeError(`every hand of range ${number} uses a card that is on the board or in another player's hand`);
  }
  const greatest = Math.max(...left.map(({ weight }) => weight));
  return left.map(({ cards, weight }) => ({ cards, weight: weight / greatest }));
}

/** @type {(cards: number, taken: number) => number} */
function choose(cards, taken) {
  return taken === 0 ? 1 : (choose(cards - 1, taken - 1) * cards) / taken;
}

/** @type {(players: Holding[][], table: number[], deck: number[]) => Tally} */
function count(players, table, deck) {
  const totals = Array(players.length + 1).fill(0);
  for (const [holes, weight] of fittingHoles(players)) {
    const held = holes.flat();
    const left = deck.filter((card) => !held.includes(card));
    const counts = totals.map(() => 0);
    for (const board of boardsFrom(table, left)) counts[outcome(holes, board)]++;
    counts.forEach((deals, index) => (totals[index] += deals * weight));
  }
  if (!totals.some(Boolean)) throw new RangeError(COLLIDING);
  return totals;
}

/** @type {(players: Holding[][]) => Generator<[number[][], number]>} */
function* fittingHoles(players) {
  if (players.length === 0) return yield [[], 1];
  for (const [holes, weight] of fittingHoles(players.slice(0, -1))) {
    const held = holes.flat();
    for (const { cards, weight: own } of players[players.length - 1]) {
      if (!cards.some((card) => held.includes(card))) yield [[...holes, cards], weight * own];
    }
  }
}

/** @type {(table: number[], deck: number[]) => Generator<number[]>} */
function* boardsFrom(table, deck) {
  if (table.length === 5) return yield table;
  for (const [index, card] of deck.entries()) yield* boardsFrom([...table, card], deck.slice(index + 1));
}

/**
 * A player who has no cards in `known`, and is not in `weighted`, takes any two cards.
 * @param {number[][]} known
 * @param {[player: number, hands: Holding[]][]} weighted
 * @param {number[]} table
 * @param {number[]} deck
 * @param {number} samples
 * @param {number} seed
 * @returns {Tally}
 */
function sample(known, weighted, table, deck, samples, seed) {
  const below = uniform(pcg64(seed));
  const draws = weighted.map(([player, hands]) => ({ player, draw: drawing(hands, below) }));
  const toCome = 5 - table.length;
  const drawn = toCome + 2 * known.filter((cards) => cards.length === 0).length;
  const tally = Array(known.length + 1).fill(0);
  let deals = 0;
  let collisionsLeft = COLLISIONS_PER_SAMPLE * Math.max(samples, FEW_SAMPLES);
  while (deals < samples && collisionsLeft > 0) {
    const holes = [...known];
    const held = new Set();
    const fit = draws.every(({ player, draw }, index) => {
      holes[player] = draw();
      return held.add(holes[player][0]).add(holes[player][1]).size === 2 * (index + 1);
    });
    if (!fit) {
      collisionsLeft--;
      continue;
    }
    for (let top = 0; top < drawn; top++) {
      const chosen = top + below(deck.length - top);
      [deck[top], deck[chosen]] = [deck[chosen], deck[top]];
    }
    const cards = deck.slice(0, drawn).filter((card) => !held.has(card));
    const board = table.concat(cards.splice(0, toCome));
    const dealt = holes.map((hole) => (hole.length > 0 ? hole : cards.splice(0, 2)));
    tally[outcome(dealt, board)]++;
    deals++;
  }
  if (deals < Math.min(samples, LEAST_DEALS)) throw new RangeError(COLLIDING);
  return tally;
}

/** @type {(hands: Holding[], below: (bound: number) => number) => () => number[]} */
function drawing(hands, below) {
  let sum = 0;
  const totals = hands.map(({ weight }) => (sum += weight));
  return () => {
    const point = (below(2 ** 53) / 2 ** 53) * sum;
    let [first, last] = [0, hands.length - 1];
    while (first < last) {
      const middle = (first + last) >> 1;
      if (totals[middle] <= point) first = middle + 1;
      else last = middle;
    }
    return hands[first].cards;
  };
}

/**
 * At least `count` cards for each sample. One hash picks two of those that are left.
 * @type {(deck: number[], count: number, samples: number, seed: number) => Generator<number[]>}
 */
function* deals(deck, count, samples, seed) {
  const key = pcg64(seed)();
  const [lowKey, highKey] = [Number(key % 2n ** 32n), Number(key >> 32n)];
  for (let sample = 0; sample < samples; sample++) {
    const [dealKey, left] = [mix(sample ^ lowKey) ^ highKey, [...deck]];
    const cards = [];
    for (let pair = 0; 2 * pair < count; pair++) {
      const scaled = (mix(dealKey ^ mix(pair)) >>> 6) * left.length;
      cards.push(left.splice(scaled >>> 26, 1)[0]);
      cards.push(left.splice(((scaled % 2 ** 26) * left.length) >>> 26, 1)[0]);
    }
    yield cards;
  }
}

/** @type {(bits: number) => number} */
function mix(bits) {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * The first player's index in a tally.
 * @type {(holes: number[][], board: number[]) => number}
 */
function outcome(holes, board) {
  const [mine, ...theirs] = holes.map((hole) => valueOf(board.concat(hole)));
  return mine >= Math.max(...theirs) ? theirs.filter((value) => value === mine).length : holes.length;
}

/** @type {(tally: Tally, exact: boolean) => import("./queries.js").RangeEquity} */
function figures(tally, exact) {
  const total = tally.reduce((sum, weight) => sum + weight);
  const won = tally.slice(0, -1);
  /** @type {(ofShare: (share: number) => number) => number} */
  const mean = (ofShare) => won.reduce((sum, weight, others) => sum + ofShare(1 / (others + 1)) * weight, 0) / total;
  const share = mean((part) => part);
  const stderr = exact ? 0 : Math.sqrt(Math.max(mean((part) => part * part) - share * share, 0) / total);
  return { share, win: won[0] / total, tie: mean((part) => Number(part < 1)), stderr, exact };
}

/**
 * @param {() => bigint} nextWord
 * @returns {(bound: number) => number} Draws a number below `bound`, each equally likely.
 */
function uniform(nextWord) {
  return (bound) => {
    for (;;) {
      const product = nextWord() * BigInt(bound);
      if (BigInt.asUintN(64, product) >= 2n ** 64n % BigInt(bound)) return Number(product >> 64n);
    }
  };
}

/** @type {(seed: number) => () => bigint} */
function pcg64(seed) {
  const multiplier = 0x2360ed051fc65da44385df649fccf645n;
  const increment = 0x14057b7ef767814f5851f42d4c957f2dn;
  let state = (BigInt(seed) + increment) * multiplier + increment;
  return () => {
    state = BigInt.asUintN(128, state * multiplier + increment);
    const [word, turn] = [BigInt.asUintN(64, (state >> 64n) ^ state), state >> 122n];
    return BigInt.asUintN(64, (word >> turn) | (word << (64n - turn)));
  };
}
