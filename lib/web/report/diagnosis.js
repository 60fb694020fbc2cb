// What `agent mistakes` says of a player: its verdict, how far the player sees, and examples.

import { drawFrame, squareOfMove } from "../board.js";
import { caption, html } from "../dom.js";
import { filtersOf, linkTo } from "./view.js";
import { games, layout } from "./data.js";
import { framesOf } from "./frames.js";
import { visible } from "./names.js";
import { count, counted } from "./words.js";

function digitsOf(replay) {
  const steps = replay.steps.split(" ").slice(1);
  return steps.map((step) => step.split(",")[1]).join("");
}

// By its moves, since merged matches share their games' numbers.
function gameOfExample(player, example) {
  const found = games.filter(
    (game) =>
      game[example.side] === player &&
      game.replay &&
      (example.move
        ? digitsOf(game.replay).startsWith(example.position + example.move)
        : digitsOf(game.replay) === example.position),
  );
  return found.find((game) => game.number === example.game) ?? found[0];
}

// The board just after the mistake, or at the forfeit, as the replay shows it.
function exampleBoard(game, example, filters) {
  const frames = framesOf(game.replay);
  const before = frames[example.position.length];
  const after = example.move ? frames[example.position.length + 1] : before;
  const betterSquare = example.better ? squareOfMove(layout, before, example.better) : -1;
  const place = `Game ${game.id}, move ${example.number}`;
  return linkTo(
    { ...filtersOf(filters), game: game.id, move: `${after.number}` },
    drawFrame(layout, after, { label: place, betterSquare }),
    place,
  );
}

function drawExample(example, player, filters) {
  const game = gameOfExample(player, example);
  return html(
    "div",
    { class: "example" },
    game ? exampleBoard(game, example, filters) : null,
    html("p", {}, example.text.join(" ")),
    example.commands.map((command) => html("code", {}, visible(command))),
  );
}

function sightTable(distances) {
  const row = ({ moves_ahead: ahead, kind, chances, errors }) =>
    html(
      "tr",
      {},
      html(
        "td",
        { class: "left" },
        `${kind === "win" ? "Win" : "Avoid a loss"} in ${counted(ahead, "move")}`,
      ),
      html("td", {}, count(chances)),
      html("td", { class: errors > 0 ? "mistake strong" : "muted" }, count(errors)),
    );
  const heading = (text, kind = "") => html("th", { scope: "col", class: kind }, text);
  return html(
    "div",
    {},
    html(
      "table",
      {},
      html(
        "thead",
        {},
        html("tr", {}, heading("It could", "left"), heading("Times"), heading("Missed")),
      ),
      html("tbody", {}, distances.map(row)),
    ),
    caption("Moves of both sides are counted."),
  );
}

// The examples' links keep `filters`, so that the list of games stays as it is.
export function drawDiagnosis(player, { verdict, distances, examples }, filters = {}) {
  const tested = distances.filter(({ chances }) => chances > 0);
  return html(
    "div",
    { class: "diagnosis" },
    html(
      "div",
      { class: "sight" },
      html(
        "div",
        { class: "sentences" },
        verdict.map((sentence) => html("p", {}, visible(sentence))),
      ),
      tested.length > 0 && sightTable(tested),
    ),
    html(
      "div",
      { class: "examples" },
      examples.map((example) => drawExample(example, player, filters)),
    ),
    examples.some(({ better }) => better) &&
      caption("The move played has a solid outline, and the better one a dashed outline."),
  );
}
