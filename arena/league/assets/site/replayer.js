// Draws the frames that the arena has worked out. It knows no rule of poker.
"use strict";

/**
 * The table at one moment. Lists are in player order.
 * @typedef {object} Frame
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

{
  const STEP_MS = 1100;

  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** @type {(selector: string, within?: ParentNode) => HTMLElement} */
  const one = (selector, within) => all(selector, within)[0];
  const chips = (/** @type {number} */ amount) => amount.toLocaleString("en");

  // Each frame comes with only what has changed.
  /** @type {Frame[]} */
  const frames = [];
  for (const change of JSON.parse(one(".replayer script").textContent ?? "")) frames.push({ ...frames.at(-1), ...change });

  const seats = all(".seat");
  const places = seats.map((seat) => seat.dataset.place);
  const lines = all(".story li");
  const slider = /** @type {HTMLInputElement} */ (one(".controls input"));
  const chooser = /** @type {HTMLSelectElement} */ (one(".controls select"));
  const playButton = one("[data-do=play]");
  let step = 0;
  /** @type {number | undefined} */
  let timer;

  /**
   * @param {Frame} frame
   * @param {number} player
   * @param {number} viewer -1 when all cards are shown.
   */
  const drawSeat = (frame, player, viewer) => {
    const seat = seats[player];
    const isFaceUp = viewer < 0 || viewer === player || frame.shown[player];
    // The viewer takes the last player's place, which is at the bottom.
    seat.dataset.place = places[(player - viewer - 1 + seats.length) % seats.length];
    seat.classList.toggle("acting", frame.actor === player);
    seat.classList.toggle("folded", frame.folded[player]);
    for (const card of all(".card", seat)) {
      card.classList.toggle("down", !isFaceUp);
      card.ariaHidden = String(!isFaceUp);
    }
    one(".stack", seat).textContent = chips(frame.stacks[player]);
    one(".bet", seat).textContent = frame.bets[player] > 0 ? chips(frame.bets[player]) : "";
    one(".deed", seat).textContent = frame.marks[player];
    // An equity depends on every card, so it would tell a player too much.
    one(".equity", seat).textContent = viewer < 0 ? frame.equities[player] : "";
  };

  const draw = () => {
    const frame = frames[step];
    seats.forEach((_, player) => drawSeat(frame, player, chooser.selectedIndex - 1));
    all(".board .card").forEach((card, index) => (card.hidden = index >= frame.board));
    const pots = frame.pots.map(([name, amount]) => Object.assign(document.createElement("li"), { textContent: `${name}: ${chips(amount)}` }));
    one(".pots").replaceChildren(...pots);
    one(".caption").textContent = lines[step].textContent;
    slider.value = String(step);
    one(".story [aria-current]")?.removeAttribute("aria-current");
    lines[step].setAttribute("aria-current", "step");
    const story = one(".story ol");
    story.scrollTop = lines[step].offsetTop - story.clientHeight / 2;
  };

  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    playButton.textContent = "Play";
  };

  const show = (/** @type {number} */ wanted) => {
    step = Math.max(0, Math.min(wanted, frames.length - 1));
    if (step === frames.length - 1) pause();
    draw();
    try {
      history.replaceState(null, "", `#step=${step}&view=${chooser.selectedIndex}`);
    } catch {
      // Safari refuses too many of these in a row. The address catches up at the next step.
    }
  };

  const jump = (/** @type {number} */ wanted) => {
    pause();
    show(wanted);
  };

  /** @type {Record<string, () => void>} */
  const deeds = {
    start: () => jump(0),
    back: () => jump(step - 1),
    forward: () => jump(step + 1),
    end: () => jump(Infinity),
    play: () => {
      if (timer !== undefined) return pause();
      timer = setInterval(() => show(step + 1), STEP_MS);
      playButton.textContent = "Pause";
      show((step + 1) % frames.length);
    },
  };
  /** @type {Record<string, string | undefined>} */
  const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end", " ": "play" };

  const followAddress = () => {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const within = (/** @type {string} */ name, /** @type {number} */ most) =>
      Math.max(0, Math.min(parseInt(wanted.get(name) ?? "") || 0, most));
    step = within("step", frames.length - 1);
    chooser.selectedIndex = within("view", seats.length);
    draw();
  };

  all("[data-do]").forEach((button) => button.addEventListener("click", deeds[button.dataset.do ?? ""]));
  lines.forEach((line, index) => line.addEventListener("click", () => jump(index)));
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  chooser.addEventListener("change", () => show(step));
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    const deed = keys[event.key];
    const isTheControlsOwn = deed === "play" && event.target instanceof Element && event.target.matches("button, select");
    if (!deed || isTheControlsOwn || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    deeds[deed]();
  });
  one(".controls").hidden = false;
  followAddress();
}
