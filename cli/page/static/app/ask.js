// Sends questions to the server. An answer is streamed in parts, each of them a line of JSON.

import { byId } from "../widgets/dom.js";
import { authorizationHeaders, checkAccess } from "./access.js";

/**
 * A request to the server, whose `ask` names the kind of answer that is wanted.
 * @typedef {{ask: string} & Record<string, unknown>} Question
 */

/**
 * The fields with which any part of an answer can report an error.
 * @typedef {object} ErrorPart
 * @property {string} [error]
 * @property {string[]} [choices] the names to choose among, if the question was ambiguous
 * @property {string[]} [settled] the names that hold whichever of those is chosen
 */

const ERROR_BY_ACCESS = {
  admitted: "that could not be sent; try it again",
  refused: "this browser has not been let in",
  stopped: "the server has stopped",
};

/** Fires "reconnect" when a server that had stopped, or had refused this browser, answers again. */
export const server = new EventTarget();

/**
 * Sends a question, and passes on each part of its answer as it arrives.
 * The request's body is a line of JSON, followed by the bytes of any files.
 * @template Part
 * @param {Question} question
 * @param {(part: Part & ErrorPart) => void} onPart is never called once the signal has aborted
 * @param {{files?: File[], signal?: AbortSignal, onProgress?: (share: number) => void}} options
 */
export async function ask(question, onPart, { files = [], signal, onProgress } = {}) {
  const fileList = { files: files.map((file) => file.name), sizes: files.map((file) => file.size) };
  const line = `${JSON.stringify({ ...question, ...fileList })}\n`;
  const body = files.length ? new Blob([line, ...files]) : line;
  for await (const part of fetchParts(body, signal)) {
    if (signal?.aborted) return;
    if ("progress" in part) onProgress?.(part.progress);
    else onPart(part);
  }
}

/**
 * Posts a request and yields each parsed line of the response.
 * If the request fails, the last part is an error.
 * @param {BodyInit} body
 * @param {AbortSignal | undefined} signal
 */
async function* fetchParts(body, signal) {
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
      yield* lines.map((line) => JSON.parse(line));
    }
    if (unfinishedLine) yield JSON.parse(unfinishedLine);
  } catch {
    if (signal?.aborted) return;
    const access = await checkAccess();
    if (access !== "admitted") waitForServer(access);
    yield { error: ERROR_BY_ACCESS[access] };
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
  server.dispatchEvent(new Event("reconnect"));
}

/** Asks the server one question at a time, so that a newer one cancels the older. */
export class Asker {
  #controller = new AbortController();
  #lastQuestionJson = "";
  #busyElement;

  /**
   * Makes an asker, which can show on an element that it is waiting.
   * @param {HTMLElement} [busyElement] gets `aria-busy`, and contains the progress bar
   */
  constructor(busyElement) {
    this.#busyElement = busyElement;
    server.addEventListener("reconnect", () => this.forgetQuestion());
  }

  /**
   * Returns whether a question differs from the last one that was asked.
   * @param {Question} question
   */
  isNew(question) {
    return JSON.stringify(question) !== this.#lastQuestionJson;
  }

  /** Forgets the last question, so that `isNew` is true for any. */
  forgetQuestion() {
    this.#lastQuestionJson = "";
  }

  cancel() {
    this.#controller.abort();
    this.#busyElement?.setAttribute("aria-busy", "false");
  }

  /**
   * Cancels the question that is running, and asks another.
   * @template Part
   * @param {Question} question
   * @param {(part: Part & ErrorPart) => void} onPart
   * @param {File[]} files
   * @returns {Promise<boolean>} false if this question was cancelled in its turn
   */
  async ask(question, onPart, files = []) {
    this.cancel();
    this.#controller = new AbortController();
    this.#lastQuestionJson = JSON.stringify(question);
    const { signal } = this.#controller;
    const progressBar = this.#busyElement?.querySelector("progress");
    progressBar?.removeAttribute("value");
    this.#busyElement?.setAttribute("aria-busy", "true");
    const onProgress = (/** @type {number} */ share) => {
      if (share) progressBar?.setAttribute("value", String(share));
      else progressBar?.removeAttribute("value");
    };
    await ask(question, onPart, { files, signal, onProgress });
    if (!signal.aborted) this.#busyElement?.setAttribute("aria-busy", "false");
    return !signal.aborted;
  }
}
