// Draws one frame of any game, from the layout that servt gave.

import { isReviewed, layout } from "./data.js";
import { svg } from "./dom.js";
import { markShape } from "./marks.js";
import { SIDES } from "./words.js";

// The bits of a square, as in lib/servt/report/replays.c.
const SQUARE = { mark: { x: 1, o: 2 }, threat: { x: 4, o: 8 }, inLine: 16 };

const CELL_NAMES = layout.cellNames.split(" ");
const CELLS = CELL_NAMES.length;

// Lengths are in cells.
const BOARD_GAP = 0.24;
const BOARD_PITCH = layout.cellsAcross + BOARD_GAP;
const TEXT_SIZE = 0.13 + 0.07 * layout.boardsAcross;

function boardCorner(board) {
  const across = layout.boardsAcross;
  return { x: (board % across) * BOARD_PITCH, y: Math.floor(board / across) * BOARD_PITCH };
}

function squareCentre(square) {
  const corner = boardCorner(Math.floor(square / CELLS));
  const row = Math.floor((square % CELLS) / layout.cellsAcross);
  return {
    x: corner.x + (square % layout.cellsAcross) + 0.5,
    y: corner.y + (layout.rowsUpward ? layout.cellsAcross - 1 - row : row) + 0.5,
  };
}

function drawBoard(board, active) {
  const { x, y } = boardCorner(board);
  const size = layout.cellsAcross;
  let d = "";
  for (let line = 1; line < size; line++) {
    d += `M${x + line} ${y}v${size}M${x} ${y + line}h${size}`;
  }
  const kind = active && layout.boardsAcross > 1 ? "tile active" : "tile";
  return [
    svg("rect", { class: kind, x, y, width: size, height: size, rx: 0.12 }),
    svg("path", { class: "rule", d }),
  ];
}

function cellBox(square, kind) {
  const { x, y } = squareCentre(square);
  return svg("rect", {
    class: kind,
    x: x - 0.44,
    y: y - 0.44,
    width: 0.88,
    height: 0.88,
    rx: 0.12,
  });
}

function drawSquare(frame, square) {
  const { x, y } = squareCentre(square);
  const bits = frame.squares[square];
  const owner = SIDES.find((side) => bits & SQUARE.mark[side]);
  if (owner) {
    return [markShape(owner, x, y, 0.27, "piece")];
  }
  const named = layout.boardsAcross === 1 || Math.floor(square / CELLS) === frame.activeBoard;
  const threats = SIDES.filter((side) => bits & SQUARE.threat[side]);
  const shapes = threats.map((side, index) => {
    const offset = 0.36 * (index - (threats.length - 1) / 2);
    return markShape(side, x + offset, named ? y - 0.3 : y, 0.1, "threat");
  });
  if (named) {
    shapes.push(
      svg(
        "text",
        { x, y: y + 0.36 * TEXT_SIZE, "font-size": TEXT_SIZE },
        CELL_NAMES[square % CELLS],
      ),
    );
  }
  return shapes;
}

// A stroke through each three marked squares that lie next to each other in a row.
function drawWinningLines(frame) {
  const points = [...frame.squares.keys()]
    .filter((square) => frame.squares[square] & SQUARE.inLine)
    .map(squareCentre);
  const isMiddle = (m, a, b) => Math.hypot(a.x + b.x - 2 * m.x, a.y + b.y - 2 * m.y) < 0.1;
  return points.flatMap((a, index) =>
    points
      .slice(index + 1)
      .filter((b) => points.some((middle) => isMiddle(middle, a, b)))
      .map((b) => svg("path", { d: `M${a.x} ${a.y}L${b.x} ${b.y}` })),
  );
}

// The square that `move` would reach from this frame.
export function squareOfMove(frame, move) {
  return frame.activeBoard * CELLS + CELL_NAMES.findIndex((name) => move.endsWith(name));
}

// `betterSquare`, if given, is outlined as the move that should have been made.
export function drawFrame(frame, betterSquare) {
  const size = layout.boardsAcross * BOARD_PITCH - BOARD_GAP;
  const boards = Array.from({ length: layout.boardsAcross ** 2 }, (_, board) => board);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": `The board after move ${frame.number}`,
    },
    boards.flatMap((board) => drawBoard(board, board === frame.activeBoard)),
    frame.lastSquare >= 0 ? cellBox(frame.lastSquare, "last") : null,
    betterSquare === undefined ? null : cellBox(betterSquare, "better"),
    svg("g", { class: "winning-lines" }, drawWinningLines(frame)),
    [...frame.squares.keys()].flatMap((square) => drawSquare(frame, square)),
  );
}

// A key to the board's signs.
export function boardLegend() {
  const icon = (...shapes) =>
    svg("svg", { class: "icon", viewBox: "0 0 1 1", "aria-hidden": true }, shapes);
  const box = (kind) =>
    svg("rect", { class: kind, x: 0.06, y: 0.06, width: 0.88, height: 0.88, rx: 0.2 });
  return [
    layout.boardsAcross > 1 && [icon(box("tile active")), "board to play in"],
    [icon(box("last")), "last move"],
    [icon(markShape("x", 0.22, 0.5, 0.19), markShape("o", 0.76, 0.5, 0.19)), "would win there"],
    isReviewed && [icon(box("better")), "better move"],
  ].filter(Boolean);
}
