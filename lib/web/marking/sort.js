// Sorts the teacher's table by the column whose heading is pressed. Empty cells stay at the end.
// The address holds the order, as in #sort=3-descending, so that Back and Reload keep it.

const compareTexts = new Intl.Collator("en", { numeric: true }).compare;

const headings = [...document.querySelectorAll("#class th")];
const rows = [...document.querySelectorAll("#class tbody tr")];

function sortAsAddressed() {
  const [, column, direction] = location.hash.match(/^#sort=(\d+)-(ascending|descending)$/) ?? [];
  const chosen = headings[column - 1];
  if (!chosen) {
    return;
  }
  const sign = direction === "ascending" ? 1 : -1;
  const keyOf = ({ cells }) =>
    (cells[column - 1].dataset.order ?? "") + cells[column - 1].textContent;
  const inOrder = (a, b) => !keyOf(a) - !keyOf(b) || sign * compareTexts(keyOf(a), keyOf(b));
  document.querySelector("#class tbody").append(...[...rows].sort(inOrder));
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  chosen.setAttribute("aria-sort", direction);
}

export function startSorting() {
  for (const heading of headings) {
    heading.querySelector("button").addEventListener("click", () => {
      const direction =
        heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
      history.replaceState(null, "", `#sort=${heading.cellIndex + 1}-${direction}`);
      sortAsAddressed();
    });
  }
  sortAsAddressed();
}
