// Run with `node --test`.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { MyBot } from "./bot.js";
import { CALL, FOLD } from "./holdem/index.js";
import { seedRandom, view } from "./holdem/testing.js";

beforeEach(() => seedRandom(1));

test("raises with aces", () => {
  assert.equal(new MyBot().act(view("As Ah", "", { pot: 30, toCall: 20 })).kind, "raise");
});

test("calls a small bet with a draw", () => {
  assert.equal(new MyBot().act(view("6s 5s", "Ks 9s 2d", { pot: 120, toCall: 20 })), CALL);
});

test("folds nothing to a large bet", () => {
  assert.equal(new MyBot().act(view("7c 2d", "As Kh Qh", { pot: 500, toCall: 400 })), FOLD);
});
