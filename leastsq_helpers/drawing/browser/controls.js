// The sliders and buttons beneath the picture: the browser's own, each with its label.

import { clamp, html, same, setAttributes } from "./dom.js";
import { onStep } from "./grasp.js";

class Slider {
  constructor(parent, state, spec) {
    Object.assign(this, { state, spec });
    const row = html("div", "lsq-slider", parent);
    const label = html("label", "", row);
    html("span", "", label, spec.label);
    this.range = setAttributes(html("input", "", label), { type: "range", "aria-label": spec.label });
    this.range.addEventListener("input", () => state.move(spec.key, 0, this.range.valueAsNumber));
    if (!spec.text) return;

    const box = (this.box = html("input", "", row));
    setAttributes(box, { type: "number", step: spec.whole ? 1 : "any", "aria-label": `${spec.label}, as a number` });
    box.required = true;
    box.addEventListener("input", () => (this.isTyping = true));
    box.addEventListener("blur", () => this.enter());
    box.addEventListener("keydown", (event) => {
      const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (event.key === "Enter" && box.reportValidity()) this.enter();
      if (!way) return;
      event.preventDefault();
      this.enter();
      const [low, high, step] = state.parts[spec.key].limits;
      state.move(spec.key, 0, clamp(onStep(state.get(spec.key)[0] + way * step, step), low, high));
    });
  }

  /** Takes exactly what was typed, or the limit that it went past. */
  enter() {
    const { state, spec, box } = this;
    if (this.isTyping && box.value) {
      const [low, high] = state.parts[spec.key].limits;
      state.move(spec.key, 0, clamp(spec.whole ? Math.round(box.valueAsNumber) : box.valueAsNumber, low, high));
    }
    this.isTyping = false;
    this.draw();
  }

  draw() {
    const { state, spec, range, box } = this;
    const [[min, max, step], [value]] = [state.parts[spec.key].limits, state.get(spec.key)];
    setAttributes(range, { min, max, step });
    if (range.valueAsNumber !== value) range.value = value;
    if (!box || this.isTyping) return;
    setAttributes(box, { min, max });
    const text = state.text(spec.text).replaceAll("−", "-").replaceAll(",", "");
    if (box.value !== text) box.value = text;
    const width = `${Math.max(6, text.length + 0.5, parseFloat(box.style.width) || 0)}ch`;
    if (box.style.width !== width) box.style.width = width;
  }
}

export class Controls {
  constructor(parent, state) {
    Object.assign(this, { state, element: html("div", "lsq-controls", parent) });
    // A notebook would take arrows, digits and Enter as its own commands.
    this.element.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey || event.key === "Escape" || (event.shiftKey && event.key === "Enter");
      if (!isCommand) event.stopPropagation();
    });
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
