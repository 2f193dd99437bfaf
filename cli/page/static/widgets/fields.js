// Text boxes, and the messages that stand beside them.

import { change, state } from "../app/state.js";
import { div, make, sentence, setText } from "./dom.js";

/** @typedef {{error?: string, excerpt?: string, note?: string, status?: string}} Message */

let count = 0;

/** Cards and ranges are not prose. */
export const TYPED = { spellcheck: false, autocapitalize: "off" };

/**
 * A line that is always there, so that nothing moves when it has something to say.
 * @param {HTMLElement} box what it is about
 */
export function messageLine(box) {
  const element = make("p", { className: "message line", id: `message${count++}` });
  box.setAttribute("aria-describedby", element.id);
  /** @param {Message | undefined} message */
  const show = (message) => {
    const remark = message?.error ?? message?.note;
    const lines = remark ? [sentence(remark), message?.excerpt] : [message?.status];
    element.textContent = element.title = lines.filter(Boolean).join("\n");
    element.classList.toggle("error", Boolean(message?.error));
    element.classList.toggle("note", Boolean(message?.note));
    box.ariaInvalid = String(Boolean(message?.error));
  };
  return { element, show };
}

/**
 * All that is typed in one visit to the box is one gesture.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {(text: string, gesture: object) => void} write
 */
export function onTyping(box, write) {
  let gesture = {};
  box.addEventListener("focus", () => {
    gesture = {};
  });
  box.addEventListener("input", () => write(box.value, gesture));
}

/**
 * Labelled boxes, each for one text of the state.
 * @param {HTMLElement} parent
 * @param {[key: import("../app/state.js").TextKey, label: string, example: string][]} rows
 */
export function textFields(parent, rows) {
  const fields = rows.map(([key, label, placeholder]) => {
    const box = make("input", { type: "text", name: key, placeholder, ...TYPED });
    const line = messageLine(box);
    onTyping(box, (text, gesture) => change({ [key]: text }, gesture));
    parent.append(
      div(`for-${key}`, make("label", { className: "field" }, label, box), line.element),
    );
    return { key, box, line };
  });
  return {
    update() {
      for (const { key, box } of fields) setText(box, state[key]);
    },
    /** @param {Record<string, Message>} messages */
    show(messages) {
      for (const { key, line } of fields) line.show(messages[key]);
    },
  };
}

/** The first, for where the answer would be. @param {Record<string, Message>} messages */
export const firstError = (messages) =>
  Object.values(messages).find((message) => message.error)?.error;
