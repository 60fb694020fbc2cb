// The page for playing and exploring, as a visitor uses it.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  awaitText,
  countOf,
  cutMenus,
  follow,
  goBack,
  hashOf,
  isInSight,
  phone,
  textOf,
  textsOf,
} from "../browser.js";
import {
  askAgent,
  exposeEngine,
  labelOf,
  LEGAL_CELL,
  movesOf,
  PAGE,
  withExplorer,
} from "./support.js";

const MEGABYTE = 1e6;
const TWO_PEOPLE = "&x=you&o=you";
const TURN_OR_END = /Your move|win|draw/;

test("the file has room for a book of 2 MB within its 6 MB", () => {
  const folder = new URL("../../../lib/agent/book/openings/", import.meta.url);
  const packs = fs.readdirSync(folder).filter((name) => name.endsWith(".book"));
  const book = packs.reduce((sum, name) => sum + fs.statSync(new URL(name, folder)).size, 0);
  const growth = (Math.max(0, 2 * MEGABYTE - book) * 77) / 57; // as lines of base 64
  assert.ok(fs.statSync(PAGE).size + growth <= 6 * MEGABYTE);
});

test("the engine searches as the native one does, and each worker's memory suffices", () =>
  withExplorer("#explore", async (page) => {
    const ask = (...words) => page.evaluate((...question) => window.ask(...question), ...words);
    await exposeEngine(page);
    const { signature } = askAgent("bench", "signature");
    assert.deepEqual(await ask("signature"), { vector_path: "simd128", signature });
    await exposeEngine(page);
    for (const level of (await ask("introduce")).levels.keys()) {
      assert.deepEqual(await ask("choose", "59585", level), { move: "7" });
    }
  }));

