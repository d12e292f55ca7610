// The legend above the panels, and the numbers beneath them.

import { clamp, html, same, setText, svg } from "./dom.js";
import { hasFormula } from "./formulas.js";
import { box, circle, paint } from "./shapes.js";

export function showLegend(parent, entries) {
  parent.replaceChildren();
  for (const looks of entries) {
    const entry = html("span", "", parent);
    const key = svg("svg", entry, { viewBox: "0 0 26 14", "aria-hidden": true });
    const d = looks.kind === "Points" ? circle(13, 7, 4) : looks.fill ? box(7, 1, 19, 13) : "M0,7H26";
    paint(svg("path", key, { d }), looks, 1);
    entry.append(looks.name);
  }
}

/** Each kind makes its element, and says how to draw whatever in it is a formula. */
const KINDS = {
  Reading({ label, text, remark, level, signed, colour, wide }, state) {
    const element = html("div", wide ? "lsq-reading lsq-wide" : "lsq-reading");
    element.classList.toggle("lsq-live", hasFormula(text));
    element.style.setProperty("--lsq-own", `var(--lsq-${colour})`);
    html("div", "lsq-label", element, label);
    const line = html("div", "", element);
    const number = html("span", "lsq-number", line);
    html("span", "lsq-remark", line, remark);
    const bar = level && html("div", "", html("div", signed ? "lsq-gauge lsq-signed" : "lsq-gauge", element));
    const draw = () => {
      setText(number, state.text(text));
      if (bar) bar.style.transform = `scaleX(${clamp(state.get(level)[0], -1, 1)})`;
    };
    return { element, draw };
  },

  Note({ text, problem, code }) {
    return { element: html(code ? "pre" : "div", problem ? "lsq-note lsq-problem" : "lsq-note", null, text) };
  },

  Table({ rows }) {
    const element = html("table");
    rows.forEach((cells, i) => {
      const row = html("tr", "", element);
      cells.forEach((text, j) => {
        const cell = html((i && j) || !text ? "td" : "th", "", row, text);
        if (cell.tagName === "TH") cell.scope = i ? "row" : "col";
      });
    });
    return { element };
  },
};

export class Readouts {
  constructor(parent, state) {
    Object.assign(this, { state, element: html("div", "lsq-readouts", parent), shown: [] });
  }

  describe() {
    const specs = this.state.parts.readouts;
    for (const { element } of this.shown.splice(specs.length)) element.remove();
    specs.forEach((spec, i) => {
      const old = this.shown[i];
      if (same(old?.spec, spec)) return;
      this.shown[i] = { spec, ...KINDS[spec.kind](spec, this.state) };
      this.element.insertBefore(this.shown[i].element, old?.element ?? null);
      old?.element.remove();
    });
  }

  draw() {
    for (const { draw } of this.shown) draw?.();
  }
}
