// The pages of `servt mark`, and a player's diagnosis on a report.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  countOf,
  follow,
  isOpen,
  listed,
  makePage,
  phone,
  position,
  scratch,
  SERVT,
  textOf,
  textsOf,
  withPage,
} from "./support.js";

const HOSTILE = "Zoë <img src=x onerror=alert(1)> #1 50%";
const AGENT = path.join(path.dirname(SERVT), "agent");

function submit(name, file, text) {
  fs.mkdirSync(path.join(scratch, "class", name), { recursive: true });
  fs.writeFileSync(path.join(scratch, "class", name, file), text);
}

// The first two play seeded games, and the third's build fails with markup for a message.
function markClass() {
  const player = (options) => `#!/bin/sh\nexec '${AGENT}' ${options} -r 1 "$@"\n`;
  const makefile = "agent: play\n\tcp play agent\n";
  submit(HOSTILE, "Makefile", makefile);
  submit(HOSTILE, "play", player("--player random"));
  submit("bo", "Makefile", makefile);
  submit("bo", "play", player("--player minimax -d 3"));
  submit("cy", "Makefile", "agent:\n\t@echo '</pre><script>alert(1)</script>'; false\n");
  fs.writeFileSync(path.join(scratch, "openings"), "55\n12\n28\n");
  const options = "class --against random --against minimax:2 --openings openings --budget 0";
  execFileSync(SERVT, ["mark", ...options.split(" ")], { cwd: scratch, stdio: "pipe" });
  return pathToFileURL(path.join(scratch, "marks", "index.html")).href;
}

const INDEX = markClass();

const names = (page) => textsOf(page, "#class td:first-child");

const openRow = (page, row) =>
  Promise.all([page.waitForNavigation(), page.click(`#class tr:nth-child(${row}) a`)]);

test("the index sorts by a heading, with those who have no score last", () =>
  withPage(INDEX, async (page) => {
    assert.deepEqual(await names(page), [HOSTILE, "bo", "cy"]);
    await page.click("th:nth-child(3) button");
    await page.click("th:nth-child(3) button");
    assert.deepEqual(await names(page), ["bo", HOSTILE, "cy"]);
  }));

test("a student's page leads from their scores and mistakes to their games", () =>
  withPage(INDEX, async (page) => {
    await openRow(page, 1);
    assert.equal(await textOf(page, "h1"), HOSTILE);
    const sections = ["Results", "Diagnosis", "Protocol check", "Build", "Games"];
    assert.deepEqual(await textsOf(page, "nav a"), sections);
    await follow(page, "#results tr:nth-child(2) a");
    assert.deepEqual(await listed(page), ["7", "8", "9", "10", "11", "12"]);
    const asked = (await textOf(page, ".example code")).split(" ").at(-1);
    await follow(page, ".example a");
    assert.ok(await isOpen(page));
    assert.equal((await position(page)).replaceAll(" ", "").slice(0, -1), asked);
  }));

test("a failed build's output stays text, and no page is wider than a phone", () =>
  withPage(
    INDEX,
    async (page) => {
      const overflow = () =>
        page.evaluate(() => document.documentElement.scrollWidth - window.visualViewport.width);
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
