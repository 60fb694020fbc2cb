// The replay of a game, and its review.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  copiedBy,
  countOf,
  isInSight,
  isOpen,
  makePage,
  MATCH,
  position,
  runCommand,
  setReview,
  textOf,
  textsOf,
  withPage,
  X_WINS,
} from "./support.js";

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
  }));

test("Moxie is drawn with a1 at the bottom, and a capture is marked", () => {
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
      assert.deepEqual(await cellsOf(page, ".origin", 4), [[1, 1]]);
      assert.deepEqual(await cellsOf(page, ".captured", 4), [[2, 2]]);
      assert.match(await textOf(page, "#status"), /X hopped from b3 to d1, capturing the O on c2/);
      assert.deepEqual(await textsOf(page, ".clock"), ["5 in hand", "5 in hand"]);
    },
  );
});

test("a review shows the graph, the losing move and the better one", () => {
  const game = { kind: "tictactoe", moves: "a b d g e f i", result: "x", cause: "triple" };
  const address = makePage("review", [{ x: "a", o: "b", ...game }], "--review-time", "60");
  return withPage(`${address}#game=1`, async (page) => {
    const asked = `./agent review --json --game tictactoe '${game.moves}'`;
    const sentences = JSON.parse(runCommand(asked)).findings.map(({ text }) => text);
    assert.deepEqual(await textsOf(page, ".verdict"), sentences);
    assert.match(sentences[0], /^O lost the game with move 2/);
    await page.click("#verdict button");
    assert.equal(await position(page), "a b");
    assert.deepEqual(await cellsOf(page, ".better", 3), [[1, 1]]);
    assert.deepEqual(await textsOf(page, "#moves .mistake"), ["2b??", "6f†"]);
    assert.equal(await countOf(page, ".graph .slip.certain"), 1);
    assert.match(await textOf(page, "#legend"), /\?\? proven mistake\? estimated mistake/);
    assert.doesNotMatch(await textOf(page, "#legend"), /captured/);
    await page.click(".graph");
    assert.equal(await position(page), "a b d g");
  });
});

// A page whose one game has this review, so that the test depends on no search.
function withReview(game, review, check) {
  const address = makePage("canned", [{ x: "a", o: "b", ...game }]);
  setReview(address, typeof review === "string" ? review : JSON.stringify(review));
  return withPage(`${address}#game=1`, check);
}

// One reviewed move for each of X's expectations, of which 0 and 1 are proven.
const movesWith = (...expectations) =>
  expectations.map((share, i) => ({ index: i + 2, x_expectation: share, proven: share % 1 === 0 }));

test("the review's sentences are shown as they are, and an estimate looks like one", () => {
  const moves = movesWith(0.5, 0.5, 0.9, 1);
  Object.assign(moves[2], { mistake: "estimated", better: "7", comment: "Cell 7 <b>holds</b>." });
  const findings = [
    { index: null, text: "O began lost." },
    { index: 4, text: "It was probably move 4." },
  ];
  return withReview(X_WINS, { findings, moves }, async (page) => {
    assert.equal(await textOf(page, "#verdict"), "O began lost.It was probably move 4.");
    assert.equal(await countOf(page, ".graph .slip:not(.certain)"), 1);
    await page.click("#verdict button");
    assert.equal(await textOf(page, "#status"), "Move 4: Cell 7 <b>holds</b>. X to move.");
    assert.deepEqual(await cellsOf(page, ".better", 9), [[3, 8]]);
  });
});

for (const options of [[], ["--review-time", "0.001"]]) {
  const how = options.length > 0 ? "with" : "without";
  test(`${how} a review, a move that misses or allows a win at once has its sentence`, () => {
    const game = { x: "a", o: "b", moves: "5 9 5 8 5 1", result: "x", cause: "timeout" };
    return withPage(`${makePage("blunders", [game], ...options)}#game=1`, async (page) => {
      assert.deepEqual((await textsOf(page, "#moves .mistake small")).slice(-2), ["4", "5"]);
      await page.keyboard.press("End");
      assert.match(
        await textOf(page, "#status"),
        /cell 1, which misses completing 7-8-9 in board 5/,
      );
      assert.deepEqual(await cellsOf(page, ".better", 9), [[3, 5]]);
      await page.keyboard.press("ArrowLeft");
      assert.match(await textOf(page, "#status"), /cell 5, which lets X complete 7-8-9 in board 5/);
      assert.match(await textOf(page, "#legend"), /† misses or allows a win at once/);
    });
  });
}

test("a forfeit is the verdict, and its traceback is in lines with the last in sight", () => {
  const calls = '  File "C:\\new\\agent.py", line 9 ¶     search() ¶ '.repeat(12);
  const error = "IndexError: out of range";
  const note = `X disconnected; error: ${error}; stderr: Traceback: ¶ ${calls}${error} ¶ bye`;
  const game = { moves: "5 9 5 8 5", result: "o", cause: "disconnect", note };
  const findings = [{ index: 4, text: "O threw it away." }];
  return withReview(game, { findings, moves: [] }, async (page) => {
    assert.match(
      await textOf(page, "#verdict"),
      /^X lost by forfeit: a crashed.*On the board.*O threw/,
    );
    assert.equal((await textOf(page, "#note")).split("\n").length, 30);
    assert.equal(await textOf(page, "#verdict code"), "IndexError: out of range");
    assert.ok(await isInSight(page, "#verdict code"));
  });
});

test("a note of the first release is in lines too", () => {
  const note = "X disconnected; stderr: Traceback:\\nIndexError";
  const game = { moves: "5 9 5 8 5", result: "o", cause: "disconnect", note };
  return withReview(game, { findings: [], moves: [] }, async (page) => {
    assert.equal(await textOf(page, "#note"), "X disconnected\nstderr:\nTraceback:\nIndexError");
  });
});

test("a review that is not JSON spoils nothing else", () =>
  withReview(X_WINS, "{ alert(1) }", async (page) => {
    assert.equal(await textOf(page, "#verdict"), "This game has no review.");
    assert.equal(await position(page), "5 9");
  }));

test("the command that is offered runs, also at the end of a game", () => {
  const game = { kind: "tictactoe", moves: "a b d g e f i", result: "x", cause: "triple" };
  const address = makePage("command", [{ x: "a", o: "b", ...game }]);
  return withPage(`${address}#game=1&move=2`, async (page) => {
    const command = await copiedBy(page, "#copy-command");
    assert.equal(command, "./agent analyse --game tictactoe 'a b'");
    assert.match(runCommand(command), /win/);
    await page.keyboard.press("End");
    assert.match(runCommand(await textOf(page, "#command")), /O lost the game with move 2/);
  });
});
