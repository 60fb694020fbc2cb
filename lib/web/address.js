// The address's hash, which holds a page's view as fields: #player=ann&game=7.
//
// Safari throws at its 101st change of the history in 30 seconds, and other browsers ignore such
// changes. So a page reads its address from here, and the browser's copy follows at a safe pace.

import { copyOnClick } from "./dom.js";

const WRITES_AT_ONCE = 30;
const MS_PER_WRITE = 500;

// The history's present entry. `change` is the method that has yet to tell the browser of it.
let entry = null;
let writeTimer;
let writesPaidAt = 0;

export const currentHash = () => entry.hash;

// What the page keeps with this entry, or null if the reader has just come to it by a link.
export const entryState = () => entry.state;

export const fieldsOf = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));

export const hashOf = (fields) => `#${new URLSearchParams(fields)}`;

const linkOf = (hash) => location.href.split("#")[0] + hash;

function writeEntry() {
  writesPaidAt = Math.max(writesPaidAt, performance.now()) + MS_PER_WRITE;
  history[entry.change](entry.state, "", linkOf(entry.hash));
  entry.change = null;
}

function changeEntry(hash, state, change) {
  entry = { hash, state, change };
  clearTimeout(writeTimer);
  const wait = writesPaidAt - performance.now() - WRITES_AT_ONCE * MS_PER_WRITE;
  if (wait > 0) {
    writeTimer = setTimeout(writeEntry, wait);
  } else {
    writeEntry();
  }
}

export const pushAddress = (hash) => changeEntry(hash, {}, "pushState");

export function amendAddress(hash, state = entry.state) {
  if (hash !== entry.hash || state !== entry.state) {
    changeEntry(hash, state, entry.change ?? "replaceState");
  }
}

export function goBack() {
  clearTimeout(writeTimer);
  history.back();
}

// Calls `follow()` now, and whenever the reader goes to another address of this page. That is
// before the browser restores their scroll position, which hashchange would not be.
export function watchAddress(follow) {
  const arrive = () => {
    clearTimeout(writeTimer);
    entry = { hash: location.hash, state: history.state, change: null };
    follow();
  };
  addEventListener("popstate", arrive);
  arrive();
}

// Makes `button` copy a link to `hashNow()`. If nobody else could open that, `notice` says so.
export function copyLinkOnClick(button, notice, hashNow = currentHash) {
  copyOnClick(button, () => linkOf(hashNow()));
  if (location.protocol === "file:") {
    button.addEventListener("click", () => {
      notice.textContent =
        "This page is a local file, so the link opens only on this computer. Anyone else needs " +
        `the file too, and must add ${hashNow()} to its address.`;
      notice.scrollIntoView({ block: "nearest" });
    });
  }
}
