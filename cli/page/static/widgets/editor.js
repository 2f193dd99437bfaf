// A range editor: the grid, its tools and the text. A change shows at once, and the server then
// writes it into the text.

import { Asker } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { lastGesture } from "../app/state.js";
import { legend } from "./blocks.js";
import { button, div, make, sentence, setText, span, toast } from "./dom.js";
import { messageLine, onTyping, TYPED } from "./fields.js";
import { Grid } from "./grid.js";

/** @typedef {{weights: number[], kept?: (number | null)[], share: number, size: string}} Hands */
/**
 * @typedef {object} Subject the range that is being edited
 * @property {string} key tells it from others, whose changes are not its own to undo
 * @property {string} title
 * @property {string} game
 * @property {string} text
 * @property {string} [standIn] what a blank text stands for
 * @property {(text: string, gesture: object) => void} write
 */
/** @typedef {{top?: number[]} & {[Key in Shares]?: Record<string, number>}} Edits */
/** @typedef {"paint" | "flop" | "turn" | "river"} Shares */

/** @param {string} label @param {string} min @param {string} step */
function slider(label, min, step) {
  const input = make("input", { type: "range", max: "100", ariaLabel: label, min, step });
  const figure = span("figure");
  const show = (/** @type {number} */ value) => {
    input.value = String(value);
    figure.textContent = `${Number(value.toFixed(1))}%`;
  };
  return { input, show, element: make("label", { className: "slider" }, label, input, figure) };
}

const UNDOING = {}; // the gesture of Undo, which is not itself undone

