// Makes and finds elements. Text only ever goes in as text.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => make("div", { className }, ...children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => make("span", { className }, ...children);

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export const button = (label, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, label);

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/** @template {HTMLElement} Kind @param {string} id @param {new () => Kind} kind */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** The library's messages are parts of sentences. @param {string} text */
export function sentence(text) {
  const start = /^[a-z]+[ ,.]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return start && !/[.?:]$/.test(start) ? `${start}.` : start;
}

/** @param {string} text */
export const emptyState = (text) => make("p", { className: "empty" }, sentence(text));

/**
 * Replaces the children. If one of them had the focus, it goes to the new one with its `name`.
 * @param {HTMLElement} parent @param {Child[]} children
 */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const name = focused?.getAttribute("name");
  parent.replaceChildren(...children);
  const heir = name && parent.querySelector(`[name="${CSS.escape(name)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** Leaves the caret alone. @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} text */
export function setText(box, text) {
  if (box.value !== text) box.value = text;
}

/**
 * Makes a grid of buttons one stop for Tab, with the arrow keys to move within it.
 * @param {HTMLElement} grid @param {HTMLButtonElement[]} buttons @param {number} columns
 */
export function layOut(grid, buttons, columns) {
  /** @param {EventTarget | null} current */
  const stopAt = (current) => {
    for (const own of buttons) own.tabIndex = own === current ? 0 : -1;
  };
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  buttons.forEach((own, at) => {
    own.addEventListener("focus", () => stopAt(own));
    own.addEventListener("keydown", (event) => {
      if (!steps[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[at + steps[event.key]]?.focus();
    });
  });
  stopAt(buttons[0]);
  grid.style.setProperty("--columns", String(columns));
  redraw(grid, ...buttons);
}

let toastTimer = 0;

/** @param {string} text @param {boolean} isFault */
export function toast(text, isFault = false) {
  const element = byId("toast");
  element.textContent = sentence(text);
  element.className = isFault ? "alarm" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 3000 + 60 * text.length);
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
