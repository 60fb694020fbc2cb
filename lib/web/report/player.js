// One player's view: their results with each colour and in each opening.

import { caption, html } from "../dom.js";
import { markIcon, SIDES } from "../marks.js";
import { linkTo } from "./view.js";
import { diagnosisOf, subject, summary } from "./data.js";
import { openingKey } from "./details.js";
import { drawDiagnosis } from "./diagnosis.js";
import { byName, fullNameOf, nameOf } from "./names.js";
import { countLink, table } from "./table.js";
import { eloText, intervalText, percent } from "./words.js";

const sideOf = (game, player) => (game.x === player ? "x" : "o");

// "win", "loss", "draw" or "unplayed".
export function resultFor(game, player) {
  if (!SIDES.includes(game.result)) {
    return game.result;
  }
  return game[game.result] === player ? "win" : "loss";
}

// Of the games played with one colour, or with both if `side` is undefined.
function scoreOf(own, player, side) {
  const score = { win: 0, draw: 0, loss: 0, unplayed: 0 };
  for (const game of own) {
    if (side === undefined || sideOf(game, player) === side) {
      score[resultFor(game, player)]++;
    }
  }
  const played = score.win + score.draw + score.loss;
  const points = score.win + score.draw / 2;
  return { ...score, played, points, share: played > 0 ? points / played : null };
}

function colourTable(own, filters) {
  const rows = [...SIDES, undefined].map((side) => ({
    side,
    ...scoreOf(own, filters.player, side),
  }));
  const resultColumn = (heading, result) => ({
    heading,
    cell: (row) => countLink(row[result], { ...filters, side: row.side, result }),
  });
  const columns = [
    { heading: "", kind: "left", cell: ({ side }) => (side ? ["As ", markIcon(side)] : "In all") },
    resultColumn("Won", "win"),
    resultColumn("Drawn", "draw"),
    resultColumn("Lost", "loss"),
    { heading: "Score", kind: "strong", cell: (row) => percent(row.share) },
  ];
  return table(columns, rows);
}

function openingTable(own, filters) {
  const byOpening = new Map(own.map((game) => [game.opening, []]));
  own.forEach((game) => byOpening.get(game.opening).push(game));
  const rows = [...byOpening]
    .map(([opening, list]) => ({ opening, list, share: scoreOf(list, filters.player).share }))
    .sort((a, b) => a.share - b.share || byName(a.opening, b.opening));
  const sideColumn = (side) => ({
    heading: `As ${side.toUpperCase()}`,
    cell: ({ opening, list }) => {
      const { points, played } = scoreOf(list, filters.player, side);
      return played > 0 ? linkTo({ ...filters, side, opening }, `${points}/${played}`) : "–";
    },
  });
  const openingCell = ({ opening }) => linkTo({ ...filters, opening }, html("code", {}, opening));
  const columns = [
    { heading: "Opening", kind: "left", cell: openingCell },
    ...SIDES.map(sideColumn),
    { heading: "Score", kind: "strong", cell: (row) => percent(row.share) },
  ];
  return [
    table(columns, rows, 16),
    caption("Points out of games, the worst first. ", openingKey()),
  ];
}

// On a narrow screen the list of games comes after these parts, so they start folded.
function foldingPart(id, heading, content) {
  const open = matchMedia("(width >= 60rem)").matches ? { open: "" } : {};
  return html("details", { id, ...open }, html("summary", {}, heading), content);
}

function standingText(player) {
  const standing = summary.players.find(({ name }) => name === player);
  const rating = `, Elo ${eloText(standing.elo)} (${intervalText(standing)})`;
  return `Rank ${standing.rank}${standing.elo === null ? "" : rating}. `;
}

// `own` are the player's games: all of them, or those against one opponent.
export function drawPlayer(own, { player, against }) {
  const filters = { player, against };
  const diagnosis = subject === null && diagnosisOf(player);
  return [
    html("h3", {}, fullNameOf(player)),
    caption(
      subject === null && standingText(player),
      against ? ["Against ", nameOf(against), ":"] : null,
    ),
    html("div", { id: "player-colours" }, colourTable(own, filters)),
    diagnosis
      ? foldingPart("player-diagnosis", "Diagnosis", drawDiagnosis(player, diagnosis, filters))
      : "",
    foldingPart("player-openings", "Score by opening", openingTable(own, filters)),
  ];
}
