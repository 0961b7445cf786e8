// What a reader does with the atlas of RateReportTest. Browser provides frame, all, one, next and say.
const page = () => frame.contentWindow;
const order = () => all("tr[data-card]").map((row) => row.dataset.cell).join();
const title = () => one("#card h3").textContent;
const heading = (text) => all("table:has([data-card]) th").find((own) => own.textContent === text);
const shownAfter = (action) => Promise.all([next(frame.contentDocument, "shown"), action()]);
const point = (type, mark) => {
  const box = mark.getBoundingClientRect();
  const place = { bubbles: true, clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  mark.closest("svg").dispatchEvent(new (page().PointerEvent)(type, place));
};

heading("spikes").click();
heading("spikes").click();
say("sorted", order());
await shownAfter(() => all("tr[data-card] a")[1].click());
say("link opens", title(), one("#place").textContent, "figures", all("#card svg").length);
say("address holds", decodeURIComponent(page().location.hash.slice("#cell-".length)));
one("#next").dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
say("escape leads to", frame.contentDocument.activeElement.textContent);

page().location.reload();
await next(frame, "load");
if (!one("#card:focus")) {
  await next(frame.contentDocument, "shown");
}
say("reloaded", order(), title());
await shownAfter(() => one("#next").click());
say("next", title(), one("#place").textContent, page().location.hash);
say("marked in its mosaic", all("#card g[aria-current]").map((own) => own.dataset.cell));

// As when a link is copied, or opened in a new tab.
await shownAfter(() => page().location.hash = all("tr[data-card] a")[1].hash);
say("the link's own address opens", title());
point("pointermove", one("figure[data-name=mosaic] [data-cell=a]"));
say("pointer names", one("#tip:not([hidden])").textContent);
await shownAfter(() => point("click", one("figure[data-name=mosaic] [data-cell=a]")));
say("outline opens", title());

const saved = (format) => new Promise((done) => {
  page().HTMLAnchorElement.prototype.click = function () {
    done(fetch(this.href).then(async (response) => [this.download, await response.blob()]));
  };
  one(`#card figure[data-name$=nonlinearity] [value=${format}]`).click();
});
const [svgName, svg] = await saved("svg");
const root = new DOMParser().parseFromString(await svg.text(), "image/svg+xml").documentElement;
say(svgName, root.getAttribute("width"), root.getAttribute("height"));
const [pngName, png] = await saved("png");
const picture = await createImageBitmap(png);
say(pngName, picture.width, picture.height);
const [csvName, csv] = await saved("csv");
say(csvName, (await csv.text()).trim().replace(/\s+/g, " "));

// With the same text in every row, only the values can put the rows in order.
all("tr[data-card] [data-heading=spikes]").forEach((entry, k) => {
  entry.textContent = "1";
  entry.dataset.value = [1.3, 1.1, 1.2][k];
});
heading("spikes").click();
say("by unrounded values", order());

// A box as low as this one has to scroll to its rows.
const box = one(".table:has([data-card])");
box.style.cssText = "max-height: 9em";
box.querySelector("table").style.marginBottom = "30em";
box.scrollTop = heading("cell").offsetHeight;
one("tr[data-card] a").focus();
say("hidden under the headings", one("tr[data-card] a").getBoundingClientRect().top < heading("cell").getBoundingClientRect().bottom);
box.style.cssText = "";

const mosaic = one("figure[data-name=mosaic]");
const width = mosaic.offsetWidth;
mosaic.querySelector(".enlarge").click();
say("enlarged", mosaic.offsetWidth > 2 * width);
mosaic.querySelector(".enlarge").click();

frame.style.width = "390px";
frame.getBoundingClientRect();
const cutOff = (part) => {
  const [own, holder] = [part, part.closest(".table, figure")].map((each) => each.getBoundingClientRect());
  return own.right > Math.min(390, holder.right) + 1 || (part.matches("td") && part.scrollWidth > part.clientWidth + 1);
};
const unnamed = (entry) => !page().getComputedStyle(entry, "::before").content.includes(entry.dataset.heading);
say("phone: sideways", all("html, .table").filter((own) => own.scrollWidth > own.clientWidth).length,
  "cut off", all("td, th, figure svg").filter(cutOff).length, "unnamed", all("td").filter(unnamed).length);
mosaic.querySelector(".enlarge").click();
say("phone: scrolls", mosaic.firstChild.scrollWidth > mosaic.offsetWidth,
  "and says so", page().getComputedStyle(mosaic, "::before").content.includes("Scroll sideways"));
