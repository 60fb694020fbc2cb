// The engine: here for the rules, which answer at once, and in workers for searches.

import { byId } from "../dom.js";
import { instantiateEngine } from "./wasm.js";

function engineBytes() {
  const text = atob(byId("engine").textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    bytes[at] = text.charCodeAt(at);
  }
  return bytes;
}

function showFailure(why) {
  byId("failure").textContent = `The engine could not run: ${why}`;
}

async function compileEngine() {
  try {
    return await WebAssembly.compile(engineBytes());
  } catch (error) {
    showFailure("this page needs Safari 16.4, Chrome 117 or Firefox 121, with WebAssembly on.");
    throw error;
  }
}

const engineModule = await compileEngine();
const askRules = await instantiateEngine(engineModule);

export const { layout, levels, openings } = askRules("introduce");

// The referee's first mark takes two digits: its board and its cell.
export const OPENING_LENGTH = 2;

// A frame for board.js, with the position's `moves`, `side` to move and `result`; or an `error`.
export const frameOf = (position) => askRules("describe", position);

let running = null;
let searchCount = 0;

export function stopSearch() {
  running?.worker.postMessage(null);
  running = null;
}

export const isSearching = (question) => `${running?.question}` === `${question}`;

function hearAnswer({ data: { id, answer, done } }) {
  if (id === running?.id && answer.error) {
    showFailure(answer.error);
  } else if (id === running?.id) {
    running.onAnswer(answer, done);
  }
}

function startWorker() {
  const script = new Blob([byId("worker").textContent], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  worker.addEventListener("message", hearAnswer);
  worker.addEventListener("error", (event) => showFailure(event.message ?? "it has no worker."));
  worker.postMessage({ module: engineModule });
  return worker;
}

// A level thinks in one piece, so it has a worker of its own, and no analysis waits for it.
const workers = {};

// Stops any other search. `question` is the arguments of `ask` in wasm.js, and is repeated for
// `seconds`. `onAnswer(answer, done)` is never called once the search has been stopped.
export function startSearch(question, seconds, onAnswer) {
  stopSearch();
  const worker = (workers[question[0] === "choose" ? "levels" : "analyst"] ??= startWorker());
  running = { id: ++searchCount, worker, question, onAnswer };
  worker.postMessage({ id: running.id, question, seconds });
}

const ANALYSIS_SLICE_SECONDS = 0.2;

export const startAnalysis = (position, seconds, onAnswer) =>
  startSearch(["analyse", position, ANALYSIS_SLICE_SECONDS], seconds, onAnswer);
