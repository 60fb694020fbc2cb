// The address holds the whole view, as in #player=ann&result=loss&game=7&move=12, and the page is
// drawn from it. Each view is one entry of the history; stepping through a replay amends its entry.

import {
  amendAddress,
  currentHash,
  entryState,
  fieldsOf,
  goBack,
  hashOf,
  pushAddress,
  watchAddress,
} from "../address.js";
import { html } from "../dom.js";

export const FILTERS = ["player", "against", "side", "result", "cause", "opening"];

const VIEW_KEYS = [...FILTERS, "section", "game", "move", "hop"];

const pick = (view, keys) =>
  Object.fromEntries(keys.filter((key) => view[key]).map((key) => [key, view[key]]));

export const filtersOf = (view) => pick(view, FILTERS);

// A view is an object of strings. A plain anchor, such as #openings, names a section.
export const currentView = () =>
  pick(fieldsOf(currentHash().replace(/^#(?=[^=]+$)/, "#section=")), VIEW_KEYS);

export const addressOf = (view) => hashOf(pick(view, VIEW_KEYS)).replace(/^#section=(\w+)$/, "#$1");

export const sameFilters = (a, b) => addressOf(filtersOf(a)) === addressOf(filtersOf(b));

export const linkTo = (view, ...children) => html("a", { href: addressOf(view) }, children);

let drawView;
let drawnView = null;

// An entry without a state is new: the reader followed a link, and has to be taken to what it
// names. Otherwise they came Back or reloaded, and the browser returns them to their place.
function followAddress() {
  const isNew = entryState() === null;
  if (isNew) {
    amendAddress(currentHash(), { overPage: drawnView !== null && !drawnView.game });
  }
  drawnView = currentView();
  drawView(drawnView, isNew);
}

// Calls `draw(view, isNew)` now, and whenever the view changes.
export function watchView(draw) {
  drawView = draw;
  watchAddress(followAddress);
}

// Goes to another view, without scrolling.
export function pushView(view) {
  if (addressOf(view) !== addressOf(currentView())) {
    pushAddress(addressOf(view));
  }
  followAddress();
}

// Records a change that is already on show.
export const amendView = (view) => amendAddress(addressOf(view));

export function replaceView(view) {
  amendView(view);
  followAddress();
}

// Closing a replay is going Back, if it was opened from this page. If it was opened by a link from
// elsewhere, its list takes its place, and `showPlace()` has to lead the reader there.
export function leaveReplay(showPlace) {
  if (entryState().overPage) {
    goBack();
  } else {
    replaceView(filtersOf(currentView()));
    showPlace();
  }
}
