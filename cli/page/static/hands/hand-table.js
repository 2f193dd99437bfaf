// The table of hands, which can be searched and sorted. It draws a page at a time, to stay fast.

import { changeState, state } from "../app/state.js";
import { makeCardSpans } from "../widgets/cards.js";
import {
  button,
  byId,
  byIdAs,
  div,
  make,
  makePlaceholder,
  replaceKeepingFocus,
  span,
} from "../widgets/dom.js";

/**
 * A number to sort by and the text to show for it, or null for an empty cell.
 * @typedef {[value: number, text: string] | null} Figure
 */

/**
 * One hand of a review.
 * @typedef {object} Row
 * @property {number} number identifies the hand within the review
 * @property {string} id the poker site's
 * @property {string} unit of its amounts
 * @property {string} time
 * @property {string} position
 * @property {string} cards the player's hole cards
 * @property {string} name the starting hand, such as "KJo"
 * @property {Figure} net the amount won or lost
 * @property {Figure} expected the all-in adjusted result, if the hand had an all-in
 * @property {Figure} luck the amount won, less that
 * @property {Figure} equity at the all-in
 */

/** @typedef {{name: string, hands: number[]}} Group some hands, by their numbers */

const PAGE_SIZE = 15;
const RANKS = "AKQJT98765432";
const COLUMNS = /** @type {const} */ ([
  { key: "number", title: "Hand", isFigure: false },
  { key: "time", title: "Time", isFigure: false },
  { key: "position", title: "Seat", isFigure: false },
  { key: "cards", title: "Cards", isFigure: false },
  { key: "net", title: "Won", isFigure: true },
  { key: "equity", title: "Equity", isFigure: true },
  { key: "expected", title: "Adjusted", isFigure: true },
  { key: "luck", title: "Luck", isFigure: true },
]);

const searchInput = byIdAs("search", HTMLInputElement);
const allInsCheckbox = byIdAs("all-ins", HTMLInputElement);
const groupButton = byId("group");
/** @type {Row[]} */
let allRows = [];
let shownUnit = ""; // whose hands are listed while nothing is searched for
/** @type {Record<string, string>} what each unit's amounts are shown as */
let unitNames = {};
/** @type {Set<number> | null} the numbers of the only hands to list, if a group is chosen */
let groupHands = null;
/** @type {Row[]} */
let matchingRows = [];
/** @type {(typeof COLUMNS)[number]["key"]} */
let sortColumn = "number";
let isDescending = false;
let pageStart = 0; // the index of the first matching row that is shown

searchInput.oninput = allInsCheckbox.onchange = filterAndSort;
groupButton.onclick = () => chooseGroup(null);

/**
 * Replaces the table's hands, and shows the first page.
 * @param {Row[]} rows those of every unit
 * @param {string} unit
 * @param {Record<string, string>} names what each unit's amounts are shown as
 */
export function setRows(rows, unit, names) {
  allRows = rows;
  shownUnit = unit;
  unitNames = names;
  chooseGroup(null);
}

/**
 * Lists all the hands of one group and no others, and brings the table into view.
 * @param {Group} group
 */
