// The matrix of shoves and calls, with a row for each shover and a column for each caller.

import { changeState } from "../app/state.js";
import { button, div, make } from "../widgets/dom.js";
import { fixedRanges, selectedDecisions, tablePositions } from "./decisions.js";

/**
 * Makes the matrix, in which a click on a cell shows that shove and call in the range editors.
 * @param {Record<string, import("./decisions.js").Decision>} decisions
 */
export function makeMatrix(decisions) {
  const { shove, call } = selectedDecisions();
  const makeCell = (/** @type {string} */ key, /** @type {string} */ callToSelect) => {
    const decision = decisions[key];
    if (!decision) return make("td");
    const cellButton = button(decision.percent, () => changeState({ decision: callToSelect }), {
      ariaPressed: String(key === shove || key === call),
      ariaLabel: decision.title,
      name: key,
      className: key in fixedRanges() ? "fixed-range" : "",
    });
    return make("td", {}, cellButton);
  };
  const shovers = tablePositions().slice(0, -1);
  const callers = tablePositions().slice(1);
  const headings = ["", "Shove", ...callers].map((heading) => make("th", {}, heading));
  const rows = shovers.map((shover) => {
    const shoveCell = makeCell(shover, `${shover},BB`);
    const callKeys = callers.map((caller) => `${shover},${caller}`);
    const callCells = callKeys.map((key) => makeCell(key, key));
    return make("tr", {}, make("th", { scope: "row" }, shover), shoveCell, ...callCells);
  });
  const table = make(
    "table",
    {},
    make("caption", { className: "hint" }, "In % of hands: each seat's shove, and who calls it."),
    make("tr", {}, ...headings),
    ...rows,
  );
  return div("matrix", table);
}
