// Starts the page, and shows each view.

import { copyLinkOnClick } from "../address.js";
import { boardLegend } from "../board.js";
import { byId, html, keepingFocus } from "../dom.js";
import { markIcon, SIDES } from "../marks.js";
import { reviewLegend } from "../review.js";
import { visit } from "../storage.js";
import { startTheme } from "../theme.js";
import { playDigit, startBoard } from "./cells.js";
import { frameOf, layout, OPENING_LENGTH, stopSearch } from "./engine.js";
import { EXPLORE_ACTIONS, showPosition } from "./explore.js";
import { knownRemarks, REVIEW_ACTIONS, reviewToReturnTo, showReview } from "./mistakes.js";
import { showOpenings } from "./openings.js";
import { GAME_ACTIONS, showGame, startSeats } from "./play.js";
import { showInBox, startPositionBox } from "./position_box.js";
import { addressOf, go, positionOf, randomOpening, stepBy, view, watchView } from "./view.js";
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
  "show-rules": showRules,
};

function showRules() {
  byId("rules").focus({ preventScroll: true });
  byId("rules").scrollIntoView({ block: "center" });
}

// The Play tab returns to this address, whatever has been explored or reloaded since.
let lastGame = visit.get("game") ?? addressOf({ ...view, moves: randomOpening() });

function showTabs(tab) {
  if (tab === "play") {
    lastGame = addressOf(view);
    visit.set("game", lastGame);
  }
  const moves = view.moves.length < OPENING_LENGTH ? "55" : view.moves;
  const game = { explore: view.game, review: view.moves }[tab];
  const targets = {
    play: lastGame,
    explore: addressOf({ mode: "explore", moves, at: Math.max(view.at, OPENING_LENGTH), game }),
    openings: addressOf({ mode: "explore", moves: view.moves, at: 0 }),
    review: addressOf(reviewToReturnTo(game)),
  };
  for (const [name, target] of Object.entries(targets)) {
    byId(`tab-${name}`).href = target;
    byId(`tab-${name}`).ariaCurrent = name === tab ? "page" : null;
  }
  for (const part of document.querySelectorAll("[data-tabs]")) {
    part.hidden = !part.dataset.tabs.split(" ").includes(tab);
  }
}

function drawMove(at) {
  const remark = view.mode === "review" && knownRemarks().get(at);
  return html(
    "button",
    { type: "button", "data-at": at, ...(remark && { class: "mistake" }) },
    html("small", {}, at - 1),
    markIcon(SIDES[at % 2]),
    view.moves.slice(at === OPENING_LENGTH ? 0 : at - 1, at) + (remark?.sign ?? ""),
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
  showInBox(view.mode === "review" ? view.moves : positionOf(view));
}

const drawKey = (entries) => entries.map((entry) => html("span", {}, entry));

function showTab() {
  const tab = view.mode === "explore" && view.at < OPENING_LENGTH ? "openings" : view.mode;
  if (tab !== "review") {
    stopSearch(); // A review goes on while the reader steps through its game.
  }
  showTabs(tab);
  showMoves();
  showMessage(view.message ?? "");
  const outlines = { better: tab === "review", mistaken: tab === "review" };
  fillIfChanged(byId("board-key"), drawKey(boardLegend(layout, outlines)));
  TABS[tab](frameOf(positionOf(view)));
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) {
    return;
  }
  // A menu would jump to the choice with that initial: H would choose Hard.
  if (event.target.matches("select") && /^\S$/.test(event.key)) {
    event.preventDefault();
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
  addEventListener("keydown", pressKey);
  copyLinkOnClick(byId("copy-link"), byId("link-notice"));
}

byId("review-key").append(...drawKey(reviewLegend()));
SIDES.forEach((side) => byId(`seat-${side}`).prepend(markIcon(side)));
startTheme();
startBoard();
startSeats();
startPositionBox();
listen();
watchView(() => keepingFocus(byId("status"), showTab));