export class Editor {
  /** @type {Subject | undefined} */
  #subject;
  /** @type {Hands | null} */
  #hands = null;
  /** @type {Edits} those that the text does not have yet */
  #edits = {};
  /** @type {Record<string, {text: string, gesture: object}[]>} by subject, its earlier texts */
  #earlier = {};
  /** @type {Omit<import("./grid.js").Picture, "weight">} */
  #marks = {};
  #asker = new Asker();
  #grid = new Grid((combos, weight, gesture) =>
    this.edit({ paint: Object.fromEntries(combos.map((own) => [own, weight])) }, gesture),
  );
  #title = make("h2");
  #size = make("p", { className: "hint line" });
  #key = div("grid-key");
  #top = slider("Top", "0", "0.5");
  #text = make("textarea", { rows: 2, ariaLabel: "Range as text", ...TYPED });
  #message = messageLine(this.#text);
  #undo = button("Undo", () => this.#stepBack(), { className: "quiet" });
  #inColour = make("input", { type: "checkbox", onchange: () => this.#draw() });
  #root;

  /**
   * @param {HTMLElement} root
   * @param {string} figure what the number in a cell is
   * @param {HTMLElement[]} more buttons for the heading
   */
  constructor(root, figure, ...more) {
    this.#root = root;
    root.classList.add("editor");
    this.#message.element.classList.remove("line");
    const clear = button("Clear", () => this.replace("none"), { className: "quiet" });
    const colouring = make("label", { className: "check" }, this.#inColour, `Colour by ${figure}`);
    root.append(
      div("heading", this.#title, ...more, this.#undo, clear),
      this.#size,
      div("tools", ...this.#tools()),
      this.#grid.cells,
      this.#grid.suits,
      div("below-grid", colouring, this.#key),
      this.#text,
      this.#message.element,
    );
    onTyping(this.#text, (text, gesture) => this.replace(text, gesture));
    this.#text.onblur = () => this.#subject && this.point(this.#subject);
    root.addEventListener("keydown", (event) => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
      if (!isUndo || event.target === this.#text) return;
      event.preventDefault();
      this.#stepBack();
    });
  }

  #tools() {
    const brush = slider("Brush", "5", "5");
    brush.show(100);
    brush.input.oninput = () => {
      brush.show(brush.input.valueAsNumber);
      this.#grid.brush = brush.input.valueAsNumber / 100;
    };
    onTyping(this.#top.input, (value, gesture) => this.edit({ top: [Number(value)] }, gesture));
    const suits = button("Suits", () => {
      this.#grid.paintsCells = !this.#grid.paintsCells;
      suits.ariaPressed = String(!this.#grid.paintsCells);
      this.#draw();
    });
    suits.ariaPressed = "false";
    suits.title = "Click a hand to pick its suits, below the grid, without painting it";
    brush.element.classList.add("for-grid");
    suits.classList.add("for-grid");
    return [this.#top.element, brush.element, suits];
  }

  /** @param {Subject} subject */
  point(subject) {
    const before = this.#subject;
    const game = setup.games[subject.game];
    this.#subject = subject;
    if (subject.key !== before?.key) {
      this.#earlier[subject.key] ??= [];
      this.#hands = null;
      this.#marks = {};
    } else if (subject.text !== before.text && lastGesture !== UNDOING) {
      // Wherever the change was made, such as in the seat's own box.
      const isNew = this.#steps().at(-1)?.gesture !== lastGesture;
      if (isNew) this.#steps().push({ text: before.text, gesture: lastGesture });
    }
    if (subject.key !== before?.key || subject.text !== before.text) this.#dropEdits();
    this.#title.textContent = subject.title;
    this.#root.classList.toggle("no-grid", !game.hasGrid);
    this.#top.input.disabled = !game.hasOrder;
    this.#text.placeholder = game.hasGrid ? "22+, ATs+, KQo:0.5, 15% ..." : "AA$ds, KK, AsKs ...";
    // A box that has just been emptied is about to be typed in.
    const isBeingTyped = !subject.text && document.activeElement === this.#text;
    if (!(isBeingTyped && subject.standIn))
      setText(this.#text, subject.text || subject.standIn || "");
    this.#grid.setGame(game);
    this.#draw();
  }

  /** @param {Hands | null} hands null if the text cannot be read */
  show(hands) {
    this.#hands = hands;
    this.#draw();
  }

  /** @param {import("./fields.js").Message | undefined} message */
  tell(message) {
    this.#message.show(message?.status ? undefined : message);
  }

  /** @param {import("./blocks.js").Heats | null | undefined} heats @param {Record<string, string>} [figures] */
  annotate(heats, figures) {
    Object.assign(this.#marks, { heats: heats?.cells, figures });
    this.#key.replaceChildren(...(heats ? [legend(heats), span("hint", heats.caption)] : []));
    this.#draw();
  }

  /** @param {number[] | null} combos */
  light(combos) {
    this.#marks.lit = combos ? new Set(combos) : undefined;
    this.#draw();
  }

  /** The whole text. @param {string} text @param {object} gesture */
  replace(text, gesture = {}) {
    this.#dropEdits();
    this.#subject?.write(text, gesture);
  }

  /** A part of it. Painting leaves the filters, and ticks the hands. @param {Edits} edits @param {object} gesture */
  edit(edits, gesture = {}) {
    if (!this.#subject) return;
    if (edits.top) {
      const { flop, turn, river } = this.#edits;
      this.#edits = { flop, turn, river, ...edits };
    }
    for (const key of /** @type {Shares[]} */ (["paint", "flop", "turn", "river"])) {
      this.#edits[key] = { ...this.#edits[key], ...edits[key] };
    }
    this.#draw();
    const { game, text, standIn } = this.#subject;
    /** @param {{text: string, range: Hands, error?: string}} part */
    const take = (part) => {
      this.#edits = {};
      if (part.error) {
        toast(`the range was not changed: ${sentence(part.error)}`, true);
      } else {
        this.#hands = { ...this.#hands, ...part.range };
        this.replace(part.text, gesture);
      }
      this.#draw();
    };
    this.#asker.ask({ ask: "edit", game, text: text || standIn || "", ...this.#edits }, take);
  }

  #dropEdits() {
    this.#asker.cancel();
    this.#edits = {};
  }

  #steps() {
    return this.#earlier[this.#subject?.key ?? ""] ?? [];
  }

  #stepBack() {
    const last = this.#steps().pop();
    if (last) this.replace(last.text, UNDOING);
    this.#draw();
  }

  #draw() {
    const hands = this.#hands;
    const weight = (/** @type {number} */ combo) =>
      this.#edits.paint?.[combo] ?? hands?.weights[combo] ?? 0;
    const inColour = this.#inColour.checked;
    this.#grid.draw({ ...this.#marks, weight, kept: hands?.kept, inColour });
    this.#root.classList.toggle("in-colour", inColour);
    this.#undo.disabled = !this.#steps().length;
    const advice = this.#root.classList.contains("no-grid")
      ? "Type a range below, in patterns of ranks and suits."
      : "Drag over the grid to paint a range, or type one below.";
    const filtered = hands?.kept ? ". Brown is filtered out." : "";
    this.#size.textContent = hands?.share ? hands.size + filtered : advice;
    // The slider stays where it was put, which whole hands only come near.
    const put = this.#top.input.valueAsNumber;
    const stays = this.#edits.top || this.#subject?.text.split(" /")[0] === `${put}%`;
    this.#top.show(stays ? put : 100 * (hands?.share ?? 0));
  }
}
