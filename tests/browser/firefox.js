// The pages of a report on disk, in Firefox. Playwright drives only a Firefox of its own, so this uses Puppeteer.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { given } from "./support.js";

const { folder, name, row } = given;
const browser = await launch({ browser: "firefox", executablePath: process.env.TEST_FIREFOX ?? "/usr/bin/firefox-esr", timeout: 120_000 });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  const texts = (selector) => page.$$eval(selector, (elements) => elements.map((element) => element.textContent));

  for (const path of ["index.html", "bots/1.html", "games/2.html", "watch/2.html", `hands/${row.hand_id}.html`]) {
    await page.goto(`${pathToFileURL(folder)}/${path}`);
    await page.waitForFunction((name) => document.body.innerText.includes(name), {}, name);
    // A style sheet that the page's policy had blocked would leave the browser's own margin.
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).margin), "0px", path);
    for (const width of [360, 1280]) {
      await page.setViewport({ width, height: 800 });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} at ${width}`);
    }
  }
  await page.click("[data-do=end]");
  assert.equal((await texts(".stack")).join("|").replaceAll(",", ""), row.stacks_after);
  await page.keyboard.press(" ");
  assert.deepEqual(await texts("[data-do=play]"), ["Pause"]);

  await page.goto(`${pathToFileURL(folder)}/watch/2.html`);
  await page.select("#speed", "64");
  await page.click("#big-only");
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#headline").textContent.includes(" comes first"));
  assert.deepEqual(problems, []);
} finally {
  await browser.close();
}
