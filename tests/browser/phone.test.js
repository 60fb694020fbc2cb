// The page on a phone, both ways up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { countOf, cutMenus, isInSight, makePage, phone, withPage, X_WINS } from "./support.js";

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

test("upright, all of the standings and the causes are in sight, and no menu is cut", () =>
  withPage(
    PAGE,
    async (page) => {
      const standings = Array.from({ length: 10 }, (_, i) => `#standings td:nth-child(${i + 1})`);
      for (const part of [...standings, "#forfeits th:last-child", "#game-list .cause"]) {
        await page.$eval(part, (element) => scrollBy(0, element.getBoundingClientRect().top - 99));
        assert.ok(await isInSight(page, part), part);
      }
      assert.deepEqual(await cutMenus(page), []);
      assert.equal(await overflow(page, "html"), 0);
    },
    phone(390, 844),
  ));

test("names stay when a table scrolls, and no figure shows in part beside them", () => {
  const rows = [..."abcdefghijkl"].map((o) => ({ x: "ann", o, ...X_WINS }));
  return withPage(
    `${makePage("wide", rows)}#crosstable`,
    async (page) => {
      await page.$eval("#crosstable .scroller", (box) => (box.scrollLeft = 15));
      await page.waitForSelector("#crosstable td:nth-child(2).covered");
      assert.equal(await countOf(page, "#crosstable th.covered"), 1);
      assert.ok(await isInSight(page, "#crosstable td .name"));
      await page.$eval("#crosstable .scroller", (box) => (box.scrollLeft = 0));
      await page.waitForSelector(".covered", { hidden: true });
    },
    phone(390, 844),
  );
});
