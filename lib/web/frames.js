// Unpacks a game's steps, as replays.c wrote them, into one frame for each position.

import { layout } from "./data.js";
import { SIDES } from "./words.js";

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

function nextFrame(game, before, step) {
  const [number, move, milliseconds, side, board, square, changes, ...inHand] = step.split(",");
  const seconds = milliseconds === "" ? null : milliseconds / 1000;
  const clocks = { ...before.clocks };
  if (seconds !== null) {
    clocks[before.toMove] = runClock(clocks[before.toMove], seconds, game.clock[1]);
  }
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
    squares: applyChanges(before.squares, changes),
  };
}

// Frame N is the position after N of the game's moves, up to `last`.
export function framesOf(game, last = Infinity) {
  const clock = { left: game.clock[0], used: 0, moves: 0 };
  const frames = [];
  let frame = { clocks: { x: clock, o: clock }, squares: new Uint8Array(SQUARE_COUNT) };
  for (const step of game.steps.split(" ").slice(0, last + 1)) {
    frame = nextFrame(game, frame, step);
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
