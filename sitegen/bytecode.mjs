// Runs bytecode.py in the Pyodide of a folder. The arguments are that folder and its first archives.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } }); // for equal builds
pyodide.mountNodeFS("/site", folder);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_archives")("/site", pyodide.toPy(archives));
