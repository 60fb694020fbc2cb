// The main journey of each page, which `make test-journeys` takes in Firefox and in WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPLORER, LEGAL_CELL, movesOf, THROWN_AWAY } from "../explorer/support.js";
import {
  awaitHash,
  awaitText,
  countOf,
  follow,
  isFocused,
  isInSight,
  listed,
  makePage,
  markAgainst,
  navigate,
  O_WINS,
  paperOf,
  position,
  submitMinimax,
  textOf,
  textsOf,
  withPage,
  X_WINS,
} from "../support.js";

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

const pair = [
  { x: "ann", o: "bob", ...X_WINS },
  { x: "bob", o: "ann", ...O_WINS },
];
const REPORT = makePage("journey", Array(80).fill(pair).flat());

test("a report: from the standings to a replay and back, and a reload in the other theme", () =>
  withPage(REPORT, async (page) => {
    const papers = [await paperOf(page)];
    await page.click("#theme");
    papers.push(await paperOf(page));
    assert.deepEqual([...papers].sort(), ["rgb(20, 22, 27)", "rgb(246, 244, 239)"]);
    await follow(page, "#standings a[href='#player=bob&result=loss']");
    await page.click("#game-list .more");
    const link = "#game-list tr:nth-child(50) a";
    await follow(page, link);
    await press(page, "End", "ArrowLeft");
    assert.equal(await position(page), "5 9 1 9 2 9");
    assert.ok(await isInSight(page, "#board"));
    await navigate(page, () => page.click("#close"));
    assert.ok(await isInSight(page, link));
    await page.reload();
    assert.equal((await listed(page)).length, 60);
    assert.equal(await paperOf(page), papers[1]);
    await page.click("#theme");
  }));

test("a report: a link to the view on show still leads there", () =>
  withPage(`${REPORT}#games`, async (page) => {
    await page.evaluate(() => scrollTo(0, 0));
    await page.click("nav a[data-section=games]");
    await page.waitForFunction(() => scrollY > 0);
  }));

test("a report: holding Down goes through more games than the history may change", () =>
  withPage(`${REPORT}#game=1`, async (page) => {
    await page.evaluate(() => {
      for (let presses = 0; presses < 150; presses++) {
        const event = new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true });
        document.activeElement.dispatchEvent(event);
      }
    });
    assert.match(await textOf(page, "#replay-title"), /^Game 151:/);
    await awaitHash(page, "#game=151&move=1");
    await page.click("#close");
    await awaitHash(page, "");
    assert.ok(await isFocused(page, "#game-list a[href='#game=151']"));
  }));

test("the explorer: a move against a level, a hint, an opening's proof, and a review", () =>
  withPage(`${EXPLORER}#play=55&x=easy&o=you`, async (page) => {
    await awaitText(page, "#status", /Your move/);
    await page.click(LEGAL_CELL);
    await awaitText(page, "#status", /Your move/);
    await page.$eval("#player-x", (menu) => menu.focus());
    await press(page, "h");
    await awaitText(page, "#message", /Hint: cell \d/);
    assert.equal(await page.$eval("#player-x", (menu) => menu.value), "easy");
    const game = await movesOf(page);
    await follow(page, "#tab-openings");
    await page.click("#cell-55");
    await press(page, "1");
    await awaitText(page, "#outlook", /Proven: X wins/);
    await page.click("#position");
    await press(page, ...THROWN_AWAY, "Enter");
    await awaitHash(page, `#explore=${THROWN_AWAY}`);
    await follow(page, "#tab-review");
    await awaitText(page, "#findings", /O lost the game with move \d+/);
    await page.reload();
    await page.waitForSelector("#status strong");
    await follow(page, "#tab-play");
    assert.equal(await movesOf(page), game);
  }));

submitMinimax("ann", 4);
submitMinimax("bo", 1);

test("the marks: the index sorts, and a student's page leads to a lost game", () =>
  withPage(markAgainst("minimax:2"), async (page) => {
    const names = () => textsOf(page, "#class td:first-child > a");
    assert.deepEqual(await names(), ["ann", "bo"]);
    await page.click("#class th button");
    await page.click("#class th button");
    assert.deepEqual(await names(), ["bo", "ann"]);
    await page.goto(await page.$eval("#class td:first-child > a", (link) => link.href));
    assert.equal(await textOf(page, "h1"), "bo");
    assert.match(await textOf(page, "#diagnosis"), /lets [XO] complete/);
    await follow(page, "#diagnosis a[href*='game=']");
    await press(page, "End");
    assert.equal(await countOf(page, "#board .winning-lines path"), 1);
    await navigate(page, () => page.click("#close"));
    assert.equal((await listed(page)).length, 6);
  }));
