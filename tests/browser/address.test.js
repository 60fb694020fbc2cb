// The address is the state: links, reload and Back.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  copiedBy,
  follow,
  goBack,
  hashOf,
  isInSight,
  isOpen,
  listed,
  makePage,
  MATCH,
  navigate,
  position,
  textOf,
  withPage,
} from "./support.js";

const menus = (page) => page.$$eval("#filters select", (all) => all.map((menu) => menu.value));
const entries = (page) => page.evaluate(() => history.length);

test("filters are in the address, and the menus follow Back and reload", () =>
  withPage(MATCH, async (page) => {
    const before = await entries(page);
    const choices = { player: "ann", against: "bob", side: "o", result: "win" };
    for (const [filter, value] of Object.entries(choices)) {
      await page.select(`#filter-${filter}`, value);
    }
    assert.equal(await entries(page), before + 4);
    assert.equal(await copiedBy(page, "#list-link"), `${MATCH}#${new URLSearchParams(choices)}`);
    await page.reload();
    assert.deepEqual(await menus(page), ["ann", "bob", "o", "win", "", ""]);
    assert.deepEqual(await listed(page), ["2"]);
    await goBack(page);
    await goBack(page);
    assert.deepEqual(await menus(page), ["ann", "bob", "", "", "", ""]);
    assert.deepEqual(await listed(page), ["1", "2"]);
  }));

test("a link to a filtered list opens at the list", () =>
  withPage(`${MATCH}#player=bob&against=ann&side=o&result=loss`, async (page) => {
    assert.deepEqual(await listed(page), ["1"]);
    assert.ok(await isInSight(page, "#game-count"));
    await page.select("#filter-player", "");
    assert.equal(await hashOf(page), "#against=ann");
  }));

test("the address follows the move, and after a reload Back leaves the game", () =>
  withPage(`${MATCH}#player=ann`, async (page) => {
    await follow(page, "#game-list a");
    const opened = await entries(page);
    await page.keyboard.press("ArrowRight");
    assert.equal(await copiedBy(page, "#replay-link"), `${MATCH}#player=ann&game=1&move=2`);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    assert.equal(await hashOf(page), "#player=ann&game=1&move=4");
    await page.reload();
    assert.equal(await position(page), "5 9 5 8 5");
    await page.keyboard.press("ArrowDown");
    assert.equal(await entries(page), opened);
    await goBack(page);
    assert.equal(await isOpen(page), false);
    assert.equal(await hashOf(page), "#player=ann");
  }));

test("games that were opened and closed leave nothing to go back through", () =>
  withPage(MATCH, async (page) => {
    await follow(page, "#standings a[href='#player=bob']");
    for (const close of [() => page.click("#close"), () => page.keyboard.press("Escape")]) {
      await follow(page, "#game-list tr:last-child a");
      await navigate(page, close);
      assert.equal(await hashOf(page), "#player=bob");
      assert.ok(await isInSight(page, "#game-list tr:last-child a"));
    }
    await goBack(page);
    assert.equal(await hashOf(page), "");
    assert.equal((await listed(page)).length, 6);
  }));

test("closing a game that was linked to stays on the page", () =>
  withPage(`${MATCH}#result=o&game=2&move=3`, async (page) => {
    await page.click("#close");
    await page.waitForFunction(() => location.hash === "#result=o");
    assert.deepEqual(await listed(page), ["2", "3", "4"]);
  }));

test("a section's link leads there, and keeps the filters", () =>
  withPage(`${MATCH}#games`, async (page) => {
    assert.ok(await isInSight(page, "#games h2"));
    await page.select("#filter-cause", "timeout");
    await follow(page, "nav a[data-section=forfeits]");
    assert.ok(await isInSight(page, "#forfeits h2"));
    assert.deepEqual(await listed(page), ["3"]);
  }));

test("a link to what the report lacks says so", () =>
  withPage(`${MATCH}#game=constructor&move=x&player=zed&side=o`, async (page) => {
    assert.equal(await isOpen(page), false);
    assert.equal((await listed(page)).length, 6);
    const notice = await textOf(page, "#link-notice");
    assert.match(notice, /no game constructor.*“player=zed” matches nothing.*“side=o” needs a/);
    assert.ok(await isInSight(page, "#link-notice"));
  }));

test("each hop of a chain has its link, and a move alone means the last hop", () => {
  const game = { kind: "moxie", moves: "a1 c2 d4 b1 a1xc1 c1xc3", result: "x", cause: "timeout" };
  const address = makePage("chain", [{ x: "a", o: "b", ...game }]);
  return withPage(`${address}#game=1&move=5`, async (page) => {
    assert.equal(await position(page), game.moves);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await hashOf(page), "#game=1&move=5&hop=1");
    await page.reload();
    assert.equal(await position(page), "a1 c2 d4 b1 a1xc1");
    assert.match(await textOf(page, "#status"), /X must hop again/);
  });
});
