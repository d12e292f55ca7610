// A page to read.

import { setFormulas } from "./maths.js";
import { showPictures } from "./pictures.js";
import { HERE } from "./settings.js";

const PAPER = 680; // px, the width that A4 and Letter both have room for
const all = (selector) => [...document.querySelectorAll(selector)];

async function downloadForColab(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return alert("The notebook could not be fetched. Are you online?");
  const text = (await response.text()).replaceAll(HERE, new URL("../../", import.meta.url).href);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
}

function unfoldAll(button) {
  const open = button.textContent === "Unfold all";
  for (const details of all("article details")) details.open = open;
  button.textContent = open ? "Fold all" : "Unfold all";
}

/** Sphinx marks it, a moment after the page has loaded. */
function goToSearchedWord() {
  const word = all("article .highlighted").find((each) => !each.closest("details, .picture"));
  if (!location.hash) word?.scrollIntoView({ block: "center" });
}

/** Nothing is redrawn for paper, so each picture keeps its size on the screen, and is scaled to fit. */
function holdSizes() {
  for (const picture of all(".picture")) {
    const sizes = { width: `${picture.offsetWidth}px`, height: `${picture.querySelector(".lsq-plot").offsetHeight}px` };
    for (const [name, size] of Object.entries(sizes)) picture.style.setProperty(`--held-${name}`, size);
    picture.style.setProperty("--to-fit", Math.min(1, PAPER / picture.offsetWidth));
  }
}

showPictures();
setFormulas();
for (const button of all("[data-colab]")) button.onclick = () => downloadForColab(button.dataset.colab);
for (const button of all(".unfold")) button.onclick = () => unfoldAll(button);
// What may scroll sideways must be within a keyboard's reach.
for (const element of all("article :is(.highlight pre, .math-wrapper, .table-wrapper)")) element.tabIndex = 0;
for (const side of all("aside")) side.ariaLabel = side.matches(".toc-drawer") ? "On this page" : "Lessons";
addEventListener("load", () => setTimeout(goToSearchedWord, 100));
addEventListener("beforeprint", holdSizes);
