// Each player's points against each other.

import { byId, caption, html } from "../dom.js";
import { addressOf } from "./view.js";
import { summary } from "./data.js";
import { nameOf, visible } from "./names.js";
import { table } from "./table.js";

// Beyond this many players, the names over the columns stand upright.
const MOST_LEVEL_HEADINGS = 6;

function pointsByOpponent() {
  const points = new Map(summary.players.map((player) => [player.name, new Map()]));
  for (const { player, opponent, points: won, games: played } of summary.crosstable) {
    points.get(player).set(opponent, { won, played });
    points.get(opponent).set(player, { won: played - won, played });
  }
  return points;
}

function crossCell(player, against, { won, played }) {
  const lead = (2 * won) / played - 1;
  const attributes = {
    href: addressOf({ player, against }),
    class: lead < 0 ? "behind" : "ahead",
    style: `--lead:${Math.abs(lead).toFixed(2)}`,
    title: `${visible(player)} against ${visible(against)}`,
  };
  return html("a", attributes, won, html("small", {}, `/${played}`));
}

export function showCrosstable() {
  const points = pointsByOpponent();
  const names = summary.players.map((player) => player.name);
  const columns = names.map((opponent) => ({
    heading: nameOf(opponent),
    kind: "cross",
    cell: (name) =>
      points.get(name).has(opponent)
        ? crossCell(name, opponent, points.get(name).get(opponent))
        : "·",
  }));
  byId("crosstable").classList.toggle("crowded", names.length > MOST_LEVEL_HEADINGS);
  byId("crosstable").append(
    table([{ heading: "Player", kind: "left", cell: nameOf }, ...columns], names),
    caption(
      "The row's points out of its games against the column. Choose a cell to list those games. ",
      html("span", { class: "keys" }, "In every table, the arrow keys move from link to link."),
    ),
  );
}
