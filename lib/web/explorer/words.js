// Positions and values in words.

import { byId, html } from "../dom.js";
import { markIcon, otherSide } from "../marks.js";

export const letterOf = (side) => side.toUpperCase();

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const percent = (expectation) => `${Math.round(100 * expectation)}%`;

// A finished game, and how it ended.
export function endingWords({ result, lastSquare, side }) {
  return result === "draw"
    ? ["A draw", `${letterOf(side)} was sent to board ${(lastSquare % 9) + 1}, which is full.`]
    : [`${letterOf(result)} wins`, `Three in a row on board ${Math.floor(lastSquare / 9) + 1}.`];
}

// Why the side to move must play where it must.
export function sendingWords({ side, activeBoard }) {
  const [sender, number] = [letterOf(otherSide(side)), activeBoard + 1];
  return `${sender} took cell ${number}, so ${letterOf(side)} plays in board ${number}.`;
}

// `verdict` is one move of an analysis, for the side that makes it.
export function valueWords({ value, turns_to_end: turns, expectation }) {
  if (value === "unknown") {
    return `about ${percent(expectation)}`;
  }
  return turns ? `${value} in ${turns}` : value;
}

// Leaves an element alone if nothing in it changes, so that it is not read out or deselected.
export function fillIfChanged(element, ...children) {
  const filled = html("div", {}, children);
  const [wanted, present] = [filled.childNodes, element.childNodes];
  if (wanted.length !== present.length || ![...wanted].every((n, i) => n.isEqualNode(present[i]))) {
    element.replaceChildren(...wanted);
  }
}

export function showStatus(side, headline, detail) {
  const title = html("strong", {}, side && side !== "draw" ? markIcon(side) : null, headline);
  title.firstElementChild?.setAttribute("aria-hidden", true);
  fillIfChanged(byId("status"), title, html("span", {}, detail));
}

export function showMessage(text, kind = "refusal") {
  byId("message").textContent = text;
  byId("message").dataset.kind = kind;
}
