// Opens pages from files in Chromium, or in the browser that NINEBOARD_BROWSER names.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";
import { launchWebKit } from "./webkit.js";

// No test is timed: this only turns a hang into a failure.
const PATIENCE_MS = 120_000;

function findProgram(variable, ...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env[variable] ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(found, `${names[0]} is not on PATH: install it, or set ${variable}`);
  return found;
}

const LAUNCHERS = {
  // Its sandbox cannot start as root or in most containers, and these pages are our own.
  chromium: () =>
    puppeteer.launch({
      executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
      timeout: PATIENCE_MS,
      pipe: true,
      args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"],
    }),
  firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: findProgram("FIREFOX", "firefox", "firefox-esr"),
      timeout: PATIENCE_MS,
      extraPrefsFirefox: { "network.dns.disabled": true },
    }),
  webkit: () => launchWebKit(findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), PATIENCE_MS),
};

const browser = await LAUNCHERS[process.env.NINEBOARD_BROWSER ?? "chromium"]();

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
    page.setDefaultTimeout(PATIENCE_MS);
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

export const awaitHash = (page, hash) =>
  page.waitForFunction((wanted) => location.hash === wanted, { polling: 20 }, hash);

// Waits until an element's text matches, and returns it.
export async function awaitText(page, selector, pattern) {
  const matches = (which, source) =>
    new RegExp(source).test(document.querySelector(which)?.textContent ?? "");
  await page.waitForFunction(matches, { polling: 20 }, selector, pattern.source);
  return textOf(page, selector);
}

export const isFocused = (page, selector) =>
  page.evaluate((which) => document.activeElement.matches(which), selector);

export const paperOf = (page) =>
  page.$eval("body", (body) => getComputedStyle(body).backgroundColor);

// The ids of the menus that are narrower than their longest choice needs.
export const cutMenus = (page) =>
  page.$$eval("select", (menus) =>
    menus
      .filter((menu) => {
        const { offsetWidth } = menu;
        menu.style.minWidth = "max-content";
        const isCut = menu.offsetWidth > offsetWidth;
        menu.style.minWidth = "";
        return isCut;
      })
      .map((menu) => menu.id),
  );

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
