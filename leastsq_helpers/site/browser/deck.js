// A lesson's slides.

import { setFormulas } from "./maths.js";
import { showPictures } from "./pictures.js";

const { Reveal } = globalThis;
const SMALLEST = 0.6; // of the usual type

/** Makes the words of the slide on show as large as will fit. */
function fit() {
  const words = Reveal.getCurrentSlide().querySelector(".words");
  const spills = () => words.scrollHeight > words.clientHeight || words.scrollWidth > words.clientWidth;
  let size = 1;
  do words.style.setProperty("--fit", size);
  while (spills() && (size -= 0.025) >= SMALLEST);
}

// A presenter's remote sends Page Up and Page Down, or arrows. A slider that has the focus would
// take them for itself, so it is never given the first two, and it loses the focus after a drag.
addEventListener(
  "keydown",
  (event) => {
    const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
    if (!turn || !event.target.closest(".lsq")) return;
    event.preventDefault();
    event.target.blur();
    turn();
  },
  { capture: true },
);
addEventListener("pointerup", () => {
  setTimeout(() => document.activeElement.matches(".lsq :not([role=spinbutton])") && document.activeElement.blur());
});
// So does a box, once its number has been entered.
addEventListener("keyup", ({ key, target }) => {
  if (key === "Escape" || (key === "Enter" && target.matches("[role=spinbutton]:valid"))) target.blur();
});

setFormulas();
for (const title of document.querySelectorAll(".title")) Object.assign(title, { role: "heading", ariaLevel: 1 });
for (const picture of document.querySelectorAll(".picture")) picture.dataset.preventSwipe = "";
await Reveal.initialize({
  disableLayout: true, // deck.css sizes the slides. Scaling them would put the hand and the line apart.
  display: "grid",
  hash: true,
  help: false,
  fragmentInURL: true,
  overview: false,
  scrollActivationWidth: null,
  slideNumber: "c/t",
  transition: "none",
});
showPictures();
for (const change of ["slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(change, fit);
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
fit();
