// How the chosen range hits the board. Pointing at a class lights it, and ticking it filters.
// The rows stay from one answer to the next, so that none is replaced under the user's hand.

import { change } from "../app/state.js";
import { bar } from "../widgets/blocks.js";
import { button, byId, div, emptyState, make, redraw, setText, span } from "../widgets/dom.js";
import { onTyping, TYPED } from "../widgets/fields.js";

/** @typedef {{name: string, tick: number, combos: number[], count: string, percent: string, share: number}} Row */
/**
 * @typedef {object} Hits
 * @property {("flop" | "turn" | "river")[]} streets
 * @property {"flop" | "turn" | "river"} street
 * @property {Record<string, Row[]>} groups
 * @property {string} caption
 * @property {boolean} canFilter
 */

/** The share from 0 to 1 that "30", "12,5%" or "1/3" stands for, or null. @param {string} text */
function readShare(text) {
  const number = String.raw`\s*(\d+\.?\d*|\.\d+)\s*`;
  const found = text.replaceAll(",", ".").match(`^${number}(?:%\\s*|/${number})?$`);
  const share = found ? Number(found[1]) / Number(found[2] ?? 100) : Number.NaN;
  return share <= 1 ? share : null;
}

export class HitsPanel {
  /** @type {Hits | undefined} */
  #hits;
  /** @type {Map<string, (row: Row, canFilter: boolean) => void>} */
  #updates = new Map();
  #list = div("classes");
  #caption = make("p", { className: "hint" });
  #fault = make("p", { className: "error", role: "alert" });
  #editor;

  /** @param {import("../widgets/editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#list.onpointerleave = () => editor.light(null);
    this.#list.addEventListener("focusout", () => editor.light(null));
  }

  /** @param {Hits | {empty: string}} hits */
  show(hits) {
    if ("empty" in hits) {
      this.#editor.light(null);
      byId("streets").replaceChildren();
      return byId("hits").replaceChildren(emptyState(hits.empty));
    }
    this.#hits = hits;
    const rows = this.#rows();
    if (String(rows.map((row) => row.name)) !== String([...this.#updates.keys()]))
      this.#build(hits);
    // A class with no hands, as "top_pair+" ticks, shows only if the filter has nothing else.
    const keepsSome = rows.some((row) => row.tick && row.share);
    for (const row of rows) {
      this.#updates.get(row.name)?.(
        keepsSome && !row.share ? { ...row, tick: 0 } : row,
        hits.canFilter,
      );
    }
    this.#caption.textContent = hits.caption + (hits.canFilter ? " Tick those that go on." : "");
    if (!this.#list.isConnected)
      byId("hits").replaceChildren(this.#list, this.#fault, this.#caption);

    const tabs = hits.streets.map((street) => {
      const open = () => change({ street: street === hits.streets.at(-1) ? "" : street });
      return button(street, open, { name: street, ariaPressed: String(street === hits.street) });
    });
    redraw(byId("streets"), ...tabs);
  }

  #rows() {
    return Object.values(this.#hits?.groups ?? {}).flat();
  }

  /** @param {Hits} hits */
  #build(hits) {
    this.#updates.clear();
    const groups = Object.entries(hits.groups).map(([heading, rows]) =>
      div("group", make("h3", {}, heading), ...rows.map((row) => this.#makeRow(row.name))),
    );
    this.#list.replaceChildren(...groups);
  }

  /** The last tick that shows takes the hidden ones with it. @param {string} name @param {number} share @param {object} [gesture] */
  #keep(name, share, gesture) {
    if (!this.#hits) return;
    const isLast = !share && !this.#list.querySelector(":checked");
    const names = isLast ? this.#rows().map((row) => row.name) : [name];
    const shares = Object.fromEntries(names.map((own) => [own, share]));
    this.#editor.edit({ [this.#hits.street]: shares }, gesture);
  }

  /** @param {string} name */
  #makeRow(name) {
    const title = name === "combined" ? "flush + straight draw" : name.replaceAll("_", " ");
    const tick = make("input", { type: "checkbox" });
    tick.onchange = () => {
      this.#fault.textContent = "";
      this.#keep(name, Number(tick.checked));
    };
    const weight = make("input", { type: "text", inputMode: "decimal", ...TYPED });
    weight.ariaLabel = `Percent of ${title} that goes on`;
    let shareBefore = 0;
    weight.onfocus = () => {
      shareBefore = shown?.tick ?? 0;
    };
    onTyping(weight, (text, gesture) => {
      const typed = readShare(text);
      const isWrong = typed === null && text.trim() !== "";
      weight.ariaInvalid = String(isWrong);
      this.#fault.textContent = isWrong
        ? `“${text}” is not a share, so ${title} is as it was. Type a percentage up to 100, or a fraction such as 1/3.`
        : "";
      this.#keep(name, typed ?? shareBefore, gesture); // or the 15 of a mistyped 150 would stay
    });
    const [weighing, share] = [span("weight", weight, "%"), span("")];
    const [count, percent] = [span("faint right"), span("right")];
    const label = make("label", { className: "check" }, tick, title);
    const element = div("class", label, weighing, share, count, percent);

    /** @type {Row | undefined} */
    let shown;
    const light = () => this.#editor.light(shown?.combos ?? null);
    /** @param {Row} row @param {boolean} canFilter */
    const update = (row, canFilter) => {
      const isTypedIn = document.activeElement === weight;
      shown = row;
      element.hidden = !row.share && !row.tick;
      Object.assign(tick, { checked: row.tick > 0, disabled: !canFilter });
      share.hidden = row.tick > 0 || isTypedIn;
      weighing.hidden = !share.hidden;
      if (!isTypedIn) setText(weight, String(Number((100 * row.tick).toPrecision(10))));
      share.replaceChildren(bar(row.share));
      [count.textContent, percent.textContent] = [row.count, row.percent];
      if (element.matches(":hover, :has(:focus-visible)")) light();
    };
    weight.onblur = () => {
      weight.ariaInvalid = null;
      const share = readShare(weight.value) ?? shareBefore;
      if (shown) update({ ...shown, tick: share }, true);
    };
    element.onpointerenter = light;
    element.addEventListener("focusin", () => element.querySelector(":focus-visible") && light());
    this.#updates.set(name, update);
    return element;
  }
}
