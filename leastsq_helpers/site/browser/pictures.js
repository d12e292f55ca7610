// The host of a page's pictures. Each is drawn at once from its first scene, and Python follows.

import { keepTheRest, keeping } from "./keeping.js";
import { Picture } from "./picture.js";

const STARTING = "Python is starting. Presses, clicks and anything faded will catch up.";
const FAILED = "Python could not start, so buttons and anything faded do not work. Reload to try again.";
const NEEDS_NOTEBOOK = "These buttons, and anything faded, work only in the notebook.";

/** The pictures that Python has a part in. */
const hosted = [];
/** Sends a request to the worker, once there is one. */
let post;

class Hosted {
  constructor(element, { parts, recipe, steady = [], obstacle }) {
    Object.assign(this, { element, recipe, steady });
    this.picture = new Picture(element, (message) => this.ask(message), "reload this page.");
    this.picture.receive(JSON.parse(parts));
    if (obstacle) this.giveUp(NEEDS_NOTEBOOK);
    if (!recipe) return;
    this.index = hosted.push(this) - 1;
    this.picture.without(STARTING, steady);
    element.dataset.python = "starting";
  }

  /** The recipe goes with the first request. With no message, Python only makes the picture. */
  ask(message) {
    post({ picture: this.index, recipe: this.recipe, message });
    this.recipe = undefined;
  }

  hear({ parts, error }) {
    if (error) {
      console.error(error);
      return this.giveUp(FAILED);
    }
    this.picture.receive(JSON.parse(parts));
    this.element.dataset.python = "ready";
  }

  giveUp(note) {
    this.picture.stop();
    this.picture.without(note, this.steady);
    this.element.dataset.python = "absent";
  }
}

/** One picture at a time and the nearest first, so that a reader's move never waits behind many. */
function prepareNext() {
  const distance = ({ element }) => (element.offsetParent ? Math.abs(element.getBoundingClientRect().top) : 1e9);
  const [next] = hosted.filter(({ recipe }) => recipe).sort((a, b) => distance(a) - distance(b));
  if (next) next.ask();
  else keepTheRest();
}

async function startWorker() {
  await keeping();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => hosted.forEach((each) => each.giveUp(FAILED));
  worker.onmessage = ({ data }) => {
    const isFirst = hosted[data.picture].element.dataset.python === "starting";
    hosted[data.picture].hear(data);
    if (isFirst) prepareNext();
  };
  return worker;
}

export function showPictures() {
  for (const element of document.querySelectorAll(".picture")) {
    const record = JSON.parse(element.querySelector("script").textContent);
    element.replaceChildren();
    new Hosted(element, record);
  }
  if (!hosted.length) return keeping();
  const worker = startWorker();
  post = (request) => worker.then((started) => started.postMessage(request));
  prepareNext();
}
