// The replay of one game, which the address names as #game=ID or #game=ID&move=N.

import { boardLegend, drawFrame, squareOfMove } from "./board.js";
import { gamesById } from "./data.js";
import { byId, html, nameOf } from "./dom.js";
import { framesOf, positionText } from "./frames.js";
import { listedGames } from "./games.js";
import { markIcon } from "./marks.js";
import { drawEvaluation, drawVerdict, mistakeText, reviewOf } from "./review.js";
import { causeText, duration, resultText, SIDES } from "./words.js";

const AUTOPLAY_MS = 700;

// `at` is the frame on show, and `first` the earliest that makes sense to show.
const shown = { game: null, frames: [], review: null, first: 0, at: 0, timer: null };

const lastFrame = () => shown.frames.length - 1;

function clockText(side) {
  const { left, used } = shown.frames[shown.at].clocks[side];
  if (shown.frames[lastFrame()].seconds === null) {
    return "";
  }
  const flagged =
    shown.at === lastFrame() && shown.game.cause === "timeout" && shown.game.result !== side;
  if (flagged) {
    return "out of time";
  }
  return shown.game.clock[0] > 0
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

function statusText() {
  const { game, at } = shown;
  const { number, mover, move, seconds, toMove } = shown.frames[at];
  const how =
    at <= game.opening ? " (opening)" : seconds === null ? "" : ` in ${duration(seconds)}`;
  const past = number === 0 ? "" : `Move ${number}: ${mover.toUpperCase()} played ${move}${how}. `;
  const next =
    at < lastFrame()
      ? `${toMove.toUpperCase()} to move`
      : `${resultText(game.result)} (${causeText(game.cause)})`;
  return `${past}${mistakeText(shown.review, at)}${next}.`;
}

// After a mistake, the square that should have been played.
function betterSquare() {
  const better = shown.review?.mistakes.get(shown.at)?.better;
  return better ? squareOfMove(shown.frames[shown.at - 1], better) : undefined;
}

function markCurrentMove() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.querySelector(`[data-frame="${shown.at}"]`);
  button?.setAttribute("aria-current", "step");
  list.scrollTop = (button?.offsetTop ?? 0) - list.clientHeight / 2;
}

function goTo(at) {
  shown.at = Math.max(shown.first, Math.min(lastFrame(), at));
  const frame = shown.frames[shown.at];
  byId("board").replaceChildren(drawFrame(frame, betterSquare()));
  byId("seats").replaceChildren(...SIDES.map(drawSeat));
  byId("status").textContent = statusText();
  byId("position").textContent = positionText(shown.frames, shown.at);
  byId("replay-link").href = `#game=${shown.game.id}&move=${frame.number}`;
  byId("evaluation").replaceChildren(...drawEvaluation(shown, stepTo));
  markCurrentMove();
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
  const sign = shown.review?.mistakes.get(at)?.sign ?? "";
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

function openGame(game, moveNumber) {
  const frames = framesOf(game);
  const first = Math.max(0, game.opening > 0 ? frames.findIndex((frame) => frame.number > 0) : 0);
  Object.assign(shown, { game, frames, first, review: reviewOf(game) });
  byId("replay-title").textContent =
    `Game ${game.id}: ${resultText(game.result)} (${causeText(game.cause)})`;
  byId("verdict").replaceChildren(drawVerdict(shown, stepTo));
  byId("note").textContent = game.note;
  const longest = Math.max(...frames.map((frame) => frame.move.length));
  byId("moves").style.setProperty("--longest-move", longest);
  byId("moves").replaceChildren(...frames.flatMap(moveButton));
  if (!byId("replay").open) {
    byId("replay").showModal();
    byId("stage").focus();
  }
  const asked = frames.findLastIndex((frame) => `${frame.number}` === moveNumber);
  stepTo(asked >= 0 ? asked : game.opening);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const game = gamesById.get(address.get("game"));
  if (game) {
    openGame(game, address.get("move"));
  } else {
    byId("replay").close();
  }
}

function switchGame(direction) {
  const game = listedGames()[listedGames().indexOf(shown.game) + direction];
  if (game) {
    history.replaceState(null, "", `#game=${game.id}`);
    followAddress();
  }
}

// A game's link must work again after its replay is closed.
function forgetGame() {
  if (!byId("replay").open) {
    pause();
    if (location.hash.startsWith("#game=")) {
      history.replaceState(null, "", "#");
    }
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

function takeKey(event) {
  const action = ACTIONS.find(({ key }) => key === event.key);
  const pressesButton = event.key === " " && event.target.closest("button");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (action && byId("replay").open && !pressesButton && !modified) {
    event.preventDefault();
    action.act();
  }
}

export function startReplays() {
  for (const { button, act } of ACTIONS) {
    byId(button).addEventListener("click", act);
  }
  byId("legend").append(...boardLegend().map((entry) => html("span", {}, entry)));
  byId("replay").addEventListener("close", forgetGame);
  document.addEventListener("keydown", takeKey);
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
