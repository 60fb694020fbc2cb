// Bringing a position to the explorer, and keeping a game while one explores.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readPasted } from "../../../lib/web/explorer/pasted.js";
import { awaitText, copiedBy, follow, hashOf, isInSight, textOf } from "../browser.js";
import { EXPLORER, movesOf, THROWN_AWAY, withExplorer } from "./support.js";

const ROW = "1,1,ann,bo,x,triple,5 9 5 8 5 7,2,0.412 11.870 0.093 0.051,30,2,,nineboard,m3f09c,1";

const paste = (page, text) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    const options = { clipboardData, bubbles: true, cancelable: true };
    if (document.activeElement.dispatchEvent(new ClipboardEvent("paste", options))) {
      document.execCommand("insertText", false, pasted);
    }
  }, text);

const boxOf = (page) => page.$eval("#position", (box) => box.value);

test("the moves are found in whatever people copy", () => {
  const found = (text) => {
    const { hash, mode = "", text: moves, error } = readPasted(text);
    return error ?? hash ?? `${mode} ${moves.replace(/[\s,]/g, "")}`.trim();
  };
  const cases = [
    ["'5 9 5 8'", "5958"],
    ["\ufeff“5,9,5,8”\r\n", "5958"],
    ["`5\u00a09\u00a05\u200b 8`", "5958"],
    ["To review: ./agent review 595857\n", "review 595857"],
    ["To review: '/home/my agent 2/nineboard-agent' review 595857", "review 595857"],
    ["$ ./agent analyse --game nineboard '5 9 5'", "explore 595"],
    ["agent solve --json 595 --time 5 -d 7 --hash=64", "explore 595"],
    [ROW, "review 595857"],
    [`game,pair,x,o,result,cause,moves\r\n${ROW}\r\n`, "review 595857"],
    [ROW.replaceAll(",", "\t"), "review 595857"],
    ['"5 9 5";"a; 1 2";b;O;timeout;"see #5, 3 4, agent solve 55"', "review 595"],
    ["<file:///home/zo%C3%AB/nineboard.html#explore=5595&at=3>.", "#explore=5595&at=3"],
    ["https://example.org/nineboard.html#5519", "#5519"],
  ];
  cases.forEach(([text, moves]) => assert.equal(found(text), moves, text));
  assert.match(found(`${ROW}\n${ROW.replace("5 7,", "5 1,")}`), /hold 2 lists/);
  assert.match(found("./agent review --game moxie 'a1 c2'"), /a game of moxie/);
  assert.match(found("file:///games.html#game=7&move=12"), /that link holds no moves/);
});

test("what is pasted or typed replaces the position, and then the keys work", () =>
  withExplorer("#explore=55", async (page) => {
    await page.click("#position");
    await page.click("#position"); // This places the caret.
    await paste(page, "1 1 5 3 3 5 7 2 2 6 9 9");
    assert.equal(await hashOf(page), "#explore=115335722699");
    await page.click("#position");
    await page.keyboard.type("5958\n");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await hashOf(page), "#explore=5958&at=3");
    await paste(page, "'595857'");
    assert.equal(await textOf(page, "#status strong"), "X wins");
    await page.click("#review-ending");
    assert.equal(await hashOf(page), "#review=595857");
    await paste(page, `${EXPLORER}#play=12&x=you&o=you`);
    assert.equal(await hashOf(page), "#play=12&x=you&o=you");
    await paste(page, ROW);
    assert.match(await hashOf(page), /^#review=595857/);
  }));

test("a review that finishes leaves what is being typed, and its error", () =>
  withExplorer("#explore", async (page) => {
    await page.evaluate((moves) => {
      location.hash = `#review=${moves}`;
      addEventListener("hashchange", () => {
        document.getElementById("position").value = "5959";
        document.getElementById("paste").requestSubmit();
      });
    }, THROWN_AWAY);
    await page.waitForSelector(".verdict");
    assert.equal(await boxOf(page), "5959");
    assert.match(await textOf(page, "#message"), /cell 9 of board 5 is taken/);
  }));

test("in a menu, the page's keys work and choose nothing", () =>
  withExplorer("#play=5958&x=you&o=you", async (page) => {
    await page.focus("#player-x");
    await page.select("#player-x", "beginner");
    await page.keyboard.press("h");
    await awaitText(page, "#message", /^Hint/);
    await page.keyboard.press("5");
    await awaitText(page, "#status", /X wins/);
    await page.keyboard.press("h");
    assert.equal(await hashOf(page), "#play=595857&x=beginner&o=you");
  }));

test("the game and the theme outlast a reload in Explore, and a local link says what it is", () =>
  withExplorer("#play=5958&x=hard&o=you", async (page) => {
    await follow(page, "#tab-explore");
    await page.keyboard.press("1");
    await page.click("#theme");
    await page.reload();
    await page.waitForSelector("#status strong");
    assert.equal(await page.$eval("html", (root) => root.dataset.theme), "dark");
    await page.click("#theme");
    await page.waitForSelector("#values tr"); // The first values move what is below them.
    assert.equal(await copiedBy(page, "#copy-link"), `${EXPLORER}#explore=59581`);
    assert.match(await textOf(page, "#link-notice"), /only on this computer.*#explore=59581/);
    assert.ok(await isInSight(page, "#link-notice"));
    await follow(page, "#tab-play");
    assert.equal(await hashOf(page), "#play=5958&x=hard&o=you");
  }));

test("a link to a move or a level that is not there says so", () =>
  withExplorer("#explore=595857&at=99", async (page) => {
    assert.match(await textOf(page, "#message"), /“at=99” does not fit/);
    await page.goto(`${EXPLORER}#play=5958&x=grandmaster&o=you`);
    await awaitText(page, "#message", /“x=grandmaster” does not fit/);
    assert.equal(await movesOf(page), "5958");
  }));
