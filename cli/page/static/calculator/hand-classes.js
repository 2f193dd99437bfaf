// The panel "On this board": the chosen range by class of hand, such as top pair or a flush draw.
// Pointing at a class highlights its combos, and ticking it adds it to the street's filter.
// The rows are reused from one answer to the next, so that none is replaced while it is in use.

import { changeState } from "../app/state.js";
import { makeBar } from "../widgets/blocks.js";
import {
  button,
  byId,
  div,
  make,
  makePlaceholder,
  replaceKeepingFocus,
  setInputText,
  span,
} from "../widgets/dom.js";
import { NO_AUTOCORRECT, onTyping } from "../widgets/fields.js";

/** @typedef {"flop" | "turn" | "river"} Street */

/**
 * The part of a range that has one kind of made hand or draw.
 * @typedef {object} HandClass
 * @property {string} name as a filter writes it, such as "top_pair"
 * @property {number} tick the share of the class that the filter keeps, or 0 if it is not ticked
 * @property {number[]} combos
 * @property {number} share of the range, from 0 to 1
 * @property {string} percent the same share, as text
 * @property {string} count
 */

/**
 * How a range hits the board on one street.
 * @typedef {object} Breakdown
 * @property {Street[]} streets those that have been dealt
 * @property {Street} street
 * @property {Record<string, HandClass[]>} groups by heading
 * @property {string} caption
 * @property {boolean} canFilter
 */

/**
 * Returns the share from 0 to 1 that "30", "12,5%" or "1/3" stands for, or null for other text.
 * @param {string} text
 */
function parseShare(text) {
  const number = String.raw`\s*(\d+\.?\d*|\.\d+)\s*`;
  const match = text.replaceAll(",", ".").match(`^${number}(?:%\\s*|/${number})?$`);
  if (!match) return null;
  const [, numerator, denominator = "100"] = match;
  const share = Number(numerator) / Number(denominator);
  return share <= 1 ? share : null;
}

/** Lists a range's hand classes, and edits its filters through the range editor. */
export class HandClassesPanel {
  /** @type {Breakdown | undefined} */
  #breakdown;
  /**
   * The function that redraws each row, by the name of its class.
   * @type {Map<string, (handClass: HandClass, canFilter: boolean) => void>}
   */
  #rowDrawers = new Map();
  #list = div("hand-classes");
  #caption = make("p", { className: "hint" });
  #errorLine = make("p", { className: "error", role: "alert" });
  #editor;

  /**
   * Makes the panel for an editor's range.
   * @param {import("../widgets/range-editor.js").RangeEditor} editor
   */
  constructor(editor) {
    this.#editor = editor;
    this.#list.onpointerleave = () => editor.highlightCombos(null);
    this.#list.addEventListener("focusout", () => editor.highlightCombos(null));
  }

