// The masthead, the standings and the crosstable.

import { summary } from "./data.js";
import { byId, caption, html, nameOf, table } from "./dom.js";
import { filterGames } from "./games.js";
import { count, counted, intervalText, percent, signed } from "./words.js";

export function showTotals() {
  const { players, head_to_head: duel } = summary;
  const title = duel
    ? [nameOf(duel.player), " against ", nameOf(duel.opponent)]
    : [`A tournament of ${players.length} players`];
  byId("title").replaceChildren(...title);
  document.title = `${byId("title").textContent}: match report`;
  const totals = [
    [`Games of ${summary.kind}`, count(summary.games)],
    ["X won", percent(summary.x_wins / summary.games)],
    ["O won", percent(summary.o_wins / summary.games)],
    ["Drawn", percent(summary.draws / summary.games)],
  ];
  for (const [term, value] of totals) {
    byId("totals").append(html("div", {}, html("dt", {}, term), html("dd", {}, value)));
  }
}

// Maps Elo to a percentage of the bars' width. A missing bound runs off the edge.
function eloScale() {
  const known = summary.players.flatMap((player) => [player.elo_low, player.elo, player.elo_high]);
  const least = Math.min(-10, ...known);
  const most = Math.max(10, ...known);
  return (elo) => 6 + (88 * (elo - least)) / (most - least);
}

function intervalBar(player, scale) {
  const low = player.elo_low === null ? 0 : scale(player.elo_low);
  const high = player.elo_high === null ? 100 : scale(player.elo_high);
  const open = `${player.elo_low === null ? "open-low" : ""} ${player.elo_high === null ? "open-high" : ""}`;
  return html(
    "div",
    { class: "interval", "aria-hidden": true },
    html("i", { class: "zero", style: `left:${scale(0)}%` }),
    html("i", { class: `range ${open}`, style: `left:${low}%;width:${high - low}%` }),
    player.elo === null ? null : html("i", { class: "point", style: `left:${scale(player.elo)}%` }),
  );
}

function ratingNotes() {
  const { pairs, repeated_pairs: repeats, unpaired_games: unpaired, head_to_head: duel } = summary;
  const notes = [
    `Elo is against the ${duel ? "other" : "average"} player, from ${counted(pairs - repeats, "distinct pair")} of games.`,
    summary.ranked_by === "elo" && "Not all met equally often, so Elo decides the order.",
    repeats > 0 &&
      `${counted(repeats, "exact repeat")} of a pair: counted in Elo, but narrowing no interval.`,
    unpaired > 0 &&
      `${counted(unpaired, "game")} without a partner: counted in Elo, but narrowing no interval.`,
    summary.duplicate_rows > 0 && `${counted(summary.duplicate_rows, "duplicate row")} left out.`,
  ];
  return notes.filter(Boolean).join(" ");
}

function sprtNote({ elo0, elo1, llr, llr_limit: limit, verdict }) {
  const outcome = verdict === "undecided" ? verdict : `${verdict} accepted`;
  return `SPRT of Elo ${elo0} (H0) against ${elo1} (H1): LLR ${llr.toFixed(2)} of ±${limit.toFixed(2)}, ${outcome}.`;
}

function playerButton({ name }) {
  const click = () => filterGames({ player: name });
  return html("button", { type: "button", class: "plain", click }, nameOf(name));
}

export function showStandings() {
  const scale = eloScale();
  const columns = [
    { heading: "#", kind: "rank", cell: (p) => p.rank },
    { heading: "Player", kind: "left", cell: playerButton },
    { heading: "Score", kind: "strong", cell: (p) => percent(p.score) },
    {
      heading: "Elo",
      kind: "strong",
      cell: (p) => (p.elo === null ? "–" : signed(Math.round(p.elo))),
    },
    { heading: "95% interval", kind: "left bar", cell: (p) => intervalBar(p, scale) },
    { heading: "", kind: "muted", cell: intervalText },
    { heading: "Won", cell: (p) => count(p.wins) },
    { heading: "Drawn", cell: (p) => count(p.draws) },
    { heading: "Lost", cell: (p) => count(p.losses) },
    { heading: "As X", cell: (p) => percent(p.as_x.score) },
    { heading: "As O", cell: (p) => percent(p.as_o.score) },
  ];
  byId("standings").append(table(columns, summary.players), caption(ratingNotes()));
  if (summary.head_to_head?.los != null) {
    const { player, los } = summary.head_to_head;
    const note = ["Likelihood that ", nameOf(player), ` is the stronger: ${percent(los)}. `];
    byId("standings").append(caption([...note, summary.sprt && sprtNote(summary.sprt)]));
  }
}

function pointsByOpponent() {
  const points = new Map(summary.players.map((player) => [player.name, new Map()]));
  for (const { player, opponent, points: won, games: played } of summary.crosstable) {
    points.get(player).set(opponent, { won, played });
    points.get(opponent).set(player, { won: played - won, played });
  }
  return points;
}

function crossCell(player, opponent, { won, played }) {
  const lead = (2 * won) / played - 1;
  const attributes = {
    type: "button",
    class: lead < 0 ? "behind" : "ahead",
    style: `--lead:${Math.abs(lead).toFixed(2)}`,
    title: `${player} against ${opponent}`,
    click: () => filterGames({ player, opponent }),
  };
  return html("button", attributes, won, html("small", {}, `/${played}`));
}

export function showCrosstable() {
  const points = pointsByOpponent();
  const names = summary.players.map((player) => player.name);
  const roomForNames = innerWidth > 140 * (names.length + 1);
  const headingOf = (name, index) => (roomForNames ? nameOf(name) : index + 1);
  const columns = names.map((opponent, index) => ({
    heading: html("span", { title: opponent }, headingOf(opponent, index)),
    kind: "cross",
    cell: (name) =>
      points.get(name).has(opponent)
        ? crossCell(name, opponent, points.get(name).get(opponent))
        : "·",
  }));
  const label = (name) => [html("span", { class: "rank" }, names.indexOf(name) + 1), nameOf(name)];
  byId("crosstable").append(
    table([{ heading: "Player", kind: "left pinned", cell: label }, ...columns], names),
    caption(
      "The row's points out of the games against the column. Choose a cell to list its games.",
    ),
  );
}
