// The report's page, as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { countOf, makePage, textOf, textsOf, withPage } from "./support.js";

const X_WINS = { moves: "5 9 5 8 5 7", result: "x", cause: "triple" };
const O_WINS = { moves: "5 9 1 9 2 9 3", result: "o", cause: "triple" };
const X_TIMES_OUT = { moves: "5 9 5", result: "o", cause: "timeout" };
const TIMED = { times_ms: "100 1999.5 300 499.5", clock_initial: 30, clock_permove: 2 };

const MATCH = makePage("match", [
  { x: "ann", o: "bob", ...X_WINS, ...TIMED },
  { x: "bob", o: "ann", ...O_WINS },
  { x: "ann", o: "cyd", ...X_TIMES_OUT, note: "no reply" },
  { x: "cyd", o: "ann", ...O_WINS },
  { x: "bob", o: "cyd", ...X_WINS },
  { x: "cyd", o: "bob", ...X_WINS },
]);

const listed = (page) => textsOf(page, "#game-list td:first-child");
const position = (page) => textOf(page, "#position");
const isOpen = (page) => page.$eval("#replay", (dialog) => dialog.open);

// Where the shapes lie on the board, as [column, row] from the top left.
const cellsOf = (page, selector, across) =>
  page.$$eval(
    `#board ${selector}`,
    (shapes, cells) =>
      shapes.map((shape) => {
        const { x, y, width, height } = shape.getBBox();
        const cell = shape.ownerSVGElement.viewBox.baseVal.width / cells;
        return [Math.floor((x + width / 2) / cell), Math.floor((y + height / 2) / cell)];
      }),
    across,
  );

test("the tables hold the statistics", () =>
  withPage(MATCH, async (page) => {
    assert.deepEqual(await textsOf(page, "#standings td .name"), ["ann", "cyd", "bob"]);
    assert.deepEqual(await textsOf(page, "#standings td:nth-child(3)"), [
      "75.0%",
      "50.0%",
      "25.0%",
    ]);
    assert.equal(await countOf(page, "#standings .range"), 3);
    assert.deepEqual(await textsOf(page, "#crosstable tr:first-child button"), ["1/2", "2/2"]);
    assert.deepEqual(await textsOf(page, "#openings td"), ["5 9", "3", "", "3", "0"]);
    assert.deepEqual(await textsOf(page, "#forfeits td"), ["ann", "1"]);
    assert.deepEqual(await textsOf(page, "#time td:nth-child(2)"), ["2.50 s", "400 ms"]);
  }));

test("a crosstable cell lists its games, and filters narrow them", () =>
  withPage(MATCH, async (page) => {
    await page.click("#crosstable tr:first-child button");
    assert.deepEqual(await listed(page), ["3", "4"]);
    await page.select("#filter-result", "won");
    assert.deepEqual(await listed(page), ["4"]);
    await page.select("#filter-cause", "timeout");
    assert.equal(await textOf(page, "#game-count"), "0 of 6 games");
    await page.click("#filter-clear");
    await page.select("#filter-result", "x");
    assert.deepEqual(await listed(page), ["1", "5", "6"]);
    await page.select("#filter-player", "cyd");
    assert.deepEqual(await listed(page), ["5", "6"]);
  }));

test("keys drive the replay", () =>
  withPage(MATCH, async (page) => {
    await page.click("#game-list td:nth-child(2)");
    await page.waitForSelector("#replay[open]");
    const expected = [
      ["ArrowRight", "5 9 5"],
      ["End", "5 9 5 8 5 7"],
      ["ArrowRight", "5 9 5 8 5 7"],
      ["ArrowLeft", "5 9 5 8 5"],
      ["Home", "5 9"],
      ["ArrowLeft", "5 9"],
      ["ArrowDown", "5 9"],
      ["ArrowRight", "5 9 1"],
    ];
    for (const [key, moves] of expected) {
      await page.keyboard.press(key);
      assert.equal(await position(page), moves);
    }
    await page.keyboard.press("Space");
    await page.waitForSelector("#board .winning-lines path");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => location.hash === "");
    await page.click("#game-list a[href='#game=2']");
    await page.waitForSelector("#replay[open]");
  }));

test("buttons drive the replay", () =>
  withPage(`${MATCH}#game=1`, async (page) => {
    const expected = [
      ["#forward", "5 9 5"],
      ["#to-end", "5 9 5 8 5 7"],
      ["#back", "5 9 5 8 5"],
      ["#moves button:nth-child(3)", "5 9 5 8"],
      ["#to-start", "5 9"],
    ];
    for (const [button, moves] of expected) {
      await page.click(button);
      assert.equal(await position(page), moves);
    }
    await page.click("#next-game");
    await page.click("#next-game");
    assert.equal(await textOf(page, "#replay-title"), "Game 3: O won (timeout)");
    assert.equal(await textOf(page, "#note"), "no reply");
    await page.click("#close");
    assert.equal(await isOpen(page), false);
  }));

