// X and O as shapes, so that they differ without colour.

import { svg } from "./dom.js";

export const SIDES = ["x", "o"];

export const otherSide = (side) => (side === "x" ? "o" : "x");

export function markShape(side, x, y, radius, kind = "") {
  const attributes = { class: `mark side-${side} ${kind}`, "stroke-width": 0.38 * radius };
  if (side === "o") {
    return svg("circle", { ...attributes, cx: x, cy: y, r: radius });
  }
  const arm = 0.9 * radius;
  const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x + arm} ${y - arm}L${x - arm} ${y + arm}`;
  return svg("path", { ...attributes, d });
}

export function markIcon(side) {
  const label = side.toUpperCase();
  const attributes = { class: "icon", viewBox: "0 0 20 20", role: "img", "aria-label": label };
  return svg("svg", attributes, markShape(side, 10, 10, 7));
}
