// Results by opening, forfeits and time used.

import { byId, caption, html } from "../dom.js";
import { linkTo } from "./view.js";
import { layout, summary } from "./data.js";
import { byName, nameOf } from "./names.js";
import { countLink, table } from "./table.js";
import { causeText, duration } from "./words.js";

const playerColumn = {
  heading: "Player",
  kind: "left",
  cell: ({ name }) => linkTo({ player: name }, nameOf(name)),
};

// How to read an opening.
export function openingKey() {
  if (layout.boardsAcross === 1) {
    return "An opening is the moves that the referee made for the players.";
  }
  return "“2 1” means that X starts in board 2, cell 1. Boards and cells count 1 to 9 from the top left, row by row.";
}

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
  const resultColumn = (heading, member, result, kind) => ({
    heading,
    kind,
    cell: (opening) => countLink(opening[member], { opening: opening.moves, result }),
  });
  const openingCell = ({ moves }) => linkTo({ opening: moves }, html("code", {}, moves));
  const columns = [
    { heading: "Opening", kind: "left", cell: openingCell },
    resultColumn("X won", "x_wins", "x"),
    { heading: "", kind: "bar", cell: colourBar },
    resultColumn("O won", "o_wins", "o", "left"),
    resultColumn("Drawn", "draws", "draw"),
  ];
  const openings = [...summary.openings].sort((a, b) => byName(a.moves, b.moves));
  byId("openings").append(table(columns, openings, 16), caption(openingKey()));
}

export function showForfeits() {
  const guilty = summary.players.filter((player) => Object.values(player.forfeits).some(Boolean));
  if (guilty.length === 0) {
    byId("forfeits").append(caption("None: every game was played to its end."));
    return;
  }
  const columns = Object.keys(guilty[0].forfeits)
    .filter((cause) => summary.causes[cause] > 0)
    .map((cause) => ({
      heading: causeText(cause),
      cell: (p) => countLink(p.forfeits[cause], { player: p.name, result: "forfeit", cause }),
    }));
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
