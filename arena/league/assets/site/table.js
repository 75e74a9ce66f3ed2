// Draws the frames that the arena has worked out onto a poker table. It knows no rule of poker.
/* exported pokerTable */
"use strict";

/**
 * The table at one moment. Lists are in player order.
 * @typedef {object} Frame
 * @property {string | null} heading
 * @property {string} words
 * @property {number} board How many of its cards are out.
 * @property {number | null} actor
 * @property {number[]} stacks
 * @property {number[]} bets
 * @property {[string, number][]} pots
 * @property {string[]} marks
 * @property {boolean[]} folded
 * @property {boolean[]} shown
 * @property {string[]} equities
 */

const pokerTable = {
  /**
   * Each frame comes with only what has changed.
   * @param {Partial<Frame>[]} changes
   */
  frames(changes) {
    /** @type {Frame[]} */
    const frames = [];
    for (const change of changes) frames.push(/** @type {Frame} */ ({ ...frames.at(-1), ...change }));
    return frames;
  },

  /**
   * @param {Frame} frame
   * @param {number} viewer The player whose view is shown, or -1 for all cards.
   */
  draw(frame, viewer) {
    const chips = (/** @type {number} */ amount) => amount.toLocaleString("en");
    document.querySelectorAll(".seat").forEach((seat, player) => {
      const write = (/** @type {string} */ part, /** @type {string} */ text) => seat.querySelector(part)?.replaceChildren(...(text ? [text] : []));
      const isFaceUp = viewer < 0 || viewer === player || frame.shown[player];
      seat.classList.toggle("acting", frame.actor === player);
      seat.classList.toggle("folded", frame.folded[player]);
      for (const card of seat.querySelectorAll(".card")) {
        card.classList.toggle("down", !isFaceUp);
        card.ariaHidden = String(!isFaceUp);
      }
      write(".stack", chips(frame.stacks[player]));
      write(".bet", frame.bets[player] > 0 ? chips(frame.bets[player]) : "");
      write(".deed", frame.marks[player]);
      // An equity depends on every card, so it would tell a player too much.
      write(".equity", viewer < 0 ? frame.equities[player] : "");
    });
    document.querySelectorAll(".board .card").forEach((card, index) => card.toggleAttribute("hidden", index >= frame.board));
    const pots = frame.pots.map(([name, amount]) => Object.assign(document.createElement("li"), { textContent: `${name}: ${chips(amount)}` }));
    document.querySelector(".pots")?.replaceChildren(...pots);
    document.querySelector(".caption")?.replaceChildren([frame.heading, frame.words].filter(Boolean).join(": "));
  },

  /**
   * Space plays, whichever button was pressed last. Enter still presses that button.
   * @param {Record<string, (() => void) | undefined>} deeds By key.
   */
  onKeys(deeds) {
    const deedOf = (/** @type {KeyboardEvent} */ event) => (event.altKey || event.ctrlKey || event.metaKey ? undefined : deeds[event.key]);
    addEventListener("keydown", (event) => {
      const deed = deedOf(event);
      if (deed) event.preventDefault();
      deed?.();
    });
    // Firefox presses a button when the key comes up.
    addEventListener("keyup", (event) => deedOf(event) && event.preventDefault());
  },
};
