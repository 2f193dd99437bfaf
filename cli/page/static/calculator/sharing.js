// The buttons that share a spot: one copies it as a shell command, and one saves it as HTML.

import { ask } from "../app/ask.js";
import { FRESH, formatLink, state } from "../app/state.js";
import { byIdAs, downloadText } from "../widgets/dom.js";
import { showErrorToast, showToast } from "../widgets/toast.js";
import { spotOf } from "./spot-state.js";

const copyButton = byIdAs("copy", HTMLButtonElement);
const saveButton = byIdAs("handout", HTMLButtonElement);
let shellCommand = "";

copyButton.onclick = () =>
  navigator.clipboard.writeText(shellCommand).then(
    () => showToast("the command is copied"),
    () => showErrorToast("the browser did not allow copying"),
  );

saveButton.onclick = () => {
  const link = new URL(`#${formatLink({ ...FRESH, ...spotOf(state) })}`, location.href).href;
  const saveFile = (/** @type {{text?: string, error?: string}} */ answer) => {
    if (answer.text) downloadText("spot.html", answer.text);
    else showErrorToast(answer.error ?? "");
  };
  ask({ ask: "handout", ...spotOf(state), link }, saveFile, {
    onProgress: () => showToast("working on the file"),
  });
};

/**
 * Sets the shell command that gives the current answer.
 * @param {string} command blank while there is no answer, which disables both buttons
 */
export function setShellCommand(command) {
  shellCommand = command;
  copyButton.disabled = saveButton.disabled = !command;
}
