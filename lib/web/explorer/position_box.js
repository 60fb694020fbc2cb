// The box that shows the position as text, and loads what is typed in it or pasted anywhere.

import { byId } from "../dom.js";
import { frameOf } from "./engine.js";
import { readPasted } from "./pasted.js";
import { go, view, viewOfHash } from "./view.js";
import { showMessage } from "./words.js";

const positionBox = byId("position");

// The same position again, as when a review finishes, leaves what is being typed.
export function showInBox(position) {
  if (position !== positionBox.dataset.position) {
    positionBox.value = positionBox.dataset.position = position;
  }
}

function viewOfText(typed) {
  const {
    hash,
    text,
    mode = view.mode === "review" ? "review" : "explore",
    error,
  } = readPasted(typed);
  if (hash) {
    return viewOfHash(hash);
  }
  const frame = error ? { error } : frameOf(text);
  return frame.error ? frame : { mode, moves: frame.moves, game: "" };
}

function loadText(typed) {
  const { error, ...changes } = viewOfText(typed);
  if (error) {
    showMessage(`That is no position: ${error}.`);
    byId("message").scrollIntoView({ block: "nearest" });
    return;
  }
  delete positionBox.dataset.position;
  go(changes, true);
  // The keys are the page's again, and on a phone the board is far above the box.
  byId("status").focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function startPositionBox() {
  positionBox.addEventListener("focus", () => positionBox.select());
  // Safari would put the caret where the click ends, and so undo the selection.
  positionBox.addEventListener("mousedown", (event) => {
    if (document.activeElement !== positionBox) {
      event.preventDefault();
      positionBox.focus();
    }
  });
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    loadText(positionBox.value);
  });
  // A paste is a whole position. Joined to the old one, it could pass for another.
  addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text").trim();
    if (pasted !== "") {
      event.preventDefault();
      if (event.target === positionBox) {
        positionBox.value = pasted;
      }
      loadText(pasted);
    }
  });
}