  /**
   * Shows a breakdown, or why there is none.
   * @param {Breakdown | {empty: string}} breakdown
   */
  show(breakdown) {
    if ("empty" in breakdown) {
      this.#editor.highlightCombos(null);
      byId("streets").replaceChildren();
      return byId("hits").replaceChildren(makePlaceholder(breakdown.empty));
    }
    this.#breakdown = breakdown;
    const { caption, canFilter } = breakdown;
    const classes = this.#allClasses();
    const names = classes.map((handClass) => handClass.name);
    if (String(names) !== String([...this.#rowDrawers.keys()])) this.#buildRows(breakdown);
    // A filter such as "top_pair+" also ticks classes that the range has no hands in. Those stay
    // hidden, unless the filter keeps nothing else.
    const keepsAnyHand = classes.some((handClass) => handClass.tick && handClass.share);
    const pendingShares = this.#editor.pendingShares(breakdown.street);
    for (const handClass of classes) {
      const answeredTick = keepsAnyHand && !handClass.share ? 0 : handClass.tick;
      const tick = pendingShares[handClass.name] ?? answeredTick;
      this.#rowDrawers.get(handClass.name)?.({ ...handClass, tick }, canFilter);
    }
    this.#caption.textContent = caption + (canFilter ? " Tick those that go on." : "");
    if (!this.#list.isConnected) {
      byId("hits").replaceChildren(this.#list, this.#errorLine, this.#caption);
    }
    drawStreetTabs(breakdown);
  }

  #allClasses() {
    return Object.values(this.#breakdown?.groups ?? {}).flat();
  }

  /**
   * Replaces the rows with an empty one for each of a breakdown's classes.
   * @param {Breakdown} breakdown
   */
  #buildRows(breakdown) {
    this.#rowDrawers.clear();
    const groups = Object.entries(breakdown.groups).map(([heading, classes]) => {
      const rows = classes.map((handClass) => this.#makeRow(handClass.name));
      return div("class-group", make("h3", {}, heading), ...rows);
    });
    this.#list.replaceChildren(...groups);
  }

  /**
   * Sets the share of a class that the street's filter keeps.
   * Unticking the last visible class also unticks the hidden ones, which removes the filter.
   * @param {string} className
   * @param {number} share
   * @param {import("../app/state.js").Gesture} [gesture]
   */
  #setKeptShare(className, share, gesture) {
    if (!this.#breakdown) return;
    const removesFilter = share === 0 && !this.#list.querySelector(":checked");
    const names = removesFilter ? this.#allClasses().map(({ name }) => name) : [className];
    const shares = Object.fromEntries(names.map((name) => [name, share]));
    this.#editor.applyEdits({ [this.#breakdown.street]: shares }, gesture);
  }

  /**
   * Makes the row for a class, and registers the function that draws it.
   * @param {string} name
   */
  #makeRow(name) {
    /** @type {HandClass | undefined} */
    let shownClass;
    let shareOnFocus = 0;
    const title = name === "combined" ? "flush + straight draw" : name.replaceAll("_", " ");
    const checkbox = make("input", { type: "checkbox" });
    const shareInput = make("input", { type: "text", inputMode: "decimal", ...NO_AUTOCORRECT });
    shareInput.ariaLabel = `Percent of ${title} that goes on`;
    const [shareCell, barCell] = [span("kept-share", shareInput, "%"), span("")];
    const [countCell, percentCell] = [span("faint right"), span("right")];
    const label = make("label", { className: "check" }, checkbox, title);
    const row = div("hand-class", label, shareCell, barCell, countCell, percentCell);

    const highlightCombos = () => this.#editor.highlightCombos(shownClass?.combos ?? null);
    const drawRow = (/** @type {HandClass} */ handClass, /** @type {boolean} */ canFilter) => {
      const { tick: keptShare, share, count, percent } = handClass;
      const isBeingTyped = document.activeElement === shareInput;
      shownClass = handClass;
      row.hidden = !share && !keptShare;
      checkbox.checked = keptShare > 0;
      checkbox.disabled = !canFilter;
      barCell.hidden = keptShare > 0 || isBeingTyped;
      shareCell.hidden = !barCell.hidden;
      if (!isBeingTyped)
        setInputText(shareInput, String(Number((100 * keptShare).toPrecision(10))));
      barCell.replaceChildren(makeBar(share));
      countCell.textContent = count;
      percentCell.textContent = percent;
      if (row.matches(":hover, :has(:focus-visible)")) highlightCombos();
    };
    this.#rowDrawers.set(name, drawRow);

    checkbox.onchange = () => {
      this.#errorLine.textContent = "";
      this.#setKeptShare(name, checkbox.checked ? 1 : 0);
    };
    shareInput.onfocus = () => {
      shareOnFocus = shownClass?.tick ?? 0;
    };
    onTyping(shareInput, (text, gesture) => {
      const share = parseShare(text);
      const isInvalid = share === null && text.trim() !== "";
      shareInput.ariaInvalid = String(isInvalid);
      this.#errorLine.textContent = isInvalid
        ? `“${text}” is not a share, so ${title} is as it was. Type a percentage up to 100, or a fraction such as 1/3.`
        : "";
      // Invalid text restores the earlier share, or the 15 of a mistyped 150 would stay.
      this.#setKeptShare(name, share ?? shareOnFocus, gesture);
    });
    shareInput.onblur = () => {
      shareInput.ariaInvalid = null;
      const tick = parseShare(shareInput.value) ?? shareOnFocus;
      if (shownClass) drawRow({ ...shownClass, tick }, true);
    };
    row.onpointerenter = highlightCombos;
    row.addEventListener("focusin", () => {
      if (row.querySelector(":focus-visible")) highlightCombos();
    });
    return row;
  }
}

/**
 * Draws a tab for each street that can be filtered.
 * The last tab leaves the state's street blank, so that the panel follows the board.
 * @param {Breakdown} breakdown
 */
function drawStreetTabs({ streets, street: shownStreet }) {
  const tabs = streets.map((street) => {
    const openStreet = () => changeState({ street: street === streets.at(-1) ? "" : street });
    return button(street, openStreet, {
      name: street,
      ariaPressed: String(street === shownStreet),
    });
  });
  replaceKeepingFocus(byId("streets"), ...tabs);
}
