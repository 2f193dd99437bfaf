// The table of stacks, with what each is worth in prize money by ICM.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { byIdAs, div, make, setInputText } from "../widgets/dom.js";
import { makeMessageLine, NO_AUTOCORRECT, onTyping } from "../widgets/fields.js";
import { tablePositions } from "./decisions.js";

/**
 * What the server read in the tournament's text boxes.
 * @typedef {object} TableReading
 * @property {Record<string, import("../widgets/fields.js").Message>} messages by field or decision
 * @property {string[]} worth each seat's ICM value
 */

const addSeatButton = byIdAs("more-stacks", HTMLButtonElement);
const removeSeatButton = byIdAs("fewer-stacks", HTMLButtonElement);

// Every position of a full table has a row. A shorter table lacks the earliest positions, whose
// rows then have a negative seat index and are hidden.
const rows = setup.positions.map((position, positionIndex) => {
  const seatIndex = () => state.table.length - setup.positions.length + positionIndex;
  const input = make("input", {
    type: "text",
    ariaLabel: `Stack of ${position}`,
    ...NO_AUTOCORRECT,
  });
  const messageLine = makeMessageLine(input);
  onTyping(input, (text, gesture) =>
    changeState({ table: state.table.with(seatIndex(), text) }, gesture),
  );
  const stackCell = make("td", {}, div("entry", input, messageLine.element));
  const icmCell = make("td", { className: "right bold icm-value" });
  const element = make("tr", {}, make("th", { scope: "row" }, position), stackCell, icmCell);
  return { seatIndex, input, messageLine, icmCell, element };
});

byIdAs("stacks", HTMLTableElement).tBodies[0].append(...rows.map((row) => row.element));
addSeatButton.onclick = () => changeState({ table: [state.table[0], ...state.table] });
removeSeatButton.onclick = () => {
  const removedPosition = tablePositions()[0];
  const fixed = state.fixed.filter((entry) => entry.split(/[,=]/)[0] !== removedPosition);
  changeState({ table: state.table.slice(1), fixed });
};

/** Redraws the stacks from the state. */
export function update() {
  for (const { seatIndex, input, element } of rows) {
    element.hidden = seatIndex() < 0;
    setInputText(input, state.table[seatIndex()] ?? "");
  }
  addSeatButton.disabled = state.table.length >= setup.positions.length;
  removeSeatButton.disabled = state.table.length <= 2;
}

/**
 * Shows each stack's ICM value, and the server's message about it.
 * @param {TableReading} reading
 */
export function showReading({ messages, worth }) {
  for (const { seatIndex, messageLine, icmCell } of rows) {
    messageLine.show(messages[`stack${seatIndex()}`]);
    icmCell.textContent = worth[seatIndex()] ?? "";
  }
}
