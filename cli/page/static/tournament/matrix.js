// The matrix of shoves and calls, with a row for each shover and a column for each caller.

import { changeState } from "../app/state.js";
import { button, div, make } from "../widgets/dom.js";
import { fixedRanges } from "./decisions.js";

/**
 * @typedef {object} Matrix
 * @property {string[]} callers
 * @property {{position: string, cells: (import("./decisions.js").Summary | null)[]}[]} rows
 */

/**
 * Makes the matrix, in which a click on a cell shows that shove and call in the range editors.
 * @param {Matrix} matrix
 * @param {string[]} shownKeys the decisions that the editors show now
 */
export function makeMatrix({ callers, rows }, shownKeys) {
  const makeCell = (/** @type {import("./decisions.js").Summary | null} */ cell) => {
    if (!cell) return make("td");
    const cellButton = button(cell.percent, () => changeState({ decision: cell.key }), {
      ariaPressed: String(shownKeys.includes(cell.key)),
      ariaLabel: cell.title,
      name: cell.key,
      className: cell.key in fixedRanges() ? "fixed-range" : "",
    });
    return make("td", {}, cellButton);
  };
  const headings = ["", "Shove", ...callers].map((heading) => make("th", {}, heading));
  const table = make(
    "table",
    {},
    make("caption", { className: "hint" }, "In % of hands: each seat's shove, and who calls it."),
    make("tr", {}, ...headings),
    ...rows.map(({ position, cells }) =>
      make("tr", {}, make("th", { scope: "row" }, position), ...cells.map(makeCell)),
    ),
  );
  return div("matrix", table);
}
