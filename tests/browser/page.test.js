// The report's tables and its list of games, as a reader uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countOf,
  follow,
  goBack,
  hashOf,
  isInSight,
  listed,
  makePage,
  MATCH,
  navigate,
  O_WINS,
  paperOf,
  position,
  textOf,
  textsOf,
  withPage,
  X_TIMES_OUT,
  X_WINS,
} from "./support.js";

test("the tables hold the statistics", () =>
  withPage(MATCH, async (page) => {
    assert.deepEqual(await textsOf(page, "#standings td .name"), ["ann", "cyd", "bob"]);
    assert.deepEqual(await textsOf(page, "#standings td:nth-child(2)"), [
      "75.0%",
      "50.0%",
      "25.0%",
    ]);
    assert.equal(await countOf(page, "#standings .range"), 3);
    assert.deepEqual(await textsOf(page, "#crosstable tr:first-child a"), ["1/2", "2/2"]);
    assert.deepEqual(await textsOf(page, "#openings td"), ["5 9", "3", "", "3", "0"]);
    assert.deepEqual(await textsOf(page, "#forfeits td"), ["ann", "1"]);
    assert.deepEqual(await textsOf(page, "#time td:nth-child(2)"), ["2.50 s", "400 ms"]);
  }));

test("a crosstable cell lists its games, and filters narrow them", () =>
  withPage(MATCH, async (page) => {
    await follow(page, "#crosstable tr:first-child a");
    assert.deepEqual(await listed(page), ["3", "4"]);
    await page.select("#filter-result", "win");
    assert.deepEqual(await listed(page), ["4"]);
    await page.select("#filter-cause", "timeout");
    assert.equal(await textOf(page, "#game-count"), "0 of 6 games");
    await page.click("#filter-clear");
    await page.select("#filter-result", "x");
    assert.deepEqual(await listed(page), ["1", "5", "6"]);
    await page.select("#filter-player", "cyd");
    assert.deepEqual(await listed(page), ["5", "6"]);
  }));

test("every count leads to that many games", () =>
  withPage(MATCH, async (page) => {
    const counts = await page.$$eval("#standings a, #openings a, #forfeits a", (links) =>
      links.filter((a) => /^\d+$/.test(a.textContent)).map((a) => [a.hash, a.textContent]),
    );
    assert.equal(counts.length, 9);
    for (const [hash, number] of counts) {
      await navigate(page, () => page.evaluate((to) => (location.hash = to), hash));
      assert.equal((await listed(page)).length, Number(number), hash);
    }
    assert.match(await textOf(page, "#openings"), /“2 1” means .* board 2, cell 1/);
  }));

test("a player's view has their score by colour and by opening", () => {
  const address = makePage("player", [
    { x: "ann", o: "bob", ...X_WINS },
    { x: "bob", o: "ann", ...X_WINS },
    { x: "cyd", o: "ann", moves: "2 1", result: "x", cause: "timeout" },
    { x: "ann", o: "cyd", moves: "2 1 5", result: "o", cause: "timeout" },
    { x: "bob", o: "cyd", ...O_WINS },
  ]);
  return withPage(address, async (page) => {
    await follow(page, "#standings a[href='#player=ann']");
    const rows = await textsOf(page, "#player tbody tr");
    assert.deepEqual(rows.slice(0, 3), ["As 10150.0%", "As 0020.0%", "In all10325.0%"]);
    assert.deepEqual(rows.slice(3), ["2 10/10/10.0%", "5 91/10/150.0%"]);
    await follow(page, "#player-colours tr:nth-child(2) a");
    assert.equal(await hashOf(page), "#player=ann&side=o&result=loss");
    assert.deepEqual(await listed(page), ["2", "3"]);
    await follow(page, "#player-openings tr:first-child td:nth-child(2) a");
    assert.deepEqual(await listed(page), ["4"]);
  });
});

test("the likelihood is given for the leader, who need not be the first entrant", async () => {
  const pair = [
    { x: "bob", o: "ann", ...O_WINS },
    { x: "ann", o: "bob", ...X_WINS },
  ];
  await withPage(makePage("duel", pair), async (page) => {
    assert.match(
      await textOf(page, ".leader"),
      /that ann is stronger than bob is 8\d\.\d\d%\. 50% means/,
    );
  });
  await withPage(MATCH, async (page) => {
    assert.match(await textOf(page, ".leader"), /that ann is stronger than cyd is .*head to head/);
    const column = await textsOf(page, "#standings td:nth-child(5)");
    assert.match(column.join(" "), /^\d\d\.\d\d% \d\d\.\d\d% –$/);
  });
});

test("groups that never met are ranked apart, and unplayed games are no draws", () => {
  const address = makePage("groups", [
    { x: "a", o: "b", ...X_WINS },
    { x: "c", o: "d", ...O_WINS },
    { x: "a", o: "c", moves: "5 9", result: "draw", cause: "never_connected" },
  ]);
  return withPage(address, async (page) => {
    assert.deepEqual(await textsOf(page, "#standings .ranked"), ["1a", "2b", "1d", "2c"]);
    assert.match(await textOf(page, "#standings .notice"), /never met/);
    assert.deepEqual((await textsOf(page, "#totals dd")).slice(3), ["0.0%", "33.3%"]);
    await follow(page, "#forfeits td:last-child a");
    assert.deepEqual(await listed(page), ["3"]);
    assert.match(await textOf(page, "#game-list"), /Not played/);
    assert.doesNotMatch(await textOf(page, "main"), /NaN|Infinity|null|undefined|false/);
  });
});

