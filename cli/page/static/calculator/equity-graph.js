// The Equity graph panel: the equity distribution of each range, from its best hand to its worst.

import { makeChart } from "../widgets/chart.js";
import { byId, make, makePlaceholder } from "../widgets/dom.js";
import { seatName } from "./card-fields.js";

/**
 * The equity of the hands in each range.
 * @typedef {object} EquityDistribution
 * @property {Record<string, import("../widgets/chart.js").Points>} curves by seat
 * @property {string} method
 * @property {import("../widgets/heatmap.js").Heatmap | null} grid the chosen seat's, by hand
 * @property {Record<string, string>} combos the chosen seat's equity with each combo
 */

/**
 * Draws the graph, and puts the equity of the chosen seat's hands in the range editor's grid.
 * @param {EquityDistribution | {empty: string}} distribution
 * @param {import("../widgets/range-editor.js").RangeEditor} editor
 */
export function showEquityGraph(distribution, editor) {
  if ("empty" in distribution) {
    editor.showHeatmap(null);
    return byId("spread").replaceChildren(makePlaceholder(distribution.empty));
  }
  editor.showHeatmap(distribution.grid, distribution.combos);
  const allSeries = Object.entries(distribution.curves).map(([seat, points]) => ({
    name: seatName(Number(seat)),
    colour: Number(seat),
    points,
  }));
  const label = "Equity of each range's hands, from its best to its worst.";
  const caption = make("p", { className: "hint" }, `${label} ${distribution.method}`);
  byId("spread").replaceChildren(makeChart(allSeries, label, { inPercent: true }), caption);
}
