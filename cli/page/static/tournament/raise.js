// The fields for a raise before the shove: who made it, to how much, and with what.

import { changeState, state } from "../app/state.js";
import { byId, div, make } from "../widgets/dom.js";
import { appendTextFields, makeMessageLine } from "../widgets/fields.js";
import { tablePositions } from "./decisions.js";

const root = byId("raise");
const opener = make("select", { onchange: () => changeState({ opener: opener.value }) });
const openerMessage = makeMessageLine(opener);
root.append(
  div("", make("label", { className: "field" }, "Raised by", opener), openerMessage.element),
);
const fields = appendTextFields(root, [
  ["raise", "Raise to", "2.2"],
  ["opening", "With the range", "25%"],
]);

/** Redraws the fields from the state. Those of a raise that nobody made are hidden. */
export function update() {
  const positions = tablePositions().slice(0, -1);
  if (opener.length !== positions.length + 1) {
    opener.replaceChildren(new Option("Nobody", ""), ...positions.map((name) => new Option(name)));
  }
  opener.value = state.opener;
  root.classList.toggle("unopened", !state.opener);
  fields.update();
}

/**
 * Shows the server's message under each field.
 * @param {Record<string, import("../widgets/fields.js").Message>} messages
 */
export function showMessages(messages) {
  openerMessage.show(messages.opener);
  fields.showMessages(messages);
}
