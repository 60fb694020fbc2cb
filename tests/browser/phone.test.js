// The page on a phone, both ways up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isInSight, makePage, phone, withPage } from "./support.js";

const LONG_GAME = "1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 1 3 5 7 9 2 4 6 8 1 4 7 1 5 8 2";
const [FIRST, SECOND] = ["alexandra-konstantinou", "bartholomew-fitzgerald"];

const PAGE = makePage("phone", [
  { x: FIRST, o: SECOND, moves: LONG_GAME, result: "x", cause: "timeout", note: "no reply" },
  { x: SECOND, o: FIRST, moves: "1 1", result: "x", cause: "never_connected" },
  { x: FIRST, o: SECOND, moves: "1 2", result: "x", cause: "illegal_move" },
  { x: SECOND, o: FIRST, moves: "1 2 5", result: "o", cause: "disconnect" },
]);

const overflow = (page, selector) =>
  page.$eval(selector, (box) => box.scrollWidth - box.clientWidth);

for (const [width, height] of [
  [390, 844],
  [360, 640],
  [844, 390],
  [667, 375],
]) {
  test(`at ${width}x${height} the board, its controls and the move are in sight together`, () =>
    withPage(
      `${PAGE}#game=1&move=30`,
      async (page) => {
        const parts = ["#board", "#to-start", "#to-end", "#close", "#moves [aria-current]"];
        for (const scrolled of [0, 9999]) {
          await page.$eval("#commentary", (box, top) => (box.scrollTop = top), scrolled);
          for (const part of parts) {
            assert.ok(await isInSight(page, part), part);
          }
        }
        assert.ok(await isInSight(page, "#copy-command"));
        assert.ok((await page.$eval("#board", (board) => board.clientWidth)) >= 320);
        assert.equal(await overflow(page, "#replay"), 0);
        await page.tap("#close");
        assert.equal(await overflow(page, "html"), 0);
      },
      phone(width, height),
    ));
}

test("at 390 px intervals and causes are in sight, and names stay when the rest scrolls", () =>
  withPage(
    PAGE,
    async (page) => {
      for (const part of ["#standings .bounds", "#forfeits th:last-child", "#game-list .cause"]) {
        await page.$eval(part, (element) => scrollBy(0, element.getBoundingClientRect().top - 99));
        assert.ok(await isInSight(page, part), part);
      }
      await page.$eval("#standings td:last-child", (cell) => cell.scrollIntoView());
      assert.ok((await page.$eval("#standings .scroller", (box) => box.scrollLeft)) > 100);
      assert.ok(await isInSight(page, "#standings td .name"));
    },
    phone(390, 844),
  ));
