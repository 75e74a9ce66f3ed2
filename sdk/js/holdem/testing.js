// Situations to put to a bot in its tests.

import { seedRandom } from "./random.js";
import { View } from "./views.js";

export { seedRandom };

/**
 * A no-limit decision on the button, such as `view("As Kd", "Qs Js 2h", { toCall: 50 })`. Stacks are 1,000.
 * @param {string} hole
 * @param {string} [board]
 * @param {object} [options]
 * @param {number} [options.opponents]
 * @param {number} [options.pot]
 * @param {number} [options.toCall] The first player's bet.
 * @param {Record<string, unknown>} [options.fields] Replace those of the `act` message.
 * @returns {View}
 */
export function view(hole, board = "", { opponents = 1, pot = 100, toCall = 0, fields = {} } = {}) {
  const bets = [toCall, ...Array(opponents).fill(0)];
  const shared = board.split(" ").filter(Boolean);
  const street = Math.max(shared.length - 2, 0);
  const canRaise = toCall < 1000;
  return new View({
    hand: "g1t1h1",
    street: ["preflop", "flop", "turn", "river"][street],
    you: bets.length,
    hole: hole.split(" "),
    board: shared,
    pot,
    to_call: toCall,
    min_raise_to: canRaise ? Math.min(toCall + Math.max(toCall, 20), 1000) : null,
    max_raise_to: canRaise ? 1000 : null,
    small_blind: 10,
    big_blind: 20,
    ante: 0,
    big_blind_ante: 0,
    dead_small_blind: false,
    remaining: bets.length,
    players: bets.map((bet, index) => ({ id: index + 1, stack: 1000 - bet, bet, folded: false })),
    actions: "/".repeat(street) + (toCall ? `1r${toCall}` : ""),
    ...fields,
  });
}
