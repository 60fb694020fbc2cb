// The replay of one game. The address names it as game=ID, then move=N, then hop=N within a chain.

import { copyLinkOnClick } from "../address.js";
import { boardLegend, drawFrame, squareOfMove } from "../board.js";
import { byId, copyOnClick, html, keepingFocus } from "../dom.js";
import { markIcon, SIDES } from "../marks.js";
import { blunderLegend, drawGraph, remarksOn, reviewLegend, reviewOf } from "../review.js";
import { amendView, currentView, filtersOf, leaveReplay, replaceView } from "./view.js";
import { commandFor, drawVerdict, endingText, noteText, statusText } from "./commentary.js";
import { games, layout, parseAnswer } from "./data.js";
import { framesOf } from "./frames.js";
import { focusGame, listedGames } from "./games.js";
import { nameOf, visible } from "./names.js";
import { duration } from "./words.js";

const AUTOPLAY_MS = 700;

// `at` is the frame on show, and `first` the earliest that makes sense to show.
const shown = { game: null, frames: [], review: null, remarks: null, first: 0, at: 0, timer: null };

const lastFrame = () => shown.frames.length - 1;

function clockText(side) {
  const { left, used } = shown.frames[shown.at].clocks[side];
  const flagged =
    shown.at === lastFrame() && shown.game.cause === "timeout" && shown.game.result !== side;
  if (flagged) {
    return "out of time";
  }
  if (shown.frames[lastFrame()].seconds === null) {
    return "";
  }
  return shown.game.replay.clock[0] > 0
    ? `${Math.max(0, left).toFixed(2)} s left`
    : `${duration(used)} used`;
}

function drawSeat(side, index) {
  const frame = shown.frames[shown.at];
  const toMove = shown.at < lastFrame() && frame.toMove === side;
  const facts = [clockText(side), frame.inHand.length > 0 && `${frame.inHand[index]} in hand`];
  return html(
    "div",
    { class: toMove ? "seat to-move" : "seat" },
    markIcon(side),
    nameOf(shown.game[side]),
    html("span", { class: "clock" }, facts.filter(Boolean).join(", ")),
  );
}

// After a mistake, the square that should have been played.
function betterSquare() {
  const better = shown.remarks.get(shown.at)?.better;
  return better ? squareOfMove(layout, shown.frames[shown.at - 1], better) : undefined;
}

function markCurrentMove() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.querySelector(`[data-frame="${shown.at}"]`);
  button?.setAttribute("aria-current", "step");
  list.scrollTop = (button?.offsetTop ?? 0) - list.clientHeight / 2;
  list.scrollLeft = (button?.offsetLeft ?? 0) - list.clientWidth / 2;
}

const framesOfMove = (number) =>
  [...shown.frames.keys()].filter((at) => `${shown.frames[at].number}` === number);

// Without a hop, a move stands for the end of its chain. `complaint` is for a link that asks for more.
function frameAskedFor({ move, hop }) {
  const chain = framesOfMove(move);
  if (move && chain.length === 0) {
    const last = shown.frames.at(-1).number;
    const complaint = `This game has no move ${visible(move)}: it ends at move ${last}.`;
    return { at: lastFrame(), complaint };
  }
  if (move && hop && !(hop - 1 in chain)) {
    return { at: chain.at(-1), complaint: `Move ${move} has no hop ${visible(hop)}.` };
  }
  return { at: chain[hop - 1] ?? chain.at(-1) ?? shown.game.replay.openingLength };
}

function writeAddress() {
  const move = `${shown.frames[shown.at].number}`;
  const chain = framesOfMove(move);
  const hop = chain.length > 1 && `${chain.indexOf(shown.at) + 1}`;
  amendView({ ...filtersOf(currentView()), game: shown.game.id, move, hop });
}

function goTo(at) {
  shown.at = Math.max(shown.first, Math.min(lastFrame(), at));
  const frame = shown.frames[shown.at];
  const label = `The board after move ${frame.number}`;
  byId("board").replaceChildren(drawFrame(layout, frame, { label, betterSquare: betterSquare() }));
  byId("seats").replaceChildren(...SIDES.map(drawSeat));
  byId("status").textContent = statusText(shown);
  byId("command").textContent = commandFor(shown);
  const hasGraph = shown.review?.points.length > 0;
  byId("evaluation").replaceChildren(hasGraph ? drawGraph(shown.review, shown.at, stepTo) : "");
  markCurrentMove();
  byId("replay-notice").textContent = "";
  writeAddress();
}

function pause() {
  clearInterval(shown.timer);
  shown.timer = null;
  byId("autoplay").textContent = "Play";
}

function stepTo(at) {
  pause();
  goTo(at);
}

function toggleAutoplay() {
  if (shown.timer !== null) {
    pause();
    return;
  }
  goTo(shown.at === lastFrame() ? shown.first : shown.at + 1);
  byId("autoplay").textContent = "Pause";
  shown.timer = setInterval(
    () => (shown.at < lastFrame() ? goTo(shown.at + 1) : pause()),
    AUTOPLAY_MS,
  );
}

