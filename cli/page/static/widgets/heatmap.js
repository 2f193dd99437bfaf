// Colours the cells of a heat map, and makes its legend. The server chooses the colours.

import { div, span } from "./dom.js";

/**
 * One cell of a heat map, with its background `colour` and the `ink` for its text.
 * @typedef {{text: string, colour: string, ink: string}} HeatmapCell
 */

/**
 * A coloured figure for each card, or for each starting hand.
 * @typedef {object} Heatmap
 * @property {Record<string, HeatmapCell>} cells
 * @property {HeatmapCell[]} legend
 * @property {string} meaning
 * @property {string} caption
 */

/**
 * Gives an element the colours of a cell, or removes them if there is no cell.
 * @param {HTMLElement} element
 * @param {HeatmapCell | undefined} cell
 */
export function setHeatmapColours(element, cell) {
  element.classList.toggle("heatmap-cell", Boolean(cell));
  element.style.setProperty("--heatmap-background", cell?.colour ?? null);
  element.style.setProperty("--heatmap-text", cell?.ink ?? null);
}

/**
 * Makes the row of swatches that explains a heat map's colours.
 * @param {Heatmap} heatmap
 */
export function makeLegend(heatmap) {
  const swatches = heatmap.legend.map((cell) => {
    const swatch = span("", cell.text);
    setHeatmapColours(swatch, cell);
    return swatch;
  });
  return div("legend", ...swatches);
}
