// The table of stacks and bounties, with what each stack is worth in prize money by ICM.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { button, byIdAs, make, setInputText } from "../widgets/dom.js";
import { makeMessageLine, NO_AUTOCORRECT, onTyping } from "../widgets/fields.js";
import { removeSeat } from "./decisions.js";

/**
 * What the server read in the tournament's text boxes.
 * @typedef {object} TableReading
 * @property {Record<string, import("../widgets/fields.js").Message>} messages by field or decision
 * @property {string[]} worth each seat's ICM value
 * @property {{shove: string, call: string}} [shown] the decisions for the two range editors
 * @property {Record<string, string>} [dropped] why each hold that no longer applies does not
 */

const addSeatButton = byIdAs("more-stacks", HTMLButtonElement);

/** Returns each seat's bounty as it was typed, blank or not. */
const bountyTexts = () => state.table.map((_, seat) => state.bounties[seat] ?? "");

/** @param {string} ariaLabel */
function makeEntry(ariaLabel) {
  const input = make("input", { type: "text", ariaLabel, ...NO_AUTOCORRECT });
  return { input, messageLine: makeMessageLine(input) };
}

// Every position of a full table has a row. A shorter table lacks the earliest positions, whose
// rows then have a negative seat index and are hidden.
const rows = setup.positions.map((position, positionIndex) => {
  const seatIndex = () => state.table.length - setup.positions.length + positionIndex;
  const stack = makeEntry(`Stack of ${position}`);
  const bounty = makeEntry(`Bounty of ${position}`);
  onTyping(stack.input, (text, gesture) =>
    changeState({ table: state.table.with(seatIndex(), text) }, gesture),
  );
  onTyping(bounty.input, (text, gesture) => {
    const bounties = bountyTexts().with(seatIndex(), text);
    changeState({ bounties: bounties.some(Boolean) ? bounties : [] }, gesture);
  });
  const icmCell = make("td", { className: "right bold icm-value" });
  const removeButton = button("×", () => removeSeat(seatIndex()), {
    className: "quiet",
    ariaLabel: `Remove ${position}`,
  });
  const entries = make(
    "tr",
    {},
    make("th", { scope: "row" }, position),
    make("td", {}, stack.input),
    make("td", {}, bounty.input),
    icmCell,
    make("td", {}, removeButton),
  );
  const messages = [stack, bounty].map((entry) => entry.messageLine.element);
  const messageRow = make("tr", { className: "messages" }, make("td", { colSpan: 5 }, ...messages));
  return { seatIndex, stack, bounty, icmCell, removeButton, elements: [entries, messageRow] };
});

byIdAs("stacks", HTMLTableElement).tBodies[0].append(...rows.flatMap((row) => row.elements));
addSeatButton.onclick = () => {
  const bounties = state.bounties.length ? [bountyTexts()[0], ...bountyTexts()] : [];
  changeState({ table: [state.table[0], ...state.table], bounties });
};

/** Redraws the stacks and the bounties from the state. */
export function update() {
  for (const { seatIndex, stack, bounty, removeButton, elements } of rows) {
    for (const element of elements) element.hidden = seatIndex() < 0;
    setInputText(stack.input, state.table[seatIndex()] ?? "");
    setInputText(bounty.input, state.bounties[seatIndex()] ?? "");
    removeButton.disabled = state.table.length <= 2;
  }
  addSeatButton.disabled = state.table.length >= setup.positions.length;
}

/**
 * Shows each stack's ICM value, and the server's messages about each seat.
 * @param {TableReading} reading
 */
export function showReading({ messages, worth }) {
  for (const { seatIndex, stack, bounty, icmCell } of rows) {
    stack.messageLine.show(messages[`stack${seatIndex()}`]);
    bounty.messageLine.show(messages[`bounty${seatIndex()}`]);
    icmCell.textContent = worth[seatIndex()] ?? "";
  }
}
