// The board that can be played on: board.js's drawing, under a button for each cell.

import { boardCorner, drawFrame, ownerOf, SQUARE, squareCentre } from "../board.js";
import { byId, html, svg } from "../dom.js";
import { SIDES } from "../marks.js";
import { frameOf, layout, OPENING_LENGTH } from "./engine.js";
import { openingOf } from "./view.js";
import { fillIfChanged, letterOf, sendingWords, showMessage } from "./words.js";

const NINE = [...Array(9).keys()];
const BOARD_SIZE = boardCorner(layout, 8).x + layout.cellsAcross;

// `onMove(position)` takes a legal move. If no move may be made now, `refusal` says why.
let shown = { frame: null, onMove: null, refusal: "" };
let cellButtons = [];

export const squareOfCell = (frame, cell) => 9 * frame.activeBoard + Number(cell) - 1;

// The position after a mark in that square, or why there is none.
function attempt(square) {
  const { frame, refusal } = shown;
  if (refusal || frame.result) {
    return { error: refusal || "The game is over." };
  }
  if (frame.moves.length < OPENING_LENGTH) {
    return frameOf(openingOf(square));
  }
  if (Math.floor(square / 9) !== frame.activeBoard) {
    return { error: `Not that board: ${sendingWords(frame)}` };
  }
  const after = frameOf(frame.moves + ((square % 9) + 1));
  return after.error ? { error: `Not there: ${after.error.split(": ").at(-1)}.` } : after;
}

function playSquare(square) {
  const { moves, error } = attempt(square);
  if (error) {
    showMessage(error);
    const blink = { opacity: [1, 0.3, 1] };
    byId("drawing").querySelector(".tile.active")?.animate(blink, { duration: 400 });
  } else {
    shown.onMove(moves);
  }
}

// On an empty board, the first digit names a board.
export function playDigit(digit) {
  if (shown.frame.moves === "") {
    shown.onMove(digit);
  } else {
    playSquare(squareOfCell(shown.frame, digit));
  }
}

// An arrow from a cell to the nearest edge of the board that it names.
function drawSending(square, board, kind) {
  const from = squareCentre(layout, square);
  const to = squareCentre(layout, 9 * board + 4);
  const [across, down] = [to.x - from.x, to.y - from.y];
  const distance = Math.hypot(across, down);
  const end = distance * (1 - 1.5 / Math.max(Math.abs(across), Math.abs(down)));
  if (!(end > 0.9)) {
    return null;
  }
  return svg("path", {
    class: `sending ${kind}`,
    transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`,
    d: `M0.45 0H${end - 0.05}m-0.22 -0.16l0.22 0.16l-0.22 0.16`,
  });
}

const canWinAtOnce = ({ squares, activeBoard, side }) =>
  NINE.some((cell) => squares[9 * activeBoard + cell] & SQUARE.threat[side]);

// Shows where a move would send the opponent, in red if they could win there.
function previewSquare(square) {
  const after = square >= 0 ? attempt(square) : { error: true };
  const shapes = [];
  if (!after.error && !after.result) {
    const kind = canWinAtOnce(after) ? "preview danger" : "preview";
    const { x, y } = boardCorner(layout, after.activeBoard);
    const box = { x: x - 0.06, y: y - 0.06, width: 3.12, height: 3.12, rx: 0.18 };
    shapes.push(svg("rect", { class: `target ${kind}`, ...box }));
    shapes.push(drawSending(square, after.activeBoard, kind));
  }
  byId("preview").replaceChildren(...shapes.filter(Boolean));
}

function cellLabel(square, after) {
  const bits = shown.frame.squares[square];
  const threats = SIDES.filter((side) => bits & SQUARE.threat[side]);
  const goesOn = !after.error && !after.result;
  return [
    `Board ${Math.floor(square / 9) + 1}, cell ${(square % 9) + 1}`,
    ownerOf(bits) ? letterOf(ownerOf(bits)) : "empty",
    ...threats.map((side) => `${letterOf(side)} would win here`),
    goesOn && `sends ${letterOf(after.side)} to board ${after.activeBoard + 1}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function drawBoardNumber(board) {
  const { x, y } = boardCorner(layout, board);
  const kind = board === shown.frame.activeBoard ? "board-number active" : "board-number";
  return svg(
    "g",
    { class: kind, transform: `translate(${x + 0.03} ${y + 0.03})` },
    svg("circle", { r: 0.165 }),
    svg("text", { y: 0.08, "font-size": 0.23 }, board + 1),
  );
}

// `values` maps squares to { kind, text, detail, spoken }.
export function showValues(values) {
  cellButtons.forEach((button, square) => {
    const { kind, text, detail, spoken } = values.get(square) ?? {};
    const small = detail ? html("small", {}, detail) : null;
    fillIfChanged(button, kind ? html("span", { class: `value ${kind}` }, text, small) : null);
    button.ariaLabel = button.dataset.label + (spoken ? `, ${spoken}` : "");
  });
  byId("board").classList.toggle("valued", values.size > 0);
}

// `outlines` are those of drawFrame: a `betterSquare`, as for a hint, and a `mistakeSquare`.
export function showBoard(frame, { onMove, refusal = "", ...outlines }) {
  shown = { frame, onMove, refusal };
  const picture = drawFrame(layout, frame, { label: "", ...outlines });
  const begun = frame.lastSquare >= 0 && !frame.result;
  const arrow = begun && drawSending(frame.lastSquare, frame.activeBoard, "made");
  picture.append(svg("g", {}, arrow, NINE.map(drawBoardNumber)));
  fillIfChanged(byId("drawing"), picture);
  cellButtons.forEach((button, square) => {
    const after = attempt(square);
    button.dataset.label = cellLabel(square, after);
    button.ariaDisabled = Boolean(after.error);
    button.tabIndex = after.error ? -1 : 0;
  });
  showValues(new Map());
  previewSquare(-1);
  followWithFocus();
}

// A keyboard that was on the board goes on to where the next move is.
function followWithFocus() {
  const focused = cellButtons.find((button) => button.matches(":focus-visible"));
  if (focused?.tabIndex < 0) {
    cellButtons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }
}

function cellButton(square) {
  const { x, y } = squareCentre(layout, square);
  const share = (length) => `${(100 * length) / BOARD_SIZE}%`;
  return html("button", {
    type: "button",
    id: `cell-${openingOf(square)}`,
    style: `left: ${share(x - 0.5)}; top: ${share(y - 0.5)}; width: ${share(1)}; height: ${share(1)}`,
    click: () => playSquare(square),
    pointerenter: () => previewSquare(square),
    pointerleave: () => previewSquare(-1),
    focus: ({ target }) => target.matches(":focus-visible") && previewSquare(square),
    blur: () => previewSquare(-1),
  });
}

export function startBoard() {
  cellButtons = Array.from({ length: 81 }, (_, square) => cellButton(square));
  byId("preview").setAttribute("viewBox", `0 0 ${BOARD_SIZE} ${BOARD_SIZE}`);
  byId("board").append(...cellButtons);
}
