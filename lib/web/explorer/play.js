// A game: each side is a person or a level. Nothing shows a value here unless a hint is asked for.

import { byId, html } from "../dom.js";
import { otherSide, SIDES } from "../marks.js";
import { showBoard, squareOfCell } from "./cells.js";
import {
  frameOf,
  levels,
  OPENING_LENGTH,
  startAnalysis,
  startSearch,
  stopSearch,
} from "./engine.js";
import { go, HUMAN, randomOpening, view } from "./view.js";
import {
  capitalised,
  endingWords,
  letterOf,
  sendingWords,
  showMessage,
  showStatus,
} from "./words.js";

const HINT_SECONDS = 1;

// A reply that came sooner could not be followed.
const LEAST_THINKING_MS = 600;

const HINT_ENDINGS = {
  win: "wins, which is proven",
  draw: "holds a draw, which is proven",
  loss: "resists, but every move loses to perfect play",
  unknown: "looks best",
};

let paused = false;

const humanSides = () => SIDES.filter((side) => view[side] === HUMAN);
const isWatching = () => humanSides().length === 0;
const playMoves = (moves) => go({ moves });

// The position in which a person last chose a move, or one move back for a spectator; or null.
function positionBeforeUndo() {
  for (let length = view.moves.length - 1; length >= OPENING_LENGTH; length--) {
    const { moves, side } = frameOf(view.moves.slice(0, length));
    if (isWatching() || view[side] === HUMAN) {
      return moves;
    }
  }
  return null;
}

function askLevel(frame) {
  const asked = view;
  const earliest = performance.now() + LEAST_THINKING_MS;
  startSearch(["choose", frame.moves, levels.indexOf(view[frame.side])], 0, ({ move }) => {
    const play = () => view === asked && playMoves(frame.moves + move);
    setTimeout(play, earliest - performance.now());
  });
}

function askForHint() {
  const frame = frameOf(view.moves);
  showMessage("Looking for a hint…", "hint");
  startAnalysis(frame.moves, HINT_SECONDS, ({ moves: [best] }, done) => {
    if (done || best.value === "win") {
      stopSearch();
      showBoard(frame, { onMove: playMoves, betterSquare: squareOfCell(frame, best.move) });
      showMessage(`Hint: cell ${best.move} ${HINT_ENDINGS[best.value]}.`, "hint");
    }
  });
}

function gameStatus(frame) {
  const { side, result, moves } = frame;
  const you = humanSides().length === 1 ? humanSides()[0] : null;
  if (result) {
    const [headline, how] = endingWords(frame);
    return [result, result === you ? "You win!" : headline, how];
  }
  if (moves.length < OPENING_LENGTH) {
    return ["x", "Choose an opening", "X’s first mark may go in any cell of any board."];
  }
  const waiting = paused ? "Paused" : `${letterOf(side)} is thinking…`;
  const turn = side === you ? "Your move" : `${letterOf(side)} to move`;
  return [side, view[side] === HUMAN ? turn : waiting, sendingWords(frame)];
}

function showGameControls(frame, isHumansTurn) {
  for (const side of SIDES) {
    byId(`player-${side}`).value = view[side];
    byId(`seat-${side}`).classList.toggle("to-move", !frame.result && frame.side === side);
  }
  const isOver = Boolean(frame.result);
  byId("hint").hidden = isOver || isWatching();
  byId("hint").ariaDisabled = !isHumansTurn;
  byId("pause").hidden = isOver || !isWatching();
  byId("pause").textContent = paused ? "Go on" : "Pause";
  byId("review-game").hidden = !isOver;
  byId("undo").ariaDisabled = positionBeforeUndo() === null;
}

export function showGame(frame) {
  paused &&= isWatching();
  const isOn = !frame.result && frame.moves.length >= OPENING_LENGTH;
  const isLevelsTurn = isOn && view[frame.side] !== HUMAN;
  const refusal = isLevelsTurn ? `It is ${letterOf(frame.side)}’s turn, not yours.` : "";
  showBoard(frame, { onMove: playMoves, refusal });
  showStatus(...gameStatus(frame));
  showGameControls(frame, isOn && !isLevelsTurn);
  if (isLevelsTurn && !paused) {
    askLevel(frame);
  }
}

// The person takes the side to move, against the level that was last in use.
export function playFrom({ moves, side }) {
  const level = [view.o, view.x].find((name) => name !== HUMAN) ?? levels.at(-1);
  go({ mode: "play", moves, [side]: HUMAN, [otherSide(side)]: level });
}

// An entry of its own in the history, so that Back recovers the game before.
function newGame(moves, changes = {}) {
  paused = false;
  go({ moves, ...changes }, true);
}

export const GAME_ACTIONS = {
  hint: askForHint,
  undo() {
    paused = true;
    playMoves(positionBeforeUndo());
  },
  pause() {
    paused = !paused;
    go({});
  },
  "review-game": () => go({ mode: "review" }),
  "new-game": () => newGame(randomOpening()),
  "choose-opening": () => newGame(""),
  "swap-sides": () => newGame(randomOpening(), { x: view.o, o: view.x }),
};

export function startSeats() {
  for (const side of SIDES) {
    const select = byId(`player-${side}`);
    select.append(
      ...[HUMAN, ...levels].map((value) => html("option", { value }, capitalised(value))),
    );
    select.addEventListener("change", () => go({ [side]: select.value }));
  }
}
