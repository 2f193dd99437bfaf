// The transport of the page with no server: Python runs in a worker, one question at a time.
//
// A busy worker reads no messages, and a static host allows no shared memory. So each turn has a
// ticket, a blob's address that the worker keeps reading, and revoking it ends the turn. A question
// that was ended only to let another in is asked again afterwards.

import { byId } from "../widgets/dom.js";

/**
 * A question that has yet to get the whole of its answer.
 * @typedef {object} Job
 * @property {string} questionJson
 * @property {File[]} files
 * @property {AbortSignal | undefined} signal
 * @property {(line: string) => void} onLine
 * @property {() => void} finish
 * @property {boolean} [hasHadTurn]
 */

/**
 * A message from the worker, which has one of these fields.
 * @typedef {object} Report
 * @property {string} [line] of the answer
 * @property {"done" | "interrupted"} [end] of the turn
 * @property {string} [loading] what is being loaded, or blank once it is
 * @property {string} [failure] why this worker can answer no more
 */

/** @type {Job[]} */
const waitingJobs = [];
/** @type {{job: Job, ticket: string} | null} */
let turn = null;
/** @type {Worker | null} */
let worker = startWorker();

// Without this the page still works, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});

/** @type {import("../app/ask.js").Transport} */
export const send = (questionJson, files, signal, onLine) =>
  new Promise((finish) => {
    waitingJobs.push({ questionJson, files, signal, onLine, finish });
    signal?.addEventListener("abort", schedule);
    schedule();
  });

/** Starts the next turn, or ends the current one if it is unwanted or a new question waits. */
function schedule() {
  for (const job of waitingJobs.splice(0)) {
    if (job.signal?.aborted) job.finish();
    else waitingJobs.push(job);
  }
  const job = turn ? undefined : waitingJobs.shift();
  if (job) {
    job.hasHadTurn = true;
    turn = { job, ticket: URL.createObjectURL(new Blob(["go on"])) };
    worker ??= startWorker();
    worker.postMessage({ questionJson: job.questionJson, files: job.files, ticket: turn.ticket });
  }
  const isAnotherNew = waitingJobs.some(({ hasHadTurn }) => !hasHadTurn);
  if (turn && (turn.job.signal?.aborted || isAnotherNew)) URL.revokeObjectURL(turn.ticket);
}

/** @param {"done" | "interrupted"} end */
function endTurn(end) {
  if (!turn) return;
  const { job, ticket } = turn;
  turn = null;
  URL.revokeObjectURL(ticket);
  if (end === "interrupted") waitingJobs.push(job);
  else job.finish();
  schedule();
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
    if (data.line) turn?.job.onLine(data.line);
    if (data.end) endTurn(data.end);
    if (data.loading !== undefined) showLoading(data.loading);
    if (data.failure) fail(data.failure);
  };
  started.onerror = () => fail("Python could not be started; check the connection, and reload");
  showLoading("Python");
  return started;
}

/**
 * Gives every open question an error, and leaves the next one to start a new worker.
 * @param {string} error
 */
function fail(error) {
  worker?.terminate();
  worker = null;
  showLoading("");
  const jobs = [...(turn ? [turn.job] : []), ...waitingJobs.splice(0)];
  turn = null;
  for (const job of jobs) {
    job.onLine(JSON.stringify({ error }));
    job.finish();
  }
}

/** @param {string} what blank when nothing is loading */
function showLoading(what) {
  byId("loading").hidden = !what;
  byId("loading-what").textContent = what;
}
