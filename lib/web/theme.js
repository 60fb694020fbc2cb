// A page follows the system's theme until the reader chooses the other.

import { byId } from "./dom.js";
import { preferences } from "./storage.js";

function switchTheme() {
  const { dataset } = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
  preferences.set("theme", dataset.theme === systemTheme ? "" : dataset.theme);
}

// The button #theme, if there is one, is hidden until it works.
export function startTheme() {
  const chosen = preferences.get("theme");
  if (chosen) {
    document.documentElement.dataset.theme = chosen;
  }
  byId("theme")?.addEventListener("click", switchTheme);
  byId("theme")?.removeAttribute("hidden");
}
