// The transport of `pokerodds ui`: each question is posted, and its answer streams back as lines.

import { byId } from "../widgets/dom.js";
import { authorizationHeaders, checkAccess } from "./access.js";
import { connection } from "./connection.js";

const ERROR_BY_ACCESS = {
  admitted: "that could not be sent; try it again",
  refused: "this browser has not been let in",
  stopped: "the server has stopped",
};

/**
 * Posts a line of JSON, followed by the bytes of any files. A failure is passed on as an error.
 * @type {import("./ask.js").Transport}
 */
export async function send(questionJson, files, signal, onLine) {
  const line = `${questionJson}\n`;
  for await (const answerLine of fetchLines(
    files.length ? new Blob([line, ...files]) : line,
    signal,
  )) {
    onLine(answerLine);
  }
}

/**
 * Posts a request and yields each line of the response.
 * @param {BodyInit} body
 * @param {AbortSignal | undefined} signal
 */
async function* fetchLines(body, signal) {
  try {
    const headers = authorizationHeaders();
    const response = await fetch("ask", { method: "POST", body, signal, headers });
    if (response.status === 403) throw new Error("refused");
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinishedLine = "";
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = unfinishedLine + lines[0];
      unfinishedLine = lines.pop() ?? "";
      yield* lines;
    }
    if (unfinishedLine) yield unfinishedLine;
  } catch {
    if (signal?.aborted) return;
    const access = await checkAccess();
    if (access !== "admitted") waitForServer(access);
    yield JSON.stringify({ error: ERROR_BY_ACCESS[access] });
  }
}

/**
 * Shows why the server gives no answers, and polls it every second until it does.
 * @param {import("./access.js").Access} firstAccess
 */
async function waitForServer(firstAccess) {
  const notices = ["stopped", "refused"].map(byId);
  const isAlreadyWaiting = notices.some((notice) => !notice.hidden);
  if (isAlreadyWaiting) return;
  for (let access = firstAccess; access !== "admitted"; access = await checkAccess()) {
    for (const notice of notices) notice.hidden = notice.id !== access;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  for (const notice of notices) notice.hidden = true;
  connection.dispatchEvent(new Event("reconnect"));
}
