// Fills the page. The build joins these modules into one script, so their names must not clash.

import { byId, switchTheme } from "../dom.js";
import { addressOf, filtersOf, watchAddress } from "./address.js";
import { showCrosstable } from "./crosstable.js";
import { subject } from "./data.js";
import { showForfeits, showOpenings, showTimes } from "./details.js";
import { showGames, startGames } from "./games.js";
import { replayNotice, showReplay, startReplays } from "./replay.js";
import { showStandings, showTotals } from "./standings.js";

// Takes the keyboard along, so that Tab goes on from there.
function goToSection(id) {
  const section = [...document.querySelectorAll("section")].find((found) => found.id === id);
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

function showView(view, isNew) {
  const notice = replayNotice(view);
  const filters = filtersOf(view);
  showGames(view, notice);
  for (const link of document.querySelectorAll("nav a")) {
    link.href = addressOf({ ...filters, section: link.dataset.section });
  }
  const asksForGames = notice !== "" || (!view.game && Object.keys(filters).length > 0);
  showReplay(view);
  if (isNew) {
    goToSection(view.section ?? (asksForGames && "games"));
  }
}

byId("theme").hidden = byId("games").hidden = false;
byId("theme").addEventListener("click", switchTheme);
if (subject === null) {
  showTotals();
  showStandings();
  showCrosstable();
  showOpenings();
  showForfeits();
  showTimes();
}
startGames();
startReplays();
watchAddress(showView);
