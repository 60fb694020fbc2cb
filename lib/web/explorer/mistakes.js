// The review of the moves on show: their graph, their mistakes, and the move that lost the game.

import { byId } from "../dom.js";
import { drawFinding, drawGraph, reviewOf } from "../review.js";
import { showBoard, squareOfCell } from "./cells.js";
import { frameOf, isSearching, OPENING_LENGTH, startSearch, stopSearch } from "./engine.js";
import { go, goToPosition, view } from "./view.js";
import { endingWords, fillIfChanged, sendingWords, showStatus } from "./words.js";

// The default of `agent review --time`, which counts nodes. So both give the same verdict.
const USUAL_EFFORT = 10;
const DEEPER_FACTOR = 5;

// `review` is null until the engine's first answer. A reader who is still at `ledTo` has not stepped
// anywhere, and is taken to the move of the last finding, which decided the game.
const newReview = (moves) => ({
  moves,
  effort: USUAL_EFFORT,
  review: null,
  nodes: 0,
  done: moves.length <= OPENING_LENGTH,
  settled: false,
  ledTo: moves.length,
});

let reviewed = newReview("");

const goToMove = (at) => go({ at: Math.max(at, OPENING_LENGTH) });
const frameAt = (at) => frameOf(view.moves.slice(0, at));

// Maps each `at` to the remark on the move that led to it, if the moves on show have been reviewed.
export const knownRemarks = () =>
  (reviewed.moves === view.moves && reviewed.review?.remarks) || new Map();

function reviewStatus(frame, remark) {
  if (remark) {
    const { side } = frameAt(view.at - 1);
    return [side, `Before move ${view.at - 1}`, remark.comment];
  }
  if (view.at < OPENING_LENGTH) {
    return ["x", "The empty board", "Step forward through the game."];
  }
  return frame.result
    ? [frame.result, ...endingWords(frame)]
    : [frame.side, `After move ${view.at - 1}`, sendingWords(frame)];
}

function hearReview(answer, done) {
  // After other work the engine starts again, and has nothing new until it has caught up.
  if (answer.nodes < reviewed.nodes && !done) {
    return;
  }
  const review = reviewOf(answer);
  Object.assign(reviewed, { review, done, nodes: answer.nodes, settled: answer.settled });
  const isLed = view.at === reviewed.ledTo;
  reviewed.ledTo = isLed ? (review.findings.at(-1)?.at ?? view.at) : null;
  go({ at: reviewed.ledTo ?? view.at, message: byId("message").textContent });
}

function keepReviewing() {
  const question = ["review", reviewed.moves, reviewed.effort];
  if (reviewed.done) {
    stopSearch();
  } else if (!isSearching(question)) {
    startSearch(question, Infinity, hearReview);
  }
}

function progressWords({ moves, review, nodes, done }) {
  if (moves.length <= OPENING_LENGTH) {
    return "Play a game, or paste one below, to review it.";
  }
  if (!done) {
    return `Reviewing… (${nodes.toLocaleString("en")} positions)`;
  }
  return review.findings.length === 0 ? "The review found no move that decided this game." : "";
}

// A mistake is shown where it was made, so that a click tries another move in its place.
function showReviewedBoard(frame, remark) {
  const onMove = (position) => goToPosition(position, { mode: "explore", game: view.moves });
  if (!remark) {
    showBoard(frame, { onMove });
    return;
  }
  const before = frameAt(view.at - 1);
  const betterSquare = remark.better ? squareOfCell(before, remark.better) : -1;
  showBoard(before, { onMove, betterSquare, mistakeSquare: frame.lastSquare });
}

// The review of `game`, at the move where the moves on show leave it. If they never do, their own.
export function reviewToReturnTo(game = "") {
  const same = [...game].findIndex((digit, index) => digit !== view.moves[index]);
  const place =
    same < 0 ? { moves: view.moves, at: game ? view.at : Infinity } : { moves: game, at: same + 1 };
  return { mode: "review", ...place };
}

export function showReview(frame) {
  if (reviewed.moves !== view.moves) {
    reviewed = newReview(view.moves);
  }
  const { review, done, settled } = reviewed;
  const remark = review?.remarks.get(view.at);
  showReviewedBoard(frame, remark);
  showStatus(...reviewStatus(frame, remark));
  const findings = review?.findings.map((finding) => drawFinding(finding, goToMove));
  fillIfChanged(byId("findings"), findings ?? null);
  fillIfChanged(byId("graph"), review && drawGraph(review, view.at, goToMove));
  byId("review-progress").textContent = progressWords(reviewed);
  byId("review-key").hidden = !review;
  byId("review-deeper").hidden = !review || !done || settled;
  keepReviewing();
}

export const REVIEW_ACTIONS = {
  "review-deeper"() {
    const effort = reviewed.effort * DEEPER_FACTOR;
    Object.assign(reviewed, { effort, done: false, ledTo: view.at });
    go({});
  },
  "back-to-review": () => go(reviewToReturnTo(view.game)),
};
