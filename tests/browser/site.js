// An author's evening on a served league: uploads, the night, and their own log.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { assertShows, browse, follow, given } from "./support.js";

const { url, token, name, arena } = given;

async function upload(page, secret, file) {
  await page.getByLabel("Your token").fill(secret);
  await page.getByLabel("The bot's name").fill(name);
  await page.getByLabel("Its module").setInputFiles(file);
  await page.getByRole("button", { name: "Check and enter" }).click();
  await page.locator("#entry button:enabled").waitFor();
  return page.locator("#outcome").textContent();
}

/** Types the token while the page's script is still on its way, as on a slow connection. */
async function signInEarly(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/enter.js", (route) => released.then(() => route.continue()));
  await page.reload({ waitUntil: "commit" });
  await page.getByLabel("Your token").fill(token);
  await page.keyboard.press("Tab");
  assert.ok(await page.getByRole("button", { name: "Check and enter" }).isDisabled());
  release();
  await page.getByRole("button", { name: "Log" }).waitFor();
}

async function evening(page) {
  await page.goto(url);
  await follow(page, "Enter a bot");
  assert.match(await upload(page, "arena_wrong", "good.wasm"), /token is not known/);
  assert.match(await upload(page, token, "bad.wasm"), /is rejected:\n✗[^]*<b>all in<\/b>[^]*The bot failed/);
  assert.match(await page.locator("#own").textContent(), /have no bot yet/);
  assert.match(await upload(page, token, "good.wasm"), /is entered for night 1, as version 1[^]*The bot passed/);
  await assertShows(page, name);
  assert.ok((await page.locator(".command code").last().textContent()).includes(`"${url}api/v1/submissions`));

  // The page finds out by itself that the night has been played.
  await page.goto(`${url}nights/1`);
  execFileSync(arena, ["league", "night", "club"], { stdio: "ignore" });
  await page.getByRole("heading", { name: "Head to head" }).waitFor();
  await assertShows(page, name);
  await page.getByLabel("A hand ID").fill(" G2t1h1");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Hand g2t1h1" }).waitFor();
  for (const link of ["The whole game", name, "See its whole season", "club"]) {
    await assertShows(page, name);
    await follow(page, link);
  }
  await assertShows(page, name);

  await follow(page, "Enter a bot");
  await page.getByLabel("Your token").fill(token);
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: "Log" }).click();
  await page.getByText(`g1t1h1 build ${name}`).waitFor();
  await assertShows(page, name);
  await signInEarly(page);
}

// Chromium notes each 4xx on its console, also those that the form expects.
await browse(url, evening, /^Failed to load resource: the server responded with a status of (401|422) /);
