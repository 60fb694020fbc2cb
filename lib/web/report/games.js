// The list of games, and the menus that filter it.

import { copyLinkOnClick } from "../address.js";
import { byId, html } from "../dom.js";
import { markIcon, SIDES } from "../marks.js";
import { addressOf, FILTERS, filtersOf, linkTo, pushView, sameFilters } from "./view.js";
import { games, isForfeit, replayCount, subject, summary } from "./data.js";
import { byName, labelOf, nameOf, visible } from "./names.js";
import { drawPlayer, resultFor } from "./player.js";
import { table } from "./table.js";
import { causeText, count, counted, resultText } from "./words.js";

// These mean nothing until there is a player.
const PLAYER_RESULTS = { win: "Player won", loss: "Player lost", forfeit: "Player forfeited" };

const listing = { filters: null, player: null, games };

// The games that pass the filters, in order.
export const listedGames = () => listing.games;

const menuOf = (filter) => byId(`filter-${filter}`);

function hasResult(game, result, player) {
  if (result === "forfeit") {
    return isForfeit(game) && resultFor(game, player) !== "win";
  }
  return result === game.result || result === resultFor(game, player);
}

function passes(game, { player, against, side, result, cause, opening }) {
  const takesPart = (name) => !name || game.x === name || game.o === name;
  return (
    takesPart(player) &&
    takesPart(against) &&
    (!player || player !== against) &&
    (!side || game[side] === player) &&
    (!result || hasResult(game, result, player)) &&
    (!cause || game.cause === cause) &&
    (!opening || game.opening === opening)
  );
}

function resultCell(game) {
  return [
    SIDES.includes(game.result) ? [markIcon(game.result), " won"] : resultText(game.result),
    html("small", { class: isForfeit(game) ? "cause forfeit" : "cause" }, causeText(game.cause)),
  ];
}

function gameColumns(filters) {
  const seatColumn = (side) => ({
    heading: side.toUpperCase(),
    kind: "left",
    cell: (game) =>
      html("span", game.result === side ? { class: "strong" } : {}, nameOf(game[side])),
  });
  const idCell = (game) => (game.replay ? linkTo({ ...filters, game: game.id }, game.id) : game.id);
  return [
    { heading: "Game", kind: "left", cell: idCell },
    ...SIDES.map(seatColumn),
    { heading: "Result", kind: "left", cell: resultCell },
    { heading: "Opening", kind: "left muted", cell: (game) => html("code", {}, game.opening) },
    { heading: "Moves", kind: "muted", cell: (game) => game.turns },
  ];
}

const needsPlayer = (filter, value) =>
  filter === "side" || (filter === "result" && Object.hasOwn(PLAYER_RESULTS, value));

// Sets the menus. Returns the filters that they could take, and a complaint for each other one.
function setMenus(wanted) {
  const filters = {};
  const complaints = [];
  for (const filter of FILTERS) {
    const menu = menuOf(filter);
    for (const option of menu.options) {
      option.disabled = option.value !== "" && needsPlayer(filter, option.value) && !filters.player;
    }
    const value = wanted[filter] ?? "";
    const option = [...menu.options].find((choice) => choice.value === value);
    menu.value = filters[filter] = option && !option.disabled ? value : "";
    if (menu.value !== value) {
      const why = option ? "needs a player" : "matches nothing in this report";
      complaints.push(`The link's “${filter}=${visible(value)}” ${why}, so it is left out.`);
    }
  }
  menuOf("side").disabled = !filters.player;
  return { filters: filtersOf(filters), complaints };
}

// Redraws only for another player or opponent, so that the reader keeps their place in it.
function showPlayer({ player, against }) {
  if (listing.player && sameFilters(listing.player, { player, against })) {
    return;
  }
  listing.player = { player, against };
  const own = games.filter((game) => passes(game, listing.player));
  byId("player").replaceChildren(...(player ? drawPlayer(own, listing.player) : []));
}

function listGames(filters) {
  listing.filters = filters;
  listing.games = games.filter((game) => passes(game, filters));
  const found = listing.games.length;
  byId("game-count").textContent = `${count(found)} of ${counted(games.length, "game")}`;
  byId("game-list").replaceChildren(
    found > 0 ? table(gameColumns(filters), listing.games, 30) : "",
  );
}

// `notice` is something more that the reader should be told about their link, or "".
export function showGames(view, notice) {
  const { filters, complaints } = setMenus(view);
  byId("link-notice").textContent = [notice, ...complaints].join(" ").trim();
  if (listing.filters === null || !sameFilters(filters, listing.filters)) {
    listGames(filters);
    showPlayer(filters);
  }
}

export function focusGame(game) {
  byId("games").focus();
  byId("game-list").firstElementChild?.focusRow(listing.games.indexOf(game));
}

// A link with filters leads to the list by itself.
const addressOfList = () =>
  addressOf(sameFilters(listing.filters, {}) ? { section: "games" } : listing.filters);

function readMenus() {
  const chosen = FILTERS.map((filter) => [filter, menuOf(filter).value]);
  const hasPlayer = menuOf("player").value !== "";
  return Object.fromEntries(chosen.filter((choice) => hasPlayer || !needsPlayer(...choice)));
}

function fillMenus() {
  const offer = (filter, values, textOf) =>
    menuOf(filter).append(
      html("option", { value: "" }, "Any"),
      ...values.map((value) => html("option", { value }, textOf(value))),
    );
  const names = summary.players.map(({ name }) => name).sort(byName);
  const results = ["x", "o", "draw", ...(summary.unplayed_games > 0 ? ["unplayed"] : [])];
  const causes = Object.keys(summary.causes).filter((cause) => summary.causes[cause] > 0);
  offer("player", names, labelOf);
  offer("against", names, labelOf);
  offer("side", SIDES, (side) => side.toUpperCase());
  offer(
    "result",
    [...Object.keys(PLAYER_RESULTS), ...results],
    (result) => PLAYER_RESULTS[result] ?? resultText(result),
  );
  offer("cause", causes, causeText);
  offer("opening", summary.openings.map(({ moves }) => moves).sort(byName), String);
}

export function startGames() {
  fillMenus();
  byId("filters").addEventListener("change", () => pushView(readMenus()));
  byId("filter-clear").addEventListener("click", () => pushView({}));
  copyLinkOnClick(byId("list-link"), byId("link-notice"), addressOfList);
  byId("game-list").addEventListener("click", ({ target }) => {
    if (!target.closest("a")) {
      target.closest("tbody tr")?.querySelector("a")?.click();
    }
  });
  if (replayCount < games.length) {
    byId("left-out").textContent =
      `Every game is listed and counted, but only the first ${count(replayCount)} of the results ` +
      "can be replayed." +
      (subject === null ? " For more, make the page again with a larger --replays." : "");
  }
}
