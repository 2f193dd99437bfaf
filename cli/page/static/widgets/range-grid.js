// The grid of starting hands, with a row below it for the combos of one of them. It draws the
// weights that it is given, and reports what the user paints. It knows nothing of a range's text.

import { setup } from "../app/setup.js";
import { makeCardSpans } from "./cards.js";
import { button, fillButtonGrid, make, span } from "./dom.js";
import { setHeatmapColours } from "./heatmap.js";

/** @typedef {import("../app/state.js").Gesture} Gesture */

/**
 * Everything that the grid shows.
 * @typedef {object} GridContent
 * @property {(combo: number) => number} weightOf a combo's weight, before any filter
 * @property {(number | null)[]} [keptWeights] after the filters; null if the combo is blocked
 * @property {Set<number>} [highlightedCombos]
 * @property {Record<string, import("./heatmap.js").HeatmapCell>} [heatmapCells] by starting hand
 * @property {Record<string, string>} [comboFigures] by a combo's cards
 * @property {boolean} [showsColours] whether the heat map gives its colours as well as its figures
 */

const COMBOS_PER_ROW = 6;
const DRAG_STEP = 8; // pixels between the points of a drag at which a cell is looked for
const SIDEWAYS_START = 10; // pixels that a finger moves sideways before it paints

const sum = (/** @type {number[]} */ terms) => terms.reduce((total, term) => total + term, 0);

/** A paintable range grid, in which a cell's `name` is a hand ("AKs") or a combo ("AhKh"). */
export class RangeGrid {
  handGrid = make("div", { className: "grid", role: "group", ariaLabel: "Starting hands" });
  comboRow = make("div", { className: "suits", role: "group", ariaLabel: "Suits of one hand" });
  brushWeight = 1;
  /** Whether a click on a hand only shows its combos, and does not paint it. */
  isPickingSuits = false;
  /** @type {GridContent} */
  #content = { weightOf: () => 0 };
  #selectedHand = "";
  #ranks = "";
  /**
   * The appearance that each cell was last drawn with, as JSON.
   * @type {WeakMap<HTMLButtonElement, string>}
   */
  #drawnAppearances = new WeakMap();
  #onPaint;

  /**
   * Makes a grid, which has no cells until `setGame` is called.
   * @param {(combos: number[], weight: number, gesture: Gesture) => void} onPaint
   */
  constructor(onPaint) {
    this.#onPaint = onPaint;
    this.#listenForDrags(this.handGrid);
    this.#listenForDrags(this.comboRow);
  }

