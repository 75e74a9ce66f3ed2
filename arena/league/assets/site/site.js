// Optional features for every page. Each page can be read without them.
"use strict";

{
  const UNFOLDED_ROWS = 20;
  const WATCH_MS = { playing: 2000, waiting: 10000 };

  /**
   * Folds a long table, and lets it be searched.
   * @param {Element} box
   */
  const foldRows = (box) => {
    const search = box.querySelector("input");
    const button = box.querySelector("button");
    if (!search || !button) return;
    const rows = [...box.querySelectorAll("tr")].slice(1);
    const wordsOf = (/** @type {Element} */ row) => [...row.querySelectorAll(".text")].map((cell) => cell.textContent);
    const words = rows.map((row) => wordsOf(row).join(" ").toLowerCase());
    let isFolded = true;
    const show = () => {
      const wanted = search.value.trim().toLowerCase();
      rows.forEach((row, index) => {
        row.hidden = wanted ? !words[index].includes(wanted) : isFolded && index >= UNFOLDED_ROWS;
      });
      button.hidden = !isFolded || wanted !== "";
    };
    search.hidden = false;
    search.addEventListener("input", show);
    button.addEventListener("click", () => {
      isFolded = false;
      show();
      rows[UNFOLDED_ROWS].querySelector("a")?.focus();
    });
    show();
  };

  /**
   * Reads out the square that is tapped, or reached with the arrow keys.
   * @param {Element} box
   */
  const readSquares = (box) => {
    const table = box.querySelector("table");
    const output = box.querySelector("output");
    if (!table || !output) return;
    const squares = [...table.tBodies[0].rows].map((row) => [...row.querySelectorAll("td")]);
    /** @type {number[] | undefined} */
    let picked;
    const pick = (/** @type {number} */ row, /** @type {number} */ column) => {
      const square = squares[row]?.[column];
      if (!square) return;
      table.querySelector(".picked")?.classList.remove("picked");
      square.classList.add("picked");
      square.scrollIntoView({ block: "nearest", inline: "nearest" });
      output.value = square.title;
      picked = [row, column];
    };
    squares.forEach((line, row) => line.forEach((square, column) => square.addEventListener("click", () => pick(row, column))));
    /** @type {Record<string, number[] | undefined>} */
    const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    table.addEventListener("keydown", (event) => {
      const step = steps[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      pick(picked ? picked[0] + step[0] : 0, picked ? picked[1] + step[1] : 0);
    });
  };

  /** @param {Element} box */
  const offerCopy = (box) => {
    const button = box.querySelector("button");
    // Browsers give the clipboard only to files, loopback and HTTPS.
    if (!button || !navigator.clipboard) return;
    button.hidden = false;
    button.addEventListener("click", async () => {
      const copying = navigator.clipboard.writeText(box.querySelector("code")?.textContent ?? "");
      button.textContent = await copying.then(() => "Copied", () => "Not allowed");
    });
  };

  /**
   * Follows a night, and loads the page again when it moves on.
   * @param {Element} banner
   */
  const watchNight = (banner) => {
    const bar = banner.querySelector("progress");
    const words = banner.querySelector("span");
    const look = async () => {
      if (document.hidden) return;
      const reply = await fetch(banner.getAttribute("data-api") ?? "");
      if (!reply.ok) return;
      const { state, void_reason, progress } = await reply.json();
      if (JSON.stringify(state) !== banner.getAttribute("data-state") || void_reason !== null) location.reload();
      if (!bar || !words || !progress) return;
      const [played, games, hands] = [progress.games_played, progress.games, progress.hands_played].map((count) => count.toLocaleString("en"));
      bar.value = progress.games_played;
      words.textContent = `${played} of ${games} games, ${hands} hands`;
      banner.querySelector(".stalled")?.toggleAttribute("hidden", !progress.is_stalled);
    };
    // A server that is away for a while is simply asked again.
    const later = () => setTimeout(() => look().then(later, later), bar ? WATCH_MS.playing : WATCH_MS.waiting);
    later();
  };

  document.querySelectorAll(".rows").forEach(foldRows);
  document.querySelectorAll(".squares").forEach(readSquares);
  document.querySelectorAll(".command").forEach(offerCopy);
  document.querySelectorAll(".banner").forEach(watchNight);
}
