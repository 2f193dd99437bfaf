// The worker that runs Python. It takes one question at a time from transport.js.

import { download, keepForOffline } from "./downloads.js";
import { withSavedRanges } from "./range-store.js";

/**
 * The archives in the folder python/, as the site's build lists them.
 * @typedef {object} Manifest
 * @property {string[]} atStart
 * @property {Record<string, string>} onDemand by the module or the file that each one has
 * @property {string[]} offline all the build's files that a visit needs
 */

const QUESTIONS_OF_SAVED_RANGES = ["saved", "save", "export_saved", "import_saved"];
const PYTHON_FOLDER = new URL("../python/", import.meta.url).href;

/** @param {import("./transport.js").Report} message */
const report = (message) => postMessage(message);

const starting = startPython();
starting.catch(() => {}); // the first question reports it

async function startPython() {
  /** @type {Manifest} */
  const manifest = JSON.parse(new TextDecoder().decode(await download("python/manifest.json")));
  const [pyodide, ...archives] = await Promise.all([
    import(`${PYTHON_FOLDER}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide()),
    ...manifest.atStart.map((name) => download(`python/${name}`)),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  const install = (/** @type {ArrayBuffer} */ archive) => {
    pyodide.unpackArchive(archive, "zip", { extractDir });
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  };
  archives.forEach(install);
  const { BrowserHost } = pyodide.pyimport("pokerodds.cli.page.in_browser");
  const host = BrowserHost(JSON.stringify(Object.keys(manifest.onDemand)));
  report({ loading: "" });
  keepForOffline(manifest.offline);

  /** Installs a module or a table, and returns whether it could be downloaded. */
  const addPart = async (/** @type {string} */ name) => {
    report({ loading: name.includes(".") ? "a table" : name.replace("numpy", "NumPy") });
    const archive = await download(`python/${manifest.onDemand[name]}`).catch(() => null);
    if (archive) {
      host.missing.remove(name);
      install(archive);
    }
    report({ loading: "" });
    return archive !== null;
  };
  return { host, addPart };
}

/**
 * Returns whether a turn's ticket is still valid. Python cannot wait, so this does not either.
 * @param {string} ticket
 */
function isValid(ticket) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * Answers a question, and returns how its turn ended.
 * @param {{questionJson: string, files: File[], ticket: string}} turn
 * @returns {Promise<"done" | "interrupted">}
 */
async function answer({ questionJson, files, ticket }) {
  const { host, addPart } = await starting;
  const content = new Uint8Array(await new Blob(files).arrayBuffer());
  const sendLine = (/** @type {string} */ line) => report({ line });
  const run = (/** @type {(line: string) => void} */ onLine) =>
    host.run(questionJson, content, onLine, () => isValid(ticket));
  const needsStore = QUESTIONS_OF_SAVED_RANGES.includes(JSON.parse(questionJson).ask);
  for (;;) {
    const end = needsStore
      ? await withSavedRanges(host.saved_ranges, run, sendLine)
      : run(sendLine);
    if (end === "done" || end === "interrupted") return end;
    if (!(await addPart(end))) break;
  }
  const error =
    "this needs a part of pokerodds that could not be downloaded; go online, and reload";
  sendLine(JSON.stringify({ error }));
  return "done";
}

/**
 * Returns why Python could not start or go on, in words for the user.
 * @param {unknown} error
 */
function describeFailure(error) {
  if (error instanceof WebAssembly.CompileError) {
    return "this browser is too old to run pokerodds; update it, or try another";
  }
  if (error instanceof RangeError || /memory|OOM/i.test(String(error))) {
    return "the browser ran out of memory; close other tabs, or try fewer files or smaller ranges";
  }
  return `Python has stopped; check the connection, and reload (${String(error).slice(0, 200)})`;
}

self.onmessage = ({ data }) =>
  answer(data).then(
    (end) => report({ end }),
    (error) => report({ failure: describeFailure(error) }),
  );
