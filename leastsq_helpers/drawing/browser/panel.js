// One panel: its axes, and its marks in order.

import { clamp, html, same, svg } from "./dom.js";
import { Input } from "./input.js";
import { Shape } from "./shapes.js";

const NORMAL_TYPE = 14; // px. Marks grow with the type, as in presentation mode.
const RIGHT_MARGIN = 0.9; // em, as in the style sheet

/** Between data and pixels, in float64, so that an axis far from zero loses nothing. */
function scale({ low, high }, length, unitsAPixel, flipped) {
  const middle = (low + high) / 2;
  const rate = (flipped ? -1 : 1) * (unitsAPixel ?? (high - low) / length);
  return {
    pixel: (value) => length / 2 + (value - middle) / rate,
    value: (pixel) => middle + (pixel - length / 2) * rate,
  };
}

export class PanelView {
  constructor(parent, state, index) {
    Object.assign(this, { state, index, shapes: [] });
    this.element = html("div", "lsq-panel", parent);
    for (const name of ["title", "yLabel", "yTicks", "plot", "xTicks", "xLabel", "keys"]) {
      this[name] = html("div", `lsq-${name}`, this.element);
    }
    this.grid = svg("svg", this.plot, { class: "lsq-grid", "aria-hidden": true });
    for (const ticks of [this.xTicks, this.yTicks]) ticks.setAttribute("aria-hidden", true);
    this.input = new Input(this, state);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.frame = null;
      this.draw();
    });
    this.observer.observe(this.plot);
  }

  remove() {
    this.observer.disconnect();
    this.element.remove();
  }

  /** Takes Python's latest description, keeping the marks that have not changed. */
  describe(spec) {
    if (!same(spec, this.spec)) {
      this.spec = spec;
      this.frame = null;
      this.element.style.setProperty("--lsq-share", spec.share);
      this.element.classList.toggle("lsq-bare", !spec.x.ticks.length && !spec.y.ticks.length);
      this.element.classList.toggle("lsq-clickable", spec.clickable);
      this.title.textContent = spec.title;
      this.xLabel.textContent = spec.x.label;
      this.yLabel.textContent = spec.y.label;
      this.yTicks.style.width = `${Math.max(0, ...spec.y.ticks.map(([, text]) => text.length)) + 1}ch`;
    }
    for (const shape of this.shapes.splice(spec.marks)) shape.element.remove();
    for (let slot = 0; slot < spec.marks; slot++) {
      const [old, mark] = [this.shapes[slot], this.state.parts[`${this.index}.${slot}`]];
      if (same(old?.spec, mark)) continue;
      this.shapes[slot] = new Shape(this.state, mark);
      (this.shapes[slot - 1]?.element ?? this.grid).after(this.shapes[slot].element);
      old?.element.remove();
    }
    this.draw();
  }

  draw() {
    if (!this.size?.width || !this.size.height) return;
    if (!this.frame) this.drawAxes();
    for (const shape of this.shapes) shape.draw(this.frame);
    this.input.placeKnobs();
  }

  drawAxes() {
    const { width, height } = this.size;
    const { spec } = this;
    const type = parseFloat(getComputedStyle(this.plot).fontSize);
    const rates = [(spec.x.high - spec.x.low) / width, (spec.y.high - spec.y.low) / height];
    const shared = spec.equal ? Math.max(...rates) : null;
    const [x, y] = [scale(spec.x, width, shared, false), scale(spec.y, height, shared, true)];
    this.frame = {
      x, y, width, height,
      zoom: type / NORMAL_TYPE,
      inside: (across, down) => [clamp(across, 0, width), clamp(down, 0, height)],
      data: (across, down) => [x.value(across), y.value(down)],
    };

    const lines = [
      ...spec.x.ticks.map(([at]) => `M${x.pixel(at)},0v${height}`),
      ...spec.y.ticks.map(([at]) => `M0,${y.pixel(at)}h${width}`),
    ];
    this.grid.replaceChildren();
    svg("path", this.grid, { d: lines.join("") });

    const needed = spec.x.ticks.reduce((sum, [, text]) => sum + (text.length + 1.5) * 0.5 * type, 0);
    const every = Math.ceil(needed / width);
    this.xTicks.replaceChildren();
    this.yTicks.replaceChildren();
    spec.x.ticks.forEach(([at, text], k) => {
      const fits = x.pixel(at) + text.length * 0.3 * type < width + RIGHT_MARGIN * type;
      if (fits && k % every === 0) html("span", "", this.xTicks, text).style.left = `${x.pixel(at)}px`;
    });
    for (const [at, text] of spec.y.ticks) html("span", "", this.yTicks, text).style.top = `${y.pixel(at)}px`;
  }
}
