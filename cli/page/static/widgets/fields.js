// Text boxes, and the line under each that shows the server's message about it.

import { changeState, state } from "../app/state.js";
import { div, make, setInputText, toSentence } from "./dom.js";

/**
 * What the server says about the text in one field.
 * @typedef {object} Message
 * @property {string} [error]
 * @property {string} [excerpt] the text around the error, with a mark under it
 * @property {string} [note] a warning
 * @property {string} [status] what to show if there is no error or warning
 */

/** The properties that keep a browser from correcting cards and ranges as if they were prose. */
export const NO_AUTOCORRECT = { spellcheck: false, autocapitalize: "off" };

let messageLineCount = 0;

/**
 * Makes the line that shows messages about a text box.
 * It takes up room even while it is empty, so that nothing moves when a message comes.
 * @param {HTMLElement} input
 */
export function makeMessageLine(input) {
  const id = `message${messageLineCount++}`;
  const element = make("p", { className: "message one-line", id });
  input.setAttribute("aria-describedby", id);
  const show = (/** @type {Message | undefined} */ message) => {
    const problem = message?.error ?? message?.note;
    const lines = problem ? [toSentence(problem), message?.excerpt] : [message?.status];
    element.textContent = element.title = lines.filter(Boolean).join("\n");
    element.classList.toggle("error", Boolean(message?.error));
    element.classList.toggle("note", Boolean(message?.note));
    input.ariaInvalid = String(Boolean(message?.error));
  };
  return { element, show };
}

/**
 * Calls a function with an input's text after each edit.
 * All the edits in one visit to the input have the same gesture.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {(text: string, gesture: import("../app/state.js").Gesture) => void} onEdit
 */
export function onTyping(input, onEdit) {
  let gesture = {};
  input.addEventListener("focus", () => {
    gesture = {};
  });
  input.addEventListener("input", () => onEdit(input.value, gesture));
}

/**
 * Appends labelled text boxes, each of which edits one field of the state.
 * @param {HTMLElement} parent
 * @param {[key: import("../app/state.js").TextKey, label: string, placeholder: string][]} rows
 */
export function appendTextFields(parent, rows) {
  const fields = rows.map(([key, labelText, placeholder]) => {
    const input = make("input", { type: "text", name: key, placeholder, ...NO_AUTOCORRECT });
    const label = make("label", { className: "field" }, labelText, input);
    const messageLine = makeMessageLine(input);
    onTyping(input, (text, gesture) => changeState({ [key]: text }, gesture));
    parent.append(div(`for-${key}`, label, messageLine.element));
    return { key, input, messageLine };
  });
  return {
    /** Copies the state into the text boxes. */
    update() {
      for (const { key, input } of fields) setInputText(input, state[key]);
    },
    /**
     * Shows each text box's message under it.
     * @param {Record<string, Message>} messages by the key of the state
     */
    showMessages(messages) {
      for (const { key, messageLine } of fields) messageLine.show(messages[key]);
    },
  };
}

/**
 * Returns the first error among some messages, if there is one.
 * @param {Record<string, Message>} messages
 */
export const firstError = (messages) =>
  Object.values(messages).find((message) => message.error)?.error;
