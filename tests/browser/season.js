// A small season of a private league, from its roster to its grades. The server is killed at each stage.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { assertShows, browse, follow, given } from "./support.js";

const { arena, team } = given;
const league = (command, ...rest) => JSON.parse(execFileSync(arena, ["league", command, "club", "--json", ...rest], { stdio: "pipe" }));
const inSeconds = (seconds) => new Date(Date.now() + 1000 * seconds).toISOString().slice(0, 19);

let [server, url] = [undefined, undefined];

async function serve() {
  const port = url ? new URL(url).port : "0";
  server = spawn(arena, ["serve", "club", "--private", "--json", "--port", port], { stdio: ["ignore", "pipe", "inherit"] });
  url = JSON.parse(await once(server.stdout, "data")).url;
}

async function killAndRestart() {
  server.kill("SIGKILL");
  await once(server, "exit");
  await serve();
}

async function until(holds) {
  for (const started = Date.now(); !(await holds()); await sleep(20)) assert.ok(Date.now() - started < 120_000, `never: ${holds}`);
}

async function signIn(page, token) {
  await page.goto(`${url}enter.html`);
  assert.ok(!(await page.content()).includes("club"));
  await page.getByLabel("Token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

async function signOut(page) {
  await page.goto(`${url}enter.html`);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
}

async function upload(page, file) {
  await page.getByLabel("Your bot's file").setInputFiles(file);
  await page.getByRole("button", { name: "Check and enter" }).click();
  return page.locator("#entry :is(.good, .bad)").innerText();
}

league("init", "--event", "rules.toml");
league("submit", "fold");
league("schedule", "--zone", "UTC", inSeconds(86_400 + 3_600));
writeFileSync("class.csv", `student,email,team\nAda Moss,ada@example.org,${team}\nBo Li,bo@example.org,${team}\nCy Wu,cy@example.org,Kings\n`);
const [ada, bo, cy] = league("invite", "--roster", "class.csv").invites.map((invite) => invite.token);
const api = async (route) => (await fetch(`${url}api/v1/${route}`, { headers: { Authorization: `Bearer ${ada}` } })).json();

async function uploads(page) {
  await signIn(page, ada);
  assert.match(await page.locator(".countdown").textContent(), /^01days00hours5\dmin/);
  assert.match(await upload(page, "good.py"), /is entered for night 1, as version 1/);
  await killAndRestart();
  await page.reload();
  const refusal = await upload(page, "bad.py");
  assert.match(refusal, /Version 1 still plays[^]*ZeroDivisionError/);
  assert.ok(!refusal.includes('{"'), refusal);
  await assertShows(page, team);
  await signOut(page);
  await signIn(page, cy);
  assert.match(await upload(page, "bot.zip"), /Kings is entered for night 1/);
}

async function challenge(page) {
  await page.getByLabel("Opponent").selectOption(team);
  await page.getByRole("button", { name: "Challenge" }).click();
  await page.waitForURL("**/challenges/1/index.html");
  await until(async () => (await api("challenges/1")).state === "playing");
  await killAndRestart();
  await page.reload();
  await page.getByText("Your bb/100").waitFor();
  assert.deepEqual((await api("challenges")).challenges.map(({ result }) => result.hands), [10_000]);
  await assertShows(page, team);

  await signOut(page);
  await signIn(page, bo);
  await follow(page, `${team} against Kings`);
  await follow(page, "All hands");
  await follow(page, "g1t1h1");
  assert.equal(await page.locator(".own-log pre").textContent(), "the first words");
  assert.equal(await page.locator(".seat .card.down").count(), 2);
  await assertShows(page, team);
}

async function scheduledNight(page) {
  league("schedule", inSeconds(5));
  await until(async () => {
    const night = await api("nights/1");
    assert.notEqual(night.state, "played", "the night was too short to be killed in");
    return night.progress?.games_played > 0;
  });
  await killAndRestart();
  await page.goto(url);
  await page.getByText("Standings after 1 night.").waitFor();
  assert.deepEqual((await api("nights/1")).standings.map(({ games }) => games), [300, 300, 300]);
  await assertShows(page, team);
}

async function final(page) {
  const { standings } = await api("standings");
  league("night", "--top", "8", "--hold");
  await killAndRestart();
  await page.goto(url);
  await page.locator(".banner", { hasText: "its result is still secret" }).waitFor();
  assert.equal(await page.locator(".champion").count(), 0);
  const winners = league("reveal").standings.filter(({ rank }) => rank === 1);
  await page.locator(".champion").waitFor();
  await killAndRestart();
  assert.deepEqual((await page.locator(".champion .headline a").allTextContents()).sort(), winners.map(({ player }) => player).sort());
  assert.deepEqual((await api("standings")).standings, standings);
  await assertShows(page, team);

  await follow(page, "Watch its first game");
  await page.getByLabel("Speed").selectOption("64");
  // At this speed a knock-out is on the screen too briefly to be waited for.
  await page.locator("#headline").evaluate((headline) => {
    window.headlines = [];
    new MutationObserver(() => window.headlines.push(headline.textContent)).observe(headline, { childList: true });
  });
  await page.keyboard.press("Space");
  await page.getByRole("heading", { name: / comes first/ }).waitFor();
  assert.match((await page.evaluate(() => window.headlines)).join("\n"), /^.* is out in place 2\n.* comes first in this game$/);

  league("finish");
  const pointsOf = (author) => standings.find((row) => row.author === author).points;
  const grades = league("grades").grades.map(({ email, points_by_night }) => [email, points_by_night]);
  assert.deepEqual(grades, [["ada@example.org", [pointsOf(team)]], ["bo@example.org", [pointsOf(team)]], ["cy@example.org", [pointsOf("Kings")]]]);
  assert.deepEqual(league("list").bots.map(({ versions }) => versions.length), [1, 1, 1]);
  assert.equal(league("verify").failed, 0);
}

await serve();
try {
  const season = async (page) => {
    for (const stage of [uploads, challenge, scheduledNight, final]) await stage(page);
  };
  // Chromium notes each failed request on its console, also those of a page whose server has just been killed.
  await browse(url, season, /^Failed to load resource: (the server responded with a status of (401|422) |net::ERR_(CONNECTION|EMPTY))/);
} finally {
  server.kill("SIGKILL");
}
