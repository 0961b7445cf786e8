for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const table = heading.closest("table");
    const way = heading.getAttribute("aria-sort") === "descending" ? 1 : -1;
    table.querySelectorAll("th").forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
    const byText = new Intl.Collator("en", { numeric: true }).compare;
    const keyed = [...table.tBodies[0].rows].map((row) => {
      const text = row.cells[heading.cellIndex].textContent;
      return { row, text, number: parseFloat(text), missing: text === "-" };
    });
    // Rows with no value come last either way.
    keyed.sort((a, b) => a.missing - b.missing || way * (a.number - b.number || byText(a.text, b.text)));
    table.tBodies[0].append(...keyed.map((entry) => entry.row));
  });
}
