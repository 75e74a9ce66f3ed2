// All that a Texas Hold'em bot needs: write a class with an `act` method, and pass it to `run`.

export { ALL_IN, CALL, CHECK, FOLD, raiseTo } from "./actions.js";
export { DECK, rank, suit } from "./cards.js";
export { equity, rangeEquity, strength, strengths } from "./queries.js";
export { HANDS, rangeWeights } from "./ranges.js";
export { GameStart, HandEnd, View } from "./views.js";
export { log, run } from "#transport";

/** @typedef {import("./actions.js").Action} Action */
/** @typedef {import("./actions.js").Move} Move */
/** @typedef {import("./actions.js").Street} Street */
/** @typedef {import("./queries.js").Equity} Equity */
/** @typedef {import("./queries.js").Range} Range */
/** @typedef {import("./queries.js").RangeEquity} RangeEquity */
/** @typedef {import("./queries.js").Strength} Strength */
/** @typedef {import("./session.js").Bot} Bot */
/** @typedef {import("./views.js").Outcome} Outcome */
/** @typedef {import("./views.js").Player} Player */