  /**
   * Lays out a cell for each starting hand that a game's deck can make.
   * @param {import("../app/setup.js").Game} game
   */
  setGame(game) {
    const ranks = [...new Set(game.deck.map((card) => card[0]))].join("");
    if (ranks === this.#ranks) return;
    this.#ranks = ranks;
    const hands = setup.hands.filter((hand) => ranks.includes(hand[1]));
    const cells = hands.map((hand) => this.#makeCell(hand, [hand]));
    for (const cell of cells) cell.addEventListener("focus", () => this.#selectHand(cell.name));
    fillButtonGrid(this.handGrid, cells, ranks.length);
    this.#selectHand("AKs");
  }

  /**
   * Redraws the cells whose appearance has changed.
   * To lay out every cell again would take longer than the server takes to answer.
   * @param {GridContent} content
   */
  draw(content) {
    this.#content = content;
    for (const cell of [...this.handGrid.children, ...this.comboRow.children]) {
      if (!(cell instanceof HTMLButtonElement)) continue;
      const isSelected = this.isPickingSuits && cell.name === this.#selectedHand;
      const appearance = appearanceOf(cell, content, isSelected);
      const json = JSON.stringify(appearance);
      if (this.#drawnAppearances.get(cell) !== json) drawCell(cell, appearance);
      this.#drawnAppearances.set(cell, json);
    }
    this.handGrid.classList.toggle("highlighting", Boolean(content.highlightedCombos));
  }

  /**
   * Makes the cell for a hand or a combo.
   * @param {string} name
   * @param {import("./dom.js").Child[]} label
   */
  #makeCell(name, label) {
    const cell = button(span("", ...label), (event) => {
      // A pointer has painted already, as it went down. A key or a screen reader has no `detail`.
      if (event.detail) return;
      const paintCell = this.#startStroke(cell);
      paintCell(cell);
    });
    cell.append(make("small"));
    return Object.assign(cell, { name, className: name.length === 2 ? "pair" : "" });
  }

  /**
   * Shows a starting hand's combos in the row below the grid.
   * @param {string} hand
   */
  #selectHand(hand) {
    this.#selectedHand = hand;
    const comboNames = setup.cells[hand].map((combo) => setup.combos[combo]);
    const cells = comboNames.map((name) => this.#makeCell(name, makeCardSpans(name)));
    fillButtonGrid(this.comboRow, cells, COMBOS_PER_ROW);
    this.draw(this.#content);
  }

  /**
   * Starts a brush stroke, and returns the function that paints each of its cells.
   * The stroke erases if its first cell already has the brush's weight.
   * @param {HTMLButtonElement} firstCell
   */
  #startStroke(firstCell) {
    const { weightOf } = this.#content;
    const erases = combosOf(firstCell).every((combo) => weightOf(combo) === this.brushWeight);
    const weight = erases ? 0 : this.brushWeight;
    const gesture = {};
    const paintedCells = new Set();
    return (/** @type {HTMLButtonElement} */ cell) => {
      if (paintedCells.has(cell)) return;
      if (this.isPickingSuits && cell.parentElement === this.handGrid) return;
      paintedCells.add(cell);
      this.#onPaint(combosOf(cell), weight, gesture);
    };
  }

  /**
   * Paints every cell of a container that the pointer is dragged over.
   * A finger paints by a tap, or by a drag that starts sideways. Any other swipe scrolls the page.
   * @param {HTMLElement} container
   */
  #listenForDrags(container) {
    const cellAt = (/** @type {number} */ x, /** @type {number} */ y) => {
      const cell = document.elementFromPoint(x, y)?.closest("button");
      return cell?.parentElement === container ? cell : null;
    };
    container.onpointerdown = (event) => {
      const firstCell = cellAt(event.clientX, event.clientY);
      if (!firstCell || event.button !== 0) return;
      const paintCell = this.#startStroke(firstCell);
      let [lastX, lastY] = [event.clientX, event.clientY];
      let isPainting = false;
      const startPainting = () => {
        isPainting = true;
        firstCell.focus({ preventScroll: true });
        paintCell(firstCell);
      };
      if (event.pointerType !== "touch") startPainting();
      container.setPointerCapture(event.pointerId);
      container.onpointerup = () => {
        if (!isPainting) startPainting();
      };
      container.onpointermove = ({ clientX, clientY }) => {
        // A fast drag crosses several cells between two events, so this walks the line between.
        const [dx, dy] = [clientX - lastX, clientY - lastY];
        if (!isPainting && Math.abs(dx) < Math.max(SIDEWAYS_START, Math.abs(dy))) return;
        if (!isPainting) startPainting();
        const steps = Math.ceil(Math.hypot(dx, dy) / DRAG_STEP);
        for (let step = 1; step <= steps; step++) {
          const cell = cellAt(lastX + (dx * step) / steps, lastY + (dy * step) / steps);
          if (cell) paintCell(cell);
        }
        [lastX, lastY] = [clientX, clientY];
      };
    };
    container.onlostpointercapture = ({ target }) => {
      if (target === container) container.onpointermove = container.onpointerup = null;
    };
  }
}

/**
 * Returns the combos that a cell stands for.
 * @param {HTMLButtonElement} cell
 */
const combosOf = (cell) => setup.cells[cell.name] ?? [setup.combos.indexOf(cell.name)];

/**
 * Returns all that decides how a cell is drawn.
 * Its `held`, `kept` and `highlighted` are shares of the cell's combos, from 0 to 1.
 * @param {HTMLButtonElement} cell
 * @param {GridContent} content
 * @param {boolean} isSelected
 */
function appearanceOf(cell, content, isSelected) {
  const { weightOf, keptWeights, highlightedCombos, heatmapCells, comboFigures } = content;
  const combos = combosOf(cell);
  const held = sum(combos.map(weightOf)) / combos.length;
  let keptShare = 1;
  if (keptWeights) {
    const unblocked = combos.filter((combo) => keptWeights[combo] !== null);
    const keptWeight = sum(unblocked.map((combo) => keptWeights[combo] ?? 0));
    keptShare = Math.min(1, keptWeight / (sum(unblocked.map(weightOf)) || 1));
  }
  return {
    held,
    kept: held * keptShare,
    highlighted: combos.filter((combo) => highlightedCombos?.has(combo)).length / combos.length,
    figure: heatmapCells?.[cell.name]?.text ?? comboFigures?.[cell.name] ?? "",
    heatmapCell: content.showsColours ? heatmapCells?.[cell.name] : undefined,
    isSelected,
  };
}

/**
 * Applies an appearance to a cell, and describes it for a screen reader.
 * @param {HTMLButtonElement} cell
 * @param {ReturnType<typeof appearanceOf>} appearance
 */
function drawCell(cell, { held, kept, highlighted, figure, heatmapCell, isSelected }) {
  for (const [name, share] of Object.entries({ held, kept, highlighted })) {
    cell.style.setProperty(`--${name}`, `${100 * share}%`);
  }
  const heldText = held > 0 && held < 1 ? `, ${Math.round(100 * held)}% held` : "";
  const figureText = figure ? `: ${figure}` : "";
  if (cell.lastChild) cell.lastChild.textContent = figure;
  cell.ariaLabel = cell.title = cell.name + heldText + figureText;
  if (held === 1) cell.ariaPressed = "true";
  else cell.ariaPressed = held ? "mixed" : "false";
  cell.classList.toggle("highlighted", highlighted > 0);
  cell.classList.toggle("selected", isSelected);
  setHeatmapColours(cell, heatmapCell);
}
