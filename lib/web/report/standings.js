// The masthead and the standings.

import { byId, caption, html } from "../dom.js";
import { linkTo } from "./view.js";
import { summary } from "./data.js";
import { nameOf } from "./names.js";
import { countLink, table } from "./table.js";
import { count, counted, eloText, intervalText, likelihoodText, percent } from "./words.js";

export function showTotals() {
  const { players, head_to_head: duel } = summary;
  const title = duel
    ? [nameOf(duel.player), " against ", nameOf(duel.opponent)]
    : [`A tournament of ${players.length} players`];
  byId("title").replaceChildren(...title);
  document.title = `${byId("title").textContent}: match report`;
  const share = (games, result) => linkTo({ result }, percent(games / summary.games));
  const totals = [
    [`Games of ${summary.kind}`, linkTo({ section: "games" }, count(summary.games))],
    ["X won", share(summary.x_wins, "x")],
    ["O won", share(summary.o_wins, "o")],
    ["Drawn", share(summary.draws, "draw")],
    summary.unplayed_games > 0 && ["Not played", share(summary.unplayed_games, "unplayed")],
  ];
  for (const [term, value] of totals.filter(Boolean)) {
    byId("totals").append(html("div", {}, html("dt", {}, term), html("dd", {}, value)));
  }
}

// Maps Elo to a percentage of the bars' width. A missing bound runs off the edge.
function eloScale(players) {
  const known = players.flatMap((player) => [player.elo_low, player.elo, player.elo_high]);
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

function eloBasis() {
  if (summary.players.every((player) => player.elo === null)) {
    return "There is no Elo, since no game was really played.";
  }
  const other = summary.head_to_head ? "other" : "average";
  const measure = summary.groups > 1 ? "measured within a group" : `against the ${other} player`;
  return `Elo is ${measure}, from ${counted(summary.distinct_pairs, "distinct pair")} of games.`;
}

function ratingNotes() {
  const note = (number, noun, rest) => number > 0 && `${counted(number, noun)} ${rest}.`;
  const narrowsNothing = "counted in Elo, but narrowing no interval";
  const notes = [
    eloBasis(),
    summary.ranked_by === "elo" && "Not all met equally often, so Elo decides the order.",
    summary.players.length > 2 &&
      "“Ahead of next” is the likelihood of being stronger than the player below: it can be high even where their intervals overlap.",
    note(summary.repeated_pairs, "exact repeat", `of a pair: ${narrowsNothing}`),
    note(summary.unpaired_games, "game", `without a partner: ${narrowsNothing}`),
    note(
      summary.unplayed_games,
      "game",
      "not played, as neither side connected: in no score and no Elo",
    ),
    note(summary.unrated_games, "forfeit", "between players of whom neither ever moved: in no Elo"),
    note(summary.duplicate_rows, "duplicate row", "left out"),
  ];
  return notes.filter(Boolean).join(" ");
}

function sprtNote({ elo0, elo1, llr, llr_limit: limit, verdict }) {
  const outcome = verdict === "undecided" ? verdict : `${verdict} accepted`;
  return `SPRT of logistic Elo ${elo0} (H0) against ${elo1} (H1): LLR ${llr.toFixed(2)} of ±${limit.toFixed(2)}, ${outcome}.`;
}

function leaderNote([leader, second, third]) {
  if (leader.los_over_next === null) {
    return "";
  }
  const own = summary.crosstable.find(
    ({ player, opponent }) => player === leader.name && opponent === second.name,
  );
  return html(
    "p",
    { class: "leader" },
    [
      "The likelihood that ",
      nameOf(leader.name),
      " is stronger than ",
      nameOf(second.name),
      " is ",
    ],
    html("strong", {}, likelihoodText(leader.los_over_next)),
    third !== undefined && own?.los != null && ` (head to head, ${likelihoodText(own.los)})`,
    ". 50% means that there is no telling, and the order is clear only above 97.5%.",
  );
}

function standingsTable(players) {
  const scale = eloScale(players);
  const playerCell = ({ rank, name }) =>
    html(
      "div",
      { class: "ranked" },
      html("span", {}, rank),
      linkTo({ player: name }, nameOf(name)),
    );
  const intervalCell = (p) =>
    html("div", { class: "bounds" }, intervalBar(p, scale), html("span", {}, intervalText(p)));
  const resultColumn = (heading, member, result) => ({
    heading,
    cell: (p) => countLink(p[member], { player: p.name, result }),
  });
  const sideColumn = (side) => ({
    heading: `As ${side.toUpperCase()}`,
    cell: (p) => linkTo({ player: p.name, side }, percent(p[`as_${side}`].score)),
  });
  const columns = [
    { heading: "Player", kind: "left", cell: playerCell },
    { heading: "Score", kind: "strong", cell: (p) => percent(p.score) },
    { heading: "Elo", kind: "strong", cell: (p) => eloText(p.elo) },
    { heading: "95% interval", kind: "left bar", cell: intervalCell },
    { heading: "Ahead of next", kind: "wide", cell: (p) => likelihoodText(p.los_over_next) },
    resultColumn("Won", "wins", "win"),
    resultColumn("Drawn", "draws", "draw"),
    resultColumn("Lost", "losses", "loss"),
    sideColumn("x"),
    sideColumn("o"),
  ];
  // A narrow screen has no row of headings, so each figure brings its own.
  const labelled = (column) => ({
    ...column,
    cell: (p) => html("div", { "data-heading": column.heading }, column.cell(p)),
  });
  return table(columns.map(labelled), players);
}

export function showStandings() {
  const section = byId("standings");
  if (summary.groups > 1) {
    const text = "These groups never met, so each is ranked apart: no figure compares two groups.";
    section.append(html("p", { class: "notice" }, text));
  }
  for (let group = 1; group <= summary.groups; group++) {
    const players = summary.players.filter((player) => player.group === group);
    const heading = summary.groups > 1 ? html("h3", {}, `Group ${group}`) : "";
    section.append(heading, leaderNote(players), standingsTable(players));
  }
  section.append(caption(ratingNotes()), summary.sprt ? caption(sprtNote(summary.sprt)) : "");
}
