// The pages of `servt mark`, and a player's diagnosis on a report.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  AGENT,
  countOf,
  follow,
  isInSight,
  isOpen,
  listed,
  makePage,
  markAgainst,
  navigate,
  phone,
  position,
  scratch,
  SERVT,
  submit,
  submitMinimax,
  textOf,
  textsOf,
  withPage,
} from "./support.js";

const HOSTILE = "Zoë <img src=x onerror=alert(1)> #1 50%";

submitMinimax(HOSTILE, 1);
submitMinimax("bo", 4);
// This build fails, with markup for a message.
submit("cy", "Makefile", "agent:\n\t@echo '</pre><script>alert(1)</script>'; false\n");

const INDEX = markAgainst("random", "minimax:2");

const names = (page) => textsOf(page, "#class td:first-child > a");

const open = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);

const openRow = (page, row) => open(page, `#class tr:nth-child(${row}) td > a`);

// As a student who has installed the tools, in the folder of their built agent.
function runAsStudent(command) {
  const home = fs.mkdtempSync(path.join(scratch, "student-"));
  fs.mkdirSync(path.join(home, "bin"));
  for (const program of [AGENT, SERVT]) {
    fs.copyFileSync(program, path.join(home, "bin", `nineboard-${path.basename(program)}`));
  }
  fs.copyFileSync(path.join(scratch, "class", HOSTILE, "play"), path.join(home, "agent"));
  fs.chmodSync(path.join(home, "agent"), 0o755);
  const env = { PATH: `${home}/bin:${process.env.PATH}` };
  return spawnSync("sh", ["-c", command], { cwd: home, env, encoding: "utf8" });
}

test("the index sorts by a heading, with those who have no score last, and Back keeps it", () =>
  withPage(INDEX, async (page) => {
    assert.deepEqual(await names(page), [HOSTILE, "bo", "cy"]);
    await page.click("th:nth-child(3) button");
    await page.click("th:nth-child(3) button");
    assert.deepEqual(await names(page), ["bo", HOSTILE, "cy"]);
    await openRow(page, 1);
    await page.goBack();
    assert.deepEqual(await names(page), ["bo", HOSTILE, "cy"]);
    await page.reload();
    assert.deepEqual(await names(page), ["bo", HOSTILE, "cy"]);
    await page.click("th:nth-child(2) button");
    assert.equal((await names(page)).at(-1), "bo");
  }));

test("a row leads to the source that was run", () =>
  withPage(INDEX, async (page) => {
    await open(page, "#class tr:nth-child(1) small a");
    assert.equal(await textOf(page, "h1"), HOSTILE);
    assert.match(await textOf(page, "#source"), /--player minimax -d 1/);
  }));

test("a student's page leads from their scores and mistakes to their games", () =>
  withPage(INDEX, async (page) => {
    await openRow(page, 1);
    assert.equal(await textOf(page, "h1"), HOSTILE);
    await follow(page, "#results tr:nth-child(2) a");
    assert.deepEqual(await listed(page), ["7", "8", "9", "10", "11", "12"]);
    assert.doesNotMatch(await textOf(page, "#games"), /Rank|Elo/);
    const asked = (await textOf(page, ".example code")).split(" ").at(-1);
    await follow(page, ".example a");
    assert.ok(await isOpen(page));
    assert.equal((await position(page)).replaceAll(" ", "").slice(0, -1), asked);
  }));

test("one click lists the lost games, and another shows a losing move", () =>
  withPage(INDEX, async (page) => {
    await openRow(page, 1);
    const lost = (await textsOf(page, "#losses li a")).map((link) => link.split(" ")[1]);
    assert.equal(`${lost.length}`, await textOf(page, "#results tr:last-child td:last-child"));
    await follow(page, "#losses .lead a");
    assert.deepEqual(await listed(page), lost);
    for (const link of await page.$$("#losses > ul a")) {
      await navigate(page, () => link.evaluate((element) => element.click()));
      assert.equal(await countOf(page, "#moves .mistake[aria-current]"), 1);
    }
  }));

test("the commands on a student's page work for the student", () =>
  withPage(INDEX, async (page) => {
    await openRow(page, 1);
    const [ask, analyse] = await textsOf(page, ".example code");
    await follow(page, ".example a");
    assert.match(runAsStudent(ask).stdout, /board \d/);
    for (const command of [analyse, await textOf(page, "#command")]) {
      assert.equal(runAsStudent(`${command} --time 0.01`).status, 0, command);
    }
  }));

test("without scripts a student's page has all but the replays", () =>
  withPage(INDEX, async (page) => {
    const shown = () => page.evaluate(() => document.body.innerText);
    await openRow(page, 1);
    const parts = await page.$$eval("#results table, #diagnosis, #losses, #check", (found) =>
      found.map((part) => part.innerText),
    );
    assert.equal(parts.length, 4);
    assert.doesNotMatch(await shown(), /runs JavaScript/);
    await page.setJavaScriptEnabled(false);
    await page.reload();
    const text = await shown();
    [HOSTILE, ...parts, "runs JavaScript"].forEach((part) => assert.ok(text.includes(part), part));
    assert.doesNotMatch(text, /Standings|Games\n|Light/);
  }));

test("a failed build's output stays text, and a phone shows what needs attention", () =>
  withPage(
    INDEX,
    async (page) => {
      const overflow = () =>
        page.evaluate(() => document.documentElement.scrollWidth - window.visualViewport.width);
      for (const cell of [".badge", ".remark"]) {
        assert.ok(await isInSight(page, `#class tr:nth-child(3) ${cell}`), cell);
      }
      for (const row of [1, 3]) {
        await page.goto(INDEX);
        assert.equal(await overflow(), 0);
        await openRow(page, row);
        assert.equal(await overflow(), 0);
      }
      assert.match(await textOf(page, "#build pre"), /^<\/pre><script>alert\(1\)<\/script>/);
    },
    phone(360, 700),
  ));

test("a report with reviews shows the chosen player's diagnosis", async () => {
  // At move 5, X passes over the cell that wins board 5.
  const rows = [{ x: "ann", o: "bob", moves: "5 9 5 8 5 1", result: "x", cause: "timeout" }];
  await withPage(`${makePage("plain", rows)}#player=ann`, async (page) =>
    assert.equal(await countOf(page, "#player-diagnosis"), 0),
  );
  const address = makePage("diagnosed", rows, "--review-time", "0.01");
  await withPage(`${address}#player=ann`, async (page) => {
    assert.match(await textOf(page, "#player-diagnosis .example p"), /board 5, cell 7/);
    await follow(page, "#player-diagnosis .example a");
    assert.equal(await position(page), "5 9 5 8 5 1");
  });
});
