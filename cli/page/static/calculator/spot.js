// The seats, the boards and the deck that deals to them.

import { setup } from "../app/setup.js";
import { change, state } from "../app/state.js";
import { cardName, faces, layOutDeck, plainCards } from "../widgets/cards.js";
import { button, byId, div, find, make, setText, span, toast } from "../widgets/dom.js";
import { messageLine, onTyping, TYPED } from "../widgets/fields.js";

/** @typedef {number | "board" | "second" | "dead"} Place a seat's number, or another field */

const TITLES = { board: "Board", second: "Board 2", dead: "Dead" };

/** @type {Record<string, string[]>} the cards in a text, as the server last read them */
let read = {};
/** @type {Place} where the deck deals */
let target = 0;
let targetText = ""; // as it was when the target was chosen
let firstText = ""; // the first seat's, at the last update

/** @param {number} seat */
export const seatName = (seat) => (seat ? `Player ${seat + 1}` : "You");

/** @param {Place} place */
const titleOf = (place) => (typeof place === "number" ? seatName(place) : TITLES[place]);

/** @param {Place} place */
const textOf = (place) => (typeof place === "number" ? state.seats[place] : state[place]) ?? "";

/** @param {Place} place */
function cardsOf(place) {
  const text = textOf(place).trim();
  return plainCards(text) ?? (Object.hasOwn(read, text) ? read[text] : []);
}

/** @param {Place} place */
function sizeOf(place) {
  const game = setup.games[state.game];
  return typeof place === "number" ? game.hole : place === "dead" ? game.deck.length : game.board;
}

/** @param {Place} place */
const holdsRange = (place) => Boolean(textOf(place).trim()) && !cardsOf(place).length;

/** @returns {Place[]} */
function places() {
  /** @type {Place[]} */
  const boards = state.boards > 1 ? ["board", "second"] : ["board"];
  return [...state.seats.keys(), ...(setup.games[state.game].board ? boards : []), "dead"];
}

/** @param {Place} place @param {string} text @param {object} [gesture] */
export function write(place, text, gesture) {
  change(
    typeof place === "number" ? { seats: state.seats.with(place, text) } : { [place]: text },
    gesture,
  );
}

/** @param {Place} place */
export function aim(place) {
  target = place;
  targetText = textOf(place);
}

/** Where the next card is likeliest to go. */
function aimOn() {
  const isEmpty = (/** @type {Place} */ own) => !textOf(own).trim() && own !== "dead";
  const hasBoard = places().includes("board");
  if (isEmpty(0) && state.chosen === 0) aim(0);
  else aim(hasBoard ? "board" : (places().find(isEmpty) ?? "dead"));
}

/** Deals a card, or takes it back. @param {string} card */
function pick(card) {
  const [place, held] = [target, cardsOf(target)];
  const kept = held.filter((own) => own !== card);
  const cards = kept.length < held.length ? kept : [...held.slice(0, sizeOf(place) - 1), card];
  targetText = cards.join("");
  write(place, targetText);
  if (typeof place === "number" && cards.length === sizeOf(place)) aimOn();
  update();
}

/** @param {string} card */
export function dealToBoard(card) {
  write("board", [...cardsOf("board"), card].join(""));
}

/** @param {Place} place */
function makeRow(place) {
  const title = titleOf(place);
  const seat = typeof place === "number" ? place : null;
  const choose = () => seat === null || change({ chosen: seat }, choose);
  const slots = button("", () => {
    choose();
    aim(place);
    update();
  });
  slots.className = "slots";
  // Unlike an input, it keeps the line ends of a range that is pasted in.
  const box = make("textarea", { rows: 1, wrap: "off", ...TYPED });
  box.ariaLabel = seat === null ? `${title}, as text` : `${title}: cards or a range`;
  box.placeholder =
    seat === null ? "or type cards" : seat ? "random, cards or a range" : "cards or a range";
  box.onkeydown = (event) => event.key !== "Enter";
  box.addEventListener("focus", () => {
    choose();
    if (!holdsRange(place)) aim(place);
    update();
  });
  onTyping(box, (text, gesture) => write(place, text, gesture));
  const remove = button("×", () => (seat ? removeSeat(seat) : clear(place)));
  Object.assign(remove, {
    className: "quiet",
    ariaLabel: seat ? `Remove ${title}` : `Clear: ${title}`,
  });
  const name = seat === null ? span("name", title) : button(title, choose, { className: "name" });
  const equity = make("output", {
    className: "equity",
    ariaLabel: `Equity: ${title}`,
    ariaLive: "off",
  });
  const line = messageLine(box);
  const element = div(
    "place",
    div("about", name, line.element, equity),
    div("entry", slots, box, remove),
  );
  if (seat !== null) name.classList.add("key", `series${seat}`);
  return { place, element, name, slots, box, equity, line };
}

/** @param {Place} place */
function clear(place) {
  write(place, "");
  aim(place);
  update();
}