test("a link leads to a move, drawn with its threats and clocks", () =>
  withPage(`${MATCH}#game=1&move=4`, async (page) => {
    assert.deepEqual(await cellsOf(page, "path.piece", 9), [
      [4, 5],
      [5, 5],
    ]);
    assert.deepEqual(await cellsOf(page, "circle.piece", 9), [
      [4, 7],
      [7, 7],
    ]);
    assert.deepEqual(await cellsOf(page, ".active", 9), [[4, 4]]);
    assert.deepEqual(await cellsOf(page, ".last", 9), [[4, 7]]);
    assert.deepEqual(await cellsOf(page, ".threat.side-x", 9), [[3, 5]]);
    assert.deepEqual(await textsOf(page, "#board text"), [..."1234567"]);
    assert.deepEqual(await textsOf(page, ".clock"), ["28.00 s left", "31.60 s left"]);
    await page.keyboard.press("End");
    assert.deepEqual(await cellsOf(page, ".winning-lines path", 9), [[4, 5]]);
    assert.equal(await countOf(page, "#board .active"), 0);
    assert.match(await page.$eval("#replay-link", (link) => link.href), /#game=1&move=5$/);
  }));

test("a link to no game opens the report", () =>
  withPage(`${MATCH}#game=constructor&move=x`, async (page) => {
    assert.equal(await isOpen(page), false);
    assert.equal((await listed(page)).length, 6);
  }));

test("hostile names and notes stay text", () => {
  const x = `</script><img src=x onerror=alert(1)><!--<script>"'&amp;\\`;
  const o = "__proto__";
  const note = '<b>bold</b></script><script>alert(2)</script> \u2028 $& "DATA"';
  return withPage(
    `${makePage("hostile", [{ x, o, ...X_TIMES_OUT, note }])}#game=1`,
    async (page) => {
      assert.deepEqual(await textsOf(page, "#seats .name"), [x, o]);
      assert.equal(await textOf(page, "#note"), note);
      assert.equal(await page.title(), `${x} against ${o}: match report`);
      await page.click("#close");
      await page.click("#crosstable td button");
      assert.deepEqual(await textsOf(page, "#game-list .name"), [x, o]);
      assert.equal(await countOf(page, "img, b"), 0);
      assert.doesNotMatch(await textOf(page, "main"), /NaN|Infinity|null|undefined/);
    },
  );
});

test("Moxie is drawn with a1 at the bottom, and a capture leaves the board", () => {
  const game = { kind: "moxie", moves: "d3 d4 d2 c1 b3 c2 b3xd1", result: "x", cause: "triple" };
  return withPage(
    `${makePage("moxie", [{ x: "a", o: "b", ...game }])}#game=1&move=6`,
    async (page) => {
      assert.deepEqual(await cellsOf(page, ".piece.side-o", 4), [
        [2, 3],
        [2, 2],
        [3, 0],
      ]);
      assert.deepEqual(await cellsOf(page, ".threat.side-x", 4), [[3, 3]]);
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await cellsOf(page, ".piece.side-o", 4), [
        [2, 3],
        [3, 0],
      ]);
      assert.deepEqual(await cellsOf(page, ".winning-lines path", 4), [[3, 2]]);
      assert.deepEqual(await textsOf(page, ".clock"), ["5 in hand", "5 in hand"]);
    },
  );
});

test("a review shows the graph, the losing move and the better one", () => {
  const game = { kind: "tictactoe", moves: "a b d g e f i", result: "x", cause: "triple" };
  const address = makePage("review", [{ x: "a", o: "b", ...game }], "--review-time", "60");
  return withPage(`${address}#game=1`, async (page) => {
    assert.equal(
      await textOf(page, "#verdict"),
      "O lost the game with move 2, playing b. Better was e. This is proven.",
    );
    await page.click("#verdict button");
    assert.equal(await position(page), "a b");
    assert.deepEqual(await cellsOf(page, ".better", 3), [[1, 1]]);
    assert.deepEqual(await textsOf(page, "#moves .mistake"), ["2b??"]);
    await page.click(".graph");
    assert.equal(await position(page), "a b d g");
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

test("beyond its limit a page keeps the statistics and says what it left out", () => {
  const rows = Array(5).fill({ x: "a", o: "b", ...X_WINS });
  return withPage(makePage("limited", rows, "--replays", "2"), async (page) => {
    assert.equal(await textOf(page, "#totals dd"), "5");
    assert.deepEqual(await listed(page), ["1", "2"]);
    await page.waitForSelector("#left-out", { visible: true });
    assert.match(await textOf(page, "#left-out"), /first 2 games .* leaves out the 3 after/);
  });
});

test("a phone needs no sideways scrolling", () =>
  withPage(
    `${MATCH}#game=1`,
    async (page) => {
      const overflow = (selector) =>
        page.$eval(selector, (box) => box.scrollWidth - box.clientWidth);
      assert.equal(await overflow("#replay"), 0);
      assert.ok(await (await page.$("#forward")).isIntersectingViewport({ threshold: 1 }));
      await page.tap("#close");
      assert.equal(await overflow("html"), 0);
    },
    { width: 360, height: 640, isMobile: true, hasTouch: true },
  ));

test("the theme follows the system until it is switched", () =>
  withPage(MATCH, async (page) => {
    const paper = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
    const prefer = (value) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    await prefer("light");
    const light = await paper();
    await prefer("dark");
    assert.notEqual(await paper(), light);
    await page.click("#theme");
    assert.equal(await paper(), light);
  }));
