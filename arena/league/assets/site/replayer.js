// Steps through one hand.
/* global pokerTable */
"use strict";

{
  const STEP_MS = 1100;

  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** @type {(selector: string, within?: ParentNode) => HTMLElement} */
  const one = (selector, within) => all(selector, within)[0];

  const frames = pokerTable.frames(JSON.parse(one(".replayer script").textContent ?? ""));
  const seats = all(".seat");
  const places = seats.map((seat) => seat.dataset.place);
  const lines = all(".story li");
  const slider = /** @type {HTMLInputElement} */ (one(".controls input"));
  // A page that holds only one player's view has no chooser, and that player is at the bottom.
  const chooser = /** @type {HTMLSelectElement | undefined} */ (one(".controls select"));
  const viewer = () => (chooser ? chooser.selectedIndex - 1 : places.indexOf("0"));
  const playButton = one("[data-do=play]");
  let step = 0;
  /** @type {number | undefined} */
  let timer;

  const draw = () => {
    pokerTable.draw(frames[step], viewer());
    // The viewer takes the last player's place, which is at the bottom.
    if (chooser) seats.forEach((seat, player) => (seat.dataset.place = places[(player - viewer() - 1 + seats.length) % seats.length]));
    // A player does not know what comes next.
    lines.forEach((line, index) => (line.hidden = viewer() >= 0 && index > step));
    one(".ending").hidden = viewer() >= 0 && step < frames.length - 1;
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
      history.replaceState(null, "", `#step=${step}&view=${chooser?.selectedIndex ?? 0}`);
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

  const followAddress = () => {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const within = (/** @type {string} */ name, /** @type {number} */ most) =>
      Math.max(0, Math.min(parseInt(wanted.get(name) ?? "") || 0, most));
    step = within("step", frames.length - 1);
    if (chooser) chooser.selectedIndex = within("view", seats.length);
    draw();
  };

  all("[data-do]").forEach((button) => button.addEventListener("click", deeds[button.dataset.do ?? ""]));
  lines.forEach((line, index) => line.addEventListener("click", () => jump(index)));
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  chooser?.addEventListener("change", () => show(step));
  addEventListener("hashchange", followAddress);
  pokerTable.onKeys({ ArrowLeft: deeds.back, ArrowRight: deeds.forward, Home: deeds.start, End: deeds.end, " ": deeds.play });
  one(".controls").hidden = false;
  followAddress();
}
