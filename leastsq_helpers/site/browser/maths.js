// Sphinx leaves each formula as TeX between \( and \), or \[ and \].

export function setFormulas() {
  for (const element of document.querySelectorAll(".math")) {
    const displayMode = element.tagName === "DIV";
    globalThis.katex?.render(element.textContent.trim().slice(2, -2), element, { displayMode, throwOnError: false });
  }
}
