// Results by opening, forfeits and time used.

import { summary } from "./data.js";
import { byId, caption, html, nameOf, table } from "./dom.js";
import { causeText, count, duration } from "./words.js";

const playerColumn = { heading: "Player", kind: "left", cell: (player) => nameOf(player.name) };

function colourBar(opening) {
  const part = (kind, games) =>
    games > 0 ? html("i", { class: kind, style: `flex:${games}` }) : null;
  return html(
    "div",
    { class: "split", "aria-hidden": true },
    part("x-wins", opening.x_wins),
    part("draws", opening.draws),
    part("o-wins", opening.o_wins),
  );
}

export function showOpenings() {
  const columns = [
    { heading: "Opening", kind: "left", cell: (opening) => html("code", {}, opening.moves) },
    { heading: "X won", cell: (opening) => count(opening.x_wins) },
    { heading: "", kind: "bar", cell: colourBar },
    { heading: "O won", kind: "left", cell: (opening) => count(opening.o_wins) },
    { heading: "Drawn", cell: (opening) => count(opening.draws) },
  ];
  const openings = [...summary.openings].sort((a, b) => (a.moves < b.moves ? -1 : 1));
  byId("openings").append(table(columns, openings, 16));
}

export function showForfeits() {
  const guilty = summary.players.filter((player) => Object.values(player.forfeits).some(Boolean));
  if (guilty.length === 0) {
    byId("forfeits").append(caption("None: every game was played to its end."));
    return;
  }
  const columns = Object.keys(guilty[0].forfeits)
    .filter((cause) => summary.causes[cause] > 0)
    .map((cause) => ({ heading: causeText(cause), cell: (p) => count(p.forfeits[cause]) }));
  byId("forfeits").append(table([playerColumn, ...columns], guilty, 16));
}

export function showTimes() {
  const timed = summary.players.filter((player) => player.time.moves > 0);
  const columns = [
    playerColumn,
    { heading: "Total", cell: (player) => duration(player.time.seconds) },
    { heading: "Per move", cell: (player) => duration(player.time.per_move) },
    { heading: "Longest", cell: (player) => duration(player.time.longest_move) },
  ];
  byId("time").append(timed.length > 0 ? table(columns, timed, 16) : caption("Not recorded."));
}
