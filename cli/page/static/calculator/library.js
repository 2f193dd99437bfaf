// Ranges that are saved by name, opened from a file, or exported to one.

import { Asker, ask, server } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { state } from "../app/state.js";
import { button, div, download, make, sentence, toast } from "../widgets/dom.js";
import { TYPED } from "../widgets/fields.js";

/** @typedef {{name: string, text: string}} Saved */
/** @typedef {import("../app/ask.js").Part} Part */

/** Makes a double click count as one. @param {() => void} act */
const singleClick = (act) => (/** @type {MouseEvent} */ event) => event.detail > 1 || act();

export class Library {
  /** @type {Saved[]} */
  #saved = [];
  #lister = new Asker();
  #opener = new Asker();
  #list = make("select", { ariaLabel: "Saved ranges", onchange: () => this.#load() });
  #name = make("input", { type: "text", ariaLabel: "Name", placeholder: "Name", ...TYPED });
  #save = button(
    "Save",
    singleClick(() => this.#store(state.seats[state.chosen].trim() || "random")),
  );
  #forget = button(
    "Delete",
    singleClick(() => this.#store("")),
  );
  #message = make("div", { className: "message", role: "status" });
  #inFile = make("select", { ariaLabel: "Range in the file", hidden: true });
  #editor;

  /** @param {HTMLElement} root @param {import("../widgets/editor.js").Editor} editor */
  constructor(root, editor) {
    this.#editor = editor;
    const picker = make("input", { type: "file", className: "unseen" });
    picker.onchange = () => {
      this.#inFile.hidden = true;
      if (picker.files?.length) this.#open(picker.files[0], "");
      picker.value = "";
    };
    this.#name.oninput = () => this.#label();
    this.#name.onkeydown = (event) => event.key !== "Enter" || event.repeat || this.#save.click();
    const open = make("label", { className: "button" }, "Open a file", picker);
    const files = [open, button("Export", () => this.#export())];
    root.append(
      div("row", this.#list, this.#name, this.#save, this.#forget, ...files),
      this.#inFile,
      this.#message,
    );
    server.addEventListener("back", () => this.#tell({}));
    this.#list.onfocus = () => this.#fetch(); // another tab may have saved one
  }

  update() {
    if (this.#lister.isNew({ ask: "saved", game: state.game })) this.#fetch();
  }

  #fetch() {
    this.#lister.ask({ ask: "saved", game: state.game }, (/** @type {Part} */ part) =>
      this.#take(part),
    );
  }

  /** @param {Part & {ranges?: Saved[]}} part */
  #take(part) {
    if (!part.ranges) return this.#tell(part);
    if (this.#list.length && JSON.stringify(part.ranges) === JSON.stringify(this.#saved)) return;
    this.#saved = part.ranges;
    const options = this.#saved.map((own) => new Option(own.name, own.name));
    this.#list.replaceChildren(new Option(`Saved (${options.length})`, ""), ...options);
    this.#label();
  }

  #named() {
    return this.#saved.find((own) => own.name === this.#name.value.trim());
  }

  #label() {
    this.#save.textContent = this.#named() ? "Replace" : "Save";
    this.#forget.disabled = !this.#named();
    this.#list.value = "";
  }

  #load() {
    const chosen = this.#saved[this.#list.selectedIndex - 1];
    if (!chosen) return;
    this.#name.value = chosen.name;
    this.#save.textContent = "Replace";
    this.#forget.disabled = false;
    this.#editor.replace(chosen.text);
  }

  /** @param {string} text with none, the name is forgotten */
  #store(text) {
    const name = this.#name.value.trim();
    this.#send({ game: state.game, name, text, before: this.#named()?.text ?? "" });
  }

  /** @param {{game: string, name: string, text: string, before: string}} save */
  #send(save) {
    const { game, name, text } = save;
    /** @param {Part & {ranges?: Saved[], changed?: boolean, replaced?: string}} part */
    const take = (part) => {
      if (game === state.game) this.#take(part);
      if (part.error) return this.#tell(part);
      if (!part.changed && this.#message.querySelector("button")) return; // the way back stays
      const where = game === state.game ? "" : ` in ${setup.games[game].title}`;
      this.#tell({ note: `${text ? "saved" : "deleted"} “${name}”${where}` });
      const { replaced } = part;
      if (!replaced) return;
      const undo = () => this.#send({ game, name, text: replaced, before: text });
      this.#message.append(" ", button("Take it back", singleClick(undo)));
    };
    ask({ ask: "save", ...save }, take);
  }

  /** @param {File} file @param {string} name of one of its ranges */
  #open(file, name) {
    if (file.size > setup.limits.bytes) return this.#tell({ error: "that file is too large" });
    const { chosen } = state;
    /** @param {Part & {text: string, note: string}} part */
    const take = (part) => {
      if (part.choices) return this.#offer(file, part.choices, part.error ?? "");
      this.#tell(part);
      if (part.error || chosen !== state.chosen) return;
      this.#name.value = name || file.name.replace(/\.\w+$/, "");
      this.#label();
      this.#editor.replace(part.text);
    };
    this.#opener.ask({ ask: "open", game: state.game, name }, take, [file]);
  }

  /** @param {File} file @param {string[]} names @param {string} fault */
  #offer(file, names, fault) {
    const options = names.map((name) => new Option(name, name));
    this.#inFile.replaceChildren(new Option(`Choose a range of ${file.name}`, ""), ...options);
    this.#inFile.onchange = () => this.#inFile.value && this.#open(file, this.#inFile.value);
    this.#inFile.hidden = false;
    this.#inFile.focus();
    this.#tell({ note: fault });
  }

  #export() {
    const { game, board, seats, chosen } = state;
    /** @param {Part & {text?: string, note?: string}} part */
    const take = (part) => {
      if (part.error) toast(part.error, true);
      if (part.note) toast(part.note);
      if (part.text) download(`${this.#name.value.trim() || "range"}.txt`, part.text);
    };
    ask({ ask: "export", game, board, text: seats[chosen] }, take);
  }

  /** @param {{error?: string, note?: string}} part */
  #tell({ error, note }) {
    this.#message.textContent = sentence(error ?? note ?? "");
    this.#message.classList.toggle("error", Boolean(error));
  }
}
