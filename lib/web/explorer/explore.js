// Any position, with the value of every move as the search deepens.

import { byId, html, keepingFocus } from "../dom.js";
import { markIcon, otherSide } from "../marks.js";
import { showBoard, showValues, squareOfCell } from "./cells.js";
import { frameOf, startAnalysis } from "./engine.js";
import { playFrom } from "./play.js";
import { go, goToPosition, positionOf, view } from "./view.js";
import {
  capitalised,
  endingWords,
  fillIfChanged,
  letterOf,
  percent,
  sendingWords,
  showStatus,
  valueWords,
} from "./words.js";

// The search rests after a while, to spare a battery.
const USUAL_SECONDS = 30;
const LONGER_SECONDS = 600;
const LONGEST_LINE = 16;

let bestMove = null;

const isProven = (verdict) => verdict.value !== "unknown";

// Proven values are words on a solid ground, and estimates are percentages on an open one.
function cellValue(verdict) {
  const { value, expectation, turns_to_end: turns } = verdict;
  const best = verdict.move === bestMove && value !== "loss" ? " best" : "";
  const spoken = `${isProven(verdict) ? "proven" : "estimated"} ${valueWords(verdict)}`;
  return isProven(verdict)
    ? { kind: value + best, text: capitalised(value), detail: turns && `in ${turns}`, spoken }
    : { kind: `guess${best}`, text: percent(expectation), spoken };
}

function outlookWords(side, { value, expectation }) {
  if (value === "unknown") {
    const leader = letterOf(expectation >= 0.5 ? side : otherSide(side));
    return `Estimated: ${percent(Math.max(expectation, 1 - expectation))} for ${leader}`;
  }
  const winner = letterOf(value === "win" ? side : otherSide(side));
  return value === "draw" ? "Proven: a draw" : `Proven: ${winner} wins`;
}

function drawLine(side, line) {
  const cells = line.split(" ").slice(0, LONGEST_LINE);
  const mover = (index) => (index % 2 === 0 ? side : otherSide(side));
  return cells.map((cell, index) => html("span", {}, markIcon(mover(index)), cell));
}

function drawValueRow(verdict) {
  const kind = isProven(verdict) ? verdict.value : "guess";
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, verdict.move),
    html("td", {}, html("span", { class: `tag ${kind}` }, valueWords(verdict))),
    html("td", {}, isProven(verdict) ? "proven" : `depth ${verdict.depth}`),
    html("td", {}, verdict.line),
  );
}

function showAnalysis(frame, { moves, nodes, settled }, done) {
  const [best] = moves;
  const share = frame.side === "x" ? best.expectation : 1 - best.expectation;
  bestMove = best.move;
  showValues(new Map(moves.map((each) => [squareOfCell(frame, each.move), cellValue(each)])));
  fillIfChanged(byId("outlook"), outlookWords(frame.side, best));
  byId("balance").style.setProperty("--share", percent(share));
  byId("balance").classList.toggle("certain", isProven(best));
  fillIfChanged(byId("best-line"), drawLine(frame.side, best.line));
  fillIfChanged(byId("values"), moves.map(drawValueRow));
  const state = settled ? "Every move is proven" : done ? "Resting" : "Searching…";
  byId("effort").textContent = `${state} (${nodes.toLocaleString("en")} positions)`;
  byId("think-longer").hidden = settled || !done;
  byId("best-move").ariaDisabled = false;
}

function analyse(frame, seconds) {
  byId("think-longer").hidden = true;
  startAnalysis(frame.moves, seconds, (answer, done) => showAnalysis(frame, answer, done));
}

export function showPosition(frame) {
  showBoard(frame, { onMove: goToPosition });
  byId("analysis").hidden = Boolean(frame.result);
  byId("best-move").hidden = byId("play-from-here").hidden = Boolean(frame.result);
  byId("best-move").ariaDisabled = true;
  byId("review-ending").hidden = !frame.result;
  byId("back-to-review").hidden = !view.game;
  if (frame.result) {
    showStatus(frame.result, ...endingWords(frame));
    return;
  }
  showStatus(frame.side, `${letterOf(frame.side)} to move`, sendingWords(frame));
  byId("outlook").textContent = byId("effort").textContent = "Searching…";
  byId("values-for").textContent = `Value for ${letterOf(frame.side)}`;
  byId("best-line").replaceChildren();
  byId("values").replaceChildren();
  analyse(frame, USUAL_SECONDS);
}

export const EXPLORE_ACTIONS = {
  "best-move": () => goToPosition(positionOf(view) + bestMove),
  "play-from-here": () => playFrom(frameOf(positionOf(view))),
  "review-ending": () => go({ mode: "review" }),
  "think-longer": () =>
    keepingFocus(byId("status"), () => analyse(frameOf(positionOf(view)), LONGER_SECONDS)),
};
