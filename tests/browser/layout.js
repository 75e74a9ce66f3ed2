// A report whose bots have awkward names, on a phone and on a large screen.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { browse, follow, given } from "./support.js";

const home = `${pathToFileURL(given.folder)}/`;

/** Where each piece of an element's text is drawn. */
const boxesOf = (locator, pieces) =>
  locator.evaluate((element, pieces) => {
    const node = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
    return pieces.map((piece) => {
      const [range, start] = [new Range(), node.data.search(new RegExp(piece))];
      range.setStart(node, start);
      range.setEnd(node, start + node.data.match(new RegExp(piece))[0].length);
      return [...range.getClientRects()].map((box) => box.toJSON());
    });
  }, pieces);

async function assertTablesFit(page) {
  const overflows = await page.locator(".rows").evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.innerText));
  assert.deepEqual(overflows, []);
}

await browse(home, async (page) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${home}index.html`);
  await assertTablesFit(page);
  for (const title of ["Could be", "Faults"]) assert.ok(await page.getByRole("columnheader", { name: title }).isVisible(), title);
  assert.match(await page.locator(".statement").first().textContent(), /ahead/);
  const [word] = await boxesOf(page.locator(".rows").getByRole("link", { name: "Alpha" }).first(), ["Unbelievably"]);
  assert.equal(word.length, 1, "a word is broken");
  await page.locator('.heat td[title*="against \u2068שרה"]').first().click();
  const [[name], [figure]] = await boxesOf(page.locator("output"), ["שרה", "−?\\d[\\d,.]* bb"]);
  assert.ok(figure.left > name.left || figure.top > name.top, "the figure is drawn before the name");

  await page.goto(`${home}hands/g1t1h1.html`);
  await assertTablesFit(page);
  for (const part of ["Alpha", "Gamma"]) {
    const tail = page.locator(".plate .cut span", { hasText: part });
    const [[[letters]], box] = [await boxesOf(tail, [part.slice(0, 3)]), await tail.boundingBox()];
    assert.ok(letters.right <= box.x + box.width, `${part} is cut off`);
  }
  await page.setViewportSize({ width: 1920, height: 1080 });
  const { width, height } = await page.locator(".room").boundingBox();
  assert.ok(width * height > 0.4 * 1920 * 1080, `the table is ${width} by ${height}`);

  const colourOf = (bot) => page.locator("polyline", { hasText: bot }).first().getAttribute("class");
  await page.goto(`${home}index.html`);
  const colour = await colourOf("Gamma");
  await follow(page, "The Unbelievably Great Gamma Bot");
  assert.equal(await colourOf("Gamma"), colour);

  await page.goto(`${home}large/index.html`);
  await page.getByLabel("Search the table").fill("gamma");
  await follow(page, "The Unbelievably Great Gamma Bot");
  await page.goBack();
  assert.equal(await page.getByLabel("Search the table").inputValue(), "gamma");
  assert.equal(await page.locator(".rows").first().locator("tbody tr:visible").count(), 1);
});