test("a first visit is a whole game against a level, with no values, and then its review", () =>
  withExplorer("", async (page) => {
    assert.match(await hashOf(page), /^#play=\d+&x=you&o=easy$/);
    while ((await awaitText(page, "#status strong", TURN_OR_END)) === "Your move") {
      assert.equal(await countOf(page, ".value"), 0);
      await page.click(LEGAL_CELL);
    }
    const moves = await movesOf(page);
    const { result } = askAgent("review", "--time", "0.01", moves);
    const endings = { x: "You win!", o: "O wins", draw: "A draw" };
    assert.equal(await textOf(page, "#status strong"), endings[result]);
    await page.click("#review-game");
    await page.waitForSelector(".graph");
    assert.equal(await countOf(page, "#moves button"), moves.length - 1);
  }));

test("two levels play a whole game", () =>
  withExplorer("#play=12&x=hard&o=medium", async (page) => {
    const ending = await awaitText(page, "#status strong", /wins|draw/);
    const { result } = askAgent("review", "--time", "0.01", await movesOf(page));
    assert.equal(ending, { x: "X wins", o: "O wins", draw: "A draw" }[result]);
  }));

test("the board teaches the rules, and says why a move is refused", () =>
  withExplorer(`#play=5958${TWO_PEOPLE}`, async (page) => {
    assert.equal(await labelOf(page, "#cell-57"), "Board 5, cell 7, empty, X would win here");
    assert.equal(await labelOf(page, "#cell-81"), "Board 8, cell 1, empty, sends X to board 1");
    await page.hover("#cell-81");
    assert.deepEqual([await countOf(page, ".target"), await countOf(page, ".danger")], [1, 0]);
    await page.hover("#cell-85");
    assert.equal(await countOf(page, ".target.danger"), 1);
    await page.click("#cell-11");
    assert.match(await textOf(page, "#message"), /X took cell 8, so O plays in board 8/);
    await page.keyboard.type("59");
    assert.match(await textOf(page, "#message"), /cell 9 of board 5 is taken/);
    await page.keyboard.press("h");
    await awaitText(page, "#message", /Hint: cell 7 wins, which is proven/);
    assert.equal(await countOf(page, "#board .better"), 1);
    await page.keyboard.type("71");
    assert.equal(await textOf(page, "#status"), "X winsThree in a row on board 5.");
    assert.equal(await textOf(page, "#message"), "The game is over.");
  }));

test("a chosen opening, undo, a reload, and Back from a new game", () =>
  withExplorer("#play=55&x=easy&o=you", async (page) => {
    await page.click("#choose-opening");
    await page.click("#cell-28");
    await page.focus("#cell-81");
    await page.keyboard.press("Enter");
    await awaitText(page, "#status", /Your move/);
    const moves = await movesOf(page);
    assert.match(moves, /^281\d$/);
    await page.reload();
    await awaitText(page, "#status", /Your move/);
    assert.equal(await hashOf(page), `#play=${moves}&x=easy&o=you`);
    await page.click("#undo");
    await page.click("#undo");
    assert.equal(await movesOf(page), "28");
    await page.click("#new-game");
    await goBack(page);
    assert.equal(await movesOf(page), "28");
  }));

test("proven values are kept apart from estimates, and a move stops the old search", () =>
  withExplorer("#explore=5518", async (page) => {
    await page.waitForSelector(".value");
    assert.equal(await countOf(page, ".value"), await countOf(page, LEGAL_CELL));
    const guesses = await textsOf(page, ".value.guess");
    assert.equal(guesses.filter((text) => /^\d+%$/.test(text)).length, 9);
    await page.$eval("#think-longer", (button) => button.click()); // for longer than our patience
    await page.$eval("#position", (input) => (input.value = " 5 9, 5 8 "));
    await page.click("#paste button");
    await awaitText(page, "#cell-85", /Lossin 2/);
    assert.match(await labelOf(page, "#cell-85"), /proven loss in 2$/);
    await page.keyboard.press("5");
    await awaitText(page, "#outlook", /Proven: X wins/);
    assert.equal(await textOf(page, "#best-line"), "7");
    await page.keyboard.press("Home");
    await page.waitForSelector(".value");
    assert.equal(await hashOf(page), "#explore=59585&at=2");
    await awaitText(page, "#effort", /Every move is proven/);
    assert.equal(await countOf(page, ".value.guess"), 0);
  }));

test("the overview shows what the book proves, and leads into the strategy", () =>
  withExplorer("#play=12&o=you", async (page) => {
    await follow(page, "#tab-openings");
    const packs = fs.readdirSync(new URL("../../../lib/agent/book/openings", import.meta.url));
    const proven = packs.filter((name) => name.endsWith(".book")).map((name) => name.slice(0, 2));
    assert.deepEqual(await textsOf(page, "#classes .win"), proven.sort());
    assert.deepEqual(await textsOf(page, ".value"), Array(81).fill("Win"));
    assert.equal(await textOf(page, "#classes small"), "33 77 99");
    await page.click("#cell-55");
    await awaitText(page, "#effort", /Every move is proven/);
    assert.equal(await countOf(page, ".value.loss"), 8);
    await page.click("#cell-51");
    await page.waitForSelector(".value.win.best");
    await follow(page, "#tab-play");
    assert.equal(await movesOf(page), "12");
  }));

test("a bad link or position is explained, and stays text", () =>
  withExplorer("#explore=5959<b>&at=x", async (page) => {
    assert.match(await textOf(page, "#message"), /move 3 \('9'\): cell 9 of board 5 is taken/);
    assert.equal(await hashOf(page), "#explore=595");
    await page.type("#position", "5<b>\n");
    assert.match(await textOf(page, "#message"), /'<b>'.*a digit from 1 to 9/);
    assert.equal(await movesOf(page), "595");
  }));

test("a phone shows the whole board and the controls, both ways up, and takes taps", () =>
  withExplorer(
    `#play=55${TWO_PEOPLE}`,
    async (page) => {
      for (const [viewport, cell] of [
        [phone(360, 640), "#cell-51"],
        [phone(640, 340), "#cell-19"],
      ]) {
        await page.setViewport(viewport);
        await page.tap(cell);
        for (const part of ["#cell-11", "#cell-99", "#status strong", "#undo", "#tab-review"]) {
          assert.ok(await isInSight(page, part), `${part} at ${viewport.width}`);
        }
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          viewport.width,
        );
      }
      assert.equal(await movesOf(page), "5519");
    },
    phone(360, 640),
  ));

test("on a phone the values can be read, and the first screen of each tab leads to the rules", () =>
  withExplorer(
    "#explore=5958",
    async (page) => {
      await awaitText(page, "#cell-85", /Lossin 2/);
      const unreadable = await page.$$eval(".value, .value small", (all) =>
        all.filter(
          (value) =>
            parseFloat(getComputedStyle(value).fontSize) < 12 ||
            value.scrollWidth > value.clientWidth,
        ),
      );
      assert.equal(unreadable.length, 0);
      for (const tab of ["openings", "play"]) {
        await follow(page, `#tab-${tab}`);
        assert.ok(await isInSight(page, "#show-rules"));
        await page.tap("#show-rules");
        assert.ok(await isInSight(page, "#rules ol"));
      }
      assert.deepEqual(await cutMenus(page), []);
    },
    phone(360, 640),
  ));
