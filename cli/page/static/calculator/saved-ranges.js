// The controls under the range editor, which save a range by name, open a file, or export one.

import { Asker, ask } from "../app/ask.js";
import { connection } from "../app/connection.js";
import { setup } from "../app/setup.js";
import { state } from "../app/state.js";
import { button, div, downloadText, make, span, toSentence } from "../widgets/dom.js";
import { NO_AUTOCORRECT } from "../widgets/fields.js";
import { showErrorToast, showToast } from "../widgets/toast.js";

/** @typedef {import("../app/ask.js").ErrorPart} ErrorPart */
/** @typedef {{name: string, text: string}} SavedRange */
/** @typedef {ErrorPart & {ranges?: SavedRange[]}} ListAnswer */
/** @typedef {ListAnswer & {changed?: boolean, replaced?: string, warning?: string}} SaveAnswer */

/**
 * Makes a button on which a double click counts as one.
 * @param {string} label
 * @param {() => void} onClick
 */
const singleClickButton = (label, onClick) =>
  button(label, (event) => {
    if (event.detail <= 1) onClick();
  });

/**
 * Makes a button that lets the user choose a file.
 * @param {string} label
 * @param {(file: File) => void} onChoice is not called for a file that is too large
 */
function fileButton(label, onChoice) {
  const input = make("input", { type: "file", className: "visually-hidden" });
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file?.size > setup.limits.bytes) showErrorToast("that file is too large");
    else if (file) onChoice(file);
    input.value = "";
  };
  return make("label", { className: "button" }, label, input);
}

