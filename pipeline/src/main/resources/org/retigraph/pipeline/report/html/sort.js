// The sorts are kept in the history's state, which a reload does not drop.
const tables = [...document.querySelectorAll(".table table")];
const sorts = history.state?.sorts ?? {};
const remember = (address = location.href) => history.replaceState({ sorts }, "", address);

function sort(table, column, way) {
  for (const heading of table.tHead.rows[0].cells) {
    heading.ariaSort = heading.cellIndex !== column ? null : way > 0 ? "ascending" : "descending";
  }
  const byText = new Intl.Collator("en", { numeric: true }).compare;
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const { textContent: text, dataset } = row.cells[column];
    return { row, text, number: parseFloat(dataset.value ?? text), missing: /^-?$/.test(text) };
  });
  // Rows with no value come last either way.
  keyed.sort((a, b) => a.missing - b.missing || way * (a.number - b.number || byText(a.text, b.text)));
  table.tBodies[0].append(...keyed.map((entry) => entry.row));
  table.dispatchEvent(new Event("sorted"));
}

tables.forEach((table, index) => {
  if (sorts[index]) {
    sort(table, ...sorts[index]);
  }
  for (const heading of table.tHead.rows[0].cells) {
    heading.addEventListener("click", () => {
      sorts[index] = [heading.cellIndex, heading.ariaSort === "descending" ? 1 : -1];
      sort(table, ...sorts[index]);
      remember();
    });
  }
});
addEventListener("hashchange", () => remember());
