// A range editor: the grid, its tools and the range's text. An edit shows in the grid at once, and
// the server then writes it into the text.

import { Asker } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { lastGesture } from "../app/state.js";
import { button, div, make, setInputText, span, toSentence } from "./dom.js";
import { makeMessageLine, NO_AUTOCORRECT, onTyping } from "./fields.js";
import { makeLegend } from "./heatmap.js";
import { RangeGrid } from "./range-grid.js";
import { showErrorToast } from "./toast.js";

/** @typedef {import("../app/state.js").Gesture} Gesture */

/**
 * A range as the server has read it from its text.
 * @typedef {object} ParsedRange
 * @property {number[]} weights by combo, before any filter
 * @property {(number | null)[]} [kept] the weights after the filters; null for a blocked combo
 * @property {number} share of all hands, from 0 to 1
 * @property {string} size in words
 */

/**
 * The range that an editor works on, such as one seat's.
 * @typedef {object} RangeSource
 * @property {string} key identifies it, so that each source has a separate undo history
 * @property {string} title
 * @property {string} game
 * @property {string} text
 * @property {string} [defaultText] the range to show and edit while the text is blank
 * @property {boolean} [isReadOnly]
 * @property {(text: string, gesture: Gesture) => void} setText
 */

/**
 * Changes to a range, for the server to write into its text.
 * @typedef {object} Edits
 * @property {number[]} [top] one percentage, whose best hands replace the range's hands
 * @property {Record<string, number>} [paint] new weights, by combo
 * @property {Record<string, number>} [flop] the share of each hand class that the filter keeps
 * @property {Record<string, number>} [turn] as for the flop
 * @property {Record<string, number>} [river] as for the flop
 */

/** @typedef {{text: string, range: ParsedRange, error?: string}} EditAnswer */

/** The gesture of Undo, whose changes do not go into the undo history. */
const UNDO_GESTURE = {};

/**
 * Makes a labelled slider for a percentage.
 * @param {string} label
 * @param {{min: string, step: string}} scale
 */
function makePercentSlider(label, scale) {
  const input = make("input", { type: "range", max: "100", ariaLabel: label, ...scale });
  const readout = span("readout");
  const setValue = (/** @type {number} */ percent) => {
    input.value = String(percent);
    readout.textContent = `${Number(percent.toFixed(1))}%`;
  };
  const element = make("label", { className: "slider" }, label, input, readout);
  return { input, setValue, element };
}

