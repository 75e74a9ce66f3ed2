// Opens a page in headless Chromium, and fails on anything that the page complains of or fetches from elsewhere.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

/** What the Rust test has set up. */
export const given = JSON.parse(process.argv[2]);

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** `home` is what every request must start with. `allowed` matches the errors that the test brings about. */
export async function browse(home, test, allowed = /^$/) {
  const browser = await chromium.launch({ executablePath: process.env.TEST_CHROMIUM ?? "/usr/bin/chromium" });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const problems = [];
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type()) && !allowed.test(message.text())) problems.push(message.text());
    });
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => (problems.push(`a dialog: ${dialog.message()}`), dialog.dismiss()));
    await page.route("**", (route) => {
      if (route.request().url().startsWith(home)) return route.continue();
      problems.push(`a request for ${route.request().url()}`);
      return route.abort();
    });
    await test(page);
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
}

/** Clicks a link, and waits for the next page's scripts, which a click alone does not. */
export async function follow(page, name) {
  await page.getByRole("link", { name, exact: true }).first().click();
  await page.waitForLoadState();
}

/** The page shows `name` as text, holds no picture but the icon, and fits a phone and a desktop. */
export async function assertShows(page, name) {
  await page.waitForLoadState();
  assert.ok((await page.locator("main").innerText()).includes(name), `${page.url()} lacks the name`);
  assert.equal(await page.locator("img").count(), 1, page.url());
  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${page.url()} at ${width}`);
  }
}
