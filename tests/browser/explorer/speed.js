// `make bench-web`: the page's engine in Chromium beside the native one. They take turns at the same
// analyses, on one thread, and are timed in CPU seconds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { AGENT, askAgent, EXPLORER, exposeEngine, followWins, withExplorer } from "./support.js";

const POSITIONS = ["12", "28", "5544832913", "1159374826", "2863571949"];
const DEPTH = 24;

// The last line of the shell's `times` is what its children used.
function runNative(position) {
  const words = ["analyse", "--json", "--threads", 1, "--hash", 64, "-d", DEPTH, position];
  const output = execFileSync("bash", ["-c", '"$0" "$@" && times', AGENT, ...words]).toString();
  const lastLine = output.trim().split("\n").at(-1);
  const spent = [...lastLine.matchAll(/(\d+)m([\d.]+)s/g)];
  return {
    nodes: JSON.parse(output.slice(0, output.lastIndexOf("}") + 1)).nodes,
    seconds: spent.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0),
  };
}

async function runInPage(page, position) {
  const session = await page.createCDPSession();
  await session.send("Performance.enable");
  const cpuSeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")
      .value;
  await exposeEngine(page);
  const started = await cpuSeconds();
  const { nodes } = await page.evaluate(
    (...words) => window.ask(...words),
    "bench",
    position,
    DEPTH,
  );
  return { nodes, seconds: (await cpuSeconds()) - started };
}

test("the speed of WebAssembly", () =>
  withExplorer("#explore", async (page) => {
    await runInPage(page, POSITIONS.at(-1)); // The browser optimises only what it has seen run.
    const total = { nodes: 0, native: 0, wasm: 0 };
    for (const position of POSITIONS) {
      const [native, wasm] = [runNative(position), await runInPage(page, position)];
      assert.equal(wasm.nodes, native.nodes, `the two search ${position} differently`);
      total.nodes += native.nodes;
      total.native += native.seconds;
      total.wasm += wasm.seconds;
    }
    const speed = (build) => `${(total.nodes / total[build] / 1e6).toFixed(2)}M nodes/s`;
    console.log(`${askAgent("bench", "signature").vector_path}: ${speed("native")}`);
    console.log(`simd128: ${speed("wasm")}, ${(total.native / total.wasm).toFixed(2)} of that`);
  }));

test("the wait for a Win, along random lines from five openings", () =>
  withExplorer("#explore", async (page) => {
    let seed = 1;
    const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const waits = [];
    for (const opening of ["11", "12", "19", "28", "55"]) {
      await page.goto(`${EXPLORER}#explore=${opening}`);
      waits.push(...(await followWins(page, pick)));
    }
    const prompt = waits.filter((seconds) => seconds <= 2).length;
    const longest = Math.max(...waits).toFixed(1);
    console.log(`a Win within 2 s at ${prompt} of ${waits.length} turns; longest ${longest} s`);
  }));

test("the time from opening the file until a game is on the board", () =>
  withExplorer("", async (page) => {
    console.log(`ready after ${Math.round(await page.evaluate(() => performance.now()))} ms`);
  }));
