// The reader keeps their place in a report: the list, the scroll and the focus.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  awaitHash,
  copiedBy,
  follow,
  goBack,
  hashOf,
  isFocused,
  isInSight,
  listed,
  makePage,
  MATCH,
  navigate,
  position,
  textOf,
  withPage,
  X_TIMES_OUT,
  X_WINS,
} from "./support.js";

const LONG = makePage("long", [
  ...Array(100).fill({ x: "ann", o: "bob", ...X_WINS }),
  { x: "ann", o: "bob", ...X_TIMES_OUT },
]);

test("closing a game that was linked to leads to its row", () =>
  withPage(`${LONG}#game=70&move=3`, async (page) => {
    await page.click("#close");
    await awaitHash(page, "");
    assert.ok(await isFocused(page, "#game-list a[href='#game=70']"));
    assert.ok(await isInSight(page, "#game-list a[href='#game=70']"));
  }));

test("a long list keeps the focus as it grows, and its place after a reload and Back", () =>
  withPage(`${LONG}#games`, async (page) => {
    const row = "#game-list a[href='#game=61']";
    await page.focus("#game-list .more");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    assert.ok(await isFocused(page, row));
    const awaitPlace = (top) => page.waitForFunction((y) => scrollY === y, {}, top);
    const top = await page.evaluate(() => scrollY);
    await page.reload();
    assert.equal((await listed(page)).length, 101);
    await awaitPlace(top);
    await navigate(page, () => page.evaluate(() => (location.hash = "#cause=timeout")));
    await goBack(page);
    assert.equal((await listed(page)).length, 101);
    await awaitPlace(top);
  }));

test("a list's link leads to the list, whatever section was last visited", () =>
  withPage(`${MATCH}#player=ann&section=time`, async (page) => {
    assert.equal(await copiedBy(page, "#list-link"), `${MATCH}#player=ann`);
    assert.match(await textOf(page, "#link-notice"), /only on this computer.* add #player=ann /);
    await page.click("#filter-clear");
    assert.equal(await copiedBy(page, "#list-link"), `${MATCH}#games`);
  }));

test("a diagnosis example opens at its sentence, and closes to the list as it was", () => {
  // At move 5, X passes over the cell that wins board 5.
  const rows = [{ x: "ann", o: "bob", moves: "5 9 5 8 5 1", result: "x", cause: "timeout" }];
  const list = "#player=ann&side=x&cause=timeout";
  return withPage(makePage("example", rows, "--review-time", "0.01") + list, async (page) => {
    await follow(page, "#player-diagnosis .example a");
    assert.match(await textOf(page, "#status"), /misses completing 7-8-9 in board 5/);
    await navigate(page, () => page.click("#close"));
    assert.equal(await hashOf(page), list);
    assert.ok(await isFocused(page, "#player-diagnosis .example a"));
  });
});

test("the focus stays in the replay from game to game, and Up scrolls stderr", () => {
  const note = `X gave no reply; stderr: ${"thinking ¶ ".repeat(40)}done`;
  const address = makePage("focus", Array(2).fill({ x: "a", o: "b", ...X_TIMES_OUT, note }));
  return withPage(`${address}#game=1`, async (page) => {
    await page.click("#moves button");
    await page.keyboard.press("ArrowDown");
    assert.ok(await isFocused(page, "#replay *"));
    const bottom = await page.$eval("#note", (box) => box.scrollTop);
    await page.click("#note");
    await page.keyboard.press("ArrowUp");
    assert.equal(await hashOf(page), "#game=2&move=1");
    await page.waitForFunction((y) => document.getElementById("note").scrollTop < y, {}, bottom);
  });
});

test("a link to a move that is not there says so, and a page without reviews names --review", () =>
  withPage(`${MATCH}#game=1&move=999`, async (page) => {
    const notice = () => textOf(page, "#replay-notice");
    assert.equal(await notice(), "This game has no move 999: it ends at move 5.");
    assert.ok(await isInSight(page, "#replay-notice"));
    assert.equal(await position(page), X_WINS.moves);
    assert.match(await textOf(page, "#verdict"), /--review/);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await notice(), "");
    await page.goto(`${MATCH}#game=1&move=2&hop=3`);
    assert.equal(await notice(), "Move 2 has no hop 3.");
  }));
