// Draws one mark, in an SVG of its own, from coordinates in pixels.

import { clamp, same, setAttributes, svg } from "./dom.js";
import { countOf, hasFormula, item } from "./formulas.js";

export const RING = 8; // px of radius, at normal type size
const MOST_RINGS = 60;
const CROWD = 300;
const LABEL_OFFSETS = { // em
  above: [0, -0.6], below: [0, 1.3], left: [-0.8, 0.35], right: [0.8, 0.35], on: [0, 0.35],
};
const whole = (pixels) => Math.round(clamp(pixels, -1e6, 1e6));
const tenths = (pixels) => whole(pixels * 10) / 10;

export const circle = (x, y, r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;

// Every box runs clockwise, so that overlaps do not cancel.
export function box(x0, y0, x1, y1) {
  const [left, top] = [Math.min(x0, x1), Math.min(y0, y1)];
  return `M${left},${top}H${Math.max(x0, x1)}V${Math.max(y0, y1)}H${left}z`;
}

/** A dot; or, for a point outside the frame, an arrowhead at the edge that points to it. */
function point([x, y, radius], frame) {
  const [[left, top], size] = [frame.inside(x, y), tenths(radius * frame.zoom)];
  if (Math.abs(x - left) + Math.abs(y - top) < 1) return circle(x, y, size);
  const long = 2 * Math.max(size, 2.5);
  const [dx, dy] = y === top ? [Math.sign(x - left) * long, 0] : [0, Math.sign(y - top) * long];
  return `M${left + dx / 2},${top + dy / 2}l${-dx - 0.7 * dy},${0.7 * dx - dy}l${1.4 * dy},${-1.4 * dx}z`;
}

const join = ([x, y], _, joined) => `${joined ? "L" : "M"}${x},${y}`;

/** For each kind of mark, the path of one item. */
const OUTLINES = {
  Points: point,
  Handles: ([x, y], frame) => circle(...frame.inside(x, y), tenths(RING * frame.zoom)),
  Segments: ([x0, y0, x1, y1]) => `M${x0},${y0}L${x1},${y1}`,
  Boxes: (corners) => box(...corners),
  Squares: ([x, y0, y1], frame) =>
    box(x, y0, tenths(x + Math.abs(y1 - y0) * (x <= frame.width / 2 + 0.1 ? 1 : -1)), y1),
  Curve: join,
  Area: join,
};

export function paint(element, looks, zoom) {
  const colour = `var(--lsq-${looks.colour})`;
  Object.assign(element.style, {
    fill: looks.fill ? colour : "none",
    fillOpacity: looks.fill,
    stroke: looks.width ? colour : "none",
    strokeOpacity: looks.opacity,
    strokeWidth: looks.width * zoom,
    strokeDasharray: looks.dash.map((length) => length * looks.width * zoom).join(" "),
  });
  return element;
}

export class Shape {
  constructor(state, spec) {
    Object.assign(this, { state, spec });
    this.element = setAttributes(svg("svg"), { class: `lsq-${spec.kind}`, "aria-hidden": true });
    const needsNoPython = spec.texts?.some(hasFormula) ?? spec.places.some(([, key]) => state.isLive(key));
    this.element.classList.toggle("lsq-live", needsNoPython);
    if (spec.name) this.element.dataset.name = spec.name;
  }

  /** Works out `data` and `pixels`, each a list of coordinate arrays, and draws if they are new. */
  draw(frame) {
    const data = this.spec.places.map(([, key]) => this.state.get(key));
    const texts = this.spec.texts?.map((text) => this.state.text(text));
    if (frame === this.frame && data.every((array, k) => array === this.data[k]) && same(texts, this.texts)) return;
    Object.assign(this, { frame, data, texts });
    this.count = countOf(this.data);
    const { kind } = this.spec;
    // In a crowd, whole pixels look the same and are much quicker to write and to paint.
    this.crowded = this.count > CROWD && OUTLINES[kind] !== join;
    const round = this.crowded ? whole : tenths;
    this.pixels = this.data.map((array, k) => {
      const scale = frame[this.spec.places[k][0]];
      if (!scale) return array;
      const pixels = new Array(array.length);
      for (let i = 0; i < array.length; i++) pixels[i] = round(scale.pixel(array[i]));
      return pixels;
    });
    if (kind === "Labels") this.write(frame);
    else if (kind in OUTLINES && (kind !== "Handles" || this.count <= MOST_RINGS)) this.trace(frame);
  }

  at(i) {
    return this.pixels.map((array) => item(array, i));
  }

  trace(frame) {
    const outline = OUTLINES[this.spec.kind];
    let [path, joined] = ["", false];
    const at = [];
    for (let i = 0; i < this.count; i++) {
      let drawn = true;
      for (let k = 0; k < this.pixels.length && drawn; k++) {
        at[k] = item(this.pixels[k], i);
        drawn = !Number.isNaN(at[k]);
      }
      if (drawn) path += outline(at, frame, joined);
      joined = drawn;
    }
    if (this.zoom !== frame.zoom) {
      this.zoom = frame.zoom;
      this.path ??= svg("path", this.element);
      if (this.spec.kind !== "Handles") paint(this.path, this.spec, frame.zoom);
      this.element.classList.toggle("lsq-crowd", this.crowded);
    }
    this.path.setAttribute("d", path);
  }

  write(frame) {
    const { side, colour } = this.spec;
    const [dx, dy] = LABEL_OFFSETS[side];
    const anchor = { left: "end", right: "start" }[side] ?? "middle";
    this.element.replaceChildren();
    this.element.style.fill = `var(--lsq-${colour})`;
    this.texts.forEach((text, i) => {
      const [x, y] = this.at(i);
      if (!(x >= 0 && x <= frame.width && y >= 0 && y <= frame.height)) return;
      const attributes = { x, y, dx: `${dx}em`, dy: `${dy}em`, "text-anchor": anchor };
      svg("text", this.element, attributes).textContent = text;
    });
  }
}
