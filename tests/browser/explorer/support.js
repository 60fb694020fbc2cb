// Opens the page that `make web` built, and drives it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { textOf, withPage } from "../browser.js";

export const AGENT = path.resolve(process.env.NINEBOARD_BIN ?? ".", "agent");
export const PAGE = path.resolve(process.env.NINEBOARD_BUILD ?? "build", "nineboard.html");

// No test is timed: this only turns a hang into a failure.
const PATIENCE_MS = 120_000;

export const askAgent = (...words) => JSON.parse(execFileSync(AGENT, [...words, "--json"]));

// Runs `check(page)` once the board is there. Levels reply without their pause for the reader.
export function withExplorer(hash, check, viewport) {
  const begin = async (page) => {
    page.setDefaultTimeout(PATIENCE_MS);
    await page.evaluateOnNewDocument(() => {
      const wait = setTimeout;
      window.setTimeout = (act, milliseconds) => wait(act, milliseconds > 1000 ? milliseconds : 0);
    });
    await page.goto(pathToFileURL(PAGE).href + hash);
    await page.waitForSelector("#status strong");
    await check(page);
  };
  return withPage("about:blank", begin, viewport);
}

// Gives the page a global `ask`, with a new instance of its engine.
export async function exposeEngine(page) {
  const source = fs.readFileSync(new URL("../../../lib/web/explorer/wasm.js", import.meta.url));
  await page.evaluate(`(async () => {
    ${source.toString().replace(/^export /m, "")}
    const text = atob(document.getElementById("engine").textContent);
    const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    window.ask = await instantiateEngine(await WebAssembly.compile(bytes));
  })()`);
}

// Waits until an element's text matches, and returns it.
export async function awaitText(page, selector, pattern) {
  const matches = (which, source) =>
    new RegExp(source).test(document.querySelector(which)?.textContent ?? "");
  await page.waitForFunction(matches, { polling: 20 }, selector, pattern.source);
  return textOf(page, selector);
}

export const movesOf = (page) => page.evaluate(() => location.hash.match(/=(\d*)/)[1]);

export const labelOf = (page, selector) => page.$eval(selector, (element) => element.ariaLabel);

export const LEGAL_CELL = '#board button[aria-disabled="false"]';