/** Moves ranges between the editor and the server's saved ranges or the user's files. */
export class SavedRanges {
  /** @type {SavedRange[]} */
  #ranges = [];
  #listAsker = new Asker();
  #fileAsker = new Asker();
  #rangeSelect = make("select", {
    ariaLabel: "Saved ranges",
    onchange: () => this.#loadSelected(),
  });
  #nameInput = make("input", {
    type: "text",
    ariaLabel: "Name",
    placeholder: "Name",
    ...NO_AUTOCORRECT,
  });
  #saveButton = singleClickButton("Save", () =>
    this.#saveUnderTypedName(state.seats[state.chosen].trim() || "random"),
  );
  #deleteButton = singleClickButton("Delete", () => this.#saveUnderTypedName(""));
  #message = make("div", { className: "message", role: "status" });
  #fileRangeSelect = make("select", { ariaLabel: "Range in the file", hidden: true });
  #editor;

  /**
   * Builds the controls inside an element.
   * @param {HTMLElement} root
   * @param {import("../widgets/range-editor.js").RangeEditor} editor
   */
  constructor(root, editor) {
    this.#editor = editor;
    this.#nameInput.oninput = () => this.#updateControls();
    this.#nameInput.onkeydown = (event) => {
      if (event.key === "Enter" && !event.repeat) this.#saveButton.click();
    };
    const openButton = fileButton("Open a file", (file) => {
      this.#fileRangeSelect.hidden = true;
      this.#openFile(file, "");
    });
    const importAllButton = fileButton("Import all", (file) => this.#importAll(file));
    const exportAllButton = button("Export all", () => this.#exportAll());
    const exportButton = button("Export", () => this.#exportRange());
    const buttons = [this.#saveButton, this.#deleteButton, openButton, exportButton];
    root.append(
      div("row", this.#rangeSelect, this.#nameInput, ...buttons),
      this.#fileRangeSelect,
      this.#message,
      div("row all-saved", span("hint", "All saved ranges"), exportAllButton, importAllButton),
    );
    connection.addEventListener("reconnect", () => this.#showMessage({}));
    this.#rangeSelect.onfocus = () => this.#fetchList(); // another tab may have saved one
  }

  /** Fetches the list of saved ranges if the game has changed. */
  update() {
    // A menu reports only a change, so it lets go of a range as soon as the seat has another.
    const selected = this.#ranges[this.#rangeSelect.selectedIndex - 1];
    if (selected?.text !== state.seats[state.chosen]) this.#rangeSelect.value = "";
    if (this.#listAsker.isNew({ ask: "saved", game: state.game })) this.#fetchList();
  }

  #fetchList() {
    this.#listAsker.ask({ ask: "saved", game: state.game }, (/** @type {ListAnswer} */ answer) =>
      this.#showList(answer),
    );
  }

  /**
   * Fills the menu of saved ranges, or shows the answer's error if it has no list.
   * @param {ListAnswer} answer
   */
  #showList(answer) {
    if (!answer.ranges) return this.#showMessage(answer);
    const isUnchanged = JSON.stringify(answer.ranges) === JSON.stringify(this.#ranges);
    if (this.#rangeSelect.length && isUnchanged) return;
    this.#ranges = answer.ranges;
    const options = this.#ranges.map(({ name }) => new Option(name, name));
    this.#rangeSelect.replaceChildren(new Option(`Saved (${options.length})`, ""), ...options);
    this.#updateControls();
  }

  #rangeWithTypedName() {
    return this.#ranges.find((range) => range.name === this.#nameInput.value.trim());
  }

  /** Resets the menu, and sets the buttons by whether the typed name is that of a saved range. */
  #updateControls() {
    const isSaved = Boolean(this.#rangeWithTypedName());
    this.#saveButton.textContent = isSaved ? "Replace" : "Save";
    this.#deleteButton.disabled = !isSaved;
    this.#rangeSelect.value = "";
  }

  #loadSelected() {
    const range = this.#ranges[this.#rangeSelect.selectedIndex - 1]; // the first option is a title
    if (!range) return;
    this.#nameInput.value = range.name;
    this.#saveButton.textContent = "Replace";
    this.#deleteButton.disabled = false;
    this.#editor.replaceText(range.text);
  }

  /**
   * Saves a range under the name in the text box.
   * @param {string} text a blank one deletes the saved range
   */
  #saveUnderTypedName(text) {
    const name = this.#nameInput.value.trim();
    const before = this.#rangeWithTypedName()?.text ?? "";
    this.#save({ game: state.game, name, text, before });
  }

  /**
   * Asks the server to save or delete a range, and offers to undo that if it replaced one.
   * The server refuses if the name's text is not `before`, as when another tab has changed it.
   * @param {{game: string, name: string, text: string, before: string}} request
   */
  #save(request) {
    const { game, name, text } = request;
    ask({ ask: "save", ...request }, (/** @type {SaveAnswer} */ answer) => {
      const { error, changed, replaced } = answer;
      if (game === state.game) this.#showList(answer);
      if (error) return this.#showMessage(answer);
      // A save that changed nothing must not take away the offer to undo the one before.
      if (!changed && this.#message.querySelector("button")) return;
      const inOtherGame = game === state.game ? "" : ` in ${setup.games[game].title}`;
      this.#showMessage({ note: `${text ? "saved" : "deleted"} “${name}”${inOtherGame}` });
      if (answer.warning) showToast(answer.warning);
      if (!replaced) return;
      const undo = () => this.#save({ game, name, text: replaced, before: text });
      this.#message.append(" ", singleClickButton("Take it back", undo));
    });
  }

  /**
   * Reads a range from a file into the editor.
   * @param {File} file
   * @param {string} rangeName picks one of the file's ranges; if blank, the user may be asked
   */
  #openFile(file, rangeName) {
    const seat = state.chosen;
    const loadRange = (/** @type {ErrorPart & {text: string, note: string}} */ answer) => {
      if (answer.choices) return this.#offerFileRanges(file, answer.choices, answer.error ?? "");
      this.#showMessage(answer);
      if (answer.error || seat !== state.chosen) return;
      this.#nameInput.value = rangeName || file.name.replace(/\.\w+$/, "");
      this.#updateControls();
      this.#editor.replaceText(answer.text);
    };
    this.#fileAsker.ask({ ask: "open", game: state.game, name: rangeName }, loadRange, [file]);
  }

  /**
   * Shows a menu of the ranges in a file that has several.
   * @param {File} file
   * @param {string[]} rangeNames
   * @param {string} note
   */
  #offerFileRanges(file, rangeNames, note) {
    const select = this.#fileRangeSelect;
    const options = rangeNames.map((name) => new Option(name, name));
    select.replaceChildren(new Option(`Choose a range of ${file.name}`, ""), ...options);
    select.onchange = () => {
      if (select.value) this.#openFile(file, select.value);
    };
    select.hidden = false;
    select.focus();
    this.#showMessage({ note });
  }

  #exportRange() {
    const { game, board, seats, chosen } = state;
    const saveFile = (/** @type {ErrorPart & {text?: string, note?: string}} */ answer) => {
      if (answer.error) showErrorToast(answer.error);
      if (answer.note) showToast(answer.note);
      if (answer.text) downloadText(`${this.#nameInput.value.trim() || "range"}.txt`, answer.text);
    };
    ask({ ask: "export", game, board, text: seats[chosen] }, saveFile);
  }

  #exportAll() {
    ask({ ask: "export_saved" }, (/** @type {ErrorPart & {text?: string}} */ answer) => {
      this.#showMessage(answer);
      if (answer.text) downloadText("ranges.json", answer.text);
    });
  }

  /** @param {File} file */
  #importAll(file) {
    const { game } = state;
    const showResult = (/** @type {ListAnswer & {note?: string}} */ answer) => {
      if (game === state.game) this.#showList(answer);
      this.#showMessage(answer);
    };
    ask({ ask: "import_saved", game }, showResult, { files: [file] });
  }

  /**
   * Shows an error or a note under the controls, or clears the line if there is neither.
   * @param {{error?: string, note?: string}} message
   */
  #showMessage({ error, note }) {
    this.#message.textContent = toSentence(error ?? note ?? "");
    this.#message.classList.toggle("error", Boolean(error));
  }
}
