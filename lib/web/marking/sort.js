// Sorts the teacher's table by the column whose heading is pressed. Empty cells stay at the end.

const compareTexts = new Intl.Collator("en", { numeric: true }).compare;

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const textOf = (row) => row.cells[heading.cellIndex].textContent;
  const rows = [...body.rows].sort(
    (a, b) => !textOf(a) - !textOf(b) || sign * compareTexts(textOf(a), textOf(b)),
  );
  body.append(...rows);
  for (const other of heading.parentElement.cells) {
    other.ariaSort = null;
  }
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}

for (const button of document.querySelectorAll("#class th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
