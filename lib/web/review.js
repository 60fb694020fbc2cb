// A game's review: its mistakes, from where it was decided, and the graph of its evaluation.

import { html, svg } from "./dom.js";
import { markShape } from "./marks.js";

const GRAPH = { width: 420, height: 120, left: 26, margin: 9 };

// The side that is proven to lose at the end, and the frame from which it was so without a break.
function provenLoss(points) {
  const last = points.at(-1);
  if (!last?.proven || last.expectation === 0.5) {
    return null;
  }
  const open = points.findLastIndex((p) => !p.proven || p.expectation !== last.expectation);
  return { loser: last.expectation < 0.5 ? "x" : "o", at: points[open + 1].at };
}

// Reads what `agent review --json` printed. Each move is filed under the frame that it leads to.
export function reviewOf(answer) {
  const { losing_index: losingIndex, moves } = answer ?? {};
  if (!Array.isArray(moves)) {
    return null;
  }
  const points = [];
  const mistakes = new Map();
  for (const { index, x_expectation: expectation, proven, mistake, better } of moves) {
    points.push({ at: index + 1, expectation, proven });
    if (mistake) {
      const certain = mistake === "proven";
      mistakes.set(index + 1, { better, certain, sign: certain ? "??" : "?" });
    }
  }
  const losingFrame = losingIndex === null ? null : losingIndex + 1;
  return { points, mistakes, losingFrame, provenLoss: provenLoss(points) };
}

// A solid dot where it is proven, and a hollow diamond where it is estimated.
function mistakeDot(certain, x, y) {
  return certain
    ? svg("circle", { class: "slip certain", cx: x, cy: y, r: 4.5 })
    : svg("path", { class: "slip", d: `M${x} ${y - 5}l5 5l-5 5l-5 -5Z` });
}

// A key to the review's signs, as [icon, meaning].
export function reviewLegend() {
  const icon = (shape) =>
    svg("svg", { class: "icon", viewBox: "0 0 12 12", "aria-hidden": true }, shape);
  const sign = (text) => html("span", { class: "mistake" }, `${text} `);
  const line = (kind) => icon(svg("path", { class: kind, d: "M0 6H12" }));
  return [
    [icon(mistakeDot(true, 6, 6)), sign("??"), "proven mistake"],
    [icon(mistakeDot(false, 6, 6)), sign("?"), "estimated mistake"],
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

export function drawGraph({ points, mistakes }, at, stepTo) {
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
    mistakeDot(mistakes.get(point.at).certain, x(point.at), y(point.expectation));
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
    points.filter((point) => mistakes.has(point.at)).map(slip),
  );
}
