// The Hands screen, which sends hand histories to the server and shows its review of them.

import { Asker } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { renderBlocks } from "../widgets/blocks.js";
import { makeChart } from "../widgets/chart.js";
import { button, byId, byIdAs, make, toSentence } from "../widgets/dom.js";
import { listenForFileDrops } from "./file-drop.js";
import * as grades from "./grades.js";
import * as handTable from "./hand-table.js";
import * as leaks from "./leaks.js";
import * as replay from "./replay.js";

/**
 * The hands that were played for one unit, such as dollars or tournament chips.
 * @typedef {object} UnitResults
 * @property {string} name of the unit that its amounts are shown in
 * @property {handTable.Row[]} rows
 * @property {Record<string, import("../widgets/chart.js").Points>} graph by the name of a line
 */

/**
 * The server's review of some hand histories.
 * @typedef {object} Review
 * @property {string} token identifies the review in later questions
 * @property {import("../widgets/blocks.js").Block[]} totals
 * @property {string[]} skipped the first of the hands and files that could not be read
 * @property {number} skippedCount
 * @property {boolean} hasTournaments
 * @property {Record<string, UnitResults>} units
 */

const asker = new Asker(byId("drop"));
const fileInput = byIdAs("histories", HTMLInputElement);
const playerInput = byIdAs("player", HTMLInputElement);
const unitSelect = byIdAs("unit", HTMLSelectElement);
/** @type {File[]} */
let files = [];
/** @type {Review | null} */
let review = null;
/**
 * The player's names on other sites, which earlier answers have settled.
 * @type {string[]}
 */
let otherNames = [];
let wasNameSent = false; // if so, the typed name was meant for the last files and not for new ones
let reviewToken = ""; // of the review that is shown, or was last asked for

fileInput.onchange = () => {
  reviewNewFiles([...(fileInput.files ?? [])]);
  fileInput.value = "";
};
listenForFileDrops(byId("drop"), async (droppedFiles) => {
  changeState({ screen: "hands" });
  reviewNewFiles(await droppedFiles);
});
playerInput.oninput = () => {
  wasNameSent = false;
};
playerInput.onchange = () => {
  if (!playerInput.value.trim()) otherNames = [];
  if (files.length) requestReview();
  else if (review) showError("choose the files again, to read them for this player");
};
unitSelect.onchange = showSelectedUnit;

/**
 * Reviews a new set of files, and forgets the player's names for the last set.
 * @param {File[]} newFiles
 */
async function reviewNewFiles(newFiles) {
  if (!newFiles.length) return;
  const totalBytes = newFiles.reduce((total, file) => total + file.size, 0);
  if (totalBytes > setup.limits.bytes) {
    const [size, limit] = [totalBytes, setup.limits.bytes].map((bytes) => Math.ceil(bytes / 1e6));
    return showError(`these files have ${size} MB, and the limit is ${limit} MB; zip them first`);
  }
  // A browser will not read a file again once it has changed, as a poker client's does in play.
  const copy = async (/** @type {File} */ file) => new File([await file.arrayBuffer()], file.name);
  const copies = await Promise.all(newFiles.map(copy)).catch(() => null);
  if (!copies) return showError("a file could not be read; choose it again");

  const before = { files, otherNames, typedName: playerInput.value };
  if (wasNameSent) playerInput.value = "";
  otherNames = [];
  files = copies;
  requestReview((answer) => {
    if (!review || !answer.error || answer.choices) return showReview(answer);
    ({ files, otherNames, typedName: playerInput.value } = before);
    showOtherNames();
    showError(`${answer.error}. The review below is still that of the earlier files`);
  });
}

function showOtherNames() {
  byId("other-names").textContent = otherNames.length ? `Also ${otherNames.join(", ")}` : "";
}

/** Sends the files and the player's names to the server. */
function requestReview(onAnswer = showReview) {
  const status = `Reading ${files.length > 1 ? `${files.length} files` : files[0].name} ...`;
  byId("drop-message").replaceChildren(make("p", {}, status));
  showOtherNames();
  wasNameSent = true;
  asker.ask({ ask: "review", players: [...otherNames, playerInput.value] }, onAnswer, files);
}

/**
 * Shows an error in the drop zone, with a button for each player that the user could be.
 * @param {string} error
 * @param {string[]} candidateNames
 * @param {string[]} settledNames the user's names on other sites, whichever candidate is chosen
 */
function showError(error, candidateNames = [], settledNames = []) {
  const nameButtons = candidateNames.map((name) =>
    button(name, () => {
      playerInput.value = name;
      otherNames = settledNames;
      requestReview();
    }),
  );
  const prompt = candidateNames.length ? " Which is you?" : "";
  const message = make("p", { className: "error" }, toSentence(error), prompt);
  byId("drop-message").replaceChildren(...(error ? [message] : []), ...nameButtons);
}

/**
 * Shows the server's review and puts its token in the state, or shows its error.
 * @param {Review & import("../app/ask.js").ErrorPart} answer
 */
function showReview(answer) {
  review = answer.error ? null : answer;
  byId("review").hidden = !review;
  if (!review) return showError(answer.error ?? "", answer.choices, answer.settled);
  byId("drop-message").replaceChildren();
  reviewToken = review.token;
  byId("totals").replaceChildren(...renderBlocks(review.totals));
  showSkipped(review);
  const units = Object.entries(review.units);
  unitSelect.replaceChildren(...units.map(([unit, { name }]) => new Option(name, unit)));
  grades.reset(review.hasTournaments);
  const isInState = reviewToken === state.review;
  for (const [unit, { rows }] of units) {
    if (isInState && rows.some((row) => row.number === state.hand)) unitSelect.value = unit;
  }
  showSelectedUnit();
  if (!isInState) changeState({ review: reviewToken, hand: -1 });
  replay.update();
}

/**
 * Lists the hands and files that a review could not read.
 * @param {Review} review
 */
function showSkipped({ skipped, skippedCount }) {
  const [summary, list] = byId("skipped").children;
  const shortenedNote = skipped.length < skippedCount ? `; the first ${skipped.length}` : "";
  byId("skipped").hidden = !skippedCount;
  summary.textContent = `${skippedCount.toLocaleString("en")} skipped${shortenedNote}`;
  list.replaceChildren(...skipped.map((reason) => make("li", {}, reason)));
}

/** Shows the graph of winnings, the leaks and the table of hands for the unit that is selected. */
function showSelectedUnit() {
  if (!review) return;
  const unit = unitSelect.value;
  const { graph, name } = review.units[unit];
  const allSeries = Object.entries(graph).map(([line, points], colour) => ({
    name: line,
    points,
    colour,
  }));
  byId("winnings").replaceChildren(makeChart(allSeries, `Winnings in ${name}, hand by hand`));
  const allRows = Object.values(review.units).flatMap(({ rows }) => rows);
  const names = Object.entries(review.units).map(([key, results]) => [key, results.name]);
  handTable.setRows(allRows, unit, Object.fromEntries(names));
  leaks.show(review.token, unit);
}

/**
 * Redraws the screen from the state.
 * If the state names another review, as after a reload, that is fetched from the server's memory.
 */
export function update() {
  if (state.review !== reviewToken) {
    reviewToken = state.review;
    review = null;
    byId("review").hidden = true;
    if (reviewToken) asker.ask({ ask: "review", review: reviewToken }, showReview);
  } else if (review) {
    handTable.draw();
    grades.update();
    replay.update();
  }
}
