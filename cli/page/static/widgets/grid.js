// The grid of starting hands, and below it the suits of one of them. It paints, and knows no text.

import { setup } from "../app/setup.js";
import { colour } from "./blocks.js";
import { inkedCards } from "./cards.js";
import { button, layOut, make, span } from "./dom.js";

/**
 * @typedef {object} Picture
 * @property {(combo: number) => number} weight
 * @property {(number | null)[]} [kept] by the filters; null where the board blocks the combo
 * @property {Set<number>} [lit]
 * @property {Record<string, import("./blocks.js").Heat>} [heats] by starting hand
 * @property {Record<string, string>} [figures] by combo
 * @property {boolean} [inColour]
 */

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, own) => total + own, 0);

export class Grid {
  cells = make("div", { className: "grid", role: "group", ariaLabel: "Starting hands" });
  suits = make("div", { className: "suits", role: "group", ariaLabel: "Suits of one hand" });
  brush = 1;
  paintsCells = true; // or else a click only shows a cell's suits
  /** @type {Picture} */
  #picture = { weight: () => 0 };
  #current = "";
  #ranks = "";
  /** @type {WeakMap<HTMLButtonElement, string>} how each cell was last drawn */
  #looks = new WeakMap();
  #paint;

  /** @param {(combos: number[], weight: number, gesture: object) => void} paint */
  constructor(paint) {
    this.#paint = paint;
    this.#listen(this.cells);
    this.#listen(this.suits);
  }

  /** @param {import("../app/setup.js").Game} game */
  setGame(game) {
    const ranks = [...new Set(game.deck.map((card) => card[0]))].join("");
    if (ranks === this.#ranks) return;
    this.#ranks = ranks;
    const names = setup.hands.filter((own) => ranks.includes(own[1]));
    const cells = names.map((name) => this.#cell(name, [name]));
    for (const cell of cells) cell.addEventListener("focus", () => this.#showSuits(cell.name));
    layOut(this.cells, cells, ranks.length);
    this.#showSuits("AKs");
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.#picture = picture;
    for (const cell of [...this.cells.children, ...this.suits.children]) {
      if (!(cell instanceof HTMLButtonElement)) continue;
      const look = lookOf(cell, picture, cell.name === this.#current && !this.paintsCells);
      // To lay out every cell again would take longer than the server takes to answer.
      const digest = JSON.stringify(look);
      if (this.#looks.get(cell) !== digest) drawCell(cell, look);
      this.#looks.set(cell, digest);
    }
    this.cells.classList.toggle("lighting", Boolean(picture.lit));
  }

  /** @param {string} name @param {(Node | string)[]} label */
  #cell(name, label) {
    // A pointer paints as it goes down. A click with no `detail` is from a key, or a screen reader.
    const cell = button(span("", ...label), (event) => event.detail || this.#stroke(cell)(cell));
    cell.append(make("small"));
    return Object.assign(cell, { name, className: name.length === 2 ? "pair" : "" });
  }

  /** @param {string} name */
  #showSuits(name) {
    this.#current = name;
    const combos = setup.cells[name].map((combo) => setup.combos[combo]);
    layOut(
      this.suits,
      combos.map((own) => this.#cell(own, inkedCards(own))),
      12,
    );
    this.draw(this.#picture);
  }

  /** One that starts on what the brush has painted rubs out. @param {HTMLButtonElement} first */
  #stroke(first) {
    const isPainted = combosOf(first).every((combo) => this.#picture.weight(combo) === this.brush);
    const weight = isPainted ? 0 : this.brush;
    const touched = new Set();
    return (/** @type {HTMLButtonElement} */ cell) => {
      if (touched.has(cell) || (!this.paintsCells && cell.parentElement === this.cells)) return;
      touched.add(cell);
      this.#paint(combosOf(cell), weight, touched);
    };
  }

  /** @param {HTMLElement} area */
  #listen(area) {
    /** @param {number} x @param {number} y */
    const cellAt = (x, y) => {
      const cell = document.elementFromPoint(x, y)?.closest("button");
      return cell?.parentElement === area ? cell : null;
    };
    area.onpointerdown = (down) => {
      const first = cellAt(down.clientX, down.clientY);
      if (!first || down.button) return;
      const touch = this.#stroke(first);
      let [x, y] = [down.clientX, down.clientY];
      first.focus({ preventScroll: true });
      touch(first);
      area.setPointerCapture(down.pointerId);
      area.onpointermove = ({ clientX, clientY }) => {
        // A quick hand moves over several cells between two events.
        const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 8);
        for (let step = 1; step <= steps; step++) {
          const cell = cellAt(
            x + ((clientX - x) * step) / steps,
            y + ((clientY - y) * step) / steps,
          );
          if (cell) touch(cell);
        }
        [x, y] = [clientX, clientY];
      };
    };
    area.onlostpointercapture = () => {
      area.onpointermove = null;
    };
  }
}

/** @param {HTMLButtonElement} cell */
const combosOf = (cell) => setup.cells[cell.name] ?? [setup.combos.indexOf(cell.name)];

/** @param {HTMLButtonElement} cell @param {Picture} picture @param {boolean} isCurrent */
function lookOf(cell, { weight, kept, lit, heats, figures, inColour }, isCurrent) {
  const combos = combosOf(cell);
  const held = sum(combos.map(weight)) / combos.length;
  const live = combos.filter((combo) => kept && kept[combo] !== null);
  const left = sum(live.map((combo) => kept?.[combo] ?? 0)) / (sum(live.map(weight)) || 1);
  return {
    held,
    kept: held * (kept ? Math.min(1, left) : 1),
    lit: combos.filter((combo) => lit?.has(combo)).length / combos.length,
    figure: heats?.[cell.name]?.text ?? figures?.[cell.name] ?? "",
    heat: inColour ? heats?.[cell.name] : undefined,
    isCurrent,
  };
}

/** @param {HTMLButtonElement} cell @param {ReturnType<typeof lookOf>} look */
function drawCell(cell, { held, kept, lit, figure, heat, isCurrent }) {
  for (const [name, share] of Object.entries({ held, kept, lit })) {
    cell.style.setProperty(`--${name}`, `${100 * share}%`);
  }
  const part = held > 0 && held < 1 ? `, ${Math.round(100 * held)}% held` : "";
  if (cell.lastChild) cell.lastChild.textContent = figure;
  cell.ariaLabel = cell.title = cell.name + part + (figure && `: ${figure}`);
  cell.ariaPressed = held === 1 ? "true" : held ? "mixed" : "false";
  cell.classList.toggle("lit", lit > 0);
  cell.classList.toggle("current", isCurrent);
  colour(cell, heat);
}
