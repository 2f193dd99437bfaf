// The toast: a message at the foot of the window, which goes away by itself.

import { byId, toSentence } from "./dom.js";

let hideTimer = 0;

/**
 * Shows a message for long enough to read it, in place of any earlier one.
 * @param {string} text
 * @param {string} className
 */
export function showToast(text, className = "") {
  const toast = byId("toast");
  toast.textContent = toSentence(text);
  toast.className = className;
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => toast.replaceChildren(), 3000 + 60 * text.length);
}

/**
 * Shows an error in the toast, in red.
 * @param {string} text
 */
export const showErrorToast = (text) => showToast(text, "alarm");
