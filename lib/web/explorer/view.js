// What is on show, which is all in the address: #explore=5595&at=3, #play=55&x=you&o=easy.
//
// A view is { mode, moves, at, x, o }: the position is the first `at` digits of `moves`, and each
// side is played by HUMAN or a level. It may bring a `message` that is not in the address.

import { frameOf, levels, OPENING_LENGTH, openings } from "./engine.js";

export const HUMAN = "you";
const MODE_NAMES = ["play", "explore", "review"];

export let view = { mode: "play", moves: "", at: 0, x: HUMAN, o: "easy" };
let showView;

export const positionOf = ({ moves, at }) => moves.slice(0, at);

export const openingOf = (square) => `${Math.floor(square / 9) + 1}${(square % 9) + 1}`;

export const randomOpening = () => openingOf(Math.floor(Math.random() * openings.length));

export function addressOf({ mode, moves, at = moves.length, x, o }) {
  const rest = mode === "play" ? `&x=${x}&o=${o}` : at < moves.length ? `&at=${at}` : "";
  return `#${mode}=${moves}${rest}`;
}

// As much of a damaged link as can be played.
function playablePart(text) {
  const { moves, error } = frameOf(text);
  if (!error) {
    return { moves };
  }
  let digits = text.replace(/[ ,]/g, "").slice(0, 99);
  while (frameOf(digits).error) {
    digits = digits.slice(0, -1);
  }
  return { moves: frameOf(digits).moves, message: `This link goes wrong at ${error}.` };
}

function viewInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1).replace(/^(?=\d)/, "explore="));
  const mode = MODE_NAMES.find((name) => fields.has(name));
  const { moves, message } = playablePart(mode ? fields.get(mode) : randomOpening());
  const player = (side) =>
    [HUMAN, ...levels].find((name) => name === fields.get(side)) ?? view[side];
  const at =
    mode !== "play" && /^\d+$/.test(fields.get("at")) ? Number(fields.get("at")) : Infinity;
  return { mode: mode ?? "play", moves, at, x: player("x"), o: player("o"), message };
}

// New `moves` are shown at their end, unless `at` says otherwise. Back returns to the last mode.
export function go(changes, isNewPage = changes.mode && changes.mode !== view.mode) {
  const next = { ...view, message: "", ...("moves" in changes && { at: Infinity }), ...changes };
  view = { ...next, at: Math.max(0, Math.min(next.at, next.moves.length)) };
  try {
    history[isNewPage ? "pushState" : "replaceState"](null, "", addressOf(view));
  } catch {
    // Safari allows only so many changes a minute. The next one brings the address up to date.
  }
  showView();
}

// Keeps the moves that follow, if the position is on the way to them.
export const goToPosition = (position, changes = {}) =>
  go({
    moves: view.moves.startsWith(position) ? view.moves : position,
    at: position.length,
    ...changes,
  });

// Steps over the digit that only names the first board.
export function stepBy(steps) {
  const at = view.at + steps;
  go({ at: at > 0 && at < OPENING_LENGTH ? at + Math.sign(steps) : at });
}

export function watchAddress(show) {
  showView = show;
  const follow = () => go(viewInAddress(), false);
  addEventListener("hashchange", follow);
  follow();
}
