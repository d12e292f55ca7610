// Sphinx leaves each formula as TeX between \( and \), or \[ and \].

/** A browser would break a line between a formula and the bracket or comma that touches it. */
function keepWithPunctuation(element) {
  const [before, after] = [element.previousSibling, element.nextSibling];
  if (/[(“]$/.test(before?.data ?? "")) element.prepend(before.splitText(before.length - 1));
  const marks = after?.data?.match(/^[).,:;?”]+/);
  if (marks) {
    after.splitText(marks[0].length);
    element.append(after);
  }
}

export function setFormulas() {
  for (const element of document.querySelectorAll(".math")) {
    const [displayMode, tex] = [element.tagName === "DIV", element.lastChild.textContent.trim().slice(2, -2)];
    globalThis.katex?.render(tex, element, { displayMode, throwOnError: false });
    if (!displayMode) keepWithPunctuation(element);
  }
}
