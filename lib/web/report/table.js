// Tables that grow on request, and whose links share one Tab stop.

import { html } from "../dom.js";
import { linkTo } from "./address.js";
import { count } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A number of games, which leads to them.
export const countLink = (number, filters) =>
  number > 0 ? linkTo(filters, count(number)) : html("span", { class: "muted" }, "0");

// The nearest link from a cell in one direction.
function linkBeyond(body, cell, [down, right]) {
  let row = cell.parentElement.sectionRowIndex;
  let column = cell.cellIndex;
  for (;;) {
    const next = body.rows[(row += down)]?.cells[(column += right)];
    if (!next || next.querySelector("a")) {
      return next?.querySelector("a");
    }
  }
}

// The arrow keys move among the links, and Tab comes back to the one that was left.
function moveByArrows(body) {
  let current = body.querySelector("a");
  current?.removeAttribute("tabindex");
  body.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  body.addEventListener("keydown", (event) => {
    if (event.key in ARROWS && !event.altKey && !event.metaKey) {
      const link = linkBeyond(body, current.closest("td"), ARROWS[event.key]);
      if (link) {
        event.preventDefault();
        link.focus();
      }
    }
  });
}

// Columns are { heading, cell(item), kind }, where `kind` is a class. The first column stays in
// sight while the others scroll.
export function table(columns, items, pageSize = 100) {
  const classOf = (column) => (column.kind ? { class: column.kind } : {});
  const cellsOf = (item) => columns.map((column) => html("td", classOf(column), column.cell(item)));
  const headings = columns.map((column) =>
    html("th", { scope: "col", ...classOf(column) }, column.heading),
  );
  const body = html("tbody");
  const more = html("button", { type: "button", class: "more", click: grow });
  function grow() {
    const shown = body.rows.length;
    for (const item of items.slice(shown, shown + Math.min(1000, Math.max(pageSize, shown)))) {
      const row = body.appendChild(html("tr", {}, cellsOf(item)));
      row.querySelectorAll("a").forEach((link) => (link.tabIndex = -1));
    }
    more.textContent = `Show more (${count(items.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === items.length;
  }
  grow();
  moveByArrows(body);
  const whole = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return html("div", {}, html("div", { class: "scroller" }, whole), more);
}
