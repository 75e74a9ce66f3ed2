// Optional features for every page. Each page can be read without them.
"use strict";

{
  const UNFOLDED_ROWS = 20;
  const WATCH_MS = { soon: 1000, later: 5000 };

  /**
   * Folds a long table, and lets it be searched. The browser's history keeps both, for Back and for a reload.
   * @param {Element} box
   * @param {number} number Among the page's tables.
   */
  const foldRows = (box, number) => {
    const search = box.querySelector("input");
    const button = box.querySelector("button");
    if (!search || !button) return;
    const rows = [...box.querySelectorAll("tr")].slice(1);
    const wordsOf = (/** @type {Element} */ row) => [...row.querySelectorAll(".text")].map((cell) => cell.textContent);
    const words = rows.map((row) => wordsOf(row).join(" ").toLowerCase());
    let isFolded = history.state?.[number]?.isFolded ?? true;
    search.value = history.state?.[number]?.search ?? "";
    const remember = () => history.replaceState({ ...history.state, [number]: { isFolded, search: search.value } }, "");
    const show = () => {
      const wanted = search.value.trim().toLowerCase();
      rows.forEach((row, index) => {
        row.hidden = wanted ? !words[index].includes(wanted) : isFolded && index >= UNFOLDED_ROWS;
      });
      button.hidden = !isFolded || wanted !== "";
    };
    search.hidden = false;
    search.addEventListener("input", show);
    search.addEventListener("input", remember);
    button.addEventListener("click", () => {
      isFolded = false;
      show();
      remember();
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

  /** @param {{ games_played: number, games: number, hands_played: number, is_stalled: boolean }} progress */
  const showProgress = (progress) => {
    const [bar, words] = [document.querySelector("progress"), document.querySelector(".played")];
    if (!bar || !words) return;
    const [played, games, hands] = [progress.games_played, progress.games, progress.hands_played].map((count) => count.toLocaleString("en"));
    bar.value = progress.games_played;
    words.textContent = `${played} of ${games} games, ${hands} hands`;
    document.querySelector(".stalled")?.toggleAttribute("hidden", !progress.is_stalled);
  };

  /** Loads the page again once the server says that it is out of date. */
  const followServer = () => {
    const { top, route, field = "", value } = document.body.dataset;
    if (!route) return;
    const look = async () => {
      const reply = document.hidden ? undefined : await fetch(`${top}api/v1/${route}`);
      if (!reply?.ok) return;
      const news = await reply.json();
      // Loading the page again would lose a chosen file, a refusal that is being read, or a check's answer.
      const hasFile = [...document.querySelectorAll("input")].some((input) => input.files?.length);
      const isInUse = hasFile || document.querySelector(".outcome:not([hidden], .good)");
      if (news[field] !== value && !isInUse) location.reload();
      if (news.progress) showProgress(news.progress);
    };
    const isSoon = route !== "status" || document.querySelector("progress");
    // A server that is away for a while is simply asked again.
    const later = () => setTimeout(() => look().then(later, later), isSoon ? WATCH_MS.soon : WATCH_MS.later);
    later();
  };

  /** @param {Element} banner */
  const countDown = (banner) => {
    const [time, clock] = [banner.querySelector("time"), banner.querySelector(".countdown")];
    if (!time || !clock) return;
    // The server's clock decides, and this computer's may be wrong.
    const offset = time.dataset.now ? Date.parse(time.dataset.now) - Date.now() : 0;
    const tick = () => {
      const left = Math.max(0, Math.floor((Date.parse(time.dateTime) - Date.now() - offset) / 1000));
      const parts = [left / 86400, (left / 3600) % 24, (left / 60) % 60, left % 60];
      clock.querySelectorAll("b").forEach((digits, index) => (digits.textContent = String(Math.floor(parts[index])).padStart(2, "0")));
    };
    tick();
    setInterval(tick, 250);
    clock.removeAttribute("hidden");
  };

  document.querySelectorAll(".rows").forEach(foldRows);
  document.querySelectorAll(".squares").forEach(readSquares);
  document.querySelectorAll(".command").forEach(offerCopy);
  document.querySelectorAll(".banner").forEach(countDown);
  followServer();
}