/** Lets the user paint or type a range, with Undo. */
export class RangeEditor {
  /** @type {RangeSource | undefined} */
  #source;
  /** @type {ParsedRange | null} */
  #range = null;
  /**
   * The edits that the server has yet to write into the text.
   * @type {Edits}
   */
  #pendingEdits = {};
  /**
   * The earlier texts of each source, by its key.
   * @type {Record<string, {text: string, gesture: Gesture}[]>}
   */
  #undoHistories = {};
  /**
   * The figures and highlights that are drawn over the range.
   * @type {Omit<import("./range-grid.js").GridContent, "weightOf">}
   */
  #overlay = {};
  #asker = new Asker();
  #grid = new RangeGrid((combos, weight, gesture) => {
    const paint = Object.fromEntries(combos.map((combo) => [combo, weight]));
    this.applyEdits({ paint }, gesture);
  });
  #title = make("h2");
  #sizeLine = make("p", { className: "hint one-line" });
  #legend = div("grid-legend");
  #topSlider = makePercentSlider("Top", { min: "0", step: "0.5" });
  #textArea = make("textarea", { rows: 2, ariaLabel: "Range as text", ...NO_AUTOCORRECT });
  #messageLine = makeMessageLine(this.#textArea);
  #undoButton = button("Undo", () => this.#undo(), { className: "quiet" });
  #colourCheckbox = make("input", { type: "checkbox", onchange: () => this.#draw() });
  #root;

  /**
   * Builds an editor inside an element.
   * @param {HTMLElement} root
   * @param {string} figureName what the number in each cell is, such as "equity"
   * @param {HTMLElement[]} extraButtons go in the heading
   */
  constructor(root, figureName, ...extraButtons) {
    this.#root = root;
    root.classList.add("editor");
    this.#messageLine.element.classList.remove("one-line");
    const clearButton = button("Clear", () => this.replaceText("none"), { className: "quiet" });
    const colourLabel = make("label", { className: "check" });
    colourLabel.append(this.#colourCheckbox, `Colour by ${figureName}`);
    root.append(
      div("heading", this.#title, ...extraButtons, this.#undoButton, clearButton),
      this.#sizeLine,
      div("tools", ...this.#makeTools()),
      this.#grid.handGrid,
      this.#grid.comboRow,
      div("below-grid", colourLabel, this.#legend),
      this.#textArea,
      this.#messageLine.element,
    );
    onTyping(this.#textArea, (text, gesture) => this.replaceText(text, gesture));
    this.#textArea.onblur = () => {
      if (this.#source) this.setSource(this.#source); // an empty box gets the default text back
    };
    root.addEventListener("keydown", (event) => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
      if (!isUndo || event.target === this.#textArea) return;
      event.preventDefault();
      this.#undo();
    });
  }

  #makeTools() {
    const brushSlider = makePercentSlider("Brush", { min: "5", step: "5" });
    brushSlider.setValue(100);
    brushSlider.input.oninput = () => {
      brushSlider.setValue(brushSlider.input.valueAsNumber);
      this.#grid.brushWeight = brushSlider.input.valueAsNumber / 100;
    };
    onTyping(this.#topSlider.input, (percent, gesture) =>
      this.applyEdits({ top: [Number(percent)] }, gesture),
    );
    const suitsButton = button("Suits", () => {
      this.#grid.isPickingSuits = !this.#grid.isPickingSuits;
      suitsButton.ariaPressed = String(this.#grid.isPickingSuits);
      this.#draw();
    });
    suitsButton.ariaPressed = "false";
    suitsButton.title = "Click a hand to pick its suits, below the grid, without painting it";
    brushSlider.element.classList.add("for-grid");
    suitsButton.classList.add("for-grid");
    return [this.#topSlider.element, brushSlider.element, suitsButton];
  }

  /**
   * Sets the range that is being edited, or takes in its latest text.
   * A new text becomes an undo step wherever it was written, such as in a seat's text box.
   * @param {RangeSource} source
   */
  setSource(source) {
    const previous = this.#source;
    const game = setup.games[source.game];
    this.#source = source;
    if (source.key !== previous?.key) {
      this.#undoHistories[source.key] ??= [];
      this.#range = null;
      this.#overlay = {};
      this.#discardPendingEdits();
    } else if (source.text !== previous.text) {
      this.#recordUndoStep(previous.text);
      this.#discardPendingEdits();
    }
    this.#title.textContent = source.title;
    this.#root.classList.toggle("no-grid", !game.hasGrid);
    this.#root.classList.toggle("read-only", Boolean(source.isReadOnly));
    this.#textArea.readOnly = Boolean(source.isReadOnly);
    this.#topSlider.input.disabled = !game.hasOrder || Boolean(source.isReadOnly);
    this.#textArea.placeholder = game.hasGrid
      ? "22+, ATs+, KQo:0.5, 15% ..."
      : "AA$ds, KK, AsKs ...";
    // A user who has just emptied the box is about to type, so the default text must wait.
    const wasJustEmptied = !source.text && document.activeElement === this.#textArea;
    if (!(wasJustEmptied && source.defaultText)) {
      setInputText(this.#textArea, source.text || source.defaultText || "");
    }
    this.#grid.setGame(game);
    this.#draw();
  }

  /**
   * Shows a range in the grid.
   * @param {ParsedRange | null} range null if the text cannot be read
   */
  showRange(range) {
    this.#range = range;
    this.#draw();
  }

  /**
   * Shows an error or a warning under the text, but not a mere status.
   * @param {import("./fields.js").Message | undefined} message
   */
  showMessage(message) {
    this.#messageLine.show(message?.status ? undefined : message);
  }

  /**
   * Shows a figure in each cell, or clears them all if there is no heat map.
   * @param {import("./heatmap.js").Heatmap | null | undefined} heatmap for the starting hands
   * @param {Record<string, string>} [comboFigures]
   */
  showHeatmap(heatmap, comboFigures) {
    Object.assign(this.#overlay, { heatmapCells: heatmap?.cells, comboFigures });
    if (heatmap) this.#legend.replaceChildren(makeLegend(heatmap), span("hint", heatmap.caption));
    else this.#legend.replaceChildren();
    this.#draw();
  }

  /**
   * Highlights some combos in the grid, and dims the rest.
   * @param {number[] | null} combos null ends the highlighting
   */
  highlightCombos(combos) {
    this.#overlay.highlightedCombos = combos ? new Set(combos) : undefined;
    this.#draw();
  }

  /**
   * Replaces the range's whole text, filters included.
   * @param {string} text
   * @param {Gesture} gesture
   */
  replaceText(text, gesture = {}) {
    this.#discardPendingEdits();
    if (!this.#source?.isReadOnly) this.#source?.setText(text, gesture);
  }

  /**
   * Changes a part of the range, by asking the server for its new text.
   * An edit of the hands keeps the filters, and an edit of a filter keeps the hands. A request
   * cancels the one before, so it carries all the edits that are still pending.
   * @param {Edits} edits
   * @param {Gesture} gesture
   */
  applyEdits(edits, gesture = {}) {
    if (!this.#source || this.#source.isReadOnly) return;
    if (edits.top) {
      // The top hands replace whatever has been painted.
      const { flop, turn, river } = this.#pendingEdits;
      this.#pendingEdits = { flop, turn, river, ...edits };
    }
    for (const key of /** @type {const} */ (["paint", "flop", "turn", "river"])) {
      this.#pendingEdits[key] = { ...this.#pendingEdits[key], ...edits[key] };
    }
    this.#draw();
    const { game, text, defaultText } = this.#source;
    const question = { ask: "edit", game, text: text || defaultText || "", ...this.#pendingEdits };
    this.#asker.ask(question, (/** @type {EditAnswer} */ answer) => {
      this.#pendingEdits = {};
      if (answer.error) {
        showErrorToast(`the range was not changed: ${toSentence(answer.error)}`);
      } else {
        this.#range = { ...this.#range, ...answer.range };
        this.replaceText(answer.text, gesture);
      }
      this.#draw();
    });
  }

  /**
   * Returns the shares of hand classes that a street's filter is to keep, but does not yet.
   * @param {"flop" | "turn" | "river"} street
   */
  pendingShares(street) {
    return this.#pendingEdits[street] ?? {};
  }

  #discardPendingEdits() {
    this.#asker.cancel();
    this.#pendingEdits = {};
  }

  #undoHistory() {
    return this.#undoHistories[this.#source?.key ?? ""] ?? [];
  }

  /**
   * Adds a text to the undo history, once for each gesture.
   * @param {string} previousText
   */
  #recordUndoStep(previousText) {
    const steps = this.#undoHistory();
    if (lastGesture === UNDO_GESTURE || lastGesture === steps.at(-1)?.gesture) return;
    steps.push({ text: previousText, gesture: lastGesture });
  }

  #undo() {
    const step = this.#undoHistory().pop();
    if (step) this.replaceText(step.text, UNDO_GESTURE);
    this.#draw();
  }

  #draw() {
    const range = this.#range;
    const weightOf = (/** @type {number} */ combo) =>
      this.#pendingEdits.paint?.[combo] ?? range?.weights[combo] ?? 0;
    const showsColours = this.#colourCheckbox.checked;
    this.#grid.draw({ ...this.#overlay, weightOf, keptWeights: range?.kept, showsColours });
    this.#root.classList.toggle("in-colour", showsColours);
    this.#undoButton.disabled = !this.#undoHistory().length;
    const instructions = this.#root.classList.contains("no-grid")
      ? "Type a range below, in patterns of ranks and suits."
      : "Drag over the grid to paint a range, or type one below.";
    const filterNote = range?.kept ? ". Brown is filtered out." : "";
    this.#sizeLine.textContent = range?.share ? range.size + filterNote : instructions;
    // Whole hands only come near the percentage that was asked for, but the slider stays at it.
    const sliderPercent = this.#topSlider.input.valueAsNumber;
    const textWithoutFilters = this.#source?.text.split(/ \/|\n/)[0];
    const isSetBySlider = this.#pendingEdits.top || textWithoutFilters === `${sliderPercent}%`;
    this.#topSlider.setValue(isSetBySlider ? sliderPercent : 100 * (range?.share ?? 0));
  }
}
