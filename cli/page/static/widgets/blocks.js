// Draws a view's blocks, as the terminal and the notebook do.

import { cardText } from "./cards.js";
import { div, make, span } from "./dom.js";

/** @typedef {[text: string, style: string][]} Line */
/** @typedef {{line: Line, right?: boolean, bar?: number}} Cell */
/**
 * @typedef {{line: Line} | {facts: [string, Line][]} | {head: Cell[][], rows: Cell[][]}
 *   | {together: Block[]}} Block
 */
/** @typedef {{text: string, colour: string, ink: string}} Heat */
/** @typedef {{cells: Record<string, Heat>, legend: Heat[], meaning: string, caption: string}} Heats */

/** @param {Block[]} blocks @returns {HTMLElement[]} */
export function drawBlocks(blocks) {
  return blocks.map((block) => {
    if ("together" in block) return div("together", ...drawBlocks(block.together));
    if ("line" in block) return make("p", {}, ...words(block.line));
    if ("facts" in block) {
      const pairs = block.facts.map(([name, line]) => [
        make("dt", {}, name),
        make("dd", {}, ...words(line)),
      ]);
      return make("dl", {}, ...pairs.flat());
    }
    const head = block.head.map((cells) => row("th", cells));
    return make("table", {}, ...head, ...block.rows.map((cells) => row("td", cells)));
  });
}

/** @param {Line} line */
const words = (line) =>
  line.map(([text, style]) =>
    style.length === 1 ? span(`ink ${style}`, cardText(text)) : span(style, text),
  );

/** @param {"th" | "td"} tag @param {Cell[]} cells */
function row(tag, cells) {
  const drawn = cells.map((cell) => {
    const content = cell.bar === undefined ? words(cell.line) : [bar(cell.bar)];
    return make(tag, { className: cell.right ? "right" : "" }, ...content);
  });
  return make("tr", {}, ...drawn);
}

/** @param {number} share */
export function bar(share) {
  const element = span("bar");
  element.style.setProperty("--share", `${100 * share}%`);
  return element;
}

/** @param {HTMLElement} element @param {Heat | undefined} heat */
export function colour(element, heat) {
  element.classList.toggle("heated", Boolean(heat));
  element.style.setProperty("--heat", heat?.colour ?? null);
  element.style.setProperty("--heat-ink", heat?.ink ?? null);
  return element;
}

/** @param {Heats} heats */
export const legend = (heats) =>
  div("legend", ...heats.legend.map((heat) => colour(span("", heat.text), heat)));
