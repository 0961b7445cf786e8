// Each card is a line of gzipped markup in base64, so that a page of many cells opens at once.
const card = document.getElementById("card");
if (card) {
  const packed = document.getElementById("cards").textContent.split("\n");
  const link = () => document.querySelector(`a[href="#card-${card.dataset.row}"]`);
  const show = async (row) => {
    link().removeAttribute("aria-current");
    card.dataset.row = row;
    link().setAttribute("aria-current", "true");
    const bytes = Uint8Array.from(atob(packed[row]), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const markup = await new Response(stream).text();
    if (card.dataset.row === row) {
      card.innerHTML = markup;
      card.dispatchEvent(new Event("shown"));
    }
  };
  const open = async (address) => {
    const row = /^#card-(0|[1-9]\d*)$/.exec(address)?.[1];
    if (row in packed) {
      await show(row);
      card.focus({ preventScroll: true });
      card.previousElementSibling.scrollIntoView();
    }
  };
  const step = (sibling) => {
    const other = link().closest("tr")[sibling]?.querySelector("a");
    if (other) {
      history.replaceState(null, "", other.hash);
      show(other.hash.slice("#card-".length));
    }
  };
  link().setAttribute("aria-current", "true");
  link().closest("table").addEventListener("click", (event) => open(event.target.hash));
  addEventListener("popstate", () => open(location.hash));
  document.getElementById("previous").addEventListener("click", () => step("previousElementSibling"));
  document.getElementById("next").addEventListener("click", () => step("nextElementSibling"));
  document.getElementById("back").addEventListener("click", () => link().focus());
  for (const part of [card, card.previousElementSibling]) {
    part.addEventListener("keydown", (event) => event.key === "Escape" && link().focus());
  }
  open(location.hash);
}
