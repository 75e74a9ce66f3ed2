// An author's evening on a served league: uploads, the night, and their own log.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { assertShows, browse, follow, given } from "./support.js";

const { url, token, name, arena } = given;

async function upload(page, file) {
  await page.getByLabel("Its name").fill(name);
  await page.getByLabel("Your bot's file").setInputFiles(file);
  await page.getByRole("button", { name: "Check and enter" }).click();
  return page.locator("#entry :is(.good, .bad)").textContent();
}

/** Types the token while the page's script is still on its way, as on a slow connection. */
async function signInEarly(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/account.js", (route) => released.then(() => route.continue()), { times: 1 });
  await page.reload({ waitUntil: "commit" });
  await page.getByLabel("Token").fill(token);
  assert.ok(await page.getByRole("button", { name: "Sign in" }).isDisabled());
  release();
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

/** A proxy whose arena is down answers by itself, with an empty page. */
async function uploadWhileDown(page) {
  await page.route("**/submissions?*", (route) => route.fulfill({ status: 502, body: "" }), { times: 1 });
  assert.match(await upload(page, "good.wasm"), /The arena did not answer/);
}

async function evening(page) {
  await page.goto(url);
  await follow(page, "Enter a bot");
  await page.getByLabel("Token").fill("arena_wrong");
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByText("token is not known").waitFor();
  await signInEarly(page);
  await uploadWhileDown(page);
  assert.match(await upload(page, "bad.wasm"), /is not entered\.The bot failed the test[^]*<b>all in<\/b>[^]*is rejected:\n✗/);
  assert.equal(await page.getByLabel("Your bot's file").inputValue(), "");
  assert.match(await page.locator("hgroup").textContent(), /have no bot yet/);
  assert.match(await upload(page, "good.wasm"), /is entered for night 1, as version 1/);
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

  await follow(page, "My bot");
  await follow(page, "Log");
  assert.equal(await page.locator("h1").textContent(), `Log of ${name} in night 1`);
  await page.getByText(`g1t1h1 build ${name}`).waitFor();
  await assertShows(page, name);

  await page.goto(url);
  execFileSync(arena, ["league", "void", "club", "1", "--reason", "wrong blinds"], { stdio: "ignore" });
  await page.getByText("No night counts yet").waitFor();
  await follow(page, "Night 1");
  assert.equal(await page.locator(".warning").textContent(), "Night 1 is void, and does not count: wrong blinds");
}

// Chromium notes each failed request on its console, also those that the form expects.
await browse(url, evening, /^Failed to load resource: the server responded with a status of (401|422|502) /);
