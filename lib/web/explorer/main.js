// Starts the page, and shows each view. The build joins these modules into one script, so their
// names must not clash.

import { boardLegend } from "../board.js";
import { byId, copyOnClick, html, switchTheme } from "../dom.js";
import { markIcon, SIDES } from "../marks.js";
import { reviewLegend } from "../review.js";
import { playDigit, startBoard } from "./cells.js";
import { frameOf, layout, OPENING_LENGTH, stopSearch } from "./engine.js";
import { EXPLORE_ACTIONS, showPosition } from "./explore.js";
import { knownMistakes, REVIEW_ACTIONS, showReview } from "./mistakes.js";
import { showOpenings } from "./openings.js";
import { GAME_ACTIONS, showGame, startSeats } from "./play.js";
import { addressOf, go, positionOf, randomOpening, stepBy, view, watchAddress } from "./view.js";
import { fillIfChanged, showMessage } from "./words.js";

const TABS = { play: showGame, explore: showPosition, openings: showOpenings, review: showReview };

// What each button does, by its id. Its key is its aria-keyshortcuts.
const ACTIONS = {
  ...GAME_ACTIONS,
  ...EXPLORE_ACTIONS,
  ...REVIEW_ACTIONS,
  "to-start": () => go({ at: OPENING_LENGTH }),
  back: () => stepBy(-1),
  forward: () => stepBy(1),
  "to-end": () => go({ at: Infinity }),
  theme: switchTheme,
};

// The Play tab returns to this, whatever has been explored since.
let lastGame = null;

function showTabs(tab) {
  lastGame =
    tab === "play" ? view : (lastGame ?? { ...view, mode: "play", moves: randomOpening() });
  const moves = view.moves.length < OPENING_LENGTH ? "55" : view.moves;
  const targets = {
    play: { ...lastGame, at: Infinity },
    explore: { mode: "explore", moves, at: Math.max(view.at, OPENING_LENGTH) },
    openings: { mode: "explore", moves: view.moves, at: 0 },
    review: { mode: "review", moves: view.moves },
  };
  for (const [name, target] of Object.entries(targets)) {
    byId(`tab-${name}`).href = addressOf(target);
    byId(`tab-${name}`).ariaCurrent = name === tab ? "page" : null;
  }
  for (const part of document.querySelectorAll("[data-tabs]")) {
    part.hidden = !part.dataset.tabs.split(" ").includes(tab);
  }
}

function drawMove(at) {
  const mistake = view.mode === "review" && knownMistakes().get(at);
  return html(
    "button",
    { type: "button", "data-at": at, ...(mistake && { class: "mistake" }) },
    html("small", {}, at - 1),
    markIcon(SIDES[at % 2]),
    view.moves.slice(at === OPENING_LENGTH ? 0 : at - 1, at) + (mistake?.sign ?? ""),
  );
}

function showMoves() {
  const list = byId("moves");
  const ats = [...view.moves].map((_, index) => index + 1).slice(OPENING_LENGTH - 1);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  fillIfChanged(list, ats.map(drawMove));
  list.querySelector(`[data-at="${view.at}"]`)?.setAttribute("aria-current", "step");
  byId("to-start").ariaDisabled = view.at <= OPENING_LENGTH;
  byId("back").ariaDisabled = view.at === 0;
  byId("forward").ariaDisabled = byId("to-end").ariaDisabled = view.at === view.moves.length;
  byId("position").value = view.mode === "review" ? view.moves : positionOf(view);
}

function showTab() {
  const tab = view.mode === "explore" && view.at < OPENING_LENGTH ? "openings" : view.mode;
  stopSearch();
  showTabs(tab);
  showMoves();
  showMessage(view.message ?? "");
  TABS[tab](frameOf(positionOf(view)));
}

function loadPosition(text) {
  const { moves, error } = frameOf(text.trim());
  if (error) {
    showMessage(`That is no position: ${error}.`);
    byId("message").scrollIntoView({ block: "nearest" });
  } else {
    go({ mode: view.mode === "review" ? "review" : "explore", moves }, true);
  }
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) {
    return;
  }
  const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (found) =>
      found.getAttribute("aria-keyshortcuts").toLowerCase() === event.key.toLowerCase() &&
      !found.closest("[hidden]"),
  );
  if (button) {
    event.preventDefault();
    button.click();
  } else if (/^[1-9]$/.test(event.key)) {
    playDigit(event.key);
  }
}

function listen() {
  for (const [id, act] of Object.entries(ACTIONS)) {
    byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && act());
  }
  byId("moves").addEventListener("click", ({ target }) => {
    const at = target.closest("button")?.dataset.at;
    return at && go({ at: Number(at) });
  });
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    loadPosition(byId("position").value);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    return target !== byId("position") && loadPosition(clipboardData.getData("text"));
  });
  addEventListener("keydown", pressKey);
  copyOnClick(byId("copy-link"), () => location.href);
}

const drawKey = (entries) => entries.map((entry) => html("span", {}, entry));

byId("board-key").append(...drawKey(boardLegend(layout, {})));
byId("review-key").append(...drawKey(reviewLegend()));
SIDES.forEach((side) => byId(`seat-${side}`).prepend(markIcon(side)));
startBoard();
startSeats();
listen();
watchAddress(showTab);
