// The review of the moves on show: their graph, their mistakes, and the move that lost the game.

import { byId, caption, html } from "../dom.js";
import { otherSide } from "../marks.js";
import { drawGraph, reviewOf } from "../review.js";
import { showBoard, squareOfCell } from "./cells.js";
import { frameOf, OPENING_LENGTH, startSearch } from "./engine.js";
import { go, goToPosition, view } from "./view.js";
import { endingWords, fillIfChanged, letterOf, sendingWords, showStatus } from "./words.js";

const REVIEW_SECONDS = 3;
// Each pass proves more than the last, and the engine can be stopped between them.
const REVIEW_PASS_SECONDS = 0.75;
const DEEPER_FACTOR = 5;

// `review` is null until the engine has answered. A reader who is still at `waitingAt` is then taken
// to the move that lost.
let reviewed = { moves: null, seconds: REVIEW_SECONDS, review: null, waitingAt: null };

const goToMove = (at) => go({ at: Math.max(at, OPENING_LENGTH) });
const frameAt = (at) => frameOf(view.moves.slice(0, at));

// Maps each `at` to the mistake that led to it, if the moves on show have been reviewed.
export const knownMistakes = () =>
  (reviewed.moves === view.moves && reviewed.review?.mistakes) || new Map();

function drawVerdict({ losingFrame, mistakes, provenLoss }) {
  const box = (at, headline, rest) =>
    html(
      "button",
      { type: "button", class: "verdict", click: () => goToMove(at) },
      html("strong", {}, headline),
      rest,
    );
  if (losingFrame !== null) {
    const { side, activeBoard } = frameAt(losingFrame - 1);
    const { better, certain } = mistakes.get(losingFrame);
    return box(
      losingFrame,
      `${letterOf(side)} lost the game with move ${losingFrame - 1}`,
      `, cell ${view.moves[losingFrame - 1]} of board ${activeBoard + 1}. Cell\u00a0${better} was ` +
        `better. This is ${certain ? "proven" : "an estimate"}.`,
    );
  }
  if (provenLoss) {
    const headline = `${letterOf(provenLoss.loser)} was proven lost from move ${provenLoss.at - 1} on`;
    return box(provenLoss.at, headline, ". The review found no move that threw the game away.");
  }
  return caption("No move has lost this game.");
}

function reviewStatus(frame, mistake) {
  if (mistake) {
    const mover = otherSide(frame.side);
    const headline = mistake.certain ? "A proven mistake" : "Probably a mistake";
    const played = `${letterOf(mover)} took cell ${frame.moves.at(-1)} at move ${view.at - 1}.`;
    return [mover, headline, `${played} Cell ${mistake.better} was better.`];
  }
  if (view.at < OPENING_LENGTH) {
    return ["x", "The empty board", "Step forward through the game."];
  }
  return frame.result
    ? [frame.result, ...endingWords(frame)]
    : [frame.side, `After move ${view.at - 1}`, sendingWords(frame)];
}

function askForReview() {
  startSearch(["review", view.moves, REVIEW_PASS_SECONDS], reviewed.seconds, (answer, done) => {
    if (done) {
      reviewed.review = reviewOf(answer);
      const at = (view.at === reviewed.waitingAt && reviewed.review.losingFrame) || view.at;
      go({ at, message: byId("message").textContent });
    }
  });
}

// A mistake is shown where it was made, so that a click tries another move in its place.
function showReviewedBoard(frame, mistake) {
  const onMove = (position) => goToPosition(position, { mode: "explore", game: view.moves });
  if (!mistake) {
    showBoard(frame, { onMove });
    return;
  }
  const before = frameAt(view.at - 1);
  const betterSquare = squareOfCell(before, mistake.better);
  showBoard(before, { onMove, betterSquare, mistakeSquare: frame.lastSquare });
}

// The review that the explored line came from, at the first move in which they differ.
export function reviewToReturnTo() {
  const { game } = view;
  const same = [...game].findIndex((digit, index) => digit !== view.moves[index]);
  return { mode: "review", moves: game, at: same < 0 ? view.at : same + 1 };
}

export function showReview(frame) {
  if (reviewed.moves !== view.moves) {
    const { moves } = view;
    reviewed = { moves, seconds: REVIEW_SECONDS, review: null, waitingAt: moves.length };
  }
  const { review } = reviewed;
  const mistake = review?.mistakes.get(view.at);
  showReviewedBoard(frame, mistake);
  showStatus(...reviewStatus(frame, mistake));
  byId("review-key").hidden = !review;
  byId("review-deeper").hidden = !review || review.points.every(({ proven }) => proven);
  byId("graph").replaceChildren(review ? drawGraph(review, view.at, goToMove) : "");
  if (review) {
    fillIfChanged(byId("findings"), drawVerdict(review));
  } else if (view.moves.length <= OPENING_LENGTH) {
    byId("findings").replaceChildren(caption("Play a game, or paste one below, to review it."));
  } else {
    byId("findings").replaceChildren(caption(`Reviewing, for about ${reviewed.seconds} seconds…`));
    askForReview();
  }
}

export const REVIEW_ACTIONS = {
  "review-deeper"() {
    const seconds = reviewed.seconds * DEEPER_FACTOR;
    reviewed = { ...reviewed, seconds, review: null, waitingAt: view.at };
    go({});
  },
  "back-to-review": () => go(reviewToReturnTo()),
};
