// Cards and figures' numbers are gzipped and in base64, so that a page of many cells stays small.
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const svgOf = (figure) => new XMLSerializer().serializeToString(figure.querySelector("svg"));

// At three times its size, for sharp print.
async function pngOf(figure) {
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(svgOf(figure));
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

async function save(figure, format) {
  const content = await { svg: svgOf, png: pngOf, csv: () => unpack(figure.dataset.numbers) }[format](figure);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `${figure.dataset.name}.${format}`;
  link.click();
}

document.addEventListener("click", ({ target }) => {
  const figure = target.closest("figure");
  if (target.matches("figure .enlarge")) {
    target.ariaPressed = figure.classList.toggle("enlarged");
    figure.scrollIntoView({ block: "nearest" });
  } else if (target.matches("figure .save")) {
    save(figure, target.value);
  }
});
