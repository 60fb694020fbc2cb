// Tables that grow on request, and whose links share one Tab stop.

import { html } from "../dom.js";
import { visit } from "../storage.js";
import { linkTo } from "./view.js";
import { count } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const MOST_NEW_ROWS = 1000;
const COVERED_MARGIN_PX = 4; // a cell's least padding

const classOf = (column) => (column.kind ? { class: column.kind } : {});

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

// A row without a link takes the focus itself.
function focusOn(row) {
  const target = row.querySelector("a") ?? Object.assign(row, { tabIndex: -1 });
  target.focus();
}

// The arrow keys move among the links, and Tab comes back to the one that was left.
function moveByArrows(body) {
  let current = body.querySelector("a");
  current?.removeAttribute("tabindex");
  body.addEventListener("focusin", ({ target }) => {
    if (target.matches("a")) {
      current.tabIndex = -1;
      current = target;
      current.tabIndex = 0;
    }
  });
  body.addEventListener("keydown", (event) => {
    if (event.target === current && event.key in ARROWS && !event.altKey && !event.metaKey) {
      const link = linkBeyond(body, current.closest("td"), ARROWS[event.key]);
      if (link) {
        event.preventDefault();
        link.focus();
      }
    }
  });
}

// A figure that has slid partly under the first column would read as another: +985 as 85.
function hideCoveredFigures({ currentTarget: scroller }) {
  const { rows } = scroller.firstElementChild;
  const [first, ...others] = rows[0].cells;
  const edge = first.getBoundingClientRect().right;
  for (const heading of others.filter((other) => !other.matches(".left"))) {
    const isCovered = heading.getBoundingClientRect().left < edge - COVERED_MARGIN_PX;
    if (isCovered !== heading.matches(".covered")) {
      [...rows].forEach((row) =>
        row.cells[heading.cellIndex].classList.toggle("covered", isCovered),
      );
    }
  }
}

function drawRow(columns, item) {
  const cellOf = (column) => html("td", classOf(column), column.cell(item));
  const row = html("tr", {}, columns.map(cellOf));
  row.querySelectorAll("a").forEach((link) => (link.tabIndex = -1));
  return row;
}

// Columns are { heading, cell(item), kind }, where `kind` is a class. The first column stays in
// sight while the others scroll. The table grows to as many rows as it had before a reload or Back,
// and its `focusRow(index)` leads to a row, if that is near enough.
export function table(columns, items, pageSize = 100) {
  const headings = columns.map((column) =>
    html("th", { scope: "col", ...classOf(column) }, column.heading),
  );
  const key = `${items.length} rows of ${headings.map(({ textContent }) => textContent)}`;
  const body = html("tbody");
  const more = html("button", { type: "button", class: "more", click: showMore });
  function growTo(length) {
    items.slice(body.rows.length, length).forEach((item) => body.append(drawRow(columns, item)));
    more.textContent = `Show more (${count(items.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === items.length;
  }
  function showMore() {
    const shown = body.rows.length;
    growTo(shown + Math.min(MOST_NEW_ROWS, shown));
    visit.set(key, body.rows.length);
    if (more.hidden) {
      focusOn(body.rows[shown]);
    }
  }
  function focusRow(index) {
    growTo(index < MOST_NEW_ROWS ? index + 1 : 0);
    focusOn(body.rows[index] ?? body.rows[0]);
  }
  growTo(Math.max(pageSize, visit.get(key)));
  moveByArrows(body);
  const whole = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  const scroller = html("div", { class: "scroller", scroll: hideCoveredFigures }, whole);
  return Object.assign(html("div", {}, scroller, more), { focusRow });
}