/** @param {number} seat */
function removeSeat(seat) {
  const seats = state.seats.toSpliced(seat, 1);
  const opponents = state.opponents || Number(seats.length === 1);
  change({ seats, opponents, chosen: state.chosen - Number(state.chosen >= seat) });
  byId("add-seat").focus();
}

const seatRows = Array.from({ length: setup.limits.seats }, (_, seat) => makeRow(seat));
const otherRows = /** @type {Place[]} */ (["board", "second", "dead"]).map(makeRow);
const opponents = find("opponents", HTMLInputElement);
const twoBoards = find("two-boards", HTMLInputElement);
/** @type {HTMLButtonElement[]} */
let deck = [];

/** @param {number} count */
function setOpponents(count) {
  change(
    { opponents: Math.min(setup.limits.opponents, Math.max(0, Math.floor(count))) },
    opponents,
  );
}

export function start() {
  byId("seats").append(...seatRows.map((row) => row.element));
  byId("boards").append(...otherRows.map((row) => row.element));
  let countBefore = 0;
  opponents.onfocus = () => {
    countBefore = state.opponents;
  };
  opponents.oninput = () => {
    const typed = opponents.value;
    const isCount = /^\s*\d+\s*$/.test(typed) && Number(typed) <= setup.limits.opponents;
    setOpponents(isCount ? Number(typed) : countBefore); // or the 3 of a mistyped 30 would stay
    if (typed && !isCount) toast(`give 0 to ${setup.limits.opponents} opponents`, true);
  };
  opponents.onblur = update;
  byId("fewer").onclick = () => setOpponents(state.opponents - 1);
  byId("more").onclick = () => setOpponents(state.opponents + 1);
  byId("add-seat").onclick = () => {
    const chosen = state.seats.length;
    change({ seats: [...state.seats, ""], chosen, opponents: Math.max(0, state.opponents - 1) });
    aim(chosen);
    update();
  };
  twoBoards.onchange = () => {
    change({ boards: twoBoards.checked ? 2 : 1 });
    if (twoBoards.checked) aim("second");
    update();
  };
}

export function update() {
  const game = setup.games[state.game];
  // So that a click on the deck does not replace a range, or a whole hand, that has come since.
  const isDone = holdsRange(target) || cardsOf(target).length === sizeOf(target);
  const hasChanged = textOf(target) !== targetText && typeof target === "number";
  if (!places().includes(target) || (hasChanged && isDone)) aimOn();
  // Your own cards come first, whatever took them away.
  const lacksCards = !holdsRange(0) && cardsOf(0).length < sizeOf(0);
  if (lacksCards && textOf(0) !== firstText) aim(0);
  firstText = textOf(0);

  for (const { place, element, name, slots, box } of [...seatRows, ...otherRows]) {
    element.hidden = !places().includes(place);
    if (element.hidden) continue;
    const cards = cardsOf(place);
    const isRange = typeof place === "number" && holdsRange(place);
    const gaps = place === "dead" ? 1 : sizeOf(place);
    slots.replaceChildren(...(isRange ? [span("face range")] : faces(cards.slice(-7), gaps)));
    slots.ariaLabel = `Deal to: ${titleOf(place)}. ${cards.map(cardName).join(", ")}`.trim();
    slots.ariaPressed = String(place === target);
    element.classList.toggle("chosen", place === state.chosen);
    if (typeof place === "number") name.ariaPressed = String(place === state.chosen);
    setText(box, textOf(place));
  }
  if (document.activeElement !== opponents) setText(opponents, String(state.opponents));
  find("add-seat", HTMLButtonElement).disabled = state.seats.length >= setup.limits.seats;
  twoBoards.checked = state.boards > 1;
  byId("two-boards-label").hidden = !game.board;
  updateDeck(game);
}

/** @param {import("../app/setup.js").Game} game */
function updateDeck(game) {
  if (deck.length !== game.deck.length) deck = layOutDeck(byId("deck"), game.deck, pick);
  const own = cardsOf(target);
  const used = new Set(places().flatMap(cardsOf));
  // To run it twice, the second board starts with the first one's cards.
  if (target === "second") used.delete(cardsOf("board")[own.length]);
  for (const card of deck) {
    card.ariaPressed = String(own.includes(card.name));
    card.ariaDisabled = String(used.has(card.name) && !own.includes(card.name));
  }
  byId("dealing").replaceChildren("The deck deals to: ", make("b", {}, titleOf(target)));
}

/** @param {{cards: Record<string, string[]>, messages: Record<string, import("../widgets/fields.js").Message>}} reading */
export function show({ cards, messages }) {
  read = cards;
  for (const { place, line } of [...seatRows, ...otherRows]) {
    line.show(messages[typeof place === "number" ? `seat${place}` : place]);
  }
  update();
}

/** @param {string[]} equities each seat's, and then a random opponent's */
export function showEquities(equities) {
  seatRows.forEach((row, seat) => {
    row.equity.textContent = equities[seat] ?? "";
  });
  byId("random-equity").textContent = equities[state.seats.length] ?? "";
}
