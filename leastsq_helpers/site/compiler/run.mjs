// node run.mjs PYODIDE FOLDER runs compile.py in Pyodide, where FOLDER is /archives.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, folder] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/archives", folder);
  pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
