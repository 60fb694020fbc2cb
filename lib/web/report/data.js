// What servt wrote into the page. `summary` is the report of --json.

import { byId } from "../dom.js";

const data = JSON.parse(byId("data").textContent);

export const { layout, summary, agentCommand } = data;

// On a page of feedback, the player that it is for. Otherwise null.
export const { subject } = data;

export const replayCount = data.replays.length;

export const isReviewed = data.replays.some((replay) => replay.review);

const FORFEITS = Object.keys(summary.players[0].forfeits);

export const isForfeit = (game) => FORFEITS.includes(game.cause);

// A game is { id, x, o, opening, turns, result, cause, replay }. Beyond the limit on replays, the
// last is undefined.
function readGame([number, x, o, opening, turns, result, cause], index) {
  const replay = data.replays[index];
  if (replay?.reviewedAs !== undefined) {
    replay.review = data.replays[replay.reviewedAs].review;
  }
  return {
    number: number || index + 1,
    x: data.names[x],
    o: data.names[o],
    opening: summary.openings[opening].moves,
    turns,
    result: result === "draw" && FORFEITS.includes(cause) ? "unplayed" : result,
    cause,
    replay,
  };
}

// Links use a game's number in its match. Merged matches share numbers, so later ones get "-2".
function readGames() {
  const all = data.listed.map(readGame).sort((a, b) => a.number - b.number);
  let uses = 0;
  all.forEach((game, index) => {
    uses = game.number === all[index - 1]?.number ? uses + 1 : 1;
    game.id = uses > 1 ? `${game.number}-${uses}` : `${game.number}`;
  });
  return all;
}

export const games = readGames();

// Parses what the agent printed. If that is not JSON, the rest of the page must still work.
export function parseAnswer(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// What `agent mistakes --json` printed for a player, or null.
export function diagnosisOf(player) {
  const diagnosis = parseAnswer(data.diagnoses[data.names.indexOf(player)]);
  return Array.isArray(diagnosis?.verdict) ? diagnosis : null;
}
