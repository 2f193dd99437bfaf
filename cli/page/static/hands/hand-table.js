// The table of hands. It draws a page at a time, so their number does not matter.

import { change, state } from "../app/state.js";
import { inkedCards } from "../widgets/cards.js";
import { button, byId, div, emptyState, find, make, redraw, span } from "../widgets/dom.js";

/** @typedef {[value: number, text: string] | null} Figure */
/** @typedef {{number: number, id: string, time: string, cards: string, name: string, net: Figure, expected: Figure, equity: Figure}} Row */

const PAGE = 15;
const COLUMNS = /** @type {const} */ ([
  ["number", "Hand"],
  ["time", "Time"],
  ["cards", "Cards"],
  ["net", "Won"],
  ["equity", "All-in equity"],
  ["expected", "Adjusted"],
]);

const search = find("search", HTMLInputElement);
const allIns = find("all-ins", HTMLInputElement);
/** @type {Row[]} */
let rows = [];
/** @type {Row[]} */
let listed = [];
/** @type {(typeof COLUMNS)[number][0]} */
let sortedBy = "number";
let direction = 1;
let first = 0;

search.oninput = allIns.onchange = () => list();

/** @param {Row[]} own */
export function setRows(own) {
  rows = own;
  list();
}

/** Cards go by their ranks, the higher first. @param {Row} row */
function keyOf(row) {
  const own = row[sortedBy];
  if (sortedBy !== "cards") return Array.isArray(own) ? own[0] : own;
  const ranks = [...row.cards.replace(/[cdhs]/g, "")].map((rank) => "AKQJT98765432".indexOf(rank));
  return (
    ranks
      .map((rank) => rank.toString(13))
      .sort()
      .join("") || null
  );
}

function list() {
  const words = search.value.toLowerCase().split(/[\s#]+/);
  const fits = (/** @type {Row} */ row) => {
    const text = `${row.id} ${row.time} ${row.cards} ${row.name}`.toLowerCase();
    return (!allIns.checked || row.expected) && words.every((word) => text.includes(word));
  };
  const keyed = rows.filter(fits).map((row) => ({ row, key: keyOf(row) }));
  keyed.sort(({ key: one }, { key: other }) => {
    if (one === null || other === null) return Number(one === null) - Number(other === null);
    return direction * (Number(one > other) - Number(one < other));
  });
  listed = keyed.map(({ row }) => row);
  first = 0;
  draw();
}

export function draw() {
  const titles = COLUMNS.map(([key, title], at) => {
    const sort = () => {
      direction = key === sortedBy ? -direction : at > 2 ? -1 : 1;
      sortedBy = key;
      list();
    };
    const ariaSort = key !== sortedBy ? null : direction > 0 ? "ascending" : "descending";
    const className = at > 2 ? "right" : key;
    return make(
      "th",
      { ariaSort, className },
      button(title, sort, { name: key, className: "quiet" }),
    );
  });
  const body = make("tbody", {}, ...listed.slice(first, first + PAGE).map(drawRow));
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...titles)), body);
  const none = listed.length ? [] : [emptyState("No hand fits")];
  redraw(byId("hand-table"), div("pageful", table, ...none), pager());
}

/** @param {Row} row */
function drawRow(row) {
  const figures = [row.net, row.equity, row.expected].map((own) => {
    const sign = own?.[1].startsWith("-")
      ? "loss"
      : own?.[1].startsWith("+") && own[0]
        ? "gain"
        : "";
    return make("td", { className: `right ${sign}` }, own?.[1] ?? "");
  });
  const id = make(
    "button",
    { type: "button", className: "link", name: `hand${row.number}` },
    row.id,
  );
  id.ariaPressed = String(row.number === state.hand);
  const cells = [
    make("td", {}, id),
    make("td", { className: "time faint" }, row.time),
    make("td", {}, ...inkedCards(row.cards)),
  ];
  const onclick = () => {
    change({ hand: row.number });
    byId("replay").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return make("tr", { onclick }, ...cells, ...figures);
}

function pager() {
  const last = PAGE * Math.max(0, Math.ceil(listed.length / PAGE) - 1);
  /** @param {string} label @param {string} name @param {number} to */
  const turn = (label, name, to) => {
    const go = () => {
      first = Math.min(last, Math.max(0, to));
      draw();
    };
    return button(label, go, { name, ariaLabel: `${name} page` });
  };
  const [from, to, all] = [first + 1, Math.min(first + PAGE, listed.length), listed.length].map(
    (own) => own.toLocaleString("en"),
  );
  return div(
    "row pager",
    span("hint", listed.length ? `${from} to ${to} of ${all}` : ""),
    ...[turn("«", "First", 0), turn("‹", "Previous", first - PAGE)],
    ...[turn("›", "Next", first + PAGE), turn("»", "Last", last)],
  );
}
