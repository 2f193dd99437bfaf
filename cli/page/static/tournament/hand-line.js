// The hand, seat by seat. The user says who goes all in and who folds, and sees what comes next.

import { changeState } from "../app/state.js";
import { button, div, make, span } from "../widgets/dom.js";

/**
 * One seat's decision, after what the seats before it have done.
 * @typedef {object} SeatDeeds
 * @property {string} position
 * @property {string} deed such as "calls CO"
 * @property {"allIn" | "fold" | null} did null if the line has not got past this seat
 * @property {boolean} isCurrent
 * @property {string | null} allIn the decision that follows if it goes all in
 * @property {string | null} fold the decision that follows if it folds
 */
/** @typedef {import("./decisions.js").Summary & SeatDeeds} SeatRow */

/**
 * Makes a row for each seat, with its decision and a button for each of its choices.
 * @param {SeatRow[]} rows
 */
export function makeHandLine(rows) {
  const hint = make("p", { className: "hint" }, "Click through the hand: who is all in?");
  return div("hand-line", hint, ...rows.map(makeRow));
}

/** @param {SeatRow} row */
function makeRow(row) {
  const makeChoice = (/** @type {string} */ label, /** @type {"allIn" | "fold"} */ choice) =>
    button(label, () => changeState({ decision: row[choice] ?? "" }), {
      name: `${row.position} ${choice}`,
      ariaLabel: `${row.position}: ${label}`,
      ariaPressed: String(row.did === choice),
      disabled: row[choice] === null,
    });
  const look = button(`${row.deed}: ${row.percent}%`, () => changeState({ decision: row.key }), {
    name: `${row.position} range`,
    className: "quiet deed",
    ariaCurrent: row.isCurrent ? "step" : null,
  });
  const choices = [makeChoice("All in", "allIn"), makeChoice("Fold", "fold")];
  return div("seat-row", span("bold", row.position), look, ...choices);
}
