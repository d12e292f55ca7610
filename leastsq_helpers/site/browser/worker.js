// Starts Python, and passes each request to worker.py. Requests that come early wait their turn.

import { FOLDERS } from "./settings.js";

const address = (set, file) => new URL(`../../${FOLDERS[set]}${file}`, import.meta.url).href;

// If the interpreter does not arrive whole, or is too new for the browser, Pyodide waits for ever.
const lost = new Promise((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...parts) => instantiateStreaming(...parts).catch(reject);
});

async function download(set, file) {
  const response = await fetch(address(set, file));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const stdLibURL = address("stdlib", "stdlib.zip");
  const [pyodide, ...archives] = await Promise.all([
    import(address("pyodide", "pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ stdLibURL })),
    download("numpy", "numpy.zip"),
    download("course", "course.zip"),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip");
  return pyodide.pyimport("leastsq_helpers.site.worker").reply;
}

const started = Promise.race([start(), lost]);

onmessage = async ({ data: { picture, recipe, message } }) => {
  try {
    postMessage({ picture, parts: (await started)(picture, recipe, JSON.stringify(message)) });
  } catch (error) {
    postMessage({ picture, error: String(error) });
  }
};
