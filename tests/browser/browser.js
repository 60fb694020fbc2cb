// Opens pages from files in headless Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(found, "Chromium is not on PATH: install it, or set CHROMIUM");
  return found;
}

// Chromium's sandbox cannot start as root or in most containers, and these pages are our own.
const browser = await puppeteer.launch({
  executablePath: findChromium(),
  pipe: true,
  args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"],
});

after(() => browser.close());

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
    if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) {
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

export const hashOf = (page) => page.evaluate(() => location.hash);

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
