// Opens the page that `make web` built, and drives it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { withPage } from "../browser.js";

export const AGENT = path.resolve(process.env.NINEBOARD_BIN ?? ".", "agent");
export const PAGE = path.resolve(process.env.NINEBOARD_BUILD ?? "build", "nineboard.html");

export const EXPLORER = pathToFileURL(PAGE).href;

export const THROWN_AWAY = "115575876123473933629459784885";

export const askAgent = (...words) => JSON.parse(execFileSync(AGENT, [...words, "--json"]));

// Runs `check(page)` once the board is there. Levels reply without their pause for the reader.
export function withExplorer(hash, check, viewport) {
  const begin = async (page) => {
    await page.evaluateOnNewDocument(() => {
      const wait = setTimeout;
      window.setTimeout = (act, milliseconds) => wait(act, milliseconds > 1000 ? milliseconds : 0);
    });
    await page.goto(EXPLORER + hash);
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

// From the page's own link, as the address may lag behind a fast game.
export const movesOf = (page) => page.$eval("#tab-openings", ({ hash }) => hash.match(/=(\d*)/)[1]);

export const labelOf = (page, selector) => page.$eval(selector, (element) => element.ariaLabel);

export const LEGAL_CELL = '#board button[aria-disabled="false"]';

// In Explore, with O to move: plays to the end of the game. O takes the cell that `pick(count)`
// chooses of those that do not lose at once, and X one marked Win. Returns X's waits, in seconds.
export async function followWins(page, pick) {
  const waits = [];
  const isOver = () => page.$eval("#analysis", (card) => card.hidden);
  while (!(await isOver())) {
    const { legal, safe } = await page.$$eval(LEGAL_CELL, (cells) => {
      const board = (cell) => `[id^=cell-${cell.id.at(-1)}][aria-label*="X would win"]`;
      const isSafe = (cell) => !document.querySelector(board(cell));
      return { legal: cells.map(({ id }) => id), safe: cells.filter(isSafe).map(({ id }) => id) };
    });
    const choices = safe.length > 0 ? safe : legal;
    await page.click(`#${choices[pick(choices.length)]}`);
    const asked = performance.now();
    await page.waitForSelector(".value.win, #think-longer:not([hidden])");
    await page.$eval("#think-longer", (button) => button.hidden || button.click());
    await page.waitForSelector(".value.win");
    waits.push((performance.now() - asked) / 1000);
    await page.click("#board button:has(.value.win)");
  }
  return waits;
}
