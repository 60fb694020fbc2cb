// Builds elements. Strings only ever become text nodes, so no name can turn into markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat().filter((child) => child !== null));
  return element;
}

// An attribute whose value is a function listens for the event of that name.
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const caption = (text) => html("p", { class: "caption" }, text);

// <bdi> keeps a right-to-left name from reordering its neighbours.
export const nameOf = (name) => html("bdi", { class: "name", title: name }, name);

// Columns are { heading, cell(item), kind }, where `kind` is a class. Long tables grow on request.
export function table(columns, items, pageSize = 100) {
  const classOf = (column) => (column.kind ? { class: column.kind } : {});
  const rowOf = (item) =>
    html(
      "tr",
      {},
      columns.map((column) => html("td", classOf(column), column.cell(item))),
    );
  const headings = columns.map((column) =>
    html("th", { scope: "col", ...classOf(column) }, column.heading),
  );
  const body = html("tbody");
  const more = html("button", { type: "button", class: "more", click: grow });
  function grow() {
    const shown = body.rows.length;
    body.append(
      ...items.slice(shown, shown + Math.min(1000, Math.max(pageSize, shown))).map(rowOf),
    );
    more.textContent = `Show more (${(items.length - body.rows.length).toLocaleString("en")} left)`;
    more.hidden = body.rows.length === items.length;
  }
  grow();
  const whole = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return html("div", {}, html("div", { class: "scroller" }, whole), more);
}
