// A cell's address is #cell-ID. It opens the cell's card or, where there are none, marks its row.
const card = document.getElementById("card");
const rows = new Map([...document.querySelectorAll("tr[data-cell]")].reverse().map((row) => [row.dataset.cell, row]));
const addressOf = (id) => "#cell-" + encodeURIComponent(id);
const marksOf = (id, within) => within.querySelectorAll(`[data-cell="${CSS.escape(id)}"]`);
let current = card?.dataset.open;

function mark(within) {
  document.querySelectorAll("[aria-current]").forEach((own) => own.removeAttribute("aria-current"));
  [rows.get(current), ...marksOf(current, within)].forEach((own) => own.setAttribute("aria-current", "true"));
}

function count() {
  document.getElementById("place").textContent = `${rows.get(current).sectionRowIndex + 1} of ${rows.size}`;
}

// A copy in each card would grow with the square of the cells, so the page's own mosaic is lent.
function lendMosaic() {
  const mosaic = [...document.querySelectorAll("figure[data-name^=type-][data-name$=-mosaic]")]
    .find((own) => marksOf(current, own).length)?.cloneNode(true);
  if (mosaic) {
    mosaic.className = "small";
    mosaic.querySelector(".enlarge").ariaPressed = false;
    mosaic.querySelector("figcaption").prepend("The cell, in black, among those of its type. ");
    card.querySelector("figure[data-name$=triggered-average], figure[data-name$=triggered-course]")
      ?.parentElement.append(mosaic);
  }
}

async function show(id) {
  current = id;
  if (card) {
    const markup = await unpack(rows.get(id).dataset.card);
    if (current !== id) {
      return;
    }
    card.innerHTML = markup;
    lendMosaic();
    count();
  }
  mark(document);
  document.dispatchEvent(new Event("shown"));
}

async function open(address) {
  // Links, browsers and people escape different characters. Unlike decodeURIComponent, this takes a lone % too.
  const id = new URLSearchParams(address.replace(/[+&]/g, encodeURIComponent).replace(/^#cell-/, "id=")).get("id");
  if (rows.has(id)) {
    await show(id);
    card?.focus({ preventScroll: true });
    (card?.previousElementSibling ?? rows.get(id)).scrollIntoView({ block: card ? "start" : "center" });
  }
}

function visit(id) {
  if (location.hash !== addressOf(id)) {
    history.pushState({ sorts }, "", addressOf(id));
  }
  open(addressOf(id));
}

// Of the marks at the pointer, the one whose middle is nearest, as outlines overlap and dots are small.
function markAt({ target, clientX: x, clientY: y }) {
  const reach = 8;
  return [...(target.closest("figure svg")?.querySelectorAll("[data-cell]") ?? [])]
    .map((own) => ({ own, box: own.getBoundingClientRect() }))
    .map(({ own, box }) => ({ own, box, dx: x - (box.left + box.right) / 2, dy: y - (box.top + box.bottom) / 2 }))
    .filter(({ box, dx, dy }) => Math.abs(dx) < box.width / 2 + reach && Math.abs(dy) < box.height / 2 + reach)
    .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy))[0]?.own;
}

const tip = document.getElementById("tip");
document.addEventListener("pointermove", (event) => {
  const own = markAt(event);
  document.querySelector(".pointed")?.classList.remove("pointed");
  own?.classList.add("pointed");
  tip.hidden = !own;
  if (own) {
    tip.textContent = own.querySelector("title").textContent;
    tip.style.left = Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20) + "px";
    tip.style.top = event.clientY - 30 + "px";
  }
});
document.addEventListener("click", (event) => {
  const id = (markAt(event) ?? event.target.closest("td a")?.closest("tr"))?.dataset.cell;
  if (rows.has(id) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    tip.hidden = true;
    visit(id);
  }
});
addEventListener("popstate", () => open(location.hash));

if (card) {
  const back = () => rows.get(current).querySelector("a").focus();
  const step = (sibling) => {
    const id = rows.get(current)[sibling]?.dataset.cell;
    if (id !== undefined) {
      remember(addressOf(id));
      show(id);
    }
  };
  document.getElementById("previous").addEventListener("click", () => step("previousElementSibling"));
  document.getElementById("next").addEventListener("click", () => step("nextElementSibling"));
  document.getElementById("back").addEventListener("click", back);
  for (const part of [card, card.previousElementSibling]) {
    part.addEventListener("keydown", (event) => event.key === "Escape" && back());
  }
  rows.get(current).closest("table").addEventListener("sorted", count);
  lendMosaic();
  count();
  // The other figures mark no cell until the reader has chosen one.
  mark(card);
}
open(location.hash);
