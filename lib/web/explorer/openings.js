// The 81 openings on an empty board, with those that the book proves.

import { byId, html } from "../dom.js";
import { showBoard, showValues } from "./cells.js";
import { openings } from "./engine.js";
import { addressOf, goToPosition, openingOf } from "./view.js";
import { showStatus } from "./words.js";

function openingValue({ proven, classSquare }) {
  const detail = openingOf(classSquare);
  return proven
    ? { kind: "win", text: "Win", detail, spoken: "proven win for X" }
    : { kind: "guess", text: "?", detail, spoken: "not proven" };
}

function drawClass(square) {
  const { proven } = openings[square];
  const size = openings.filter(({ classSquare }) => classSquare === square).length;
  const href = addressOf({ mode: "explore", moves: openingOf(square) });
  return html(
    "a",
    { href, class: `tag ${proven ? "win" : "guess"}`, title: `${size} of the 81 openings` },
    openingOf(square),
    html("small", {}, proven ? " X wins" : " open"),
  );
}

export function showOpenings(frame) {
  const provenCount = openings.filter(({ proven }) => proven).length;
  const classes = [...new Set(openings.map(({ classSquare }) => classSquare))];
  showBoard(frame, { onMove: (position) => goToPosition(position) });
  showValues(new Map(openings.map((opening, square) => [square, openingValue(opening)])));
  const tally =
    provenCount === openings.length
      ? `X wins from all ${provenCount} openings`
      : `${provenCount} of ${openings.length} openings ${provenCount === 1 ? "is" : "are"} proven`;
  showStatus("x", tally, "Choose X’s first mark to see how the game goes on.");
  byId("classes").replaceChildren(...classes.map(drawClass));
}
