// Pointer, touch and keyboard on one panel.

import { clamp, html, same, setAttributes } from "./dom.js";
import { item } from "./formulas.js";
import { Grasp } from "./grasp.js";
import { RING } from "./shapes.js";

const DOUBLE = 500; // ms between the taps of a pair
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const isNear = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0) < 5;

function distanceToSegment([x, y], [x0, y0, x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1);
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

export class Input {
  constructor(panel, state) {
    Object.assign(this, { panel, state, knobs: new Map(), drag: null });
    const on = (type, handler) => panel.element.addEventListener(type, handler, { passive: false });
    on("pointerdown", (event) => this.press(event));
    on("pointermove", (event) => this.follow(event));
    on("lostpointercapture", ({ pointerId }) => pointerId === this.drag?.id && (this.drag = null));
    on("pointerup", (event) => this.tap(event));
    // A finger on a handle drags it; anywhere else it scrolls the page.
    on("touchmove", (event) => this.drag && !this.drag.scrolls && event.preventDefault());
  }

  pointer(event) {
    const { left, top } = this.panel.plot.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** The nearest handle within `reach`, or failing that a grip, or the backdrop. */
  find(event, reach = event.pointerType === "touch" ? 24 : 14) {
    const { frame, shapes } = this.panel;
    if (!frame) return null;
    const [x, y] = this.pointer(event);
    let [nearest, found] = [reach * frame.zoom, null];
    shapes.forEach((shape, slot) => {
      for (let index = 0; shape.spec.kind === "Handles" && index < shape.count; index++) {
        const shown = frame.inside(...shape.at(index));
        const distance = Math.hypot(shown[0] - x, shown[1] - y);
        if (distance <= nearest) [nearest, found] = [distance, { shape, slot, index, shown }];
      }
    });
    if (found || !same(frame.inside(x, y), [x, y])) return found;
    const near = (s) => s.spec.kind === "Grip" && distanceToSegment([x, y], s.at(0)) < 0.7 * nearest;
    const grip = shapes.find(near) ?? shapes.find((s) => s.spec.kind === "Backdrop");
    return grip && { shape: grip, index: 0, shown: [x, y] };
  }

  press(event) {
    if (event.button !== 0 || this.drag) return;
    const { frame, element } = this.panel;
    const [[x, y], found] = [this.pointer(event), this.find(event)];
    this.pressed = [x, y]; // until it is too far from there to be a tap
    if (!found) return;
    const { shape, slot, index, shown } = found;
    this.drag = {
      id: event.pointerId,
      grasp: new Grasp(this.state, shape.spec, index),
      offset: [shown[0] - x, shown[1] - y],
      from: shape.spec.kind === "Handles" ? shape.data.map((a) => item(a, index)) : frame.data(x, y),
      scrolls: shape.spec.kind === "Backdrop" && event.pointerType === "touch",
    };
    element.setPointerCapture(event.pointerId);
    event.preventDefault();
    const knob = this.knobs.get(slot);
    if (!knob) return;
    knob.index = index;
    this.placeKnobs();
    knob.element.focus({ preventScroll: true, focusVisible: false });
  }

  follow(event) {
    const { frame, element, spec } = this.panel;
    const [x, y] = this.pointer(event);
    if (this.pressed && !isNear([x, y], this.pressed)) this.pressed = null;
    if (!this.drag) element.style.cursor = this.find(event) ? "grab" : "";
    if (!frame || event.pointerId !== this.drag?.id || (spec.clickable && this.pressed)) return;
    const { grasp, offset, from, scrolls } = this.drag;
    const to = frame.data(x + offset[0], y + offset[1]);
    grasp.move(to[0] - from[0], scrolls ? 0 : to[1] - from[1]);
  }

  /** A tap off the rings is a click. Two together on a ring remove it, unless the first made it. */
  tap(event) {
    const { frame, spec } = this.panel;
    const [at, last] = [this.pressed, this.lastTap];
    this.pressed = null;
    if (!at || !frame) return;
    const ring = this.find(event, RING);
    const isSecond = last && event.timeStamp - last.time < DOUBLE && (isNear(at, last.at) || (ring && ring.index === last.ring?.index));
    this.lastTap = isSecond ? null : { at, ring, time: event.timeStamp };
    if (isSecond && last.ring) this.remove(last.ring);
    else if (!isSecond && !ring && spec.clickable) this.state.act("click", ...frame.data(...at));
  }

  remove({ shape, index }) {
    if (shape.spec.removable) this.state.act("remove", index);
  }

  /** Gives each set of handles one focusable element, which sits on the handle last chosen. */
  placeKnobs() {
    const { shapes, frame, spec } = this.panel;
    for (const [slot, knob] of this.knobs) {
      if (shapes[slot]?.spec.kind === "Handles" && shapes[slot].count) continue;
      knob.element.remove();
      this.knobs.delete(slot);
    }
    shapes.forEach((shape, slot) => {
      if (shape.spec.kind !== "Handles" || !shape.count) return;
      const knob = this.knobs.get(slot) ?? this.addKnob(slot);
      knob.index = Math.min(knob.index, shape.count - 1);
      const [x, y] = frame.inside(...shape.at(knob.index));
      const { label, across, up, removable } = shape.spec;
      const at = shape.data.map((array) => Number(item(array, knob.index).toPrecision(6)));
      const [axis, value] = up.length ? [spec.y, at[1]] : [spec.x, at[0]];
      const many = shape.count > 1;
      knob.element.style.transform = `translate(${x}px, ${y}px)`;
      setAttributes(knob.element, {
        "aria-label": many ? `${label} ${knob.index + 1} of ${shape.count}` : label,
        "aria-orientation": up.length ? "vertical" : "horizontal",
        "aria-valuemin": Math.min(axis.low, value),
        "aria-valuemax": Math.max(axis.high, value),
        "aria-valuenow": value,
        "aria-valuetext": across.length && up.length ? `${at[0]} across, ${at[1]} up` : value,
        "aria-description": [
          "Arrow keys move it, faster with Shift.",
          many ? " N and P pick the next and the previous." : "",
          removable ? " Delete removes it." : "",
        ].join(""),
      });
    });
  }

  addKnob(slot) {
    const element = html("div", "lsq-knob", this.panel.plot);
    const knob = { element: setAttributes(element, { role: "slider", tabindex: 0 }), index: 0 };
    element.addEventListener("focus", () => {
      if (element.matches(":focus-visible")) this.panel.keys.textContent = element.getAttribute("aria-description");
    });
    element.addEventListener("blur", () => (this.panel.keys.textContent = ""));
    element.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.key(event, slot, knob)) event.preventDefault();
    });
    this.knobs.set(slot, knob);
    return knob;
  }

  key({ key, shiftKey }, slot, knob) {
    const { shapes, spec } = this.panel;
    const shape = shapes[slot];
    const pick = { n: 1, p: -1 }[key.toLowerCase()];
    if (pick) {
      knob.index = (knob.index + pick + shape.count) % shape.count;
      this.placeKnobs();
    } else if (key === "Delete" || key === "Backspace") {
      this.remove({ shape, index: knob.index });
    } else if (ARROWS[key]) {
      const { across, up } = shape.spec;
      const [right, upward] = ARROWS[key];
      const ways = across.length && up.length ? [right, upward] : [right + upward, right + upward];
      const grasp = new Grasp(this.state, shape.spec, knob.index);
      const distance = (way, axis) => {
        const stride = grasp.stride(way);
        return stride && stride * Math.max(1, Math.round((axis.high - axis.low) / (shiftKey ? 15 : 150) / stride));
      };
      grasp.move(ways[0] * distance("across", spec.x), ways[1] * distance("up", spec.y));
    } else return false;
    return true;
  }
}
