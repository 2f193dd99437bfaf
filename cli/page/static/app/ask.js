// All traffic with the server. An answer comes in parts, each a line of JSON.

import { byId } from "../widgets/dom.js";
import { credentials, knock } from "./access.js";

/** @typedef {{ask: string} & Record<string, unknown>} Question */
/** @typedef {{error?: string, choices?: string[], settled?: string[]}} Part what any part can be */

/** Fires "back" when a server that had stopped, or had refused this browser, answers again. */
export const server = new EventTarget();

/**
 * @template Own
 * @param {Question} question
 * @param {(part: Own & Part) => void} take is never called once the signal has aborted
 * @param {{files?: File[], signal?: AbortSignal, onProgress?: (share: number) => void}} options
 */
export async function ask(question, take, { files = [], signal, onProgress } = {}) {
  const listed = { files: files.map((own) => own.name), sizes: files.map((own) => own.size) };
  const line = `${JSON.stringify({ ...question, ...listed })}\n`;
  const body = files.length ? new Blob([line, ...files]) : line;
  for await (const part of parts(body, signal)) {
    if (signal?.aborted) return;
    if ("progress" in part) onProgress?.(part.progress);
    else take(part);
  }
}

/** @param {BodyInit} body @param {AbortSignal | undefined} signal */
async function* parts(body, signal) {
  try {
    const response = await fetch("ask", { method: "POST", body, signal, headers: credentials() });
    if (response.status === 403) throw new Error("refused");
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      const lines = piece.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines.map((own) => JSON.parse(own));
    }
    if (rest) yield JSON.parse(rest);
  } catch {
    if (signal?.aborted) return;
    const access = await knock();
    if (access !== "admitted") awaitServer(access);
    yield { error: FAULTS[access] };
  }
}

const FAULTS = {
  admitted: "that could not be sent; try it again",
  refused: "this browser has not been let in",
  stopped: "the server has stopped",
};

/** Shows why there are no answers, until there are. @param {keyof typeof FAULTS} access */
async function awaitServer(access) {
  const notices = ["stopped", "refused"].map(byId);
  if (notices.some((notice) => !notice.hidden)) return;
  for (let now = access; now !== "admitted"; now = await knock()) {
    for (const notice of notices) notice.hidden = notice.id !== now;
    await new Promise((wake) => setTimeout(wake, 1000));
  }
  for (const notice of notices) notice.hidden = true;
  server.dispatchEvent(new Event("back"));
}

/** Asks one question at a time: a newer one cancels the older. */
export class Asker {
  #running = new AbortController();
  #asked = "";
  #busy;

  /** @param {HTMLElement} [busy] is marked while an answer is awaited, and has the progress bar */
  constructor(busy) {
    this.#busy = busy;
    server.addEventListener("back", () => this.forget());
  }

  /** Whether it differs from the last question. @param {Question} question */
  isNew(question) {
    return JSON.stringify(question) !== this.#asked;
  }

  forget() {
    this.#asked = "";
  }

  cancel() {
    this.#running.abort();
    this.#busy?.setAttribute("aria-busy", "false");
  }

  /**
   * Resolves to false if it was cancelled.
   * @template Own
   * @param {Question} question @param {(part: Own & Part) => void} take @param {File[]} files
   */
  async ask(question, take, files = []) {
    this.cancel();
    this.#running = new AbortController();
    this.#asked = JSON.stringify(question);
    const { signal } = this.#running;
    const bar = this.#busy?.querySelector("progress");
    bar?.removeAttribute("value");
    this.#busy?.setAttribute("aria-busy", "true");
    const onProgress = (/** @type {number} */ share) =>
      share ? bar?.setAttribute("value", String(share)) : bar?.removeAttribute("value");
    await ask(question, take, { files, signal, onProgress });
    if (!signal.aborted) this.#busy?.setAttribute("aria-busy", "false");
    return !signal.aborted;
  }
}
