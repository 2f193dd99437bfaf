// The panel of leaks: results and statistics by group. A row or a cell lists its hands.

import { Asker } from "../app/ask.js";
import { renderBlocks, renderTableOfButtons } from "../widgets/blocks.js";
import {
  button,
  byId,
  byIdAs,
  div,
  fillButtonGrid,
  make,
  makePlaceholder,
  span,
} from "../widgets/dom.js";
import { makeLegend, setHeatmapColours } from "../widgets/heatmap.js";
import * as handTable from "./hand-table.js";

/**
 * The server's table of leaks.
 * @typedef {object} Leaks
 * @property {import("../widgets/blocks.js").Table} table with a row for each group
 * @property {import("../widgets/heatmap.js").Heatmap | null} grid if they are starting hands
 * @property {handTable.Group[]} groups
 * @property {import("../widgets/blocks.js").Block[]} notes
 */

const RANKS = [..."AKQJT98765432"];

const asker = new Asker(byId("leaks"));
const groupSelect = byIdAs("leaks-by", HTMLSelectElement);
let subject = { review: "", unit: "" };

groupSelect.onchange = () => show(subject.review, subject.unit);

/**
 * Asks for the leaks in one unit of a review, and shows them.
 * @param {string} review its token
 * @param {string} unit
 */
export function show(review, unit) {
  subject = { review, unit };
  asker.ask({ ask: "leaks", ...subject, by: groupSelect.value }, draw);
}

/**
 * Draws the server's answer.
 * @param {Leaks & import("../app/ask.js").ErrorPart} leaks
 */
function draw(leaks) {
  const body = byId("leaks-body");
  if (leaks.error) return body.replaceChildren(makePlaceholder(leaks.error));
  const openGroup = (/** @type {number} */ index) => handTable.showGroup(leaks.groups[index]);
  const table = renderTableOfButtons(leaks.table, openGroup);
  const grid = leaks.grid ? [makeGrid(leaks.grid, leaks.groups)] : [];
  body.replaceChildren(...grid, div("scrolling", table), ...renderBlocks(leaks.notes));
}

/**
 * Makes the grid of starting hands, with its legend and caption.
 * @param {import("../widgets/heatmap.js").Heatmap} heatmap
 * @param {Leaks["groups"]} groups
 */
function makeGrid(heatmap, groups) {
  const names = RANKS.flatMap((first, row) =>
    RANKS.map((second, column) => {
      if (row === column) return first + second;
      return row < column ? `${first}${second}s` : `${second}${first}o`;
    }),
  );
  const cells = names.map((name) => {
    const group = groups.find((candidate) => candidate.name === name) ?? { name, hands: [] };
    const cell = button(span("", name), () => handTable.showGroup(group), { name });
    cell.append(make("small", {}, heatmap.cells[name]?.text ?? "-"));
    setHeatmapColours(cell, heatmap.cells[name]);
    return cell;
  });
  const grid = div("grid");
  fillButtonGrid(grid, cells, RANKS.length);
  return div(
    "leak-grid",
    grid,
    makeLegend(heatmap),
    make("p", { className: "hint" }, heatmap.caption),
  );
}
