// Renders the server's paragraphs, lists and tables, which the terminal and the notebook also show.

import { formatCard } from "./cards.js";
import { div, make, span } from "./dom.js";

/**
 * A line of text in styled pieces.
 * A style is the name of a CSS class, or a suit's letter if the piece is a card.
 * @typedef {[text: string, style: string][]} Line
 */

/**
 * A table's cell, which shows a bar in place of its text if it has one.
 * @typedef {{line: Line, right?: boolean, bar?: number}} Cell
 */

/** @typedef {{head: Cell[][], rows: Cell[][]}} Table */

/**
 * A paragraph, a list of named facts, a table, or a group of blocks that stay together.
 * @typedef {{line: Line} | {facts: [string, Line][]} | Table | {together: Block[]}} Block
 */

/**
 * Makes an element for each block.
 * @param {Block[]} blocks
 * @returns {HTMLElement[]}
 */
export function renderBlocks(blocks) {
  return blocks.map((block) => {
    if ("together" in block) return div("together", ...renderBlocks(block.together));
    if ("line" in block) return make("p", {}, ...renderLine(block.line));
    if ("facts" in block) {
      const pairs = block.facts.map(([name, line]) => [
        make("dt", {}, name),
        make("dd", {}, ...renderLine(line)),
      ]);
      return make("dl", {}, ...pairs.flat());
    }
    const head = block.head.map((cells) => renderRow("th", cells));
    return make("table", {}, ...head, ...block.rows.map((cells) => renderRow("td", cells)));
  });
}

/**
 * Makes a table whose rows can be clicked. The first cell of each is a button, for the keyboard.
 * @param {Table} table
 * @param {(index: number) => void} onClick
 */
export function renderTableOfButtons({ head, rows }, onClick) {
  const bodyRows = rows.map((cells, index) => {
    const row = renderRow("td", cells);
    const [first] = row.cells;
    first.replaceChildren(
      make("button", { type: "button", className: "link" }, ...first.childNodes),
    );
    row.onclick = () => onClick(index);
    return row;
  });
  const headRows = head.map((cells) => renderRow("th", cells));
  const sections = [make("thead", {}, ...headRows), make("tbody", {}, ...bodyRows)];
  return make("table", { className: "clickable" }, ...sections);
}

/**
 * Makes a span for each piece of a line.
 * @param {Line} line
 */
function renderLine(line) {
  return line.map(([text, style]) => {
    const isCard = style.length === 1;
    return isCard ? span(`card-text ${style}`, formatCard(text)) : span(style, text);
  });
}

/**
 * Makes a row of a table.
 * @param {"th" | "td"} cellTag
 * @param {Cell[]} cells
 */
function renderRow(cellTag, cells) {
  const elements = cells.map((cell) => {
    const content = cell.bar === undefined ? renderLine(cell.line) : [makeBar(cell.bar)];
    return make(cellTag, { className: cell.right ? "right" : "" }, ...content);
  });
  return make("tr", {}, ...elements);
}

/**
 * Makes a horizontal bar that is partly filled.
 * @param {number} share from 0 to 1
 */
export function makeBar(share) {
  const bar = span("bar");
  bar.style.setProperty("--share", `${100 * share}%`);
  return bar;
}
