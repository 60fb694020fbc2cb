// Runs servt to make the report's pages, and reads them.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { textOf, textsOf } from "./browser.js";

export * from "./browser.js";

const BIN = process.env.NINEBOARD_BIN ?? ".";
export const SERVT = path.resolve(BIN, "servt");
export const AGENT = path.resolve(BIN, "agent");

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "nineboard-page-"));

after(() => fs.rmSync(scratch, { recursive: true }));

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

export function submit(name, file, text) {
  fs.mkdirSync(path.join(scratch, "class", name), { recursive: true });
  fs.writeFileSync(path.join(scratch, "class", name, file), text);
}

// A submission that plays without chance.
export function submitMinimax(name, depth) {
  submit(name, "Makefile", "agent: play\n\tcp play agent\n");
  submit(name, "play", `#!/bin/sh\nexec '${AGENT}' --player minimax -d ${depth} "$@"\n`);
}

// Marks what was submitted, in three openings. Returns the address of the index.
export function markAgainst(...opponents) {
  fs.writeFileSync(path.join(scratch, "openings"), "55\n12\n28\n");
  const words = "mark class --no-sandbox --openings openings --budget 0".split(" ");
  const against = opponents.flatMap((opponent) => ["--against", opponent]);
  execFileSync(SERVT, [...words, ...against], { cwd: scratch, stdio: "pipe" });
  return pathToFileURL(path.join(scratch, "marks", "index.html")).href;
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

// Runs a command that the page offers, as a shell would.
export const runCommand = (command) => execFileSync("sh", ["-c", command], { cwd: BIN }).toString();

export const listed = (page) => textsOf(page, "#game-list td:first-child");

export const isOpen = (page) => page.$eval("#replay", (dialog) => dialog.open);

// The moves that lead to the position on show.
export const position = async (page) => (await textOf(page, "#command")).split("'")[1];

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
