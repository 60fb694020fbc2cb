// Unpacks a game's steps, as replays.c wrote them, into one frame for each position.

import { ownerOf } from "../board.js";
import { otherSide, SIDES } from "../marks.js";
import { layout } from "./data.js";

const SQUARE_COUNT = (layout.boardsAcross * layout.cellsAcross) ** 2;

function applyChanges(before, changes) {
  const squares = Uint8Array.from(before);
  for (let at = 0; at < changes.length; at += 3) {
    squares[parseInt(changes.slice(at, at + 2), 32)] = parseInt(changes[at + 2], 32);
  }
  return squares;
}

// The referee's rule: each move first adds the increment, then costs whole milliseconds plus one.
function runClock(clock, seconds, increment) {
  const cost = (Math.floor(1000 * seconds + 1e-6) + 1) / 1000;
  const left = clock.left + (clock.moves > 0 ? increment : 0) - cost;
  return { left, used: clock.used + seconds, moves: clock.moves + 1 };
}

// The square that `side` held before a move and not after it, or -1.
function squareLeft(side, before, after) {
  return before.findIndex((bits, square) => ownerOf(bits) === side && !ownerOf(after[square]));
}

function nextFrame(replay, before, step) {
  const [number, move, milliseconds, side, board, square, changes, ...inHand] = step.split(",");
  const seconds = milliseconds === "" ? null : milliseconds / 1000;
  const clocks = { ...before.clocks };
  if (seconds !== null) {
    clocks[before.toMove] = runClock(clocks[before.toMove], seconds, replay.clock[1]);
  }
  const squares = applyChanges(before.squares, changes);
  return {
    move,
    seconds,
    clocks,
    inHand,
    mover: before.toMove,
    toMove: SIDES[side],
    number: Number(number),
    activeBoard: Number(board),
    lastSquare: Number(square),
    fromSquare: squareLeft(before.toMove, before.squares, squares),
    capturedSquare: squareLeft(otherSide(before.toMove), before.squares, squares),
    squares,
  };
}

// Frame N is the position after N of the game's moves. The hops of a chain are frames with
// the same `number`.
export function framesOf(replay) {
  const clock = { left: replay.clock[0], used: 0, moves: 0 };
  const frames = [];
  let frame = {
    toMove: "x",
    clocks: { x: clock, o: clock },
    squares: new Uint8Array(SQUARE_COUNT),
  };
  for (const step of replay.steps.split(" ")) {
    frame = nextFrame(replay, frame, step);
    frames.push(frame);
  }
  return frames;
}

// The moves that lead to frame `last`, as the agent's commands take them.
export function positionText(frames, last) {
  return (
    frames
      .slice(1, last + 1)
      .map((frame) => frame.move)
      .join(" ") || "start"
  );
}
