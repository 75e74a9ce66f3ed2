// Raises with hands well above the table's average, and calls when the pot pays for it.

import { CALL, equity, log, run } from "./holdem/index.js";

/** @import { Action, View } from "./holdem/index.js" */

const SAMPLES = 300;
const BLUFF_RATE = 0.1;

/** One instance plays one game. Add `gameStart(game)` or `handEnd(hand)` to keep notes on the others. */
export class MyBot {
  /**
   * @param {View} view
   * @returns {Action}
   */
  act(view) {
    const opponents = view.opponents.length;
    const { share } = equity(view.hole, view.board, opponents, SAMPLES);
    log(`${view.hole.join(" ")} has ${Math.round(share * 100)}% against ${opponents}`);

    // That share is against random cards, and each raise says that someone holds better.
    const thisStreet = view.moves.filter((move) => move.street === view.street);
    const raises = thisStreet.filter((move) => move.action.kind === "raise").length;
    const average = 1 / (opponents + 1);
    const potAfterCall = view.pot + view.toCall;
    const bet = view.raiseOrCall(view.me.bet + view.toCall + (potAfterCall * 2) / 3);

    if (share > average * (1.3 + 0.25 * raises)) return bet;
    if (view.toCall === 0 && opponents === 1 && Math.random() < BLUFF_RATE) return bet;
    if (view.toCall > 0 && share * 0.75 ** raises > view.toCall / potAfterCall) return CALL;
    return view.checkOrFold();
  }
}

run(MyBot, import.meta);
