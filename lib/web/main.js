// Fills the page. The build joins these modules into one script, so their names must not clash.

import { showForfeits, showOpenings, showTimes } from "./details.js";
import { byId } from "./dom.js";
import { showGames } from "./games.js";
import { startReplays } from "./replay.js";
import { showCrosstable, showStandings, showTotals } from "./standings.js";

// The page follows the system's theme until the reader chooses the other.
function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
}

byId("theme").addEventListener("click", switchTheme);
showTotals();
showStandings();
showCrosstable();
showOpenings();
showForfeits();
showTimes();
showGames();
startReplays();
