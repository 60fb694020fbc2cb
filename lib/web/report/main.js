// Fills the page, and shows each view.

import { byId } from "../dom.js";
import { startTheme } from "../theme.js";
import { showCrosstable } from "./crosstable.js";
import { subject } from "./data.js";
import { showForfeits, showOpenings, showTimes } from "./details.js";
import { showGames, startGames } from "./games.js";
import { replayNotice, showReplay, startReplays } from "./replay.js";
import { showStandings, showTotals } from "./standings.js";
import { addressOf, filtersOf, watchView } from "./view.js";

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

startTheme();
byId("games").hidden = false;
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
watchView(showView);
