// The sliders and buttons beneath the picture: the browser's own, each with its label.

import { clamp, html, same, setAttributes } from "./dom.js";
import { onStep } from "./grasp.js";

/** The browser's own number box drops what it does not expect, and so reads −1 as 1 and 1,5 as 15. */
class NumberBox {
  constructor(parent, state, spec) {
    const element = setAttributes(html("input", "", parent), { role: "spinbutton", "aria-label": `${spec.label}, as a number` });
    Object.assign(this, { state, spec, element });
    element.addEventListener("input", () => {
      this.isTyping = true;
      element.setCustomValidity("");
    });
    element.addEventListener("blur", () => this.enter());
    element.addEventListener("keydown", (event) => this.key(event));
  }

  get typed() {
    const text = this.element.value.trim().replace(/[−–]/g, "-");
    return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
  }

  /** Moves to a value, or as near to it as is allowed. */
  set(value) {
    const { key, whole } = this.spec;
    const [low, high] = this.state.parts[key].limits;
    this.state.move(key, 0, clamp(whole ? Math.round(value) : value, low, high));
  }

  enter() {
    if (this.isTyping && !Number.isNaN(this.typed)) this.set(this.typed);
    this.isTyping = false;
    this.element.setCustomValidity("");
    this.draw();
  }

  key(event) {
    const [low, high, step] = this.state.parts[this.spec.key].limits;
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Enter" && !(low <= this.typed && this.typed <= high) && this.isTyping) {
      this.element.setCustomValidity(`Type a number from ${low} to ${high}, with no commas.`);
      this.element.reportValidity();
    } else if (event.key === "Enter" || way) this.enter();
    if (!way) return;
    event.preventDefault();
    this.set(onStep(this.state.get(this.spec.key)[0] + way * step, step));
  }

  draw() {
    const { state, spec, element } = this;
    const text = state.text(spec.text).replaceAll("−", "-").replaceAll(",", "");
    if (this.isTyping || element.value === text) return;
    element.value = text;
    element.setAttribute("aria-valuenow", text);
    element.style.width = `${Math.max(6, text.length + 0.5, parseFloat(element.style.width) || 0)}ch`;
  }
}

class Slider {
  constructor(parent, state, spec) {
    const row = html("div", "lsq-slider", parent);
    const label = html("label", "", row, spec.label);
    const range = setAttributes(html("input", "", label), { type: "range", "aria-label": spec.label });
    range.addEventListener("input", () => state.move(spec.key, 0, range.valueAsNumber));
    Object.assign(this, { state, spec, range, box: spec.text && new NumberBox(row, state, spec) });
  }

  draw() {
    const { state, spec, range } = this;
    const [[min, max, step], [value]] = [state.parts[spec.key].limits, state.get(spec.key)];
    setAttributes(range, { min, max, step });
    if (range.valueAsNumber !== value) range.value = value;
    this.box?.draw();
  }
}

export class Controls {
  constructor(parent, state) {
    Object.assign(this, { state, element: html("div", "lsq-controls", parent) });
  }

  /** Makes them anew only if their words have changed, so that the focus stays where it is. */
  describe() {
    const { sliders, controls } = this.state.parts;
    const words = [sliders, controls.map(({ label, faces }) => [label, faces.map(([text]) => text)])];
    if (!same(words, this.words)) this.build(sliders, controls);
    this.words = words;
    controls.forEach(({ faces }, i) =>
      faces.forEach(([, pressed, enabled], j) => {
        const button = this.buttons[i][j];
        if (pressed !== null) setAttributes(button, { "aria-pressed": pressed });
        button.toggleAttribute("disabled", !enabled || this.state.isStopped);
      }),
    );
  }

  build(sliders, controls) {
    this.element.replaceChildren();
    this.sliders = sliders.map((spec) => new Slider(this.element, this.state, spec));
    if (!controls.length) return;
    const row = html("div", "lsq-buttons", this.element);
    this.buttons = controls.map(({ label, faces }, i) => {
      const group = html("div", "lsq-group", row);
      if (label) html("span", "", setAttributes(group, { role: "group", "aria-label": label }), label);
      return faces.map(([text], j) => {
        const button = setAttributes(html("button", "", group, text), { type: "button" });
        button.addEventListener("click", () => this.state.act("press", i, j));
        return button;
      });
    });
  }

  draw() {
    for (const slider of this.sliders) slider.draw();
  }
}
