// Repeats the numpy of formulas.py. Every value is an array; one of length 1 is broadcast.

import { write } from "./digits.js";

const ITEM_BY_ITEM = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  power: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  negative: (a) => -a,
  absolute: Math.abs,
  sign: (a) => Math.sign(a) + 0, // Never −0.
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  log10: Math.log10,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  arctan: Math.atan,
  tanh: Math.tanh,
  minimum: (a, b) => Math.min(a, b),
  maximum: (a, b) => Math.max(a, b),
  less: (a, b) => a < b,
  less_equal: (a, b) => a <= b,
  greater: (a, b) => a > b,
  greater_equal: (a, b) => a >= b,
  equal: (a, b) => a === b,
  not_equal: (a, b) => a !== b,
  where: (test, a, b) => (test !== 0 ? a : b),
};

const fold = (operation, start) => (items) => [items.reduce(operation, start)];

const OVER_ALL_ITEMS = {
  sum: fold(ITEM_BY_ITEM.add, 0),
  prod: fold(ITEM_BY_ITEM.multiply, 1),
  min: fold(ITEM_BY_ITEM.minimum, Infinity),
  max: fold(ITEM_BY_ITEM.maximum, -Infinity),
  cumsum: (items) => {
    let total = 0;
    return items.map((each) => (total += each));
  },
  take: (items, [index]) => [items[index]],
};

export const item = (array, i) => array[array.length === 1 ? 0 : i];
export const hasFormula = (text) => text.some((piece) => typeof piece !== "string");
export const countOf = (arrays) => arrays.find((array) => array.length !== 1)?.length ?? 1;

function apply(name, operands) {
  if (name in OVER_ALL_ITEMS) return OVER_ALL_ITEMS[name](...operands);
  const [operation, [a, b = a, c = a]] = [ITEM_BY_ITEM[name], operands];
  const result = new Float64Array(countOf(operands));
  for (let i = 0; i < result.length; i++) result[i] = operation(item(a, i), item(b, i), item(c, i));
  return result;
}

function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

/** The values of the keys that wire.py describes. A value is the same array until it changes. */
export class Formulas {
  parts = {};
  #known = new Map();

  load(parts) {
    this.parts = parts;
    for (const key of this.#known.keys()) if (!(key in parts)) this.#known.delete(key);
  }

  setVariable(key, items) {
    const old = this.#known.get(key)?.value;
    const isSame = old?.length === items.length && items.every((each, i) => each === old[i]);
    if (!isSame) this.#known.set(key, { value: items });
  }

  get(key) {
    const [part, known] = [this.parts[key], this.#known.get(key)];
    const operands = Array.isArray(part) ? part.slice(1).map((each) => this.get(each)) : [];
    if (known && operands.every((each, i) => each === known.operands[i])) return known.value;
    const value = Array.isArray(part) ? apply(part[0], operands) : unpack(part);
    this.#known.set(key, { operands, value });
    return value;
  }

  /** Whether it follows the variables without Python. */
  isLive(key) {
    return typeof this.parts[key] !== "string";
  }

  text(pieces) {
    const written = ({ value, digits, fewest, most, signs }) =>
      write(this.get(value)[0], digits, this.get(fewest)[0], most, signs);
    return pieces.map((piece) => (typeof piece === "string" ? piece : written(piece))).join("");
  }
}
