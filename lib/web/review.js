// Draws a game's review. Every verdict and its sentence is the engine's: none is made here.

import { html, svg } from "./dom.js";
import { markShape } from "./marks.js";

const GRAPH = { width: 420, height: 120, left: 26, margin: 9 };

// A blunder misses or allows a win at once. It is a mistake too only if it changed the game's value.
const SIGNS = { proven: "??", estimated: "?", blunder: "†" };

// The moves that have a comment, each filed under the frame that it leads to.
export const remarksOn = (moves) =>
  new Map(
    moves
      .filter(({ comment }) => comment)
      .map(({ index, comment, mistake, better }) => [
        index + 1,
        { comment, mistake, better, sign: SIGNS[mistake ?? "blunder"] },
      ]),
  );

// Reads what `agent review --json` printed. Each `at` is the frame that a move leads to.
export function reviewOf(answer) {
  const { moves, findings } = answer ?? {};
  if (!Array.isArray(moves) || !Array.isArray(findings)) {
    return null;
  }
  const frameAfter = (index) => (index === null ? null : index + 1);
  return {
    points: moves.map(({ index, x_expectation: expectation, proven }) => ({
      at: frameAfter(index),
      expectation,
      proven,
    })),
    remarks: remarksOn(moves),
    findings: findings.map(({ index, text }) => ({ at: frameAfter(index), text })),
  };
}

// A sentence on what decided the game. It leads to its move, if it has one.
export function drawFinding({ at, text }, stepTo) {
  const leading = { type: "button", class: "verdict", "data-at": at, click: () => stepTo(at) };
  return at === null ? html("p", { class: "verdict" }, text) : html("button", leading, text);
}

// A solid dot where it is proven, and a hollow diamond where it is estimated.
function mistakeDot(certain, x, y) {
  return certain
    ? svg("circle", { class: "slip certain", cx: x, cy: y, r: 4.5 })
    : svg("path", { class: "slip", d: `M${x} ${y - 5}l5 5l-5 5l-5 -5Z` });
}

const drawSign = (kind) => html("span", { class: "mistake" }, `${SIGNS[kind]} `);

export const blunderLegend = () => [drawSign("blunder"), "misses or allows a win at once"];

// A key to the review's signs, as [icon, meaning].
export function reviewLegend() {
  const icon = (shape) =>
    svg("svg", { class: "icon", viewBox: "0 0 12 12", "aria-hidden": true }, shape);
  const line = (kind) => icon(svg("path", { class: kind, d: "M0 6H12" }));
  return [
    [icon(mistakeDot(true, 6, 6)), drawSign("proven"), "proven mistake"],
    [icon(mistakeDot(false, 6, 6)), drawSign("estimated"), "estimated mistake"],
    blunderLegend(),
    [line("proven"), "result proven"],
    [line("estimated"), "result estimated"],
  ];
}

function curveShapes(points, x, y) {
  const place = (point) => `${x(point.at)} ${y(point.expectation)}`;
  const outline = `M${x(points[0].at)} ${y(0.5)}L${points.map(place).join("L")}V${y(0.5)}Z`;
  const half = (kind, top) =>
    svg(
      "svg",
      { y: top, height: y(0.5), width: GRAPH.width, viewBox: `0 ${top} ${GRAPH.width} ${y(0.5)}` },
      svg("path", { class: kind, d: outline }),
    );
  const strokes = { proven: "", estimated: "" };
  points.slice(1).forEach((point, index) => {
    const before = points[index];
    strokes[before.proven && point.proven ? "proven" : "estimated"] +=
      `M${place(before)}L${place(point)}`;
  });
  const lines = Object.entries(strokes).map(([kind, d]) => svg("path", { class: kind, d }));
  return [half("x-ahead", 0), half("o-ahead", y(0.5)), ...lines];
}

export function drawGraph({ points, remarks }, at, stepTo) {
  const { width, height, left, margin } = GRAPH;
  const first = points[0].at;
  const pitch = (width - left - margin) / Math.max(1, points.length - 1);
  const x = (frame) => left + pitch * Math.max(0, frame - first);
  const y = (expectation) => height - margin - (height - 2 * margin) * expectation;
  const click = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    stepTo(first + Math.round((((clientX - box.left) * width) / box.width - left) / pitch));
  };
  const slip = (point) =>
    mistakeDot(remarks.get(point.at).mistake === "proven", x(point.at), y(point.expectation));
  return svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "The expected result after each move",
      click,
    },
    svg("path", { class: "level", d: `M0 ${y(0.5)}H${width}` }),
    markShape("x", 12, 13, 4.5),
    markShape("o", 12, height - 13, 4.5),
    svg("path", { class: "cursor", d: `M${x(at)} 0V${height}` }),
    curveShapes(points, x, y),
    points.filter((point) => remarks.get(point.at)?.mistake).map(slip),
  );
}
