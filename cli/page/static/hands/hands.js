// The second screen: hand histories are dropped on it, and it shows their review.

import { Asker } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { change, state } from "../app/state.js";
import { drawBlocks } from "../widgets/blocks.js";
import { chart } from "../widgets/chart.js";
import { button, byId, find, make, sentence } from "../widgets/dom.js";
import * as table from "./hand-table.js";
import * as replay from "./replay.js";

/**
 * @typedef {object} Review
 * @property {string} token by which the server knows it
 * @property {import("../widgets/blocks.js").Block[]} totals
 * @property {string[]} skipped
 * @property {number} skippedCount
 * @property {Record<string, {rows: table.Row[], graph: Record<string, import("../widgets/chart.js").Points>}>} units
 */

const asker = new Asker(byId("drop"));
const picker = find("histories", HTMLInputElement);
const player = find("player", HTMLInputElement);
const units = find("unit", HTMLSelectElement);
/** @type {File[]} */
let files = [];
/** @type {Review | null} */
let review = null;
/** @type {string[]} the player's names on other sites, which earlier questions settled */
let otherNames = [];
let isNameUsed = false; // so that it was meant for the files that were read last
let token = ""; // the last that was asked for

picker.onchange = () => {
  readNew([...(picker.files ?? [])]);
  picker.value = "";
};
player.oninput = () => {
  isNameUsed = false;
};
player.onchange = () => {
  if (!player.value.trim()) otherNames = [];
  if (files.length) read();
  else if (review) tell("choose the files again, to read them for this player");
};
units.onchange = showUnit;

// A browser would otherwise leave the page, to show the file.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").classList.add("over");
});
addEventListener("dragleave", () => byId("drop").classList.remove("over"));
addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").classList.remove("over");
  const dropped = [...event.dataTransfer.items].map(
    (own) => own.webkitGetAsEntry() ?? own.getAsFile(),
  );
  change({ screen: "hands" });
  readNew((await Promise.all(dropped.map(filesIn))).flat());
});

/** @param {FileSystemEntry | File | null} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry instanceof File) return [entry];
  if (entry.isFile) {
    const own = /** @type {FileSystemFileEntry} */ (entry);
    return [await new Promise((resolve, reject) => own.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const inner = [];
  for (let some = await more(); some.length; some = await more()) inner.push(...some);
  return (await Promise.all(inner.map(filesIn))).flat();
}

/** Reads other files, to which the names of the last do not apply. @param {File[]} chosen */
function readNew(chosen) {
  if (!chosen.length) return;
  if (isNameUsed) player.value = "";
  otherNames = [];
  files = chosen;
  read();
}

function read() {
  const megabytes = (/** @type {number} */ bytes) => `${Math.ceil(bytes / 1e6)} MB`;
  const size = files.reduce((total, own) => total + own.size, 0);
  if (size > setup.limits.bytes) {
    asker.cancel();
    const limit = megabytes(setup.limits.bytes);
    return tell(`these files have ${megabytes(size)}, and the limit is ${limit}; zip them first`);
  }
  const reading = `Reading ${files.length > 1 ? `${files.length} files` : files[0].name} ...`;
  byId("drop-message").replaceChildren(make("p", {}, reading));
  byId("other-names").textContent = otherNames.length ? `Also ${otherNames.join(", ")}` : "";
  isNameUsed = true;
  asker.ask({ ask: "review", players: [...otherNames, player.value] }, take, files);
}

/**
 * @param {string} fault
 * @param {string[]} names to choose among
 * @param {string[]} settled the names that stay, whichever is chosen
 */
function tell(fault, names = [], settled = []) {
  const choices = names.map((name) =>
    button(name, () => {
      player.value = name;
      otherNames = settled;
      read();
    }),
  );
  const words = make(
    "p",
    { className: "error" },
    sentence(fault),
    names.length ? " Which is you?" : "",
  );
  byId("drop-message").replaceChildren(...(fault ? [words] : []), ...choices);
}

/** @param {Review & import("../app/ask.js").Part} part */
function take(part) {
  review = part.error ? null : part;
  byId("review").hidden = !review;
  if (!review) return tell(part.error ?? "", part.choices, part.settled);
  tell("");
  token = review.token;
  byId("totals").replaceChildren(...drawBlocks(review.totals));
  const [summary, list] = byId("skipped").children;
  const some =
    review.skipped.length < review.skippedCount ? `; the first ${review.skipped.length}` : "";
  byId("skipped").hidden = !review.skippedCount;
  summary.textContent = `${review.skippedCount.toLocaleString("en")} skipped${some}`;
  list.replaceChildren(...review.skipped.map((own) => make("li", {}, own)));
  units.replaceChildren(...Object.keys(review.units).map((unit) => new Option(unit, unit)));
  for (const [unit, { rows }] of Object.entries(review.units)) {
    if (token === state.review && rows.some((row) => row.number === state.hand)) units.value = unit;
  }
  showUnit();
  if (token !== state.review) change({ review: token, hand: -1 });
  replay.update();
}

function showUnit() {
  if (!review) return;
  const { rows, graph } = review.units[units.value];
  const series = Object.entries(graph).map(([name, points], colour) => ({ name, points, colour }));
  byId("winnings").replaceChildren(chart(series, `Winnings in ${units.value}, hand by hand`));
  table.setRows(rows);
}

/** After a reload, the server still has the review that the address names. */
export function update() {
  if (state.review !== token) {
    token = state.review;
    review = null;
    byId("review").hidden = true;
    if (token) asker.ask({ ask: "review", review: token }, take);
  } else if (review) {
    table.draw();
    replay.update();
  }
}
