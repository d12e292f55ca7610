// One handle, taken hold of: how the variables follow it from where they then stood.

import { clamp } from "./dom.js";
import { item } from "./formulas.js";

export class Grasp {
  constructor(state, { across, up }, index) {
    const read = ([key, rate]) => {
      const i = state.get(key).length === 1 ? 0 : index;
      const [low, high, step] = state.parts[key].limits;
      return { key, i, low, high, step, start: state.get(key)[i], rate: item(state.get(rate), index) };
    };
    Object.assign(this, { state, across: across.map(read), up: up.map(read) });
  }

  /** To (right, up) from where it was, in data units. */
  move(right, up) {
    this.#shift(this.across, right);
    this.#shift(this.up, up);
  }

  /** The shortest move, "across" or "up", that changes anything; 0 if it cannot go that way. */
  stride(way) {
    const [first] = this[way];
    return first ? Math.abs(first.step / first.rate) : 0;
  }

  /** By about `distance`, keeping the variables within their limits and on their steps. */
  #shift(variables, distance) {
    for (const { low, high, start, rate } of variables.filter(({ rate }) => rate)) {
      const reach = [(low - start) / rate, (high - start) / rate];
      distance = clamp(distance, Math.min(...reach), Math.max(...reach));
    }
    variables.forEach(({ key, i, low, high, step, start, rate }, k) => {
      const value = clamp(onStep(start + rate * distance, step), low, high);
      if (k === 0) distance = (value - start) / rate;
      this.state.move(key, i, value);
    });
  }
}

export const onStep = (value, step) => Number((Math.round(value / step) * step).toPrecision(15));
