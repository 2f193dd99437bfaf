// The panel that grades shoves, calls and folds. A mistake opens its spot in the tournament screen.

import { Asker } from "../app/ask.js";
import { changeState, state } from "../app/state.js";
import { renderBlocks, renderTableOfButtons } from "../widgets/blocks.js";
import { byId, div, makePlaceholder } from "../widgets/dom.js";
import { appendTextFields } from "../widgets/fields.js";

/** @typedef {import("../widgets/blocks.js").Block} Block */

/**
 * The mistakes in one unit.
 * @typedef {object} Mistakes
 * @property {Block[]} title
 * @property {import("../widgets/blocks.js").Table} table
 * @property {Partial<import("../app/state.js").State>[]} spots for each row of the table
 */

/**
 * The server's answer, which has no grades if a field has an error.
 * @typedef {object} Answer
 * @property {Record<string, import("../widgets/fields.js").Message>} [messages]
 * @property {{summary: Block[], tables: Mistakes[], notes: Block[]}} [grades]
 */

const asker = new Asker(byId("grades"));
const fields = appendTextFields(byId("grade-fields"), [
  ["grade_prizes", "Prizes", "such as 50, 30, 20"],
  ["grade_chips", "Chips in play", "for a final table"],
  ["grade_opens", "Range of a small raise", "such as 25%"],
  ["grade_depth", "At most, in bb", "20"],
]);

byId("grade").onclick = () => {
  const { review, grade_prizes, grade_chips, grade_opens, grade_depth } = state;
  asker.ask({ ask: "grade", review, grade_prizes, grade_chips, grade_opens, grade_depth }, draw);
};

export const update = fields.update;

/**
 * Empties the panel for a new review, and hides it if that has no tournament hands.
 * @param {boolean} hasTournaments
 */
export function reset(hasTournaments) {
  asker.cancel();
  byId("grades").hidden = !hasTournaments;
  byId("grades-body").replaceChildren();
  update();
}

/**
 * Draws the server's answer.
 * @param {Answer & import("../app/ask.js").ErrorPart} answer
 */
function draw({ error, messages, grades }) {
  const body = byId("grades-body");
  fields.showMessages(messages ?? {});
  if (!grades) return body.replaceChildren(...(error ? [makePlaceholder(error)] : []));
  const tables = grades.tables.flatMap(({ title, table, spots }) => {
    const openSpot = (/** @type {number} */ index) => {
      changeState({ ...spots[index], screen: "tournament" });
      scrollTo(0, 0);
    };
    return [...renderBlocks(title), div("scrolling", renderTableOfButtons(table, openSpot))];
  });
  body.replaceChildren(...renderBlocks(grades.summary), ...tables, ...renderBlocks(grades.notes));
}
