// Plays one game hand after hand for an audience. It never shows how many hands there are, or what comes next.
/* global pokerTable */
"use strict";

/**
 * @typedef {{ title: string, rows: [name: string, chips: string, share: number][] }} Leaderboard
 * @typedef {{ headline: string, remark: string, leaderboard: Leaderboard }} Ending
 * @typedef {object} ShownHand
 * @property {string} stakes
 * @property {string} table Markup from the arena's template.
 * @property {Partial<Frame>[]} frames
 * @property {boolean} is_big
 * @property {Leaderboard} before
 * @property {Leaderboard} after
 * @property {string[]} knock_outs
 */

{
  /** How long each thing stays on the screen at speed 1. */
  const PAUSE_MS = { fold: 450, action: 1000, allIn: 2600, result: 2000, knockOut: 3500, retry: 2000 };
  /** All-ins and knock-outs are what the audience came for, so they are sped up less. */
  const DRAMA_SLOWDOWN = 4;
  const HANDS_AHEAD = 25;

  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [speed, bigOnly] = ["speed", "big-only"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

  /** @type {ShownHand[]} */
  const hands = [];
  /** @type {Ending | null} */
  let ending = null;
  let batches = 0;
  /** @type {Promise<unknown> | undefined} */
  let loading;
  /** The hand on the table, and its frame. One step past its last frame shows its knock-outs. */
  let [index, step] = [-1, 0];
  /** @type {Frame[]} */
  let frames = [];
  let isPlaying = false;
  /** Counts the user's commands, so that what an earlier one began comes to an end. */
  let turn = 0;

  const wait = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // Each batch is a script that calls this.
  Object.assign(globalThis, {
    addBatch(/** @type {{ hands: ShownHand[], ending: Ending | null }} */ batch) {
      hands.push(...batch.hands);
      ending = batch.ending;
      batches += 1;
    },
  });

  const fetchBatch = async () => {
    const wanted = batches + 1;
    const script = Object.assign(document.createElement("script"), { src: `${document.body.dataset.game}-${wanted}.js` });
    await new Promise((resolve) => document.head.append(Object.assign(script, { onload: resolve, onerror: resolve })));
    script.remove();
    if (batches === wanted) return;
    document.querySelector(".caption")?.replaceChildren("The next hands could not be loaded. If that lasts, load this page again.");
    await wait(PAUSE_MS.retry);
  };

  const loadBatch = () => (loading ??= fetchBatch().then(() => (loading = undefined)));

  /** Whether the game has a hand of this index, once that is known. */
  const hasHand = async (/** @type {number} */ wanted) => {
    while (!ending && wanted >= hands.length) await loadBatch();
    if (!ending && wanted + HANDS_AHEAD >= hands.length) loadBatch();
    return wanted < hands.length;
  };

  const showLeaders = (/** @type {Leaderboard} */ { title, rows }) => {
    byId("left").textContent = title;
    const items = rows.map(([name, chips, share]) => {
      const item = document.createElement("li");
      item.append(Object.assign(document.createElement("bdi"), { textContent: name }), Object.assign(document.createElement("b"), { textContent: chips }));
      item.style.setProperty("--share", `${100 * share}%`);
      return item;
    });
    byId("leaders").replaceChildren(...items);
  };

  /** @type {(kind: string, headline: string, remark?: string) => void} */
  const announce = (kind, headline, remark = "") => {
    Object.assign(byId("curtain"), { className: kind, hidden: false });
    byId("headline").textContent = headline;
    byId("remark").textContent = remark;
    byId("results").hidden = kind !== "winner";
  };

  const setPlaying = (/** @type {boolean} */ wanted) => {
    isPlaying = wanted;
    byId("play").textContent = wanted ? "Pause" : "Play";
  };

  const dealHand = (/** @type {number} */ wanted) => {
    const hand = hands[wanted];
    [index, step, frames] = [wanted, 0, pokerTable.frames(hand.frames)];
    byId("curtain").hidden = true;
    byId("table").innerHTML = hand.table;
    byId("stakes").textContent = hand.stakes;
    showLeaders(hand.before);
    pokerTable.draw(frames[0], -1);
    try {
      history.replaceState(null, "", `#hand=${wanted + 1}`);
    } catch {
      // Safari refuses too many of these in a row. The address catches up at the next hand.
    }
  };

  /** Deals the next hand that is worth showing, or ends the game. */
  const nextHand = async () => {
    const mine = turn;
    let next = index + 1;
    while ((await hasHand(next)) && bigOnly.checked && !hands[next].is_big) next += 1;
    if (mine !== turn) return;
    if (next < hands.length) return dealHand(next);
    if (!ending) return;
    [index, step, frames] = [hands.length, 0, []];
    showLeaders(ending.leaderboard);
    document.querySelector(".caption")?.replaceChildren();
    announce("winner", ending.headline, ending.remark);
    setPlaying(false);
  };

  const nextStep = async () => {
    const hand = hands[index];
    step += 1;
    if (step < frames.length) pokerTable.draw(frames[step], -1);
    else if (step === frames.length && hand?.knock_outs.length) announce("knock-out", hand.knock_outs.join(". "));
    else return nextHand();
    if (step === frames.length - 1) showLeaders(hand.after);
  };

  const pauseMs = () => {
    const frame = frames[step];
    const [usual, dramatic] = [Number(speed.value), Math.max(Math.min(Number(speed.value), 1), Number(speed.value) / DRAMA_SLOWDOWN)];
    if (!frame) return PAUSE_MS.knockOut / dramatic;
    if (frame.actor === null && frame.equities.some(Boolean)) return PAUSE_MS.allIn / dramatic;
    if (step === frames.length - 1) return PAUSE_MS.result / usual;
    return (frame.actor !== null && frame.folded[frame.actor] ? PAUSE_MS.fold : PAUSE_MS.action) / usual;
  };

  /** Does what the user asked for, and then plays on if the game is playing. */
  const command = (/** @type {() => Promise<void> | void} */ deed) => async () => {
    const mine = ++turn;
    await deed();
    while (isPlaying && mine === turn) {
      await wait(pauseMs());
      if (isPlaying && mine === turn) await nextStep();
    }
  };

  const play = command(() => {
    setPlaying(!isPlaying);
    return isPlaying ? nextStep() : undefined;
  });
  const forward = command(nextHand);
  const back = command(() => (index >= 0 ? dealHand(Math.max(0, index - 1)) : undefined));
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  const changeSpeed = (/** @type {number} */ steps) => () => {
    const speeds = [...speed.querySelectorAll("option")].map((option) => option.value);
    speed.value = speeds[speeds.indexOf(speed.value) + steps] ?? speed.value;
  };

  byId("play").addEventListener("click", play);
  byId("forward").addEventListener("click", forward);
  byId("back").addEventListener("click", back);
  byId("full-screen").addEventListener("click", fullScreen);
  byId("full-screen").hidden = !document.fullscreenEnabled;
  pokerTable.onKeys({ " ": play, ArrowRight: forward, ArrowLeft: back, ArrowUp: changeSpeed(1), ArrowDown: changeSpeed(-1), f: fullScreen });

  // After a reload, it goes on where it was.
  const resumed = parseInt(new URLSearchParams(location.hash.slice(1)).get("hand") ?? "") - 1;
  hasHand(resumed >= 0 ? resumed : 0).then((isThere) => {
    if (turn > 0 || !isThere) return;
    if (resumed >= 0) dealHand(resumed);
    else showLeaders(hands[0].before);
  });
}
