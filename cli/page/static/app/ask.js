// Sends questions to Python, on a server or in a worker. An answer comes in parts, each a line of
// JSON. The other scripts say "the server" for either.

import { connection } from "./connection.js";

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

/**
 * Sends a question and its files, passes on each line of the answer, and resolves after the last.
 * @callback Transport
 * @param {string} questionJson
 * @param {File[]} files
 * @param {AbortSignal | undefined} signal
 * @param {(line: string) => void} onLine
 * @returns {Promise<void>}
 */

const { send } = await (document.documentElement.dataset.transport === "browser"
  ? import("../browser/transport.js")
  : import("./server-transport.js"));

/**
 * Sends a question, and passes on each part of its answer as it arrives.
 * @template Part
 * @param {Question} question
 * @param {(part: Part & ErrorPart) => void} onPart is never called once the signal has aborted
 * @param {{files?: File[], signal?: AbortSignal, onProgress?: (share: number) => void}} options
 */
export function ask(question, onPart, { files = [], signal, onProgress } = {}) {
  const fileList = { files: files.map((file) => file.name), sizes: files.map((file) => file.size) };
  return send(JSON.stringify({ ...question, ...fileList }), files, signal, (line) => {
    if (signal?.aborted) return;
    const part = JSON.parse(line);
    if ("progress" in part) onProgress?.(part.progress);
    else onPart(part);
  });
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
    connection.addEventListener("reconnect", () => this.forgetQuestion());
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
