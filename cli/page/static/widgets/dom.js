// Helpers that make, find and update elements. Text always goes in as text, and never as HTML.

/** @typedef {Node | string} Child */

/**
 * Makes an element with the given properties and children.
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

/**
 * Makes a `div` with a class.
 * @param {string} className
 * @param {Child[]} children
 */
export const div = (className, ...children) => make("div", { className }, ...children);

/**
 * Makes a `span` with a class.
 * @param {string} className
 * @param {Child[]} children
 */
export const span = (className, ...children) => make("span", { className }, ...children);

/**
 * Makes a button with a click handler.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export const button = (label, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, label);

/**
 * Returns the element with an id, and throws if there is none.
 * @param {string} id
 */
export const byId = (id) => byIdAs(id, HTMLElement);

/**
 * Returns the element with an id, and throws unless it has the given type.
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function byIdAs(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/**
 * Gives a message the capital and the full stop that the server's messages lack.
 * @param {string} text
 */
export function toSentence(text) {
  const capitalized = /^[a-z]+[ ,.]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return capitalized && !/[.?:]$/.test(capitalized) ? `${capitalized}.` : capitalized;
}

/**
 * Makes the message that fills a panel which has nothing to show.
 * @param {string} text
 */
export const makePlaceholder = (text) => make("p", { className: "empty" }, toSentence(text));

/**
 * Replaces an element's children, and moves the focus to the new control with the same `name`.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function replaceKeepingFocus(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const name = focused?.getAttribute("name");
  parent.replaceChildren(...children);
  const replacement = name ? parent.querySelector(`[name="${CSS.escape(name)}"]`) : null;
  if (replacement instanceof HTMLElement) replacement.focus({ preventScroll: true });
}

/**
 * Sets a text box's value only if it differs, so that the caret stays where it is.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} text
 */
export function setInputText(input, text) {
  if (input.value !== text) input.value = text;
}

/**
 * Fills a grid with buttons that are one stop for Tab, with the arrow keys to move among them.
 * This is known as a roving tabindex.
 * @param {HTMLElement} grid
 * @param {HTMLButtonElement[]} cells
 * @param {number} columns
 */
export function fillButtonGrid(grid, cells, columns) {
  const setTabStop = (/** @type {HTMLButtonElement} */ tabStop) => {
    for (const cell of cells) cell.tabIndex = cell === tabStop ? 0 : -1;
  };
  /** @type {Record<string, number>} */
  const offsets = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  cells.forEach((cell, index) => {
    cell.addEventListener("focus", () => setTabStop(cell));
    cell.addEventListener("keydown", (event) => {
      if (!offsets[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      cells[index + offsets[event.key]]?.focus();
    });
  });
  setTabStop(cells[0]);
  grid.style.setProperty("--columns", String(columns));
  replaceKeepingFocus(grid, ...cells);
}

/**
 * Has the browser download a text as a file.
 * @param {string} fileName
 * @param {string} text
 */
export function downloadText(fileName, text) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
