// Runs servt, and opens its pages from files in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const BIN = process.env.NINEBOARD_BIN ?? ".";
const SERVT = path.resolve(BIN, "servt");

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(found, "Chromium is not on PATH: install it, or set CHROMIUM");
  return found;
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "nineboard-page-"));

// Chromium's sandbox cannot start as root or in most containers, and these pages are our own.
const browser = await puppeteer.launch({
  executablePath: findChromium(),
  pipe: true,
  args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"],
});

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

// `rows` are objects whose keys are columns of the results format. Returns the page's address.
export function makePage(name, rows, ...options) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const quote = (value = "") => `"${String(value).replaceAll('"', '""')}"`;
  const lines = [columns, ...rows.map((row) => columns.map((column) => quote(row[column])))];
  const results = path.join(scratch, `${name}.csv`);
  const page = path.join(scratch, `${name}.html`);
  fs.writeFileSync(results, lines.map((line) => `${line.join(",")}\n`).join(""));
  execFileSync(SERVT, ["report", results, "--html", page, ...options], { stdio: "pipe" });
  return pathToFileURL(page).href;
}

// Gives a page's first game this text as its review.
export function setReview(address, review) {
  const page = fs.readFileSync(new URL(address), "utf8");
  const member = `"review":${JSON.stringify(review)},`;
  fs.writeFileSync(
    new URL(address),
    page.replace('"openingLength"', (next) => member + next),
  );
}

const DESKTOP = { width: 1200, height: 800 };

export const phone = (width, height) => ({ width, height, isMobile: true, hasTouch: true });

// Runs `check(page)`. Any console message, exception, alert or request for another file fails.
export async function withPage(address, check, viewport = DESKTOP) {
  const page = await browser.newPage();
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("data:")) {
      faults.push(request.url());
    }
  });
  try {
    await page.setViewport(viewport);
    await page.goto(address);
    await check(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

// Runs a command that the page offers, as a shell would.
export const runCommand = (command) => execFileSync("sh", ["-c", command], { cwd: BIN }).toString();

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const textsOf = (page, selector) =>
  page.$$eval(selector, (elements) => elements.map((element) => element.textContent));

export const countOf = async (page, selector) => (await textsOf(page, selector)).length;

export const listed = (page) => textsOf(page, "#game-list td:first-child");

export const isOpen = (page) => page.$eval("#replay", (dialog) => dialog.open);

export const hashOf = (page) => page.evaluate(() => location.hash);

// The moves that lead to the position on show.
export const position = async (page) => (await textOf(page, "#command")).split("'")[1];

// Does something that changes the address, and waits until the page has followed it.
export async function navigate(page, act) {
  await page.evaluate(() => {
    window.followed = new Promise((done) =>
      addEventListener("hashchange", () => done(), { once: true }),
    );
  });
  await act();
  await page.evaluate(() => window.followed);
}

export const follow = (page, selector) => navigate(page, () => page.click(selector));

export const goBack = (page) => navigate(page, () => page.evaluate(() => history.back()));

// Whether the whole element is on the screen, with nothing over its corners.
export const isInSight = (page, selector) =>
  page.$eval(selector, (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [
      [left + 4, top + 4],
      [right - 4, bottom - 4],
    ];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });

// Presses a button, and returns what it put on the clipboard.
export async function copiedBy(page, selector) {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await page.click(selector);
  assert.equal(await textOf(page, selector), "Copied");
  return page.evaluate(() => window.copied);
}

export const X_WINS = { moves: "5 9 5 8 5 7", result: "x", cause: "triple" };
export const O_WINS = { moves: "5 9 1 9 2 9 3", result: "o", cause: "triple" };
export const X_TIMES_OUT = { moves: "5 9 5", result: "o", cause: "timeout" };
const TIMED = { times_ms: "100 1999.5 300 499.5", clock_initial: 30, clock_permove: 2 };

export const MATCH = makePage("match", [
  { x: "ann", o: "bob", ...X_WINS, ...TIMED },
  { x: "bob", o: "ann", ...O_WINS },
  { x: "ann", o: "cyd", ...X_TIMES_OUT, note: "no reply" },
  { x: "cyd", o: "ann", ...O_WINS },
  { x: "bob", o: "cyd", ...X_WINS },
  { x: "cyd", o: "bob", ...X_WINS },
]);
