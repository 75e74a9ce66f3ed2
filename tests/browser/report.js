// A report on disk. `given.row` is a hand with a side pot and no antes, as hands.csv has it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { assertShows, browse, follow, given, texts } from "./support.js";

const { folder, name, row } = given;
const home = `${pathToFileURL(folder)}/`;
const numbers = (list) => list.map((text) => Number(text.replace(/^.*: |,/g, "")));
const sum = (list) => list.reduce((a, b) => a + b, 0);
const [before, after] = [row.stacks_before, row.stacks_after].map((cell) => numbers(cell.split("|")));

/** From the log alone: the stacks after the blinds, and after each action. */
function loggedStacks() {
  const stacks = [...before];
  let bets = before.map(() => 0);
  const put = (player, total) => {
    const paid = Math.min(total - bets[player], stacks[player]);
    stacks[player] -= paid;
    bets[player] += paid;
  };
  put(0, Number(row.small_blind));
  put(1, Number(row.big_blind));
  const moments = [[...stacks]];
  for (const street of row.actions.split("/")) {
    for (const [, player, deed, total] of street.matchAll(/(\d)([fxcr])(\d*)/g)) {
      if (deed === "r" || deed === "c") put(player - 1, deed === "r" ? Number(total) : Math.max(...bets));
      moments.push([...stacks]);
    }
    bets = before.map(() => 0);
  }
  return moments;
}

async function stepThrough(page) {
  const [seen, steps] = [[], await page.locator(".story li").count()];
  let mostPots = 0;
  for (let step = 0; step < steps; step++) {
    const [stacks, bets, pots] = await Promise.all([".stack", ".bet", ".pots li"].map(async (it) => numbers(await texts(page, it))));
    assert.equal(sum([...stacks, ...bets, ...pots]), sum(before), `the chips at step ${step}`);
    if (/ (post the blinds|folds|checks|calls|bets|raises to)\b/.test(await page.locator(".caption").textContent())) seen.push(stacks);
    mostPots = Math.max(mostPots, pots.length);
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(seen, loggedStacks());
  assert.deepEqual(numbers(await texts(page, ".stack")), after);
  assert.ok(mostPots > 1, "no side pot was drawn");
}

await browse(home, async (page) => {
  const letters = (faces) => faces.join("").replaceAll("10", "T").replace(/[♣♦♥♠]\ufe0e/g, (sign) => "cdhs"["♣♦♥♠".indexOf(sign[0])]);
  await page.goto(`${home}index.html`);
  await assertShows(page, name);
  await page.locator(".heat").press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  assert.match(await page.locator("output").textContent(), /against .* bb\/100/);
  await follow(page, name);
  assert.equal(await page.locator("h1").textContent(), name);
  await assertShows(page, name);
  await page.locator(".starting td").nth(1).click();
  assert.match(await page.locator("output").textContent(), /^AKs: /);

  await page.goto(`${home}hands/${row.hand_id}.html`);
  await assertShows(page, name);
  assert.deepEqual(await texts(page, ".plate b"), row.players.split("|"));
  assert.equal(await page.locator(".board .card:visible").count(), 0);
  await stepThrough(page);
  assert.equal(letters(await texts(page, ".board .card:visible")), row.board);
  assert.equal(await page.locator(".command code").textContent(), `arena replay run ${row.hand_id}`);

  await page.keyboard.press("Home");
  assert.equal(letters(await texts(page, ".seat .card:not(.down)")), row.hole_cards.replaceAll("|", ""));
  assert.equal(await page.locator(".equity:visible").count(), before.length);
  await page.locator("select").selectOption("2");
  await page.getByLabel("Step forward").click();
  await page.reload();
  assert.equal(letters(await texts(page, ".seat .card:not(.down)")), row.hole_cards.split("|")[1]);
  assert.equal(await page.locator(".equity:visible").count(), 0);
  assert.equal(await page.getByLabel("Step", { exact: true }).inputValue(), "1");

  assert.equal(await page.locator(".story li:visible").count(), 2);
  assert.ok(await page.getByRole("heading", { name: "Result" }).isHidden());

  await page.getByLabel("Step back").click();
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.querySelector(".controls input").valueAsNumber > 2);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Play" }).waitFor();

  await page.goto(`${home}index.html`);
  await follow(page, "Game 2 on the big screen");
  await page.getByLabel("Speed").selectOption("64");
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator(".seat").first().waitFor();
  assert.ok(await page.getByRole("link", { name: "See the standings" }).isHidden());
  await page.getByLabel("Skip small pots").check();
  await page.getByRole("heading", { name: / comes first/ }).waitFor();
  assert.equal(await page.locator("#headline").textContent(), `${await page.locator("#leaders bdi").first().textContent()} comes first in this game`);
  assert.equal(await page.locator("img").count(), 0);
});
