// The Spot panel, which puts together the deck, the rows of seats and boards, and the opponents.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { byId, byIdAs } from "../widgets/dom.js";
import { isSeat, setParsedCards } from "./card-fields.js";
import { makeCardRow } from "./card-row.js";
import { drawDeck, setDealTarget, updateDealTarget } from "./deck.js";
import { drawOpponentCount } from "./opponents.js";
import { setParsedChips } from "./seat-chips.js";

/**
 * What the server read in the spot's text boxes.
 * @typedef {object} SpotReading
 * @property {Record<string, string[]>} cards by the text that they were written as
 * @property {import("./seat-chips.js").ChipLists} chips
 * @property {Record<string, import("../widgets/fields.js").Message>} messages by field
 */

const seatRows = Array.from({ length: setup.limits.seats }, (_, seat) => makeCardRow(seat, update));
const boardAndDeadRows = /** @type {const} */ (["board", "second", "dead"]).map((field) =>
  makeCardRow(field, update),
);
const allRows = [...seatRows, ...boardAndDeadRows];
const addSeatButton = byIdAs("add-seat", HTMLButtonElement);
const twoBoardsCheckbox = byIdAs("two-boards", HTMLInputElement);

byId("seats").append(...seatRows.map((row) => row.element));
byId("boards").append(...boardAndDeadRows.map((row) => row.element));
addSeatButton.onclick = () => {
  const newSeat = state.seats.length;
  const opponents = Math.max(0, state.opponents - 1); // the new seat replaces a random opponent
  changeState({ seats: [...state.seats, ""], chosen: newSeat, opponents });
  setDealTarget(newSeat);
  update();
};
twoBoardsCheckbox.onchange = () => {
  changeState({ boards: twoBoardsCheckbox.checked ? 2 : 1 });
  if (twoBoardsCheckbox.checked) setDealTarget("second");
  update();
};

/** Redraws the panel from the state and the deck's target. */
export function update() {
  updateDealTarget();
  for (const row of allRows) row.draw();
  drawOpponentCount();
  addSeatButton.disabled = state.seats.length >= setup.limits.seats;
  twoBoardsCheckbox.checked = state.boards > 1;
  byId("two-boards-label").hidden = !setup.games[state.game].board;
  drawDeck(update);
}

/**
 * Shows the cards that the server read in each row, and its message about the row.
 * @param {SpotReading} reading
 */
export function showReading({ cards, chips, messages }) {
  setParsedCards(cards);
  setParsedChips(chips);
  for (const { field, messageLine } of allRows) {
    messageLine.show(messages[isSeat(field) ? `seat${field}` : field]);
  }
  update();
}

/**
 * Shows each player's equity in that player's row.
 * @param {string[]} equities each seat's, and then a random opponent's
 */
export function showEquities(equities) {
  seatRows.forEach((row, seat) => {
    row.equity.textContent = equities[seat] ?? "";
  });
  byId("random-equity").textContent = equities[state.seats.length] ?? "";
}
