// The 81 openings on an empty board, with those that the book proves.

import { byId, html } from "../dom.js";
import { showBoard, showValues } from "./cells.js";
import { openings } from "./engine.js";
import { addressOf, goToPosition, openingOf } from "./view.js";
import { showStatus } from "./words.js";

function openingValue({ proven, classSquare }) {
  const twin = `the same as opening ${openingOf(classSquare)}`;
  return proven
    ? { kind: "win", text: "Win", spoken: `proven win for X, ${twin}` }
    : { kind: "guess", text: "?", spoken: `not proven, ${twin}` };
}

function drawClass(square) {
  const [first, ...others] = [...openings.keys()]
    .filter((other) => openings[other].classSquare === square)
    .map(openingOf);
  const href = addressOf({ mode: "explore", moves: first });
  return html(
    "a",
    { href },
    html("span", { class: `tag ${openings[square].proven ? "win" : "guess"}` }, first),
    html("small", {}, others.join(" ")),
  );
}

export function showOpenings(frame) {
  const provenCount = openings.filter(({ proven }) => proven).length;
  const classes = [...new Set(openings.map(({ classSquare }) => classSquare))];
  showBoard(frame, { onMove: (position) => goToPosition(position, { game: "" }) });
  showValues(new Map(openings.map((opening, square) => [square, openingValue(opening)])));
  const tally =
    provenCount === openings.length
      ? `X wins from all ${provenCount} openings`
      : `${provenCount} of ${openings.length} openings ${provenCount === 1 ? "is" : "are"} proven`;
  showStatus("x", tally, "Choose X’s first mark to see how the game goes on.");
  byId("classes").replaceChildren(...classes.map(drawClass));
}
