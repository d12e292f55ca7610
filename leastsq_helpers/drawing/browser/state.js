// The picture as it stands: Python's latest parts, overlaid with the moves that it has yet to answer.
// The other end of the conversation is `Explorable.answer`.

import { Formulas } from "./formulas.js";

const PATIENCE = 1500; // ms

export class State extends Formulas {
  isLate = false;
  isStopped = false;
  #unsent = new Map(); // The latest move of each item.
  #unanswered = [];
  #timer = null;

  /** `send` takes a message to Python, and `changed` is called when there is something to draw. */
  constructor(send, changed) {
    super();
    Object.assign(this, { send, changed });
  }

  get isBusy() {
    return this.#unsent.size + this.#unanswered.length > 0;
  }

  receive(parts) {
    this.load(parts);
    const answered = this.#unanswered.findIndex(({ id }) => id === parts.answers) + 1;
    if (answered) {
      this.#unanswered.splice(0, answered);
      this.isLate = false;
      this.#watch();
    }
    const variables = Object.keys(parts).filter((key) => key.startsWith("$"));
    const moves = [...this.#unanswered.flatMap(({ moves }) => moves), ...this.#unsent.values()];
    for (const key of variables) {
      const items = [...parts[key].items];
      for (const [moved, index, value] of moves) if (moved === key && index < items.length) items[index] = value;
      this.setVariable(key, items);
    }
    this.changed();
  }

  stop() {
    this.isStopped = true;
    this.changed();
  }

  move(key, index, value) {
    const items = this.get(key);
    if (index >= items.length || items[index] === value) return;
    this.setVariable(key, items.with(index, value));
    this.#unsent.set(`${key} ${index}`, [key, index, value]);
    this.changed();
  }

  /** A press or a click, which is never merged with another and so need not wait its turn. */
  act(...action) {
    this.#send(action);
    this.changed();
  }

  /** Sends the moves, unless others are on their way. So nothing queues, and the last one arrives. */
  flush() {
    if (this.#unsent.size && !this.#unanswered.length) this.#send(null);
  }

  #send(action) {
    if (this.isStopped) return;
    const message = { id: Math.random().toString(36), moves: [...this.#unsent.values()], action };
    this.#unsent.clear();
    this.#unanswered.push(message);
    if (this.#unanswered.length === 1) this.#watch();
    this.send(message);
  }

  /** While an answer is late, new moves are sent now and then, in case it was lost. */
  #watch() {
    clearInterval(this.#timer);
    if (!this.#unanswered.length) return;
    this.#timer = setInterval(() => {
      this.isLate = true;
      this.changed();
      if (this.#unsent.size) this.#send(null);
    }, PATIENCE);
  }

  remove() {
    if (this.#unsent.size) this.#send(null);
    clearInterval(this.#timer);
  }
}
