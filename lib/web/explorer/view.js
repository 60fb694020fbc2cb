// What is on show, which is all in the address: #explore=5595&at=3, #play=55&x=you&o=easy.
//
// A view is { mode, moves, at, x, o, game }: the position is the first `at` digits of `moves`, and
// each side is played by HUMAN or a level. `game` is the reviewed game that an explored line has
// left, or "". A view may bring a `message` that is not in the address.

import {
  amendAddress,
  currentHash,
  fieldsOf,
  hashOf,
  pushAddress,
  watchAddress,
} from "../address.js";
import { frameOf, levels, OPENING_LENGTH, openings } from "./engine.js";

export const HUMAN = "you";
const MODE_NAMES = ["play", "explore", "review"];

export let view = { mode: "play", moves: "", at: 0, x: HUMAN, o: "easy", game: "" };
let showView;

export const positionOf = ({ moves, at }) => moves.slice(0, at);

export const openingOf = (square) => `${Math.floor(square / 9) + 1}${(square % 9) + 1}`;

export const randomOpening = () => openingOf(Math.floor(Math.random() * openings.length));

export function addressOf({ mode, moves, at = moves.length, x, o, game }) {
  const place = { ...(at < moves.length && { at }), ...(mode === "explore" && game && { game }) };
  return hashOf({ [mode]: moves, ...(mode === "play" ? { x, o } : place) });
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
  return { moves: frameOf(digits).moves, complaint: `This link goes wrong at ${error}.` };
}

export function viewOfHash(hash) {
  const fields = fieldsOf(hash.replace(/^#(?=\d)/, "#explore="));
  const mode = MODE_NAMES.find((name) => name in fields) ?? "play";
  const { moves, complaint } = playablePart(fields[mode] ?? randomOpening());
  const complaints = [complaint];
  const field = (name, isValid, usual) => {
    if (name in fields && !isValid(fields[name])) {
      complaints.push(`The link’s “${name}=${fields[name]}” does not fit, so it is left out.`);
      return usual;
    }
    return fields[name] ?? usual;
  };
  const isPlace = (at) => mode !== "play" && /^\d+$/.test(at) && at <= moves.length;
  const isPlayer = (name) => name === HUMAN || levels.includes(name);
  return {
    mode,
    moves,
    at: Number(field("at", isPlace, moves.length)),
    x: field("x", isPlayer, view.x),
    o: field("o", isPlayer, view.o),
    game: field("game", (game) => frameOf(game).moves === game, ""),
    message: complaints.find(Boolean),
  };
}

// New `moves` are shown at their end, unless `at` says otherwise. Back returns to the last mode.
export function go(changes, isNewPage = changes.mode && changes.mode !== view.mode) {
  const next = { ...view, message: "", ...("moves" in changes && { at: Infinity }), ...changes };
  view = { ...next, at: Math.max(0, Math.min(next.at, next.moves.length)) };
  (isNewPage ? pushAddress : amendAddress)(addressOf(view));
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

export function watchView(show) {
  showView = show;
  watchAddress(() => go(viewOfHash(currentHash()), false));
}