test("hostile names and notes stay text", () => {
  const x = `</script><img src=x>"'&amp;\\`;
  const o = "__proto__";
  const note = '<b>bold</b></script><script>alert(2)</script> <!--<script> $& "DATA"';
  return withPage(
    `${makePage("hostile", [{ x, o, ...X_TIMES_OUT, note }])}#game=1`,
    async (page) => {
      assert.deepEqual(await textsOf(page, "#seats .name"), [x, o]);
      assert.equal(await textOf(page, "#note"), note);
      assert.equal(await page.title(), `${x} against ${o}: match report`);
      await page.click("#close");
      await page.waitForFunction(() => location.hash === "");
      await follow(page, "#crosstable td a");
      assert.deepEqual(await textsOf(page, "#game-list .name"), [x, o]);
      assert.equal(await countOf(page, "img, b"), 0);
      assert.doesNotMatch(await textOf(page, "main"), /NaN|Infinity|null|undefined/);
    },
  );
});

test("a right-to-left override is spelt out wherever a name or a note appears", () => {
  const rows = [{ x: "a\u202eb", o: "c\u2067d", ...X_TIMES_OUT, note: "e\u202ef" }];
  return withPage(`${makePage("bidi", rows)}#player=a%E2%80%AEb&game=1`, async (page) => {
    assert.deepEqual(await textsOf(page, "#seats .name"), ["a\\u202eb", "c\\u2067d"]);
    const shown = await page.$$eval("title, header, main, dialog, [title]", (elements) =>
      elements.map((element) => element.textContent + element.title).join(),
    );
    assert.doesNotMatch(shown, /\p{Bidi_Control}/u);
  });
});

test("commands keep the part that differs, and menus are in the order of names", () => {
  const labels = {
    "python3 agents/group10/main.py --depth 4": "group10",
    "python3 agents/group9/main.py --depth 4": "group9",
    "python3 agents/group2/main.py --depth 6": "group2…6",
    "java -jar agent.jar --level 1": "--level 1",
    "java -jar agent.jar --level 2": "--level 2",
  };
  const rows = Object.keys(labels).map((x) => ({ x, o: "random", ...X_WINS }));
  return withPage(makePage("commands", rows), async (page) => {
    assert.deepEqual(await textsOf(page, "#game-list td:nth-child(2)"), Object.values(labels));
    const menu = ["Any", "--level 1", "--level 2", "group2…6", "group9", "group10", "random"];
    assert.deepEqual(await textsOf(page, "#filter-player option"), menu);
  });
});

test("a class's crosstable keeps its headings, and is one Tab stop", () => {
  const names = Array.from({ length: 30 }, (_, i) => `student${i}`);
  const rows = names.flatMap((x) => names.filter((o) => o !== x).map((o) => ({ x, o, ...X_WINS })));
  return withPage(`${makePage("class", rows)}#crosstable`, async (page) => {
    assert.equal(await countOf(page, "#crosstable a"), 870);
    assert.equal(await countOf(page, "#crosstable a:not([tabindex='-1'])"), 1);
    for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) {
      await page.keyboard.press(key);
    }
    assert.equal(await hashOf(page), "#player=student10&against=student11");
    await goBack(page);
    await page.$eval("#crosstable .scroller", (box) => box.scrollTo(9999, 9999));
    assert.ok(await isInSight(page, "#crosstable th:last-child .name"));
    assert.ok(await isInSight(page, "#crosstable tr:last-child td .name"));
  });
});

test("10,000 games open with few elements, and the last can be replayed", (context) => {
  const moves = "1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 1 3 5 7 9 2 4 6 8 1 4 7 1 5 8 2";
  const game = { moves, result: "x", cause: "timeout", times_ms: "123.456 ".repeat(32) };
  const rows = Array.from({ length: 10000 }, (_, i) => ({
    x: `p${i % 7}`,
    o: `q${i % 11}`,
    ...game,
  }));
  return withPage(`${makePage("large", rows)}#game=10000`, async (page) => {
    const ready = await page.evaluate(
      () => performance.getEntriesByType("navigation")[0].domComplete,
    );
    context.diagnostic(`opened in ${Math.round(ready)} ms`);
    assert.equal(await textOf(page, "#game-count"), "10,000 of 10,000 games");
    assert.ok((await countOf(page, "*")) < 5000);
    await page.keyboard.press("End");
    assert.equal(await position(page), moves);
    await page.click("#close");
    await page.click("#game-list .more");
    assert.equal((await listed(page)).length, 60);
  });
});

test("beyond the limit on replays, games are still listed and counted", () => {
  const rows = Array(5).fill({ x: "a", o: "b", ...X_WINS });
  return withPage(`${makePage("limited", rows, "--replays", "2")}#game=4`, async (page) => {
    assert.equal(await textOf(page, "#totals dd"), "5");
    assert.deepEqual(await listed(page), ["1", "2", "3", "4", "5"]);
    assert.deepEqual(await textsOf(page, "#game-list a"), ["1", "2"]);
    assert.match(await textOf(page, "#left-out"), /only the first 2 /);
    assert.match(await textOf(page, "#link-notice"), /Game 4 is beyond this page's limit/);
  });
});

test("the theme follows the system until it is switched, and a reload keeps that", () =>
  withPage(MATCH, async (page) => {
    const prefer = (value) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    await prefer("light");
    const light = await paperOf(page);
    await prefer("dark");
    const dark = await paperOf(page);
    assert.notEqual(dark, light);
    await page.click("#theme");
    await page.reload();
    assert.equal(await paperOf(page), light);
    await page.click("#theme");
    assert.equal(await paperOf(page), dark);
  }));