export function showGroup(group) {
  searchInput.value = "";
  allInsCheckbox.checked = false;
  chooseGroup(group);
  byId("hand-table").parentElement?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/**
 * Keeps the table to one group, which a button then names and removes, or with null to none.
 * @param {Group | null} group
 */
function chooseGroup(group) {
  groupHands = group && new Set(group.hands);
  groupButton.hidden = !group;
  groupButton.textContent = group ? `Only ${group.name} ✕` : "";
  filterAndSort();
}

/**
 * Returns the value that a row is sorted by, or null if its cell is empty.
 * Cards are sorted by their ranks, from the ace down.
 * @param {Row} row
 */
function sortKeyOf(row) {
  const value = row[sortColumn];
  if (sortColumn !== "cards") return Array.isArray(value) ? value[0] : value;
  const ranks = [...row.cards.replace(/[cdhs]/g, "")];
  const digits = ranks.map((rank) => RANKS.indexOf(rank).toString(RANKS.length));
  return digits.sort().join("") || null;
}

/**
 * Compares two sort keys in the current direction, with empty cells always last.
 * @param {string | number | null} left
 * @param {string | number | null} right
 */
function compareSortKeys(left, right) {
  if (left === right) return 0;
  if (left === null) return 1;
  if (right === null) return -1;
  const order = left < right ? -1 : 1;
  return isDescending ? -order : order;
}

/**
 * Returns whether a hand fits one word of a search. A word such as 99 means the cards alone.
 * @param {Row} row
 * @param {string} term in lower case
 */
function fitsTerm({ id, time, cards, name }, term) {
  if (`${cards} ${name}`.toLowerCase().includes(term)) return true;
  if (/^[2-9tjqka]{2}[so]?$/.test(term)) return false;
  const couldBeTime = /[-:]/.test(term) || time.startsWith(`${term}-`);
  return id.toLowerCase().includes(term) || (couldBeTime && time.includes(term));
}

/** Finds the rows that match the search, sorts them, and shows the first page. */
function filterAndSort() {
  const searchTerms = searchInput.value
    .toLowerCase()
    .split(/[\s#]+/)
    .filter(Boolean);
  const matchesSearch = (/** @type {Row} */ row) => {
    if (allInsCheckbox.checked && !row.expected) return false;
    if (groupHands && !groupHands.has(row.number)) return false;
    if (!searchTerms.length) return row.unit === shownUnit;
    return searchTerms.every((term) => fitsTerm(row, term));
  };
  const keyedRows = allRows.filter(matchesSearch).map((row) => ({ row, key: sortKeyOf(row) }));
  keyedRows.sort((left, right) => compareSortKeys(left.key, right.key));
  matchingRows = keyedRows.map(({ row }) => row);
  pageStart = 0;
  draw();
}

/** Draws the current page of the table. */
export function draw() {
  const head = make("thead", {}, make("tr", {}, ...COLUMNS.map(makeHeading)));
  const pageRows = matchingRows.slice(pageStart, pageStart + PAGE_SIZE);
  const table = make(
    "table",
    { className: "clickable" },
    head,
    make("tbody", {}, ...pageRows.map(makeRow)),
  );
  const page = div("table-page", table);
  if (!matchingRows.length) page.append(makePlaceholder("No hand fits"));
  replaceKeepingFocus(byId("hand-table"), page, makePager());
}

/**
 * Makes a column's heading, which sorts the table when it is clicked.
 * A figure sorts from the largest down at first, and a second click reverses the order.
 * @param {(typeof COLUMNS)[number]} column
 */
function makeHeading({ key, title, isFigure }) {
  const sortByColumn = () => {
    isDescending = key === sortColumn ? !isDescending : isFigure;
    sortColumn = key;
    filterAndSort();
  };
  const sortButton = button(title, sortByColumn, { name: key, className: "quiet" });
  const heading = make("th", { className: isFigure ? "right" : key }, sortButton);
  if (key === sortColumn) heading.ariaSort = isDescending ? "descending" : "ascending";
  return heading;
}

/**
 * Makes a hand's row, which opens the hand in the replay when it is clicked.
 * @param {Row} row
 */
function makeRow(row) {
  const name = `hand${row.number}`;
  const idButton = make("button", { type: "button", className: "link", name }, row.id);
  idButton.ariaPressed = String(row.number === state.hand);
  const openReplay = () => {
    changeState({ hand: row.number });
    byId("replay").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return make(
    "tr",
    { onclick: openReplay },
    make(
      "td",
      {},
      idButton,
      ...(row.unit === shownUnit ? [] : [span("hint", ` in ${unitNames[row.unit]}`)]),
    ),
    make("td", { className: "time faint" }, row.time),
    make("td", {}, row.position),
    make("td", {}, ...makeCardSpans(row.cards)),
    ...[row.net, row.equity, row.expected, row.luck].map(makeFigureCell),
  );
}

/**
 * Makes the cell for a figure, which is coloured if it is a gain or a loss.
 * @param {Figure} figure
 */
function makeFigureCell(figure) {
  const [value, text] = figure ?? [0, ""];
  const cell = make("td", { className: "right" }, text);
  if (text.startsWith("-")) cell.classList.add("loss");
  else if (text.startsWith("+") && value !== 0) cell.classList.add("gain");
  return cell;
}

/** Makes the row under the table, which says which hands are shown and turns the pages. */
function makePager() {
  const rowCount = matchingRows.length;
  const lastPageStart = PAGE_SIZE * Math.max(0, Math.ceil(rowCount / PAGE_SIZE) - 1);
  const pages = [
    { label: "«", name: "First", start: 0 },
    { label: "‹", name: "Previous", start: pageStart - PAGE_SIZE },
    { label: "›", name: "Next", start: pageStart + PAGE_SIZE },
    { label: "»", name: "Last", start: lastPageStart },
  ];
  const pageButtons = pages.map(({ label, name, start }) => {
    const turnPage = () => {
      pageStart = Math.min(lastPageStart, Math.max(0, start));
      draw();
    };
    return button(label, turnPage, { name, ariaLabel: `${name} page` });
  });
  const pageEnd = Math.min(pageStart + PAGE_SIZE, rowCount);
  const [from, to, total] = [pageStart + 1, pageEnd, rowCount].map((count) =>
    count.toLocaleString("en"),
  );
  const position = span("hint", rowCount ? `${from} to ${to} of ${total}` : "");
  return div("row pager", position, ...pageButtons);
}
