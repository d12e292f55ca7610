// A whole picture, controls included. It knows nothing of its host, which does only this:
//
//   const picture = new Picture(parent, send, advice); // `send` takes a message to Python
//   picture.receive(parts); // at first, and whenever Python's picture changes
//   picture.without(note, steady); // while Python has yet to come, until the next `receive`
//   picture.stop(); // if it learns that Python has gone; `advice` says how to bring it back
//   picture.remove();

import { Controls } from "./controls.js";
import { html, same, setAttributes, setText } from "./dom.js";
import { PanelView } from "./panel.js";
import { Readouts, showLegend } from "./readouts.js";
import { State } from "./state.js";

const PAUSE = 500; // ms of quiet before a screen reader hears the numbers

export class Picture {
  constructor(parent, send, advice) {
    this.state = new State(send, () => (this.request ??= requestAnimationFrame(() => this.draw())));
    Object.assign(this, { advice, panels: [], shown: {} });
    this.root = setAttributes(html("div", "lsq tex2jax_ignore mathjax_ignore", parent), { role: "group" });
    this.legend = html("div", "lsq-legend", this.root);
    this.row = html("div", "lsq-row", this.root);
    this.readouts = new Readouts(this.root, this.state);
    this.spoken = setAttributes(html("div", "lsq-spoken", this.root), { "aria-live": "polite" });
    this.controls = new Controls(this.root, this.state);
    this.stale = setAttributes(html("div", "lsq-stale", this.root), { role: "status" });
    // A notebook would take letters, arrows and Enter as commands, such as to delete this cell.
    this.root.addEventListener("keydown", (event) => {
      const { ctrlKey, metaKey, shiftKey, key } = event;
      if (!(ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter"))) event.stopPropagation();
    });
    this.observer = new ResizeObserver(() => this.holdHeight());
    this.observer.observe(this.readouts.element);
  }

  receive(parts) {
    if (this.absence) this.without("", []);
    this.state.receive(parts);
    this.describe();
  }

  /** `note` says why there is no Python. `steady` names the marks and readouts that no move alters. */
  without(note, steady) {
    this.absence = note;
    const mark = (prefix) => ({ element }, i) => element.classList.toggle("lsq-steady", steady.includes(`${prefix}.${i}`));
    this.panels.forEach(({ shapes }, i) => shapes.forEach(mark(i)));
    this.readouts.shown.forEach(mark("readouts"));
    this.warn();
  }

  stop() {
    this.state.stop();
    this.describe();
  }

  remove() {
    cancelAnimationFrame(this.request);
    clearTimeout(this.speaking);
    this.observer.disconnect();
    this.state.remove();
    for (const panel of this.panels) panel.remove();
    this.root.remove();
  }

  /** At most once a frame. Python hears of a move only once that frame has been painted. */
  draw() {
    this.request = null;
    for (const part of [...this.panels, this.readouts, this.controls]) part.draw();
    this.warn();
    setTimeout(() => this.state.flush());
  }

  describe() {
    const specs = this.state.parts.panels;
    for (const panel of this.panels.splice(specs.length)) panel.remove();
    specs.forEach((spec, i) => {
      this.panels[i] ??= new PanelView(this.row, this.state, i);
      this.panels[i].describe(spec);
    });
    this.readouts.describe();
    this.controls.describe();
    this.whenNew("description", (text) => this.root.setAttribute("aria-label", text));
    this.whenNew("legend", (entries) => showLegend(this.legend, entries));
    this.whenNew("spoken", (text, first) => {
      clearTimeout(this.speaking);
      if (!first) this.speaking = setTimeout(() => (this.spoken.textContent = text), PAUSE);
    });
  }

  whenNew(key, show) {
    const [old, part] = [this.shown[key], this.state.parts[key]];
    this.shown[key] = part;
    if (!same(old, part)) show(part, old === undefined);
  }

  warn() {
    const { isBusy, isLate, isStopped } = this.state;
    const faded = "so what is faded may be out of date.";
    let message = isLate ? `Waiting for Python, ${faded} If it has stopped, ${this.advice}` : "";
    if (isStopped) message = `Python has stopped, ${faded} To carry on, ${this.advice}`;
    setText(this.stale, this.absence || message);
    this.root.classList.toggle("lsq-is-stale", this.absence ? isBusy : Boolean(message));
    setAttributes(this.readouts.element, { "aria-busy": isBusy && !message && !this.absence });
  }

  /** The readouts never shrink at one width, so the sliders beneath do not jump under the hand. */
  holdHeight() {
    const { clientWidth, offsetHeight } = this.readouts.element;
    this.tallest = Math.max(clientWidth === this.width ? this.tallest : 0, offsetHeight);
    this.width = clientWidth;
    this.spoken.style.marginTop = `${this.tallest - offsetHeight}px`;
  }
}
