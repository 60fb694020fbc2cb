// Runs servt, and opens its pages from files in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const SERVT = path.resolve(process.env.NINEBOARD_BIN ?? ".", "servt");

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

// Runs `check(page)`. Any console message, exception, alert or request for another file fails.
export async function withPage(address, check, viewport = { width: 1200, height: 800 }) {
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

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const textsOf = (page, selector) =>
  page.$$eval(selector, (elements) => elements.map((element) => element.textContent));

export const countOf = async (page, selector) => (await textsOf(page, selector)).length;
