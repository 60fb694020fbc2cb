// A game's review: the graph of its evaluation, and its mistakes.

import { isReviewed } from "./data.js";
import { caption, html, svg } from "./dom.js";
import { markShape } from "./marks.js";

const GRAPH = { width: 420, height: 120, left: 26, margin: 9 };

// Reads what `agent review --json` printed. Each move is filed under the frame that it leads to.
export function reviewOf(game) {
  if (!game.review) {
    return null;
  }
  const { losing_index: losingIndex, moves } = JSON.parse(game.review);
  const points = [];
  const mistakes = new Map();
  for (const { index, x_expectation: expectation, proven, mistake, better } of moves) {
    points.push({ at: index + 1, expectation, proven });
    if (mistake) {
      const certain = mistake === "proven";
      mistakes.set(index + 1, { better, certain, sign: certain ? "??" : "?" });
    }
  }
  return { points, mistakes, losingFrame: losingIndex === null ? null : losingIndex + 1 };
}

// A remark on the move that led to frame `at`, or "".
export function mistakeText(review, at) {
  const mistake = review?.mistakes.get(at);
  if (!mistake) {
    return "";
  }
  return mistake.certain
    ? `A proven mistake: ${mistake.better} was better. `
    : `Probably a mistake: ${mistake.better} looks better. `;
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

function drawGraph({ points, mistakes }, at, stepTo) {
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
    svg("circle", { class: "slip", cx: x(point.at), cy: y(point.expectation), r: 4.5 });
  return svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "Evaluation",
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

// The part of the review that stays the same from move to move.
export function drawVerdict({ game, frames, review }, stepTo) {
  if (!review) {
    return isReviewed ? caption("This game was not reviewed.") : "";
  }
  const at = review.losingFrame;
  if (at === null) {
    return game.result === "draw" ? "" : caption("The review found no move that lost the game.");
  }
  const { mover, number, move } = frames[at];
  const { better, certain } = review.mistakes.get(at);
  return html(
    "button",
    { type: "button", class: "verdict", click: () => stepTo(at) },
    html("b", {}, `${mover.toUpperCase()} lost the game with move ${number}`),
    `, playing ${move}. Better was ${better}. ${certain ? "This is proven." : "This is an estimate."}`,
  );
}

export function drawEvaluation({ review, at }, stepTo) {
  if (!review?.points.length) {
    return [];
  }
  return [
    drawGraph(review, at, stepTo),
    caption("Expected result: solid where proven, dotted where estimated."),
  ];
}