function moveButton(frame, at) {
  if (frame.number === 0) {
    return [];
  }
  const sign = shown.remarks.get(at)?.sign ?? "";
  const attributes = {
    type: "button",
    class: sign ? "mistake" : "",
    "data-frame": at,
    click: () => stepTo(at),
  };
  return html(
    "button",
    attributes,
    html("small", {}, frame.number),
    markIcon(frame.mover),
    frame.move + sign,
  );
}

function showLegend({ frames, review, remarks }) {
  const journeys = frames.some((frame) => frame.fromSquare >= 0);
  const better = [...remarks.values()].some((remark) => remark.better);
  const entries = [
    ...boardLegend(layout, { better, journeys }),
    ...(review ? reviewLegend() : [blunderLegend()]),
  ];
  byId("legend").replaceChildren(...entries.map((entry) => html("span", {}, entry)));
}

function openGame(game) {
  const { replay } = game;
  const frames = framesOf(replay);
  const firstMark = frames.findIndex((frame) => frame.number > 0);
  const first = replay.openingLength > 0 ? Math.max(0, firstMark) : 0;
  const review = reviewOf(parseAnswer(replay.review));
  const remarks = review?.remarks ?? remarksOn(replay.blunders);
  Object.assign(shown, { game, frames, first, review, remarks });
  byId("replay-title").textContent = `Game ${game.id}: ${endingText(game)}`;
  byId("verdict").replaceChildren(...drawVerdict(shown, stepTo));
  byId("note").textContent = noteText(replay.note);
  const longest = Math.max(...frames.map((frame) => frame.move.length));
  byId("moves").style.setProperty("--longest-move", longest);
  byId("moves").replaceChildren(...frames.flatMap(moveButton));
  showLegend(shown);
  if (!byId("replay").open) {
    byId("replay").showModal();
    byId("board").focus({ preventScroll: true });
  }
  byId("commentary").scrollTop = 0;
  // The last line of a traceback is the one that names the error.
  byId("note").scrollTop = byId("note").scrollHeight;
}

// Why the view's game cannot be replayed, or "".
export function replayNotice(view) {
  const game = view.game && games.find(({ id }) => id === view.game);
  if (!view.game || game?.replay) {
    return "";
  }
  return game
    ? `Game ${game.id} is beyond this page's limit on replays: ${endingText(game)}.`
    : `This report has no game ${visible(view.game)}.`;
}

export function showReplay(view) {
  const game = view.game && games.find(({ id }) => id === view.game);
  if (game?.replay) {
    keepingFocus(byId("board"), () => openGame(game));
    const { at, complaint = "" } = frameAskedFor(view);
    stepTo(at);
    byId("replay-notice").textContent = complaint;
  } else {
    pause();
    shown.game = null;
    byId("replay").close();
  }
}

function switchGame(direction) {
  const playable = listedGames().filter((game) => game.replay);
  const game = playable[playable.indexOf(shown.game) + direction];
  if (game) {
    replaceView({ ...filtersOf(currentView()), game: game.id });
  }
}

// The reader closed the replay, by its button or by Esc, and the address has yet to follow.
function followClosing() {
  const { game } = shown;
  if (game && !byId("replay").open) {
    pause();
    shown.game = null;
    leaveReplay(() => focusGame(game));
  }
}

const ACTIONS = [
  { button: "to-start", key: "Home", act: () => stepTo(0) },
  { button: "back", key: "ArrowLeft", act: () => stepTo(shown.at - 1) },
  { button: "autoplay", key: " ", act: toggleAutoplay },
  { button: "forward", key: "ArrowRight", act: () => stepTo(shown.at + 1) },
  { button: "to-end", key: "End", act: () => stepTo(lastFrame()) },
  { button: "previous-game", key: "ArrowUp", act: () => switchGame(-1) },
  { button: "next-game", key: "ArrowDown", act: () => switchGame(1) },
  { button: "close", act: () => byId("replay").close() },
];

// Space presses a button, and a box of text scrolls with every key but Left and Right.
const isTargetsOwn = ({ key, target }) =>
  (key === " " && target.matches("button")) ||
  (target.matches("#note, #command") && key !== "ArrowLeft" && key !== "ArrowRight");

function takeKey(event) {
  const action = ACTIONS.find(({ key }) => key === event.key);
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (action && byId("replay").open && !isTargetsOwn(event) && !modified) {
    event.preventDefault();
    action.act();
  }
}

export function startReplays() {
  for (const { button, act } of ACTIONS) {
    byId(button).addEventListener("click", act);
  }
  copyLinkOnClick(byId("replay-link"), byId("replay-notice"));
  copyOnClick(byId("copy-command"), () => byId("command").textContent);
  byId("replay").addEventListener("close", followClosing);
  document.addEventListener("keydown", takeKey);
}
