// What a bot is shown: at the start of a game, when it is due, and after each hand.

import { CALL, CHECK, FOLD, parseMoves, raiseTo } from "./actions.js";

/** @import { Action, Move, Street } from "./actions.js" */

/**
 * One player in a `View`.
 * @typedef {object} Player
 * @property {number} position From 1, clockwise from the first seat left of the button.
 * @property {number} id The same for the whole game, and drawn anew for the next.
 * @property {number} stack Chips not yet bet. Zero means all in.
 * @property {number} bet Chips bet on this street, blinds included.
 * @property {boolean} folded
 */

/**
 * One player in a `HandEnd`.
 * @typedef {object} Outcome
 * @property {number} position
 * @property {number} id
 * @property {number} stack After the hand.
 * @property {number} net Chips won, or lost if negative.
 * @property {string[] | null} shown The player's cards, if they were shown.
 */

/** The game that is about to start. */
export class GameStart {
  /** @param {Record<string, any>} message */
  constructor(message) {
    /** @type {"tournament" | "cash"} */
    this.format = message.format;
    /** @type {"no-limit" | "pot-limit" | "fixed-limit"} */
    this.betting = message.betting;
    /** @type {number} Your `Player.id` in this game. */
    this.id = message.id;
    /** @type {number} The whole field in a tournament, or your table in cash. */
    this.entrants = message.entrants;
    /** @type {number[]} Prize points by place. Empty in cash. */
    this.payouts = message.payouts;
    /** @type {number} The seed of your randomness. `Math.random` already follows it. */
    this.seed = message.seed;
    /** @type {Record<string, any>} This entrant's parameters, as in `game.params.bluff ?? 0.1`. */
    this.params = message.params ?? {};
    /** @type {number | undefined} What your fuel bank held when this was sent, if you have one. */
    this.fuelLeft = message.fuel_left;
  }
}

/**
 * What `View` and `HandEnd` share.
 * @template {Player | Outcome} P
 */
class Hand {
  /** @type {string} */
  #actions;
  /** @type {Move[] | undefined} */
  #moves;

  /** @param {Record<string, any>} message */
  constructor(message) {
    /** @type {string} The hand's id in the run's files. */
    this.hand = message.hand;
    /** @type {number} Your position, from 1. */
    this.you = message.you;
    /** @type {string[]} */
    this.hole = message.hole;
    /** @type {string[]} */
    this.board = message.board;
    /** @type {P[]} Everyone dealt in, in order of position. The last has the button. */
    this.players = message.players;
    for (let index = message.players.length; index > 0; index--) message.players[index - 1].position = index;
    /** @type {number | undefined} What your fuel bank held when this was sent, if you have one. */
    this.fuelLeft = message.fuel_left;
    this.#actions = message.actions;
  }

  /** @returns {P} Your own entry in `players`. */
  get me() {
    return this.players[this.you - 1];
  }

  /** @returns {Move[]} The hand's actions. Blinds and antes are not actions. */
  get moves() {
    return (this.#moves ??= parseMoves(this.#actions));
  }
}

/**
 * All that the player who is due may know about the hand.
 * @extends {Hand<Player>}
 */
export class View extends Hand {
  /** @param {Record<string, any>} message */
  constructor(message) {
    super(message);
    /** @type {Street} */
    this.street = message.street;
    /** @type {number} All chips paid so far, this street's bets included. */
    this.pot = message.pot;
    /** @type {number} What calling costs now, capped by your stack. */
    this.toCall = message.to_call;
    /** @type {number | null} The least total for this street to raise to, unless raising is closed. */
    this.minRaiseTo = message.min_raise_to;
    /** @type {number | null} */
    this.maxRaiseTo = message.max_raise_to;
    /** @type {number} */
    this.smallBlind = message.small_blind;
    /** @type {number} */
    this.bigBlind = message.big_blind;
    /** @type {number} */
    this.ante = message.ante;
    /** @type {number} */
    this.bigBlindAnte = message.big_blind_ante;
    /** @type {boolean} Whether nobody posted the small blind, which makes player 1 the big blind. */
    this.deadSmallBlind = message.dead_small_blind;
    /** @type {number} How many players had chips when this round began, at all of a tournament's tables. */
    this.remaining = message.remaining;
  }

  /** @returns {Player[]} The other players who have not folded. */
  get opponents() {
    // Plain loops, since the sandbox's engine has no compiler and each callback costs.
    const { players, you } = this;
    const opponents = [];
    for (let index = 0; index < players.length; index++) {
      const player = players[index];
      if (!player.folded && player.position !== you) opponents.push(player);
    }
    return opponents;
  }

  /** @returns {Action} A check if that is free, else a fold. */
  checkOrFold() {
    return this.toCall === 0 ? CHECK : FOLD;
  }

  /**
   * @param {number} total
   * @returns {Action} The legal raise nearest to `total`, or a call where raising is closed.
   */
  raiseOrCall(total) {
    if (Number.isNaN(Number(total))) throw new TypeError(`raiseOrCall takes a number, not ${total}`);
    if (this.minRaiseTo === null || this.maxRaiseTo === null) return CALL;
    return raiseTo(Math.round(Math.min(Math.max(total, this.minRaiseTo), this.maxRaiseTo)));
  }
}

/**
 * How a hand ended.
 * @extends {Hand<Outcome>}
 */
export class HandEnd extends Hand {}
