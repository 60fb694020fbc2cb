// What a replay says in words. `shown` is { game, frames, review, remarks, at }, as in replay.js.

import { cellName } from "../board.js";
import { caption, html } from "../dom.js";
import { otherSide } from "../marks.js";
import { drawFinding } from "../review.js";
import { agentCommand, isForfeit, isReviewed, layout, subject, summary } from "./data.js";
import { positionText } from "./frames.js";
import { nameOf, visible } from "./names.js";
import { causeText, duration, resultText } from "./words.js";

const FORFEIT_TEXTS = {
  timeout: "ran out of time",
  illegal_move: "made an illegal move",
  disconnect: "crashed or disconnected",
  never_connected: "never connected",
};

// What divides a forfeit's note, as in lib/servt/process/stderr_digest.h.
const [ERROR_MARK, STDERR_MARK, LINE_MARK] = ["; error: ", "; stderr: ", " ¶ "];

const NOT_REVIEWED =
  "To see which move lost each game, make this page again with servt report --review.";

const letterOf = (side) => side.toUpperCase();

export const endingText = (game) => `${resultText(game.result)} (${causeText(game.cause)})`;

// A move that could be made from this frame. A digit alone would not say which board it is in.
function moveText(frame, move) {
  return layout.boardsAcross > 1 ? `board ${frame.activeBoard + 1}, cell ${move}` : move;
}

function deedText(before, { mover, move, fromSquare, capturedSquare, lastSquare }) {
  if (fromSquare < 0) {
    return `played ${moveText(before, move)}`;
  }
  const journey = `from ${cellName(layout, fromSquare)} to ${cellName(layout, lastSquare)}`;
  return capturedSquare < 0
    ? `moved ${journey}`
    : `hopped ${journey}, capturing the ${letterOf(otherSide(mover))} on ${cellName(layout, capturedSquare)}`;
}

// A comment says what was played as well.
function pastText({ game, frames, remarks, at }) {
  const { number, mover, seconds } = frames[at];
  if (number === 0) {
    return "";
  }
  const timing = seconds === null ? "" : ` (${duration(seconds)})`;
  const how = at <= game.replay.openingLength ? " (opening)" : timing;
  const deed = `${letterOf(mover)} ${deedText(frames[at - 1], frames[at])}.`;
  return `Move ${number}${how}: ${remarks.get(at)?.comment ?? deed} `;
}

export function statusText(shown) {
  const { game, frames, at } = shown;
  const { toMove, mover, number } = frames[at];
  const turn = toMove === mover && number > 0 ? "must hop again" : "to move";
  const next = at < frames.length - 1 ? `${letterOf(toMove)} ${turn}` : endingText(game);
  return `${pastText(shown)}${next}.`;
}

function verdictBox(click, headline, rest) {
  const attributes = { type: "button", class: "verdict", click };
  return html("button", attributes, html("strong", {}, headline), rest);
}

function forfeitVerdict({ game, frames }, stepTo) {
  const toEnd = () => stepTo(frames.length - 1);
  if (game.result === "unplayed") {
    return verdictBox(toEnd, "Neither side connected", ", so this game was not played.");
  }
  const loser = otherSide(game.result);
  const when = game.cause === "never_connected" ? "" : ` after move ${frames.at(-1).number}`;
  const how = [": ", nameOf(game[loser]), ` ${FORFEIT_TEXTS[game.cause]}${when}.`];
  const error = game.replay.note.split(STDERR_MARK)[0].split(ERROR_MARK).slice(1).join(ERROR_MARK);
  const lastWords = error !== "" && html("code", {}, visible(error));
  return verdictBox(toEnd, `${letterOf(loser)} lost by forfeit`, [how, lastWords]);
}

// What decided the game. A forfeit does, whatever was happening on the board.
export function drawVerdict(shown, stepTo) {
  const { game, review } = shown;
  const findings = review?.findings.map((finding) => drawFinding(finding, stepTo)) ?? [];
  if (isForfeit(game)) {
    const onBoard = findings.length > 0 ? [caption("On the board, until then:"), ...findings] : [];
    return [forfeitVerdict(shown, stepTo), ...onBoard];
  }
  if (!review && subject === null) {
    return [caption(isReviewed ? "This game has no review." : NOT_REVIEWED)];
  }
  return findings;
}

export function noteText(note) {
  // The first release broke lines with a backslash and n, and its notes have no pilcrow.
  const [fault, ...rest] = note.split(STDERR_MARK);
  const stderr = rest.join(STDERR_MARK);
  const lines = stderr.split(stderr.includes(LINE_MARK) ? LINE_MARK : "\\n").filter(Boolean);
  const heads = fault.replace(ERROR_MARK, `${LINE_MARK}error: `).split(LINE_MARK);
  return [...heads, ...(lines.length > 0 ? ["stderr:", ...lines] : [])].map(visible).join("\n");
}

// A finished game has no moves to weigh, but can be reviewed. Moves never hold a quote.
export function commandFor({ frames, at }) {
  const subcommand = frames[at].activeBoard < 0 && at > 0 ? "review" : "analyse";
  return `${agentCommand} ${subcommand} --game ${summary.kind} '${positionText(frames, at)}'`;
}
