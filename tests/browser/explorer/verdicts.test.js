// The explorer shows what the book, the solver and the review know, as the terminal does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { awaitText, countOf, follow, hashOf, isFocused, textOf, textsOf } from "../browser.js";
import { AGENT, askAgent, followWins, movesOf, THROWN_AWAY, withExplorer } from "./support.js";

test("from Openings, X finds a Win at each turn to the end of the game", () =>
  withExplorer("#explore", async (page) => {
    await page.click("#cell-12");
    await followWins(page, () => 0);
    assert.equal(await textOf(page, "#status strong"), "X wins");
  }));

test("the book's last move shows in Explore and in a hint", () =>
  withExplorer("#explore=121826243", async (page) => {
    await page.waitForSelector("#cell-35 .value.win.best");
    await page.click("#play-from-here");
    await page.keyboard.press("h");
    await awaitText(page, "#message", /^Hint: cell 5 wins, which is proven/);
  }));

// A review at its usual effort takes long. This keeps what the page asked for, and asks for less.
function lessenEffort() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    const [name, position, effort] = request?.question ?? [];
    window.effortAsked ??= effort;
    post.call(this, name === "review" ? { ...request, question: [name, position, 0.5] } : request);
  };
}

test("a review is the terminal's, and its better cell can be tried without losing the game", () =>
  withExplorer("#explore", async (page) => {
    const {
      findings,
      moves,
      losing_index: index,
    } = askAgent("review", "--time", "0.5", THROWN_AWAY);
    const { better, comment } = moves.find((move) => move.index === index);
    await page.evaluate(lessenEffort);
    await page.evaluate((game) => (location.hash = `#review=${game}`), THROWN_AWAY);
    await page.waitForSelector("#review-deeper:not([hidden])");
    const usual = execFileSync(AGENT, ["review", "--help"])
      .toString()
      .match(/default (\d+)/)[1];
    assert.equal(await page.evaluate(() => window.effortAsked), Number(usual));
    assert.deepEqual(
      await textsOf(page, ".verdict"),
      findings.map(({ text }) => text),
    );
    assert.equal(await countOf(page, "#moves .mistake"), moves.filter((m) => m.comment).length);
    assert.equal(await textOf(page, "#status span"), comment);
    assert.equal(await countOf(page, "#board .piece"), index - 1);
    assert.equal(await countOf(page, "#board .better, #board .mistaken"), 2);
    await page.click(`#cell-${THROWN_AWAY[index - 1]}${better}`);
    assert.equal(await movesOf(page), THROWN_AWAY.slice(0, index) + better);
    await page.reload();
    await page.waitForSelector("#status strong");
    await page.click("#back-to-review");
    assert.equal(await hashOf(page), `#review=${THROWN_AWAY}&at=${index + 1}`);
    await follow(page, "#tab-explore");
    await page.keyboard.press("Home");
    await page.keyboard.press("9");
    await follow(page, "#tab-review");
    assert.equal(await movesOf(page), THROWN_AWAY);
  }));

// Stands in for the engine, so that the test can choose what each look finds.
function answerReviews() {
  Worker.prototype.postMessage = function (request) {
    const effort = request?.question?.[2];
    const index = effort > 10 ? 3 : 4;
    const moves = [2, 3, 4].map((each) => ({ index: each, x_expectation: 0.5 }));
    Object.assign(moves[index - 2], { mistake: "estimated", better: null, comment: "A slip." });
    const findings = [{ index, text: `It was move ${index}.` }];
    const answer = { moves, findings, nodes: effort };
    const data = { id: request?.id, answer, done: true };
    setTimeout(() => effort && this.dispatchEvent(new MessageEvent("message", { data })));
  };
}

test("when a deeper look blames another move, the board goes there", () =>
  withExplorer("#explore", async (page) => {
    await page.evaluate(answerReviews);
    await page.evaluate(() => (location.hash = "#review=595851"));
    await awaitText(page, ".verdict", /move 4/);
    assert.equal(await hashOf(page), "#review=595851&at=5");
    await page.click("#review-deeper");
    await awaitText(page, ".verdict", /move 3/);
    assert.equal(await hashOf(page), "#review=595851&at=4");
    assert.equal(await countOf(page, "#board .better"), 0);
    assert.ok(await isFocused(page, "#status"));
  }));
