// Draws one position of any game. It knows no rules and no page: its styles are board.css.
//
// A layout is { boardsAcross, cellsAcross, rowsUpward, cellNames }, as in lib/common/game/game.h.
// Squares are numbered board by board. A frame is { squares, activeBoard, lastSquare }, where
// `squares` holds the bits below and -1 stands for none. After a piece has moved, it may also have
// `mover`, `fromSquare` and `capturedSquare`.

import { svg } from "./dom.js";
import { markShape, otherSide, SIDES } from "./marks.js";

// As in lib/common/game/picture.h.
export const SQUARE = { mark: { x: 1, o: 2 }, threat: { x: 4, o: 8 }, inLine: 16 };

// Lengths are in cells.
const BOARD_GAP = 0.24;
const PIECE_RADIUS = 0.27;

export const ownerOf = (bits) => SIDES.find((side) => bits & SQUARE.mark[side]);

const boardOf = (layout, square) => Math.floor(square / layout.cellsAcross ** 2);

export const cellName = (layout, square) =>
  layout.cellNames.split(" ")[square % layout.cellsAcross ** 2];

// The square that `move` would reach from this frame.
export function squareOfMove(layout, frame, move) {
  const cell = layout.cellNames.split(" ").findIndex((name) => move.endsWith(name));
  return frame.activeBoard * layout.cellsAcross ** 2 + cell;
}

export function boardCorner({ boardsAcross, cellsAcross }, board) {
  const pitch = cellsAcross + BOARD_GAP;
  return { x: (board % boardsAcross) * pitch, y: Math.floor(board / boardsAcross) * pitch };
}

export function squareCentre(layout, square) {
  const across = layout.cellsAcross;
  const corner = boardCorner(layout, boardOf(layout, square));
  const row = Math.floor(square / across) % across;
  return {
    x: corner.x + (square % across) + 0.5,
    y: corner.y + (layout.rowsUpward ? across - 1 - row : row) + 0.5,
  };
}

function drawBoard(layout, board, active) {
  const { x, y } = boardCorner(layout, board);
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

function cellBox({ x, y }, kind) {
  const box = { x: x - 0.44, y: y - 0.44, width: 0.88, height: 0.88, rx: 0.12 };
  return svg("rect", { class: kind, ...box });
}

function drawSquare(layout, frame, square) {
  const { x, y } = squareCentre(layout, square);
  const bits = frame.squares[square];
  if (ownerOf(bits)) {
    return markShape(ownerOf(bits), x, y, PIECE_RADIUS, "piece");
  }
  const inPlay = layout.boardsAcross === 1 || boardOf(layout, square) === frame.activeBoard;
  const named = inPlay && square !== frame.fromSquare && square !== frame.capturedSquare;
  const threats = SIDES.filter((side) => bits & SQUARE.threat[side]);
  const shapes = threats.map((side, index) => {
    const offset = 0.36 * (index - (threats.length - 1) / 2);
    return markShape(side, x + offset, inPlay ? y - 0.3 : y, 0.1, "threat");
  });
  const size = 0.13 + 0.07 * layout.boardsAcross;
  const label = { x, y: y + 0.36 * size, "font-size": size };
  return [shapes, named && svg("text", label, cellName(layout, square))];
}

// An arrow that stops short of the pieces at both ends.
function drawArrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "journey",
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    d: `M0.27 0H${length - 0.4}m-0.11 -0.09l0.11 0.09l-0.11 0.09`,
  });
}

function drawCaptured(side, { x, y }) {
  return [
    svg("circle", { class: "captured", cx: x, cy: y, r: 0.36 }),
    markShape(side, x, y, 0.2, "ghost"),
  ];
}

// Where the piece that moved came from, and what it captured.
function drawJourney(layout, { mover, fromSquare, capturedSquare, lastSquare }) {
  if (!(fromSquare >= 0)) {
    return null;
  }
  const from = squareCentre(layout, fromSquare);
  return [
    markShape(mover, from.x, from.y, 0.2, "ghost origin"),
    capturedSquare >= 0 && drawCaptured(otherSide(mover), squareCentre(layout, capturedSquare)),
    drawArrow(from, squareCentre(layout, lastSquare)),
  ];
}

// A stroke through each three marked squares that lie next to each other in a row.
function drawWinningLines(layout, frame) {
  const points = [...frame.squares.keys()]
    .filter((square) => frame.squares[square] & SQUARE.inLine)
    .map((square) => squareCentre(layout, square));
  const isMiddle = (m, a, b) => Math.hypot(a.x + b.x - 2 * m.x, a.y + b.y - 2 * m.y) < 0.1;
  return points.flatMap((a, index) =>
    points
      .slice(index + 1)
      .filter((b) => points.some((middle) => isMiddle(middle, a, b)))
      .map((b) => svg("path", { d: `M${a.x} ${a.y}L${b.x} ${b.y}` })),
  );
}

function drawMistake(side, centre) {
  return [cellBox(centre, "mistaken"), markShape(side, centre.x, centre.y, PIECE_RADIUS, "ghost")];
}

// `label` is for screen readers. `betterSquare` is outlined as the move that should have been made,
// and `mistakeSquare` as the one that the frame's `side` is about to make.
export function drawFrame(layout, frame, { label, betterSquare = -1, mistakeSquare = -1 }) {
  const size = layout.boardsAcross * (layout.cellsAcross + BOARD_GAP) - BOARD_GAP;
  const boards = Array.from({ length: layout.boardsAcross ** 2 }, (_, board) => board);
  return svg(
    "svg",
    { class: "board", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    boards.map((board) => drawBoard(layout, board, board === frame.activeBoard)),
    frame.lastSquare >= 0 && cellBox(squareCentre(layout, frame.lastSquare), "last"),
    betterSquare >= 0 && cellBox(squareCentre(layout, betterSquare), "better"),
    mistakeSquare >= 0 && drawMistake(frame.side, squareCentre(layout, mistakeSquare)),
    svg("g", { class: "winning-lines" }, drawWinningLines(layout, frame)),
    drawJourney(layout, frame),
    [...frame.squares.keys()].map((square) => drawSquare(layout, frame, square)),
  );
}

// A key to the board's signs, as [icon, meaning], with the last three kinds on request.
export function boardLegend(layout, { journeys, better, mistaken }) {
  const icon = (...shapes) =>
    svg("svg", { class: "icon", viewBox: "0 0 1 1", "aria-hidden": true }, shapes);
  const centre = { x: 0.5, y: 0.5 };
  return [
    layout.boardsAcross > 1 && [icon(cellBox(centre, "tile active")), "board to play in"],
    [icon(cellBox(centre, "last")), "last move"],
    [icon(markShape("x", 0.22, 0.5, 0.19), markShape("o", 0.76, 0.5, 0.19)), "would win there"],
    journeys && [icon(drawArrow({ x: -0.2, y: 0.5 }, { x: 1.3, y: 0.5 })), "moved from"],
    journeys && [icon(drawCaptured("o", centre)), "captured"],
    better && [icon(cellBox(centre, "better")), "better move"],
    mistaken && [icon(cellBox(centre, "mistaken")), "move played"],
  ].filter(Boolean);
}
