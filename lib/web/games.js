// The list of games and its filters.

import { games, summary } from "./data.js";
import { byId, html, nameOf, table } from "./dom.js";
import { framesOf, positionText } from "./frames.js";
import { markIcon } from "./marks.js";
import { causeText, count, counted, resultText } from "./words.js";

const FILTERS = ["player", "opponent", "result", "cause"];

let listed = games;

// The games that pass the filters, in order.
export const listedGames = () => listed;

const filterBox = (name) => byId(`filter-${name}`);

function hasResult(game, result, player) {
  if (result === "won" || result === "lost") {
    return game.result !== "draw" && (game[game.result] === player) === (result === "won");
  }
  return game.result === result;
}

function passes(game, [player, opponent, result, cause]) {
  const takesPart = (name) => name === "" || game.x === name || game.o === name;
  return (
    takesPart(player) &&
    takesPart(opponent) &&
    (player === "" || player !== opponent) &&
    (result === "" || hasResult(game, result, player)) &&
    (cause === "" || game.cause === cause)
  );
}

function seatCell(game, side) {
  return html("span", game.result === side ? { class: "strong" } : {}, nameOf(game[side]));
}

function resultCell(game) {
  return game.result === "draw" ? resultText(game.result) : [markIcon(game.result), " won"];
}

function openingCell(game) {
  return html("code", {}, positionText(framesOf(game, game.opening), game.opening));
}

const GAME_COLUMNS = [
  {
    heading: "Game",
    kind: "left",
    cell: (game) => html("a", { href: `#game=${game.id}` }, game.id),
  },
  { heading: "X", kind: "left", cell: (game) => seatCell(game, "x") },
  { heading: "O", kind: "left", cell: (game) => seatCell(game, "o") },
  { heading: "Result", kind: "left", cell: resultCell },
  { heading: "Cause", kind: "left muted", cell: (game) => causeText(game.cause) },
  { heading: "Opening", kind: "left muted", cell: openingCell },
  { heading: "Moves", kind: "muted", cell: (game) => framesOf(game).at(-1).number },
];

// "Player won" means nothing until there is a player.
function offerPlayerResults() {
  for (const option of filterBox("result").querySelectorAll("[value=won], [value=lost]")) {
    option.disabled = filterBox("player").value === "";
    option.selected &&= !option.disabled;
  }
}

function listGames() {
  offerPlayerResults();
  const chosen = FILTERS.map((name) => filterBox(name).value);
  listed = games.filter((game) => passes(game, chosen));
  byId("game-count").textContent = `${count(listed.length)} of ${counted(games.length, "game")}`;
  byId("game-list").replaceChildren(listed.length > 0 ? table(GAME_COLUMNS, listed, 30) : "");
}

// Sets the named filters, clears the others, and goes to the list.
export function filterGames(chosen) {
  for (const name of FILTERS) {
    filterBox(name).value = chosen[name] ?? "";
  }
  listGames();
  filterBox("player").focus({ preventScroll: true });
  byId("games").scrollIntoView();
}

function offer(name, choices) {
  const options = [["", "Any"], ...choices].map(([value, text]) => html("option", { value }, text));
  filterBox(name).append(...options);
}

function sayWhatIsLeftOut() {
  byId("left-out").hidden = games.length === summary.games;
  byId("left-out").textContent =
    `This page replays the first ${counted(games.length, "game")} of the results, and leaves out ` +
    `the ${count(summary.games - games.length)} after them. The statistics count every game.`;
}

export function showGames() {
  const names = summary.players.map(({ name }) => [name, name]);
  const results = ["x", "o", "draw"].map((result) => [result, resultText(result)]);
  const causes = Object.keys(summary.causes).filter((cause) => summary.causes[cause] > 0);
  offer("player", names);
  offer("opponent", names);
  offer("result", [...results, ["won", "Player won"], ["lost", "Player lost"]]);
  offer(
    "cause",
    causes.map((cause) => [cause, causeText(cause)]),
  );
  byId("filters").addEventListener("change", listGames);
  byId("filter-clear").addEventListener("click", () => filterGames({}));
  byId("game-list").addEventListener("click", ({ target }) => {
    if (!target.closest("a")) {
      target.closest("tbody tr")?.querySelector("a").click();
    }
  });
  sayWhatIsLeftOut();
  listGames();
}
