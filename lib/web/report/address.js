// The address holds the whole view, as in #player=ann&result=loss&game=7&move=12, and the page is
// drawn from it. Each view is one entry of the history; stepping through a replay amends its entry.

import { html } from "../dom.js";

export const FILTERS = ["player", "against", "side", "result", "cause", "opening"];

const VIEW_KEYS = [...FILTERS, "section", "game", "move", "hop"];

const pick = (view, keys) =>
  Object.fromEntries(keys.filter((key) => view[key]).map((key) => [key, view[key]]));

export const filtersOf = (view) => pick(view, FILTERS);

// A view is an object of strings. A plain anchor, such as #openings, names a section.
export function currentView() {
  const text = location.hash.slice(1);
  const given = text.includes("=")
    ? Object.fromEntries(new URLSearchParams(text))
    : { section: text };
  return pick(given, VIEW_KEYS);
}

export function addressOf(view) {
  return `#${new URLSearchParams(pick(view, VIEW_KEYS))}`.replace(/^#section=(\w+)$/, "#$1");
}

export const sameFilters = (a, b) => addressOf(filtersOf(a)) === addressOf(filtersOf(b));

export const linkTo = (view, ...children) => html("a", { href: addressOf(view) }, children);

let drawView;
let drawnView = null;

// An entry without a state is new: the reader followed a link, and has to be taken to what it
// names. Otherwise they came Back or reloaded, and the browser returns them to their place.
function followAddress() {
  const view = currentView();
  const isNew = history.state === null;
  if (isNew) {
    const overList = drawnView !== null && !drawnView.game && sameFilters(view, drawnView);
    history.replaceState({ overList }, "");
  }
  drawnView = view;
  drawView(view, isNew);
}

// Calls `draw(view, isNew)` now, and whenever the view changes.
export function watchAddress(draw) {
  drawView = draw;
  window.addEventListener("hashchange", followAddress);
  // A link to the view on show changes no address, but should still lead there.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href === location.href) {
      draw(currentView(), true);
    }
  });
  followAddress();
}

// Goes to another view, without scrolling.
export function pushView(view) {
  if (addressOf(view) !== addressOf(currentView())) {
    history.pushState({}, "", addressOf(view));
  }
  followAddress();
}

// Records a change that is already on show.
export function amendView(view) {
  if (addressOf(view) !== location.hash) {
    history.replaceState(history.state, "", addressOf(view));
  }
}

export function replaceView(view) {
  amendView(view);
  followAddress();
}

// Closing a replay is going Back, if its list is what lies behind it.
export function leaveReplay() {
  if (history.state?.overList) {
    history.back();
  } else {
    replaceView(filtersOf(currentView()));
  }
}
